//===- Bubbles.cpp - Run a bubble, and keep its clock ---------------------===//
// The goroutine that makes a bubble stays as its keeper, and sleeps while any
// member is awake. The last member to become idle does not take itself off the
// count, but hands its place there to the keeper. So the count is never zero,
// and the keeper is woken exactly once each time that it sleeps.
//===----------------------------------------------------------------------===//

#include "runtime/sched/Bubbles.h"
#include <utility>

namespace glassgo::rt {

Relaxed<bool> HasBubbles;

/// Midnight UTC on 1 January 2000.
constexpr int64_t StartOfTime = 946684800 * Second;

static void countOneAsleep(Bubble &B) {
  for (uint64_t Awake = B.NumAwake; Awake > 1;)
    if (B.NumAwake.compare_exchange_weak(Awake, Awake - 1))
      return;
  ready(B.Keeper);
}

void joinBubble(Goroutine &G, Bubble &B) {
  G.Within = &B;
  G.IsIdle = true;
  ++B.NumMembers;
}

void leaveBubble(Goroutine &G) {
  Bubble &B = *std::exchange(G.Within, nullptr);
  if (B.First == &G)
    B.First = nullptr;
  --B.NumMembers;
  countOneAsleep(B);
}

void becomeIdle(Goroutine &G) {
  G.IsIdle = true;
  countOneAsleep(*G.Within);
}

void stopBeingIdle(Goroutine &G) {
  G.IsIdle = false;
  ++G.Within->NumAwake;
}

/// Gives the members, who are all idle, a reason to go on, if there is any.
static bool rouse(Bubble &B) {
  if (B.Timers.next() <= B.Now) {
    runDueTimers(B);
  } else if (Goroutine *Waiter = B.Waiter.exchange(nullptr)) {
    ready(Waiter);
  } else if (B.First && B.Timers.next() != Never) {
    B.Now = B.Timers.next();
    runDueTimers(B);
  } else {
    return false;
  }
  return true;
}

enum Ending : int64_t { AllExited, AllBlocked, SomeLeftBehind };

GO_DEFINE("internal/synctest.runBubble", Ending, runBubble,
          const FuncVal *Body) {
  static std::atomic<uint64_t> NumMade;
  HasBubbles = true;
  startMonitor();
  Bubble &B = *allocateScanned<Bubble>();
  B.Id = ++NumMade;
  B.Now = StartOfTime;
  B.NumAwake = 1;
  B.Keeper = currentGoroutine();
  B.Keeper->Within = &B;
  B.First = newGoroutine(Body, __builtin_frame_address(0));
  ready(B.First);
  do
    park("synctest.Run", [&B] { countOneAsleep(B); });
  while (rouse(B));
  B.Keeper->Within = nullptr;
  return !B.NumMembers ? AllExited : B.First ? AllBlocked : SomeLeftBehind;
}

/// Returns false at once if another member is waiting already.
GO_DEFINE("internal/synctest.awaitIdleness", bool, awaitIdleness) {
  if (Goroutine *None = nullptr;
      !currentBubble()->Waiter.compare_exchange_strong(None,
                                                       currentGoroutine()))
    return false;
  parkIdle("synctest.Wait", [] {});
  return true;
}

GO_DEFINE("internal/synctest.currentBubble", Bubble *, bubbleOfCaller) {
  return currentBubble();
}

GO_DEFINE("time.runtimeIsBubbled", bool, isInBubble) { return currentBubble(); }
GO_ALIAS("internal/synctest.IsInBubble", "time.runtimeIsBubbled");

GO_DEFINE("time.runtimeNano", int64_t, callersNanotime) {
  Bubble *B = currentBubble();
  return B ? B->Now : nanotime();
}

/// A bubble's times have no monotonic reading, so they can be compared with
/// those from outside.
GO_DEFINE("time.runtimeNow", Instant, callersNow) {
  Bubble *B = currentBubble();
  return B ? Instant{B->Now / Second, B->Now % Second, 0} : now();
}

} // namespace glassgo::rt
