//===- Goroutine.h - What any part of the runtime may know of goroutines --===//
// Runtime code runs on the calling goroutine's stack and, like Go code, can be
// preempted at any instruction and go on in another thread. The thread's state
// is therefore reached through %gs, one instruction at a time, and anything
// longer is done under NoPreempt or on the thread's own system stack.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_SCHED_GOROUTINE_H
#define GLASSGO_RUNTIME_SCHED_GOROUTINE_H

#include "runtime/abi/Trace.h"
#include "runtime/os/System.h"

namespace glassgo::rt {

struct Bubble;
struct Coroutine;
struct Panic;
struct Thread;

/// The header of a piece of stack, at its lowest address.
struct Segment {
  uintptr_t Top;
  Segment *Previous;
  Segment *Next;    ///< Kept after it is left, for the next deep call.
  uint64_t Total;   ///< The bytes in this segment and those before it.
  uintptr_t LeftAt; ///< The stack pointer, while a later segment is in use.

  /// A prologue lets a frame of under 256 bytes pass the limit. The rest is for
  /// __morestack and for the leaves of libc that LLVM calls.
  static constexpr uint64_t Reserve = 544;
  uintptr_t limit() const { return uintptr_t(this) + Reserve; }
  bool contains(uintptr_t SP) const {
    return uintptr_t(this) < SP && SP <= Top;
  }
};

/// What a goroutine that is not running has on top of its stack. The last two
/// words are a frame record, where a traceback can start.
struct SavedRegisters {
  uintptr_t R15, R14, R13, R12, RBX, RBP, PC;
};

struct Goroutine {
  SavedRegisters *Saved; ///< Null until it first runs.
  Segment *Stack;        ///< The segment that holds Saved.
  DeferFrame *Defers;    ///< The innermost function with a defer statement.
  Panic *Panics;         ///< The innermost panic.
  const FuncVal *Entry;
  const char *WaitReason; ///< As a traceback words it; null if runnable.
  uint64_t Id;            ///< Zero once it has exited.
  uint64_t ParentId;
  uintptr_t CreatorPC; ///< Where the go statement's call returns to.
  Thread *LockedThread;
  Coroutine *RunsFor;         ///< Set if iter.Pull started it.
  std::atomic<Sudog *> Woken; ///< The case of its select that was chosen.
  TraceEvent *Traced;         ///< Its channel operation, under --trace=chan.
  Bubble *Within;             ///< Set under testing/synctest.
  uint16_t ThreadLocks;
  bool IsIdle;   ///< It waits for others in its bubble.
  bool IsSystem; ///< The runtime's own: not counted or shown.
  bool IsInSyscall;
  bool PanicsOnFault;
  uint8_t FipsIndicator, FipsBypass;
};

/// The start of a Thread, where %gs points.
struct ThreadLocals {
  Thread *Self;
  Goroutine *Current;
  Segment *Stack; ///< Null while on the system stack.
  uintptr_t SystemStackTop;
  uint64_t Random;
  uint32_t PreemptOff;
  bool IsFavourite; ///< See BiasedLock.h.
};

[[gnu::always_inline]] inline volatile ThreadLocals __seg_gs &locals() {
  uintptr_t Base = 0;
  return *(volatile ThreadLocals __seg_gs *)Base;
}

inline Goroutine *currentGoroutine() { return locals().Current; }

/// Where LLVM's split-stack prologue looks for the limit.
[[gnu::always_inline]] inline void setStackLimit(uintptr_t Limit) {
  asm volatile("movq %0, %%fs:0x70" ::"re"(Limit) : "memory");
}

inline void disablePreemption() {
  asm volatile("incl %%gs:%c0" ::"i"(offsetof(ThreadLocals, PreemptOff))
               : "memory");
}
inline void enablePreemption() {
  asm volatile("decl %%gs:%c0" ::"i"(offsetof(ThreadLocals, PreemptOff))
               : "memory");
}

/// While one exists the goroutine keeps its thread and no collection starts.
struct NoPreempt {
  NoPreempt() { disablePreemption(); }
  ~NoPreempt() { enablePreemption(); }
  NoPreempt(const NoPreempt &) = delete;
};

/// Saves the goroutine, calls Fn on the system stack, and resumes the goroutine
/// that Fn returns.
void switchGoroutine(Goroutine *(*Fn)(void *), void *Argument);

template <class Callable> void switchGoroutine(Callable Fn) {
  switchGoroutine([](void *F) { return (*static_cast<Callable *>(F))(); }, &Fn);
}

/// Runs Fn, unpreempted, on the thread's stack of 256 KB. The frame chain goes
/// on from there into the goroutine's.
template <class Callable> void onSystemStack(Callable Fn) {
  if (!locals().Stack)
    return Fn();
  switchGoroutine([&] { return Fn(), currentGoroutine(); });
}

/// Makes the segment that holds SP the current one. The caller must then jump
/// to that frame without calling anything.
[[gnu::always_inline]] inline void unwindStackTo(uintptr_t SP) {
  Segment *S = locals().Stack;
  while (SP <= uintptr_t(S) || S->Top < SP)
    S = S->Previous;
  locals().Stack = S;
  setStackLimit(uintptr_t(S) + Segment::Reserve);
}

/// Ends the calling goroutine, without running its deferred calls.
[[noreturn]] void exitGoroutine();

/// Calls Fn on the system stack while every goroutine, the caller too, is saved
/// and stays so.
void withWorldStopped(void (*Fn)(void *), void *Argument);

template <class Callable> void withWorldStopped(Callable Fn) {
  withWorldStopped([](void *F) { (*static_cast<Callable *>(F))(); }, &Fn);
}

/// Visits the goroutines that have not exited. The world must be stopped.
void forEachGoroutine(void (*Fn)(Goroutine &, void *), void *Argument);

template <class Callable> void forEachGoroutine(Callable Fn) {
  forEachGoroutine(
      [](Goroutine &G, void *F) { (*static_cast<Callable *>(F))(G); }, &Fn);
}

/// A Weyl sequence for each thread, mixed by a folded multiplication.
inline uint64_t cheapRandom() {
  uint64_t X = 0x9e3779b97f4a7c15;
  asm volatile("xaddq %0, %%gs:%c1"
               : "+r"(X)
               : "i"(offsetof(ThreadLocals, Random)));
  __uint128_t Product = __uint128_t(X) * (X ^ 0xd1b54a32d192ed03);
  return uint64_t(Product >> 64) ^ uint64_t(Product);
}

inline uint32_t cheapRandomBelow(uint32_t N) {
  return (cheapRandom() >> 32) * N >> 32;
}

} // namespace glassgo::rt

#endif
