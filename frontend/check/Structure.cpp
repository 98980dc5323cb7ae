//===- Structure.cpp - The parts of types, and their identity -------------===//
// Two types are identical if they have one shape and identical parts. A defined
// type is compared by its declaration, so the only way to go round in circles
// is through the methods that an interface literal embeds; a pair of interfaces
// that is met again is assumed to match.
//===----------------------------------------------------------------------===//

#include "frontend/check/Structure.h"
#include "frontend/check/TypeContext.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"

namespace glassgo::check {

bool anyPart(Type *T, TypeTest Test) {
  auto OfObject = [&](Object *Obj) { return Test(Obj->type()); };
  T = unalias(T);
  switch (T->kind()) {
  case Type::Kind::Basic:
  case Type::Kind::TypeParam:
    return false;
  case Type::Kind::Array:
    return Test(cast<Array>(T)->Elem);
  case Type::Kind::Slice:
    return Test(cast<Slice>(T)->Elem);
  case Type::Kind::Pointer:
    return Test(cast<Pointer>(T)->Elem);
  case Type::Kind::Chan:
    return Test(cast<Chan>(T)->Elem);
  case Type::Kind::Map:
    return Test(cast<Map>(T)->Key) || Test(cast<Map>(T)->Elem);
  case Type::Kind::Struct:
    return llvm::any_of(cast<Struct>(T)->Fields, OfObject);
  case Type::Kind::Tuple:
    return llvm::any_of(cast<Tuple>(T)->Elems, Test);
  case Type::Kind::Signature:
    return llvm::any_of(cast<Signature>(T)->Params, OfObject) ||
           llvm::any_of(cast<Signature>(T)->Results, OfObject);
  case Type::Kind::Interface:
    return llvm::any_of(cast<Interface>(T)->Declared, OfObject) ||
           llvm::any_of(cast<Interface>(T)->Embedded, Test);
  case Type::Kind::Union:
    return llvm::any_of(cast<Union>(T)->Terms,
                        [&](Term Part) { return Test(Part.T); });
  case Type::Kind::Named:
    return llvm::any_of(cast<Named>(T)->OuterArgs, Test) ||
           llvm::any_of(cast<Named>(T)->TypeArgs, Test);
  case Type::Kind::Alias:
    return llvm::any_of(cast<Alias>(T)->TypeArgs, Test);
  }
  llvm_unreachable("unknown kind of type");
}

bool mentionsTypeParam(Type *T, llvm::function_ref<bool(TypeParam *)> Test) {
  if (auto *Param = as<TypeParam>(T))
    return Test(Param);
  return anyPart(T, [&](Type *Part) { return mentionsTypeParam(Part, Test); });
}

static bool matchVars(ArrayRef<Var *> A, ArrayRef<Var *> B, PairTest Match) {
  return llvm::equal(
      A, B, [&](Var *X, Var *Y) { return Match(X->type(), Y->type()); });
}

static bool matchMethods(ArrayRef<Func *> A, ArrayRef<Func *> B,
                         PairTest Match) {
  return llvm::equal(A, B, [&](Func *X, Func *Y) {
    return X->isCalled(Y->Name, Y->Pkg) && Match(X->type(), Y->type());
  });
}

bool matchParts(Type *A, Type *B, PairTest Match, bool IgnoreTags) {
  if (A->kind() != B->kind())
    return false;
  switch (A->kind()) {
  case Type::Kind::Basic:
    return cast<Basic>(A)->Which == cast<Basic>(B)->Which;
  case Type::Kind::Array: {
    auto *X = cast<Array>(A), *Y = cast<Array>(B);
    return (X->Len == Y->Len || X->Len < 0 || Y->Len < 0) &&
           Match(X->Elem, Y->Elem);
  }
  case Type::Kind::Slice:
    return Match(cast<Slice>(A)->Elem, cast<Slice>(B)->Elem);
  case Type::Kind::Pointer:
    return Match(cast<Pointer>(A)->Elem, cast<Pointer>(B)->Elem);
  case Type::Kind::Chan: {
    auto *X = cast<Chan>(A), *Y = cast<Chan>(B);
    return X->Dir == Y->Dir && Match(X->Elem, Y->Elem);
  }
  case Type::Kind::Map: {
    auto *X = cast<Map>(A), *Y = cast<Map>(B);
    return Match(X->Key, Y->Key) && Match(X->Elem, Y->Elem);
  }
  case Type::Kind::Struct:
    return llvm::equal(
        cast<Struct>(A)->Fields, cast<Struct>(B)->Fields, [&](Var *X, Var *Y) {
          return X->IsEmbedded == Y->IsEmbedded &&
                 (IgnoreTags || X->Tag == Y->Tag) &&
                 X->isCalled(Y->Name, Y->Pkg) && Match(X->type(), Y->type());
        });
  case Type::Kind::Tuple:
    return llvm::equal(cast<Tuple>(A)->Elems, cast<Tuple>(B)->Elems, Match);
  case Type::Kind::Signature: {
    auto *X = cast<Signature>(A), *Y = cast<Signature>(B);
    return X->Variadic == Y->Variadic &&
           matchVars(X->Params, Y->Params, Match) &&
           matchVars(X->Results, Y->Results, Match);
  }
  case Type::Kind::Interface: {
    auto *X = cast<Interface>(A), *Y = cast<Interface>(B);
    return sameTerms(X->typeSet(), Y->typeSet()) &&
           matchMethods(X->methods(), Y->methods(), Match);
  }
  case Type::Kind::Union:
    return llvm::equal(
        cast<Union>(A)->Terms, cast<Union>(B)->Terms,
        [&](Term X, Term Y) { return X.Tilde == Y.Tilde && Match(X.T, Y.T); });
  case Type::Kind::Named: {
    auto *X = cast<Named>(A), *Y = cast<Named>(B);
    return X->Origin == Y->Origin &&
           llvm::equal(X->OuterArgs, Y->OuterArgs, Match) &&
           llvm::equal(X->TypeArgs, Y->TypeArgs, Match);
  }
  case Type::Kind::Alias:
  case Type::Kind::TypeParam:
    return A == B;
  }
  llvm_unreachable("unknown kind of type");
}

namespace {
struct Identity {
  bool IgnoreTags;
  SmallVector<std::pair<Type *, Type *>, 4> Assumed;

