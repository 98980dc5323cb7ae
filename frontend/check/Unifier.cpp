//===- Unifier.cpp - Solve equations between types ------------------------===//
// Unifying `[]P` with `[]int` walks both together and learns that P is int.
// Unless the match must be exact, a defined type also unifies with a literal
// through its underlying type, and an interface with a type through methods.
// That is more generous than assignment, which is checked afterwards; what
// matters here is that the answer does not depend on the order of arguments.
//===----------------------------------------------------------------------===//

#include "frontend/check/Unifier.h"
#include "frontend/check/Lookup.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/Sequence.h"

namespace glassgo::check {

/// Equations such as P = []P unfold for ever. No real type is this deep.
constexpr size_t MaxDepth = 50;

Unifier::Unifier(ArrayRef<TypeParam *> Unknowns, ArrayRef<Type *> Known,
                 bool ByMethods)
    : Unknowns(Unknowns),
      Leaders(llvm::to_vector<4>(llvm::seq<unsigned>(Unknowns.size()))),
      Solutions(Known), ByMethods(ByMethods) {}

std::optional<unsigned> Unifier::unknown(Type *T) const {
  auto *Found = llvm::find(Unknowns, unalias(T));
  if (Found == Unknowns.end())
    return std::nullopt;
  return Found - Unknowns.begin();
}

bool Unifier::unifyUnknowns(unsigned A, unsigned B, Match How) {
  if (Leaders[A] == Leaders[B])
    return true;
  if (solution(A) && solution(B))
    return unify(solution(A), solution(B), How);
  if (solution(A))
    std::swap(A, B);
  llvm::replace(Leaders, unsigned(Leaders[A]), unsigned(Leaders[B]));
  return true;
}

bool Unifier::unifyUnknown(unsigned Index, Type *T, Match How) {
  Type *Earlier = solution(Index);
  if (!Earlier) {
    solution(Index) = T;
    return true;
  }
  if (!unify(Earlier, T, How))
    return false;

  // Both would do, so choose the one that accepts the other. With interfaces
  // there is no such choice unless they have the same methods.
  if (isInterface(Earlier) != isInterface(T))
    return false;
  if (isInterface(T)) {
    if (as<Named>(Earlier) && as<Named>(T))
      return identical(Earlier, T);
    if (under<Interface>(Earlier)->methods().size() !=
        under<Interface>(T)->methods().size())
      return false;
  }
  auto *Channel = under<Chan>(T);
  if (How != Match::Exact && !as<Named>(Earlier) &&
      (as<Named>(T) || (Channel && Channel->Dir != ChanDir::Both)))
    solution(Index) = T;
  return true;
}

/// Whether T has the methods of Iface.
bool Unifier::unifyByMethods(Interface *Iface, Type *T) {
  return llvm::all_of(Iface->methods(), [&](Func *Wanted) {
    Member Found = lookupMember(T, Wanted->Pkg, Wanted->Name);
    return llvm::isa_and_present<Func>(Found.Obj) && !Found.needsAddress() &&
           unify(Wanted->type(), Found.Obj->type(), Match::Exact);
  });
}

/// Neither A nor B is an unknown.
bool Unifier::unifyKnown(Type *A, Type *B, Match How) {
  if (ByMethods && How != Match::Exact && (isInterface(A) || isInterface(B))) {
    if (!isInterface(A))
      std::swap(A, B);
    auto *Iface = under<Interface>(A);
    if (!isInterface(B))
      return unifyByMethods(Iface, B);
    auto *Other = under<Interface>(B);
    return sameTerms(Iface->typeSet(), Other->typeSet()) &&
           (Iface->methods().size() <= Other->methods().size()
                ? unifyByMethods(Iface, B)
                : unifyByMethods(Other, A));
  }

  // A type parameter of the calling function acts as its core type.
  if (isa<TypeParam>(B))
    std::swap(A, B);
  if (isa<TypeParam>(A)) {
    Type *Core = coreType(A);
    return Core && unify(Core, B, Match::Assignable);
  }

  Match Inner = How == Match::Loose ? Match::Loose : Match::Exact;
  auto *X = dyn_cast<Chan>(A), *Y = dyn_cast<Chan>(B);
  if (X && Y && How != Match::Exact)
    return unify(X->Elem, Y->Elem, Inner);
  if (isa<Interface>(A))
    Inner = Match::Exact;
  else if (isa<Named>(A))
    Inner = How;
  return matchParts(A, B, [&](Type *P, Type *Q) { return unify(P, Q, Inner); });
}

bool Unifier::unify(Type *A, Type *B, Match How) {
  if (unalias(A) == unalias(B))
    return true;
  if (isInterface(A) && llvm::is_contained(Open, std::pair(A, B)))
    return true;
  if (Open.size() == MaxDepth)
    return false;
  Open.emplace_back(A, B);
  llvm::scope_exit Close([&] { Open.pop_back(); });

  std::optional<unsigned> IndexA = unknown(A), IndexB = unknown(B);
  if (IndexA && IndexB)
    return unifyUnknowns(*IndexA, *IndexB, How);
  if (IndexA || IndexB)
    return IndexA ? unifyUnknown(*IndexA, B, How)
                  : unifyUnknown(*IndexB, A, How);

  A = unalias(A);
  B = unalias(B);
  if (isa<Named>(A))
    std::swap(A, B);
  if (How != Match::Exact && isa<Named>(B) && !isa<Named, TypeParam>(A) &&
      !(ByMethods && isa<Interface>(A)))
    B = underlying(B);
  return A == B || unifyKnown(A, B, How);
}

} // namespace glassgo::check
