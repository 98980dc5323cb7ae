//===- ValueFastPaths.cpp - Box, hash, compare and copy, inline -----------===//
// Each of these is a few instructions once its caller's constants are known.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Hash.h"
#include "runtime/builtin/Types.h"
#include "runtime/memory/Heap.h"

namespace glassgo::rt {

// Boxing.

[[gnu::always_inline]] static void *boxWord(uint64_t Word) {
  if (Word < SmallInts.size())
    return const_cast<uint64_t *>(&SmallInts[Word]);
  void *Box = allocate(sizeof(Word), nullptr);
  store(Box, Word);
  return Box;
}

[[gnu::always_inline]] void *rt::convT16(uint16_t V) { return boxWord(V); }
[[gnu::always_inline]] void *rt::convT32(uint32_t V) { return boxWord(V); }
[[gnu::always_inline]] void *rt::convT64(uint64_t V) { return boxWord(V); }

// Hashing and comparing.

[[gnu::always_inline]] uint64_t rt::hash32(const void *P, uint64_t Seed) {
  return hashWord(load<uint32_t>(P), Seed);
}

[[gnu::always_inline]] uint64_t rt::hash64(const void *P, uint64_t Seed) {
  return hashWord(load<uint64_t>(P), Seed);
}

[[gnu::always_inline]] uint64_t rt::hashMemory(const void *P, uint64_t Seed,
                                               uint64_t Size) {
  if (Size > MaxShortBytes)
    return hashLongBytes(static_cast<const char *>(P), Size, Seed);
  return hashShortBytes(ShortBytes::copy(P, Size), Size, Seed);
}

[[gnu::always_inline]] bool rt::equalMemory(const void *P, const void *Q,
                                            uint64_t Size) {
  return P == Q || memcmp(P, Q, Size) == 0;
}

// Package reflect's. With no write barrier, a typed copy is a plain one.

[[gnu::always_inline]] GO_DEFINE("runtime.resolveOffset", const void *,
                                 resolveOffset, const void *, Offset At) {
  return resolve<void>(At);
}

[[gnu::always_inline]] GO_DEFINE("reflect.typedmemmove", void, copyValue,
                                 const Type *T, void *To, const void *From) {
  copyBytes(To, From, T->Size);
}

} // namespace glassgo::rt
