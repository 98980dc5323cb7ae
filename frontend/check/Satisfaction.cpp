//===- Satisfaction.cpp - Whether a type meets a demand, and why not ------===//
// A type is in an interface's type set if it has the methods, is comparable
// where that is asked, and is among the terms. Satisfying a constraint is the
// same, except that a comparison that may panic is good enough.
//===----------------------------------------------------------------------===//

#include "frontend/check/Satisfaction.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace glassgo::check {

bool hasNil(Type *T) {
  if (isTypeParam(T))
    return allTypes(T, hasNil);
  return is(T, BasicKind::UnsafePointer) ||
         isa<Slice, Pointer, Signature, Map, Chan, Interface>(underlying(T));
}

//===--- Comparability ----------------------------------------------------===//

namespace {
struct Comparability {
  bool Strictly;
  llvm::SmallPtrSet<Type *, 8> Seen;

  bool holds(Type *T, Cause *Why = nullptr);
  bool holdsForAll(const TypeSet &Set, Cause *Why);
};
} // namespace

bool Comparability::holdsForAll(const TypeSet &Set, Cause *Why) {
  static constexpr Diag<> EmptySet{"empty type set"};
  static constexpr Diag<> MixedSet{"incomparable types in type set"};
  if (Set.isEmpty())
    return refuse(Why, EmptySet);
  bool WasStrict = std::exchange(Strictly, true);
  bool All = Set.Restricted
                 ? llvm::all_of(Set.Terms, [&](Term X) { return holds(X.T); })
                 : Set.Comparable;
  Strictly = WasStrict;
  return All || refuse(Why, MixedSet);
}

bool Comparability::holds(Type *T, Cause *Why) {
  static constexpr Diag<Type *> BadField{
      "struct containing {0} cannot be compared"};
  static constexpr Diag<Type *> BadElement{"{0} cannot be compared"};
  Type *Under = underlying(T);
  if (isa<Basic, Pointer, Chan>(Under))
    return !is(Under, BasicKind::UntypedNil);
  if (isInterface(T) && !Strictly)
    return true;
  if (!Seen.insert(Under).second)
    return true;
  if (auto *Iface = dyn_cast<Interface>(Under))
    return holdsForAll(Iface->typeSet(), Why);
  if (auto *A = dyn_cast<Array>(Under))
    return holds(A->Elem) || refuse(Why, BadElement, T);
  auto *S = dyn_cast<Struct>(Under);
  return S && llvm::all_of(S->Fields, [&](Var *Field) {
           return holds(Field->type()) || refuse(Why, BadField, Field->type());
         });
}

bool isComparable(Type *T, Cause *Why) {
  return Comparability{false}.holds(T, Why);
}
bool isComparable(Type *T) { return isComparable(T, nullptr); }
bool isStrictlyComparable(Type *T) { return Comparability{true}.holds(T); }

//===--- Methods ----------------------------------------------------------===//

static bool embedsInvalid(Type *T, llvm::SmallPtrSetImpl<Type *> &Seen) {
  T = withoutPointer(T);
  auto *N = as<Named>(T);
  T = underlying(N ? N->Origin : T);
  auto *S = dyn_cast<Struct>(T);
  if (!S)
    return !isValid(T);
  return Seen.insert(S).second && llvm::any_of(S->Fields, [&](Var *Field) {
           return Field->IsEmbedded && embedsInvalid(Field->type(), Seen);
         });
}

bool hasInvalidEmbedding(Type *T) {
  llvm::SmallPtrSet<Type *, 8> Seen;
  return embedsInvalid(T, Seen);
}

bool isPointerToInterface(Type *T, Cause *Why) {
  static constexpr Diag<Type *, StringRef> OnlyAPointer{
      "type {0} is pointer to {1}, not {1}"};
  auto *P = under<Pointer>(T);
  if (!P || !under<Interface>(P->Elem))
    return false;
  refuse(Why, OnlyAPointer, T,
         isTypeParam(P->Elem) ? "type parameter" : "interface");
  return true;
}

