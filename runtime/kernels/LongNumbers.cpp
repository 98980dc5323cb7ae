//===- LongNumbers.cpp - Arithmetic on arrays of words --------------------===//
// A loop that handles one word at a time must move the carry out of the flags
// and back for each. These handle several in a row, for which LLVM
// writes an unbroken chain of adc.
//
// The lowest word comes first. A result may be in the same place as an operand;
// a shift's may also overlap it, on the side that the bits move towards.
//===----------------------------------------------------------------------===//

#include "runtime/kernels/Vectors.h"

namespace glassgo::rt {

using Word = unsigned long long;

template <int64_t N> using Width = std::integral_constant<int64_t, N>;

/// Calls Step with the start and the Width of each piece of Count words.
template <int64_t Widest, class Callable>
[[gnu::always_inline]] static void inPieces(int64_t Count, Callable Step,
                                            int64_t At = 0) {
#pragma nounroll
  for (; Count - At >= Widest; At += Widest)
    Step(At, Width<Widest>());
  if constexpr (Widest > 1)
    if (At < Count)
      inPieces<Widest / 2>(Count, Step, At);
}

template <bool Subtracts>
static Word addOrSubtract(Word *Z, const Word *X, const Word *Y,
                          int64_t Count) {
  uint8_t Carry = 0;
  inPieces<16>(Count, [&](int64_t At, auto N) {
#pragma unroll
    for (int64_t I = 0; I < N; ++I) {
      Word A = X[At + I], B = Y[At + I], *To = &Z[At + I];
      Carry = Subtracts ? _subborrow_u64(Carry, A, B, To)
                        : _addcarry_u64(Carry, A, B, To);
    }
  });
  return Carry;
}

GO_DEFINE("math/big.addWords", Word, addWords, Word *Z, const Word *X,
          const Word *Y, int64_t Count) {
  return addOrSubtract<false>(Z, X, Y, Count);
}

GO_DEFINE("math/big.subtractWords", Word, subtractWords, Word *Z, const Word *X,
          const Word *Y, int64_t Count) {
  return addOrSubtract<true>(Z, X, Y, Count);
}

/// Z = Y * Factor + Carry, and X too if it Adds. Returns the word above Z.
template <bool Adds>
[[gnu::always_inline]] static Word multiply(Word *Z, const Word *X,
                                            const Word *Y, int64_t Count,
                                            Word Factor, Word Carry) {
  inPieces<4>(Count, [&](int64_t At, auto N) {
    Word Low[N], High[N + 1] = {Carry};
    for (int64_t I = 0; I < N; ++I) {
      __uint128_t Product = __uint128_t(Y[At + I]) * Factor;
      Low[I] = Product;
      High[I + 1] = Product >> 64;
    }
    auto Add = [&](const Word *Addend) {
      uint8_t Bit = 0;
      for (int64_t I = 0; I < N; ++I)
        Bit = _addcarry_u64(Bit, Low[I], Addend[I], &Low[I]);
      _addcarry_u64(Bit, High[N], 0, &High[N]);
    };
    if (Adds)
      Add(X + At); // First, since it need not wait for the piece before.
    Add(High);
    for (int64_t I = 0; I < N; ++I)
      Z[At + I] = Low[I];
    Carry = High[N];
  });
  return Carry;
}

GO_DEFINE("math/big.multiplyWords", Word, multiplyWords, Word *Z, const Word *Y,
          int64_t Count, Word Factor, Word Carry) {
  return multiply<false>(Z, nullptr, Y, Count, Factor, Carry);
}

[[gnu::noinline]] GO_DEFINE("math/big.multiplyAddWords", Word, multiplyAddWords,
                            Word *Z, const Word *X, const Word *Y,
                            int64_t Count, Word Factor, Word Carry) {
  return multiply<true>(Z, X, Y, Count, Factor, Carry);
}
GO_ALIAS("crypto/internal/fips140/bigmod.multiplyAddWords",
         "math/big.multiplyAddWords");

/// The same in two thirds of the instructions: ADX has a second carry flag, so
/// both sums advance together. LLVM never uses it.
GO_DEFINE("math/big.multiplyAddWordsADX", Word, multiplyAddWordsADX, Word *Z,
          const Word *X, const Word *Y, int64_t Count, Word Factor,
          Word Carry) {
  for (Word Low, High; Count >= 8; Count -= 8, Z += 8, X += 8, Y += 8)
    asm volatile(R"(
        xorl %k[Low], %k[Low]
      .irp At, 0, 16, 32, 48
        mulxq \At(%[Y]), %[Low], %[High]
        adcxq %[Carry], %[Low]
        adoxq \At(%[X]), %[Low]
        movq %[Low], \At(%[Z])
        mulxq \At+8(%[Y]), %[Low], %[Carry]
        adcxq %[High], %[Low]
        adoxq \At+8(%[X]), %[Low]
        movq %[Low], \At+8(%[Z])
      .endr
        adcxq %[Zero], %[Carry]
        adoxq %[Zero], %[Carry])"
                 : [Carry] "+&r"(Carry), [Low] "=&r"(Low), [High] "=&r"(High)
                 : [Z] "r"(Z), [X] "r"(X), [Y] "r"(Y), [Zero] "r"(Word(0)),
                   "d"(Factor)
                 : "memory");
  return Count ? multiplyAddWords(Z, X, Y, Count, Factor, Carry) : Carry;
}
GO_ALIAS("crypto/internal/fips140/bigmod.multiplyAddWordsADX",
         "math/big.multiplyAddWordsADX");

/// Each of N words at To gets the bits from Bits on of a pair of words at From.
template <int64_t N>
static void funnel(Word *To, const Word *From, uint64_t Bits, Width<N>) {
  Lanes<Word, N> Low, High;
  memcpy(&Low, From, sizeof(Low));
  memcpy(&High, From + 1, sizeof(High));
  Low = Low >> Bits | High << (64 - Bits);
  memcpy(To, &Low, sizeof(Low));
}

// The shifts take at least one word, and 1 to 63 bits. They return the bits
// that were shifted out.

GO_DEFINE("math/big.shiftWordsUp", Word, shiftWordsUp, Word *Z, const Word *X,
          int64_t Count, uint64_t Bits) {
  Word Out = X[Count - 1] >> (64 - Bits);
  inPieces<8>(Count - 1, [&](int64_t Done, auto N) {
    int64_t At = Count - Done - N;
    funnel(Z + At, X + At - 1, 64 - Bits, N);
  });
  Z[0] = X[0] << Bits;
  return Out;
}

GO_DEFINE("math/big.shiftWordsDown", Word, shiftWordsDown, Word *Z,
          const Word *X, int64_t Count, uint64_t Bits) {
  Word Out = X[0] << (64 - Bits);
  inPieces<8>(Count - 1,
              [&](int64_t At, auto N) { funnel(Z + At, X + At, Bits, N); });
  Z[Count - 1] = X[Count - 1] >> Bits;
  return Out;
}

} // namespace glassgo::rt
