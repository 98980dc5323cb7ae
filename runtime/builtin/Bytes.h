//===- Bytes.h - Copy and compare short runs of bytes ---------------------===//
// Most strings, keys and appended slices are a few bytes long, and a call to
// libc would cost more than the work. Overlapping loads cover a whole range of
// lengths with no loop, and never touch a byte outside the run.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_BUILTIN_BYTES_H
#define GLASSGO_RUNTIME_BUILTIN_BYTES_H

#include "runtime/os/System.h"
#include <cstring>
#include <string_view>

namespace glassgo::rt {

template <class T> T load(const void *P) {
  T Value;
  memcpy(&Value, P, sizeof(T));
  return Value;
}

template <class T> void store(void *P, T Value) {
  memcpy(P, &Value, sizeof(T));
}

inline std::string_view toView(String S) { return {S.str, size_t(S.len)}; }
inline String toString(std::string_view S) {
  return {S.data(), int64_t(S.size())};
}

constexpr uint64_t MaxShortBytes = 16;

struct WordPair {
  uint64_t First, Second;
};

/// Two words that, given Size, determine up to MaxShortBytes bytes.
[[gnu::always_inline]] inline WordPair packShort(const char *P, uint64_t Size) {
  if (__builtin_constant_p(Size) && Size >= 8)
    return {load<uint64_t>(P), load<uint64_t>(P + Size - 8)};
  if (Size >= 4) {
    auto Join = [P](uint64_t Low, uint64_t High) {
      return load<uint32_t>(P + Low) | uint64_t(load<uint32_t>(P + High)) << 32;
    };
    uint64_t Step = Size >= 8 ? 4 : 0;
    return {Join(0, Step), Join(Size - 4 - Step, Size - 4)};
  }
  if (Size == 0)
    return {0, 0};
  auto Byte = [P](uint64_t At) -> uint64_t { return uint8_t(P[At]); };
  return {Byte(0) | Byte(Size / 2) << 8, Byte(Size - 1)};
}

[[gnu::always_inline]] inline bool equalBytes(const char *P, const char *Q,
                                              uint64_t Size) {
  if (Size > MaxShortBytes)
    return P == Q || memcmp(P, Q, Size) == 0;
  WordPair A = packShort(P, Size), B = packShort(Q, Size);
  return ((A.First ^ B.First) | (A.Second ^ B.Second)) == 0;
}

/// Like memmove.
[[gnu::always_inline]] inline void copyBytes(void *Target, const void *Source,
                                             uint64_t Size) {
  auto *To = static_cast<char *>(Target);
  auto *From = static_cast<const char *>(Source);
  auto CopyEnds = [&]<class Word>(Word Head) {
    Word Tail = load<Word>(From + Size - sizeof(Word));
    store(To, Head);
    store(To + Size - sizeof(Word), Tail);
  };
  if (Size > MaxShortBytes)
    memmove(To, From, Size);
  else if (Size >= 8)
    CopyEnds(load<uint64_t>(From));
  else if (Size >= 4)
    CopyEnds(load<uint32_t>(From));
  else if (Size >= 2)
    CopyEnds(load<uint16_t>(From));
  else if (Size == 1)
    *To = *From;
}

} // namespace glassgo::rt

#endif
