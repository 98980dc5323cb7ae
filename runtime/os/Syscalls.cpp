//===- Syscalls.cpp - What package syscall has in assembly ----------------===//
// The library brackets a call that may block with entersyscall and exitsyscall,
// and runs Go code in between. Here those two only set a flag, and the
// processor is lent for the instruction alone, with the goroutine saved.
//===----------------------------------------------------------------------===//

#include "runtime/os/Signals.h"
#include "runtime/sched/Scheduler.h"
#include <sched.h>

namespace glassgo::rt {

struct SyscallResult {
  uint64_t First, Second, Error;
};

struct ValueOrError {
  uint64_t Value, Error;
};

static ValueOrError split(int64_t Result) {
  return isSystemError(Result) ? ValueOrError{~uint64_t(0), uint64_t(-Result)}
                               : ValueOrError{uint64_t(Result), 0};
}

GO_DEFINE("runtime.entersyscall", void, noteMayBlock) {
  currentGoroutine()->IsInSyscall = true;
}

GO_DEFINE("runtime.exitsyscall", void, noteWillNotBlock) {
  currentGoroutine()->IsInSyscall = false;
}

/// The arguments stay on the goroutine's stack, and so keep their objects.
GO_DEFINE("internal/runtime/syscall/linux.Syscall6", SyscallResult, syscall6,
          uint64_t Number, uint64_t A, uint64_t B, uint64_t C, uint64_t D,
          uint64_t E, uint64_t F) {
  int64_t Result;
  auto Call = [=, &Result] { Result = systemCall(Number, A, B, C, D, E, F); };
  if (currentGoroutine()->IsInSyscall)
    runBlocking(Call);
  else
    Call();
  auto [Value, Error] = split(Result);
  return {Value, 0, Error};
}

GO_DEFINE("syscall.rawSyscallNoError", ValueOrError, syscallNoError,
          uint64_t Number, uint64_t A, uint64_t B, uint64_t C) {
  return {uint64_t(systemCall(Number, A, B, C)), 0};
}

GO_DEFINE("runtime.fcntl", ValueOrError, controlFile, int32_t File,
          int32_t Command, int32_t Argument) {
  return split(systemCall(SYS_fcntl, File, Command, Argument));
}

GO_DEFINE("runtime.write", int32_t, writeFile, uint64_t File, const void *Bytes,
          int32_t Count) {
  return systemCall(SYS_write, File, Bytes, Count);
}

GO_DEFINE("syscall.gettimeofday", uint64_t, timeOfDay, void *Time) {
  return split(systemCall(SYS_gettimeofday, Time, 0)).Error;
}

GO_DEFINE("syscall.Exit", void, exitWith, int64_t Status) {
  exitProcess(Status);
}

/// The child gets its own memory after all: sharing it, it would overwrite what
/// LLVM keeps in the frame of the function that the parent returns to.
GO_DEFINE("syscall.rawVforkSyscall", ValueOrError, forkProcess, uint64_t Number,
          uint64_t A, uint64_t B, uint64_t C) {
  uint64_t &Flags = Number == SYS_clone3 ? *reinterpret_cast<uint64_t *>(A) : A;
  Flags &= ~uint64_t(CLONE_VM);
  return split(systemCall(Number, A, B, C));
}

/// The child cannot allocate, since another thread may have held a lock when it
/// was copied. So the stack it needs is made ready.
GO_DEFINE("syscall.runtime_BeforeFork", void, beforeFork) {
  disablePreemption();
  Segment *Stack = locals().Stack;
  constexpr uint64_t Room = 16 * KB;
  if (uintptr_t(__builtin_frame_address(0)) < Stack->limit() + Room)
    onSystemStack([Stack] { nextSegment(Stack, Room); });
  blockSignals();
}

GO_DEFINE("syscall.runtime_AfterFork", void, afterFork) {
  unblockSignals();
  enablePreemption();
}

GO_DEFINE("syscall.runtime_AfterForkInChild", void, afterForkInChild) {
  unblockSignals();
}

} // namespace glassgo::rt
