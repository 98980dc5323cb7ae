//===- Expressions.cpp - Check an expression for what is wanted of it -----===//
// Go's syntax does not say whether an expression is a type, a value or a call
// with three results. So each is first checked as whatever it turns out to be,
// and recorded; then the place where it stands narrows that down.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"

namespace glassgo::check {

bool canHold(const Operand &X, Type *T, Cause &Why) {
  return under<Interface>(T) || hasMethods(T, X.T, identical, &Why);
}

static Operand checkAssertion(Typer &C, const syntax::AssertExpr *E) {
  static constexpr Diag<Operand> OnTypeParam{
      "invalid operation: cannot use type assertion on type parameter value "
      "{0}"};
  static constexpr Diag<Operand> NotAnInterface{
      "invalid operation: {0} is not an interface"};
  static constexpr Diag<const Expr *, Type *, Type *, StringRef> Impossible{
      "impossible type assertion: {0}\n\t{1} does not implement {2} {3}"};
  Operand X = C.value(E->Base);
  if (!X)
    return X;
  if (!isInterface(X.T))
    return C.error(X, isTypeParam(X.T) ? OnTypeParam : NotAnInterface, X);
  Type *T = C.varType(E->Type);
  if (!isValid(T))
    return {};
  if (Cause Why{C}; !canHold(X, T, Why))
    C.error(E, Impossible, E, T, X.T, Why.Text);
  return {Mode::CommaOk, T};
}

static Operand dispatch(Typer &C, const Expr *E, Type *Elided) {
  static constexpr Diag<> StrayGuard{
      "invalid syntax tree: use of .(type) outside type switch"};
  using syntax::Kind;
  switch (E->kind()) {
  case Kind::Bad:
  case Kind::KeyValue:
    return {};
  case Kind::Name:
    return checkName(C, cast<Name>(E), false);
  case Kind::BasicLit:
    return checkBasicLit(C, cast<syntax::BasicLit>(E));
  case Kind::CompositeLit:
    return checkCompositeLit(C, cast<syntax::CompositeLit>(E), Elided);
  case Kind::FuncLit:
    return checkFuncLit(C, cast<syntax::FuncLit>(E));
  case Kind::Paren:
    return C.check(cast<syntax::ParenExpr>(E)->Inner);
  case Kind::Selector:
    return checkSelector(C, cast<syntax::SelectorExpr>(E), false);
  case Kind::Index:
    return checkIndex(C, cast<syntax::IndexExpr>(E));
  case Kind::Slice:
    return checkSlice(C, cast<syntax::SliceExpr>(E));
  case Kind::Assert:
    return checkAssertion(C, cast<syntax::AssertExpr>(E));
  case Kind::TypeSwitchGuard:
    C.check(cast<syntax::TypeSwitchGuard>(E)->Base);
    return C.error(E, StrayGuard);
  case Kind::Unary:
    return checkUnary(C, cast<syntax::UnaryExpr>(E));
  case Kind::Binary:
    return checkBinary(C, cast<syntax::BinaryExpr>(E));
  case Kind::Call:
    return checkCall(C, cast<syntax::CallExpr>(E));
  default: // A type literal.
    Type *T = C.type(E);
    return isValid(T) ? Operand{Mode::Type, T} : Operand();
  }
}

Operand Typer::checkGeneric(const Expr *E, Type *Elided) {
  Operand X = dispatch(*this, E, Elided);
  // Outside declarations, every type has been examined already.
  if (!X || (Prog.isDeclaring() && Pkg.IsWhole && !Prog.hasFiniteSize(X.T)))
    X = {};
  X.E = E;
  record(X);
  return X;
}

Operand Typer::instantiated(Operand X, const Destination &To) {
  static constexpr Diag<const Expr *> GenericType{
      "cannot use generic type {0} without instantiation"};
  if (X.Is == Mode::Type && isGenericType(X.T))
    return error(X, GenericType, X.E);
  return X && X.genericSignature() ? inferForDestination(*this, X, To) : X;
}

Operand Typer::single(Operand X) {
  static constexpr Diag<Operand> NoValue{"{0} used as value"};
  static constexpr Diag<Operand> NotCalled{"{0} must be called"};
  static constexpr Diag<Operand> NotAnExpression{"{0} is not an expression"};
  static constexpr Diag<Operand> SeveralValues{
      "multiple-value {0} in single-value context"};
  switch (X.Is) {
  case Mode::NoValue:
    return error(X, NoValue, X);
  case Mode::Builtin:
    return error(X, NotCalled, X);
  case Mode::Type:
    return error(X, NotAnExpression, X);
  default:
    return isa<Tuple>(X.T) ? error(X, SeveralValues, X) : X;
  }
}

Operand Typer::value(const Expr *E, const Destination &To) {
  return single(instantiated(checkGeneric(E), To));
}

Operand Typer::valueOrType(const Expr *E) {
  static constexpr Diag<Operand> NoValue{"{0} used as value or type"};
  Operand X = check(E);
  if (X.Is == Mode::NoValue)
    return error(X, NoValue, X);
  return X.Is == Mode::Type ? X : single(X);
}

Operands Typer::values(const Expr *E) {
  Operand X = checkGeneric(E);
  auto *Several = dyn_cast<Tuple>(X.T);
  if (X.Is != Mode::Value || !Several)
    return {single(X.genericSignature() ? X : instantiated(X))};
  Operands Results;
  for (Type *T : Several->Elems)
    Results.push_back({Mode::Value, T, {}, E});
  return Results;
}

bool Typer::discard(ArrayRef<Expr *> List) {
  bool AllValid = true;
  for (const Expr *E : List) {
    if (auto *Pair = dyn_cast_or_null<syntax::KeyValueExpr>(E))
      E = Pair->Value; // The key may be the name of a field.
    auto *Ident = dyn_cast_or_null<Name>(E);
    if (E && !(Ident && Ident->isBlank()))
      AllValid &= bool(checkGeneric(E, invalidType()));
  }
  return AllValid;
}

} // namespace glassgo::check
