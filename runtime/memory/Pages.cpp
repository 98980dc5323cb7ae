//===- Pages.cpp - Hand out ranges of the heap's pages --------------------===//
// The lowest range that fits is taken, which keeps the heap compact and reuses
// the memory that is most likely cached. Pages are freed only by a collection,
// so between two the search for a given length never has to look back.
//
// Nothing is reserved in advance: the heap grows in place, far from where Linux
// puts other mappings, so a small address space limit is no obstacle.
//===----------------------------------------------------------------------===//

#include "runtime/memory/Spans.h"
#include "runtime/sched/Scheduler.h"
#include <algorithm>
#include <sys/mman.h>
#include <utility>

namespace glassgo::rt {

Lock HeapLock;
Vector<Span *> PageTable;
PageCounts HeapPages;

namespace {

enum class PageState : uint8_t { Zero, Dirty, InUse };
Vector<PageState> States;

constexpr uint64_t HugePageSize = 2 * MB;

/// No free range of N pages, or more for the last entry, starts before
/// SearchFrom[N].
constexpr uint64_t LongRange = 64;
uint64_t SearchFrom[LongRange + 1];
bool HasFreed;

uintptr_t addressOf(uint64_t Page) { return HeapBase + Page * PageSize; }

void growHeap(uint64_t Pages) {
  uint64_t Old = States.size();
  uint64_t Size = alignUp(std::max(Pages, Old / 16) * PageSize, HugePageSize);
  orOutOfMemory<void>(mapMemory(Size, addressOf(Old)));
  // A short program should not wait for a whole huge page to be cleared.
  uint64_t Small = Old ? 0 : HugePageSize;
  if (Size > Small)
    systemCall(SYS_madvise, addressOf(Old) + Small, Size - Small,
               MADV_HUGEPAGE);
  uint64_t Added = Size / PageSize;
  std::fill_n(States.extend(Added), Added, PageState::Zero);
  std::fill_n(PageTable.extend(Added), Added, nullptr);
}

/// How many huge pages are made ready ahead of the highest page in use.
constexpr uint32_t Lookahead = 2;
/// The first huge page that nothing has been allocated from.
std::atomic<uint32_t> Frontier;

/// The first touch of a huge page took up to 2 ms in a virtual machine, and all
/// of them a quarter of a growing program's time. An idle core can go first.
void touchAhead() {
  for (;;) {
    uint32_t Seen = Frontier;
    for (uint32_t I = 0; I < Lookahead && NumBusy < NumProcessors; ++I)
      systemCall(SYS_madvise, HeapBase + (Seen + I) * HugePageSize, PageSize,
                 MADV_POPULATE_WRITE);
    futexWait(Frontier, Seen);
  }
}

void advanceFrontier(uint64_t EndPage) {
  uint32_t New = divideUp(EndPage * PageSize, HugePageSize);
  if (New <= std::max(Frontier.load(), 1u) || NumProcessors == 1)
    return;
  if (uint64_t Needed = (New + Lookahead) * HugePageSize / PageSize;
      Needed > States.size())
    growHeap(Needed - States.size());
  if (Frontier.exchange(New))
    futexWake(Frontier);
  else
    startThread(newThread(touchAhead));
}

uint64_t findFreePages(uint64_t Count) {
  if (std::exchange(HasFreed, false))
    std::ranges::fill(SearchFrom, 0);
  uint64_t &From = SearchFrom[std::min(Count, LongRange)];
  uint64_t First = From;
  bool PassedLongRange = false;
  for (uint64_t Page = First; Page - First < Count; ++Page) {
    if (Page == States.size())
      growHeap(Count - (Page - First));
    if (States[Page] != PageState::InUse)
      continue;
    PassedLongRange |= Page - First >= LongRange;
    First = Page + 1;
    if (!PassedLongRange)
      From = First;
  }
  return First;
}

} // namespace

uint64_t allocatePages(Span &S) {
  uint64_t First = findFreePages(S.Pages), DirtyPrefix = 0;
  for (uint64_t I = 0; I < S.Pages; ++I) {
    if (States[First + I] == PageState::Dirty) {
      --HeapPages.Dirty;
      DirtyPrefix = I + 1;
    }
    States[First + I] = PageState::InUse;
    PageTable[First + I] = &S;
  }
  advanceFrontier(First + S.Pages);
  HeapPages.InUse += S.Pages;
  S.Base = addressOf(First);
  return DirtyPrefix * PageSize;
}

void freePages(Span &S) {
  uint64_t First = (S.Base - HeapBase) / PageSize;
  std::fill_n(&States[First], S.Pages, PageState::Dirty);
  std::fill_n(&PageTable[First], S.Pages, nullptr);
  HeapPages.InUse -= S.Pages;
  HeapPages.Dirty += S.Pages;
  HasFreed = true;
}

void releasePages(uint64_t Keep) {
  for (uint64_t End = States.size(); HeapPages.Dirty > Keep / PageSize;) {
    while (States[End - 1] != PageState::Dirty)
      --End;
    uint64_t First = End;
    while (First && States[First - 1] == PageState::Dirty &&
           HeapPages.Dirty > Keep / PageSize) {
      States[--First] = PageState::Zero;
      --HeapPages.Dirty;
    }
    // Locked memory cannot be returned, but it must read as zero all the same.
    uint64_t Size = (End - First) * PageSize;
    if (systemCall(SYS_madvise, addressOf(First), Size, MADV_DONTNEED))
      __builtin_memset(reinterpret_cast<void *>(addressOf(First)), 0, Size);
    End = First;
  }
}

} // namespace glassgo::rt
