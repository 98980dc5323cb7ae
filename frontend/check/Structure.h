//===- Structure.h - Take types apart -------------------------------------===//
// Identity, unification and several searches differ only in what they do with
// the parts of a type. Which parts there are is written here, once.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_STRUCTURE_H
#define GLASSGO_FRONTEND_CHECK_STRUCTURE_H

#include "frontend/check/Relations.h"

namespace glassgo::check {

using TypeTest = llvm::function_ref<bool(Type *)>;
using PairTest = llvm::function_ref<bool(Type *, Type *)>;

inline Type *invalidType() { return basic(BasicKind::Invalid); }

/// Whether Test holds for a type that T is directly written with: an element,
/// a field, a type argument. It does not look into a Named's definition.
bool anyPart(Type *T, TypeTest Test);
/// Whether T is written with a type parameter for which Test holds.
bool mentionsTypeParam(Type *T, llvm::function_ref<bool(TypeParam *)> Test);

/// Whether A and B, which are not aliases, have one shape and Match holds for
/// each pair of their parts.
bool matchParts(Type *A, Type *B, PairTest Match, bool IgnoreTags = false);

/// Like identical(), but interfaces must also be spelled alike. It is safe on
/// types that are still being declared.
bool spelledAlike(Type *A, Type *B);
/// A hash that identical types share.
uint64_t hashType(Type *T);

/// Whether every type of Inner is one of Outer.
bool covers(Term Outer, Term Inner);
bool covers(ArrayRef<Term> Outer, ArrayRef<Term> Inner);
/// Whether the sets are limited to the same types, methods aside.
bool sameTerms(const TypeSet &A, const TypeSet &B);

/// Whether T is basic, defined or a type parameter, as opposed to a literal.
inline bool hasName(Type *T) {
  return isa<Basic, Named, TypeParam>(unalias(T));
}
/// Whether T is a generic type that has not been instantiated.
bool isGenericType(Type *T);
ArrayRef<TypeParam *> typeParamsOf(Type *T);
/// What T points to, if it is a pointer literal, or else T.
inline Type *withoutPointer(Type *T) {
  auto *P = as<Pointer>(T);
  return P ? P->Elem : T;
}
inline SmallVector<Type *, 4> typesOf(ArrayRef<Var *> Vars) {
  SmallVector<Type *, 4> Types;
  for (Var *V : Vars)
    Types.push_back(V->type());
  return Types;
}

} // namespace glassgo::check

#endif
