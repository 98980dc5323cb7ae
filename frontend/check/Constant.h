//===- Constant.h - The exact values of constant expressions --------------===//
// Go's constants do not overflow or round until they are given a type. Integers
// have any size. Other numbers are exact fractions while those stay small, then
// floats with a 512-bit mantissa and a huge exponent range.
//
// A Constant is two words, free to copy and safe to keep in an arena: whatever
// does not fit in them is immutable and lives as long as the process. Unknown
// stands for a value lost to an error or to overflow, and spreads silently.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_CONSTANT_H
#define GLASSGO_FRONTEND_CHECK_CONSTANT_H

#include "frontend/syntax/Token.h"
#include "llvm/ADT/APInt.h"
#include <optional>
#include <string>

namespace glassgo::check {

class Real;

class Constant {
public:
  /// The numeric kinds widen in this order when they meet. The kind follows
  /// the operations, not the value: 2.0 is a Float until toInt().
  enum class Kind : uint8_t { Unknown, Bool, String, Int, Float, Complex };

  Constant() = default;
  static Constant fromBool(bool Value);
  static Constant fromString(StringRef Bytes); ///< Copies them.
  static Constant fromInt64(int64_t Value);
  static Constant fromUint64(uint64_t Value);
  static Constant fromDouble(double Value); ///< Unknown unless finite.
  /// From two Ints or Floats.
  static Constant fromParts(Constant Re, Constant Im);
  /// From a well-formed literal as written. Unknown if it is out of range.
  static Constant fromLiteral(syntax::LiteralKind Literal, StringRef Text);

  Kind kind() const { return K; }
  bool isUnknown() const { return K == Kind::Unknown; }
  bool isNumeric() const { return K >= Kind::Int; }

  bool boolValue() const;
  StringRef stringValue() const;
  /// stringValue().size(), without joining the pieces of a concatenation.
  uint64_t stringLength() const;
  /// Nothing unless this is an Int in range.
  std::optional<int64_t> int64Value() const;
  std::optional<uint64_t> uint64Value() const;
  /// The low Bits of an Int, in two's complement.
  llvm::APInt truncatedTo(unsigned Bits) const;
  /// The nearest value to an Int or Float: infinite on overflow, never -0.
  double doubleValue() const;
  float floatValue() const;
  Constant real() const;
  Constant imag() const;

  /// -1, 0 or 1. A Complex gives 0 only if it is zero; Unknown gives 1.
  int sign() const;
  /// The number of bits in an Int's magnitude.
  unsigned bitLength() const;
  /// Whether this is an Int in the range of that integer type.
  bool fitsInteger(unsigned Bits, bool IsSigned) const;

  /// The same number as that kind, or Unknown if it is not one.
  Constant toInt() const;
  Constant toFloat() const;
  /// An Int or Float as the nearest float32 or float64, a Float. Unknown on
  /// overflow.
  Constant roundedToFloat(unsigned Bits) const;

  /// Op is Add, Sub, Not or Xor. For Xor, UnsignedBits is the size of the
  /// operand's type if that is unsigned.
  static Constant unary(syntax::Operator Op, Constant X,
                        unsigned UnsignedBits = 0);
  /// Any binary operator but comparisons and shifts. Div truncates if both are
  /// Ints: call toFloat() on one to divide exactly. Dividing by zero gives
  /// Unknown.
  static Constant binary(Constant X, syntax::Operator Op, Constant Y);
  /// X must be an Int.
  static Constant shift(Constant X, syntax::Operator Op, unsigned Count);
  /// False if either is Unknown.
  static bool compare(Constant X, syntax::Operator Op, Constant Y);

  /// As gc's messages show it: long strings cut, floats to six digits.
  std::string toString() const;
  /// In full. Two constants of one kind have the same text only if equal.
  /// A string is not quoted, since it may be very long.
  std::string toExactString() const;

private:
  struct Text;
  struct Pair;

  explicit Constant(Kind K) : K(K) {}
  static Constant fromInteger(const llvm::APInt &Value);
  static Constant fromReal(const Real &Value);
  llvm::APInt integer() const;
  Real asReal() const;

  Kind K = Kind::Unknown;
  bool IsBig = false; ///< An Int that does not fit in Small.
  union {
    int64_t Small = 0;
    const llvm::APInt *Big;
    const Real *Fraction;
    Text *String;
    const Pair *Parts;
  };
};

} // namespace glassgo::check

#endif
