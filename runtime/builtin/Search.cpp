//===- Search.cpp - What package internal/bytealg has in assembly ---------===//
// Each search compares a vector of bytes at a time.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Bytes.h"

#include <bit>

namespace glassgo::rt {

#ifdef __AVX2__
using LaneSet = uint32_t;
#else
using LaneSet = uint16_t;
#endif
constexpr int64_t Lanes = 8 * sizeof(LaneSet);

/// A bit for each of the Lanes bytes at P that equals Byte.
static LaneSet matches(const char *P, char Byte) {
  using Bytes = char __attribute__((ext_vector_type(Lanes)));
  using Bits = bool __attribute__((ext_vector_type(Lanes)));
  return __builtin_bit_cast(
      LaneSet, __builtin_convertvector(load<Bytes>(P) == Byte, Bits));
}

/// Likewise for 1 to Lanes bytes.
static LaneSet matches(const char *P, int64_t Size, char Byte) {
  if (!staysInPage(P, Lanes)) [[unlikely]]
    return matches(P + Size - Lanes, Byte) >> (Lanes - Size);
  return matches(P, Byte) & ((uint64_t(1) << Size) - 1);
}

GO_DEFINE("internal/bytealg.IndexByteString", int64_t, indexByte, String S,
          uint8_t Byte) {
  if (uint64_t(S.len - 1) < Lanes) {
    LaneSet Set = matches(S.str, S.len, Byte);
    return Set ? std::countr_zero(Set) : -1;
  }
  auto *Found = static_cast<const char *>(memchr(S.str, Byte, S.len));
  return Found ? Found - S.str : -1;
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

/// Makes no call, so that the search around it keeps its vectors in registers.
static bool startsWith(const char *P, String Pattern) {
  int64_t At = 0;
  for (; Pattern.len - At > int64_t(MaxShortBytes); At += MaxShortBytes)
    if (load<ShortBytes>(P + At) != load<ShortBytes>(Pattern.str + At))
      return false;
  return ShortBytes::read(P + At, Pattern.len - At) ==
         ShortBytes::read(Pattern.str + At, Pattern.len - At);
}

/// Tries only the places where both ends of the pattern match. The library
/// calls this with short patterns, which bounds the work at each place.
GO_DEFINE("internal/bytealg.IndexString", int64_t, indexString, String S,
          String Pattern) {
  int64_t Last = Pattern.len - 1, Places = S.len - Last;
  char Head = Pattern.str[0], Tail = Pattern.str[Last];
  for (int64_t Start = 0; Start < Places; Start += Lanes) {
    const char *P = S.str + Start;
    int64_t Left = Places - Start;
    LaneSet Set = Left >= Lanes
                      ? matches(P, Head) & matches(P + Last, Tail)
                      : matches(P, Left, Head) & matches(P + Last, Left, Tail);
    for (; Set; Set &= Set - 1)
      if (startsWith(P + std::countr_zero(Set), Pattern))
        return Start + std::countr_zero(Set);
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
