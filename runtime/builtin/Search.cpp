//===- Search.cpp - What package internal/bytealg has in assembly ---------===//
// Each search compares a vector of bytes at a time.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Bytes.h"

#include <algorithm>
#include <bit>
#include <emmintrin.h>

namespace glassgo::rt {

#ifdef __AVX2__
using LaneSet = uint32_t;
#else
using LaneSet = uint16_t;
#endif
constexpr int64_t Lanes = 8 * sizeof(LaneSet);

using Bytes = char __attribute__((ext_vector_type(Lanes)));

/// A bit for each of the Lanes bytes at P that equals its counterpart.
static LaneSet matches(const char *P, Bytes Others) {
  using Bits = bool __attribute__((ext_vector_type(Lanes)));
  return __builtin_bit_cast(
      LaneSet, __builtin_convertvector(load<Bytes>(P) == Others, Bits));
}

/// Likewise for 1 to Lanes bytes.
static LaneSet matches(const char *P, int64_t Size, char Byte) {
  if (!staysInPage(P, Lanes)) [[unlikely]]
    return matches(P + Size - Lanes, Byte) >> (Lanes - Size);
  return matches(P, Byte) & ((uint64_t(1) << Size) - 1);
}

GO_DEFINE("internal/bytealg.IndexByteString", int64_t, indexByte, String S,
          uint8_t Byte) {
  if (!S.len)
    return -1;
  if (S.len <= Lanes) {
    LaneSet Set = matches(S.str, S.len, Byte);
    return Set ? std::countr_zero(Set) : -1;
  }
  // Most searches end too soon to repay a call.
  if (LaneSet Set = matches(S.str, Byte))
    return std::countr_zero(Set);
  auto *Found = static_cast<const char *>(memchr(S.str, Byte, S.len));
  return Found ? Found - S.str : -1;
}

GO_DEFINE("internal/bytealg.LastIndexByteString", int64_t, lastIndexByte,
          String S, uint8_t Byte) {
  for (; S.len > Lanes; S.len -= Lanes)
    if (LaneSet Set = matches(S.str + S.len - Lanes, Byte))
      return S.len - 1 - std::countl_zero(Set);
  return int64_t(S.len ? std::bit_width(matches(S.str, S.len, Byte)) : 0) - 1;
}

GO_DEFINE("internal/bytealg.CountString", int64_t, countByte, String S,
          uint8_t Byte) {
  if (!S.len)
    return 0;
  int64_t Count = 0, At = 0;
#pragma clang loop vectorize(disable) unroll_count(2)
  for (; S.len - At > Lanes; At += Lanes)
    Count += std::popcount(matches(S.str + At, Byte));
  return Count + std::popcount(matches(S.str + At, S.len - At, Byte));
}

// Comparing. libc is the faster for long runs, but takes a hundred times as
// long over two empty strings, whose pointers may be null.

constexpr int64_t MaxOwnComparison = 8 * Lanes;

/// Like memcmp, for a Size above zero.
[[gnu::always_inline]] static int compareBytes(const char *P, const char *Q,
                                               int64_t Size) {
  if (Size < Lanes && !(staysInPage(P, Lanes) && staysInPage(Q, Lanes)))
      [[unlikely]]
    return memcmp(P, Q, Size);
  for (int64_t At = 0;; At = std::min(At + Lanes, Size - Lanes)) {
    int64_t Same = std::countr_one(matches(P + At, load<Bytes>(Q + At)));
    if (At + Same >= Size)
      return 0;
    if (Same < Lanes)
      return uint8_t(P[At + Same]) - uint8_t(Q[At + Same]);
    if (Size > MaxOwnComparison)
      return memcmp(P, Q, Size);
  }
}

/// LLVM calls this for a memcmp whose result is only compared with zero.
[[gnu::no_split_stack]] int differ(const char *, const char *,
                                   int64_t) asm("bcmp");
int differ(const char *P, const char *Q, int64_t Size) {
  return Size ? compareBytes(P, Q, Size) : 0;
}

static int64_t signOf(int64_t N) { return (N > 0) - (N < 0); }

[[gnu::noinline]] __attribute__((swiftcall)) static int64_t
compareAtLength(String A, String B) {
  int Order = compareBytes(A.str, B.str, std::min(A.len, B.len));
  return signOf(Order ? Order : A.len - B.len);
}

/// Most pairs differ early. A narrow read is the less likely to need a second
/// cache line, and this part needs no frame.
[[gnu::no_split_stack]] int64_t rt::compareStrings(String A, String B) {
  constexpr int64_t Width = sizeof(__m128i);
  if (int64_t Shared = std::min(A.len, B.len); Shared && A.str != B.str) {
    if (!staysInPage(A.str, Width) || !staysInPage(B.str, Width)) [[unlikely]]
      return compareAtLength(A, B);
    int64_t Same = std::countr_one(unsigned(_mm_movemask_epi8(
        _mm_cmpeq_epi8(load<__m128i>(A.str), load<__m128i>(B.str)))));
    if (Same < std::min(Shared, Width))
      return uint8_t(A.str[Same]) < uint8_t(B.str[Same]) ? -1 : 1;
    if (Shared > Width)
      return compareAtLength(A, B);
  }
  return signOf(A.len - B.len);
}

/// Makes no call, so that the search around it keeps its vectors in registers.
static bool startsWith(const char *P, String Pattern) {
  int64_t At = 0;
  for (; Pattern.len - At > int64_t(MaxShortBytes); At += MaxShortBytes)
    if (load<ShortBytes>(P + At) != load<ShortBytes>(Pattern.str + At))
      return false;
  return ShortBytes::read(P + At, Pattern.len - At) ==
         ShortBytes::read(Pattern.str + At, Pattern.len - At);
}

/// Tries only the places where the pattern's ends and middle match. The library
/// calls this with short patterns, which bounds the work at each place.
GO_DEFINE("internal/bytealg.IndexString", int64_t, indexString, String S,
          String Pattern) {
  int64_t Last = Pattern.len - 1, Half = Last / 2, Places = S.len - Last;
  char Head = Pattern.str[0], Tail = Pattern.str[Last];
  auto Candidates = [&](const char *P) -> uint64_t {
    return matches(P, Head) & matches(P + Half, Pattern.str[Half]) &
           matches(P + Last, Tail);
  };
  for (int64_t Start = 0, Tried; Start < Places; Start += Tried) {
    const char *P = S.str + Start;
    uint64_t Set;
    if (Places - Start >= 2 * Lanes) {
      Tried = 2 * Lanes;
      Set = Candidates(P) | Candidates(P + Lanes) << Lanes;
    } else {
      Tried = std::min(Places - Start, Lanes);
      Set = matches(P, Tried, Head) & matches(P + Last, Tried, Tail);
    }
    for (; Set; Set &= Set - 1)
      if (startsWith(P + std::countr_zero(Set), Pattern))
        return Start + std::countr_zero(Set);
  }
  return -1;
}

} // namespace glassgo::rt
