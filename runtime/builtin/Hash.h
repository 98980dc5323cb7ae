//===- Hash.h - Seeded hashes of words and bytes --------------------------===//
// Every step multiplies two words and folds the halves of the product together,
// which lets each input bit reach both ends of the result: a map takes its
// bucket from the low bits and its tophash from the high ones.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_BUILTIN_HASH_H
#define GLASSGO_RUNTIME_BUILTIN_HASH_H

#include "runtime/builtin/Bytes.h"

namespace glassgo::rt {

/// Digits of pi and of the golden ratio.
constexpr uint64_t HashOffset = 0x243f6a8885a308d3,
                   HashFactor = 0x9e3779b97f4a7c15;

inline uint64_t foldedProduct(uint64_t A, uint64_t B) {
  __uint128_t Product = __uint128_t(A) * B;
  return uint64_t(Product >> 64) ^ uint64_t(Product);
}

inline uint64_t stir(uint64_t Word) { return foldedProduct(Word, HashFactor); }

/// After one step alone, some strides of keys put 46% of a full table's entries
/// in overflow buckets. After two, none that was tried put more than 9%.
inline uint64_t hashWord(uint64_t Word, uint64_t Seed) {
  return stir(stir(Word ^ Seed ^ HashOffset));
}

/// Both factors depend on the seed, so no input makes one zero for all seeds.
inline uint64_t hashShortBytes(ShortBytes Bytes, uint64_t Size, uint64_t Seed) {
  return stir(Size ^ foldedProduct(Bytes.First ^ Seed ^ HashOffset,
                                   Bytes.Second ^ (Seed + 1) * HashFactor));
}

/// For more than MaxShortBytes.
uint64_t hashLongBytes(const char *P, uint64_t Size, uint64_t Seed);

[[gnu::always_inline]] inline uint64_t hashBytes(const char *P, uint64_t Size,
                                                 uint64_t Seed) {
  if (Size > MaxShortBytes)
    return hashLongBytes(P, Size, Seed);
  return hashShortBytes(ShortBytes::read(P, Size), Size, Seed);
}

/// The hash that the compiler's Hasher for T gives.
GO_FUNC(hashValue, "reflect.typehash",
        uint64_t(const Type *T, const void *P, uint64_t Seed));

} // namespace glassgo::rt

#endif
