//===- Program.cpp - Fuzz the checker and lowering ------------------------===//
// Whatever the checker accepts must lower to IR that verifies, both as -O2 and
// as -O0 with debug information ask for it, or be refused with an error.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Lower.h"
#include "frontend/packages/Loader.h"
#include "test/fuzz/Mutator.h"
#include "test/fuzz/Target.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Process.h"
#include <csetjmp>

using namespace glassgo;
using namespace syntax;

namespace {
/// Parsing the library takes far longer than checking an input, so it is kept.
/// The loader holds every input too, so it is not kept for ever.
struct Session {
  static constexpr unsigned Lifetime = 2000;

  SourceMap Sources;
  std::optional<Diagnostics> Diags{Sources}; ///< Made anew for each input.
  packages::Loader Loader{{GO_TREE, OVERLAY}, Sources, *Diags};
  unsigned Uses = 0;
};
} // namespace

/// The file is alone in a folder, which is this process's and is soon gone.
static packages::Package *load(packages::Loader &Loader, StringRef Input) {
  std::string Folder =
      "input" + std::to_string(llvm::sys::Process::getProcessId());
  std::string Path = Folder + "/input.go";
  writeFile(Path, Input);
  packages::Package *P = Loader.loadTarget(Path);
  llvm::sys::fs::remove_directories(Folder);
  return P && !P->hasSyntaxErrors() ? P : nullptr;
}

static void compile(check::Checker &Checker, packages::Package &P) {
  check::Package *Checked = Checker.check(P);
  if (!Checked)
    return;
  for (bool Optimize : {true, false}) {
    llvm::LLVMContext Context;
    auto IR =
        lower::lowerPackage(Checker, *Checked, {Optimize, !Optimize}, Context);
    if (IR && llvm::verifyModule(*IR, &llvm::errs()))
      llvm::reportFatalInternalError("the frontend made invalid IR");
  }
}

/// At some of its limits the compiler gives up and exits, which libFuzzer would
/// take for a crash. We jump back here instead, and return false. Any other way
/// of ending the process is still a finding.
static bool isWithinLimits(Diagnostics &Diags,
                           llvm::function_ref<void()> Work) {
  static std::jmp_buf Refusal;
  const void *Activities = llvm::SavePrettyStackState();
  Diags.OnGiveUp = [] { std::longjmp(Refusal, 1); };
  if (setjmp(Refusal)) {
    llvm::RestorePrettyStackState(Activities);
    return false;
  }
  Work();
  return true;
}

void fuzz(StringRef Input) {
  static std::optional<Session> Shared;
  if (!Shared || ++Shared->Uses == Session::Lifetime)
    Shared.emplace();
  Diagnostics &Diags = Shared->Diags.emplace(Shared->Sources);
  if (packages::Package *P = load(Shared->Loader, Input)) {
    check::Checker Checker(Diags);
    // The jump leaks a module, so the mutations should not dwell on this input.
    IsWorthKeeping = isWithinLimits(Diags, [&] { compile(Checker, *P); });
  }
  printAll(Diags);
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses the names.
extern "C" size_t LLVMFuzzerMutate(char *Data, size_t Size, size_t MaxSize);
extern "C" size_t LLVMFuzzerCustomMutator(char *Data, size_t Size,
                                          size_t MaxSize, unsigned Seed) {
  std::optional<std::string> New = Mutator({Data, Size}, Seed).mutate();
  if (!New || New->size() > MaxSize)
    return LLVMFuzzerMutate(Data, Size, MaxSize);
  return New->copy(Data, MaxSize);
}
// NOLINTEND(readability-identifier-naming)
