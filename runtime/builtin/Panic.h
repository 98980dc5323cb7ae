//===- Panic.h - How runtime code reports a failure -----------------------===//

#ifndef GLASSGO_RUNTIME_BUILTIN_PANIC_H
#define GLASSGO_RUNTIME_BUILTIN_PANIC_H

#include "runtime/os/System.h"

namespace glassgo::rt {

/// Prints "fatal error: Message" and a traceback, and exits with status 2. It
/// takes no lock and allocates nothing, so it can be called from anywhere. With
/// no current goroutine it shows them all.
[[noreturn, gnu::cold]] void fatal(const char *Message);

/// Likewise, with the signal's name in place of that line.
[[noreturn, gnu::cold]] void dieOfSignal(int Signal);

/// Panics with a runtime.Error that says Message.
[[noreturn, gnu::cold]] void panicPlain(const char *Message);

/// Likewise, after "runtime error: ".
[[noreturn, gnu::cold]] void panicRuntime(const char *Message);

/// What a goroutine that faulted at PC seems to have called from there.
[[noreturn]] void panicFault(int Signal, int Code, uintptr_t Address,
                             uintptr_t PC);

/// A panic or a Goexit in progress, on the stack of the call that began it.
struct Panic {
  Eface Value;
  Panic *Link;         ///< The one whose deferred call this began in.
  Panic *Survivor;     ///< The nearest of those that this has not overtaken.
  DeferFrame *Running; ///< Whose deferred calls it is making.
  void *Frame;         ///< The frame that makes them.
  String Text;         ///< Value as it is printed, once nothing can recover it.
  bool IsGoexit;
  bool EndsGoroutine; ///< It is a Goexit, or has overtaken one.
  bool IsRecovered;
};

/// Reports the goroutine's panics, and exits with status 2.
[[noreturn]] void crash(Panic *Newest);

/// The number of goroutines with a panic in progress.
extern std::atomic<uint32_t> NumPanicking;

} // namespace glassgo::rt

#endif
