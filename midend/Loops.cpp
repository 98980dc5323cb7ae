//===- Loops.cpp - Help LLVM with what it does badly in a loop ------------===//
// In a product of matrices, each turn of
//
//   c[i][j] += a[i][k] * b[k][j]
//
// waits for the sum to come back from memory. And a loop that counts down is
// vectorised by reversing what it loads and reversing what it stores, though
// the two cancel. We also keep LLVM from pointless unrolling.
//===----------------------------------------------------------------------===//

#include "midend/Passes.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopPeel.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace glassgo;
using namespace glassgo::midend;

/// Whether L computes several floats in a turn, as for a point or a complex128.
/// With an `if`, one of them might be stored alone and then loaded in a vector.
static bool storesFloats(const Loop &L) {
  auto IsResult = [](Instruction &I) {
    return match(&I, m_Store(m_BinOp(), m_Value())) &&
           getLoadStoreType(&I)->isFloatingPointTy();
  };
  return L.getNumBlocks() == 1 && count_if(*L.getHeader(), IsResult) >= 2;
}

/// Copies of a call, or of a long loop, would save next to nothing.
bool midend::limitUnrolling(Function &F, FunctionAnalysisManager &Analyses) {
  constexpr unsigned MaxInnerTurns = 16;
  auto IsLong = [&](Loop *L) {
    auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
    return Evolution.getSmallConstantMaxTripCount(L) - 1 >= MaxInnerTurns;
  };
  for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (any_of(L->blocks(),
               [&](BasicBlock *B) { return any_of(*B, isRealCall); }) ||
        any_of(L->getSubLoops(), IsLong))
      L->setLoopAlreadyUnrolled();
    else if (!IsLong(L) || storesFloats(*L))
      F.addFnAttr(RepetitiveAttribute);
  return false; // No analysis reads that.
}

/// Whether L adds to a float in memory, as in c[i][j] += a[i][k] * b[k][j].
static bool sumsInMemory(const Loop &L) {
  constexpr unsigned MaxSize = 80;
  unsigned Size = 0;
  bool Sums = false;
  for (BasicBlock *B : L.blocks())
    for (Instruction &I : *B) {
      Size += isa<CallInst>(I) && I.mayWriteToMemory() ? MaxSize : 1;
      Value *Address;
      Sums |= match(&I, m_Store(m_c_BinOp(m_Load(m_Value(Address)), m_Value()),
                                m_Deferred(Address))) &&
              getLoadStoreType(&I)->isFloatingPointTy() &&
              L.isLoopInvariant(Address);
    }
  return Sums && Size <= MaxSize;
}

/// The sum cannot be loaded before the loop, ahead of the first turn's checks.
/// Once that turn is peeled off, GVN keeps it in a register.
bool midend::peelSums(Function &F, FunctionAnalysisManager &Analyses) {
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  bool Changed = false;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    if (!L->isInnermost() ||
        getBooleanLoopAttribute(L, "llvm.loop.isvectorized") ||
        !sumsInMemory(*L))
      continue;
    auto &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
    auto *Evolution = &Analyses.getResult<ScalarEvolutionAnalysis>(F);
    auto *Assumptions = &Analyses.getResult<AssumptionAnalysis>(F);
    simplifyLoop(L, &Dominators, &Loops, Evolution, Assumptions, nullptr,
                 false);
    formLCSSA(*L, Dominators, &Loops, Evolution);
    Changed = true;
    if (ValueToValueMapTy Copies; canPeel(L))
      peelLoop(L, 1, /*PeelLast=*/false, &Loops, Evolution, Dominators,
               Assumptions, /*PreserveLCSSA=*/false, Copies);
  }
  return Changed;
}

/// What V is the reverse of, if it is.
static Value *reverseOf(Value *V) {
  auto *Shuffle = dyn_cast<ShuffleVectorInst>(V);
  return Shuffle && Shuffle->isReverse() &&
                 isa<PoisonValue>(Shuffle->getOperand(1))
             ? Shuffle->getOperand(0)
             : nullptr;
}

/// Whether V is computed lane by lane from reversed vectors.
static bool isReversed(Value *V, unsigned Depth = 4) {
  if (!V->getType()->isVectorTy() || reverseOf(V) || isSplatValue(V))
    return true;
  return Depth && isa<BinaryOperator, CmpInst, SelectInst>(V) &&
         all_of(cast<User>(V)->operands(),
                [&](Value *Operand) { return isReversed(Operand, Depth - 1); });
}

static Value *unreverse(Value *V, IRBuilder<> &Builder) {
  if (Value *Forward = reverseOf(V))
    return Forward;
  if (!V->getType()->isVectorTy() || isSplatValue(V))
    return V;
  Instruction *Copy = cast<Instruction>(V)->clone();
  for (Use &Operand : Copy->operands())
    Operand = unreverse(Operand, Builder);
  return Builder.Insert(Copy);
}

bool midend::tuneLoops(Function &F, FunctionAnalysisManager &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (Value *Backward = reverseOf(&I); Backward && isReversed(Backward)) {
      IRBuilder<> Builder(&I);
      I.replaceAllUsesWith(unreverse(Backward, Builder));
      RecursivelyDeleteTriviallyDeadInstructions(&I);
      Changed = true;
    }
  return Changed;
}
