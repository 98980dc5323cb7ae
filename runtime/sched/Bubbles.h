//===- Bubbles.h - The bubbles of testing/synctest ------------------------===//
// A bubble is a group of goroutines with a clock of their own. One of them is
// idle if only another of them can wake it: it waits for that clock, or for a
// channel, WaitGroup or Cond of the group. The clock moves when all are idle.
//
// A program that makes no bubble pays for a few tests of a null pointer.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_SCHED_BUBBLES_H
#define GLASSGO_RUNTIME_SCHED_BUBBLES_H

#include "runtime/sched/Scheduler.h"
#include "runtime/sched/Timers.h"

namespace glassgo::rt {

struct Bubble {
  uint64_t Id;
  int64_t Now; ///< Nanoseconds since 1970.
  TimerHeap Timers;
  Goroutine *Keeper; ///< It made the bubble, and moves the clock.
  Goroutine *First;  ///< Null once it has exited, which stops the clock.
  std::atomic<Goroutine *> Waiter; ///< It is in synctest.Wait.
  std::atomic<uint64_t> NumMembers;
  std::atomic<uint64_t> NumAwake; ///< Those not idle, or else the keeper.
};

/// Whether the program has ever made one.
extern Relaxed<bool> HasBubbles;

inline Bubble *currentBubble() {
  Goroutine *G = currentGoroutine();
  return G ? G->Within : nullptr;
}

/// Ends the program if the caller uses what belongs to another bubble.
inline void requireBubble(const Bubble *Owner, const char *Complaint) {
  if (Owner && Owner != currentBubble()) [[unlikely]]
    fatal(Complaint);
}

void joinBubble(Goroutine &G, Bubble &B);
void leaveBubble(Goroutine &G);
void becomeIdle(Goroutine &G);

/// Parks, where nothing outside the goroutine's bubble can wake it.
template <class Callable> void parkIdle(const char *Reason, Callable Release) {
  park(Reason, [=] {
    Callable Last = Release; // Once it is idle, the keeper may wake a sleeper.
    if (Goroutine *G = currentGoroutine(); G->Within) [[unlikely]]
      becomeIdle(*G);
    Last();
  });
}

inline void parkIdle(const char *Reason, Lock &Held) {
  parkIdle(Reason, [&Held] { Held.unlock(); });
}

} // namespace glassgo::rt

#endif
