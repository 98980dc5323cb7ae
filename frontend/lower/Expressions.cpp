//===- Expressions.cpp - Evaluate expressions, once they are hoisted ------===//

#include "frontend/lower/Arithmetic.h"
#include "frontend/lower/Body.h"
#include "frontend/lower/Constants.h"
#include "frontend/lower/Conversions.h"
#include "frontend/lower/Equality.h"
#include "frontend/lower/Interfaces.h"
#include "frontend/lower/Maps.h"
#include "frontend/lower/Methods.h"
#include "frontend/lower/Slices.h"
#include "frontend/syntax/Printer.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;
using check::Mode;

//===--- Values -----------------------------------------------------------===//

Operands Body::results(const Expr *X) {
  X = unparen(X);
  if (auto Found = Hoisted.find(X); Found != Hoisted.end())
    return Found->second;
  if (auto *Index = dyn_cast<IndexExpr>(X))
    return indexed(Index);
  auto *Assert = dyn_cast<AssertExpr>(X);
  Operand Base = operand(Assert ? Assert->Base : cast<UnaryExpr>(X)->Operand);
  E.at(X->pos());
  return Assert ? tryAssertType(E, Base, typeOf(Assert->Type)) : receive(Base);
}

Operand Body::operand(const Expr *X) {
  Mode Is = Info.of(X).Is;
  if (Is == Mode::Constant)
    return constant(X);
  if (Is == Mode::Nil)
    return Operand::zero(typeOf(X));
  if (auto Found = Hoisted.find(X); Found != Hoisted.end())
    return Found->second[0];
  if (Is == Mode::Value)
    if (llvm::Function *Code = functionOf(X))
      return Operand::of(typeOf(X), U.funcValue(Code));

  switch (X->kind()) {
  case Kind::Name:
    return named(X);
  case Kind::CompositeLit:
    return literal(cast<CompositeLit>(X), typeOf(X));
  case Kind::FuncLit:
    return Operand::of(typeOf(X), closure(cast<FuncLit>(X)).second);
  case Kind::Paren:
    return operand(cast<ParenExpr>(X)->Inner);
  case Kind::Selector:
    return Source.nameOf(X) ? named(X) : selector(cast<SelectorExpr>(X));
  case Kind::Index:
    return indexed(cast<IndexExpr>(X))[0];
  case Kind::Slice:
    return sliced(cast<SliceExpr>(X));
  case Kind::Assert: {
    Operand Base = operand(cast<AssertExpr>(X)->Base);
    E.at(X->pos());
    return assertType(E, Base, typeOf(X));
  }
  case Kind::Unary:
    return unaryExpression(cast<UnaryExpr>(X));
  case Kind::Binary:
    return binaryExpression(cast<BinaryExpr>(X));
  case Kind::Call:
    assert(Source.asConversion(X) && "calls are hoisted");
    return operand(cast<CallExpr>(X)->Args[0], typeOf(X));
  default:
    llvm_unreachable("not a value");
  }
}

Operand Body::operand(const Expr *X, GoType *T) {
  if (Info.of(X).Is == Mode::Nil)
    return Operand::zero(T);
  if (T && T->isInterface() && !typeOf(X)->isInterface() &&
      isStatic(X, T, /*Once=*/false)) {
    llvm::Constant *Boxed = staticValue(X, T);
    return Operand::of(T, {Boxed->getAggregateElement(TabWord),
                           Boxed->getAggregateElement(DataWord)});
  }
  return convertAt(operand(X), T, X);
}

Purpose Body::purposeOf(const Expr *X) { return {toString(X)}; }

Operand Body::convertAt(const Operand &V, GoType *T, const Expr *X) {
  if (!T || V.Type == T)
    return V;
  E.at(X->pos());
  return convert(E, V, T, [&] { return purposeOf(X); });
}

/// Converted to a type parameter, a constant may become a slice, or a number a
/// string.
bool Body::isPlainConstant(const Expr *X) {
  GoType *T = typeOf(X);
  return T->is(Info.of(X).Value.isNumeric() ? check::Numeric
                                            : check::ConstantType);
}

Operand Body::constant(const Expr *X) {
  check::Constant Value = Info.of(X).Value;
  GoType *T = typeOf(X);
  if (isPlainConstant(X))
    return constantOperand(U, T, Value);
  GoType *Own =
      Value.isNumeric() ? U.Types.get(check::runeType()) : U.Types.stringType();
  return convertAt(constantOperand(U, Own, Value), T, X);
}

Operand Body::integer(const Expr *X) {
  check::ExprInfo Known = Info.of(X);
  if (Known.Is != Mode::Constant)
    return operand(X);
  // Only a shift count can be larger, and then it makes no difference.
  return Operand::of(
      U.Types.intType(),
      E.getInt64(Known.Value.toInt().int64Value().value_or(INT64_MAX)));
}

Operand Body::borrowed(const Expr *X, GoType *T) {
  // A literal's zeros take room in the executable too.
  constexpr uint64_t MaxLiteralBytes = 1 << 16;
  if (T && T != typeOf(X))
    return operand(X, T);
  if (isa<CompositeLit>(unparen(X))) {
    T = typeOf(X);
    if (!T->isFlat() && T->size() <= MaxLiteralBytes &&
        isStatic(X, T, /*Once=*/false))
      return Operand::temporary(T, U.readOnly(staticValue(X, T), T->align()));
  }
  const CallExpr *Conversion = Source.asConversion(X);
  if (!Conversion || Info.of(X).Is == Mode::Constant ||
      Info.of(Conversion->Args[0]).Is == Mode::Nil)
    return operand(X, T);
  GoType *From = typeOf(Conversion->Args[0]), *To = typeOf(X);
  if (!From->is(abi::Kind::Slice) || From->elem()->size() != 1 ||
      !To->is(check::Text))
    return operand(X, T);
  Operand Bytes = operand(Conversion->Args[0]);
  return Operand::of(To, {E.word(Bytes, ArrayWord), E.word(Bytes, LenWord)});
}

