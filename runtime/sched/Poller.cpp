//===- Poller.cpp - Wait for file descriptors with epoll ------------------===//
// Package internal/poll tries an operation, waits here if it would block, and
// tries again. So a wait may end for no reason, and anything that concerns a
// waiter, such as a new deadline, is told by calling the descriptor ready.
//
// One idle thread blocks in epoll, until the next timer is due. While none is
// idle, searchers and the monitor ask without blocking.
//===----------------------------------------------------------------------===//

#include "runtime/sched/Scheduler.h"
#include "runtime/sched/Timers.h"
#include <algorithm>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <utility>

namespace glassgo::rt {

std::atomic<unsigned> NumPollWaiters;

/// Reading or writing on one descriptor.
struct Direction {
  Lock Mutex;
  bool IsReady;
  Goroutine *Waiter;
  std::atomic<int64_t> Deadline; ///< Zero if there is none.
};

/// Never freed, because an event for it may still be on its way.
struct PollDescriptor {
  Direction Read, Write;
  std::atomic<bool> IsClosing;
  int File;
  PollDescriptor *NextFree;

  Direction &operator[](int64_t Mode) { return Mode == 'r' ? Read : Write; }
};

namespace {

enum PollResult : int64_t { PollReady, PollClosing, PollTimedOut };

Lock PollerLock;
PollDescriptor *FreeDescriptors;
std::atomic<int> EpollFile = -1;
int WakeFile = -1;

/// When the blocked thread will wake by itself; zero if there is none.
std::atomic<int64_t> BlockedUntil;

int64_t control(int Operation, int File, uint32_t Events, void *Data) {
  epoll_event Event{Events, {Data}};
  return systemCall(SYS_epoll_ctl, EpollFile.load(), Operation, File, &Event);
}

void openPoller() {
  if (EpollFile >= 0)
    return;
  Guard G(PollerLock);
  if (EpollFile >= 0)
    return;
  WakeFile = systemCall(SYS_eventfd2, 0, EFD_CLOEXEC | EFD_NONBLOCK);
  EpollFile = systemCall(SYS_epoll_create1, EPOLL_CLOEXEC);
  if (control(EPOLL_CTL_ADD, WakeFile, EPOLLIN, nullptr))
    fatal("runtime: netpollinit failed");
}

void recycle(PollDescriptor *D) {
  Guard G(PollerLock);
  D->NextFree = std::exchange(FreeDescriptors, D);
}

/// Returns the goroutine that was waiting, which is still counted.
Goroutine *setReady(Direction &D) {
  Guard G(D.Mutex);
  D.IsReady = true;
  return std::exchange(D.Waiter, nullptr);
}

void interrupt(Direction &D) {
  if (Goroutine *G = setReady(D)) {
    ready(G);
    --NumPollWaiters;
  }
}

void queueWaiter(Direction &D) {
  if (Goroutine *G = setReady(D)) {
    G->WaitReason = nullptr;
    GlobalQueue.pushBack(G);
    --NumPollWaiters;
  }
}

void poll(int Milliseconds) {
  epoll_event Events[128];
  int64_t Count = systemCall(SYS_epoll_wait, EpollFile.load(), Events,
                             std::size(Events), Milliseconds);
  for (int64_t I = 0; I < Count; ++I) {
    auto *D = static_cast<PollDescriptor *>(Events[I].data.ptr);
    // A wake-up is for the thread that blocks, so leave it to that one.
    if (uint64_t Wakes; !D && Milliseconds)
      systemCall(SYS_read, WakeFile, &Wakes, sizeof Wakes);
    if (D && Events[I].events & (EPOLLIN | EPOLLRDHUP | EPOLLHUP | EPOLLERR))
      queueWaiter(D->Read);
    if (D && Events[I].events & (EPOLLOUT | EPOLLHUP | EPOLLERR))
      queueWaiter(D->Write);
  }
}

PollResult check(PollDescriptor &D, int64_t Mode) {
  if (D.IsClosing)
    return PollClosing;
  int64_t Deadline = D[Mode].Deadline;
  return Deadline && Deadline <= nanotime() ? PollTimedOut : PollReady;
}

} // namespace

void pollNetwork() {
  if (NumPollWaiters && !BlockedUntil)
    poll(0);
}

bool needsPoller() {
  return (NextTimer != Never || NumPollWaiters) && !BlockedUntil;
}

bool blockInPoller() {
  if (!needsPoller())
    return false;
  openPoller();
  // A timer that is set before this is seen below, and a later one wakes us.
  if (int64_t None = 0; !BlockedUntil.compare_exchange_strong(None, Never))
    return false;
  int64_t Until = NextTimer;
  BlockedUntil = Until;
  int64_t Wait = std::min(Until - nanotime(), 3600 * Second);
  if (Wait > 0)
    poll(std::max<int64_t>(Wait / Millisecond, 1));
  BlockedUntil = 0;
  return true;
}

bool wakePollerBy(int64_t When) {
  int64_t Until = BlockedUntil;
  if (uint64_t One = 1; When < Until)
    systemCall(SYS_write, WakeFile, &One, sizeof One);
  return Until;
}

GO_DEFINE("internal/poll.runtime_pollServerInit", void, pollServerInit) {
  openPoller();
}

GO_DEFINE("internal/poll.runtime_isPollServerDescriptor", bool,
          isPollServerDescriptor, int64_t File) {
  return File == EpollFile || File == WakeFile;
}

GO_DEFINE("internal/poll.runtime_pollClose", void, pollClose,
          PollDescriptor *D) {
  control(EPOLL_CTL_DEL, D->File, 0, nullptr);
  recycle(D);
}

struct Opened {
  PollDescriptor *Descriptor;
  int64_t Error;
};

GO_DEFINE("internal/poll.runtime_pollOpen", Opened, pollOpen, int64_t File) {
  PollDescriptor *D;
  onSystemStack([&] {
    Guard G(PollerLock);
    D = FreeDescriptors
            ? std::exchange(FreeDescriptors, FreeDescriptors->NextFree)
            : orOutOfMemory<PollDescriptor>(calloc(1, sizeof *D));
  });
  D->File = File;
  D->IsClosing = false;
  D->Read.Deadline = D->Write.Deadline = 0;
  int64_t Error = -control(EPOLL_CTL_ADD, File,
                           EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, D);
  if (!Error)
    return {D, 0};
  recycle(D);
  return {nullptr, Error};
}

GO_DEFINE("internal/poll.runtime_pollReset", int64_t, pollReset,
          PollDescriptor *D, int64_t Mode) {
  {
    Guard G((*D)[Mode].Mutex);
    (*D)[Mode].IsReady = false;
  }
  return check(*D, Mode);
}

GO_DEFINE("internal/poll.runtime_pollWait", int64_t, pollWait,
          PollDescriptor *Descriptor, int64_t Mode) {
  if (PollResult Result = check(*Descriptor, Mode))
    return Result;
  Direction &D = (*Descriptor)[Mode];
  Timer Alarm{
      .Fire = [](Timer &T,
                 int64_t) { interrupt(*static_cast<Direction *>(T.Argument)); },
      .Argument = &D,
      .When = D.Deadline};
  bool HasDeadline = Alarm.When;
  if (HasDeadline)
    startTimer(Alarm);
  D.Mutex.lock();
  if (D.IsReady) {
    D.Mutex.unlock();
  } else {
    D.Waiter = currentGoroutine();
    ++NumPollWaiters;
    park("IO wait", D.Mutex);
  }
  if (HasDeadline)
    cancelTimer(Alarm);
  return pollReset(Descriptor, Mode);
}

/// Duration is zero for no deadline. Mode is 'r', 'w' or their sum.
GO_DEFINE("internal/poll.runtime_pollSetDeadline", void, pollSetDeadline,
          PollDescriptor *D, int64_t Duration, int64_t Mode) {
  int64_t Deadline =
      Duration > 0 ? timeAfter(Duration, nanotime()) : Duration != 0;
  for (int64_t Each : {'r', 'w'})
    if (Mode == Each || Mode == 'r' + 'w') {
      (*D)[Each].Deadline = Deadline;
      interrupt((*D)[Each]);
    }
}

GO_DEFINE("internal/poll.runtime_pollUnblock", void, pollUnblock,
          PollDescriptor *D) {
  D->IsClosing = true;
  interrupt(D->Read);
  interrupt(D->Write);
}

} // namespace glassgo::rt
