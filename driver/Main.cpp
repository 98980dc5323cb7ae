//===- Main.cpp - The glassgo command -------------------------------------===//
// The frontend recurses as deeply as the source nests, so the command runs on a
// thread with a stack that the deepest source cannot fill.
//===----------------------------------------------------------------------===//

#include "driver/CommandLine.h"
#include "driver/Exit.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/thread.h"
#include <malloc.h>

using namespace glassgo::driver;

static void runGlassgo(int Count, const char **Arguments) {
  llvm::InitLLVM CrashHandlers(Count, Arguments);
  llvm::setBugReportMsg("glassgo: internal error. Please report it, with the "
                        "program and the lines below.\n");
  Request R = parseCommandLine({Arguments, size_t(Count)});
  R.Command(R);
  leave(Status::Success);
}

int main(int Count, const char **Arguments) {
  // A thread's own heap would grow by a system call for every page.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, 16 << 20);
  constexpr std::optional<unsigned> StackSize = 512 << 20;
  llvm::thread(StackSize, runGlassgo, Count, Arguments).join();
}