Operand Body::named(const Expr *X) {
  auto *V = cast<check::Var>(Source.objectOf(X));
  if (V->isPackageLevel())
    return Operand::variable(Source.typeOf(V), U.variable(V));
  return Variables.at(V);
}

Operand Body::selector(const SelectorExpr *Selector) {
  check::Selection Selected = Info.Selections.lookup(Selector);
  Operand Base = operand(Selector->Base);
  E.at(Selector->pos());
  if (auto *Method = dyn_cast<check::Func>(Selected.Obj))
    return methodValue(E, bindMethod(E, Base, Method), purposeOf(Selector));
  return selectPath(E, Base, Selected.Path);
}

Operands Body::indexed(const IndexExpr *Index) {
  Operand Base = operand(Index->Base);
  GoType *T = Base.Type;
  Operand Key = T->is(abi::Kind::Map) ? borrowed(Index->Indices[0], T->key())
                                      : integer(Index->Indices[0]);
  E.at(Index->pos());
  if (T->is(abi::Kind::Map))
    return mapAccess(E, Base, Key);
  return {
      index(E, T->is(abi::Kind::Pointer) ? E.dereference(Base) : Base, Key)};
}

Operand Body::sliced(const SliceExpr *Slice) {
  Operand Base = operand(Slice->Base);
  auto Bound = [&](const Expr *X) {
    return X ? std::optional(integer(X)) : std::nullopt;
  };
  SliceBounds Bounds{Bound(Slice->Low), Bound(Slice->High), Bound(Slice->Max)};
  E.at(Slice->pos());
  return slice(E, typeOf(Slice),
               Base.Type->is(abi::Kind::Pointer) ? E.dereference(Base) : Base,
               Bounds);
}

//===--- Operators --------------------------------------------------------===//

Operand Body::unaryExpression(const UnaryExpr *Unary) {
  auto *Literal = dyn_cast<CompositeLit>(unparen(Unary->Operand));
  if (Unary->Op == Operator::And && Literal)
    return newLiteral(Literal, typeOf(Unary), Unary);
  Operand X = operand(Unary->Operand);
  E.at(Unary->pos());
  if (Unary->Op == Operator::And)
    return Operand::of(typeOf(Unary), X.Address);
  if (Unary->Op == Operator::Mul)
    return E.dereference(X);
  return unary(E, Unary->Op, X).as(typeOf(Unary));
}

Operand Body::logical(const Expr *Condition) {
  BasicBlock *True = E.block("true"), *Done = E.block("logical");
  branchOn(Condition, True, Done);
  E.enter(True);
  return Operand::of(typeOf(Condition), E.join(Done));
}

Value *Body::equals(const Operand &Left, const Expr *Right, Pos At) {
  if (Info.of(Right).Is == Mode::Nil) {
    E.at(At);
    return isNil(E, Left);
  }
  Operand A = Left, B = borrowed(Right);
  E.at(At);
  if (B.Type->isInterface() && !A.Type->isInterface())
    std::swap(A, B);
  if (!A.Type->isInterface() || A.Type == B.Type)
    return areEqual(E, A, B);
  if (B.Type->isInterface())
    return areEqual(E, toInterface(E, A, U.Types.anyType(), {}),
                    toInterface(E, B, U.Types.anyType(), {}));
  TypeTest Test = testType(E, dynamicType(E, A), B.Type);
  auto SameValue = [&] -> Words {
    return {areEqual(E, unpack(E, A, B.Type, Test), B)};
  };
  return E.choose(Test.Holds, SameValue, E.getFalse())[0];
}

/// All of `a + b + c` is joined at once.
Operand Body::concatenation(const BinaryExpr *Sum) {
  SmallVector<const Expr *> Terms, Pending{Sum};
  bool HasText = false;
  while (!Pending.empty()) {
    const Expr *X = unparen(Pending.pop_back_val());
    check::ExprInfo Known = Info.of(X);
    if (auto *Inner = dyn_cast<BinaryExpr>(X);
        Inner && Known.Is != Mode::Constant)
      Pending.append({Inner->Right, Inner->Left});
    else
      Terms.push_back(X);
    HasText |= Known.Is == Mode::Constant && Known.Value.stringLength();
  }
  // If the other parts are empty, the result is one part as it came.
  Operands Parts;
  for (const Expr *X : Terms)
    Parts.push_back(HasText ? borrowed(X) : operand(X));
  E.at(Sum->pos());
  return concatenate(E, Parts, purposeOf(Sum)).as(typeOf(Sum));
}

Operand Body::binaryExpression(const BinaryExpr *Binary) {
  GoType *T = typeOf(Binary);
  const Expr *Left = Binary->Left, *Right = Binary->Right;
  if (Binary->Op == Operator::Eql || Binary->Op == Operator::Neq) {
    if (Info.of(Left).Is == Mode::Nil)
      std::swap(Left, Right);
    Value *Same = equals(borrowed(Left), Right, Binary->pos());
    return Operand::of(T,
                       Binary->Op == Operator::Eql ? Same : E.CreateNot(Same));
  }
  if (T->is(check::Text))
    return concatenation(Binary);

  Operand X = E.snapshot(borrowed(Left));
  Operand Y = isShift(Binary->Op) ? integer(Right) : borrowed(Right);
  E.at(Binary->pos());
  if (isComparison(Binary->Op))
    return Operand::of(T, order(E, X, Binary->Op, Y));
  return arithmetic(E, X, Binary->Op, Y);
}
