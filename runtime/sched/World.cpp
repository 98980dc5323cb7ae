//===- World.cpp - Stop all goroutines, or one that has run too long ------===//
// Both are asked for by a flag and a signal, which makes the goroutine call
// continueOrYield wherever it is (see os/Signals.cpp). A signal that finds it
// unpreemptible is dropped, and is sent again.
//
// The world is stopped when no other processor is Running. A thread that makes
// one Running looks at World afterwards, so idle processors and those in system
// calls need not be waited for.
//===----------------------------------------------------------------------===//

#include "runtime/memory/Collector.h"
#include "runtime/os/Signals.h"
#include "runtime/sched/Scheduler.h"
#include "runtime/sched/Timers.h"
#include <algorithm>
#include <utility>

namespace glassgo::rt {

std::atomic<uint32_t> World;

namespace {

constexpr int64_t TimeSlice = 10 * Millisecond;
/// The monitor's pause doubles from the one to the other while nothing happens.
constexpr int64_t ShortestPause = 20 * Microsecond,
                  LongestPause = TimeSlice / 2;
/// More markers than this contend for memory and gain nothing.
constexpr unsigned MaxMarkers = 16;

/// Returns whether the monitor should look again soon.
bool watch(Processor &P, int64_t Now) {
  auto &Watched = P.Watched;
  if (P.Status == Processor::Idle || Watched.Slices != P.Slices) {
    Watched.Slices = P.Slices;
    Watched.SliceSince = Now;
  }
  bool IsInSameSyscall = Watched.Syscalls == P.Syscalls;
  if (!IsInSameSyscall) {
    Watched.Syscalls = P.Syscalls;
    Watched.SyscallSince = Now;
  }
  bool IsWanted =
      !P.Queue.looksEmpty() || !GlobalQueue.looksEmpty() || NextTimer <= Now;
  if (P.isInSyscall()) {
    if (IsInSameSyscall && (IsWanted || Now - Watched.SyscallSince > TimeSlice))
      retakeFromSyscall(P);
    if (IsWanted)
      return true;
  }
  if (!IsWanted || Now - Watched.SliceSince < TimeSlice)
    return false;
  P.SliceExpired = true;
  // A processor is Running a moment before it has its first thread.
  if (Thread *Owner = P.Owner; Owner && P.Status == Processor::Running)
    preempt(*Owner);
  return true;
}

void monitor() {
  for (int64_t Pause = Millisecond, LastPoll = 0;;) {
    sleepThread(Pause);
    awaitActivity(IdleCollection);
    Pause = std::min(2 * Pause, LongestPause);
    if (World != WorldRunning)
      continue;
    int64_t Now = nanotime();
    if (IdleCollection <= Now && tryAcquireProcessor()) {
      collectWhileIdle();
      handOff(*std::exchange(currentThread().P, nullptr));
    }
    if (Now - LastPoll >= LongestPause) {
      pollNetwork();
      LastPoll = Now;
    }
    if (!GlobalQueue.looksEmpty() || NextTimer <= Now)
      ensureSearcher();
    for (Processor &P : allProcessors())
      if (watch(P, Now))
        Pause = ShortestPause;
  }
}

} // namespace

void startMonitor() {
  static std::atomic<bool> IsStarted;
  if (!IsStarted && !IsStarted.exchange(true))
    onSystemStack([] { startThread(newThread(monitor)); });
}

void joinStop() {
  Thread &T = currentThread();
  do {
    T.P->Status = Processor::Stopped;
    for (uint32_t State; (State = World) != WorldRunning;) {
      if (State == WorldMarking)
        Marker().help();
      // A small heap is collected in less time than it takes to wake up.
      for (unsigned Attempt = 0; Attempt < 200 && World == State; ++Attempt)
        backOff(Attempt);
      futexWait(World, State);
    }
    T.P->Status = Processor::Running;
  } while (World != WorldRunning);
}

bool tryStopWorld() {
  if (uint32_t State = WorldRunning;
      !World.compare_exchange_strong(State, WorldStopped)) {
    joinStop();
    return false;
  }
  if (NumSearching)
    futexWake(World); // They nap on it.
  for (unsigned Attempt = 0;; backOff(Attempt++)) {
    bool IsStopped = true;
    for (Processor &P : allProcessors()) {
      if (&P == currentThread().P || P.Status != Processor::Running)
        continue;
      IsStopped = false;
      if (Thread *Owner = P.Owner;
          Owner && (Attempt % 50 == 0 || Attempt > 400))
        preempt(*Owner);
    }
    if (IsStopped)
      return true;
  }
}

void stopWorld() {
  while (!tryStopWorld()) {
  }
}

void startWorld() {
  World = WorldRunning;
  futexWake(World);
}

void recruitMarkers() {
  World = WorldMarking;
  futexWake(World, MaxMarkers);
  unsigned Markers = std::ranges::count_if(allProcessors(), [](Processor &P) {
    return P.Status == Processor::Stopped;
  });
  while (++Markers < MaxMarkers && wakeIdleProcessor()) {
  }
}

void withWorldStopped(void (*Fn)(void *), void *Argument) {
  switchGoroutine([&] {
    stopWorld();
    Fn(Argument);
    startWorld();
    return continueOrYield();
  });
}

} // namespace glassgo::rt
