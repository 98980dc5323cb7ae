//===- Constant.cpp - The exact values of constant expressions ------------===//
// Nearly every constant in a program is an integer that fits in a word, so each
// operation tries that first and reaches for APInt only on overflow. An Int is
// big only if it must be, so the two forms never hold the same value.
//===----------------------------------------------------------------------===//

#include "frontend/check/Constant.h"
#include "frontend/check/Real.h"
#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"
#include <cmath>

using llvm::APInt;

namespace glassgo::check {

using syntax::LiteralKind;
using syntax::Operator;

/// Bytes, or a concatenation that has not been read yet. Joining at every `+`
/// would take quadratic time and space over a long chain of them.
struct Constant::Text {
  uint64_t Length;
  std::string Bytes;
  const Text *Left = nullptr, *Right = nullptr;

  std::string prefix(uint64_t Size) const {
    std::string Joined;
    Size = std::min(Size, Length);
    Joined.reserve(Size);
    for (SmallVector<const Text *> Pending{this}; Joined.size() < Size;) {
      const Text *Piece = Pending.pop_back_val();
      if (Piece->Left)
        Pending.append({Piece->Right, Piece->Left});
      else
        Joined.append(Piece->Bytes, 0, Size - Joined.size());
    }
    return Joined;
  }
};

struct Constant::Pair {
  Constant Re, Im;
};

//===--- Making constants -------------------------------------------------===//

Constant Constant::fromBool(bool Value) {
  Constant C(Kind::Bool);
  C.Small = Value;
  return C;
}

Constant Constant::fromString(StringRef Bytes) {
  Constant C(Kind::String);
  C.String = new Text{Bytes.size(), Bytes.str()};
  return C;
}

Constant Constant::fromInt64(int64_t Value) {
  Constant C(Kind::Int);
  C.Small = Value;
  return C;
}

Constant Constant::fromUint64(uint64_t Value) {
  return int64_t(Value) >= 0 ? fromInt64(Value) : fromInteger(APInt(65, Value));
}

Constant Constant::fromInteger(const APInt &Value) {
  if (std::optional<int64_t> Word = Value.trySExtValue())
    return fromInt64(*Word);
  Constant C(Kind::Int);
  C.IsBig = true;
  C.Big = new APInt(Value.trunc(Value.getSignificantBits()));
  return C;
}

Constant Constant::fromReal(const Real &Value) {
  if (Value.scale() >= INT32_MAX)
    return {};
  Constant C(Kind::Float);
  C.Fraction = new Real(Value.scale() < INT32_MIN ? Real() : Value);
  return C;
}

Constant Constant::fromDouble(double Value) {
  return std::isfinite(Value) ? fromReal(Real::fromDouble(Value)) : Constant();
}

Constant Constant::fromParts(Constant Re, Constant Im) {
  if (Re.isUnknown() || Im.isUnknown())
    return {};
  Constant C(Kind::Complex);
  C.Parts = new Pair{Re, Im};
  return C;
}

static APInt parseDigits(StringRef Digits, unsigned Base) {
  APInt Value(1, 0);
  Digits.getAsInteger(Base, Value);
  return Value.zext(Value.getBitWidth() + 1);
}

/// Number has no prefix and no separators.
static std::optional<Real> parseReal(StringRef Number, unsigned Base) {
  size_t Mark = Number.find_first_of(Base == 16 ? "pP" : "eE");
  int64_t Exponent = 0;
  if (Mark != StringRef::npos) {
    StringRef Digits = Number.substr(Mark + 1).ltrim('+');
    if (Digits.getAsInteger(10, Exponent) || !llvm::isInt<40>(Exponent))
      return std::nullopt;
  }
  auto [Whole, Fraction] = Number.take_front(Mark).split('.');
  APInt Digits = parseDigits((Whole + Fraction).str(), Base);
  auto Places = int64_t(Fraction.size());
  return Base == 10 ? Real::fromDecimal(Digits, Exponent - Places)
                    : Real(Digits, Exponent - 4 * Places);
}

Constant Constant::fromLiteral(LiteralKind Literal, StringRef Text) {
  if (Literal == LiteralKind::String)
    return fromString(syntax::unquote(Text));
  if (Literal == LiteralKind::Rune)
    return fromInt64(syntax::runeValue(Text));

  unsigned Base = syntax::baseOfPrefix(Text);
  std::string Number = Text.drop_front(Base == 10 ? 0 : 2).rtrim('i').str();
  std::erase(Number, '_');
  if (Literal == LiteralKind::Int) {
    if (Base == 10 && Number[0] == '0')
      Base = 8;
    uint64_t Word;
    return StringRef(Number).getAsInteger(Base, Word)
               ? fromInteger(parseDigits(Number, Base))
               : fromUint64(Word);
  }

  std::optional<Real> Value = parseReal(Number, Base);
  if (!Value)
    return {};
  return Literal == LiteralKind::Imag
             ? fromParts(fromInt64(0), fromReal(*Value))
             : fromReal(*Value);
}

//===--- Reading them -----------------------------------------------------===//

bool Constant::boolValue() const {
  assert(K == Kind::Bool || isUnknown());
  return Small;
}

StringRef Constant::stringValue() const {
  if (isUnknown())
    return "";
  assert(K == Kind::String);
  if (String->Left)
    *String = {String->Length, String->prefix(String->Length)};
  return String->Bytes;
}

uint64_t Constant::stringLength() const {
  return K == Kind::String ? String->Length : 0;
}

APInt Constant::integer() const {
  assert(K == Kind::Int || isUnknown());
  return IsBig ? *Big : APInt(64, Small, /*isSigned=*/true);
}

Real Constant::asReal() const {
  return K == Kind::Float ? *Fraction : Real(integer());
}

std::optional<int64_t> Constant::int64Value() const {
  return fitsInteger(64, true) ? std::optional(Small) : std::nullopt;
}

std::optional<uint64_t> Constant::uint64Value() const {
  if (!fitsInteger(64, false))
    return std::nullopt;
  return integer().getZExtValue();
}

APInt Constant::truncatedTo(unsigned Bits) const {
  return integer().sextOrTrunc(Bits);
}

double Constant::doubleValue() const { return asReal().toIEEE(64); }
float Constant::floatValue() const { return asReal().toIEEE(32); }

Constant Constant::real() const {
  return K == Kind::Complex ? Parts->Re : *this;
}

Constant Constant::imag() const {
  return K == Kind::Complex ? Parts->Im : isUnknown() ? *this : fromInt64(0);
}

int Constant::sign() const {
  if (K == Kind::Int)
    return IsBig ? (Big->isNegative() ? -1 : 1) : (Small > 0) - (Small < 0);
  if (K == Kind::Float)
    return Fraction->sign();
  return K == Kind::Complex ? real().sign() | imag().sign() : 1;
}

unsigned Constant::bitLength() const { return integer().abs().getActiveBits(); }

bool Constant::fitsInteger(unsigned Bits, bool IsSigned) const {
  if (K != Kind::Int)
    return false;
  return IsSigned ? integer().isSignedIntN(Bits)
                  : sign() >= 0 && integer().isIntN(Bits);
}

Constant Constant::toInt() const {
  if (K == Kind::Int)
    return *this;
  Constant Float = toFloat();
  if (Float.isUnknown())
    return {};
  std::optional<APInt> Whole = Float.Fraction->toInteger();
  return Whole ? fromInteger(*Whole) : Constant();
}

Constant Constant::toFloat() const {
  if (K == Kind::Complex && imag().sign() == 0)
    return real().toFloat();
  return K == Kind::Int     ? fromReal(asReal())
         : K == Kind::Float ? *this
                            : Constant();
}

Constant Constant::roundedToFloat(unsigned Bits) const {
  return isUnknown() ? *this : fromDouble(asReal().toIEEE(Bits));
}

//===--- Operations -------------------------------------------------------===//

Constant Constant::unary(Operator Op, Constant X, unsigned UnsignedBits) {
  if (X.isUnknown() || Op == Operator::Add)
    return X;
  if (Op == Operator::Not)
    return fromBool(!X.boolValue());
  if (Op == Operator::Sub)
    return binary(fromInt64(0), Op, X);
  assert(Op == Operator::Xor);
  if (UnsignedBits != 0)
    return fromInteger((~X.truncatedTo(UnsignedBits)).zext(UnsignedBits + 1));
  return binary(X, Op, fromInt64(-1));
}

/// Nothing on overflow, and for division by -1, which can overflow.
static std::optional<int64_t> onWords(int64_t X, Operator Op, int64_t Y) {
  switch (Op) {
  case Operator::Add:
    return llvm::checkedAdd(X, Y);
  case Operator::Sub:
    return llvm::checkedSub(X, Y);
  case Operator::Mul:
    return llvm::checkedMul(X, Y);
  case Operator::Div:
    return Y == -1 ? std::nullopt : std::optional(X / Y);
  case Operator::Rem:
    return Y == -1 ? 0 : X % Y;
  case Operator::And:
    return X & Y;
  case Operator::Or:
    return X | Y;
  case Operator::Xor:
    return X ^ Y;
  case Operator::AndNot:
    return X & ~Y;
  default:
    llvm_unreachable("not an operator on integers");
  }
}

static APInt onIntegers(const APInt &A, Operator Op, const APInt &B) {
  auto [X, Y] = exact::aligned(A, B);
  switch (Op) {
  case Operator::Add:
    return X + Y;
  case Operator::Sub:
    return X - Y;
  case Operator::Mul:
    return exact::multiply(A, B);
  case Operator::Div:
    return X.sdiv(Y);
  case Operator::Rem:
    return X.srem(Y);
  case Operator::And:
    return X & Y;
  case Operator::Or:
    return X | Y;
  case Operator::Xor:
    return X ^ Y;
  case Operator::AndNot:
    return X & ~Y;
  default:
    llvm_unreachable("not an operator on integers");
  }
}

static Real onReals(const Real &X, Operator Op, const Real &Y) {
  return Op == Operator::Add   ? X + Y
         : Op == Operator::Sub ? X - Y
         : Op == Operator::Mul ? X * Y
                               : X / Y;
}

static Constant onComplex(Constant X, Operator Op, Constant Y) {
  auto Binary = Constant::binary;
  using enum Operator;
  Constant A = X.real(), B = X.imag(), C = Y.real(), D = Y.imag();
  if (Op == Add || Op == Sub)
    return Constant::fromParts(Binary(A, Op, C), Binary(B, Op, D));
  if (Op == Mul)
    return Constant::fromParts(
        Binary(Binary(A, Mul, C), Sub, Binary(B, Mul, D)),
        Binary(Binary(A, Mul, D), Add, Binary(B, Mul, C)));

  // Multiplying above and below by the conjugate leaves a real divisor.
  Constant Conjugate = Constant::fromParts(C, Constant::unary(Sub, D));
  Constant Top = Binary(X, Mul, Conjugate);
  Constant Bottom = Binary(Y, Mul, Conjugate).real().toFloat();
  return Constant::fromParts(Binary(Top.real(), Div, Bottom),
                             Binary(Top.imag(), Div, Bottom));
}

Constant Constant::binary(Constant X, Operator Op, Constant Y) {
  if (X.isUnknown() || Y.isUnknown() ||
      ((Op == Operator::Div || Op == Operator::Rem) && Y.sign() == 0))
    return {};
  switch (std::max(X.K, Y.K)) {
  case Kind::Unknown:
  case Kind::Bool:
    return fromBool(Op == Operator::AndAnd ? X.Small && Y.Small
                                           : X.Small || Y.Small);
  case Kind::String: {
    // With no empty pieces, joining them takes no longer than the text is.
    if (!X.stringLength() || !Y.stringLength())
      return X.stringLength() ? X : Y;
    X.String =
        new Text{X.stringLength() + Y.stringLength(), "", X.String, Y.String};
    return X;
  }
  case Kind::Int:
    if (!X.IsBig && !Y.IsBig)
      if (std::optional<int64_t> Word = onWords(X.Small, Op, Y.Small))
        return fromInt64(*Word);
    return fromInteger(onIntegers(X.integer(), Op, Y.integer()));
  case Kind::Float:
    return fromReal(onReals(X.asReal(), Op, Y.asReal()));
  case Kind::Complex:
    return onComplex(X, Op, Y);
  }
  llvm_unreachable("unknown kind");
}

Constant Constant::shift(Constant X, Operator Op, unsigned Count) {
  if (X.isUnknown())
    return X;
  APInt Value = X.integer();
  return fromInteger(Op == Operator::Shl
                         ? exact::shiftLeft(Value, Count)
                         : Value.ashr(std::min(Count, Value.getBitWidth())));
}

bool Constant::compare(Constant X, Operator Op, Constant Y) {
  if (X.isUnknown() || Y.isUnknown())
    return false;
  int Order;
  if (X.K != Y.K && !(X.isNumeric() && Y.isNumeric()))
    Order = X.K < Y.K ? -1 : 1;
  else if (X.K == Kind::String)
    Order = X.stringValue().compare(Y.stringValue());
  else if (X.K == Kind::Bool || (X.int64Value() && Y.int64Value()))
    Order = (X.Small > Y.Small) - (X.Small < Y.Small);
  else
    Order = binary(X, Operator::Sub, Y).sign();

  switch (Op) {
  case Operator::Eql:
    return Order == 0;
  case Operator::Neq:
    return Order != 0;
  case Operator::Lss:
    return Order < 0;
  case Operator::Leq:
    return Order <= 0;
  case Operator::Gtr:
    return Order > 0;
  case Operator::Geq:
    return Order >= 0;
  default:
    llvm_unreachable("not a comparison");
  }
}

//===--- Text -------------------------------------------------------------===//

static constexpr unsigned MaxShown = 72;

/// Text cut to MaxShown characters, with `...` for the last three.
static std::string abbreviated(StringRef Text) {
  auto After = [&](unsigned Characters) {
    StringRef Rest = Text;
    for (; Characters > 0 && !Rest.empty(); --Characters)
      syntax::consumeRune(Rest);
    return Rest;
  };
  return After(MaxShown).empty()
             ? Text.str()
             : Text.drop_back(After(MaxShown - 3).size()).str() + "...";
}

std::string Constant::toString() const {
  if (K == Kind::String) // No character has more than four bytes.
    return abbreviated(syntax::quote(String->prefix(4 * MaxShown)));
  if (K == Kind::Complex)
    return "(" + real().toString() + " + " + imag().toString() + "i)";
  return K == Kind::Float ? Fraction->toString() : toExactString();
}

std::string Constant::toExactString() const {
  switch (K) {
  case Kind::Unknown:
    return "unknown";
  case Kind::Bool:
    return Small ? "true" : "false";
  case Kind::String:
    return stringValue().str();
  case Kind::Int:
    return llvm::toString(integer(), 10, /*Signed=*/true);
  case Kind::Float:
    return Fraction->toExactString();
  case Kind::Complex:
    return "(" + real().toExactString() + " + " + imag().toExactString() + "i)";
  }
  llvm_unreachable("unknown kind");
}

} // namespace glassgo::check
