//===- Chains.cpp - Take a chain's slowest operand last -------------------===//
// Each turn of these loops waits for one value from the turn before:
//
//   t[j] = max(0, t[j-1]+gap, above, diagonal)
//   a = b + rotate(mix(b, c, d) + a + x[i] + k)
//
// Taken from left to right, that value goes through three operations. The other
// operands are ready long before it, so we combine those first.
//===----------------------------------------------------------------------===//

#include "midend/Passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include <numeric>

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

static constexpr unsigned MaxChainLength = 8;

/// How many operations a value comes after what the last turn left.
using Delays = DenseMap<Value *, unsigned>;

static bool isSum(Value *V) {
  return isa<BinaryOperator>(V) &&
         cast<Instruction>(V)->getOpcode() == Instruction::Add;
}

/// Whether V is the same operation as Next, and can be regrouped with it.
static bool continuesChain(Value *V, Instruction &Next) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || I->getParent() != Next.getParent())
    return false;
  if (isa<MinMaxIntrinsic>(I) && isa<MinMaxIntrinsic>(Next))
    return cast<CallInst>(I)->getIntrinsicID() ==
           cast<CallInst>(Next).getIntrinsicID();
  return isSum(I) && isSum(&Next) && I->hasOneUse();
}

static void collectOperands(Instruction &Link,
                            SmallVectorImpl<Value *> &Operands,
                            unsigned Depth = 4) {
  for (Value *Operand : {Link.getOperand(0), Link.getOperand(1)})
    if (Depth && continuesChain(Operand, Link))
      collectOperands(*cast<Instruction>(Operand), Operands, Depth - 1);
    else
      Operands.push_back(Operand);
}

/// Returns what replaces Root, or null.
static Value *shorten(Instruction &Root, Delays &Delay) {
  auto *Extreme = dyn_cast<MinMaxIntrinsic>(&Root);
  bool IsSum = isSum(&Root);
  if (!Root.getType()->isIntegerTy() || (!Extreme && !IsSum) ||
      (Root.hasOneUse() && continuesChain(&Root, *Root.user_back())))
    return nullptr;
  SmallVector<Value *> Operands;
  collectOperands(Root, Operands);
  // One lea adds up three.
  if (Operands.size() < (IsSum ? 4 : 3) || Operands.size() > MaxChainLength)
    return nullptr;
  auto ByDelay = [&](Value *A, Value *B) {
    return Delay.lookup(A) < Delay.lookup(B);
  };
  for (Value **Next = Operands.begin(); Next != Operands.end(); ++Next)
    std::iter_swap(Next, std::min_element(Next, Operands.end(), ByDelay));
  unsigned Shortest = Delay.lookup(Operands.back()) + 1;
  if (Shortest == 1 || Delay.lookup(Operands.end()[-2]) + 1 == Shortest)
    return nullptr;

  IRBuilder<> Builder(&Root);
  auto Combine = [&](Value *A, Value *B) {
    return IsSum
               ? Builder.CreateAdd(A, B)
               : Builder.CreateBinaryIntrinsic(Extreme->getIntrinsicID(), A, B);
  };
  Value *Early = std::accumulate(Operands.begin() + 1, Operands.end() - 1,
                                 Operands.front(), Combine);
  // With one use, the code generator would move a constant back to the end.
  Builder.CreateIntrinsic(Intrinsic::fake_use, {}, {Early});
  Value *Whole = Combine(Early, Operands.back());
  Delay[Whole] = Shortest;
  return Whole;
}

/// The processor runs ahead with one of these.
static bool isCounter(PHINode &Phi) {
  using namespace PatternMatch;
  return Phi.getType()->isPointerTy() ||
         any_of(Phi.incoming_values(), [&](Value *Next) {
           return match(Next, m_Add(m_Specific(&Phi), m_Constant()));
         });
}

/// Goes through one turn of L, from its phis' delays to all the others.
static void followTurn(Loop &L, LoopInfo &Loops, Delays &Delay,
                       function_ref<void(Instruction &)> Visit) {
  LoopBlocksRPO Blocks(&L);
  Blocks.perform(&Loops);
  for (BasicBlock *B : Blocks)
    for (Instruction &I : *B) {
      if (isa<PHINode>(I) && B == L.getHeader())
        continue;
      unsigned Latest = 0;
      for (Value *Operand : I.operands())
        Latest = std::max(Latest, Delay.lookup(Operand));
      Delay[&I] = Latest ? Latest + 1 : 0;
      Visit(I);
    }
}

static bool shortenChainsIn(Loop &L, LoopInfo &Loops) {
  // A first turn shows how late each phi's value comes, if late at all.
  Delays First, Second;
  for (PHINode &Phi : L.getHeader()->phis())
    First[&Phi] = !isCounter(Phi);
  followTurn(L, Loops, First, [](Instruction &) {});
  for (PHINode &Phi : L.getHeader()->phis())
    for (Value *Next : Phi.incoming_values())
      Second[&Phi] = std::max(Second.lookup(&Phi), First.lookup(Next));

  SmallVector<WeakTrackingVH> Replaced;
  followTurn(L, Loops, Second, [&](Instruction &I) {
    if (Value *Shorter = shorten(I, Second)) {
      I.replaceAllUsesWith(Shorter);
      Replaced.push_back(&I);
    }
  });
  return RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
}

bool midend::shortenChains(Function &F, FunctionAnalysisManager &Analyses) {
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  bool Changed = false;
  for (Loop *L : Loops.getLoopsInPreorder())
    if (L->isInnermost())
      Changed |= shortenChainsIn(*L, Loops);
  return Changed;
}
