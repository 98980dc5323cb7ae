//===- Channels.cpp - Channels and select ---------------------------------===//
// A channel is a ring of values and two queues of waiting goroutines. Whoever
// finds a waiter does that waiter's half of the operation too, so a goroutine
// that wakes has nothing left to do. Stacks do not move, which lets the queues
// link records on the waiters' stacks and copy values straight between them.
//
// Receivers wait only if the ring is empty, and senders only if it is full.
// A select waits in many queues, and belongs to whoever first sets its Woken.
//===----------------------------------------------------------------------===//

#include "runtime/sched/Bubbles.h"
#include "runtime/sched/Scheduler.h"
#include "runtime/sched/Timers.h"
#include <algorithm>
#include <cstring>
#include <utility>

namespace glassgo {

struct abi::Sudog {
  rt::Goroutine *G;
  Sudog *Next, *Previous;
  void *Elem;
  bool IsSelect;
  bool Succeeded; ///< False if the channel was closed instead.
};

namespace rt {
namespace {

/// An Hchan leaves a word of its size class over.
struct Channel : Hchan {
  Bubble *MadeIn;
};

Bubble *bubbleOf(Hchan *C) { return static_cast<Channel *>(C)->MadeIn; }
BiasedLock &lockOf(Hchan *C) { return reinterpret_cast<BiasedLock &>(C->lock); }

void enqueue(WaitQueue &Queue, Sudog &W) {
  W.Next = nullptr;
  W.Previous = Queue.last;
  (Queue.last ? Queue.last->Next : Queue.first) = &W;
  Queue.last = &W;
}

/// Does nothing if W has been taken out already.
void remove(WaitQueue &Queue, Sudog &W) {
  if (!W.Previous && Queue.first != &W)
    return;
  (W.Previous ? W.Previous->Next : Queue.first) = W.Next;
  (W.Next ? W.Next->Previous : Queue.last) = W.Previous;
  W.Previous = nullptr;
}

/// Takes the first waiter that no other channel has claimed.
[[gnu::always_inline]] inline Sudog *claim(WaitQueue &Queue) {
  while (Sudog *W = Queue.first) {
    remove(Queue, *W);
    if (Sudog *None = nullptr;
        !W->IsSelect || W->G->Woken.compare_exchange_strong(None, W))
      return W;
  }
  return nullptr;
}

/// To may be null, to drop the value.
[[gnu::always_inline]] inline void copyValue(Hchan *C, void *To,
                                             const void *From) {
  if (!To)
    return;
  if (C->elemsize == 8)
    memcpy(To, From, 8);
  else if (C->elemsize == 16)
    memcpy(To, From, 16);
  else if (C->elemsize)
    memcpy(To, From, C->elemsize);
}

void clearValue(Hchan *C, void *Value) {
  if (Value)
    memset(Value, 0, C->elemsize);
}

/// Returns the ring's slot at Index, and moves Index on.
void *advance(Hchan *C, uint64_t &Index) {
  void *Slot = static_cast<char *>(C->buf) + Index * C->elemsize;
  if (++Index == C->dataqsiz)
    Index = 0;
  return Slot;
}

/// What came of trying an operation on a locked channel.
struct Outcome {
  enum { Blocked, Done, Closed } Status;
  Sudog *Partner; ///< To wake, once the channel is unlocked.