/// M(int, string) error: without the names of parameters, which do not matter.
static std::string describeMethod(Func *Method, const Reporter &Words) {
  Signature Bare = *Method->signature();
  std::deque<Var> Unnamed;
  SmallVector<Var *> Vars;
  for (Var *V : llvm::concat<Var *const>(Bare.Params, Bare.Results))
    Vars.push_back(&Unnamed.emplace_back(Object::Identity{}, V->type()));
  Bare.Results = ArrayRef(Vars).drop_front(Bare.Params.size());
  Bare.Params = ArrayRef(Vars).take_front(Bare.Params.size());
  return Method->Name.str() + Words.show(&Bare).substr(strlen("func"));
}

static void explainMissing(Type *V, Func *Wanted, Cause *Why) {
  static constexpr Diag<StringRef> Parenthesized{"({0})"};
  static constexpr Diag<StringRef> Missing{"(missing method {0})"};
  static constexpr Diag<StringRef> Unexported{"(unexported method {0})"};
  static constexpr Diag<StringRef, StringRef, StringRef> Misspelled{
      "(missing method {0})\n\t\thave {1}\n\t\twant {2}"};
  auto *Similar =
      dyn_cast_or_null<Func>(lookupSimilarMember(V, Wanted->Name).Obj);
  if (isPointerToInterface(V, Why))
    refuse(Why, Parenthesized, Why->Text);
  else if (!Similar)
    refuse(Why, Missing, Wanted->Name);
  else if (Similar->Name == Wanted->Name)
    refuse(Why, Unexported, Wanted->Name);
  else
    refuse(Why, Misspelled, Wanted->Name, describeMethod(Similar, Why->Words),
           describeMethod(Wanted, Why->Words));
}

static void explainMismatch(Func *Found, Func *Wanted, Cause *Why) {
  static constexpr Diag<StringRef> WrongType{"(wrong type for method {0})"};
  static constexpr Diag<StringRef, StringRef, StringRef> HaveAndWant{
      "(wrong type for method {0})\n\t\thave {1}\n\t\twant {2}"};
  std::string Have = describeMethod(Found, Why->Words);
  std::string Want = describeMethod(Wanted, Why->Words);
  if (Have == Want)
    refuse(Why, WrongType, Wanted->Name);
  else
    refuse(Why, HaveAndWant, Wanted->Name, Have, Want);
}

static bool hasMethod(Type *V, Func *Wanted, PairTest Match, Cause *Why) {
  static constexpr Diag<Type *, StringRef> Ambiguous{
      "(ambiguous selector {0}.{1})"};
  static constexpr Diag<StringRef> PointerReceiver{
      "(method {0} has pointer receiver)"};
  static constexpr Diag<Type *, StringRef> IsField{
      "({0}.{1} is a field, not a method)"};
  Member Found = lookupMember(V, Wanted->Pkg, Wanted->Name);
  if (Found.IsAmbiguous)
    return refuse(Why, Ambiguous, V, Wanted->Name);
  if (Found.needsAddress())
    return refuse(Why, PointerReceiver, Wanted->Name);
  if (!Found.Obj) {
    if (Why)
      explainMissing(V, Wanted, Why);
    return false;
  }
  auto *Method = dyn_cast<Func>(Found.Obj);
  if (!Method)
    return refuse(Why, IsField, V, Wanted->Name);
  if (Match(Method->type(), Wanted->type()))
    return true;
  if (Why)
    explainMismatch(Method, Wanted, Why);
  return false;
}

bool hasMethods(Type *V, Type *T, PairTest Match, Cause *Why) {
  auto *Iface = under<Interface>(T);
  return !Iface || llvm::all_of(Iface->methods(), [&](Func *M) {
    return hasMethod(V, M, Match, Why);
  }) || hasInvalidEmbedding(V);
}

