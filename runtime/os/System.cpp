//===- System.cpp - Clocks, futexes, memory and the environment -----------===//

#include "runtime/abi/Convention.h"
#include "runtime/memory/Heap.h"
#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <linux/futex.h>
#include <sys/mman.h>

namespace glassgo::rt {
namespace {

char **Arguments, **Environment;

timespec toTimespec(int64_t Duration) {
  return {Duration / Second, Duration % Second};
}

int64_t readClock(clockid_t Clock) {
  timespec Time;
  onSystemStack([&] { clock_gettime(Clock, &Time); });
  return Time.tv_sec * Second + Time.tv_nsec;
}

/// The strings stay where the kernel put them.
Slice toStrings(char **List) {
  int64_t Count = 0;
  while (List[Count])
    ++Count;
  auto *Strings = allocateScanned<String>(Count);
  onSystemStack([&] {
    for (int64_t I = 0; I < Count; ++I)
      Strings[I] = {List[I], int64_t(strlen(List[I]))};
  });
  return {Strings, Count, Count};
}

} // namespace

void writeError(const char *Text, uint64_t Length) {
  while (Length) {
    int64_t Written = systemCall(SYS_write, 2, Text, Length);
    if (Written == -EINTR)
      continue;
    if (Written <= 0)
      return;
    Text += Written;
    Length -= Written;
  }
}

__attribute__((swiftcall)) int64_t nanotime() {
  return readClock(CLOCK_MONOTONIC);
}
GO_ALIAS("internal/sync.runtime_nanotime", "runtime.nanotime");

int64_t walltime() { return readClock(CLOCK_REALTIME); }

__attribute__((swiftcall)) Instant now() {
  int64_t Wall = walltime();
  return {Wall / Second, Wall % Second, nanotime()};
}

void futexWait(std::atomic<uint32_t> &Word, uint32_t Expected,
               int64_t Timeout) {
  timespec Time = toTimespec(Timeout);
  systemCall(SYS_futex, &Word, FUTEX_WAIT_PRIVATE, Expected,
             Timeout == Never ? nullptr : &Time);
}

void futexWake(std::atomic<uint32_t> &Word, int Count) {
  systemCall(SYS_futex, &Word, FUTEX_WAKE_PRIVATE, Count);
}

void sleepThread(int64_t Duration) {
  timespec Time = toTimespec(Duration);
  systemCall(SYS_nanosleep, &Time, 0);
}

/// MAP_STACK keeps huge pages out of mappings that are mostly left untouched.
void *mapMemory(uint64_t Size, uintptr_t Address) {
  int64_t Result = systemCall(SYS_mmap, Address, Size, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS |
                                  (Address ? MAP_FIXED_NOREPLACE : MAP_STACK),
                              -1, 0);
  return isSystemError(Result) ? nullptr : reinterpret_cast<void *>(Result);
}

void keepArguments(char **TheArguments, char **TheEnvironment) {
  Arguments = TheArguments;
  Environment = TheEnvironment;
}

const char *startupVariable(const char *Name) {
  const char *Value;
  onSystemStack([&] { Value = getenv(Name); });
  return Value;
}

int startupNumber(const char *Name, int Default) {
  const char *Text = startupVariable(Name);
  if (!Text)
    return Default;
  char *End;
  long Number = strtol(Text, &End, 10);
  return End == Text || *End || Number != int(Number) ? Default : Number;
}

unsigned countCPUs() {
  static unsigned Count;
  if (!Count) { // The first call is at start-up.
    uint64_t Set[128] = {};
    systemCall(SYS_sched_getaffinity, 0, sizeof Set, Set);
    for (uint64_t Word : Set)
      Count += std::popcount(Word);
    Count = std::max(Count, 1u);
  }
  return Count;
}

GO_DEFINE("runtime.NumCPU", int64_t, numCPU) { return countCPUs(); }

extern const char BuildInfo[] asm(GLASSGO_BUILD_INFO);

GO_DEFINE("runtime.buildInfo", String, buildInfo) {
  return {BuildInfo, int64_t(strlen(BuildInfo))};
}

GO_DEFINE("os.runtime_args", Slice, arguments) { return toStrings(Arguments); }

GO_DEFINE("syscall.runtime_envs", Slice, environment) {
  return toStrings(Environment);
}

} // namespace glassgo::rt
