//===- DivisionFastPaths.cpp - Divide two words by one, inline ------------===//
// LLVM would call a library for this, since it cannot know that the quotient
// fits in a word.
//===----------------------------------------------------------------------===//

#include "runtime/os/System.h"

namespace glassgo::rt {

struct Division {
  uint64_t Quotient, Remainder;
};

/// High must be less than Divisor. Volatile keeps this after the test of that.
[[gnu::always_inline]] GO_DEFINE("math/bits.divideWide", Division, divideWide,
                                 uint64_t High, uint64_t Low,
                                 uint64_t Divisor) {
  asm volatile("divq %2" : "+a"(Low), "+d"(High) : "r"(Divisor));
  return {Low, High};
}

} // namespace glassgo::rt
