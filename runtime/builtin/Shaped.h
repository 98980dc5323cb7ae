//===- Shaped.h - Allocate a C++ struct as compiled code would a Go one ---===//

#ifndef GLASSGO_RUNTIME_BUILTIN_SHAPED_H
#define GLASSGO_RUNTIME_BUILTIN_SHAPED_H

#include "runtime/memory/Heap.h"
#include <bit>

namespace glassgo::rt {

/// A zeroed T. Mask has a bit for each of its words that is a pointer.
template <class T, uint8_t Mask> T *allocateShaped() {
  static constexpr uint8_t GCData[8] = {Mask};
  static constexpr Type Descriptor{.Size = sizeof(T),
                                   .PtrBytes = 8 * std::bit_width(Mask),
                                   .GCData = GCData};
  [[gnu::section("go_kinds")]] static KindCell Cell{Mask, sizeof(T)};
  void *Object;
  if (!bump(Cell.Kind, ClassSizes[classOf(sizeof(T))], Object))
    Object = newObject(&Descriptor);
  return static_cast<T *>(Object);
}

} // namespace glassgo::rt

#endif
