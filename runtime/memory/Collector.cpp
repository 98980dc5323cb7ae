//===- Collector.cpp - When and how the heap is collected -----------------===//
// A collection stops the world, marks from the roots and sweeps. Nothing runs
// meanwhile and nothing moves, so compiled code needs no write barrier and no
// stack maps. Sweeping touches only the spans' state bytes, never the objects:
// they are zeroed when they are granted again, just before they are used.
//===----------------------------------------------------------------------===//

#include "runtime/memory/Collector.h"
#include "runtime/sched/Scheduler.h"
#include <algorithm>
#include <cstring>
#include <elf.h>
#include <utility>

namespace glassgo::rt {

std::atomic<int64_t> Budget, IdleCollection = Never;

extern const Elf64_Ehdr ProgramHeader asm("__ehdr_start");
extern char BssStart[] asm("__bss_start");

// The linker puts .ldata after .bss and before .lbss. With something in it,
// .data and .bss have a segment to themselves.
[[gnu::section(".ldata"), gnu::used, gnu::retain]] static char EndsRoots = 1;

/// Shared with the overlay's memory.go.
struct Statistics {
  AllocationCounts Total; ///< Since the program started.
  AllocationCounts Live;  ///< Not yet found to be garbage.
  uint64_t MappedBytes, InUseBytes, DirtyBytes, StackBytes, NextCollection;
  uint64_t Collections, Forced, TotalPause;
  uint64_t Pauses[256], PauseEnds[256];
};

namespace {

/// A budget is GOGC percent of one and a half times the live heap, plus this.
/// The heap then peaks below 1.5 times gc's, and a small one stays in cache.
constexpr uint64_t BudgetBase = 8 * MB;
constexpr uint8_t Poison = 0xdb;
constexpr int64_t IdlePeriod = 120 * Second, StressedIdlePeriod = Second / 10;

int64_t GrowthPercent = 100; ///< GOGC; negative for off.
int64_t MemoryLimit = INT64_MAX;
uint64_t StressBytes;
const FuncVal *PoolCleanup;

Statistics Stats; ///< As of the last collection.

int64_t LastBudget;

void setBudget() {
  int64_t Live = Stats.Live.Bytes + Stats.StackBytes;
  int64_t Bytes = INT64_MAX / 2;
  if (GrowthPercent >= 0)
    Bytes = (Live + Live / 2 + BudgetBase) / 100 * GrowthPercent;
  // Near the limit, go over it sooner than do nothing but collect.
  Bytes =
      std::min(Bytes, std::max<int64_t>(MemoryLimit - MemoryLimit / 16 - Live,
                                        Live / 8 + MB));
  if (StressBytes)
    Bytes = StressBytes;
  Budget += Bytes - std::exchange(LastBudget, Bytes);
  Stats.NextCollection = Live + Bytes;
}

void markGlobals(Marker &M) {
  auto *Headers = reinterpret_cast<const Elf64_Phdr *>(
      uintptr_t(&ProgramHeader) + ProgramHeader.e_phoff);
  for (const Elf64_Phdr *H = Headers; H != Headers + ProgramHeader.e_phnum; ++H)
    if (H->p_type == PT_LOAD && uintptr_t(BssStart) - H->p_vaddr < H->p_memsz)
      M.markRange(H->p_vaddr, H->p_vaddr + H->p_memsz);
}

/// Marks a goroutine and its stack, less the spare segments. Counts the part of
/// the heap that this keeps for the runtime.
void markGoroutine(Marker &M, Goroutine &G, AllocationCounts &Kept) {
  M.mark(&G);
  Kept.add(1, ClassSizes[classOf(sizeof G)]);
  if (!G.Saved)
    return;
  G.Stack->Next = nullptr;
  G.Stack->LeftAt = uintptr_t(G.Saved);
  for (Segment *S = G.Stack; S; S = S->Previous) {
    M.mark(S);
    M.markStack(S->LeftAt, S->Top);
    if (Span *Home = spanOf(uintptr_t(S)))
      Kept.add(1, Home->SlotSize);
  }
}

void poisonGarbage(Span &S) {
  for (unsigned Slot = 0; Slot < S.Slots; ++Slot)
    if (S.states()[Slot] == Allocated)
      memset(reinterpret_cast<void *>(S.addressOf(Slot)), Poison, S.SlotSize);
}

/// Returns how many objects are left.
unsigned sweep(Span &S) {
  if (StressBytes)
    poisonGarbage(S);
  unsigned Live = 0;
  constexpr uint64_t EachByte = 0x0101010101010101;
  auto *States = reinterpret_cast<uint64_t *>(S.states());
  for (unsigned I = 0, N = divideUp(S.Slots, 8); I < N; ++I) {
    States[I] = States[I] >> 1 & EachByte;
    Live += States[I] * EachByte >> 56;
  }
  S.FreeSlots = S.Slots - Live;
  if (!Live) {
    freePages(S);
    free(&S);
  } else if (S.FreeSlots > S.Slots / 8) {
    // A fuller span's runs would be too short to be worth starting.
    offerSpan(S);
  }
  return Live;
}

void collect() {
  int64_t Start = nanotime();
  if (PoolCleanup)
    callFunc<void>(PoolCleanup);
  resetAllocator();
  dropSpareStacks();

  AllocationCounts Stacks{}, Live{};
  {
    Marker M;
    markGlobals(M);
    forEachGoroutine([&](Goroutine &G) { markGoroutine(M, G, Stacks); });
    markWatches(M);
    M.finish();
    settleWatches();
  }
  forEachSpan([&](Span &S) {
    uint64_t SlotSize = S.SlotSize;
    Live.add(sweep(S), SlotSize);
  });

  Stats.Total = totalAllocated();
  // A stray word can keep a dead stack or a slot that was never taken.
  Stats.Live = {std::min(Live.Objects - Stacks.Objects, Stats.Total.Objects),
                std::min(Live.Bytes - Stacks.Bytes, Stats.Total.Bytes)};
  Stats.StackBytes = Live.Bytes - Stats.Live.Bytes;
  Budget = LastBudget = 0;
  setBudget();

  // Faulting memory back in is slow, so allow for a heap that comes and goes.
  uint64_t Needed = LastBudget, Dirty = HeapPages.Dirty * PageSize;
  if (Dirty / 2 > Needed + 32 * MB ||
      HeapPages.InUse * PageSize + Dirty > uint64_t(MemoryLimit))
    releasePages(Needed);

  uint64_t Index = Stats.Collections++ % std::size(Stats.Pauses);
  Stats.TotalPause += Stats.Pauses[Index] = nanotime() - Start;
  Stats.PauseEnds[Index] = walltime();

  IdleCollection = nanotime() + (StressBytes ? StressedIdlePeriod : IdlePeriod);
  startMonitor();
}

/// A count of bytes, with a unit as in 64MiB.
int64_t parseByteCount(const char *Text) {
  char *Unit;
  int64_t Count = strtoll(Text, &Unit, 10);
  const char *Units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
  for (unsigned I = 0; I < std::size(Units) && Unit != Text; ++I)
    if ((!*Unit || !strcmp(Unit, Units[I])) && Count >= 0 &&
        Count <= INT64_MAX >> 10 * I)
      return Count << 10 * I;
  fatal("malformed GOMEMLIMIT; see `go doc runtime/debug.SetMemoryLimit`");
}

} // namespace

void initCollector() {
  if (const char *Text = startupVariable("GOGC"); Text && !strcmp(Text, "off"))
    GrowthPercent = -1;
  else
    GrowthPercent = startupNumber("GOGC", 100);
  if (const char *Text = startupVariable("GOMEMLIMIT");
      Text && *Text && strcmp(Text, "off"))
    MemoryLimit = parseByteCount(Text);
  StressBytes = std::max(startupNumber("GLASSGO_GCSTRESS", 0), 0) * KB;
  setBudget();
}

void collectIfDue(uint64_t Size) {
  auto IsDue = [&] {
    return Budget.load(std::memory_order_relaxed) < int64_t(Size);
  };
  if (!IsDue() || locals().PreemptOff || !locals().Stack)
    return;
  // Another thread that ran out at the same time may get there first.
  switchGoroutine([&] {
    if (tryStopWorld()) {
      if (IsDue())
        collect();
      startWorld();
    }
    return continueOrYield();
  });
}

void collectWhileIdle() {
  if (!tryStopWorld())
    return;
  IdleCollection = Never;
  if (GrowthPercent >= 0) {
    collect();
    releasePages(0);
  }
  startWorld();
}

void forEachGoroutine(void (*Fn)(Goroutine &, void *), void *Argument) {
  forEachSpan([&](Span &S) {
    if (S.Kind == GoroutineKind)
      for (unsigned Slot = 0; Slot < S.Slots; ++Slot)
        if (auto *G = reinterpret_cast<Goroutine *>(S.addressOf(Slot));
            S.states()[Slot] != Free && G->Id)
          Fn(*G, Argument);
  });
}

/// Puts no frame on the goroutine's stack, where an unused word of one could
/// still hold a pointer to the very object that the caller has dropped.
GO_DEFINE("runtime.GC", void, forceCollection) {
  switchGoroutine(
      [](void *) {
        stopWorld();
        ++Stats.Forced;
        collect();
        startWorld();
        return yield(); // The caller is likely to be waiting for a finalizer.
      },
      nullptr);
}

/// A frame has gaps, in which what earlier calls left would count as pointers.
GO_DEFINE("runtime.scrubstack", void, scrubStack) {
  uintptr_t Words[64] = {};
  asm volatile("" ::"r"(Words) : "memory");
}

GO_DEFINE("runtime/debug.freeOSMemory", void, freeOSMemory) {
  forceCollection();
  withWorldStopped([] { releasePages(0); });
}

GO_DEFINE("runtime/debug.setGCPercent", int32_t, setGCPercent,
          int32_t Percent) {
  int32_t Old;
  withWorldStopped([&] {
    Old = std::exchange(GrowthPercent, std::max(Percent, -1));
    setBudget();
  });
  return Old;
}

GO_DEFINE("runtime/debug.setMemoryLimit", int64_t, setMemoryLimit,
          int64_t Limit) {
  int64_t Old = MemoryLimit;
  if (Limit >= 0)
    withWorldStopped([&] {
      MemoryLimit = Limit;
      setBudget();
    });
  return Old;
}

GO_DEFINE("sync.runtime_registerPoolCleanup", void, registerPoolCleanup,
          const FuncVal *Cleanup) {
  PoolCleanup = Cleanup;
}

GO_DEFINE("runtime.readStatistics", void, readStatistics, Statistics *Out) {
  withWorldStopped([&] {
    *Out = Stats;
    Out->Total = totalAllocated();
    Out->Live.Objects += Out->Total.Objects - Stats.Total.Objects;
    Out->Live.Bytes += Out->Total.Bytes - Stats.Total.Bytes;
    Out->MappedBytes = PageTable.size() * PageSize;
    Out->InUseBytes = HeapPages.InUse * PageSize;
    Out->DirtyBytes = HeapPages.Dirty * PageSize;
  });
}

} // namespace glassgo::rt
