//===- Real.cpp - The numbers behind floating-point constants -------------===//
// Each operation computes the exact fraction and hands it to reduced(), the one
// place that decides to round. All integers here are signed, and no wider than
// their values need.
//===----------------------------------------------------------------------===//

#include "frontend/check/Real.h"
#include "llvm/ADT/StringExtras.h"
#include <charconv>
#include <cmath>
#include <limits>

using llvm::APInt;

namespace glassgo::check {

// gc's limits, so that the same expressions are exact.
static constexpr unsigned MaxFractionBits = 4096;
static constexpr unsigned MantissaBits = 512;

static APInt trimmed(const APInt &A) {
  return A.sextOrTrunc(std::max(A.getSignificantBits(), 2u));
}

static int64_t magnitudeBits(const APInt &A) { return A.abs().getActiveBits(); }

std::pair<APInt, APInt> exact::aligned(const APInt &A, const APInt &B) {
  unsigned Width = std::max(A.getBitWidth(), B.getBitWidth()) + 1;
  return {A.sext(Width), B.sext(Width)};
}

APInt exact::add(const APInt &A, const APInt &B) {
  auto [X, Y] = aligned(A, B);
  return trimmed(X + Y);
}

APInt exact::multiply(const APInt &A, const APInt &B) {
  unsigned Width = A.getBitWidth() + B.getBitWidth();
  return trimmed(A.sext(Width) * B.sext(Width));
}

APInt exact::negate(const APInt &A) {
  return trimmed(-A.sext(A.getBitWidth() + 1));
}

APInt exact::shiftLeft(const APInt &A, unsigned Count) {
  return A.sext(A.getBitWidth() + Count) << Count;
}

Real::Real(const APInt &Integer, int64_t Scale) {
  if (Integer.isZero())
    return;
  unsigned Zeros = Integer.countr_zero();
  Numerator = trimmed(Integer.ashr(Zeros));
  Exponent = Scale + Zeros;
}

Real Real::reduced(const APInt &Numerator, const APInt &Denominator,
                   int64_t Exponent, bool IsRounded) {
  Real Result(Numerator, Exponent);
  if (Result.sign() == 0)
    return Result;
  if (!Denominator.isOne()) {
    auto [Top, Bottom] = exact::aligned(Result.Numerator, Denominator);
    APInt Common =
        llvm::APIntOps::GreatestCommonDivisor(Top.abs(), Bottom.abs());
    if (Bottom.isNegative())
      Common.negate();
    Result.Numerator = trimmed(Top.sdiv(Common));
    Result.Denominator = trimmed(Bottom.sdiv(Common));
  }

  int64_t Power = Result.Exponent;
  int64_t Length = std::max(
      magnitudeBits(Result.Numerator) + std::max<int64_t>(Power, 0),
      magnitudeBits(Result.Denominator) + std::max<int64_t>(-Power, 0));
  if (IsRounded || Length >= MaxFractionBits) {
    Result = Result.rounded(MantissaBits);
    Result.IsRounded = true;
  }
  return Result;
}

Real Real::fromDouble(double Finite) {
  constexpr int Digits = std::numeric_limits<double>::digits;
  int Power;
  double Fraction = std::frexp(Finite, &Power);
  auto Mantissa = int64_t(std::ldexp(Fraction, Digits));
  return Real(APInt(64, Mantissa, /*isSigned=*/true), Power - Digits);
}

Real Real::fromDecimal(const APInt &Digits, int64_t Exponent) {
  // 10^n is 5^n * 2^n. Square and multiply, keeping more bits than can last.
  Real Fives(APInt(2, 1));
  uint64_t Count = std::abs(Exponent);
  bool MayStayExact = Count < MaxFractionBits / 2;
  unsigned Precision = 2 * (MayStayExact ? MaxFractionBits : MantissaBits);
  for (int Bit = llvm::bit_width(Count) - 1; Bit >= 0; --Bit) {
    APInt Next = exact::multiply(Fives.Numerator, Fives.Numerator);
    if (Count >> Bit & 1)
      Next = exact::multiply(Next, APInt(4, 5));
    Fives = Real(Next, 2 * Fives.Exponent).rounded(Precision);
  }
  Real Scaled(Digits, Exponent);
  return Exponent < 0 ? Scaled / Fives : Scaled * Fives;
}

int Real::sign() const {
  return Numerator.isNegative() ? -1 : !Numerator.isZero();
}

int64_t Real::scale() const {
  return magnitudeBits(Numerator) - magnitudeBits(Denominator) + Exponent;
}

Real Real::rounded(unsigned Precision, int64_t LeastExponent) const {
  // Divide to two bits beyond the precision. Both parts are odd, so there is a
  // remainder unless the denominator is 1; a last set bit stands for it.
  APInt Bits = Numerator.abs().zext(Numerator.getBitWidth() + 1);
  int64_t Power = Exponent;
  if (!Denominator.isOne()) {
    unsigned Extra = Precision + magnitudeBits(Denominator) + 2;
    auto [Top, Bottom] =
        exact::aligned(exact::shiftLeft(Bits, Extra), Denominator);
    Bits = Top.udiv(Bottom) | 1;
    Power -= Extra;
  }

  int64_t Length = Bits.getActiveBits();
  int64_t Excess = std::max(Power + Length - Precision, LeastExponent) - Power;
  if (Excess > Length)
    return Real();
  if (Excess > 0) {
    bool IsTie = Bits.countr_zero() == Excess - 1;
    bool RoundsUp = Bits[Excess - 1] && (!IsTie || Bits[Excess]);
    Bits = Bits.lshr(Excess) + RoundsUp;
    Power += Excess;
  }
  return Real(sign() < 0 ? -Bits : Bits, Power);
}

std::optional<APInt> Real::toInteger() const {
  // Forgive the last few bits of a result that was rounded on its way.
  Real Whole = IsRounded && !isInteger() ? rounded(MantissaBits - 4) : *this;
  if (!Whole.isInteger() || Whole.scale() >= MaxFractionBits)
    return std::nullopt;
  return exact::shiftLeft(Whole.Numerator, Whole.Exponent);
}

template <typename Float>
static double scaled(int64_t Mantissa, int64_t Power) {
  constexpr int64_t Infinite = std::numeric_limits<Float>::max_exponent;
  return std::ldexp(Float(Mantissa), int(std::min(Power, Infinite)));
}

double Real::toIEEE(unsigned Bits) const {
  auto Nearest = [&]<typename Float>(std::numeric_limits<Float> Limits) {
    Real R = rounded(Limits.digits, Limits.min_exponent - Limits.digits);
    return scaled<Float>(R.Numerator.getSExtValue(), R.Exponent);
  };
  return Bits == 32 ? Nearest(std::numeric_limits<float>())
                    : Nearest(std::numeric_limits<double>());
}

Real Real::operator-() const {
  Real Result = *this;
  Result.Numerator = exact::negate(Numerator);
  return Result;
}

Real Real::operator+(const Real &Other) const {
  if (sign() == 0 || Other.sign() == 0)
    return sign() == 0 ? Other : *this;
  // So far apart, the lesser is lost in rounding; aligning could take
  // gigabytes.
  if (std::abs(scale() - Other.scale()) > 4 * MaxFractionBits)
    return scale() > Other.scale() ? *this : Other;

  int64_t Least = std::min(Exponent, Other.Exponent);
  auto Term = [&](const Real &X, const Real &Y) {
    return exact::shiftLeft(exact::multiply(X.Numerator, Y.Denominator),
                            X.Exponent - Least);
  };
  return reduced(exact::add(Term(*this, Other), Term(Other, *this)),
                 exact::multiply(Denominator, Other.Denominator), Least,
                 IsRounded || Other.IsRounded);
}

Real Real::operator*(const Real &Other) const {
  return reduced(exact::multiply(Numerator, Other.Numerator),
                 exact::multiply(Denominator, Other.Denominator),
                 Exponent + Other.Exponent, IsRounded || Other.IsRounded);
}

Real Real::operator/(const Real &NonZero) const {
  return reduced(exact::multiply(Numerator, NonZero.Denominator),
                 exact::multiply(Denominator, NonZero.Numerator),
                 Exponent - NonZero.Exponent, IsRounded || NonZero.IsRounded);
}

template <typename... Precision>
static std::string decimal(double Value, Precision... Digits) {
  char Text[32];
  return {Text, std::to_chars(Text, std::end(Text), Value,
                              std::chars_format::general, Digits...)
                    .ptr};
}

std::string Real::toString() const {
  double Value = toIEEE(64);
  if (std::isfinite(Value) && (Value == 0) == (sign() == 0)) {
    // A message about 1.0000001 not being an integer must not show it as 1.
    std::string Short = decimal(Value, 6);
    bool Misleads = !isInteger() && !Short.contains('.');
    return Misleads ? decimal(Value) : Short;
  }

  auto Tens = int64_t(double(scale()) * std::log10(2.0)) - 2;
  Value = (*this / fromDecimal(APInt(2, 1), Tens)).toIEEE(64);
  for (; std::abs(Value) >= 9.999995; Value /= 10)
    ++Tens;
  return decimal(Value, 6) + (Tens < 0 ? "e" : "e+") + std::to_string(Tens);
}

std::string Real::toExactString() const {
  auto Decimal = [](const APInt &A) { return llvm::toString(A, 10, true); };
  if (std::abs(Exponent) >= MaxFractionBits)
    return Decimal(Numerator) + "p" + std::to_string(Exponent);
  if (isInteger())
    return Decimal(exact::shiftLeft(Numerator, Exponent));
  return Decimal(exact::shiftLeft(Numerator, std::max<int64_t>(Exponent, 0))) +
         "/" +
         Decimal(
             exact::shiftLeft(Denominator, std::max<int64_t>(-Exponent, 0)));
}

} // namespace glassgo::check
