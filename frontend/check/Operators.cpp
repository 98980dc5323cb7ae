//===- Operators.cpp - Unary and binary operators -------------------------===//
// Constant operands are folded exactly, and the result is then checked against
// its type. A comparison is untyped whatever it compares, and so is the shift
// of an untyped constant: Untyped.cpp settles those when their use is known.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"

namespace glassgo::check {

/// Enough to write the smallest float64 as 1.0 / (1 << n).
constexpr uint64_t MaxConstantShift = 1074;

static constexpr Diag<Operator, Operand> NotDefined{
    "invalid operation: operator {0} not defined on {1}"};

static unsigned operandTraits(Operator Op) {
  switch (Op) {
  case Operator::Not:
  case Operator::AndAnd:
  case Operator::OrOr:
    return Boolean;
  case Operator::Add:
    return Numeric | Text;
  case Operator::Sub:
  case Operator::Mul:
  case Operator::Div:
    return Numeric;
  default:
    return Integer;
  }
}

/// The result of folding the operation E, whose operator is at At.
static Operand folded(Typer &C, const Expr *E, Pos At, Type *T, Constant Value,
                      StringRef Operation) {
  static constexpr Diag<> NotRepresentable{
      "constant result is not representable"};
  static constexpr Diag<StringRef> Overflow{"constant {0}overflow"};
  static constexpr Diag<int64_t> TooLong{"constant string too long (>{0}MB)"};
  Operand X{Mode::Constant, T, Value, E};
  if (Value.isUnknown())
    return C.error(At, NotRepresentable);
  if (Value.stringLength() > syntax::MaxTextMegabytes << 20)
    return C.error(At, TooLong, syntax::MaxTextMegabytes);
  if (!isUntyped(T)) {
    if (under<Basic>(T))
      fitConstant(C, X, T);
  } else if (Value.kind() == Constant::Kind::Int &&
             Value.bitLength() > MaxConstantBits) {
    return C.error(At, Overflow, Operation);
  }
  return X;
}

static StringRef operationName(Operator Op) {
  switch (Op) {
  case Operator::Add:
    return "addition ";
  case Operator::Sub:
    return "subtraction ";
  case Operator::Xor:
    return "bitwise XOR ";
  case Operator::Mul:
    return "multiplication ";
  default:
    return "";
  }
}

//===--- Unary ------------------------------------------------------------===//

Type *channelElement(Typer &C, Place At, const Operand &X, ChanDir Use) {
  static constexpr Diag<StringRef, StringRef, Operand> BadOperand{
      "invalid operation: cannot {0} {1} {2}"};
  static constexpr Diag<StringRef, StringRef, Operand> BadTypeParam{
      "invalid operation: cannot {0} {2}: {1}"};
  static constexpr Diag<> NoChannelType{"no specific channel type"};
  static constexpr Diag<Type *> NotAChannel{"non-channel {0}"};
  static constexpr Diag<StringRef, Type *> WrongWay{"{0}-only channel {1}"};
  bool IsRecv = Use == ChanDir::Recv;
  Cause Why{C};
  auto Allows = [&](Term Each) {
    auto *Channel = under<Chan>(Each.T);
    if (!Channel)
      return refuse(&Why, NotAChannel, Each.T);
    return (unsigned(Channel->Dir) & unsigned(Use)) ||
           refuse(&Why, WrongWay, IsRecv ? "send" : "receive", Each.T);
  };
  auto *Param = as<TypeParam>(X.T);
  Term Only{X.T, false};
  ArrayRef<Term> Terms = Param ? Param->typeSet().Terms : ArrayRef(Only);
  if (Terms.empty())
    refuse(&Why, NoChannelType);
  else if (llvm::all_of(Terms, Allows))
    if (Type *Core = coreType(X.T, &Why))
      return cast<Chan>(Core)->Elem;
  C.error(At, Param ? BadTypeParam : BadOperand,
          IsRecv ? "receive from" : "send to", Why.Text, X);
  return nullptr;
}

static Operand checkIndirection(Typer &C, const syntax::UnaryExpr *E) {
  static constexpr Diag<Operand> NotAPointer{
      "invalid operation: cannot indirect {0}"};
  static constexpr Diag<Operand> MixedPointers{
      "invalid operation: pointers of {0} must have identical base types"};
  Operand X = C.valueOrType(E->Operand);
  if (!X)
    return X;
  if (X.Is == Mode::Type) {
    requireVarType(C, E->Operand, X.T);
    return {Mode::Type, C.Types.make<Pointer>(X.T)};
  }
  if (auto *P = core<Pointer>(X.T))
    return {Mode::Variable, P->Elem};
  bool AllPointers = allTypes(X.T, [](Type *T) { return isa<Pointer>(T); });
  return C.error(X, AllPointers ? MixedPointers : NotAPointer, X);
}

Operand checkUnary(Typer &C, const syntax::UnaryExpr *E) {
  static constexpr Diag<Operand> NotAddressable{
      "invalid operation: cannot take address of {0}"};
  static constexpr Diag<StringRef> StrayTilde{
      "cannot use ~ outside of interface or type constraint{0}"};
  if (E->Op == Operator::Mul)
    return checkIndirection(C, E);
  Operand X = C.value(E->Operand);
  if (!X)
    return X;
  switch (E->Op) {
  case Operator::And:
    if (X.Is != Mode::Variable && !isa<syntax::CompositeLit>(unparen(X.E)))
      return C.error(X, NotAddressable, X);
    return Operand::value(C.Types.make<Pointer>(X.T));
  case Operator::Recv: {
    C.SawCall = true;
    Type *Elem = channelElement(C, X, X, ChanDir::Recv);
    return Elem ? Operand{Mode::CommaOk, Elem} : Operand();
  }
  case Operator::Tilde:
    return C.error(E, StrayTilde,
                   allAre(X.T, Integer) ? " (use ^ for bitwise complement)"
                                        : "");
  default:
    break;
  }
  if (!allAre(X.T, operandTraits(E->Op) & ~Text))
    return C.error(X, NotDefined, E->Op, X);
  if (!X.isConstant())
    return Operand::value(X.T);
  unsigned Bits = is(X.T, Unsigned) ? under<Basic>(X.T)->Size * 8 : 0;
  return folded(C, E, E->pos(), X.T, Constant::unary(E->Op, X.Value, Bits),
                "bitwise complement ");
}

//===--- Comparisons ------------------------------------------------------===//

/// If X Op Y is wrong, the operand to blame, with the reason in Why.
static const Operand *findBadComparand(const Operand &X, Operator Op,
                                       const Operand &Y, Cause &Why) {
  static constexpr Diag<Type *, Type *> Mismatched{
      "mismatched types {0} and {1}"};
  static constexpr Diag<StringRef> OnlyToNil{"{0} can only be compared to nil"};
  static constexpr Diag<Operator, Type *> NotForTypeParam{
      "type parameter {1} cannot use operator {0}"};
  static constexpr Diag<Operator, StringRef> NotForType{
      "operator {0} not defined on {1}"};
  if (!isAssignable(X, Y.T) && !isAssignable(Y, X.T)) {
    refuse(&Why, Mismatched, X.T, Y.T);
    return &Y;
  }
  bool IsEquality = Op == Operator::Eql || Op == Operator::Neq;
  auto IsFit = [&](const Operand &Side) {
    if (!IsEquality)
      return allAre(Side.T, Ordered);
    if (X.isNil() || Y.isNil())
      return &Side == &X || hasNil(X.isNil() ? Y.T : X.T);
    if (isa<Slice, Signature, Map>(underlying(Side.T)))
      return refuse(&Why, OnlyToNil, kindName(Side.T));
    return isComparable(Side.T, &Why);
  };
  const Operand *Bad = !IsFit(X) ? &X : !IsFit(Y) ? &Y : nullptr;
  if (!Bad || !Why.Text.empty())
    return Bad;
  if (isTypeParam(X.T) || isTypeParam(Y.T)) {
    Bad = isTypeParam(X.T) ? &X : &Y;
    refuse(&Why, NotForTypeParam, Op, Bad->T);
  } else {
    refuse(&Why, NotForType, Op,
           under<Basic>(Bad->T) ? Why.Words.show(Bad->T)
                                : kindName(Bad->T).str());
  }
  return Bad;
}

static bool eitherIsInvalid(const Operand &X, const Operand &Y) {
  return !X || !Y || !isValid(underlying(X.T)) || !isValid(underlying(Y.T));
}

static Operand compare(Typer &C, Operand X, Operator Op, Operand Y) {
  static constexpr Diag<const Expr *, Operator, const Expr *, StringRef>
      BadComparison{"invalid operation: {0} {1} {2} ({3})"};
  Cause Why{C};
  if (const Operand *Bad = findBadComparand(X, Op, Y, Why))
    return C.error(*Bad, BadComparison, X.E, Op, Y.E, Why.Text);
  Type *Result = basic(BasicKind::UntypedBool);
  if (X.isConstant() && Y.isConstant())
    return Operand::constant(
        Result, Constant::fromBool(Constant::compare(X.Value, Op, Y.Value)));
  settleAsDefault(C, X);
  settleAsDefault(C, Y);
  return Operand::value(Result);
}

bool compareWithTag(Typer &C, Operand &Value, Operand Tag) {
  static constexpr Diag<const Expr *, StringRef, StringRef> BadCase{
      "invalid case {0} in switch on {1} ({2})"};
  if (eitherIsInvalid(Value, Tag) || !convertUntyped(C, Value, Tag.T))
    return false;
  Cause Why{C};
  if (!findBadComparand(Value, Operator::Eql, Tag, Why))
    return true;
  C.error(Value, BadCase, Value.E, Tag.E ? C.show(Tag.E) : "true", Why.Text);
  return false;
}

//===--- Shifts and arithmetic --------------------------------------------===//

static bool checkShiftCount(Typer &C, Operand &Count) {
  static constexpr Diag<Operand> Negative{
      "invalid operation: negative shift count {0}"};
  static constexpr Diag<Operand> NotInteger{
      "invalid operation: shift count {0} must be integer"};
  static constexpr Diag<Operand> SignedCount{
      "invalid operation: signed shift count {0}"};
  if (Count.isConstant() && Count.Value.toInt().sign() < 0)
    return bool(C.error(Count, Negative, Count));
  if (isUntyped(Count.T))
    return convertUntyped(C, Count, basic(BasicKind::Uint));
  // As in gc, a constant of any type will do if it is a whole number.
  if (Count.isConstant() && !is(Count.T, Integer))
    if (auto Whole = represent(Count.Value, basic(BasicKind::Uint)))
      C.record(
          Count = {Mode::Constant, basic(BasicKind::Uint), *Whole, Count.E});
  if (!allAre(Count.T, Integer))
    return bool(C.error(Count, NotInteger, Count));
  return Count.isConstant() || allAre(Count.T, Unsigned) ||
         C.require(13, Count, SignedCount, Count);
}

static Operand shift(Typer &C, const Expr *E, Pos At, Operand X, Operator Op,
                     Operand Count) {
  static constexpr Diag<Operand> NotInteger{
      "invalid operation: shifted operand {0} must be integer"};
  static constexpr Diag<Operand> HugeCount{
      "invalid operation: invalid shift count {0}"};
  bool IsWhole =
      X.isConstant() && isUntyped(X.T) && !X.Value.toInt().isUnknown();
  if (!IsWhole && !allAre(X.T, Integer))
    return C.error(X, NotInteger, X);
  Operand Written = Count;
  if (!checkShiftCount(C, Count))
    return {};
  if (!X.isConstant() || !Count.isConstant())
    return Operand::value(X.T);
  uint64_t Bits = Count.Value.uint64Value().value_or(UINT64_MAX);
  if (Bits > MaxConstantShift)
    return C.error(Count, HugeCount, Written);
  return folded(C, E, At, is(X.T, Integer) ? X.T : basic(BasicKind::UntypedInt),
                Constant::shift(X.Value.toInt(), Op, Bits), "shift ");
}

static bool dividesByZero(const Operand &X, const Operand &Y) {
  if (!Y.isConstant() || !(X.isConstant() || allAre(X.T, Integer)))
    return false;
  if (!is(X.T, Complex))
    return Y.Value.sign() == 0;
  // The square of a tiny divisor may vanish.
  auto Vanishes = [](Constant Part) {
    return Constant::binary(Part, Operator::Mul, Part).sign() == 0;
  };
  return Vanishes(Y.Value.real()) && Vanishes(Y.Value.imag());
}

/// E is null in an assignment.
static Operand apply(Typer &C, const Expr *E, Pos At, Operand X, Operator Op,
                     Operand Y) {
  static constexpr Diag<const Expr *, Operator, StringRef, const Expr *, Type *,
                        Type *>
      Mismatched{
          "invalid operation: {0} {1}{2} {3} (mismatched types {4} and {5})"};
  static constexpr Diag<> DivisionByZero{"invalid operation: division by zero"};
  if (eitherIsInvalid(X, Y))
    return {};
  if (isShift(Op))
    return shift(C, E, At, X, Op, Y);
  if (!matchTypes(C, X, Y))
    return {};
  if (isComparison(Op))
    return compare(C, X, Op, Y);
  if (!identical(X.T, Y.T))
    return C.error(X, Mismatched, X.E, Op, E ? "" : "=", Y.E, X.T, Y.T);
  if (!allAre(X.T, operandTraits(Op)))
    return C.error(X, NotDefined, Op, X);
  if ((Op == Operator::Div || Op == Operator::Rem) && dividesByZero(X, Y))
    return C.error(Y, DivisionByZero);
  if (!X.isConstant() || !Y.isConstant())
    return Operand::value(X.T);
  if (Op == Operator::Div && X.Value.kind() == Constant::Kind::Int &&
      !is(X.T, Integer))
    X.Value = X.Value.toFloat();
  return folded(C, E ? E : X.E, At, X.T, Constant::binary(X.Value, Op, Y.Value),
                operationName(Op));
}

Operand applyOperator(Typer &C, Operand X, Operator Op, Operand Y, Pos At) {
  return apply(C, nullptr, At, X, Op, Y);
}

Operand checkBinary(Typer &C, const syntax::BinaryExpr *E) {
  Operand X = C.value(E->Left);
  Operand Y = C.value(E->Right);
  return apply(C, E, E->pos(), X, E->Op, Y);
}

} // namespace glassgo::check
