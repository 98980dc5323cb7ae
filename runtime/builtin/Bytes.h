//===- Bytes.h - Copy and compare short runs of bytes ---------------------===//
// Most strings, keys and appended slices are a few bytes long, and a call to
// libc would cost more than the work. A branch on the length is no better,
// being hard to predict. So we read a fixed amount and ignore the excess, which
// cannot fault while it stays in one page.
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

/// Whether Size bytes can be read at P, given that the first can.
inline bool staysInPage(const char *P, uint64_t Size) {
  constexpr uint64_t Page = 4 * KB;
  return uintptr_t(P) % Page <= Page - Size;
}

/// Up to MaxShortBytes bytes, padded with zeros.
struct ShortBytes {
  uint64_t First, Second;

  /// For a Size that is constant, or rare.
  static ShortBytes copy(const void *P, uint64_t Size) {
    ShortBytes Bytes{};
    memcpy(&Bytes, P, Size);
    return Bytes;
  }

  [[gnu::always_inline]] static ShortBytes read(const char *P, uint64_t Size) {
    static constexpr uint64_t Window[4] = {~0ul, ~0ul, 0, 0};
    if (!Size || !staysInPage(P, MaxShortBytes)) [[unlikely]]
      return readByBytes(P, Size);
    auto *Mask = reinterpret_cast<const char *>(Window + 2) - Size;
    return {load<uint64_t>(P) & load<uint64_t>(Mask),
            load<uint64_t>(P + 8) & load<uint64_t>(Mask + 8)};
  }

  bool operator==(ShortBytes Other) const {
    return ((First ^ Other.First) | (Second ^ Other.Second)) == 0;
  }

private:
  /// Makes no call, so that its callers need save no registers.
  [[gnu::always_inline]] static ShortBytes readByBytes(const char *P,
                                                       uint64_t Size) {
    ShortBytes Bytes{};
#pragma nounroll
    while (Size--)
      Bytes = {Bytes.First << 8 | uint8_t(P[Size]),
               Bytes.Second << 8 | Bytes.First >> 56};
    return Bytes;
  }
};

[[gnu::always_inline]] inline bool equalBytes(const char *P, const char *Q,
                                              uint64_t Size) {
  if (Size > MaxShortBytes)
    return P == Q || memcmp(P, Q, Size) == 0;
  return ShortBytes::read(P, Size) == ShortBytes::read(Q, Size);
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
