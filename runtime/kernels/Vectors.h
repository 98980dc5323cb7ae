//===- Vectors.h - What the library's inner loops share -------------------===//
// This folder has the loops that gc writes in assembly. The overlay calls them,
// and a program links only those that it reaches.
//
// No processor level promises the instructions for ciphers, digests and
// carry-less products. A function that uses them is marked NEEDS, and its
// caller in the overlay has asked internal/cpu first.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_KERNELS_VECTORS_H
#define GLASSGO_RUNTIME_KERNELS_VECTORS_H

#include "runtime/builtin/Bytes.h"
#include <immintrin.h>

/// Every processor with one of these features has SSE4.1 too.
#define NEEDS(Features) [[gnu::target("sse4.1," Features)]]

namespace glassgo::rt {

template <class Lane, unsigned Count>
using Lanes = Lane __attribute__((vector_size(Count * sizeof(Lane))));

using Block = __m128i;
constexpr int64_t BlockSize = sizeof(Block);

inline Block loadBlock(const void *Blocks, int64_t Index) {
  return load<Block>(static_cast<const char *>(Blocks) + Index * BlockSize);
}

inline Block reverseBytes(Block B) {
  auto Bytes = Lanes<char, 16>(B);
  return __builtin_shufflevector(Bytes, Bytes, 15, 14, 13, 12, 11, 10, 9, 8, 7,
                                 6, 5, 4, 3, 2, 1, 0);
}

inline Block reverseWords(Block B) { return _mm_shuffle_epi32(B, 0x1b); }

} // namespace glassgo::rt

#endif
