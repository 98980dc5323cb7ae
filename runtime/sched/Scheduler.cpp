//===- Scheduler.cpp - Choose the next goroutine --------------------------===//
// Passing a value to a goroutine on the same processor takes some twenty
// nanoseconds; moving that goroutine to another core takes microseconds. So
// work is stolen only once it has been seen to wait. Goroutines that do little
// between messages then stay together, and those that do much spread out.
//
// Whoever adds work makes sure that a thread is searching. A searcher stays one
// while goroutines keep switching elsewhere, so that they need not wake it, and
// it looks at every queue once more after it has said that it gives up.
//===----------------------------------------------------------------------===//

#include "runtime/sched/Scheduler.h"
#include "runtime/sched/Timers.h"
#include <algorithm>
#include <utility>

namespace glassgo::rt {

RunQueue GlobalQueue;

namespace {

/// How long a goroutine waits in a queue before it may be stolen.
constexpr int64_t Patience = 5 * Microsecond;
/// A searcher spins for up to this long, and then naps for as long between
/// looks. Each search that finds nothing halves the thread's next spin.
constexpr int64_t SpinTime = 50 * Microsecond;
/// A busy processor looks at timers and the global queue once in so many
/// switches. A prime does not fall into step with a program's own cycle.
constexpr unsigned FairnessPeriod = 61;

Goroutine *startSlice(Processor &P, Goroutine *G) {
  if (G) {
    P.Slices = P.Slices + 1;
    P.SliceExpired = false;
  }
  return G;
}

Goroutine *takeLocal(Processor &P) {
  if (Goroutine *G = P.Queue.popFirst()) {
    if (!P.SliceExpired)
      return G;
    P.Queue.pushBack(G);
  }
  return startSlice(P, P.Queue.popRing());
}

Goroutine *takeAny(Processor &P) {
  if (Goroutine *G = takeLocal(P))
    return G;
  return startSlice(P, GlobalQueue.popRing());
}

/// Steals what was already in Victim's queue at the previous look. Returns
/// whether there may be more to come.
bool stealOverdue(Processor &Thief, Processor &Victim, int64_t Now) {
  auto &Seen = Victim.Seen;
  RunQueue &Queue = Victim.Queue;
  if (Now - Seen.When < Patience)
    return true;
  bool HasSwitched = Victim.Switches != Seen.Switches;
  if (Queue.head() < Seen.Tail)
    Thief.Queue.stealFrom(Queue);
  else if (!HasSwitched && Queue.first() == Seen.First)
    if (Goroutine *G = Queue.popFirst())
      Thief.Queue.pushBack(G);
  Seen.When = Now;
  Seen.Tail = Queue.tail();
  Seen.Switches = uint32_t(Victim.Switches);
  Seen.First = Queue.first();
  return HasSwitched || !Queue.looksEmpty();
}

void startSearching(Thread &T) {
  T.IsSearching = true;
  ++NumSearching;
}

/// Returns whether any goroutine is waiting in a queue.
bool stopSearching(Thread &T) {
  T.IsSearching = false;
  --NumSearching;
  return !GlobalQueue.isEmpty() ||
         std::ranges::any_of(allProcessors(),
                             [](Processor &P) { return !P.Queue.isEmpty(); });
}

/// Returns true when there is something to attend to, or false to go idle.
bool search(Thread &T) {
  if (!T.IsSearching) {
    if (2 * NumSearching >= NumBusy)
      return false;
    startSearching(T);
  }
  if (T.Clashes.areIncessant()) {
    T.Clashes = {};
    futexWait(World, WorldRunning, SpinTime);
  }
  auto HasNews = [&] {
    return !T.P->Queue.looksEmpty() || !GlobalQueue.looksEmpty() ||
           World != WorldRunning;
  };
  std::span<Processor> All = allProcessors();
  for (int64_t Start = nanotime(), Now = Start, Round = 0;; ++Round) {
    bool IsPromising = false;
    for (unsigned I = 0, Offset = cheapRandomBelow(All.size()); I < All.size();
         ++I) {
      Processor &Victim = All[(I + Offset) % All.size()];
      if (&Victim != T.P && Victim.Status != Processor::Idle && !HasNews())
        IsPromising |= stealOverdue(*T.P, Victim, Now);
    }
    if (Round && !HasNews())
      pollNetwork();
    if (!T.P->Queue.looksEmpty())
      T.VainSearches = 0;
    if (HasNews() || NextTimer <= Now)
      return true;
    bool IsTired = Now - Start >= SpinTime >> T.VainSearches;
    if (!IsPromising && (IsTired || NumBusy <= NumSearching)) {
      T.VainSearches = std::min(T.VainSearches + 1, 16);
      return false;
    }
    // What a look after a nap finds may be about to run, so look twice.
    if (IsTired && Round % 2)
      futexWait(World, WorldRunning, SpinTime);
    for (int64_t Looked = Now;
         (Now = nanotime()) - Looked < Patience && !HasNews();)
      backOff(4);
  }
}

/// Lets the processor go, and returns with one when there may be work.
void idle(Thread &T) {
  if (!tryReleaseProcessor())
    return;
  if (((T.IsSearching && stopSearching(T)) || blockInPoller()) &&
      tryAcquireProcessor())
    return startSearching(T);
  sleepIdle();
}

void retire(Thread &T) {
  while (Goroutine *G = takeLocal(*T.P))
    GlobalQueue.pushBack(G);
  if (T.IsSearching)
    stopSearching(T);
  tryReleaseProcessor();
  ensureSearcher();
  sleepIdle();
}

Goroutine *findRunnable(Thread &T) {
  for (;;) {
    if (!T.P)
      sleepIdle();
    waitForWorld();
    Processor &P = *T.P;
    if (isRetired(P)) {
      retire(T);
      continue;
    }
    runDueTimers();
    if (P.Switches % FairnessPeriod == 0)
      if (Goroutine *G = startSlice(P, GlobalQueue.popRing()))
        return G;
    if (Goroutine *G = takeAny(P))
      return G;
    pollNetwork();
    if (Goroutine *G = takeAny(P)) {
      if (!GlobalQueue.looksEmpty())
        ensureSearcher();
      return G;
    }
    if (!search(T))
      idle(T);
  }
}

Goroutine *prepare(Processor &P, Goroutine *G) {
  P.Switches = P.Switches + 1;
  if (!G->Saved)
    attachStack(*G);
  return G;
}

/// A thread that is locked to a goroutine waits for whoever finds it runnable.
Goroutine *awaitLockedGoroutine(Thread &T) {
  if (T.P)
    handOff(*std::exchange(T.P, nullptr));
  awaitProcessor();
  locals().Current = prepare(*T.P, T.Locked);
  return continueOrYield();
}

/// Found is what the thread was about to run, if anything.
[[gnu::noinline]] Goroutine *scheduleSlowly(Thread &T, Goroutine *Found) {
  giveUpFavour(); // The thread may be about to sleep.
  if (T.Locked)
    return awaitLockedGoroutine(T);
  for (;; Found = nullptr) {
    if (!Found)
      Found = findRunnable(T);
    // Someone else must now search, or wait for timers and the network.
    if (T.IsSearching && (stopSearching(T) || needsPoller()))
      ensureSearcher();
    if (!Found->LockedThread)
      break;
    passProcessorTo(*Found->LockedThread);
  }
  if (T.P->Switches && T.P->Switches % FairnessPeriod == 0 &&
      NumBusy - NumSearching == 1)
    seekFavour();
  return prepare(*T.P, Found);
}

} // namespace

Goroutine *schedule() {
  Thread &T = currentThread();
  locals().Current = nullptr;
  Processor *P = T.P;
  Goroutine *G = nullptr;
  if (P && !T.Locked && World == WorldRunning && P->Switches % FairnessPeriod &&
      !T.IsSearching && !isRetired(*P) && (G = takeLocal(*P)) &&
      !G->LockedThread)
    return prepare(*P, G);
  return scheduleSlowly(T, G);
}

Goroutine *yield() {
  Processor &P = *currentThread().P;
  // What a timer wakes now has had no share of the slice, so it stays first.
  if (!P.Queue.first())
    startSlice(P, currentGoroutine());
  runDueTimers();
  GlobalQueue.pushBack(currentGoroutine());
  if (!P.Queue.looksEmpty())
    ensureSearcher();
  return schedule();
}

Goroutine *continueOrYield() {
  waitForWorld();
  Processor &P = *currentThread().P;
  if (!P.SliceExpired && !isRetired(P))
    return currentGoroutine();
  return yield();
}

void ready(Goroutine *G) {
  G->WaitReason = nullptr;
  if (G->IsIdle) [[unlikely]]
    stopBeingIdle(*G);
  NoPreempt Pinned;
  currentThread().P->Queue.pushFirst(G);
  ensureSearcher();
}

GO_DEFINE("runtime.Gosched", void, gosched) { switchGoroutine(yield); }

} // namespace glassgo::rt
