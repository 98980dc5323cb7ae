//===- Semaphores.cpp - Where the types of package sync wait --------------===//
// A semaphore is a bare counter in Go's memory, so its waiters are kept here,
// by its address. The address's hash picks a bucket and then, a bit at a time,
// a path down the bucket's tree, which is thus balanced without any effort.
// A node is the first waiter for an address, and leads a queue of the others.
//===----------------------------------------------------------------------===//

#include "runtime/sched/Bubbles.h"
#include "runtime/sched/Scheduler.h"
#include <utility>

namespace glassgo::rt {

using Semaphore = std::atomic<uint32_t>;

/// On the stack of the goroutine that waits.
struct Waiter {
  Goroutine *G;
  Waiter *Next;
  uintptr_t Key; ///< A semaphore's address, or a ticket.
  Waiter *Last;  ///< This and Children are valid in the first of a queue.
  Waiter *Children[2];
  bool WasHanded; ///< The releaser has taken one from the counter for it.
};

namespace {

constexpr unsigned BucketBits = 6;

uint64_t hashOf(Semaphore *S) { return uintptr_t(S) * 0x9e3779b97f4a7c15; }

struct alignas(64) Bucket {
  Lock Mutex;
  Waiter *Root;
  std::atomic<uint64_t> NumWaiters;

  Waiter *&find(Semaphore *S) {
    Waiter **Link = &Root;
    for (uint64_t Path = hashOf(S) << BucketBits;
         *Link && (*Link)->Key != uintptr_t(S); Path <<= 1)
      Link = &(*Link)->Children[Path >> 63];
    return *Link;
  }

  static void replace(Waiter *&Link, Waiter &New) {
    std::ranges::copy(Link->Children, New.Children);
    Link = &New;
  }

  void add(Semaphore *S, Waiter &W, bool AtFront) {
    W = {.G = currentGoroutine(), .Key = uintptr_t(S), .Last = &W};
    Waiter *&First = find(S);
    if (!First) {
      First = &W;
    } else if (AtFront) {
      W.Next = First;
      W.Last = First->Last;
      replace(First, W);
    } else {
      std::exchange(First->Last, &W)->Next = &W;
    }
  }

