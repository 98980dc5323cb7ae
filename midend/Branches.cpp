//===- Branches.cpp - Keep a loop from waiting for its selects ------------===//
// LLVM turns any small `if` into selects. Where their results go on to the next
// turn, every turn then waits for the condition, which a predicted branch would
// not. That is worth it for one or two integers, as in a binary search. For
// more, or for a float, whose select is slow, we put the branch back:
//
//   best = select c, v, best        if c {
//   at   = select c, i, at     =>     best, at, row = v, i, r
//   row  = select c, r, row         }
//===----------------------------------------------------------------------===//

#include "midend/Passes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

static constexpr unsigned MaxIntegerSelects = 2;

using Group = SmallVector<SelectInst *, 4>;

static bool reachesNextTurn(Instruction &I, const Loop &L, unsigned Steps = 2) {
  return any_of(I.users(), [&](User *U) {
    auto *Next = cast<Instruction>(U);
    return isa<PHINode>(Next) ? Next->getParent() == L.getHeader()
                              : Steps && isa<BinaryOperator>(Next) &&
                                    reachesNextTurn(*Next, L, Steps - 1);
  });
}

static bool isSlow(const Group &Selects) {
  return Selects.size() > MaxIntegerSelects ||
         any_of(Selects, [](SelectInst *Select) {
           return Select->getType()->isFloatingPointTy();
         });
}

/// The branch goes where the last select is, so no other may be used earlier.
static bool canUnfold(const Group &Selects) {
  SelectInst *Last = Selects.back();
  return all_of(Selects, [&](SelectInst *Select) {
    return none_of(Select->users(), [&](User *U) {
      auto *I = cast<Instruction>(U);
      return !isa<PHINode>(I) && I->getParent() == Last->getParent() &&
             !Last->comesBefore(I);
    });
  });
}

static void unfold(const Group &Selects) {
  SelectInst *Last = Selects.back();
  BasicBlock *Before = Last->getParent();
  BasicBlock *Taken = SplitBlockAndInsertIfThen(Last->getCondition(),
                                                Last->getIterator(), false)
                          ->getParent();
  BasicBlock *After = Last->getParent();
  for (SelectInst *Select : Selects) {
    PHINode *Phi =
        IRBuilder<>(After, After->begin()).CreatePHI(Select->getType(), 2);
    Phi->addIncoming(Select->getTrueValue(), Taken);
    Phi->addIncoming(Select->getFalseValue(), Before);
    Phi->takeName(Select);
    Select->replaceAllUsesWith(Phi);
    Select->eraseFromParent();
  }
}

bool midend::restoreBranches(Function &F, FunctionAnalysisManager &Analyses) {
  MapVector<std::pair<BasicBlock *, Value *>, Group> Groups;
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  for (BasicBlock &B : F)
    if (const Loop *L = Loops.getLoopFor(&B))
      for (Instruction &I : B)
        if (auto *Select = dyn_cast<SelectInst>(&I);
            Select && !I.getType()->isVectorTy() && reachesNextTurn(I, *L))
          Groups[{&B, Select->getCondition()}].push_back(Select);

  bool Changed = false;
  for (const Group &Selects : make_second_range(Groups)) {
    // Another group's branch may have come between them.
    bool AreTogether =
        Selects.front()->getParent() == Selects.back()->getParent();
    if (isSlow(Selects) && AreTogether && canUnfold(Selects)) {
      unfold(Selects);
      Changed = true;
    }
  }
  return Changed;
}
