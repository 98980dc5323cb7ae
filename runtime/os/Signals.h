//===- Signals.h - Signals, as the rest of the runtime uses them ----------===//

#ifndef GLASSGO_RUNTIME_OS_SIGNALS_H
#define GLASSGO_RUNTIME_OS_SIGNALS_H

#include "runtime/sched/Goroutine.h"

namespace glassgo::rt {

void initSignals();
/// Gives the calling thread its signal stack, and lets signals reach it.
void enableSignals();

void blockSignals();
void unblockSignals();
/// For a child process: our handlers would run in its parent's memory.
void dropHandlers();

/// Has T's goroutine call continueOrYield, unless it cannot just now.
void preempt(Thread &T);

} // namespace glassgo::rt

#endif
