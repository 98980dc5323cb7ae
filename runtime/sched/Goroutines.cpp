//===- Goroutines.cpp - Start and end goroutines and coroutines -----------===//
// A go statement allocates a small record and queues it. The stack comes when
// the goroutine first runs, so a burst of short ones shares one warm stack.
//
// The records are a kind of their own in the heap. That is how the collector
// finds them, so there is no list of goroutines and none of free records.
//===----------------------------------------------------------------------===//

#include "runtime/sched/Bubbles.h"
#include "runtime/sched/Scheduler.h"
#include <algorithm>
#include <utility>

namespace glassgo::rt {

/// Two goroutines that take turns, without the scheduler.
struct Coroutine {
  Goroutine *Waiting;
  const FuncVal *Body;
};

namespace {

/// Processors take ids in batches, to keep off each other's cache lines.
uint64_t nextId(Processor &P) {
  static std::atomic<uint64_t> Taken;
  constexpr unsigned Batch = 16;
  if (!P.IdsLeft--) {
    P.NextId = Taken.fetch_add(Batch) + 1;
    P.IdsLeft = Batch - 1;
  }
  return P.NextId++;
}

Goroutine *newRecord(const FuncVal *Entry, bool IsSystem = false) {
  Goroutine *G = allocateGoroutine();
  G->Entry = Entry;
  G->IsSystem = IsSystem;
  if (Goroutine *Parent = currentGoroutine())
    G->ParentId = Parent->Id;
  NoPreempt Pinned;
  Processor &P = *currentThread().P;
  P.Goroutines = P.Goroutines + !IsSystem;
  G->Id = nextId(P);
  return G;
}

/// Where the function with this frame returns to, beyond any __morestack.
uintptr_t returnAddressOf(void *Frame) {
  auto *Record = static_cast<uintptr_t *>(Frame);
  return isSwitchingStacks(Record[1])
             ? reinterpret_cast<uintptr_t *>(Record[0])[1]
             : Record[1];
}

/// Returns the goroutine that waits in C, which takes over the thread and any
/// lock on it. Successor waits in its place.
Goroutine *takeTurn(Coroutine &C, Goroutine *Successor) {
  Goroutine *From = currentGoroutine(),
            *To = std::exchange(C.Waiting, Successor);
  From->WaitReason = "coroutine";
  To->WaitReason = nullptr;
  if (To->IsIdle) [[unlikely]]
    stopBeingIdle(*To);
  if (From->Within) [[unlikely]]
    Successor ? becomeIdle(*From) : leaveBubble(*From);
  if (From->LockedThread) [[unlikely]] {
    To->LockedThread = std::exchange(From->LockedThread, nullptr);
    To->ThreadLocks = std::exchange(From->ThreadLocks, 0);
    To->LockedThread->Locked = To;
  }
  if (!To->Saved)
    attachStack(*To);
  return To;
}

__attribute__((swiftcall)) void runCoroutine() {
  Coroutine *C = currentGoroutine()->RunsFor;
  callFunc<void>(C->Body, C);
}

} // namespace

Goroutine *newGoroutine(const FuncVal *Entry, void *Creator) {
  Goroutine *G = newRecord(Entry);
  G->CreatorPC = returnAddressOf(Creator);
  if (Bubble *B = currentBubble()) [[unlikely]]
    joinBubble(*G, *B);
  return G;
}

void startSystemGoroutine(const FuncVal *Entry) {
  startMonitor();
  ready(newRecord(Entry, true));
}

void runMainGoroutine(const FuncVal *Entry) {
  Goroutine *Main = newRecord(Entry);
  attachStack(*Main);
  resume(Main);
}

void exitGoroutine() {
  switchGoroutine([] {
    Thread &T = currentThread();
    Goroutine *G = currentGoroutine();
    T.P->Goroutines = T.P->Goroutines - !G->IsSystem;
    detachStack(*G);
    G->Id = 0;
    if (G->RunsFor)
      return takeTurn(*G->RunsFor, nullptr);
    if (G->Within) [[unlikely]]
      leaveBubble(*G);
    // The goroutine may have left its thread unfit for others.
    if (T.Locked) {
      handOff(*T.P);
      exitThread();
    }
    return schedule();
  });
  std::unreachable();
}

void reportDeadlock() {
  bool HasAny = false;
  forEachGoroutine([&](Goroutine &G) { HasAny |= !G.IsSystem; });
  fatal(HasAny ? "all goroutines are asleep - deadlock!"
               : "no goroutines (main called runtime.Goexit) - deadlock!");
}

GO_DEFINE("runtime.newcoro", Coroutine *, newCoroutine, const FuncVal *Body) {
  static const FuncVal Entry{reinterpret_cast<void *>(runCoroutine)};
  auto *C = allocateScanned<Coroutine>();
  *C = {newGoroutine(&Entry, __builtin_frame_address(0)), Body};
  C->Waiting->RunsFor = C;
  C->Waiting->WaitReason = "coroutine";
  return C;
}

GO_DEFINE("runtime.coroswitch", void, switchCoroutine, Coroutine *C) {
  if (!C->Waiting)
    fatal("coroswitch on exited coro");
  switchGoroutine([C] { return takeTurn(*C, currentGoroutine()); });
}

GO_DEFINE("runtime.NumGoroutine", int64_t, numGoroutine) {
  int64_t Count = 0;
  for (Processor &P : allProcessors())
    Count += P.Goroutines;
  return std::max<int64_t>(Count, 1);
}

GO_DEFINE("runtime.LockOSThread", void, lockThread) {
  NoPreempt Pinned;
  Goroutine *G = currentGoroutine();
  ++G->ThreadLocks;
  G->LockedThread = &currentThread();
  G->LockedThread->Locked = G;
}

GO_DEFINE("runtime.UnlockOSThread", void, unlockThread) {
  NoPreempt Pinned;
  Goroutine *G = currentGoroutine();
  if (G->ThreadLocks && !--G->ThreadLocks)
    std::exchange(G->LockedThread, nullptr)->Locked = nullptr;
}

GO_DEFINE("runtime/debug.setPanicOnFault", bool, setPanicOnFault, bool On) {
  return std::exchange(currentGoroutine()->PanicsOnFault, On);
}

} // namespace glassgo::rt

using namespace glassgo;

void rt::newProc(const FuncVal *Fn) {
  if (!Fn)
    fatal("go of nil func value");
  startMonitor();
  ready(newGoroutine(Fn, __builtin_frame_address(0)));
}
