//===- Scheduler.h - Threads, processors and the switch between goroutines ===//
// A processor is the right to run Go code; there are GOMAXPROCS of them. A
// thread that holds one runs the goroutines in its queue, and lends it out
// while in a system call. A thread without one touches no Go object.
//
// Every switch is a call of switchGoroutine, whose function ends by naming the
// goroutine to resume. So the scheduler is plain code on the system stack, and
// a goroutine that is not running is always saved in the same way.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_SCHED_SCHEDULER_H
#define GLASSGO_RUNTIME_SCHED_SCHEDULER_H

#include "runtime/memory/Spans.h"
#include "runtime/sched/RunQueue.h"
#include <span>

namespace glassgo::rt {

struct alignas(64) Processor {
  /// Any other status is the address of the thread that is in a system call.
  enum : uintptr_t { Idle, Running, Stopped };
  bool isInSyscall() const { return Status.load() > Stopped; }

  RunQueue Queue;
  Relaxed<uint32_t> Switches;
  /// A goroutine taken from the queue's first place continues a time slice.
  Relaxed<uint32_t> Slices;
  Relaxed<bool> SliceExpired;

  alignas(64) std::atomic<uintptr_t> Status;
  Relaxed<Thread *> Owner;
  Relaxed<uint32_t> Syscalls;
  Relaxed<int64_t> Goroutines; ///< Those started here, less those ended here.
  uint64_t NextId, IdsLeft;
  Segment *SpareStacks; ///< Linked by Previous.
  unsigned NumSpareStacks;

  /// What a thread in search of work saw last.
  struct alignas(64) {
    Relaxed<int64_t> When;
    Relaxed<uint64_t> Tail;
    Relaxed<uint32_t> Switches;
    Relaxed<Goroutine *> First;
  } Seen;

  /// What the monitor saw last.
  struct {
    uint32_t Slices, Syscalls;
    int64_t SliceSince, SyscallSince;
  } Watched;
};

/// How often a thread finds a sync.Mutex locked. Two cores that do little else
/// only pass its cache line to and fro, and are three times slower than one. So
/// the thread then lets its goroutine wait, and naps before it steals another.
struct MutexClashes {
  int64_t Last;
  unsigned InARow;