//===--- Type sets --------------------------------------------------------===//

/// Whether V, or each type that it stands for, is among Set's terms.
static bool isAmongTerms(Type *V, Type *T, const TypeSet &Set, Cause *Why) {
  static constexpr Diag<Type *, Type *> MissingTilde{
      " (possibly missing ~ for {0} in {1})"};
  static constexpr Diag<Type *, Type *> RuledOut{
      " ({1} mentions {0}, but {0} is not in the type set of {1})"};
  static constexpr Diag<Type *, Type *> NotListed{" ({0} missing in {1})"};
  if (auto *Iface = under<Interface>(V))
    return Iface->typeSet().Restricted &&
           covers(Set.Terms, Iface->typeSet().Terms);
  if (covers(Set.Terms, Term{V, false}))
    return true;

  for (Term X : Set.Terms)
    if (identical(X.T, underlying(X.T)) && identical(X.T, underlying(V)))
      return refuse(Why, MissingTilde, X.T, T);
  auto Mentions = [&](this auto &Self, Type *Element) -> bool {
    auto Inside = [&](Type *Part) { return Self(Part); };
    if (auto *Iface = dyn_cast<Interface>(Element))
      return llvm::any_of(Iface->Embedded, Inside);
    return isa<Union>(Element) ? anyPart(Element, Inside)
                               : identical(Element, V);
  };
  if (Mentions(underlying(T)))
    return refuse(Why, RuledOut, V, T);
  Union Listed(Set.Terms);
  return refuse(Why, NotListed, V, &Listed);
}

static bool isInTypeSet(Type *V, Type *T, bool IsConstraint, Cause *Why) {
  static constexpr Diag<Type *, StringRef, Type *, StringRef> DoesNot{
      "{0} does not {1} {2}{3}"};
  static constexpr Diag<StringRef, Type *> EmptySet{
      "cannot {0} {1} (empty type set)"};
  static constexpr Diag<Type *, StringRef> Incomparable{
      "{0} does not {1} comparable"};
  static constexpr Diag<Type *> LooseComparable{"{0} to satisfy comparable"};
  StringRef Verb = IsConstraint ? "satisfy" : "implement";
  auto Fail = [&](StringRef Before = "", StringRef After = "") {
    return Why &&
           refuse(Why, DoesNot, V, Verb, T, (Before + Why->Text + After).str());
  };

  auto *PointerToV = under<Pointer>(V);
  if (!isValid(underlying(V)) || !isValid(underlying(T)) ||
      (PointerToV && !isValid(underlying(PointerToV->Elem))))
    return true;
  if (isPointerToInterface(T, Why))
    return Fail(" (", ")");
  auto *Target = under<Interface>(T);
  if (!Target)
    return false;

  const TypeSet &Set = Target->typeSet();
  auto *Source = under<Interface>(V);
  if (Set.isAll() || (Source && Source->typeSet().isEmpty()))
    return true;
  if (Set.isEmpty())
    return refuse(Why, EmptySet, Verb, T);
  if (!hasMethods(V, T, identical, Why))
    return Fail(" ");
  if (Why)
    Why->Text.clear();
  if (Set.Restricted)
    return isAmongTerms(V, T, Set, Why) || Fail();
  if (!Set.Comparable || isStrictlyComparable(V))
    return true;
  if (!IsConstraint || !isComparable(V))
    return refuse(Why, Incomparable, V, Verb);
  if (!Why->Words.allows(20))
    Why->Text = Why->Words.tooNew(Why->Words.text(LooseComparable, V), 20);
  return Why->Text.empty();
}

bool implements(Type *V, Type *T, Cause *Why) {
  return isInTypeSet(V, T, false, Why);
}
bool implements(Type *V, Type *T) { return implements(V, T, nullptr); }

bool satisfies(Type *V, Type *Constraint, Cause &Why) {
  return isInTypeSet(V, Constraint, true, &Why);
}

} // namespace glassgo::check
