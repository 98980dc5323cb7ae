//===- Constants.cpp - Exact constants against the machine's arithmetic ---===//
// The models are 128-bit integers, IEEE arithmetic (which rounds the exact
// result once, as we must) and the C library's reading of decimal numbers.
//===----------------------------------------------------------------------===//

#include "frontend/check/Constant.h"
#include "test/frontend/properties/Property.h"
#include <bit>
#include <cmath>
#include <cstdlib>

using namespace glassgo;
using namespace test;
using check::Constant;
using syntax::LiteralKind;
using enum syntax::Operator;

/// Often near a power of two, where the forms of an integer meet.
static int64_t randomInteger(Random &R) {
  uint64_t Bits = R.below(2) ? R.word() >> R.below(64)
                             : (uint64_t(1) << R.below(64)) + R.below(3) - 1;
  return R.below(2) ? Bits : -Bits;
}

static Property Integers("integers", [](Random &R) {
  __int128 A = randomInteger(R), B = randomInteger(R);
  Constant X = Constant::fromInt64(A), Y = Constant::fromInt64(B);
  auto Check = [&](Constant Got, __int128 Want) {
    llvm::APInt Bits(128, {uint64_t(Want), uint64_t(Want >> 64)});
    require(Got.fitsInteger(128, true) && Got.truncatedTo(128) == Bits &&
                Got.int64Value().has_value() == (Want == int64_t(Want)) &&
                Got.uint64Value().has_value() == (Want == uint64_t(Want)),
            X.toString() + " and " + Y.toString() + " giving " +
                Got.toString());
  };
  Constant Product = Constant::binary(X, Mul, Y);
  Check(Product, A * B);
  Check(Constant::binary(X, Add, Y), A + B);
  Check(Constant::binary(X, Sub, Y), A - B);
  Check(Constant::binary(Product, AndNot, Y), (A * B) & ~B);
  Check(Constant::unary(Sub, X), -A);
  Check(Constant::unary(Xor, Product), ~(A * B));
  Check(Constant::unary(Xor, Constant::fromUint64(A), 64), ~uint64_t(A));
  unsigned Count = R.below(64);
  Check(Constant::shift(X, Shl, Count), A << Count);
  Check(Constant::shift(Product, Shr, 2 * Count), A * B >> 2 * Count);
  if (B != 0) {
    Check(Constant::binary(X, Div, Y), A / B);
    Check(Constant::binary(Constant::binary(Product, Add, X), Rem, Y),
          (A * B + A) % B);
  }
  require(Constant::compare(Product, Lss, X) == (A * B < A),
          Product.toString());
});

static Property Rounding("rounding", [](Random &R) {
  double A = std::bit_cast<double>(R.word());
  double B =
      R.below(2) ? std::bit_cast<double>(R.word()) : A * randomInteger(R);
  if (!std::isfinite(A) || !std::isfinite(B) || B == 0)
    return;
  Constant X = Constant::fromDouble(A), Y = Constant::fromDouble(B);
  require(Constant::binary(X, Add, Y).doubleValue() == A + B &&
              Constant::binary(X, Mul, Y).doubleValue() == A * B &&
              Constant::binary(X, Div, Y).doubleValue() == A / B &&
              X.floatValue() == float(A) &&
              Constant::compare(X, Lss, Y) == (A < B),
          X.toExactString() + " and " + Y.toExactString());
});

static Property Literals("literals", [](Random &R) {
  bool IsHex = R.below(4) == 0;
  int Range = R.below(2) ? 60 : IsHex ? 1200 : 350;
  std::string Text = (IsHex ? "0x" : "") +
                     std::to_string(R.word() >> R.below(64)) + "." +
                     std::to_string(R.below(1000)) + (IsHex ? "p" : "e") +
                     std::to_string(int(R.below(2 * Range)) - Range);
  Constant Value = Constant::fromLiteral(LiteralKind::Float, Text);
  require(Value.doubleValue() == std::strtod(Text.c_str(), nullptr) &&
              Value.floatValue() == std::strtof(Text.c_str(), nullptr),
          Text);
});

static Property Fractions("fractions", [](Random &R) {
  auto Fraction = [&] {
    return Constant::binary(Constant::fromInt64(randomInteger(R)).toFloat(),
                            Div, Constant::fromInt64(randomInteger(R) | 1));
  };
  Constant X = Constant::fromParts(Fraction(), Fraction());
  Constant Y = Constant::fromParts(Fraction(), Fraction());
  if (Y.sign() == 0)
    return;
  Constant Back = Constant::binary(Constant::binary(X, Div, Y), Mul, Y);
  require(Back.toExactString() == X.toExactString(),
          X.toExactString() + " and " + Y.toExactString());
});

static Property HugeExponents("huge-exponents", [](Random &R) {
  auto Power = [](unsigned Digit, unsigned Exponent) {
    return Constant::fromLiteral(LiteralKind::Float,
                                 std::to_string(Digit) + "e" +
                                     std::to_string(Exponent));
  };
  unsigned Digit = 1 + R.below(9), Exponent = 400 + R.below(1 << R.below(20));
  Constant Huge = Power(Digit, Exponent);
  require(Huge.toString() ==
                  std::to_string(Digit) + "e+" + std::to_string(Exponent) &&
              Constant::binary(Huge, Div, Power(1, Exponent - 2))
                      .toInt()
                      .int64Value() == Digit * 100,
          llvm::Twine(Digit) + "e" + llvm::Twine(Exponent));
});
