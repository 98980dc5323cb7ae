//===- Search.cpp - What package internal/bytealg has in assembly ---------===//
// Each search compares a vector of bytes at a time. The last vector overlaps
// the one before it, so that nothing is read beyond the text.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Bytes.h"
#include <algorithm>
#include <bit>
#include <emmintrin.h>

namespace glassgo::rt {

constexpr int64_t Lanes = sizeof(__m128i);

/// A bit for each of the Lanes bytes at P that equals Byte.
static unsigned matches(const char *P, char Byte) {
  return _mm_movemask_epi8(
      _mm_cmpeq_epi8(load<__m128i>(P), _mm_set1_epi8(Byte)));
}

GO_DEFINE("internal/bytealg.IndexByteString", int64_t, indexByte, String S,
          uint8_t Byte) {
  auto *Found = static_cast<const char *>(memchr(S.str, Byte, S.len));
  return Found ? Found - S.str : -1;
}

GO_DEFINE("internal/bytealg.CountString", int64_t, countByte, String S,
          uint8_t Byte) {
  int64_t Count = 0, At = 0;
  if (S.len < Lanes) {
#pragma clang loop vectorize(disable)
    for (; At < S.len; ++At)
      Count += uint8_t(S.str[At]) == Byte;
    return Count;
  }
  for (; At + 4 * Lanes <= S.len; At += 4 * Lanes) {
    uint64_t Set = 0;
    for (int64_t I = 0; I < 4 * Lanes; I += Lanes)
      Set |= uint64_t(matches(S.str + At + I, Byte)) << I;
    Count += std::popcount(Set);
  }
  for (; At + Lanes <= S.len; At += Lanes)
    Count += std::popcount(matches(S.str + At, Byte));
  unsigned Last = matches(S.str + S.len - Lanes, Byte);
  return Count + std::popcount(Last >> (At + Lanes - S.len));
}

/// Tries only the places where both ends of the pattern match. The library
/// calls this with short patterns, which bounds the work at each place.
GO_DEFINE("internal/bytealg.IndexString", int64_t, indexString, String S,
          String Pattern) {
  int64_t Places = S.len - Pattern.len + 1, Last = Pattern.len - 1;
  if (Places < Lanes) {
    for (int64_t At = 0; At < Places; ++At)
      if (S.str[At] == Pattern.str[0] &&
          equalBytes(S.str + At, Pattern.str, Pattern.len))
        return At;
    return -1;
  }
  for (int64_t Next = 0; Next < Places; Next += Lanes) {
    const char *Block = S.str + std::min(Next, Places - Lanes);
    unsigned Set = matches(Block, Pattern.str[0]) &
                   matches(Block + Last, Pattern.str[Last]);
    for (; Set; Set &= Set - 1)
      if (const char *At = Block + std::countr_zero(Set);
          equalBytes(At, Pattern.str, Pattern.len))
        return At - S.str;
  }
  return -1;
}

static String asString(Slice Bytes) {
  return {static_cast<const char *>(Bytes.array), Bytes.len};
}

GO_DEFINE("internal/bytealg.IndexByte", int64_t, indexByteOfSlice, Slice S,
          uint8_t Byte) {
  return indexByte(asString(S), Byte);
}

GO_DEFINE("internal/bytealg.Count", int64_t, countByteOfSlice, Slice S,
          uint8_t Byte) {
  return countByte(asString(S), Byte);
}

GO_DEFINE("internal/bytealg.Index", int64_t, indexSlice, Slice S,
          Slice Pattern) {
  return indexString(asString(S), asString(Pattern));
}

GO_DEFINE("internal/bytealg.Compare", int64_t, compareSlices, Slice A,
          Slice B) {
  return compareStrings(asString(A), asString(B));
}

} // namespace glassgo::rt
