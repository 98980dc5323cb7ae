//===- Spans.h - The heap as the allocator and the collector see it -------===//
// The heap is one range of addresses that grows upwards. It is cut into spans
// of whole pages, and a span into slots of one size. A table gives each page's
// span, so any word can be tested for being a pointer to an allocated object.
//
// Objects have no header. Up to MaxBumpSize, all in a span share one pointer
// mask; above it the span records a type for each slot.
//
// Spans and tables come from malloc, where the collector does not look, so they
// are made on the system stack, under HeapLock or with the world stopped.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_MEMORY_SPANS_H
#define GLASSGO_RUNTIME_MEMORY_SPANS_H

#include "runtime/memory/Heap.h"
#include "runtime/os/Vector.h"
#include "runtime/sched/Lock.h"

namespace glassgo::rt {

constexpr uintptr_t HeapBase = 0xc000000000;
constexpr uint64_t WordSize = 8;

/// Sweeping a slot shifts its state right by one bit.
enum SlotState : uint8_t { Free = 0, Allocated = 1, Marked = 2 };

struct Watch;

struct Span {
  uintptr_t Base;
  uint64_t SlotSize;
  uint64_t Mask;       ///< The words of a small object that are pointers.
  const Type **Types;  ///< For larger objects with pointers; see AnyPointers.
  uint32_t Reciprocal; ///< 2^32 / SlotSize, or zero if there is one slot.
  uint32_t Pages;
  Span *Next; ///< Of its kind, with free slots.
  Watch
      *Watches; ///< The finalizers, cleanups and weak pointers of its objects.
  uint16_t Kind;
  uint16_t Slots;
  uint16_t FreeSlots; ///< As of the last collection.
  uint16_t Cursor;    ///< No slot before this one is free.
  bool IsZeroed;      ///< Its free slots have never been written.

  /// The states follow the span, and are followed by this many free ones.
  static constexpr unsigned StatePadding = 32;
  uint8_t *states() { return reinterpret_cast<uint8_t *>(this + 1); }
  uint64_t slotOf(uintptr_t Address) const {
    return (Address - Base) * Reciprocal >> 32;
  }
  uintptr_t addressOf(uint64_t Slot) const { return Base + Slot * SlotSize; }
};

/// The first kinds are the size classes without pointers, and then the classes
/// whose spans have Types. Kinds with a mask are added as they are met.
enum : unsigned {
  LargeKind = 0,
  FirstTypedKind = NumClasses,
  GoroutineKind = 2 * NumClasses,
  FirstMaskedKind,
  MaxKinds = 4096
};

/// The type of memory in which any word may be a pointer.
extern const Type AnyPointers;

/// Which of 64 words are pointers, if values of at most that many fill them.
uint64_t repeatedMask(const Type &T);

/// A word whose lowest Count bits are set, or all if Count is 64 or more.
constexpr uint64_t lowBits(uint64_t Count) {
  return Count < 64 ? (uint64_t(1) << Count) - 1 : ~uint64_t(0);
}

struct AllocationCounts {
  uint64_t Objects, Bytes;
  void add(uint64_t Count, uint64_t Size) {
    Objects += Count;
    Bytes += Count * Size;
  }
};

/// What a thread allocates from without a lock.
struct ThreadHeap {
  uint64_t Runs[MaxKinds]; ///< See bump.
  Span *Spans[MaxKinds];
  AllocationCounts Granted; ///< Counts the whole of every run.
};

extern Lock HeapLock;

// Pages.cpp

extern Vector<Span *> PageTable;

inline Span *spanOf(uintptr_t Address) {
  uint64_t Page = (Address - HeapBase) / PageSize;
  return Page < PageTable.size() ? PageTable[Page] : nullptr;
}

/// Fn may free the span.
template <class Callable> void forEachSpan(Callable Fn) {
  for (uint64_t Page = 0; Page < PageTable.size();) {
    Span *S = PageTable[Page];
    Page += S ? S->Pages : 1;
    if (S)
      Fn(*S);
  }
}

/// Gives S its pages and its Base. Returns how many of the first bytes may not
/// be zero.
uint64_t allocatePages(Span &S);
void freePages(Span &S);
/// Returns free pages to the system, except for the lowest Keep bytes of them.
void releasePages(uint64_t Keep);

struct PageCounts {
  uint64_t InUse, Dirty; ///< Dirty pages are free but still take memory.
};
extern PageCounts HeapPages;

// Allocator.cpp

void initAllocator();
Goroutine *allocateGoroutine();
/// Memory for a stack: not zeroed, not scanned, and not counted as an object.
void *allocateStack(uint64_t Size);
/// Takes back every thread's runs and spans, and forgets the offered spans.
void resetAllocator();
/// Lets the allocator fill the free slots of S.
void offerSpan(Span &S);
/// All that the program has allocated. The world must be stopped.
AllocationCounts totalAllocated();

} // namespace glassgo::rt

#endif
