//===- Strings.cpp - Concatenate and convert strings ----------------------===//
// A result goes in the caller's TmpBuf if there is one and it fits. UTF-8 is
// read as Go reads it: a byte that begins no shortest encoding of a scalar
// value is one U+FFFD.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Panic.h"
#include "runtime/builtin/Types.h"
#include "runtime/memory/Heap.h"
#include <bit>

namespace glassgo::rt {

[[gnu::always_inline]] static char *roomFor(TmpBuf *Buf, uint64_t Size) {
  if (Buf && Size <= sizeof(TmpBuf))
    return Buf->bytes;
  return static_cast<char *>(allocate(Size, nullptr, /*NeedZero=*/false));
}

/// A slice with the capacity that gc would give it. The caller writes its
/// elements; the room after them is zero.
static Slice sliceFor(TmpBuf *Buf, int64_t Len, uint64_t ElemSize) {
  uint64_t Used = Len * ElemSize;
  if (Buf && Used <= sizeof(TmpBuf)) {
    *Buf = {};
    return {Buf, Len, int64_t(sizeof(TmpBuf) / ElemSize)};
  }
  uint64_t Size = roundUpSize(Used, false);
  bool ClearHere = Size > MaxBumpSize;
  auto *Array = static_cast<char *>(allocate(Size, nullptr, !ClearHere));
  if (ClearHere)
    memset(Array + Used, 0, Size - Used);
  return {Array, Len, int64_t(Size / ElemSize)};
}

[[gnu::always_inline]] static String join(TmpBuf *Buf,
                                          std::span<const String> Parts) {
  int64_t Len = 0;
  for (String Part : Parts)
    Len += Part.len;
  char *Text = roomFor(Buf, Len), *End = Text;
  for (String Part : Parts) {
    copyBytes(End, Part.str, Part.len);
    End += Part.len;
  }
  return {Text, Len};
}

String rt::concatString2(TmpBuf *Buf, String A, String B) {
  if (!A.len || !B.len)
    return A.len ? A : B;
  return join(Buf, {{A, B}});
}

String rt::concatString3(TmpBuf *Buf, String A, String B, String C) {
  if (!A.len || !C.len)
    return A.len ? concatString2(Buf, A, B) : concatString2(Buf, B, C);
  return join(Buf, {{A, B, C}});
}

String rt::concatStrings(TmpBuf *Buf, const String *Parts, int64_t Count) {
  return join(Buf, {Parts, size_t(Count)});
}

static String oneByteString(uint8_t Byte) {
  return {reinterpret_cast<const char *>(&SmallInts[Byte]), 1};
}

String rt::bytesToString(TmpBuf *Buf, const void *Bytes, int64_t Len) {
  if (Len <= 1)
    return Len ? oneByteString(load<uint8_t>(Bytes)) : String{};
  char *Text = roomFor(Buf, Len);
  copyBytes(Text, Bytes, Len);
  return {Text, Len};
}

Slice rt::stringToBytes(TmpBuf *Buf, String S) {
  Slice Bytes = sliceFor(Buf, S.len, 1);
  copyBytes(Bytes.array, S.str, S.len);
  return Bytes;
}

// UTF-8.

constexpr int32_t RuneError = 0xfffd;

static bool isScalarValue(uint64_t Rune) {
  return Rune <= 0x10ffff && Rune >> 11 != 0xd800 >> 11;
}

static unsigned encodedLength(uint64_t Rune) {
  return 1 + (Rune >= 0x80) + (Rune >= 0x800) + (Rune >= 0x10000);
}

static uint32_t sanitized(int64_t Rune) {
  return isScalarValue(Rune) ? Rune : RuneError;
}

/// Returns the end of what it wrote.
static char *encode(char *To, uint32_t Rune) {
  unsigned Length = encodedLength(Rune);
  for (unsigned I = Length - 1; I > 0; --I, Rune >>= 6)
    To[I] = 0x80 | (Rune & 0x3f);
  To[0] = Length == 1 ? Rune : 0xff00 >> Length | Rune;
  return To + Length;
}

Decoded rt::decodeRune(String S, int64_t At) {
  auto *Bytes = reinterpret_cast<const uint8_t *>(S.str + At);
  auto Decode = [&](unsigned Length) -> Decoded {
    if (S.len - At < Length)
      return {RuneError, At + 1};
    uint32_t Rune = Bytes[0] & 0x7f >> Length, Strays = 0;
    for (unsigned I = 1; I < Length; ++I) {
      Strays |= Bytes[I] ^ 0x80;
      Rune = Rune << 6 | (Bytes[I] & 0x3f);
    }
    if (Strays >> 6 || encodedLength(Rune) != Length || !isScalarValue(Rune))
      return {RuneError, At + 1};
    return {Rune, At + Length};
  };
  if (Bytes[0] >> 5 == 0b110)
    return Decode(2);
  if (Bytes[0] >> 4 == 0b1110)
    return Decode(3);
  return Bytes[0] >> 3 == 0b11110 ? Decode(4) : Decoded{RuneError, At + 1};
}

static Decoded runeAt(String S, int64_t At) {
  return S.str[At] >= 0 ? Decoded{S.str[At], At + 1} : decodeRune(S, At);
}

int64_t rt::countRunes(String S) {
  constexpr uint64_t HighBits = 0x8080808080808080;
  int64_t At = 0;
  while (At + 8 <= S.len && !(load<uint64_t>(S.str + At) & HighBits))
    At += 8;
  int64_t Count = At;
  for (; At < S.len; ++Count)
    At = runeAt(S, At).next;
  return Count;
}

Slice rt::stringToRunes(TmpBuf *Buf, String S) {
  Slice Runes = sliceFor(Buf, countRunes(S), sizeof(int32_t));
  Decoded Next{};
  for (int64_t I = 0; I < Runes.len && Next.next < S.len; ++I) {
    Next = runeAt(S, Next.next);
    static_cast<int32_t *>(Runes.array)[I] = Next.rune;
  }
  return Runes;
}

String rt::runesToString(TmpBuf *Buf, Slice Given) {
  std::span Runes(static_cast<const int32_t *>(Given.array), Given.len);
  int64_t Len = 0;
  for (int32_t Rune : Runes)
    Len += encodedLength(sanitized(Rune));
  char *Text = roomFor(Buf, Len), *End = Text;
  for (int32_t Rune : Runes) {
    // Another goroutine may have changed the runes since they were measured.
    if (End + encodedLength(sanitized(Rune)) > Text + Len)
      break;
    End = encode(End, sanitized(Rune));
  }
  return {Text, End - Text};
}

String rt::runeToString(TmpBuf *Buf, int64_t Rune) {
  if (uint64_t(Rune) < 0x80)
    return oneByteString(Rune);
  char *Text = roomFor(Buf, encodedLength(sanitized(Rune)));
  return {Text, encode(Text, sanitized(Rune)) - Text};
}

} // namespace glassgo::rt
