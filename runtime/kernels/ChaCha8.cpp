//===- ChaCha8.cpp - The generator behind rand.ChaCha8 --------------------===//
// It makes four blocks at a time and interleaves their words, so each word of
// ChaCha's state is a vector with a lane for each block.
//===----------------------------------------------------------------------===//

#include "runtime/kernels/Vectors.h"

namespace glassgo::rt {

using Words = Lanes<uint32_t, 4>;

static void mix(Words &Sum, Words Addend, Words &Rotated, unsigned Bits) {
  Sum += Addend;
  Rotated ^= Sum;
  Rotated = Rotated << Bits | Rotated >> (32 - Bits);
}

GO_DEFINE("internal/chacha8rand.block", void, chaCha8Blocks,
          const uint32_t *Key, char *Out, uint32_t Counter) {
  Words State[4][4] = {};
  for (unsigned I = 0; I < 4; ++I)
    State[0][I] += load<uint32_t>(&"expand 32-byte k"[4 * I]);
  auto AddKey = [&] {
    for (unsigned I = 0; I < 8; ++I)
      State[1 + I / 4][I % 4] += Key[I];
  };
  AddKey();
  State[3][0] = Words{0, 1, 2, 3} + Counter;

#pragma unroll 2
  for (unsigned Round = 0; Round < 8; ++Round)
#pragma unroll
    for (unsigned Column = 0; Column < 4; ++Column) {
      // Odd rounds go along the diagonals.
      auto Row = [&](unsigned I) -> Words & {
        return State[I][(Column + Round % 2 * I) % 4];
      };
      mix(Row(0), Row(1), Row(3), 16);
      mix(Row(2), Row(3), Row(1), 12);
      mix(Row(0), Row(1), Row(3), 8);
      mix(Row(2), Row(3), Row(1), 7);
    }

  AddKey(); // ChaCha proper would add back the other rows too.
  memcpy(Out, State, sizeof(State));
}

} // namespace glassgo::rt
