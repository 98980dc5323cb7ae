//===- Passes.h - The midend's own transformations ------------------------===//
// Midend.cpp puts them in order. Each is described at the top of its file.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_MIDEND_PASSES_H
#define GLASSGO_MIDEND_PASSES_H

#include "midend/Midend.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm {
class Loop;
class ScalarEvolution;
class SCEVAddRecExpr;
} // namespace llvm

namespace glassgo::midend {

class Importer;
class Pipeline;

// Linknames.cpp
void resolveLinknames(llvm::Module &M);

// Linkage.cpp
void chooseLinkage(llvm::Module &M, const Options &Opts);

/// While one of these exists, a type or itab is not kept alive by its entry in
/// the linker's tables. The entries of those that die go with them.
class WeakenedLinkTables {
public:
  explicit WeakenedLinkTables(llvm::Module &M);
  ~WeakenedLinkTables();

private:
  struct Entry {
    llvm::GlobalVariable *Link;
    llvm::WeakTrackingVH Target;
    bool SharesComdat;
  };
  llvm::Module &M;
  std::vector<Entry> Entries;
};

// Escape.cpp. Verdicts may be null.

/// Gives every function a summary and moves to the stack what does not escape.
/// The IR must still be typed as the frontend left it.
void analyzeEscapes(llvm::Module &M, std::vector<Verdict> *Verdicts);
/// Tries again on a function that has been optimised. True if it moved any.
bool reanalyzeEscapes(llvm::Function &F, std::vector<Verdict> *Verdicts);
/// Says why each allocation that is left in F is on the heap.
void explainEscapes(llvm::Function &F, bool IsOptimized,
                    std::vector<Verdict> &Verdicts);

// Closures.cpp

/// The code that the func value V is sure to run, or null.
llvm::Function *knownCode(llvm::Value *V);
/// Replaces loads from closures that F builds with what it stored in them.
bool forwardCaptures(llvm::Function &F);
/// Gives calls of known functions the callee's own type, so they can inline.
bool makeCallsDirect(llvm::Function &F);

// Inliner.cpp

void inlineBottomUp(llvm::Module &M, Importer &Imports, Pipeline &Passes,
                    bool IsProgram, Result *Report);
/// About how many instructions F has, failure paths aside.
unsigned sizeOf(const llvm::Function &F);
/// Whether F calls anything, failure paths and wrong guesses aside.
bool makesCalls(const llvm::Function &F);
bool canInline(llvm::Function &F);
/// Whether another package might inline or specialise F.
bool isWorthExporting(llvm::Function &F);

// Recursion.cpp
bool unrollRecursion(llvm::Function &F);

// Globals.cpp
void isolateGlobals(llvm::Module &M);

// RuntimeCalls.cpp

/// Inlines the runtime's fast paths: those that allocate, or all the others.
bool inlineFastPaths(llvm::Function &F, Importer &Imports, bool Allocations,
                     bool IsProgram);

/// On a function with a loop whose body repeats itself, and may fit in vectors.
constexpr char RepetitiveAttribute[] = "go.repetitive";

/// A step that Pipeline.h names among LLVM's. True if it changed the function.
using FunctionStep = bool(llvm::Function &, llvm::FunctionAnalysisManager &);
FunctionStep splitResults;    // Results.cpp
FunctionStep jamLoops;        // Jamming.cpp
FunctionStep versionLoops;    // Versioning.cpp
FunctionStep limitUnrolling;  // Loops.cpp
FunctionStep peelSums;        // Loops.cpp
FunctionStep tuneLoops;       // Loops.cpp
FunctionStep shortenChains;   // Chains.cpp
FunctionStep restoreBranches; // Branches.cpp
FunctionStep keepSelects;     // Branches.cpp
FunctionStep callOwnMemmove;  // RuntimeCalls.cpp
FunctionStep keepBasesAlive;  // KeepAlive.cpp
FunctionStep threadDispatch;  // Dispatch.cpp

/// An intrinsic has the form of a call, but not its cost.
inline bool isRealCall(const llvm::Instruction &I) {
  return llvm::isa<llvm::CallInst>(I) && !llvm::isa<llvm::IntrinsicInst>(I);
}

inline bool isPlainAccess(const llvm::User *U) {
  auto *I = llvm::dyn_cast<llvm::Instruction>(U);
  return llvm::isa<llvm::LoadInst, llvm::StoreInst>(U) && !I->isAtomic() &&
         !I->isVolatile();
}

/// The pointer that Address is an offset from.
inline llvm::Value *baseOf(llvm::Value *Address) {
  while (auto *Offset = llvm::dyn_cast<llvm::GetElementPtrInst>(Address))
    Address = Offset->getPointerOperand();
  return Address;
}

/// Whether control can leave B only by panicking.
inline bool isFailurePath(const llvm::BasicBlock &B) {
  const llvm::BasicBlock *Next = B.getSingleSuccessor();
  return llvm::isa<llvm::UnreachableInst>(
      (Next && B.getFirstNonPHIIt()->isTerminator() ? *Next : B)
          .getTerminator());
}

/// V as a start and a step, if it moves by that step in each turn of L.
const llvm::SCEVAddRecExpr *stepsOf(llvm::Value *V, const llvm::Loop &L,
                                    llvm::ScalarEvolution &Evolution);

bool hasLoop(const llvm::Function &F);
/// Whether F is a package's initialiser, and no part of it runs twice.
bool runsOnce(const llvm::Function &F);

/// Has the runtime narrate the operations in F that Trace asks for.
void traceOperations(llvm::Function &F, const Tracing &Trace);

} // namespace glassgo::midend

#endif
