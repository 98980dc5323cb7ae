//===- Order.cpp - Make a statement's calls first, as gc does -------------===//
// To hoist an expression is to evaluate the calls and receives in it, from left
// to right, and keep their results in Body::Hoisted. operand() finds them there
// when it evaluates the rest. Body.h says why.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Body.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;
using check::Mode;

void Body::hoistAll(ArrayRef<Expr *> List) {
  for (const Expr *X : List)
    hoist(X);
}

/// To put a value in an interface gc needs its address, unless it is a word, a
/// string or a slice. One that has no address it copies in order with the
/// calls.
void Body::hoistAs(const Expr *X, GoType *T) {
  hoist(X);
  check::ExprInfo Known = Info.of(X);
  if ((Known.Is != Mode::Value && Known.Is != Mode::MapIndex) ||
      isa<check::Tuple>(Known.T) || !T->isInterface() || Hoisted.contains(X))
    return;
  GoType *Own = typeOf(X);
  bool IsWord = Own->size() > 1 && Own->size() == Own->align().value();
  if (IsWord || Own->is(check::Text) || Own->is(abi::Kind::Slice) ||
      Own->isInterface() || isStatic(X, T, /*Once=*/false))
    return;
  Operand Copy = E.snapshot(operand(X));
  Hoisted[X] = {Copy};
}

/// `v, ok := x.(T)` is not the assertion that hoist() would make.
void Body::hoistValues(size_t Wanted, ArrayRef<Expr *> Values) {
  auto *Assert = Wanted > Values.size()
                     ? dyn_cast<AssertExpr>(unparen(Values[0]))
                     : nullptr;
  Assert ? hoist(Assert->Base) : hoistAll(Values);
}

const Expr *Body::convertedText(const Expr *X) {
  const CallExpr *Conversion = Source.asConversion(X);
  const Expr *From = Conversion ? Conversion->Args[0] : nullptr;
  return From && typeOf(X)->is(abi::Kind::Slice) &&
                 Info.of(From).Is != Mode::Nil && typeOf(From)->is(check::Text)
             ? From
             : nullptr;
}

/// What gc evaluates in order with the calls, though it is not one.
bool Body::isEvaluatedEarly(const Expr *X) {
  return (isa<CallExpr>(X) && convertedText(X)) || isa<SliceExpr>(X) ||
         (isa<AssertExpr>(X) && !typeOf(X)->isDirect());
}

void Body::hoist(const Expr *X) {
  Mode Is = Info.of(X).Is;
  if (Is == Mode::Constant || Is == Mode::Type || isa<FuncLit>(X) ||
      Hoisted.contains(X))
    return;
  auto *Binary = dyn_cast<BinaryExpr>(X);
  auto *Call = dyn_cast<CallExpr>(X);
  Operands Values;
  if (Binary &&
      (Binary->Op == Operator::AndAnd || Binary->Op == Operator::OrOr)) {
    Values = {logical(X)};
  } else if (Call && !Source.asConversion(Call)) {
    Values = call(Call);
  } else {
    forEachChild(X, [&](const Node *Child) { hoist(cast<Expr>(Child)); });
    auto *Unary = dyn_cast<UnaryExpr>(X);
    if (Unary && Unary->Op == Operator::Recv)
      Values = results(X);
    else if (isEvaluatedEarly(X))
      Values = {E.snapshot(operand(X))};
    else
      return;
  }
  Hoisted[X] = std::move(Values);
}

Operand Body::evaluate(const Expr *X) {
  hoist(X);
  return operand(X);
}