  bool operator()(Type *A, Type *B) {
    A = unalias(A);
    B = unalias(B);
    if (A == B)
      return true;
    if (isa<Named>(A)) // Tags always count within type arguments.
      return matchParts(A, B, IgnoreTags ? PairTest(identical) : *this);
    if (!isa<Interface>(A))
      return matchParts(A, B, *this, IgnoreTags);
    if (llvm::is_contained(Assumed, std::pair(A, B)))
      return true;
    Assumed.emplace_back(A, B);
    return matchParts(A, B, *this, IgnoreTags);
  }
};
} // namespace

bool identical(Type *A, Type *B) { return A == B || Identity{false}(A, B); }
bool identicalIgnoringTags(Type *A, Type *B) { return Identity{true}(A, B); }

bool spelledAlike(Type *A, Type *B) {
  A = unalias(A);
  B = unalias(B);
  if (A == B)
    return true;
  auto *X = dyn_cast<Interface>(A), *Y = dyn_cast<Interface>(B);
  if (!X || !Y)
    return matchParts(A, B, spelledAlike);
  return X->IsComparable == Y->IsComparable &&
         matchMethods(X->Declared, Y->Declared, spelledAlike) &&
         llvm::equal(X->Embedded, Y->Embedded, spelledAlike);
}

/// Only the first Budget parts count, which keeps hashing a deep type cheap.
static void addToHash(Type *T, llvm::hash_code &Hash, int &Budget) {
  T = unalias(T);
  Hash = llvm::hash_combine(Hash, T->kind());
  if (auto *B = dyn_cast<Basic>(T))
    Hash = llvm::hash_combine(Hash, B->Which);
  else if (auto *A = dyn_cast<Array>(T))
    Hash = llvm::hash_combine(Hash, A->Len);
  else if (auto *N = dyn_cast<Named>(T))
    Hash = llvm::hash_combine(Hash, N->Origin);
  else if (auto *S = dyn_cast<Struct>(T); S && !S->Fields.empty())
    Hash = llvm::hash_combine(Hash, S->Fields.front()->Name);
  else if (isa<TypeParam>(T))
    Hash = llvm::hash_combine(Hash, T);
  if (!isa<Interface>(T))
    anyPart(T, [&](Type *Part) {
      addToHash(Part, Hash, Budget -= 1);
      return Budget <= 0;
    });
}

uint64_t hashType(Type *T) {
  llvm::hash_code Hash(0);
  int Budget = 32;
  addToHash(T, Hash, Budget);
  return uint64_t(Hash) >> 1; // DenseMap keeps the largest keys for itself.
}

Type *TypeContext::canonical(Type *T) {
  T = unalias(T);
  if (auto *B = dyn_cast<Basic>(T))
    return basic(B->Which);
  uint64_t Hash = hashType(T);
  for (Type *Known : Canonical.lookup(Hash))
    if (identical(Known, T))
      return Known;
  Canonical[Hash].push_back(T);
  return T;
}

} // namespace glassgo::check
