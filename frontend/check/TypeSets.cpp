//===- TypeSets.cpp - The types that an interface stands for --------------===//
// An interface is the intersection of its elements, and a union is the union of
// its terms. Methods only accumulate. Any two terms are either disjoint or one
// covers the other, so a list of terms stays exact under both operations.
// Mistakes in an interface are reported where it is written, not here.
//===----------------------------------------------------------------------===//

#include "frontend/check/Lookup.h"
#include "frontend/check/Satisfaction.h"
#include "frontend/check/TypeContext.h"
#include "llvm/ADT/STLExtras.h"

namespace glassgo::check {

bool covers(Term Outer, Term Inner) {
  if (Outer.Tilde)
    return identical(Outer.T, underlying(Inner.T));
  return !Inner.Tilde && identical(Outer.T, Inner.T);
}

bool covers(ArrayRef<Term> Outer, ArrayRef<Term> Inner) {
  return llvm::all_of(Inner, [&](Term Small) {
    return llvm::any_of(Outer, [&](Term Big) { return covers(Big, Small); });
  });
}

bool sameTerms(const TypeSet &A, const TypeSet &B) {
  return A.Restricted == B.Restricted && A.Comparable == B.Comparable &&
         covers(A.Terms, B.Terms) && covers(B.Terms, A.Terms);
}

/// Nothing stands for all types.
using TermList = std::optional<SmallVector<Term, 4>>;

static void addTerm(SmallVectorImpl<Term> &Terms, Term New) {
  if (covers(Terms, New))
    return;
  llvm::erase_if(Terms, [&](Term Old) { return covers(New, Old); });
  Terms.push_back(New);
}

static TermList intersect(TermList A, TermList B) {
  if (!A || !B)
    return A ? A : B;
  SmallVector<Term, 4> Common;
  for (Term X : *A)
    for (Term Y : *B)
      if (covers(X, Y))
        addTerm(Common, Y);
      else if (covers(Y, X))
        addTerm(Common, X);
  return Common;
}

/// The types that one element of an interface, or one term, admits.
static TermList termsOf(Term Element) {
  Type *Under = underlying(Element.T);
  if (!isValid(Under))
    return std::nullopt;
  if (auto *Embedded = dyn_cast<Interface>(Under)) {
    const TypeSet &Set = Embedded->typeSet();
    return Set.Restricted ? TermList(Set.Terms) : std::nullopt;
  }
  SmallVector<Term, 4> Terms;
  if (auto *Choice = dyn_cast<Union>(Under)) {
    for (Term Alternative : Choice->Terms) {
      if (!isValid(underlying(Alternative.T)))
        continue;
      TermList Part = termsOf(Alternative);
      if (!Part)
        return std::nullopt;
      for (Term New : *Part)
        addTerm(Terms, New);
    }
  } else if (!Element.Tilde || identical(Element.T, Under)) {
    Terms.push_back(Element);
  }
  return Terms;
}

const TypeSet &Interface::typeSet() {
  if (Set)
    return *Set;
  // An interface that embeds itself finds this, and is reported elsewhere.
  auto *Result = Context.make<TypeSet>();
  Set = Result;

  SmallVector<Func *> Methods(Declared);
  TermList Terms;
  bool Comparable = IsComparable;
  for (Type *Element : Embedded) {
    if (auto *Inner = under<Interface>(Element)) {
      llvm::append_range(Methods, Inner->methods());
      Comparable |= Inner->typeSet().Comparable;
    }
    Terms = intersect(std::move(Terms), termsOf({Element, false}));
  }
  llvm::sort(Methods, methodPrecedes);
  auto SameName = [](Func *A, Func *B) { return A->isCalled(B->Name, B->Pkg); };
  Methods.erase(llvm::unique(Methods, SameName), Methods.end());
  Result->Methods = Context.save(Methods);

  if (!Terms) {
    Result->Comparable = Comparable;
    return *Result;
  }
  if (Comparable)
    llvm::erase_if(*Terms, [](Term X) { return !isStrictlyComparable(X.T); });
  Result->Restricted = true;
  Result->Terms = Context.save(*Terms);
  return *Result;
}

bool allTypes(Type *T, TypeTest Test) {
  auto *Param = as<TypeParam>(T);
  if (!Param)
    return Test(underlying(T));
  ArrayRef<Term> Terms = Param->typeSet().Terms;
  return !Terms.empty() &&
         llvm::all_of(Terms, [&](Term X) { return Test(underlying(X.T)); });
}

bool allAre(Type *T, unsigned Traits) {
  if (auto *B = dyn_cast<Basic>(T))
    return B->Is & Traits;
  return allTypes(T, [&](Type *Under) { return is(Under, Traits); });
}

Type *coreType(Type *T, Cause *Why) {
  static constexpr Diag<> NoSpecificType{"no specific type"};
  static constexpr Diag<Type *, Type *> DifferentElements{
      "channels {0} and {1} have different element types"};
  static constexpr Diag<Type *, Type *> ConflictingDirections{
      "channels {0} and {1} have conflicting directions"};
  static constexpr Diag<Type *, Type *> DifferentTypes{
      "{0} and {1} have different underlying types"};

  auto *Param = as<TypeParam>(T);
  if (!Param)
    return underlying(T);
  Type *Core = nullptr;
  // Channels agree on the narrower direction.
  auto Agrees = [&](Term Next) {
    auto *A = Core ? under<Chan>(Core) : nullptr, *B = under<Chan>(Next.T);
    if (A && B) {
      if (!identical(A->Elem, B->Elem))
        return refuse(Why, DifferentElements, Core, Next.T);
      if (!(unsigned(A->Dir) & unsigned(B->Dir)))
        return refuse(Why, ConflictingDirections, Core, Next.T);
      if (A->Dir != ChanDir::Both || B->Dir == ChanDir::Both)
        return true;
    } else if (Core) {
      return identical(underlying(Core), underlying(Next.T)) ||
             refuse(Why, DifferentTypes, Core, Next.T);
    }
    Core = Next.T;
    return true;
  };
  ArrayRef<Term> Terms = Param->typeSet().Terms;
  if (Terms.empty())
    refuse(Why, NoSpecificType);
  return llvm::all_of(Terms, Agrees) && Core ? underlying(Core) : nullptr;
}

Type *coreType(Type *T) { return coreType(T, nullptr); }

} // namespace glassgo::check