  void note(int64_t Now) {
    InARow = Now - Last < Microsecond ? InARow + 1 : 0;
    Last = Now;
  }
  bool areIncessant() const { return InARow >= 2; }
};

struct Thread : ThreadLocals {
  Processor *P;
  Processor *Offered; ///< What it is woken with.
  std::atomic<uint32_t> IsWoken;
  bool IsSearching;
  uint8_t VainSearches;       ///< Since it last stole something.
  std::atomic<bool> HasEnded; ///< The record is free for a new thread.
  std::atomic<bool> IsLive;   ///< It has been started, and takes signals.
  std::atomic<bool> OwesCall; ///< See makeOwedCall.
  Relaxed<int> Id;
  void (*Main)();
  void *Exit[5];     ///< Where the thread goes to end.
  Goroutine *Locked; ///< The only goroutine that it may run.
  Thread *Next;      ///< In AllThreads.
  Thread *NextIdle;
  MutexClashes Clashes;
  alignas(RunsOffset) ThreadHeap Heap;
  alignas(64) char SignalStack[64 * KB];
};

inline Thread &currentThread() { return *locals().Self; }

// Scheduler.cpp

extern RunQueue GlobalQueue;

/// Gives up the current goroutine, which is saved, and waits for one to run.
Goroutine *schedule();
/// Queues the current goroutine behind all others, and schedules.
Goroutine *yield();
/// Returns the current goroutine, unless its time or its processor is gone.
Goroutine *continueOrYield();

[[gnu::cold]] void tellParking(TraceEvent &Event, const char *Reason);

/// Suspends the goroutine until it is made ready. Release runs once it is
/// saved, and is the last that may touch its stack.
template <class Callable> void park(const char *Reason, Callable Release) {
  if (TraceEvent *Traced = currentGoroutine()->Traced)
    tellParking(*Traced, Reason);
  switchGoroutine([=] {
    currentGoroutine()->WaitReason = Reason;
    Release();
    return schedule();
  });
}

inline void park(const char *Reason, Lock &Held) {
  park(Reason, [&Held] { Held.unlock(); });
}

/// Makes a parked goroutine the next that this processor runs.
void ready(Goroutine *G);

// Processors.cpp

constexpr unsigned MaxProcessors = 1024;

/// Every processor that has been in use. Those from GOMAXPROCS on are retired
/// by whoever holds them.
std::span<Processor> allProcessors();
bool isRetired(const Processor &P);
void initProcessors();

/// The threads that hold a processor and look for work for it.
extern std::atomic<unsigned> NumSearching;
extern std::atomic<unsigned> NumBusy; ///< The processors that are not idle.
extern Relaxed<unsigned> NumProcessors;
extern Processor *Processors;

void startSearcher();

/// Call after adding work: makes sure that someone will look for it.
inline void ensureSearcher() {
  if (!NumSearching && NumBusy < NumProcessors)
    startSearcher();
}

/// Makes the thread's processor idle, unless the global queue has work.
bool tryReleaseProcessor();
bool tryAcquireProcessor();
/// Has another thread take over P, which is Running.
void handOff(Processor &P);
/// Hands off an idle processor, if there is one.
bool wakeIdleProcessor();
/// Gives the current thread's processor to T, which sleeps.
void passProcessorTo(Thread &T);
/// Sleeps until a processor is passed to this thread.
void awaitProcessor();
/// Likewise, as a thread that anyone may wake.
void sleepIdle();
/// Blocks the monitor for as long as every processor is idle, or until a time.
void awaitActivity(int64_t Until);
/// Takes P from its thread if that is still in a system call.
void retakeFromSyscall(Processor &P);

void enterSyscall();
Goroutine *exitSyscall();

/// Calls Fn, which may block in the kernel, without holding up other
/// goroutines or the collector.
template <class Callable> void runBlocking(Callable Fn) {
  switchGoroutine([=] {
    enterSyscall();
    Fn();
    return exitSyscall();
  });
}

// World.cpp

enum WorldState : uint32_t { WorldRunning, WorldStopped, WorldMarking };
extern std::atomic<uint32_t> World;

void joinStop();
/// Call on the system stack, with a processor, before touching Go objects.
inline void waitForWorld() {
  if (World != WorldRunning) [[unlikely]]
    joinStop();
}

/// Stops every other processor, or else waits out the stop that came first.
bool tryStopWorld();
void stopWorld();
void startWorld();
/// Asks the stopped threads, and some idle ones, to help with marking.
void recruitMarkers();
void startMonitor();

// Bubbles.cpp

void stopBeingIdle(Goroutine &G);

// Goroutines.cpp

/// A goroutine that waits to be made ready. Creator is the frame of the runtime
/// function that the program called.
Goroutine *newGoroutine(const FuncVal *Entry, void *Creator);
/// Starts a goroutine that programs do not see.
void startSystemGoroutine(const FuncVal *Entry);
[[noreturn]] void runMainGoroutine(const FuncVal *Entry);
[[noreturn]] void reportDeadlock();

// Stacks.cpp

/// Gives G, which has never run, a stack on which it will call its Entry.
void attachStack(Goroutine &G);
void detachStack(Goroutine &G);
/// Gives the memory of the stacks that are not in use back.
void dropSpareStacks();
/// The segment after Current, with room for a frame of the given size.
Segment *nextSegment(Segment *Current, uint64_t FrameSize);
/// Whether the instruction is part of a switch of stacks.
bool isSwitchingStacks(uintptr_t PC);
/// Leaves the system stack for good, in favour of G.
[[noreturn]] void resume(Goroutine *G);

// os/Threads.cpp

extern std::atomic<Thread *> AllThreads;

Thread &newThread(void (*Main)());
void startThread(Thread &T);
[[noreturn]] void exitThread();

struct SystemCall {
  uint64_t Number, A, B, C, D, E, F;
  int64_t make() const { return systemCall(Number, A, B, C, D, E, F); }
};

/// Linux keeps the user's identity, and the like, for each thread. If Call
/// succeeds here, a signal has each other thread make it too, in makeOwedCall.
int64_t callInAllThreads(const SystemCall &Call);
void makeOwedCall();

} // namespace glassgo::rt

#endif
