//===- RunQueue.h - Goroutines that wait for a processor ------------------===//
// A ring that grows, and one place ahead of it for the goroutine that was woken
// last: it usually continues the waker's work, with that work still in cache.
// Head and Tail only count up, so an observer can tell how long entries wait.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_SCHED_RUNQUEUE_H
#define GLASSGO_RUNTIME_SCHED_RUNQUEUE_H

#include "runtime/sched/BiasedLock.h"

namespace glassgo::rt {

/// An atomic whose accesses order nothing: a hint, or a value under a lock that
/// others may glance at.
template <class T> class Relaxed {
  std::atomic<T> Value;

public:
  operator T() const { return Value.load(std::memory_order_relaxed); }
  T operator=(T New) {
    return Value.store(New, std::memory_order_relaxed), New;
  }
};

class RunQueue {
  BiasedLock Mutex;
  Relaxed<Goroutine *> First;
  Relaxed<uint64_t> Head, Tail;
  Goroutine **Ring;
  uint64_t Capacity; ///< A power of two.

  Goroutine *&at(uint64_t Index) { return Ring[Index & (Capacity - 1)]; }
  void grow();

  void append(Goroutine *G) {
    if (Tail - Head == Capacity) [[unlikely]]
      grow();
    at(Tail) = G;
    Tail = Tail + 1;
  }

public:
  uint64_t head() const { return Head; }
  uint64_t tail() const { return Tail; }
  Goroutine *first() const { return First; }
  bool looksEmpty() const { return !First && Head == Tail; }

  /// Sees every push whose caller did not see what was stored before this call.
  bool isEmpty() {
    Guard G(Mutex);
    return looksEmpty();
  }

  void pushBack(Goroutine *G) {
    Guard Held(Mutex);
    append(G);
  }

  void pushFirst(Goroutine *G) {
    Guard Held(Mutex);
    if (First)
      append(First);
    First = G;
  }

  Goroutine *popFirst() {
    if (!First)
      return nullptr;
    Guard Held(Mutex);
    Goroutine *G = First;
    First = nullptr;
    return G;
  }

  Goroutine *popRing() {
    if (Head == Tail)
      return nullptr;
    Guard Held(Mutex);
    if (Head == Tail)
      return nullptr;
    Head = Head + 1;
    return at(Head - 1);
  }

  /// Moves the older half of Victim's ring here, or a good part of it.
  void stealFrom(RunQueue &Victim);
};

} // namespace glassgo::rt

#endif
