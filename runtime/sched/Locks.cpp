//===- Locks.cpp - Wait for a lock, and choose the favourite thread -------===//

#include "runtime/builtin/Panic.h"
#include "runtime/sched/BiasedLock.h"
#include <algorithm>
#include <linux/membarrier.h>

namespace glassgo::rt {

void backOff(unsigned Attempt) {
  if (Attempt < 200)
    for (unsigned I = 0; I <= std::min(Attempt, 8u); ++I)
      __builtin_ia32_pause();
  else if (Attempt < 400)
    systemCall(SYS_sched_yield);
  else
    sleepThread(20 * Microsecond);
}

template <class Word> static void spinToTake(std::atomic<Word> &Held) {
  for (unsigned Attempt = 0; Held || Held.exchange(1);)
    backOff(Attempt++);
}

static void spinWhile(std::atomic<bool> &Held) {
  for (unsigned Attempt = 0; Held;)
    backOff(Attempt++);
}

void Lock::lockContended() { spinToTake(Held); }

namespace {

/// Forcing a fence interrupts other cores, and takes some microseconds.
constexpr int64_t PauseAfterFence = Millisecond;

Lock FavourLock;
std::atomic<bool> CanBeFavoured; ///< The kernel can help, and no thread is.
std::atomic<int64_t> PausedUntil;

void forceFence() {
  Guard G(FavourLock);
  if (!Fence.MustForce)
    return;
  Fence.MayOmit = false;
  if (systemCall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED))
    fatal("runtime: membarrier failed");
  Fence.MustForce = false;
  PausedUntil = nanotime() + PauseAfterFence;
}

} // namespace

void initFavour() {
  CanBeFavoured =
      !systemCall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED);
}

void seekFavour() {
  if (!CanBeFavoured || nanotime() < PausedUntil)
    return;
  Guard G(FavourLock);
  if (CanBeFavoured.exchange(false))
    locals().IsFavourite = Fence.MayOmit = Fence.MustForce = true;
}

void giveUpFavour() {
  if (!locals().IsFavourite)
    return;
  Guard G(FavourLock);
  locals().IsFavourite = Fence.MustForce = false;
  CanBeFavoured = true;
}

/// If both sides have set their flags, this is the one that gives way.
void BiasedLock::contendAsFavourite() {
  while (Held[true].exchange(true), Held[false]) {
    Held[true] = false;
    spinWhile(Held[false]);
  }
}

void BiasedLock::contendAsOther(bool WasHeld) {
  if (WasHeld)
    spinToTake(Held[false]);
  if (Fence.MustForce)
    forceFence();
  spinWhile(Held[true]);
}

} // namespace glassgo::rt
