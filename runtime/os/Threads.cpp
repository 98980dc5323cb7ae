//===- Threads.cpp - Start the program and its threads --------------------===//
// A program starts with one thread, which runs the main goroutine. Others come
// only when there is work for them, so a short program never makes one.
//===----------------------------------------------------------------------===//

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
  initProcessors();
  initAllocator();
  initCollector();
  static const FuncVal Entry{reinterpret_cast<void *>(runProgram)};
  runMainGoroutine(&Entry);
}

} // namespace

Thread &newThread(void (*Main)()) {
  if (++NumThreads > MaxThreads)
    fatal("thread exhaustion");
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
  // The thread can take no signal until it has its own state.
  blockSignals();
  if (pthread_t Handle; pthread_create(&Handle, &Attributes, runThread, &T))
    fatal("runtime: failed to create new OS thread");
  unblockSignals();
}

void exitThread() {
  blockSignals();
  Thread &T = currentThread();
  // The first thread stands for the process, in /proc and for its parent.
  while (T.Id == systemCall(SYS_getpid))
    sleepThread(3600 * Second);
  T.Id = 0;
  T.P = nullptr;
  T.Locked = T.Current = nullptr;
  --NumThreads;
  __builtin_longjmp(T.Exit, 1);
}

GO_DEFINE("runtime/debug.setMaxThreads", int64_t, setMaxThreads, int64_t Max) {
  return MaxThreads.exchange(Max);
}

} // namespace glassgo::rt

using namespace glassgo::rt;

int main(int, char **Arguments, char **Environment) {
  keepArguments(Arguments, Environment);
  initSignals();
  runThread(&newThread(startRuntime));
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
