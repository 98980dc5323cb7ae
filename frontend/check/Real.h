//===- Real.h - The numbers behind floating-point constants ---------------===//
// A Real is Numerator / Denominator * 2^Exponent, with both odd and coprime, so
// each value has one form. That keeps 0.1 + 0.2 == 0.3 exact. When the fraction
// grows too long, it is rounded to a 512-bit numerator over 1; the separate
// exponent lets that same form hold 1e1000000.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_REAL_H
#define GLASSGO_FRONTEND_CHECK_REAL_H

#include "llvm/ADT/APInt.h"
#include <optional>
#include <string>

namespace glassgo::check {

/// Arithmetic on signed APInts of any widths, which never wraps.
namespace exact {
llvm::APInt add(const llvm::APInt &A, const llvm::APInt &B);
llvm::APInt multiply(const llvm::APInt &A, const llvm::APInt &B);
llvm::APInt negate(const llvm::APInt &A);
llvm::APInt shiftLeft(const llvm::APInt &A, unsigned Count);
/// A and B at one width, with a bit to spare.
std::pair<llvm::APInt, llvm::APInt> aligned(const llvm::APInt &A,
                                            const llvm::APInt &B);
} // namespace exact

class Real {
public:
  Real() = default;
  explicit Real(const llvm::APInt &Integer, int64_t Exponent = 0);
  static Real fromDouble(double Finite);
  /// Digits * 10^Exponent.
  static Real fromDecimal(const llvm::APInt &Digits, int64_t Exponent);

  int sign() const;
  /// Within one of the base-2 logarithm of the magnitude.
  int64_t scale() const;
  bool isInteger() const { return Denominator.isOne() && Exponent >= 0; }
  /// Nothing if it has a fractional part, or is absurdly large.
  std::optional<llvm::APInt> toInteger() const;
  /// The nearest IEEE value of 32 or 64 bits.
  double toIEEE(unsigned Bits) const;

  Real operator-() const;
  Real operator+(const Real &Other) const;
  Real operator-(const Real &Other) const { return *this + -Other; }
  Real operator*(const Real &Other) const;
  Real operator/(const Real &NonZero) const;

  std::string toString() const;
  std::string toExactString() const;

private:
  static Real reduced(const llvm::APInt &Numerator,
                      const llvm::APInt &Denominator, int64_t Exponent,
                      bool IsRounded);
  /// The nearest value, ties to even, that has at most Precision bits and no
  /// bit below 2^LeastExponent.
  Real rounded(unsigned Precision, int64_t LeastExponent = INT64_MIN) const;

  llvm::APInt Numerator{2, 0};
  llvm::APInt Denominator{2, 1}; ///< Positive.
  int64_t Exponent = 0;
  bool IsRounded = false; ///< Some step on the way here was not exact.
};

} // namespace glassgo::check

#endif
