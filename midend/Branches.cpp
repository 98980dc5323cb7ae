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

/// A select that follows all the others' operands and precedes their uses.
static SelectInst *placeForBranch(const Group &Selects) {
  auto IsBefore = [](Value *V, Instruction *Place) {
    auto *I = dyn_cast<Instruction>(V);
    return !I || I->getParent() != Place->getParent() || I->comesBefore(Place);
  };
  auto IsAfter = [](User *U, Instruction *Place) {
    auto *I = cast<Instruction>(U);
    return isa<PHINode>(I) || I->getParent() != Place->getParent() ||
           Place->comesBefore(I);
  };
  // Another group's branch may have come between them.
  if (Selects.front()->getParent() != Selects.back()->getParent())
    return nullptr;
  for (SelectInst *Place : {Selects.back(), Selects.front()})
    if (all_of(Selects, [&](SelectInst *Select) {
          return IsBefore(Select->getTrueValue(), Place) &&
                 IsBefore(Select->getFalseValue(), Place) &&
                 all_of(Select->users(),
                        [&](User *U) { return IsAfter(U, Place); });
        }))
      return Place;
  return nullptr;
}

/// LLVM writes `if c { sum += x }` as sum + select(c, x, 0). With a branch, the
/// other way should not have to add that zero.
static SelectInst *absorbUser(SelectInst *Select) {
  auto *Use = dyn_cast<BinaryOperator>(Select->user_back());
  if (!Select->hasOneUse() || !Use || Use->getParent() != Select->getParent())
    return Select;
  bool IsRight = Use->getOperand(1) == Select;
  Constant *Nothing =
      ConstantExpr::getBinOpIdentity(Use->getOpcode(), Use->getType(), IsRight);
  if (Use->isIntDivRem() || !is_contained(Select->operands(), Nothing))
    return Select;
  IRBuilder<> Builder(Use);
  auto With = [&](Value *Choice) {
    Value *Other = Use->getOperand(!IsRight);
    return Choice == Nothing
               ? Other
               : Builder.CreateBinOp(Use->getOpcode(), Other, Choice);
  };
  Value *IfTrue = With(Select->getTrueValue()),
        *IfFalse = With(Select->getFalseValue());
  auto *Whole = SelectInst::Create(Select->getCondition(), IfTrue, IfFalse);
  ReplaceInstWithInst(Use, Whole);
  Select->eraseFromParent();
  return Whole;
}

static void unfold(const Group &Selects, SelectInst &Place) {
  BasicBlock *Before = Place.getParent();
  BasicBlock *Taken = SplitBlockAndInsertIfThen(Place.getCondition(),
                                                Place.getIterator(), false)
                          ->getParent();
  BasicBlock *After = Place.getParent();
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
  for (Group &Selects : make_second_range(Groups)) {
    if (!isSlow(Selects))
      continue;
    transform(Selects, Selects.begin(), absorbUser);
    if (SelectInst *Place = placeForBranch(Selects))
      unfold(Selects, *Place);
    Changed = true;
  }
  return Changed;
}

/// The code generator turns a select back into a branch if it waits for a load.
/// That halves the time of the library's searches in tables of characters,
/// which repeat themselves, and doubles that of a search for a random key.
bool midend::keepSelects(Function &F, FunctionAnalysisManager &Analyses) {
  for (BasicBlock &B : F)
    for (Instruction &I : B)
      if (isa<SelectInst>(I) && !I.getType()->isVectorTy() &&
          Analyses.getResult<LoopAnalysis>(F).getLoopFor(&B))
        I.setMetadata(LLVMContext::MD_unpredictable,
                      MDNode::get(F.getContext(), {}));
  return false; // No analysis reads that.
}
