//===- Pipeline.cpp - Run passes by name ----------------------------------===//

#include "midend/Pipeline.h"
#include "midend/Passes.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

/// Of the C library, LLVM may assume only what every program is linked with.
static TargetLibraryInfoImpl libraryInfo(const Triple &Target) {
  TargetLibraryInfoImpl Info(Target);
  Info.disableAllFunctions();
  for (LibFunc F : {LibFunc_memcpy, LibFunc_memmove, LibFunc_memset,
                    LibFunc_memcmp, LibFunc_bcmp})
    Info.setAvailable(F);
  return Info;
}

namespace {
struct OwnPass : PassInfoMixin<OwnPass> {
  FunctionStep *Step;

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) const {
    return Step(F, Analyses) ? PreservedAnalyses::none()
                             : PreservedAnalyses::all();
  }
};
} // namespace

static bool addOwnPass(StringRef Name, FunctionPassManager &Passes,
                       ArrayRef<PassBuilder::PipelineElement>) {
  FunctionStep *Step = StringSwitch<FunctionStep *>(Name)
                           .Case("split-results", splitResults)
                           .Case("version-loops", versionLoops)
                           .Case("jam-loops", jamLoops)
                           .Case("limit-unrolling", limitUnrolling)
                           .Case("peel-sums", peelSums)
                           .Case("tune-loops", tuneLoops)
                           .Case("shorten-chains", shortenChains)
                           .Case("restore-branches", restoreBranches)
                           .Case("keep-selects", keepSelects)
                           .Case("own-memmove", callOwnMemmove)
                           .Case("keep-bases-alive", keepBasesAlive)
                           .Case("thread-dispatch", threadDispatch)
                           .Default(nullptr);
  if (Step)
    Passes.addPass(OwnPass{.Step = Step});
  return Step;
}

/// These passes take quadratic time where thousands of cases meet again.
static bool isAffordable(StringRef Pass, Any Unit) {
  constexpr unsigned MaxCases = 2000;
  return (Pass != "SimplifyCFGPass" && Pass != "JumpThreadingPass") ||
         none_of(*any_cast<const Function *>(Unit),
                 [](const BasicBlock &B) { return succ_size(&B) > MaxCases; });
}

Pipeline::Pipeline(TargetMachine &Target)
    : Builder(std::make_unique<PassBuilder>(&Target, PipelineTuningOptions(),
                                            std::nullopt, &Hooks)) {
  Hooks.registerShouldRunOptionalPassCallback(isAffordable);
  FunctionAnalyses.registerPass([&] {
    return TargetLibraryAnalysis(libraryInfo(Target.getTargetTriple()));
  });
  Builder->registerModuleAnalyses(ModuleAnalyses);
  Builder->registerCGSCCAnalyses(CallGraphAnalyses);
  Builder->registerFunctionAnalyses(FunctionAnalyses);
  Builder->registerLoopAnalyses(LoopAnalyses);
  Builder->crossRegisterProxies(LoopAnalyses, FunctionAnalyses,
                                CallGraphAnalyses, ModuleAnalyses);
  Builder->registerPipelineParsingCallback(addOwnPass);
}

Pipeline::~Pipeline() = default;

void Pipeline::run(Module &M, StringRef Passes) {
  TimeTraceScope Scope("passes", Passes);
  ModulePassManager Manager;
  ExitOnError("bad pipeline: ")(Builder->parsePassPipeline(Manager, Passes));
  Manager.run(M, ModuleAnalyses);
  ModuleAnalyses.clear();
}

namespace {
/// On a crash LLVM names the pass and the function. This adds the position.
struct Optimising final : PrettyStackTraceEntry {
  explicit Optimising(const Function &F) : F(F) {}
  void print(raw_ostream &OS) const override {
    OS << "Optimising " << F.getName();
    if (const DISubprogram *Source = F.getSubprogram())
      OS << " at " << Source->getFilename() << ':' << Source->getLine();
    OS << '\n';
  }
  const Function &F;
};
} // namespace

void Pipeline::run(Function &F, StringRef Passes) {
  Optimising OnCrash(F);
  auto [It, IsNew] = Parsed.try_emplace(Passes);
  if (IsNew)
    ExitOnError("bad pipeline: ")(
        Builder->parsePassPipeline(It->second, Passes));
  It->second.run(F, FunctionAnalyses);
  FunctionAnalyses.clear();
}
