//===- Threads.cpp - Start the program and its threads --------------------===//
// A program starts with one thread, which runs the main goroutine. Others come
// only when there is work for them, so a short program never makes one.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Print.h"
#include "runtime/memory/Collector.h"
#include "runtime/os/Signals.h"
#include "runtime/sched/Scheduler.h"
#include <asm/prctl.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <unistd.h>
#include <utility>

// This header is written for C alone.
#define _Bool bool
extern "C" {
#include <sys/platform/x86.h>
}

namespace glassgo::rt {

std::atomic<Thread *> AllThreads;

GO_FUNC(goMain, "runtime.main", void());

namespace {

constexpr uint64_t SystemStackSize = 256 * KB;

std::atomic<int64_t> NumThreads, MaxThreads = 10000;

/// While this is held, no thread is started.
Lock StartLock;

/// A system call for every thread, and what it gave in the first.
const SystemCall *SharedCall;
int64_t SharedResult;

void checkThreadCount() {
  if (NumThreads > MaxThreads)
    fatalAfter("thread exhaustion", "runtime: program exceeds ",
               uint64_t(MaxThreads), "-thread limit");
}

/// Makes T the calling thread's state, and runs T.Main on what is left of the
/// thread's stack.
[[gnu::no_split_stack]] void *runThread(void *Argument) {
  setStackLimit(0);
  Thread &T = *static_cast<Thread *>(Argument);
  systemCall(SYS_arch_prctl, ARCH_SET_GS, &T);
  T.Self = &T;
  asm("movq %%rsp, %0" : "=r"(T.SystemStackTop));
  T.SystemStackTop = (T.SystemStackTop - 256) & -16;
  T.Id = systemCall(SYS_gettid);
  enableSignals();
  // The frame chain ends here, whatever libc keeps in the frame pointer.
  *static_cast<void **>(__builtin_frame_address(0)) = nullptr;
  if (!__builtin_setjmp(T.Exit))
    T.Main();
  T.HasEnded = true;
  return nullptr;
}

__attribute__((swiftcall)) void runProgram() {
  goMain();
  exitProcess(0);
}

void startRuntime() {
  // Each further arena would reserve 64 MB of address space.
  mallopt(M_ARENA_MAX, 1);
  initFavour();
  initProcessors();
  initAllocator();
  initCollector();
  static const FuncVal Entry{reinterpret_cast<void *>(runProgram)};
  runMainGoroutine(&Entry);
}

} // namespace

Thread &newThread(void (*Main)()) {
  ++NumThreads;
  checkThreadCount();
  Thread *T = AllThreads;
  while (T && !(T->HasEnded && T->HasEnded.exchange(false)))
    T = T->Next;
  if (!T) {
    T = orOutOfMemory<Thread>(mapMemory(sizeof(Thread)));
    T->Random = AllThreads
                    ? cheapRandom()
                    : *reinterpret_cast<uint64_t *>(getauxval(AT_RANDOM) + 8);
    for (T->Next = AllThreads; !AllThreads.compare_exchange_weak(T->Next, T);) {
    }
  }
  T->Main = Main;
  return *T;
}

void startThread(Thread &T) {
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, SystemStackSize);
  pthread_attr_setdetachstate(&Attributes, PTHREAD_CREATE_DETACHED);
  Guard G(StartLock);
  T.IsLive = true;
  // The thread can take no signal until it has its own state.
  blockSignals();
  pthread_t Handle;
  if (uint64_t Error = pthread_create(&Handle, &Attributes, runThread, &T))
    fatalAfter("newosproc", "runtime: failed to create new OS thread (have ",
               uint64_t(NumThreads - 1), " already; errno=", Error,
               ")\nruntime: may need to increase max user processes "
               "(ulimit -u)");
  unblockSignals();
}

void exitThread() {
  giveUpFavour();
  Thread &T = currentThread();
  // The first thread stands for the process, in /proc and for its parent.
  while (T.Id == systemCall(SYS_getpid))
    sleepThread(3600 * Second);
  blockSignals();
  T.IsLive = false;
  T.Id = 0;
  T.P = nullptr;
  T.Locked = T.Current = nullptr;
  --NumThreads;
  __builtin_longjmp(T.Exit, 1);
}

GO_DEFINE("runtime/debug.setMaxThreads", int64_t, setMaxThreads, int64_t Max) {
  int64_t Old = MaxThreads.exchange(Max);
  checkThreadCount();
  return Old;
}

void makeOwedCall() {
  if (!currentThread().OwesCall)
    return;
  if (SharedCall->make() != SharedResult)
    fatal("AllThreadsSyscall6 results differ between threads; runtime "
          "corrupted");
  currentThread().OwesCall = false;
}

int64_t callInAllThreads(const SystemCall &Call) {
  int64_t Result;
  withWorldStopped([&] {
    Guard G(StartLock);
    SharedCall = &Call;
    Result = SharedResult = Call.make();
    for (Thread *T = AllThreads; T && !isSystemError(Result); T = T->Next) {
      T->OwesCall = T != &currentThread();
      for (unsigned Attempt = 0; T->OwesCall && T->IsLive; backOff(Attempt++))
        preempt(*T);
      T->OwesCall = false;
    }
  });
  return Result;
}

} // namespace glassgo::rt

using namespace glassgo::rt;

int main(int, char **Arguments, char **Environment) {
  keepArguments(Arguments, Environment);
  initSignals();
  Thread &First = newThread(startRuntime);
  First.IsLive = true;
  runThread(&First);
}

#ifdef __AVX2__
/// Runs before any code that was compiled for GOAMD64=v3.
[[gnu::constructor, gnu::target("arch=x86-64")]] static void checkProcessor() {
  if (CPU_FEATURE_PRESENT(AVX2) && CPU_FEATURE_PRESENT(BMI2) &&
      CPU_FEATURE_PRESENT(FMA))
    return;
  static constexpr char Message[] =
      "This program can only be run on AMD64 "
      "processors with v3 microarchitecture support.\n";
  _exit(write(STDERR_FILENO, Message, sizeof Message - 1) != 0);
}
#endif