  Waiter *take(Semaphore *S) {
    Waiter *&Link = find(S), *First = Link;
    if (!First)
      return nullptr;
    --NumWaiters;
    if (First->Next) {
      First->Next->Last = First->Last;
      replace(Link, *First->Next);
      return First;
    }
    // Any leaf below shares the path this far, so it can stand here.
    Waiter **Leaf = &Link;
    while ((*Leaf)->Children[0] || (*Leaf)->Children[1])
      Leaf = &(*Leaf)->Children[!(*Leaf)->Children[0]];
    if (Waiter *Moved = std::exchange(*Leaf, nullptr); Moved != First)
      replace(Link, *Moved);
    return First;
  }
} Buckets[1 << BucketBits];

Bucket &bucketOf(Semaphore *S) {
  return Buckets[hashOf(S) >> (64 - BucketBits)];
}

bool tryAcquire(Semaphore *S) {
  for (uint32_t Count = *S; Count;)
    if (S->compare_exchange_weak(Count, Count - 1))
      return true;
  return false;
}

void acquire(Semaphore *S, bool AtFront, const char *Reason,
             bool WaitsIdle = false) {
  Bucket &B = bucketOf(S);
  for (Waiter Self; !tryAcquire(S); AtFront = true) {
    B.Mutex.lock();
    // Either this sees a release, or that release sees a waiter.
    ++B.NumWaiters;
    if (tryAcquire(S)) {
      --B.NumWaiters;
      return B.Mutex.unlock();
    }
    B.add(S, Self, AtFront);
    WaitsIdle ? parkIdle(Reason, B.Mutex) : park(Reason, B.Mutex);
    if (Self.WasHanded)
      return;
  }
}

void wake(Goroutine *G) {
  if (G->IsIdle) [[unlikely]]
    requireBubble(G->Within,
                  "semaphore wake of synctest goroutine from outside bubble");
  ready(G);
}

} // namespace

/// With HandOver, the first waiter gets the count and the rest of the slice.
GO_DEFINE("sync.runtime_Semrelease", void, release, Semaphore *S,
          bool HandOver) {
  Bucket &B = bucketOf(S);
  ++*S;
  if (!B.NumWaiters)
    return;
  B.Mutex.lock();
  Waiter *W = B.take(S);
  B.Mutex.unlock();
  if (!W)
    return;
  bool WasHanded = W->WasHanded = HandOver && tryAcquire(S);
  wake(W->G);
  if (WasHanded && !locals().PreemptOff && locals().Stack)
    park(nullptr,
         [] { currentThread().P->Queue.pushBack(currentGoroutine()); });
}
GO_ALIAS("internal/sync.runtime_Semrelease", "sync.runtime_Semrelease");

GO_DEFINE("runtime.semrelease", void, releasePlainly, Semaphore *S) {
  release(S, false);
}
GO_ALIAS("internal/poll.runtime_Semrelease", "runtime.semrelease");

GO_DEFINE("runtime.semacquire", void, acquirePlainly, Semaphore *S) {
  acquire(S, false, "semacquire");
}
GO_ALIAS("sync.runtime_Semacquire", "runtime.semacquire");
GO_ALIAS("internal/poll.runtime_Semacquire", "runtime.semacquire");

GO_DEFINE("sync.runtime_SemacquireWaitGroup", void, acquireWaitGroup,
          Semaphore *S, bool IsWithinBubble) {
  acquire(S, false, "sync.WaitGroup.Wait", IsWithinBubble);
}

GO_DEFINE("internal/sync.runtime_SemacquireMutex", void, acquireMutex,
          Semaphore *S, bool AtFront) {
  acquire(S, AtFront, "sync.Mutex.Lock");
}

GO_DEFINE("sync.runtime_SemacquireRWMutex", void, acquireForWriting,
          Semaphore *S, bool AtFront) {
  acquire(S, AtFront, "sync.RWMutex.Lock");
}

GO_DEFINE("sync.runtime_SemacquireRWMutexR", void, acquireForReading,
          Semaphore *S, bool AtFront) {
  acquire(S, AtFront, "sync.RWMutex.RLock");
}

/// Spinning pays if the holder may be running and there is nothing else to do.
GO_DEFINE("internal/sync.runtime_canSpin", bool, canSpin, int64_t Spins) {
  NoPreempt Pinned;
  Thread &T = currentThread();
  if (NumBusy <= NumSearching + 1)
    return false;
  if (!Spins)
    T.Clashes.note(nanotime());
  return Spins < 4 && !T.Clashes.areIncessant() && T.P->Queue.looksEmpty();
}

GO_DEFINE("runtime.procyield", void, pause, uint32_t Count) {
  while (Count--)
    __builtin_ia32_pause();
}

GO_DEFINE("internal/sync.runtime_doSpin", void, spin) {
  pause(30);
  NoPreempt Pinned;
  currentThread().Clashes.Last = nanotime();
}

/// The inside of a sync.Cond. A waiter takes a ticket while it still holds the
/// program's lock, so it may be notified before it has begun to wait.
struct NotifyList {
  std::atomic<uint32_t> NextTicket, NextToNotify;
  Lock Mutex;
  Waiter *First, *Last;
};

GO_DEFINE("sync.runtime_notifyListCheck", void, checkNotifyList,
          uint64_t Size) {
  if (Size != sizeof(NotifyList))
    fatal("bad notifyList size");
}

GO_DEFINE("sync.runtime_notifyListAdd", uint32_t, takeTicket, NotifyList *L) {
  return L->NextTicket++;
}

GO_DEFINE("sync.runtime_notifyListWait", void, awaitTicket, NotifyList *L,
          uint32_t Ticket) {
  L->Mutex.lock();
  if (int32_t(Ticket - L->NextToNotify) < 0)
    return L->Mutex.unlock();
  Waiter Self{.G = currentGoroutine(), .Key = Ticket};
  (L->Last ? L->Last->Next : L->First) = &Self;
  L->Last = &Self;
  parkIdle("sync.Cond.Wait", L->Mutex);
}

GO_DEFINE("sync.runtime_notifyListNotifyOne", void, notifyOne, NotifyList *L) {
  if (L->NextTicket == L->NextToNotify)
    return;
  Guard G(L->Mutex);
  if (L->NextTicket == L->NextToNotify)
    return;
  uint32_t Ticket = L->NextToNotify++;
  for (Waiter *Previous = nullptr, *W = L->First; W;
       Previous = std::exchange(W, W->Next))
    if (W->Key == Ticket) {
      (Previous ? Previous->Next : L->First) = W->Next;
      if (L->Last == W)
        L->Last = Previous;
      return wake(W->G);
    }
}

GO_DEFINE("sync.runtime_notifyListNotifyAll", void, notifyAll, NotifyList *L) {
  if (L->NextTicket == L->NextToNotify)
    return;
  Guard G(L->Mutex);
  L->NextToNotify = L->NextTicket.load();
  L->Last = nullptr;
  while (L->First)
    wake(std::exchange(L->First, L->First->Next)->G);
}

} // namespace glassgo::rt
