//===- Processors.cpp - Pass processors between threads -------------------===//
// A processor becomes idle, and stops being so, under one lock. Whoever makes
// the last one idle can therefore tell that nothing will ever run again.
//
// A system call costs no more than marking the processor and unmarking it. Only
// if the call lasts does the monitor give the processor to another thread.
//===----------------------------------------------------------------------===//

#include "runtime/sched/Scheduler.h"
#include "runtime/sched/Timers.h"
#include <algorithm>
#include <utility>

namespace glassgo::rt {

std::atomic<unsigned> NumSearching, NumBusy;
Relaxed<unsigned> NumProcessors;
Processor *Processors;

namespace {

Relaxed<unsigned> NumEverUsed;

Lock IdleLock;
Thread *IdleThreads;
int NumBlocked; ///< In system calls, with their processors taken.
std::atomic<uint32_t> MonitorIsAsleep;

Processor *takeIdleProcessor() {
  for (Processor &P : std::span(Processors, NumProcessors))
    if (P.Status == Processor::Idle) {
      P.Status = Processor::Running;
      P.SliceExpired = false;
      ++NumBusy;
      if (MonitorIsAsleep) {
        MonitorIsAsleep = false;
        futexWake(MonitorIsAsleep);
      }
      return &P;
    }
  return nullptr;
}

bool bind(Thread &T, Processor *P) {
  if (P)
    P->Owner = &T;
  return (T.P = P);
}

void wake(Thread &T, Processor &P) {
  P.Owner = &T;
  T.Offered = &P;
  T.IsWoken = true;
  futexWake(T.IsWoken);
}

/// The thread has been counted as searching.
void startSearcherOn(Processor &P) {
  Thread *T;
  {
    Guard G(IdleLock);
    if ((T = IdleThreads))
      IdleThreads = T->NextIdle;
  }
  if (T) {
    T->IsSearching = true;
    return wake(*T, P);
  }
  T = &newThread([] { resume(schedule()); });
  T->IsSearching = true;
  bind(*T, &P);
  startThread(*T);
}

void setProcessors(unsigned Count) {
  NumProcessors = std::min(Count, MaxProcessors);
  NumEverUsed = std::max<unsigned>(NumEverUsed, NumProcessors);
}

} // namespace

std::span<Processor> allProcessors() { return {Processors, NumEverUsed}; }

bool isRetired(const Processor &P) { return &P >= Processors + NumProcessors; }

void initProcessors() {
  Processors =
      orOutOfMemory<Processor>(mapMemory(MaxProcessors * sizeof(Processor)));
  int Wanted = startupNumber("GOMAXPROCS", 0), Usable = countCPUs();
  setProcessors(Wanted > 0 ? Wanted : Usable);
  tryAcquireProcessor();
}

void startSearcher() {
  onSystemStack([] {
    IdleLock.lock();
    Processor *P = NumSearching ? nullptr : takeIdleProcessor();
    NumSearching += P != nullptr;
    IdleLock.unlock();
    if (P)
      startSearcherOn(*P);
  });
}

void handOff(Processor &P) {
  ++NumSearching;
  startSearcherOn(P);
}

bool wakeIdleProcessor() {
  IdleLock.lock();
  Processor *P = takeIdleProcessor();
  IdleLock.unlock();
  if (P)
    handOff(*P);
  return P;
}

bool tryAcquireProcessor() {
  Guard G(IdleLock);
  return bind(currentThread(), takeIdleProcessor());
}

bool tryReleaseProcessor() {
  Thread &T = currentThread();
  Guard G(IdleLock);
  // A waiter is queued before it stops being counted, so read in this order.
  bool MayBeWoken = NumPollWaiters;
  bool HasWork = !GlobalQueue.isEmpty();
  if (HasWork && !isRetired(*T.P))
    return false;
  std::exchange(T.P, nullptr)->Status = Processor::Idle;
  if (!--NumBusy && !MayBeWoken && !HasWork && !NumBlocked &&
      NextTimer == Never)
    reportDeadlock();
  return true;
}

void passProcessorTo(Thread &T) {
  wake(T, *std::exchange(currentThread().P, nullptr));
}

void awaitProcessor() {
  Thread &T = currentThread();
  while (!T.IsWoken.exchange(false))
    futexWait(T.IsWoken, false);
  T.P = T.Offered;
}

void sleepIdle() {
  {
    Guard G(IdleLock);
    currentThread().NextIdle = std::exchange(IdleThreads, &currentThread());
  }
  awaitProcessor();
}

void awaitActivity(int64_t Until) {
  if (NumBusy)
    return;
  {
    Guard G(IdleLock);
    MonitorIsAsleep = !NumBusy;
  }
  for (int64_t Now; MonitorIsAsleep && (Now = nanotime()) < Until;)
    futexWait(MonitorIsAsleep, true, Until - Now);
}

void enterSyscall() {
  giveUpFavour();
  Thread &T = currentThread();
  currentGoroutine()->WaitReason = "syscall";
  T.P->Syscalls = T.P->Syscalls + 1;
  T.P->Status.store(uintptr_t(&T), std::memory_order_release);
}

Goroutine *exitSyscall() {
  Thread &T = currentThread();
  currentGoroutine()->WaitReason = nullptr;
  if (uintptr_t Lent = uintptr_t(&T);
      !T.P->Status.compare_exchange_strong(Lent, Processor::Running)) {
    Guard G(IdleLock);
    --NumBlocked;
    if (!bind(T, takeIdleProcessor()))
      GlobalQueue.pushBack(currentGoroutine());
  }
  return T.P ? continueOrYield() : schedule();
}

void retakeFromSyscall(Processor &P) {
  uintptr_t Lent = P.Status;
  if (Lent <= Processor::Stopped ||
      !P.Status.compare_exchange_strong(Lent, Processor::Running))
    return;
  {
    Guard G(IdleLock);
    ++NumBlocked;
  }
  handOff(P);
}

GO_DEFINE("runtime.GOMAXPROCS", int64_t, goMaxProcs, int64_t Count) {
  int64_t Old = NumProcessors;
  if (Count > 0 && Count != Old)
    withWorldStopped([&] {
      {
        Guard G(IdleLock);
        setProcessors(std::min<int64_t>(Count, MaxProcessors));
      }
      if (Count > Old)
        ensureSearcher();
    });
  return Old;
}

} // namespace glassgo::rt
