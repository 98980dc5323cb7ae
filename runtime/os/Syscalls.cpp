//===- Syscalls.cpp - What package syscall has in assembly ----------------===//
// The library brackets a call that may block with entersyscall and exitsyscall,
// and runs Go code in between. Here those two only set a flag, and the
// processor is lent for the instruction alone, with the goroutine saved.
//===----------------------------------------------------------------------===//

#include "runtime/os/Signals.h"
#include "runtime/sched/Scheduler.h"
#include <cerrno>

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

GO_DEFINE("syscall.runtime_doAllThreadsSyscall", SyscallResult, syscallInAll,
          uint64_t Number, uint64_t A, uint64_t B, uint64_t C, uint64_t D,
          uint64_t E, uint64_t F) {
  auto [Value, Error] = split(callInAllThreads({Number, A, B, C, D, E, F}));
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

/// The child borrows the parent's memory, which spares copying the page tables
/// of a large heap. It returns from here first, and overwrites this frame and
/// its caller's. So it begins by copying them, and the parent, which the kernel
/// holds until the child has gone, puts them back. A copy taken before the call
/// would lack what the kernel writes there, such as a pidfd.
GO_FUNC(forkProcess, "syscall.rawVforkSyscall",
        ValueOrError(uint64_t, uint64_t, uint64_t, uint64_t));
[[gnu::no_split_stack]] __attribute__((swiftcall)) ValueOrError
forkProcess(uint64_t Number, uint64_t A, uint64_t B, uint64_t C) {
  uintptr_t Bottom, Top = *static_cast<uintptr_t *>(__builtin_frame_address(0));
  asm volatile("movq %%rsp, %0" : "=r"(Bottom));
  uint64_t Size = Top + 2 * WordSize - Bottom;
  void *Copy = mapMemory(Size);
  if (!Copy)
    return split(-ENOMEM);
  Segment *Stack = locals().Stack;

  // The last word, a return address, is zero unless a child has made the copy.
  int64_t Result = Number;
  asm volatile("xorl %%r10d, %%r10d\n\t"
               "xorl %%r8d, %%r8d\n\t"
               "syscall\n\t"
               "movq %%rsp, %%rsi\n\t"
               "movq %[Copy], %%rdi\n\t"
               "movq %[Size], %%rcx\n\t"
               "testq %%rax, %%rax\n\t"
               "jz 1f\n\t"
               "xchgq %%rsi, %%rdi\n\t"
               "cmpq $0, -8(%%rsi,%%rcx)\n\t"
               "je 2f\n"
               "1: rep movsb\n"
               "2:"
               : "+&a"(Result), "+&D"(A), "+&S"(B)
               : "d"(C), [Copy] "r"(Copy), [Size] "r"(Size)
               : "rcx", "r8", "r10", "r11", "cc", "memory");
  if (Result) {
    locals().Stack = Stack;
    setStackLimit(Stack->limit());
    systemCall(SYS_munmap, Copy, Size);
  }
  return split(Result);
}

/// The child cannot allocate, since the heap's locks are its parent's. So the
/// stack it needs is made ready.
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
  dropHandlers();
  unblockSignals();
}

} // namespace glassgo::rt
