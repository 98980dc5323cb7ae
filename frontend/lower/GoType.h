//===- GoType.h - Types as the running program has them -------------------===//
// The checker's types remember how the program spelled them, and may mention
// type parameters. A GoType has neither aliases nor parameters, and is interned
// by its symbol, so identical types are one pointer.
//
// A small value is "flat": it lives in SSA registers, as a list of scalars that
// we call its words. Any other lives in memory, because LLVM takes seconds over
// a large first-class aggregate.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_GOTYPE_H
#define GLASSGO_FRONTEND_LOWER_GOTYPE_H

#include "frontend/check/Lookup.h"
#include "frontend/check/TypeContext.h"
#include "runtime/abi/Descriptors.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/DerivedTypes.h"

namespace glassgo::lower {

class TypeTable;

class GoType {
public:
  struct Field {
    check::Var *Decl;
    GoType *Type;
    uint64_t Offset;
    unsigned FirstWord; ///< If the struct is flat.
    unsigned StorageIndex;
  };

  struct Word {
    llvm::Type *Type; ///< A bool is an i1 here, and a byte in memory.
    uint64_t Offset;
    bool IsLength = false; ///< Of a string or slice, so never negative.
  };

  GoType(TypeTable &Table, check::Type *Source, StringRef Symbol)
      : Table(Table), Source(Source), Symbol(Symbol) {}

  check::Type *source() const { return Source; }
  check::Named *named() const { return dyn_cast<check::Named>(Source); }
  /// Its name in symbols, which no other type has.
  StringRef symbol() const { return Symbol; }
  GoType *underlying();

  abi::Kind kind() { return parts().Kind; }
  bool is(abi::Kind K) { return kind() == K; }
  bool is(check::Traits Traits) { return parts().Traits & Traits; }
  bool isInterface() { return is(abi::Kind::Interface); }
  bool isEmptyInterface() { return isInterface() && methods().empty(); }

  /// Of an array, channel, map, pointer or slice; byte for a string.
  GoType *elem() { return parts().Elem; }
  GoType *key() { return parts().Key; }
  uint64_t length() { return parts().Length; }
  ArrayRef<Field> fields() { return parts().Fields; }
  ArrayRef<GoType *> params() { return parts().Params; }
  ArrayRef<GoType *> results() { return parts().Results; }
  bool isVariadic() { return check::under<check::Signature>(Source)->Variadic; }
  /// Of an interface, in the order of its itabs.
  ArrayRef<check::Func *> methods() {
    return check::under<check::Interface>(Source)->methods();
  }

  uint64_t size() { return parts().Size; }
  llvm::Align align() { return parts().Align; }
  /// The length of the prefix that holds all its pointers.
  uint64_t pointerBytes() { return parts().PointerBytes; }
  /// A bit for each word of that prefix.
  llvm::BitVector pointerMask();
  /// Whether two values are equal exactly when their bytes are.
  bool isRegularMemory() { return parts().IsRegularMemory; }
  /// Whether an interface holds the value itself: it is just a pointer.
  bool isDirect() { return size() == 8 && pointerBytes() == 8; }

  bool isFlat() { return parts().IsFlat; }
  /// Whether calls may pass it a word at a time. See abi/Convention.h.
  bool mayUseSlots() { return parts().IsFlat && !parts().HasLongArray; }
  ArrayRef<Word> words() { return parts().Words; }
  /// How it looks in memory.
  llvm::Type *storage() { return parts().Storage; }

private:
  /// All that depends only on the underlying type.
  struct Parts {
    abi::Kind Kind;
    unsigned Traits = 0;
    GoType *Elem = nullptr, *Key = nullptr;
    uint64_t Length = 0, Size = 0, PointerBytes = 0;
    llvm::Align Align;
    bool IsRegularMemory = false, IsFlat = true, HasLongArray = false;
    std::vector<Field> Fields;
    std::vector<GoType *> Params, Results;
    SmallVector<Word, 3> Words;
    llvm::Type *Storage;

    void setWords(ArrayRef<llvm::Type *> Scalars);
    void addWordsOf(GoType *Part, uint64_t Offset);
  };

  /// Worked out on first use, so that naming a type loads nothing.
  const Parts &parts() { return Known ? *Known : findParts(); }
  const Parts &findParts();
  void describeBasic(Parts &P, check::Basic *Basic);
  void describeArray(Parts &P, check::Array *Array);
  void describeStruct(Parts &P, check::Struct *Struct);
  void markPointers(llvm::BitVector &Mask, uint64_t Offset);

  TypeTable &Table;
  check::Type *Source;
  StringRef Symbol;
  std::shared_ptr<const Parts> Known;
};

class TypeTable {
public:
  TypeTable(check::TypeContext &Checked, llvm::LLVMContext &Context)
      : Checked(Checked), Context(Context) {}

  /// T must not mention a type parameter. An untyped type gives its default.
  GoType *get(check::Type *T);

  GoType *basic(check::BasicKind Which) { return get(check::basic(Which)); }
  GoType *boolType() { return basic(check::BasicKind::Bool); }
  GoType *byteType() { return basic(check::BasicKind::Uint8); }
  GoType *intType() { return basic(check::BasicKind::Int); }
  GoType *stringType() { return basic(check::BasicKind::String); }
  GoType *unsafePointer() { return basic(check::BasicKind::UnsafePointer); }
  GoType *anyType() { return get(Checked.anyType()); }

  GoType *pointerTo(GoType *Elem);
  GoType *sliceOf(GoType *Elem);
  GoType *arrayOf(GoType *Elem, uint64_t Length);
  /// A struct of the compiler's own, such as a closure.
  GoType *structOf(ArrayRef<GoType *> Fields);
  GoType *funcOf(ArrayRef<GoType *> Params, ArrayRef<GoType *> Results);

  /// Reports a limit that only type arguments or aliases show to be passed.
  [[noreturn]] void giveUp(std::string Message) const {
    Checked.Diags.giveUp(InHand, std::move(Message));
  }

  check::TypeContext &Checked;
  llvm::LLVMContext &Context;
  syntax::Pos InHand; ///< The declaration that led to the present work.

private:
  ArrayRef<check::Var *> variables(ArrayRef<GoType *> Types);

  llvm::DenseMap<check::Type *, GoType *> BySource;
  llvm::StringMap<std::unique_ptr<GoType>> BySymbol;
};

} // namespace glassgo::lower

#endif
