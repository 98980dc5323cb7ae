//===- Interfaces.cpp - Interfaces, unions and type parameter lists -------===//

#include "frontend/check/Typer.h"
#include "llvm/Support/SaveAndRestore.h"

namespace glassgo::check {

/// gc's limit. Operations on type sets take quadratic time.
constexpr size_t MaxUnionTerms = 100;

static bool isUnionSyntax(const Expr *E) {
  auto *Unary = dyn_cast<syntax::UnaryExpr>(E);
  auto *Binary = dyn_cast<syntax::BinaryExpr>(E);
  return (Unary && Unary->Op == Operator::Tilde) ||
         (Binary && Binary->Op == Operator::Or);
}

static Term checkTerm(Typer &C, const Expr *E) {
  static constexpr Diag<const Expr *> TildeOfTypeParam{
      "type in term {0} cannot be a type parameter"};
  static constexpr Diag<> IsTypeParam{"term cannot be a type parameter"};
  bool Tilde = isa<syntax::UnaryExpr>(E) && isUnionSyntax(E);
  const Expr *Written = Tilde ? cast<syntax::UnaryExpr>(E)->Operand : E;
  Type *T = C.type(Written);
  if (!isTypeParam(T))
    return {T, Tilde};
  if (Tilde)
    C.error(Written, TildeOfTypeParam, E);
  else
    C.error(Written, IsTypeParam);
  return {invalidType(), Tilde};
}

/// Checks the last of Terms, which is written at E.
static void verifyTerm(const Reporter &Report, const Expr *E,
                       ArrayRef<Term> Terms) {
  static constexpr Diag<Type *> TildeOfInterface{
      "invalid use of ~ ({0} is an interface)"};
  static constexpr Diag<Type *, Type *> TildeOfDefined{
      "invalid use of ~ (underlying type of {0} is {1})"};
  static constexpr Diag<Type *> HasMethods{
      "cannot use {0} in union ({0} contains methods)"};
  static constexpr Diag<Type *> IsComparable{"cannot use {0} in union"};
  static constexpr Diag<Type *> EmbedsComparable{
      "cannot use {0} in union ({0} embeds comparable)"};
  static constexpr Diag<Type *, Type *> Overlapping{
      "overlapping terms {0} and {1}"};
  Term Last = Terms.back();
  Type *Under = underlying(Last.T);
  if (!isValid(Under))
    return;
  if (auto *Iface = dyn_cast<Interface>(Under)) {
    if (Last.Tilde)
      Report.error(E, TildeOfInterface, Last.T);
    else if (!Iface->methods().empty())
      Report.error(E, HasMethods, Last.T);
    else if (Iface->typeSet().Comparable)
      Report.error(E, Iface->IsComparable ? IsComparable : EmbedsComparable,
                   Last.T);
    return;
  }
  if (Last.Tilde && !identical(Under, Last.T)) {
    Report.error(E, TildeOfDefined, Last.T, Under);
    return;
  }
  for (Term Earlier : Terms.drop_back())
    if (covers(Earlier, Last) || covers(Last, Earlier)) {
      Union A(Last), B(Earlier);
      Report.error(E, Overlapping, &A, &B);
      return;
    }
}

/// An element of an interface that is not a method.
static Type *checkElement(Typer &C, const Expr *E) {
  static constexpr Diag<int64_t> TooManyTerms{
      "cannot handle more than {0} union terms (implementation limitation)"};
  if (!isUnionSyntax(E))
    return checkTerm(C, E).T;
  SmallVector<const Expr *> Written;
  for (; isa<syntax::BinaryExpr>(E) && isUnionSyntax(E);
       E = cast<syntax::BinaryExpr>(E)->Left)
    Written.push_back(cast<syntax::BinaryExpr>(E)->Right);
  Written.push_back(E);
  std::reverse(Written.begin(), Written.end());
  if (Written.size() > MaxUnionTerms) {
    C.error(Written[MaxUnionTerms], TooManyTerms, MaxUnionTerms);
    return invalidType();
  }

  SmallVector<Term> Terms;
  for (const Expr *Each : Written)
    Terms.push_back(checkTerm(C, Each));
  auto *T = C.Types.make<Union>(C.Types.save(Terms));
  C.later([Written, T, &Types = C.Types](const Reporter &Report) {
    for (auto [I, Each] : llvm::enumerate(Written))
      verifyTerm(Report, Each, T->Terms.take_front(I + 1));
    if (Types.implicitInterface(T)->typeSet().Terms.size() > MaxUnionTerms)
      Report.error(Written.front(), TooManyTerms, MaxUnionTerms);
  });
  return T;
}

/// Embedded interfaces may repeat a method, if they agree on its signature.
static void verifyElements(const Reporter &Report,
                           const syntax::InterfaceType *E, Interface *T) {
  static constexpr Diag<StringRef, Pos> Duplicate{
      "duplicate method {0}\n\t{1}: other declaration of method {0}"};
  static constexpr Diag<Type *> EmbeddedUnion{
      "embedding interface element {0}"};
  static constexpr Diag<Type *> EmbeddedType{
      "embedding non-interface type {0}"};
  static constexpr Diag<Type *> EmbeddedConstraint{
      "embedding constraint interface {0}"};
  llvm::DenseMap<std::pair<StringRef, Package *>, std::pair<Func *, Pos>> Seen;
  auto Add = [&](Func *Method, Pos At, bool MayRepeat) {
    Package *Owner = Method->isExported() ? nullptr : Method->Pkg;
    auto [Slot, IsNew] = Seen.try_emplace({Method->Name, Owner}, Method, At);
    auto [Other, OtherAt] = Slot->second;
    if (!IsNew && !(MayRepeat && identical(Method->type(), Other->type())))
      Report.error(At, Duplicate, Method->Name, OtherAt);
  };
  for (Func *Method : T->Declared)
    Add(Method, Method->At, false);

  auto Written =
      llvm::make_filter_range(E->Elements, [](const syntax::Field *Element) {
        return !Element->Ident;
      });
  for (auto [Element, Embedded] : llvm::zip(Written, T->Embedded)) {
    Pos At = startPos(Element->Type);
    auto *Inner = under<Interface>(Embedded);
    if (!Inner) {
      Report.require(18, At,
                     isa<Union>(Embedded) ? EmbeddedUnion : EmbeddedType,
                     Embedded);
      continue;
    }
    if (as<Named>(Embedded) && !Inner->typeSet().isMethodSet())
      Report.require(18, At, EmbeddedConstraint, Embedded);
    for (Func *Method : Inner->methods())
      Add(Method, At, Report.allows(14));
  }
}

/// Whether T leads round in a circle without passing through a defined type.
/// Such an interface could not be written out, nor given a symbol. IsOpen has
/// each interface met so far, so that each circle is found once.
static bool hasAnonymousCycle(Type *T,
                              llvm::DenseMap<Interface *, bool> &IsOpen) {
  auto IsCyclic = [&](Type *Part) { return hasAnonymousCycle(Part, IsOpen); };
  auto *Iface = as<Interface>(T);
  if (!Iface)
    return !as<Named>(T) && anyPart(T, IsCyclic);
  if (auto [Slot, IsNew] = IsOpen.try_emplace(Iface, true); !IsNew)
    return Slot->second;
  bool Found = llvm::any_of(Iface->methods(),
                            [&](Func *M) { return IsCyclic(M->type()); });
  IsOpen[Iface] = false;
  return Found;
}

Type *checkInterface(Typer &C, const syntax::InterfaceType *E) {
  static constexpr Diag<> BlankMethod{
      "methods must have a unique non-blank name"};
  static constexpr Diag<> AnonymousCycle{
      "invalid recursive type: anonymous interface refers to itself (see "
      "https://go.dev/issue/56103)"};
  auto *T = C.Types.make<Interface>(C.Types);
  if (E->Elements.empty())
    return T;
  C.last([E, T, &Pkg = C.Pkg](const Reporter &Report) {
    if (hasAnonymousCycle(T, Pkg.SearchedInterfaces))
      Report.error(E, AnonymousCycle);
  });
  SmallVector<Func *> Methods;
  SmallVector<Type *> Embedded;
  for (const syntax::Field *Element : E->Elements) {
    if (!Element->Ident)
      Embedded.push_back(checkElement(C, Element->Type));
    else if (Element->Ident->isBlank())
      C.error(Element->Ident, BlankMethod);
    else if (auto *Sig = dyn_cast<Signature>(C.type(Element->Type)))
      Methods.push_back(C.create<Func>(Element->Ident, Sig));
  }
  llvm::sort(Methods, methodPrecedes);
  T->Declared = C.Types.save(Methods);
  T->Embedded = C.Types.save(Embedded);
  C.later([E, T](const Reporter &Report) { verifyElements(Report, E, T); });
  return T;
}

static Type *checkConstraint(Typer &C, const Expr *E) {
  static constexpr Diag<> IsTypeParam{
      "cannot use a type parameter as constraint"};
  if (isUnionSyntax(E))
    return C.Types.implicitInterface(checkElement(C, E));
  Type *T = C.type(E);
  return isTypeParam(T) ? C.error(E, IsTypeParam).T : T;
}

TypeParam *declareTypeParam(Typer &C, const Name *Ident, unsigned Index) {
  auto *Obj = C.create<TypeName>(Ident);
  auto *Param = C.Types.make<TypeParam>(C.Types, Obj, Index);
  Obj->setType(Param);
  C.declare(Obj);
  return Param;
}

void declareTypeParams(Typer &C, ArrayRef<syntax::Field *> Fields,
                       ArrayRef<TypeParam *> &List) {
  SmallVector<TypeParam *, 4> Params;
  for (const syntax::Field *Field : Fields)
    Params.push_back(declareTypeParam(C, Field->Ident, Params.size()));
  List = C.Types.save(Params);
  if (!C.InFunction)
    C.TypeParams = List;

  llvm::SaveAndRestore Inside(C.InConstraint, true);
  for (auto [I, Field] : llvm::enumerate(Fields))
    Params[I]->Constraint = I > 0 && Fields[I - 1]->Type == Field->Type
                                ? Params[I - 1]->Constraint
                                : checkConstraint(C, Field->Type);
}

} // namespace glassgo::check
