//===- Complex.cpp - Divide complex numbers -------------------------------===//
// Smith's method, which avoids overflow by scaling with the divisor's larger
// part, and then C99's rules for infinities. Each product is rounded, as in gc.
//===----------------------------------------------------------------------===//

#include "runtime/Entries.h"
#include <cmath>

#pragma STDC FP_CONTRACT OFF

using namespace glassgo;
using namespace glassgo::rt;

static bool isInfinite(Complex Z) {
  return std::isinf(Z.real) || std::isinf(Z.imag);
}

static bool isFinite(Complex Z) {
  return std::isfinite(Z.real) && std::isfinite(Z.imag);
}

/// Where an infinite Z points, with parts of magnitude 0 or 1.
static Complex direction(Complex Z) {
  return {std::copysign(double(std::isinf(Z.real)), Z.real),
          std::copysign(double(std::isinf(Z.imag)), Z.imag)};
}

/// N times the conjugate of D, times Scale.
static Complex scaledProduct(Complex N, Complex D, double Scale) {
  return {Scale * (N.real * D.real + N.imag * D.imag),
          Scale * (N.imag * D.real - N.real * D.imag)};
}

Complex rt::divideComplex(Complex N, Complex D) {
  Complex Unit = std::abs(D.real) >= std::abs(D.imag)
                     ? Complex{1, D.imag / D.real}
                     : Complex{D.real / D.imag, 1};
  Complex Scaled = scaledProduct(N, Unit, 1);
  double Norm = scaledProduct(D, Unit, 1).real;
  Complex Quotient{Scaled.real / Norm, Scaled.imag / Norm};
  if (!std::isnan(Quotient.real) || !std::isnan(Quotient.imag))
    return Quotient;

  if (D.real == 0 && D.imag == 0) {
    double Infinity = std::copysign(HUGE_VAL, D.real);
    return {Infinity * N.real, Infinity * N.imag};
  }
  if (isInfinite(N) && isFinite(D))
    return scaledProduct(direction(N), D, HUGE_VAL);
  if (isFinite(N) && isInfinite(D))
    return scaledProduct(N, direction(D), 0);
  return Quotient;
}
