//===- Aes.cpp - AES, its counter mode and GCM's hash ---------------------===//
// A round of AES and a carry-less product each take several cycles, but a new
// one can start in every cycle. So the modes work on eight blocks at a time.
// Nothing here branches on a secret or indexes by one.
//===----------------------------------------------------------------------===//

#include "runtime/kernels/Vectors.h"

namespace glassgo::rt {

constexpr int64_t BatchBlocks = 8, BatchSize = BatchBlocks * BlockSize;

/// Package aes's blockExpanded, with each round's key in the order of bytes.
struct KeySchedule {
  int64_t rounds;
  uint32_t enc[60], dec[60];
};

template <size_t Count>
NEEDS("aes")
[[gnu::always_inline]] static void encrypt(const KeySchedule *Keys,
                                           Block (&Blocks)[Count]) {
  for (Block &B : Blocks)
    B ^= loadBlock(Keys->enc, 0);
  for (int64_t Round = 1; Round < Keys->rounds; ++Round)
    for (Block &B : Blocks)
      B = _mm_aesenc_si128(B, loadBlock(Keys->enc, Round));
  for (Block &B : Blocks)
    B = _mm_aesenclast_si128(B, loadBlock(Keys->enc, Keys->rounds));
}

NEEDS("aes")
GO_DEFINE("crypto/internal/fips140/aes.encryptOne", void, encryptOne,
          const KeySchedule *Keys, char *To, const char *From) {
  Block Blocks[] = {load<Block>(From)};
  encrypt(Keys, Blocks);
  store(To, Blocks[0]);
}

NEEDS("aes")
GO_DEFINE("crypto/internal/fips140/aes.decryptOne", void, decryptOne,
          const KeySchedule *Keys, char *To, const char *From) {
  Block B = load<Block>(From) ^ loadBlock(Keys->dec, 0);
  for (int64_t Round = 1; Round < Keys->rounds; ++Round)
    B = _mm_aesdec_si128(B, loadBlock(Keys->dec, Round));
  store(To, _mm_aesdeclast_si128(B, loadBlock(Keys->dec, Keys->rounds)));
}

/// Adds the encryptions of successive counters to From. As in GCM, only the
/// counter's lowest 32 bits count.
NEEDS("aes")
GO_DEFINE("crypto/internal/fips140/aes.xorCounters", void, xorCounters,
          const KeySchedule *Keys, char *To, const char *From, int64_t Size,
          uint64_t High, uint64_t Low) {
  Block Counter = _mm_set_epi64x(High, Low);
  for (int64_t At = 0; At < Size;) {
    Block Stream[BatchBlocks];
    for (Block &B : Stream) {
      B = reverseBytes(Counter);
      Counter = _mm_add_epi32(Counter, _mm_cvtsi32_si128(1));
    }
    encrypt(Keys, Stream);
#pragma unroll
    for (Block B : Stream) {
      if (Size - At < BlockSize) [[unlikely]] {
#pragma nounroll
        for (; At < Size; ++At, B = _mm_srli_si128(B, 1))
          To[At] = From[At] ^ _mm_cvtsi128_si32(B);
        return;
      }
      store(To + At, load<Block>(From + At) ^ B);
      At += BlockSize;
    }
  }
}

// GHASH, computed as RFC 8452 relates it to POLYVAL: with the bytes of each
// block reversed, and the key multiplied by x, no bits need reversing.

namespace {

/// The field's polynomial, less its x^128.
constexpr Block Modulus = {1, int64_t(0xc2ul << 56)};

/// A sum of products, which needs reducing only once.
struct Products {
  Block Low{}, Middle{}, High{};

  NEEDS("pclmul") void add(Block A, Block B) {
    Low ^= _mm_clmulepi64_si128(A, B, 0x00);
    Middle ^= _mm_clmulepi64_si128(A, B, 0x01);
    Middle ^= _mm_clmulepi64_si128(A, B, 0x10);
    High ^= _mm_clmulepi64_si128(A, B, 0x11);
  }

  /// The sum over x^128, by Montgomery's method.
  NEEDS("pclmul") Block reduce() const {
    return High ^ dropWord(Middle ^ dropWord(Low));
  }

private:
  NEEDS("pclmul") static Block dropWord(Block B) {
    return _mm_shuffle_epi32(B, 0x4e) ^ _mm_clmulepi64_si128(B, Modulus, 0x10);
  }
};

} // namespace

/// Powers gets the first BatchBlocks powers of Key.
NEEDS("pclmul")
GO_DEFINE("crypto/internal/fips140/aes/gcm.raiseKey", void, raiseKey,
          char *Powers, const char *Key) {
  auto Bits = __uint128_t(reverseBytes(load<Block>(Key)));
  Block First = Block(Bits << 1) ^ (Modulus & Block(-(Bits >> 127)));
  store(Powers, First);
  for (int64_t I = 1; I < BatchBlocks; ++I) {
    Products Next;
    Next.add(loadBlock(Powers, I - 1), First);
    store(Powers + I * BlockSize, Next.reduce());
  }
}

NEEDS("pclmul")
[[gnu::always_inline]] static Block hashBatch(Block Hash, const char *Powers,
                                              const void *P, int64_t Count) {
  Products Sum;
  for (int64_t I = 1; I < Count; ++I)
    Sum.add(reverseBytes(loadBlock(P, I)), loadBlock(Powers, Count - 1 - I));
  Sum.add(reverseBytes(loadBlock(P, 0)) ^ Hash, loadBlock(Powers, Count - 1));
  return Sum.reduce();
}

/// Takes the bytes at P into State, with zeros to fill their last block.
NEEDS("pclmul")
GO_DEFINE("crypto/internal/fips140/aes/gcm.absorb", void, absorb, char *State,
          const char *Powers, const char *P, int64_t Size) {
  Block Hash = reverseBytes(load<Block>(State));
  for (; Size >= BatchSize; Size -= BatchSize, P += BatchSize)
    Hash = hashBatch(Hash, Powers, P, BatchBlocks);
  if (Size >= BlockSize)
    Hash = hashBatch(Hash, Powers, P, Size / BlockSize);
  if (int64_t Rest = Size % BlockSize) {
    ShortBytes Last = ShortBytes::read(P + Size - Rest, Rest);
    Hash = hashBatch(Hash, Powers, &Last, 1);
  }
  store(State, reverseBytes(Hash));
}

} // namespace glassgo::rt
