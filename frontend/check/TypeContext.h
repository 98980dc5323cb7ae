//===- TypeContext.h - Own, instantiate and measure types -----------------===//
// One context serves a whole compilation, and stays useful after checking:
// generic code is checked once, and whoever compiles an instance substitutes
// its type arguments into the recorded types.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_TYPECONTEXT_H
#define GLASSGO_FRONTEND_CHECK_TYPECONTEXT_H

#include "frontend/check/Objects.h"
#include "frontend/syntax/Diagnostics.h"
#include "llvm/Support/Allocator.h"

namespace glassgo::check {

/// Type parameters and what to put in their places.
struct Substitution {
  ArrayRef<TypeParam *> Params;
  ArrayRef<Type *> Args;
};

/// How values of a type sit in memory, as under gc on x86-64.
struct Layout {
  int64_t Size = 0; ///< Negative if it is too large to count.
  unsigned Align = 1;
  ArrayRef<int64_t> Offsets; ///< Of a struct's fields.
};

/// Finishes declarations on demand.
class Resolver {
public:
  /// Gives Obj its type and, for a type name, that type its definition. If
  /// that is under way, the declaration needs itself, which is reported.
  virtual void resolve(Object *Obj) = 0;

protected:
  ~Resolver() = default;
};

class TypeContext {
public:
  TypeContext(Resolver &Declarations, syntax::Diagnostics &Diags);

  /// Creates a type or an object: `make<Pointer>(Elem)`.
  template <typename T, typename... Args> T *make(Args &&...Values) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (Arena) T(std::forward<Args>(Values)...);
  }
  /// Copies a list into the arena.
  template <typename Range> auto save(const Range &List) {
    return ArrayRef(List).copy(Arena);
  }
  StringRef saveText(StringRef Text) { return Text.copy(Arena); }

  /// The interface that a bare constraint, as in [T ~int], stands for.
  Interface *implicitInterface(Type *Element);

  /// T with the parameters replaced, or T itself if it depends on none.
  Type *substitute(Type *T, Substitution With);
  /// The instance of Origin with these arguments. There is one for each way
  /// of spelling the interface literals among them.
  Named *instantiate(Named *Origin, ArrayRef<Type *> OuterArgs,
                     ArrayRef<Type *> TypeArgs);
  /// The signature of a generic function's instance.
  Signature *instantiate(Signature *Generic, ArrayRef<Type *> TypeArgs);
  /// Notes one more instance of a generic type or function, and gives up if it
  /// has too many: forty declarations can ask for a million million.
  void countInstance(const Object *Generic, unsigned &Count);
  /// Each of a few aliases can double the last, and all walks unfold them.
  void limitAlias(Alias *T);
  /// The same pointer for all types identical to T. Its parts may be aliases.
  Type *canonical(Type *T);

  /// T must not contain a type parameter by value, nor itself.
  Layout layout(Type *T);
  int64_t sizeOf(Type *T) { return layout(T).Size; }
  unsigned alignOf(Type *T) { return layout(T).Align; }
  /// The error if T, which is called Name, is too large for gc; else empty.
  std::string excessOf(Type *T, llvm::function_ref<std::string()> Name);

  /// A predeclared object, or null.
  Object *predeclared(StringRef Name) const { return Universe.lookup(Name); }
  const auto &universe() const { return Universe; }
  Type *errorType() const { return Error; }
  Type *anyType() const { return Any; }
  Interface *emptyInterface() const { return Empty; }
  Package &unsafePackage() { return Unsafe; }

  Resolver &Declarations;
  syntax::Diagnostics &Diags;

private:
  Layout structLayout(Struct *S);

  llvm::BumpPtrAllocator Arena;
  llvm::DenseMap<StringRef, Object *> Universe;
  Package Unsafe;
  Type *Error, *Any;
  Interface *Empty;
  /// Both by a hash that identical types share.
  llvm::DenseMap<uint64_t, SmallVector<Named *, 1>> Instances;
  llvm::DenseMap<uint64_t, SmallVector<Type *, 1>> Canonical;
  llvm::DenseMap<Type *, Layout> Layouts;
  llvm::DenseMap<Named *, unsigned> InstanceCounts;
};

} // namespace glassgo::check

#endif
