//===- Workers.h - Do jobs on every core ----------------------------------===//
// A job runs in a forked copy of this process. It starts with all that has been
// loaded and checked, no data structure needs a lock, and its memory goes when
// it ends. It can pass on results only through files.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_WORKERS_H
#define GLASSGO_DRIVER_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <cstddef>

namespace glassgo::driver {

/// Jobs are numbered from 0, and the lower start first.
struct Jobs {
  size_t Count;
  llvm::function_ref<bool(size_t)> IsReady;
  llvm::function_ref<void(size_t)> Starting;
  /// Runs in the worker, with nowhere to print.
  llvm::function_ref<void(size_t)> Work;
  llvm::function_ref<void(size_t)> Succeeded;
};

/// Returns when all are done, or one has failed and the others have ended.
void runInWorkers(const Jobs &All);

} // namespace glassgo::driver

#endif