  bool finish() const {
    if (Partner) {
      Partner->Succeeded = true;
      ready(Partner->G);
    }
    return Status == Done;
  }
};

[[gnu::always_inline]] inline Outcome trySend(Hchan *C, const void *Elem) {
  if (C->closed)
    return {Outcome::Closed};
  if (Sudog *Receiver = claim(C->recvq)) {
    copyValue(C, Receiver->Elem, Elem);
    return {Outcome::Done, Receiver};
  }
  if (C->qcount == C->dataqsiz)
    return {Outcome::Blocked};
  copyValue(C, advance(C, C->sendx), Elem);
  ++C->qcount;
  return {Outcome::Done};
}

[[gnu::always_inline]] inline Outcome tryReceive(Hchan *C, void *Elem) {
  Sudog *Sender = claim(C->sendq);
  if (C->qcount) {
    void *Slot = advance(C, C->recvx);
    copyValue(C, Elem, Slot);
    if (Sender) {
      copyValue(C, advance(C, C->sendx), Sender->Elem);
    } else {
      --C->qcount;
      if (C->elemtype->PtrBytes)
        clearValue(C, Slot);
    }
  } else if (Sender) {
    copyValue(C, Elem, Sender->Elem);
  } else if (C->closed) {
    clearValue(C, Elem);
    return {Outcome::Closed};
  } else {
    return {Outcome::Blocked};
  }
  return {Outcome::Done, Sender};
}

/// Parks, and unlocks C. Returns false if C was closed meanwhile.
bool waitIn(WaitQueue &Queue, Hchan *C, const void *Elem, const char *Reason) {
  Sudog Self{.G = currentGoroutine(), .Elem = const_cast<void *>(Elem)};
  enqueue(Queue, Self);
  auto Unlock = [C] { lockOf(C).unlock(); };
  if (bubbleOf(C)) [[unlikely]]
    parkIdle(Reason, Unlock);
  else
    park(Reason, Unlock);
  return Self.Succeeded;
}

[[noreturn]] void waitForever(const char *Reason) {
  parkIdle(Reason, [] {});
  std::unreachable();
}

[[noreturn]] void panicSendOnClosed() {
  currentGoroutine()->Traced = nullptr;
  panicPlain("send on closed channel");
}

/// One execution of a select statement.
class Select {
  SelectCase *Cases;
  unsigned Sends, Count;
  uint16_t *Scratch;
  bool WaitsIdle = false;

  WaitQueue &queueOf(unsigned I) {
    return I < Sends ? Cases[I].c->sendq : Cases[I].c->recvq;
  }

  /// Only a hint, unless the channel is locked. Even then, the waiters it sees
  /// may all have been claimed.
  bool looksReady(unsigned I) {
    const volatile Hchan *C = Cases[I].c;
    return C && ((I < Sends ? C->qcount < C->dataqsiz || C->recvq.first
                            : C->qcount || C->sendq.first) ||
                 C->closed);
  }

  /// One of the cases that look ready, each as likely as another; else -1.
  int choose() {
    unsigned NumReady = 0;
    for (unsigned I = 0; I < Count; ++I) {
      Scratch[NumReady] = I;
      NumReady += looksReady(I);
    }
    return NumReady ? Scratch[NumReady > 1 ? cheapRandomBelow(NumReady) : 0]
                    : -1;
  }

  Outcome attempt(unsigned I) {
    return I < Sends ? trySend(Cases[I].c, Cases[I].elem)
                     : tryReceive(Cases[I].c, Cases[I].elem);
  }

  Selected result(unsigned I, bool Succeeded) {
    if (I < Sends && !Succeeded)
      panicSendOnClosed();
    return {I, I >= Sends && Succeeded};
  }

  void forEachTimer(void (*Fn)(Hchan &)) {
    for (unsigned I = Sends; I < Count; ++I)
      if (Cases[I].c && Cases[I].c->timer)
        Fn(*Cases[I].c);
  }

  /// The cases that have a channel, in the order of the channels' addresses.
  std::span<uint16_t> lockOrder() {
    uint16_t *Begin = Scratch + Count, *End = Begin;
    for (unsigned I = 0; I < Count; ++I)
      if (Cases[I].c)
        *End++ = I;
    std::sort(Begin, End,
              [&](unsigned A, unsigned B) { return Cases[A].c < Cases[B].c; });
    // The first of a channel's cases to wait is served, so shuffle them.
    for (uint16_t *Same = Begin, *I = Begin + 1; I < End; ++I)
      if (Cases[*I].c == Cases[*Same].c)
        std::swap(*I, Same[cheapRandomBelow(I - Same + 1)]);
      else
        Same = I;
    return {Begin, End};
  }

