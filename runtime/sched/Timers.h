//===- Timers.h - What wakes goroutines from outside: time and the network ===//

#ifndef GLASSGO_RUNTIME_SCHED_TIMERS_H
#define GLASSGO_RUNTIME_SCHED_TIMERS_H

#include "runtime/sched/RunQueue.h"

namespace glassgo::rt {

// Timers.cpp

struct Timer {
  /// Runs under the timers' lock, on the system stack.
  void (*Fire)(Timer &, int64_t Delay);
  void *Argument;
  int64_t When; ///< Zero if it is not set.
  int64_t Period;
  uint64_t Place; ///< In the heap, counted from one; zero if not there.
  Bubble *Within; ///< Whose clock it goes by; null for the real one.
};

/// The timers of one clock: a binary heap whose root is at index one.
class TimerHeap {
public:
  int64_t next() const { return Size ? Entries[1].When : Never; }
  Timer &earliest() const { return *Entries[1].T; }
  /// Any of those that are due at the same moment as the earliest.
  Timer &anyEarliest() const;
  /// Adds T, or moves it after a change to its time.
  void update(Timer &T);
  void remove(Timer &T);

private:
  struct Entry {
    int64_t When;
    Timer *T;
  };
  void settle(Entry E, uint64_t At);

  Entry *Entries;
  uint64_t Size, Capacity;
};

/// When the earliest timer is due, or Never.
extern std::atomic<int64_t> NextTimer;

inline bool isTimerDue() {
  int64_t When = NextTimer;
  return When != Never && When <= nanotime();
}

/// The time Duration after Now, short of Never.
int64_t timeAfter(int64_t Duration, int64_t Now);

/// Sets T, for a goroutine that is about to park.
void startTimer(Timer &T);
/// Afterwards T is not firing, and will not.
void cancelTimer(Timer &T);
void runDueTimers();
void runDueTimers(Bubble &B);

/// A timer that sends on a channel is in the heap only while a goroutine waits
/// for it. Otherwise a receiver brings it up to date.
void updateTimerOf(Hchan &C);
void watchTimerOf(Hchan &C);
void unwatchTimerOf(Hchan &C);

// Channels.cpp

/// Drops the value in a timer's channel. Returns whether there was one.
bool discardBuffered(Hchan &C);

// Poller.cpp

/// The goroutines that wait for a file descriptor.
extern std::atomic<unsigned> NumPollWaiters;

/// Moves those whose descriptors are ready to the global queue, unless a thread
/// is blocked in the poller to do that.
void pollNetwork();
/// Whether there are timers or waiters, and no thread is blocked for them.
bool needsPoller();
/// Blocks until a descriptor is ready or a timer is due. Returns false at once
/// if there is no need.
bool blockInPoller();
/// Wakes the blocked thread if it would sleep past When. Returns whether there
/// is such a thread.
bool wakePollerBy(int64_t When);

} // namespace glassgo::rt

#endif
