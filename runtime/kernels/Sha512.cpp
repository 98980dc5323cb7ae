//===- Sha512.cpp - SHA-512, for which few processors have instructions ---===//
// Sixteen rounds at a time bring the eight working words, and the ring that
// holds the schedule, back to their places, so nothing is moved. The schedule
// is made two words at a time, by the vector units that the rounds leave idle.
//===----------------------------------------------------------------------===//

#include "runtime/kernels/Vectors.h"
#include <bit>

namespace glassgo::rt {

using Pair = Lanes<uint64_t, 2>;

static Pair scramble(Pair X, int First, int Second, int Shift) {
  return (X >> First | X << (64 - First)) ^ (X >> Second | X << (64 - Second)) ^
         X >> Shift;
}

static Pair straddle(Pair Low, Pair High) {
  return __builtin_shufflevector(Low, High, 1, 2);
}

[[gnu::always_inline]] static void runRound(uint64_t (&Words)[8], int Round,
                                            uint64_t Input) {
  auto Word = [&](int I) -> uint64_t & { return Words[(I - Round) & 7]; };
  auto Rotations = [](uint64_t X, int First, int Second, int Third) {
    return std::rotr(X, First) ^ std::rotr(X, Second) ^ std::rotr(X, Third);
  };
  uint64_t A = Word(0), B = Word(1), C = Word(2), E = Word(4);
  uint64_t Sum = Word(7) + Input + ((E & Word(5)) | (~E & Word(6)));
  asm("" : "+r"(Sum)); // Or LLVM would add these after the slower rotations.
  Sum += Rotations(E, 14, 18, 41);
  Word(3) += Sum;
  Word(7) = Sum + (((A ^ B) & (B ^ C)) ^ B) + Rotations(A, 28, 34, 39);
}

GO_DEFINE("crypto/internal/fips140/sha512.compress", void, compressSha512,
          uint64_t *State, const char *P, int64_t Size,
          const uint64_t *Constants) {
  constexpr int64_t ChunkSize = 128;
  for (; Size >= ChunkSize; Size -= ChunkSize, P += ChunkSize) {
    uint64_t Words[8];
    memcpy(Words, State, sizeof Words);
    Pair Ring[8];
    for (int I = 0; I < 8; ++I) {
      Pair Reversed = Pair(reverseBytes(loadBlock(P, I)));
      Ring[I] = straddle(Reversed, Reversed);
    }
#pragma nounroll
    for (int Done = 0; Done < 80; Done += 16)
#pragma unroll
      for (int I = 0; I < 8; ++I) {
        auto Group = [&](int Ahead) -> Pair & { return Ring[(I + Ahead) % 8]; };
        Pair Input = Group(0) + load<Pair>(Constants + Done + 2 * I);
        runRound(Words, 2 * I, Input[0]);
        runRound(Words, 2 * I + 1, Input[1]);
        Group(8) += scramble(straddle(Group(0), Group(1)), 1, 8, 7) +
                    straddle(Group(4), Group(5)) +
                    scramble(Group(7), 19, 61, 6);
      }
    for (int I = 0; I < 8; ++I)
      State[I] += Words[I];
  }
}

} // namespace glassgo::rt
