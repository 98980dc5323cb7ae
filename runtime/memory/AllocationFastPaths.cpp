//===- AllocationFastPaths.cpp - Allocation as it is inlined into Go ------===//

#include "runtime/memory/Heap.h"

namespace glassgo::rt {

GO_FUNC(bumpObject, "runtime.bumpobject",
        void *(const Type *, uint64_t, const KindCell *));

[[gnu::always_inline]] __attribute__((swiftcall)) void *
bumpObject(const Type *T, uint64_t Size, const KindCell *Cell) {
  unsigned Class = ClassTable<8, 1024>[divideUp(Size, 8)];
  void *Object;
  if (bump(Cell ? Cell->Kind : Class, ClassSizes[Class], Object))
    return Object;
  return newObject(T);
}

} // namespace glassgo::rt
