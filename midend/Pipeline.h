//===- Pipeline.h - The LLVM passes that we run, and their order ----------===//

#ifndef GLASSGO_MIDEND_PIPELINE_H
#define GLASSGO_MIDEND_PIPELINE_H

#include "llvm/Analysis/CGSCCPassManager.h"
#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PassManager.h"
#include <memory>

namespace llvm {
class PassBuilder;
class TargetMachine;
} // namespace llvm

namespace glassgo::midend {

/// Runs passes named as opt names them, and our own. It keeps no analysis from
/// one run to the next, so the IR may be changed freely in between.
class Pipeline {
public:
  explicit Pipeline(llvm::TargetMachine &Target);
  ~Pipeline();

  void run(llvm::Module &M, llvm::StringRef Passes);
  void run(llvm::Function &F, llvm::StringRef Passes);

private:
  llvm::PassInstrumentationCallbacks Hooks;
  std::unique_ptr<llvm::PassBuilder> Builder;
  llvm::LoopAnalysisManager LoopAnalyses;
  llvm::FunctionAnalysisManager FunctionAnalyses;
  llvm::CGSCCAnalysisManager CallGraphAnalyses;
  llvm::ModuleAnalysisManager ModuleAnalyses;
  llvm::StringMap<llvm::FunctionPassManager> Parsed;
};

// LLVM's -O3 runs most of these several times over, for what C++ templates
// leave behind. Go code gains little from that, and compiles far more slowly.
// Some passes are left out for cause: tail call elimination would lose frames
// that tracebacks show, and hide endless recursion.
namespace passes {

/// Between rounds of inlining.
constexpr char Tidy[] = "sroa,split-results,early-cse,simplifycfg";

/// Once a function has all that it will inline, before its size is judged.
constexpr char Simplify[] =
    "instcombine<no-verify-fixpoint>,jump-threading,simplifycfg";

/// On the functions that are left when inlining is over.
constexpr char Scalars[] = "sroa,early-cse<memssa>,correlated-propagation,"
                           "simplifycfg,memcpyopt,gvn,dse";

/// Next, for those that have loops.
constexpr char Loops[] =
    "adce,instcombine<no-verify-fixpoint>,"
    "loop-mssa(loop-rotate,licm,simple-loop-unswitch),simplifycfg,"
    "constraint-elimination,loop-simplify,version-loops,peel-sums,simplifycfg,"
    "instcombine<no-verify-fixpoint>,"
    "limit-unrolling,loop(loop-idiom,indvars,loop-deletion,loop-unroll-full),"
    "sroa,gvn";

/// Next, for those that still have loops.
constexpr char Vectors[] =
    "loop-simplify,jam-loops,early-cse,loop-mssa(licm),loop-vectorize";

/// Next, for those with a repetitive loop, and for formulas. Elsewhere it would
/// pair a struct's fields, and a vector waits long for a recent store.
constexpr char Bundles[] = "slp-vectorizer";

constexpr char Polish[] =
    "adce,instcombine<no-verify-fixpoint>,div-rem-pairs,"
    "simplifycfg<switch-range-to-icmp;switch-to-lookup;no-keep-loops>";

/// What LLVM's passes would undo.
constexpr char Last[] = "shorten-chains,tune-loops,restore-branches,"
                        "keep-bases-alive,thread-dispatch,own-memmove";

} // namespace passes

} // namespace glassgo::midend

#endif
