//===- Timers.cpp - Sleeping, and the timers of package time --------------===//
// Timers that someone waits for are in one heap, ordered by time. They fire
// under its lock, so stopping or resetting one never races with its firing.
//
// A timer whose channel nobody is receiving from stays out of the heap. It then
// costs nothing, does not hide a deadlock, and can be collected.
//===----------------------------------------------------------------------===//

#include "runtime/sched/Timers.h"
#include "runtime/sched/Scheduler.h"
#include <utility>

namespace glassgo::rt {

std::atomic<int64_t> NextTimer = Never;

/// A time.Timer or time.Ticker, and what the runtime keeps behind it.
struct GoTimer {
  Hchan *C;
  bool IsInitialised;
  Timer Base;
  const FuncVal *Callback; ///< func(arg any, seq uintptr, delay int64)
  Eface Argument;
  Hchan *Channel; ///< Null if the timer must fire whether watched or not.
  uint64_t Watchers;
};

namespace {

Lock TimerLock;

/// A binary heap whose root is at index one.
struct Entry {
  int64_t When;
  Timer *T;
};
Entry *Heap;
uint64_t HeapSize, HeapCapacity;

/// Puts E where it belongs, starting from the vacant place At.
void settle(Entry E, uint64_t At) {
  auto Move = [&](uint64_t From) {
    Heap[At] = Heap[From];
    Heap[At].T->Place = std::exchange(At, From);
  };
  while (At > 1 && E.When < Heap[At / 2].When)
    Move(At / 2);
  for (uint64_t Child; (Child = 2 * At) <= HeapSize; Move(Child)) {
    Child += Child < HeapSize && Heap[Child + 1].When < Heap[Child].When;
    if (E.When <= Heap[Child].When)
      break;
  }
  Heap[At] = E;
  E.T->Place = At;
}

/// Makes the heap agree with T.When, if T is wanted there.
void place(Timer &T, bool IsWanted) {
  if (IsWanted && T.When) {
    if (!T.Place && ++HeapSize >= HeapCapacity) {
      HeapCapacity = 2 * HeapSize + 62;
      Entry *Old = std::exchange(Heap, allocateScanned<Entry>(HeapCapacity));
      if (Old)
        std::copy_n(Old, HeapSize, Heap);
    }
    settle({T.When, &T}, T.Place ? T.Place : HeapSize);
  } else if (uint64_t Vacant = std::exchange(T.Place, 0)) {
    Entry Last = std::exchange(Heap[HeapSize--], {});
    if (Last.T != &T)
      settle(Last, Vacant);
  }
  if (int64_t Next = HeapSize ? Heap[1].When : Never; Next != NextTimer)
    NextTimer = Next;
}

/// Makes sure that a thread will be awake at When. One whose goroutine parks
/// with nothing else to run will see to that itself.
void arrangeWakeUp(int64_t When, bool WillPark) {
  if (When != NextTimer || wakePollerBy(When))
    return;
  NoPreempt Pinned;
  if (WillPark && currentThread().P->Queue.looksEmpty())
    return;
  startMonitor();
  ensureSearcher();
}

/// T may be gone when this returns, if it was on a sleeper's stack.
void fire(Timer &T, int64_t Now) {
  int64_t Delay = Now - T.When;
  T.When = T.Period ? timeAfter(T.Period - Delay % T.Period, Now) : 0;
  place(T, T.Place);
  T.Fire(T, Delay);
}

void callBack(Timer &Base, int64_t Delay) {
  auto &T = *static_cast<GoTimer *>(Base.Argument);
  callFunc<void>(T.Callback, T.Argument._type, T.Argument.data, uintptr_t(0),
                 Delay);
}

GoTimer &timerOf(Hchan &C) { return *static_cast<GoTimer *>(C.timer); }

/// Returns whether the timer had yet to deliver.
bool reschedule(GoTimer &T, int64_t When, int64_t Period) {
  Guard G(TimerLock);
  bool WasPending = std::exchange(T.Base.When, std::min(When, Never - 1));
  T.Base.Period = Period;
  if (T.Channel)
    WasPending |= discardBuffered(*T.Channel);
  place(T.Base, !T.Channel || T.Watchers);
  if (T.Base.Place)
    arrangeWakeUp(T.Base.When, false);
  return WasPending;
}

} // namespace

int64_t timeAfter(int64_t Duration, int64_t Now) {
  return Now + std::min(Duration, Never - 1 - Now);
}

void startTimer(Timer &T) {
  Guard G(TimerLock);
  place(T, true);
  arrangeWakeUp(T.When, true);
}

void cancelTimer(Timer &T) {
  Guard G(TimerLock);
  place(T, false);
}

void runDueTimers() {
  if (NextTimer == Never)
    return;
  for (int64_t Now = nanotime(); NextTimer <= Now;) {
    Guard G(TimerLock);
    if (NextTimer <= Now)
      fire(*Heap[1].T, Now);
  }
}

void updateTimerOf(Hchan &C) {
  Timer &T = timerOf(C).Base;
  int64_t Now = nanotime();
  auto IsDue = [&] {
    int64_t When = std::atomic_ref(T.When).load(std::memory_order_relaxed);
    return When && When <= Now;
  };
  if (IsDue())
    onSystemStack([&] {
      Guard G(TimerLock);
      if (IsDue())
        fire(T, Now);
    });
}

void watchTimerOf(Hchan &C) {
  GoTimer &T = timerOf(C);
  Guard G(TimerLock);
  ++T.Watchers;
  place(T.Base, true);
  if (T.Base.Place)
    arrangeWakeUp(T.Base.When, true);
}

void unwatchTimerOf(Hchan &C) {
  GoTimer &T = timerOf(C);
  Guard G(TimerLock);
  place(T.Base, --T.Watchers);
}

GO_DEFINE("runtime.timeSleep", void, timeSleep, int64_t Duration) {
  if (Duration <= 0)
    return;
  Timer Alarm{
      .Fire = [](Timer &T,
                 int64_t) { ready(static_cast<Goroutine *>(T.Argument)); },
      .Argument = currentGoroutine(),
      .When = timeAfter(Duration, nanotime())};
  park("sleep", [&] { startTimer(Alarm); });
}
GO_ALIAS("time.Sleep", "runtime.timeSleep");

GO_DEFINE("time.newTimer", GoTimer *, newTimer, int64_t When, int64_t Period,
          const FuncVal *Callback, Eface Argument, Hchan *Channel) {
  auto *T = allocateScanned<GoTimer>();
  *T = {.IsInitialised = true,
        .Base = {.Fire = callBack, .Argument = T},
        .Callback = Callback,
        .Argument = Argument,
        .Channel = Channel};
  if (Channel)
    Channel->timer = T;
  reschedule(*T, When, Period);
  return T;
}

GO_DEFINE("time.stopTimer", bool, stopTimer, GoTimer *T) {
  return reschedule(*T, 0, 0);
}

GO_DEFINE("time.resetTimer", bool, resetTimer, GoTimer *T, int64_t When,
          int64_t Period) {
  return reschedule(*T, When, Period);
}

} // namespace glassgo::rt
