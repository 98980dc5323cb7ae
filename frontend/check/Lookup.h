//===- Lookup.h - Find fields and methods through embedding ---------------===//

#ifndef GLASSGO_FRONTEND_CHECK_LOOKUP_H
#define GLASSGO_FRONTEND_CHECK_LOOKUP_H

#include "frontend/check/Objects.h"

namespace glassgo::check {

/// A field or method of some type.
struct Member {
  Object *Obj = nullptr; ///< A Var or a Func; null if none was found.
  /// The index of each field to select on the way, following pointers where
  /// there are any. For a field it ends with that field; for a method, with
  /// the embedded field that declares it, if any.
  SmallVector<unsigned, 2> Path;
  bool Indirect = false;    ///< The type, or a field on the way, is a pointer.
  bool IsAmbiguous = false; ///< Why Obj is null.

  /// Whether it is a method that only an addressable value has.
  bool needsAddress() const {
    auto *Method = dyn_cast_or_null<Func>(Obj);
    return Method && Method->HasPointerReceiver && !Indirect;
  }
};

/// What `x.Name` means in package From, for an addressable x of type T.
Member lookupMember(Type *T, const Package *From, StringRef Name);
/// The same for any member whose name differs at most in case, for hints.
Member lookupSimilarMember(Type *T, StringRef Name);
/// Visits T's fields and methods, promoted and hidden ones too.
void forEachMember(Type *T, llvm::function_ref<void(Object *)> Visit);

/// T's methods, promoted ones included, in the order of methodPrecedes.
std::vector<Member> methodSet(Type *T);
/// The order of method tables: exported first, then by name and package.
bool methodPrecedes(const Func *A, const Func *B);

} // namespace glassgo::check

#endif
