//===- System.h - What the runtime asks of Linux --------------------------===//
// A goroutine's stack may have only a few hundred bytes to spare, and errno
// belongs to a thread that the goroutine may have left. So system calls are
// made here, inline, and the rest of libc is called on the system stack only.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_OS_SYSTEM_H
#define GLASSGO_RUNTIME_OS_SYSTEM_H

#include "runtime/Entries.h"
#include <atomic>
#include <sys/syscall.h>
#include <utility>

/// Begins the definition of a function that Go code calls as Symbol.
#define GO_DEFINE(Symbol, Result, Name, ...)                                   \
  GO_FUNC(Name, Symbol, Result(__VA_ARGS__));                                  \
  __attribute__((swiftcall)) Result Name(__VA_ARGS__)

/// Gives a second symbol to a function that this file defines.
#define GO_ALIAS(Symbol, Target)                                               \
  asm(".globl \"" Symbol "\"\n.set \"" Symbol "\", \"" Target "\"")

namespace glassgo::rt {

constexpr int64_t Microsecond = 1000, Millisecond = 1000 * Microsecond,
                  Second = 1000 * Millisecond, Never = INT64_MAX;
constexpr uint64_t KB = 1024, MB = 1024 * KB;

/// Returns the kernel's result, which is a negated errno on failure.
template <class... Words>
[[gnu::always_inline]] inline int64_t systemCall(int64_t Number, Words... W) {
  const uint64_t A[6] = {(uint64_t)W...};
  register uint64_t R10 asm("r10") = A[3], R8 asm("r8") = A[4],
                        R9 asm("r9") = A[5];
  asm volatile("syscall"
               : "+a"(Number)
               : "D"(A[0]), "S"(A[1]), "d"(A[2]), "r"(R10), "r"(R8), "r"(R9)
               : "rcx", "r11", "memory");
  return Number;
}

inline bool isSystemError(int64_t Result) { return uint64_t(Result) > -4096ul; }

[[noreturn]] inline void exitProcess(int Status) {
  systemCall(SYS_exit_group, Status);
  std::unreachable();
}

/// Writes all of Text to standard error.
void writeError(const char *Text, uint64_t Length);

/// The monotonic clock, in nanoseconds.
GO_FUNC(nanotime, "runtime.nanotime", int64_t());

/// Nanoseconds since 1970.
int64_t walltime();

struct Instant {
  int64_t Seconds, Nanoseconds, Monotonic;
};

GO_FUNC(now, "time.now", Instant());

/// Sleeps while Word holds Expected, for at most Timeout. May return early.
void futexWait(std::atomic<uint32_t> &Word, uint32_t Expected,
               int64_t Timeout = Never);
void futexWake(std::atomic<uint32_t> &Word, int Count = INT32_MAX);
void sleepThread(int64_t Duration);

/// Maps zeroed memory that the collector does not scan, at Address if that is
/// not zero. Returns null if the system has none.
void *mapMemory(uint64_t Size, uintptr_t Address = 0);

void keepArguments(char **Arguments, char **Environment);

/// A variable's value when the program started, or null.
const char *startupVariable(const char *Name);

/// Likewise as a number, or Default if it is not one.
int startupNumber(const char *Name, int Default);

/// The processors that this process may run on.
unsigned countCPUs();

} // namespace glassgo::rt

#endif
