//===- Timers.cpp - Sleeping, and the timers of package time --------------===//
// Timers that someone waits for are in a heap, ordered by time. They fire under
// one lock, so stopping or resetting one never races with its firing.
//
// A timer whose channel nobody is receiving from stays out of the heap. It then
// costs nothing, does not hide a deadlock, and can be collected.
//===----------------------------------------------------------------------===//

#include "runtime/sched/Timers.h"
#include "runtime/sched/Bubbles.h"
#include "runtime/sched/Scheduler.h"
#include <algorithm>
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

/// Puts E where it belongs, starting from the vacant place At.
void TimerHeap::settle(Entry E, uint64_t At) {
  auto Move = [&](uint64_t From) {
    Entries[At] = Entries[From];
    Entries[At].T->Place = std::exchange(At, From);
  };
  while (At > 1 && E.When < Entries[At / 2].When)
    Move(At / 2);
  for (uint64_t Child; (Child = 2 * At) <= Size; Move(Child)) {
    Child += Child < Size && Entries[Child + 1].When < Entries[Child].When;
    if (E.When <= Entries[Child].When)
      break;
  }
  Entries[At] = E;
  E.T->Place = At;
}

void TimerHeap::update(Timer &T) {
  if (!T.Place && ++Size >= Capacity) {
    Capacity = 2 * Size + 62;
    if (Entry *Old = std::exchange(Entries, allocateScanned<Entry>(Capacity)))
      std::copy_n(Old, Size, Entries);
  }
  settle({T.When, &T}, T.Place ? T.Place : Size);
}

void TimerHeap::remove(Timer &T) {
  if (uint64_t Vacant = std::exchange(T.Place, 0))
    if (Entry Last = std::exchange(Entries[Size--], {}); Last.T != &T)
      settle(Last, Vacant);
}

Timer &TimerHeap::anyEarliest() const {
  for (uint64_t At = 1;;) {
    uint64_t Child = 2 * At + cheapRandomBelow(2);
    if (!cheapRandomBelow(3) || Child > Size || Entries[Child].When != next())
      return *Entries[At].T;
    At = Child;
  }
}

namespace {

Lock TimerLock;
TimerHeap RealTimers;

int64_t nowFor(const Timer &T) { return T.Within ? T.Within->Now : nanotime(); }

/// Makes the heap agree with T.When, if T is wanted there.
void place(Timer &T, bool IsWanted) {
  TimerHeap &Heap = T.Within ? T.Within->Timers : RealTimers;
  if (IsWanted && T.When)
    Heap.update(T);
  else
    Heap.remove(T);
  if (int64_t Next = RealTimers.next(); Next != NextTimer)
    NextTimer = Next;
}

/// Makes sure that a thread will be awake when T is due. One whose goroutine
/// parks with nothing else to run will see to that itself.
void arrangeWakeUp(const Timer &T, bool WillPark) {
  if (!T.Place || T.Within || T.When != NextTimer || wakePollerBy(T.When))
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

void fireIfDue(Timer &T) {
  int64_t Now = nowFor(T);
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

/// The callback reads the clock or starts a goroutine. It must do so in the
/// timer's bubble, and not in that of a goroutine that happened to yield.
void callBack(Timer &Base, int64_t Delay) {
  auto &T = *static_cast<GoTimer *>(Base.Argument);
  Goroutine *Host = currentGoroutine();
  Bubble *Own = Host ? std::exchange(Host->Within, Base.Within) : nullptr;
  callFunc<void>(T.Callback, T.Argument._type, T.Argument.data, uintptr_t(0),
                 Delay);
  if (Host)
    Host->Within = Own;
}

GoTimer &timerOf(Hchan &C) { return *static_cast<GoTimer *>(C.timer); }

/// Returns whether the timer had yet to deliver.
bool reschedule(GoTimer &T, int64_t When, int64_t Period) {
  TimerLock.lock();
  bool WasPending = std::exchange(T.Base.When, std::min(When, Never - 1));
  T.Base.Period = Period;
  if (T.Channel)
    WasPending |= discardBuffered(*T.Channel);
  place(T.Base, !T.Channel || T.Watchers);
  arrangeWakeUp(T.Base, false);
  TimerLock.unlock();
  if (T.Base.Within) // Its keeper would wait until all are idle.
    fireIfDue(T.Base);
  return WasPending;
}

} // namespace

int64_t timeAfter(int64_t Duration, int64_t Now) {
  return Now + std::min(Duration, Never - 1 - Now);
}

void startTimer(Timer &T) {
  Guard G(TimerLock);
  place(T, true);
  arrangeWakeUp(T, true);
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
      fire(RealTimers.earliest(), Now);
  }
}

/// A test must not come to rely on the order of those that are due together.
void runDueTimers(Bubble &B) {
  onSystemStack([&] {
    Guard G(TimerLock);
    while (B.Timers.next() <= B.Now)
      fire(B.Timers.anyEarliest(), B.Now);
  });
}

void updateTimerOf(Hchan &C) { fireIfDue(timerOf(C).Base); }

void watchTimerOf(Hchan &C) {
  GoTimer &T = timerOf(C);
  Guard G(TimerLock);
  ++T.Watchers;
  place(T.Base, true);
  arrangeWakeUp(T.Base, true);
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
      .Within = currentBubble()};
  Alarm.When = timeAfter(Duration, nowFor(Alarm));
  if (!Alarm.Within)
    return park("sleep", [&] { startTimer(Alarm); });
  startTimer(Alarm); // It cannot fire while this goroutine is awake.
  parkIdle("sleep", [] {});
}
GO_ALIAS("time.Sleep", "runtime.timeSleep");

GO_DEFINE("time.newTimer", GoTimer *, newTimer, int64_t When, int64_t Period,
          const FuncVal *Callback, Eface Argument, Hchan *Channel) {
  auto *T = allocateScanned<GoTimer>();
  *T = {.IsInitialised = true,
        .Base = {.Fire = callBack, .Argument = T, .Within = currentBubble()},
        .Callback = Callback,
        .Argument = Argument,
        .Channel = Channel};
  if (Channel)
    Channel->timer = T;
  reschedule(*T, When, Period);
  return T;
}

GO_DEFINE("time.stopTimer", bool, stopTimer, GoTimer *T) {
  requireBubble(T->Base.Within, "stop of synctest timer from outside bubble");
  return reschedule(*T, 0, 0);
}

GO_DEFINE("time.resetTimer", bool, resetTimer, GoTimer *T, int64_t When,
          int64_t Period) {
  requireBubble(T->Base.Within, "reset of synctest timer from outside bubble");
  return reschedule(*T, When, Period);
}

} // namespace glassgo::rt
