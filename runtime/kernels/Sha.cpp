//===- Sha.cpp - SHA-1 and SHA-256 with the SHA extensions ----------------===//
// Both digests work through a 64-byte chunk four words at a time, and make each
// later group of words from the four groups before it. So a ring of four
// vectors holds the schedule. Unrolled, the ring is in registers, and the
// groups past the last round are never computed.
//===----------------------------------------------------------------------===//

#include "runtime/kernels/Vectors.h"
#include <utility>

namespace glassgo::rt {

constexpr int64_t ChunkSize = 64;

NEEDS("sha")
GO_DEFINE("crypto/internal/fips140/sha256.compress", void, compressSha256,
          uint32_t *State, const char *P, int64_t Size,
          const uint32_t *Constants) {
  Block DCBA = reverseWords(loadBlock(State, 0));
  Block HGFE = reverseWords(loadBlock(State, 1));
  Block ABEF = _mm_unpackhi_epi64(HGFE, DCBA);
  Block CDGH = _mm_unpacklo_epi64(HGFE, DCBA);
  for (; Size >= ChunkSize; Size -= ChunkSize, P += ChunkSize) {
    Block OldABEF = ABEF, OldCDGH = CDGH, Ring[4];
    for (int I = 0; I < 4; ++I)
      Ring[I] = reverseWords(reverseBytes(loadBlock(P, I)));
#pragma unroll
    for (int I = 0; I < 16; ++I) {
      auto Group = [&](int Ahead) -> Block & { return Ring[(I + Ahead) % 4]; };
      Block Input = _mm_add_epi32(Group(0), loadBlock(Constants, I));
      CDGH = _mm_sha256rnds2_epu32(CDGH, ABEF, Input);
      ABEF = _mm_sha256rnds2_epu32(ABEF, CDGH, _mm_srli_si128(Input, 8));
      Block Partial = _mm_add_epi32(_mm_sha256msg1_epu32(Group(0), Group(1)),
                                    _mm_alignr_epi8(Group(3), Group(2), 4));
      Group(4) = _mm_sha256msg2_epu32(Partial, Group(3));
    }
    ABEF = _mm_add_epi32(ABEF, OldABEF);
    CDGH = _mm_add_epi32(CDGH, OldCDGH);
  }
  store(State, reverseWords(_mm_unpackhi_epi64(CDGH, ABEF)));
  store(State + 4, reverseWords(_mm_unpacklo_epi64(CDGH, ABEF)));
}

/// Twenty rounds, which share a mixing function. E is derived from the state
/// four rounds Earlier, so only the first round reads the one given.
template <int Stage>
NEEDS("sha")
[[gnu::always_inline]] static void runSha1Stage(Block &ABCD, Block &Earlier,
                                                Block (&Ring)[4], Block E) {
#pragma unroll
  for (int I = 5 * Stage; I < 5 * Stage + 5; ++I) {
    auto Group = [&](int Ahead) -> Block & { return Ring[(I + Ahead) % 4]; };
    Block Input =
        I ? _mm_sha1nexte_epu32(Earlier, Group(0)) : _mm_add_epi32(E, Group(0));
    Earlier = std::exchange(ABCD, _mm_sha1rnds4_epu32(ABCD, Input, Stage));
    Group(4) = _mm_sha1msg2_epu32(
        _mm_sha1msg1_epu32(Group(0), Group(1)) ^ Group(2), Group(3));
  }
}

NEEDS("sha")
GO_DEFINE("crypto/sha1.compress", void, compressSha1, uint32_t *State,
          const char *P, int64_t Size) {
  Block ABCD = reverseWords(loadBlock(State, 0));
  Block E = _mm_set_epi32(State[4], 0, 0, 0);
  for (; Size >= ChunkSize; Size -= ChunkSize, P += ChunkSize) {
    Block OldABCD = ABCD, Earlier{}, Ring[4];
    for (int I = 0; I < 4; ++I)
      Ring[I] = reverseBytes(loadBlock(P, I));
    runSha1Stage<0>(ABCD, Earlier, Ring, E);
    runSha1Stage<1>(ABCD, Earlier, Ring, E);
    runSha1Stage<2>(ABCD, Earlier, Ring, E);
    runSha1Stage<3>(ABCD, Earlier, Ring, E);
    E = _mm_sha1nexte_epu32(Earlier, E);
    ABCD = _mm_add_epi32(ABCD, OldABCD);
  }
  store(State, reverseWords(ABCD));
  State[4] = _mm_extract_epi32(E, 3);
}

} // namespace glassgo::rt
