//===- Relations.h - Questions about one type or two ----------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_RELATIONS_H
#define GLASSGO_FRONTEND_CHECK_RELATIONS_H

#include "frontend/check/Objects.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace glassgo::check {

bool identical(Type *A, Type *B);
bool identicalIgnoringTags(Type *A, Type *B);
/// Whether == is defined on T, though it may panic for an interface.
bool isComparable(Type *T);
/// Whether a value of type T can be nil.
bool hasNil(Type *T);
/// Whether V is in the type set of the interface type T.
bool implements(Type *V, Type *T);

/// Whether Test holds for the underlying type of T or, if T is a type
/// parameter, of each of its terms. False if it has none.
bool allTypes(Type *T, llvm::function_ref<bool(Type *)> Test);
/// is(), for each type that T may stand for.
bool allAre(Type *T, unsigned Traits);

/// T as the program would spell it in package From. Other packages are named
/// by their names.
std::string toString(Type *T, const Package *From = nullptr);

} // namespace glassgo::check

#endif
