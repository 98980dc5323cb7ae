//===- Vector.h - A growing array outside the collected heap --------------===//
// It has no constructor or destructor, so a global one costs nothing at
// start-up. Growing calls malloc, and so needs the system stack.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_OS_VECTOR_H
#define GLASSGO_RUNTIME_OS_VECTOR_H

#include "runtime/builtin/Panic.h"
#include <algorithm>
#include <cstdlib>

namespace glassgo::rt {

template <class T> T *orOutOfMemory(void *Memory) {
  if (!Memory)
    fatal("runtime: out of memory");
  return static_cast<T *>(Memory);
}

template <class T> class Vector {
  T *Begin, *End, *Limit;

  [[gnu::noinline]] void grow(uint64_t Added) {
    uint64_t Size = size(), Capacity = std::max(2 * Size, Size + Added + 256);
    Begin = orOutOfMemory<T>(realloc(Begin, Capacity * sizeof(T)));
    End = Begin + Size;
    Limit = Begin + Capacity;
  }

public:
  T *begin() const { return Begin; }
  T *end() const { return End; }
  uint64_t size() const { return End - Begin; }
  bool empty() const { return Begin == End; }
  T &operator[](uint64_t Index) const { return Begin[Index]; }

  /// Adds Count elements, and returns the first for the caller to write.
  T *extend(uint64_t Count) {
    if (uint64_t(Limit - End) < Count) [[unlikely]]
      grow(Count);
    End += Count;
    return End - Count;
  }
  void push(T Value) { *extend(1) = Value; }
  T pop() { return *--End; }
  void truncate(uint64_t Size) { End = Begin + Size; }
  void release() {
    free(Begin);
    *this = {};
  }
};

} // namespace glassgo::rt

#endif
