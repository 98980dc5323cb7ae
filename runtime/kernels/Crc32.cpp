//===- Crc32.cpp - The two common CRCs ------------------------------------===//
// A CRC is the message's remainder by a polynomial. Bytes can therefore be
// moved later in the message: multiply them by x to the distance, modulo the
// polynomial, and add them to what is there. That lets several stretches be
// worked on at once and joined afterwards.
//
// Bits are reflected throughout: the lowest is the highest power of x.
//===----------------------------------------------------------------------===//

#include "runtime/kernels/Vectors.h"

namespace glassgo::rt {

constexpr uint32_t IEEE = 0xedb88320, Castagnoli = 0x82f63b78;

/// The factor that moves a word this many bytes later. A carry-less product of
/// reflected words brings 33 of the powers of x itself.
static consteval uint32_t mover(uint32_t Polynomial, unsigned Bytes) {
  uint32_t Power = 1u << 31;
  for (unsigned I = 0; I < 8 * Bytes - 33; ++I)
    Power = Power >> 1 ^ (Power & 1) * Polynomial;
  return Power;
}

template <unsigned Bytes> NEEDS("pclmul") static Block moveBlock(Block B) {
  constexpr Block Factors = {mover(IEEE, Bytes + 8), mover(IEEE, Bytes)};
  return _mm_clmulepi64_si128(B, Factors, 0x00) ^
         _mm_clmulepi64_si128(B, Factors, 0x11);
}

/// Shortens four or more blocks to one that has the same remainder.
NEEDS("pclmul")
GO_DEFINE("hash/crc32.foldIEEE", void, foldIEEE, char *Folded, uint32_t Crc,
          const char *P, int64_t Count) {
  constexpr int64_t Ways = 4;
  Block Sums[Ways];
  int64_t At = 0;
  for (Block &Sum : Sums)
    Sum = loadBlock(P, At++);
  Sums[0] ^= _mm_cvtsi32_si128(Crc);
  while (Count - At >= Ways)
    for (Block &Sum : Sums)
      Sum = moveBlock<Ways * BlockSize>(Sum) ^ loadBlock(P, At++);
  Block Total = Sums[0];
  for (int64_t I = 1; I < Ways; ++I)
    Total = moveBlock<BlockSize>(Total) ^ Sums[I];
  while (At < Count)
    Total = moveBlock<BlockSize>(Total) ^ loadBlock(P, At++);
  store(Folded, Total);
}

template <unsigned Bytes>
NEEDS("pclmul,crc32")
static uint64_t moveCastagnoli(uint32_t Crc) {
  constexpr Block Factor = {mover(Castagnoli, Bytes)};
  return _mm_crc32_u64(
      0, _mm_clmulepi64_si128(_mm_cvtsi32_si128(Crc), Factor, 0x00)[0]);
}

/// This polynomial has an instruction, which takes three cycles. So three
/// stretches are in hand at a time.
NEEDS("pclmul,crc32")
GO_DEFINE("hash/crc32.extendCastagnoli", uint32_t, extendCastagnoli,
          uint32_t Crc, const char *P, int64_t Size) {
  constexpr int64_t Stretch = 160;
  for (; Size >= 3 * Stretch; Size -= 3 * Stretch, P += 3 * Stretch) {
    uint64_t Crcs[3] = {Crc};
    for (int64_t At = 0; At < Stretch; At += 8)
      for (int64_t I = 0; I < 3; ++I)
        Crcs[I] = _mm_crc32_u64(Crcs[I], load<uint64_t>(P + I * Stretch + At));
    Crc = moveCastagnoli<2 * Stretch>(Crcs[0]) ^
          moveCastagnoli<Stretch>(Crcs[1]) ^ Crcs[2];
  }
  for (; Size >= 8; Size -= 8, P += 8)
    Crc = _mm_crc32_u64(Crc, load<uint64_t>(P));
  for (; Size; --Size)
    Crc = _mm_crc32_u8(Crc, *P++);
  return Crc;
}

} // namespace glassgo::rt