  /// Calls Fn on each channel's lock once, and reads nothing after the last.
  void forEachLock(std::span<uint16_t> Order, void (BiasedLock::*Fn)()) {
    Hchan *Last = nullptr;
    for (unsigned I : Order)
      if (Hchan *C = std::exchange(Last, Cases[I].c); C && C != Last)
        (lockOf(C).*Fn)();
    (lockOf(Last).*Fn)();
  }

  /// Whether only the caller's bubble can make a case ready.
  bool isWithinBubble() {
    bool AllAre = true;
    for (const SelectCase &Case : std::span(Cases, Count))
      if (Case.c) {
        requireBubble(bubbleOf(Case.c),
                      "select on synctest channel from outside bubble");
        AllAre &= bubbleOf(Case.c) != nullptr;
      }
    return AllAre;
  }

  Sudog *wait(std::span<uint16_t> Order, Sudog *Waiters);
  Selected runLocked(bool Block);

public:
  Select(SelectCase *Cases, uint16_t *Scratch, unsigned Sends, unsigned Count)
      : Cases(Cases), Sends(Sends), Count(Count), Scratch(Scratch) {}

  /// A case that can go ahead needs only its own channel's lock.
  Selected run(bool Block) {
    if (HasBubbles) [[unlikely]]
      WaitsIdle = isWithinBubble();
    forEachTimer(updateTimerOf);
    if (int I = choose(); I >= 0) {
      lockOf(Cases[I].c).lock();
      Outcome Tried = attempt(I);
      lockOf(Cases[I].c).unlock();
      if (Tried.Status != Outcome::Blocked)
        return result(I, Tried.finish());
    } else if (!Block && Count == 1) {
      return {-1};
    }
    return runLocked(Block);
  }
};

/// Waits in every queue, and returns the waiter that was served.
Sudog *Select::wait(std::span<uint16_t> Order, Sudog *Waiters) {
  Goroutine *G = currentGoroutine();
  G->Woken.store(nullptr, std::memory_order_relaxed);
  for (unsigned I : Order) {
    Waiters[I] = {.G = G, .Elem = Cases[I].elem, .IsSelect = true};
    enqueue(queueOf(I), Waiters[I]);
  }
  auto Unlock = [=, this] { forEachLock(Order, &BiasedLock::unlock); };
  WaitsIdle ? parkIdle("select", Unlock) : park("select", Unlock);
  Sudog *Served = G->Woken;
  for (unsigned I : Order)
    if (&Waiters[I] != Served) {
      Guard Held(lockOf(Cases[I].c));
      remove(queueOf(I), Waiters[I]);
    }
  return Served;
}

/// That no case is ready must be true of all of them at one moment.
[[gnu::noinline]] Selected Select::runLocked(bool Block) {
  std::span<uint16_t> Order = lockOrder();
  if (Order.empty() && Block)
    waitForever(Count ? "select" : "select (no cases)");
  if (Order.empty())
    return {-1};
  Sudog Few[4];
  Sudog *Waiters =
      Block && Count > std::size(Few) ? allocateScanned<Sudog>(Count) : Few;
  if (Block)
    forEachTimer(watchTimerOf);

  forEachLock(Order, &BiasedLock::lock);
  int Chosen;
  Outcome Tried{Outcome::Blocked};
  while (Tried.Status == Outcome::Blocked && (Chosen = choose()) >= 0)
    Tried = attempt(Chosen);
  bool Succeeded;
  if (Chosen < 0 && Block) {
    Sudog *Served = wait(Order, Waiters);
    Chosen = Served - Waiters;
    Succeeded = Served->Succeeded;
  } else {
    forEachLock(Order, &BiasedLock::unlock);
    Succeeded = Tried.finish();
  }

  if (Block)
    forEachTimer(unwatchTimerOf);
  return Chosen < 0 ? Selected{-1} : result(Chosen, Succeeded);
}

[[gnu::always_inline]] inline bool receive(Hchan *C, void *Elem) {
  lockOf(C).lock();
  Outcome Tried = tryReceive(C, Elem);
  if (Tried.Status == Outcome::Blocked)
    return waitIn(C->recvq, C, Elem, "chan receive");
  lockOf(C).unlock();
  return Tried.finish();
}

[[gnu::noinline]] bool receiveFromTimer(Hchan *C, void *Elem) {
  updateTimerOf(*C);
  watchTimerOf(*C);
  bool Received = receive(C, Elem);
  unwatchTimerOf(*C);
  return Received;
}

} // namespace

bool discardBuffered(Hchan &C) {
  Guard Held(lockOf(&C));
  return C.qcount && tryReceive(&C, nullptr).finish();
}

GO_DEFINE("runtime.chanrecv1", void, chanRecvValue, Hchan *C, void *Elem) {
  chanRecv(C, Elem);
}

} // namespace rt

abi::Hchan *rt::makeChan(const ChanType *T, int64_t Size) {
  uint64_t Bytes;
  if (Size < 0 || __builtin_mul_overflow(Size, T->Elem->Size, &Bytes) ||
      Bytes > MaxAllocation - sizeof(Hchan))
    panicPlain("makechan: size out of range");
  auto *C = allocateScanned<Channel>();
  C->MadeIn = currentBubble();
  C->dataqsiz = Size;
  C->buf = Bytes ? allocate(Bytes, T->Elem) : C;
  C->elemsize = T->Elem->Size;
  C->elemtype = T->Elem;
  return C;
}

void rt::chanSend(Hchan *C, const void *Elem) {
  if (!C)
    waitForever("chan send (nil chan)");
  requireBubble(bubbleOf(C), "send on synctest channel from outside bubble");
  lockOf(C).lock();
  Outcome Tried = trySend(C, Elem);
  bool Blocks = Tried.Status == Outcome::Blocked;
  if (!Blocks)
    lockOf(C).unlock();
  if (!(Blocks ? waitIn(C->sendq, C, Elem, "chan send") : Tried.finish()))
    panicSendOnClosed();
}

bool rt::chanRecv(Hchan *C, void *Elem) {
  if (!C)
    waitForever("chan receive (nil chan)");
  requireBubble(bubbleOf(C), "receive on synctest channel from outside bubble");
  return C->timer ? receiveFromTimer(C, Elem) : receive(C, Elem);
}

void rt::chanClose(Hchan *C) {
  if (!C)
    panicPlain("close of nil channel");
  requireBubble(bubbleOf(C), "close of synctest channel from outside bubble");
  lockOf(C).lock();
  bool WasClosed = std::exchange(C->closed, 1);
  // They are woken last to first, as under gc.
  Sudog *Woken = nullptr;
  for (WaitQueue *Queue : {&C->recvq, &C->sendq})
    while (Sudog *W = claim(*Queue)) {
      if (Queue == &C->recvq)
        clearValue(C, W->Elem);
      W->Next = std::exchange(Woken, W);
    }
  lockOf(C).unlock();
  if (WasClosed)
    panicPlain("close of closed channel");
  while (Woken)
    ready(std::exchange(Woken, Woken->Next)->G);
}

// A timer's channel has a buffer, but must seem not to.
int64_t rt::chanLen(Hchan *C) {
  return C && !C->timer ? std::atomic_ref(C->qcount).load() : 0;
}
int64_t rt::chanCap(Hchan *C) { return C && !C->timer ? C->dataqsiz : 0; }

abi::Selected rt::selectGo(SelectCase *Cases, uint16_t *Scratch, int64_t Sends,
                           int64_t Receives, bool Block) {
  return Select(Cases, Scratch, Sends, Sends + Receives).run(Block);
}

} // namespace glassgo
