//===- Main.cpp - The glassgo command -------------------------------------===//
// The frontend recurses as deeply as the source nests, so the command runs on a
// thread with a stack that the deepest source cannot fill.
//===----------------------------------------------------------------------===//

#include "driver/CommandLine.h"
#include "driver/Exit.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace glassgo::driver;

static void runGlassgo(int Count, const char **Arguments) {
  llvm::InitLLVM CrashHandlers(Count, Arguments);
  llvm::setBugReportMsg("glassgo: internal error. Please report it to "
                        "glassgo's maintainers, with the program, the output "
                        "of `glassgo version` and the lines below.\n");
  // A write past `ulimit -f` is an error to report, not a crash.
  signal(SIGXFSZ, SIG_IGN);
  Request R = parseCommandLine({Arguments, size_t(Count)});
  R.Command(R);
  leave(Status::Success);
}

/// A small build touches most of its memory only once, so page faults are a
/// good part of its time. One heap in huge pages has few of them.
static void prepareHeap() {
  constexpr size_t Reserve = 32 << 20;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, Reserve);
  mallopt(M_TRIM_THRESHOLD, 4 * Reserve);
  mallopt(M_TOP_PAD, Reserve);
  void *volatile Grown = malloc(Reserve / 2);
  free(Grown);
  constexpr size_t Span = Reserve + Reserve / 2;
  madvise(static_cast<char *>(sbrk(0)) - Span, Span, MADV_HUGEPAGE);
}

int main(int Count, const char **Arguments) {
  prepareHeap();
  constexpr std::optional<unsigned> StackSize = 512 << 20;
  llvm::thread Command(StackSize, runGlassgo, Count, Arguments);
  // Ctrl-C must stop the thread that makes drafts before it removes them.
  sigset_t All;
  sigfillset(&All);
  pthread_sigmask(SIG_BLOCK, &All, nullptr);
  Command.join();
}
