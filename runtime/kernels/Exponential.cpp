//===- Exponential.cpp - math.Exp, rounded as under gc --------------------===//
// Programs print this function's last digit, and Pow's and Tanh's, which use
// it. The library's portable version differs there from gc's on one input in
// six. So we use gc's method, which is Naoki Shibata's: take out a power of
// two, divide the rest by 16, sum a Taylor series, and square four times. Which
// steps are fused matters, and gc fuses them if the processor can.
//===----------------------------------------------------------------------===//

#include "runtime/kernels/Vectors.h"
#include <bit>
#include <limits>
#include <numbers>

#pragma clang fp contract(off)

namespace glassgo::rt {

static double multiplyAdd(double A, double B, double C) {
#ifdef __FMA__
  return __builtin_fma(A, B, C);
#else
  return A * B + C;
#endif
}

static double powerOfTwo(int64_t N) {
  return std::bit_cast<double>((N + 1023) << 52);
}

/// For an X within ln 2 / 2 of zero.
static double smallExponential(double X) {
  constexpr unsigned Squarings = 4;
  X /= 1 << Squarings;
  double Series = 1.0 / 40320;
  for (double Factorial : {5040, 720, 120, 24, 6, 2, 1})
    Series = multiplyAdd(Series, X, 1 / Factorial);
  // The leading 1 would cost precision, so it is left out until the end.
  double Excess = Series * X;
  for (unsigned I = 1; I < Squarings; ++I)
    Excess *= Excess + 2;
  return multiplyAdd(Excess, Excess + 2, 1);
}

GO_DEFINE("math.Exp", double, exponential, double X) {
  constexpr double Infinity = std::numeric_limits<double>::infinity();
  if (!(__builtin_fabs(X) < 750)) [[unlikely]]
    return X < 0 ? 0 : X > 0 ? Infinity : X;
  // The first part of ln 2 is short enough to be multiplied exactly.
  constexpr double Ln2[] = {0x1.62e42fefa3p-1, 0x1.3de6af278ece6p-42};
  int64_t Twos = _mm_cvtsd_si64(_mm_set_sd(X * std::numbers::log2e));
  for (double Part : Ln2)
    X = multiplyAdd(-double(Twos), Part, X);
  double Fraction = smallExponential(X);
  if (Twos < -1022) [[unlikely]]
    return Fraction * powerOfTwo(Twos + 1022) * powerOfTwo(-1022);
  return Twos > 1023 ? Infinity : Fraction * powerOfTwo(Twos);
}

} // namespace glassgo::rt
