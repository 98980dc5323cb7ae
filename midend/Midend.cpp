//===- Midend.cpp - The midend's steps, in order --------------------------===//
// The order follows from who needs to see what. Escape analysis first sees the
// frontend's own types. Exports are written while allocations are still calls,
// so that an importer can move them to its stack. The report of what stayed on
// the heap is taken from the code just before those calls are lowered.
//===----------------------------------------------------------------------===//

#include "midend/Midend.h"
#include "midend/Exports.h"
#include "midend/Passes.h"
#include "midend/Pipeline.h"
#include "midend/Specializer.h"
#include "midend/Summary.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

/// Several of LLVM's passes take quadratic time. At this size that is a few
/// seconds; at ten times it, minutes. `./dev growth` measures it.
static constexpr unsigned MaxOptimizedInstructions = 30'000;

/// Has the code generator treat F as at -O0. Even then it takes quadratic time
/// over a block, so those are cut short, and over a phi, so the widest become
/// stack slots.
static void generateQuickly(Function &F) {
  constexpr unsigned MaxBlockSize = 100, MaxPhiInputs = 1000;
  F.addFnAttr(Attribute::OptimizeNone);
  F.addFnAttr(Attribute::NoInline);
  for (BasicBlock &B : F)
    for (PHINode &Phi : make_early_inc_range(B.phis()))
      if (Phi.getNumIncomingValues() > MaxPhiInputs)
        DemotePHIToStack(&Phi);
  SmallVector<Instruction *> Cuts;
  for (BasicBlock &B : F) {
    unsigned Size = 0;
    // A slot outside the first block would be made anew at run time.
    for (Instruction &I : reverse(B)) {
      if (isa<AllocaInst, PHINode>(I))
        break;
      if (++Size % MaxBlockSize == 0)
        Cuts.push_back(&I);
    }
  }
  for (Instruction *Cut : Cuts)
    Cut->getParent()->splitBasicBlock(Cut);
}

/// Whether F computes a float from numbers alone.
static bool isFormula(Function &F) {
  return F.getReturnType()->isFloatingPointTy() &&
         none_of(F.args(), [](Value &V) { return V.getType()->isPointerTy(); });
}

namespace {

class Compilation {
public:
  Compilation(Module &M, TargetMachine &Target, const Options &Opts)
      : M(M), Opts(Opts), Passes(Target), Imports(M, Opts.Imports),
        Verdicts(Opts.Explain ? &Out.Allocations : nullptr) {}

  Result run();

private:
  void keepLiteral();
  void optimize();
  void optimize(Function &F);
  SmallVector<Function *> ownFunctions();
  /// A listing shows what a program would get.
  bool isProgram() const { return Opts.Purpose != Purpose::Library; }

  Module &M;
  const Options &Opts;
  Pipeline Passes;
  Importer Imports;
  Result Out;
  std::vector<Verdict> *Verdicts;
};

} // namespace

SmallVector<Function *> Compilation::ownFunctions() {
  return filter_to_vector(make_pointer_range(M.functions()), [](Function *F) {
    return !F->isDeclarationForLinker();
  });
}

Result Compilation::run() {
  resolveLinknames(M);
  chooseLinkage(M, Opts);
  Imports.importSummaries();
  {
    WeakenedLinkTables Tables(M);
    Passes.run(M, "globaldce");
    Opts.Optimize ? optimize() : keepLiteral();
  }
  if (Opts.Explain)
    for (Function *F : ownFunctions())
      explainParameters(*F, Out.Parameters);
  // Our own notes would only clutter a listing.
  for (Function &F : M) {
    F.removeFnAttr(SummaryAttribute);
    F.removeFnAttr(RepetitiveAttribute);
    for (Argument &Param : F.args())
      F.removeParamAttr(Param.getArgNo(), CalledAttribute);
  }
  return std::move(Out);
}

void Compilation::keepLiteral() {
  analyzeEscapes(M, Verdicts);
  if (Verdicts)
    for (Function *F : ownFunctions())
      explainEscapes(*F, /*IsOptimized=*/false, *Verdicts);
  if (Opts.Purpose == Purpose::Library)
    Out.Exports = writeExports(M, [](Function &) { return false; });
  if (Opts.Trace.Kinds)
    for (Function *F : ownFunctions())
      traceOperations(*F, Opts.Trace);
}

void Compilation::optimize() {
  Passes.run(M, "function(mem2reg)");
  analyzeEscapes(M, Verdicts);

  inlineBottomUp(M, Imports, Passes, isProgram(),
                 Opts.Explain ? &Out : nullptr);
  if (Opts.Purpose == Purpose::Library)
    Out.Exports = writeExports(M, isWorthExporting);

  Passes.run(M, "elim-avail-extern,globaldce,cgscc(function-attrs)");
  isolateGlobals(M);
  for (Function *F : ownFunctions())
    optimize(*F);
  Passes.run(M, "elim-avail-extern,globaldce");
}

void Compilation::optimize(Function &F) {
  TimeTraceScope Scope("optimize", F.getName());

  bool IsHuge = F.getInstructionCount() > MaxOptimizedInstructions;
  bool IsWorthIt = !runsOnce(F) && !IsHuge;
  if (IsWorthIt) {
    // A fast path may reveal a call of another, such as a map's hash function.
    for (int Depth = 0; Depth < 4 && !Opts.Trace.Kinds; ++Depth) {
      if (!inlineFastPaths(F, Imports, /*Allocations=*/false, isProgram()))
        break;
      Passes.run(F, passes::Tidy);
    }
    Passes.run(F, passes::Scalars);
    if (hasLoop(F)) {
      Passes.run(F, passes::Loops);
      if (hasLoop(F))
        Passes.run(F, passes::Vectors);
    }
    if (F.hasFnAttribute(RepetitiveAttribute) || isFormula(F))
      Passes.run(F, passes::Bundles);
    Passes.run(F, passes::Polish);
    if (isProgram())
      Passes.run(F, "keep-selects");
  }
  if (Verdicts)
    explainEscapes(F, /*IsOptimized=*/true, *Verdicts);
  if (Opts.Trace.Kinds)
    traceOperations(F, Opts.Trace);
  if (IsWorthIt &&
      inlineFastPaths(F, Imports, /*Allocations=*/true, isProgram()))
    Passes.run(F, "instsimplify,simplifycfg");
  Passes.run(F, passes::Last);
  if (IsHuge)
    generateQuickly(F);
}

Result midend::run(Module &M, TargetMachine &Target, const Options &Opts) {
  TimeTraceScope Scope("midend", M.getName());
  return Compilation(M, Target, Opts).run();
}
