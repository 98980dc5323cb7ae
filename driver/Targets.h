//===- Targets.h - Commands that take many packages -----------------------===//
// Each package gets a workspace of its own, since every command is `main` and
// test files change a package for all that import it. A mistake ends the
// process that finds it, and a process links only once, so each is built in a
// child, and the next goes ahead whatever becomes of that.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_TARGETS_H
#define GLASSGO_DRIVER_TARGETS_H

#include "driver/Workspace.h"
#include <sys/types.h>

namespace glassgo::driver {

using TargetList = std::vector<std::vector<std::string>>;

/// Files make one target together. Any other word is one, or is a pattern.
TargetList targetsOf(const Request &R);
/// Fails if there are several targets, and `-o` names one file.
void requireRoomFor(const TargetList &Targets, const Request &R);

/// Checks each target and prints its errors. If it has none, calls any Work in
/// a child. Returns only if all went well.
void forEachTarget(
    const Request &R, const TargetList &Targets, Level Processor,
    llvm::function_ref<void(Workspace &, Package &)> Work = nullptr);

pid_t startChild(llvm::function_ref<void()> Work);
/// Returns its status, as waitpid gives it.
int waitFor(pid_t Child);

} // namespace glassgo::driver

#endif
