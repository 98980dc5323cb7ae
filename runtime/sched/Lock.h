//===- Lock.h - Mutual exclusion inside the runtime -----------------------===//
// A holder cannot be preempted and never blocks, so waiters spin, and releasing
// is a plain store. Locks are taken in this order: timers, a channel or another
// wait queue, the scheduler, a run queue, the heap. See also BiasedLock.h.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_SCHED_LOCK_H
#define GLASSGO_RUNTIME_SCHED_LOCK_H

#include "runtime/sched/Goroutine.h"

namespace glassgo::rt {

/// Waits a little, and longer as Attempt grows.
void backOff(unsigned Attempt);

/// One word, which is zero when unlocked.
class Lock {
  std::atomic<uintptr_t> Held;
  void lockContended();

public:
  void lock() {
    disablePreemption();
    if (Held.exchange(1, std::memory_order_acquire)) [[unlikely]]
      lockContended();
  }
  void unlock() {
    Held.store(0, std::memory_order_release);
    enablePreemption();
  }
};

template <class Lockable> class Guard {
  Lockable &Guarded;

public:
  explicit Guard(Lockable &L) : Guarded(L) { L.lock(); }
  ~Guard() { Guarded.unlock(); }
  Guard(const Guard &) = delete;
};

} // namespace glassgo::rt

#endif
