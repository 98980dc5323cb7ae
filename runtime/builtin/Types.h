//===- Types.h - Read names and methods out of type descriptors -----------===//

#ifndef GLASSGO_RUNTIME_BUILTIN_TYPES_H
#define GLASSGO_RUNTIME_BUILTIN_TYPES_H

#include "runtime/builtin/Bytes.h"
#include <array>
#include <span>

namespace glassgo::rt {

/// The numbers 0 to 255, and so every string of one byte.
extern const std::array<uint64_t, 256> SmallInts asm("runtime.staticuint64s");
extern const char ZeroVal[ZeroValSize] asm("runtime.zeroVal");

/// What reflect registered under a negative offset.
const void *registeredAt(Offset At);

template <class T> const T *resolve(Offset At) {
  if (At < 0) [[unlikely]]
    return static_cast<const T *>(registeredAt(At));
  return reinterpret_cast<const T *>(uintptr_t(At));
}

/// Reads a ULEB128, which is also Go's varint, and steps past it.
inline uint64_t readVarint(const uint8_t *&P) {
  uint64_t Value = 0;
  for (unsigned Shift = 0;; Shift += 7) {
    Value |= uint64_t(*P & 0x7f) << Shift;
    if (*P++ < 0x80)
      return Value;
  }
}

/// Empty for a null name.
std::string_view textOf(Name N);

/// The path of the package that qualifies N: its own, or else Default.
std::string_view packageOf(Name N, Name Default);

const UncommonType *uncommonOf(const Type *T);

inline std::span<const Method> methodsOf(const UncommonType *U) {
  auto *First = reinterpret_cast<const char *>(U) + U->Moff;
  return {reinterpret_cast<const Method *>(First), U->Mcount};
}

} // namespace glassgo::rt

#endif
