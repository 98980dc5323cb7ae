//===- BiasedLock.h - A lock that is free for a thread that runs alone ----===//
// Goroutines that mostly pass messages stay on one thread, which would spend
// two thirds of its time in the atomic instructions that lock channels and its
// run queue. So one thread at a time may be the favourite, and omit them.
//
// The lock has a flag for the favourite and one for all the others. Each side
// sets its own and then looks at the other's, which takes a fence in between.
// The first other thread that comes has the kernel supply the favourite's, and
// from then on the favourite does so itself.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_SCHED_BIASEDLOCK_H
#define GLASSGO_RUNTIME_SCHED_BIASEDLOCK_H

#include "runtime/sched/Lock.h"

namespace glassgo::rt {

/// Call before there is a second thread, when it is quick.
void initFavour();
/// The caller of these two must hold no BiasedLock.
void seekFavour();
void giveUpFavour();

/// Read at every lock, and so on a cache line of its own.
struct alignas(64) FenceRules {
  std::atomic<bool> MayOmit;   ///< The favourite reads this one.
  std::atomic<bool> MustForce; ///< Set until it is sure to see that one clear.
};
inline FenceRules Fence;

/// Zero when unlocked.
class BiasedLock {
  std::atomic<bool> Held[2]; ///< Indexed by IsFavourite.
  void contendAsFavourite();
  void contendAsOther(bool WasHeld);

public:
  void lock() {
    disablePreemption();
    if (locals().IsFavourite) {
      Held[true].store(true, std::memory_order_relaxed);
      std::atomic_signal_fence(std::memory_order_seq_cst);
      if (!Fence.MayOmit || Held[false]) [[unlikely]]
        contendAsFavourite();
    } else if (bool WasHeld = Held[false].exchange(true);
               WasHeld || Fence.MustForce || Held[true]) [[unlikely]] {
      contendAsOther(WasHeld);
    }
  }
  void unlock() {
    Held[locals().IsFavourite].store(false, std::memory_order_release);
    enablePreemption();
  }
};

} // namespace glassgo::rt

#endif
