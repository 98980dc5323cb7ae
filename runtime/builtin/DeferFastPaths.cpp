//===- DeferFastPaths.cpp - Link and unlink a function's deferred calls ---===//
// While nothing panics, this is all that the runtime does for a defer.
//===----------------------------------------------------------------------===//

#include "runtime/sched/Goroutine.h"

namespace glassgo::rt {

[[gnu::always_inline]] void rt::deferLink(DeferFrame *Frame) {
  Goroutine *G = currentGoroutine();
  Frame->top = nullptr;
  Frame->link = G->Defers;
  G->Defers = Frame;
}

[[gnu::always_inline]] void rt::deferUnlink(DeferFrame *Frame) {
  currentGoroutine()->Defers = Frame->link;
}

} // namespace glassgo::rt
