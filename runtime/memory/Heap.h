//===- Heap.h - Allocate memory that the collector will free --------------===//
// Objects never move, and a pointer to any byte of one keeps it. The roots are
// the goroutines' stacks and registers, .data and .bss, where any word may be a
// pointer. Allocating is allowed under a Lock and on the system stack.
//
// A thread's run of one kind is a single word: the next address, above 16 bits
// that count up to zero. So one instruction takes an object, and a goroutine
// that is preempted just before or after it has nothing to undo.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_MEMORY_HEAP_H
#define GLASSGO_RUNTIME_MEMORY_HEAP_H

#include "runtime/memory/SizeClasses.h"
#include "runtime/sched/Goroutine.h"

namespace glassgo::rt {

/// A larger request is an error in the program, not a lack of memory.
constexpr uint64_t MaxAllocation = uint64_t(1) << 48;

extern uint64_t Zerobase asm("runtime.zerobase");

constexpr unsigned RunCountBits = 16;
/// Where a Thread has its runs, indexed by kind.
constexpr unsigned RunsOffset = 256;

/// Takes a zeroed object from the thread's run, unless that is empty. The kind
/// of an object without pointers is its size class.
[[gnu::always_inline]] inline bool bump(uint64_t Kind, uint64_t ClassSize,
                                        void *&Object) {
  uint64_t Word = ClassSize << RunCountBits | 1;
  bool Taken;
  asm volatile("xaddq %0, %%gs:%c2(,%3,8)\n\tshrq %4, %0"
               : "+r"(Word), "=@ccc"(Taken)
               : "i"(RunsOffset), "r"(Kind), "i"(RunCountBits));
  Object = reinterpret_cast<void *>(Word);
  return __builtin_expect(Taken, true);
}

/// Size bytes that hold one or more values of type T, or no pointers if T is
/// null. They are zeroed if they can hold pointers, or if NeedZero.
inline void *allocate(uint64_t Size, const Type *T, bool NeedZero = true) {
  void *Object;
  if (Size - 1 < MaxBumpSize && !(T && T->PtrBytes) &&
      bump(classOf(Size), ClassSizes[classOf(Size)], Object))
    return Object;
  return mallocgc(Size, T, NeedZero);
}

/// Zeroed memory in which any word may be a pointer.
void *allocateScanned(uint64_t Size);

template <class T> T *allocateScanned(uint64_t Count = 1) {
  return static_cast<T *>(allocateScanned(Count * sizeof(T)));
}

} // namespace glassgo::rt

#endif
