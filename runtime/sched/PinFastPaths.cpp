//===- PinFastPaths.cpp - Keep a goroutine on its processor, inline -------===//
// Every Get and Put of a sync.Pool does this, and so every call of package fmt.
//===----------------------------------------------------------------------===//

#include "runtime/sched/Scheduler.h"

namespace glassgo::rt {

[[gnu::always_inline]] GO_DEFINE("sync.runtime_procPin", int64_t, procPin) {
  disablePreemption();
  return currentThread().P - Processors;
}

[[gnu::always_inline]] GO_DEFINE("sync.runtime_procUnpin", void, procUnpin) {
  enablePreemption();
}

GO_ALIAS("runtime.procPin", "sync.runtime_procPin");
GO_ALIAS("runtime.procUnpin", "sync.runtime_procUnpin");
GO_ALIAS("sync/atomic.runtime_procPin", "sync.runtime_procPin");
GO_ALIAS("sync/atomic.runtime_procUnpin", "sync.runtime_procUnpin");

} // namespace glassgo::rt
