//===- Untyped.cpp - Give untyped values their types ----------------------===//
// In `var f float64 = 1<<s + 2`, the literals learn their type only after the
// whole sum has been checked, and then the shift turns out to be wrong. So an
// untyped expression is recorded as untyped, and when its context decides, we
// walk back down and settle each part that follows the whole. The walk stops at
// constants and at typed parts, so each node is settled once.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"

namespace glassgo::check {

static Constant roundFloat(Constant Value, unsigned Bits) {
  Value = Value.toFloat();
  return Bits && !Value.isUnknown() ? Value.roundedToFloat(Bits) : Value;
}

std::optional<Constant> represent(Constant Value, Basic *T) {
  using Kind = Constant::Kind;
  if (Value.isUnknown())
    return Value;
  unsigned Bits = T->Size * 8;
  Constant Result;
  if (!Value.isNumeric()) {
    if (T->Is & (Value.kind() == Kind::Bool ? Boolean : Text))
      Result = Value;
  } else if (T->Is & Integer) {
    Result = Value.toInt();
    if (Bits && !Result.fitsInteger(Bits, T->Is & Signed))
      return std::nullopt;
  } else if (T->Is & Floating) {
    Result = roundFloat(Value, Bits);
  } else if (T->Is & Complex) {
    Constant Re = roundFloat(Value.real(), Bits / 2);
    Constant Im = roundFloat(Value.imag(), Bits / 2);
    if (!Re.isUnknown() && !Im.isUnknown())
      Result = Constant::fromParts(Re, Im);
  }
  return Result.isUnknown() ? std::nullopt : std::optional(Result);
}

Type *widerUntyped(Type *A, Type *B) {
  if (is(A, Numeric) && is(B, Numeric))
    return cast<Basic>(A)->Which > cast<Basic>(B)->Which ? A : B;
  return A == B ? A : nullptr;
}

static Misfit constantMisfit(const Operand &X, Basic *T) {
  if (represent(X.Value, T))
    return Misfit::None;
  if (!is(X.T, Numeric) || !(T->Is & Numeric))
    return Misfit::Kind;
  return !is(X.T, Integer) && (T->Is & Integer) ? Misfit::Truncated
                                                : Misfit::Overflows;
}

Misfit misfit(const Operand &X, Type *T) {
  auto Unless = [](bool Fits) { return Fits ? Misfit::None : Misfit::Kind; };
  if (isUntyped(T))
    return Unless(widerUntyped(X.T, T));
  if (X.isNil())
    return Unless(hasNil(T));
  if (isTypeParam(T))
    return Unless(allTypes(
        T, [&](Type *Under) { return misfit(X, Under) == Misfit::None; }));
  if (auto *Iface = under<Interface>(T))
    return Unless(Iface->typeSet().isAll());
  auto *B = under<Basic>(T);
  if (B && X.isConstant())
    return constantMisfit(X, B);
  return Unless(
      B &&
      (B->Is & (is(X.T, Numeric) ? Numeric : cast<Basic>(X.T)->Is & ~Untyped)));
}

static bool reportMisfit(Typer &C, Operand &X, Type *T, Misfit Problem) {
  static constexpr Diag<Operand, Type *> CannotConvert{
      "cannot convert {0} to type {1}"};
  static constexpr Diag<Operand, Type *> Truncated{"{0} truncated to {1}"};
  static constexpr Diag<Operand, Type *> Overflows{"{0} overflows {1}"};
  if (Problem == Misfit::None)
    return true;
  C.error(X,
          Problem == Misfit::Truncated   ? Truncated
          : Problem == Misfit::Overflows ? Overflows
                                         : CannotConvert,
          X, isTypeParam(T) ? T : underlying(T));
  return X.invalidate();
}

bool fitConstant(Typer &C, Operand &X, Type *T) {
  auto *B = under<Basic>(T);
  std::optional<Constant> Rounded = represent(X.Value, B);
  if (!Rounded)
    return reportMisfit(C, X, T, constantMisfit(X, B));
  X.Value = *Rounded;
  return true;
}

static void settleTree(Typer &C, const Expr *E, Type *T, bool IsShifted) {
  static constexpr Diag<const Expr *, Type *> ShiftedNonInteger{
      "invalid operation: shifted operand {0} (type {1}) must be integer"};
  ExprInfo Old = C.Facts.of(E);
  if (!Old.T || !isUntyped(Old.T))
    return;
  Operand X{Old.Is, Old.T, Old.Value, E};
  if (!X.isConstant()) {
    if (auto *Paren = dyn_cast<syntax::ParenExpr>(E))
      settleTree(C, Paren->Inner, T, false);
    else if (auto *Unary = dyn_cast<syntax::UnaryExpr>(E))
      settleTree(C, Unary->Operand, T, false);
    else if (auto *Call = dyn_cast<syntax::CallExpr>(E))
      for (const Expr *Argument : Call->Args)
        settleTree(C, Argument, T, false);
    else if (auto *Binary = dyn_cast<syntax::BinaryExpr>(E);
             Binary && !isComparison(Binary->Op)) {
      settleTree(C, Binary->Left, T, isShift(Binary->Op));
      settleTree(C, Binary->Right, T, false);
    }
  } else if (!isUntyped(T)) {
    if (IsShifted && !allAre(T, Integer))
      C.error(E, ShiftedNonInteger, E, T);
    else if (under<Basic>(T))
      fitConstant(C, X, T);
    else
      reportMisfit(C, X, T, misfit(X, T));
  }
  X.T = T;
  C.record(X);
}

void settle(Typer &C, Operand &X, Type *T) {
  if (!X || !isUntyped(X.T) || X.T == T)
    return;
  if (X.E)
    settleTree(C, X.E, T, false);
  X.T = T;
}

Misfit adopt(Typer &C, Operand &X, Type *T) {
  if (!X || !isUntyped(X.T) || !isValid(underlying(T)))
    return Misfit::None;
  if (Misfit Problem = misfit(X, T); Problem != Misfit::None)
    return Problem;
  if (isUntyped(T))
    T = widerUntyped(X.T, T);
  else if (isInterface(T) && !X.isNil())
    return adopt(C, X, defaultType(X.T));
  else if (auto *B = under<Basic>(T); B && X.isConstant())
    X.Value = *represent(X.Value, B);
  settle(C, X, T);
  return Misfit::None;
}

bool convertUntyped(Typer &C, Operand &X, Type *T) {
  return X && reportMisfit(C, X, T, adopt(C, X, T));
}

/// Whether a failure to convert would be better told as a matter of range than
/// as "mismatched types".
static bool areAlike(const Operand &X, const Operand &Y) {
  auto Differ = [&](Traits Class) {
    return allAre(X.T, Class) != allAre(Y.T, Class);
  };
  if (Differ(Numeric))
    return false;
  if (isInterface(X.T) || isInterface(Y.T))
    return true;
  if (Differ(Boolean) || Differ(Text))
    return false;
  if (X.isNil() || Y.isNil())
    return hasNil(X.isNil() ? Y.T : X.T);
  return !under<Pointer>(X.T) && !under<Pointer>(Y.T);
}

bool matchTypes(Typer &C, Operand &X, Operand &Y) {
  if ((!isUntyped(X.T) && !isUntyped(Y.T)) || !areAlike(X, Y))
    return true;
  return convertUntyped(C, X, Y.T) && convertUntyped(C, Y, X.T);
}

} // namespace glassgo::check
