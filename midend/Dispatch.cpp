//===- Dispatch.cpp - Give each case of an interpreter its own jump -------===//
// In `for { switch code[pc].op { ... } }` every case jumps back to one place,
// which fetches an instruction and jumps again. We copy that fetch to the end
// of each case, as interpreters in C do with computed gotos:
//
//   fetch: switch op { add, sub }       add: ...; switch op { add, sub }
//   add:   ...; goto fetch         =>   sub: ...; switch op { add, sub }
//   sub:   ...; goto fetch
//
// The loop then has many entries, and no other pass understands it. So this
// one comes last.
//===----------------------------------------------------------------------===//

#include "midend/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

/// LLVM tests fewer cases than this one by one, which needs no help.
static constexpr unsigned MinCases = 8;
/// Copies times cases: the edges that the code generator must cope with.
static constexpr unsigned MaxEdges = 4096;
static constexpr unsigned MaxFetchSize = 30;

/// Blocks that always run in turn, from where the cases join to the switch.
using Fetch = SmallVector<BasicBlock *, 4>;

static bool isJumpTable(SwitchInst &Switch) {
  if (Switch.getNumCases() < MinCases)
    return false;
  auto [Low, High] = std::ranges::minmax(
      map_to_vector(Switch.cases(), [](SwitchInst::CaseHandle Case) {
        return Case.getCaseValue()->getLimitedValue();
      }));
  SmallPtrSet<BasicBlock *, 16> Targets(from_range, successors(&Switch));
  return High - Low < 2 * Switch.getNumCases() && Targets.size() >= MinCases;
}

static std::optional<Fetch> findFetch(SwitchInst &Switch, const Loop &L) {
  auto InLoop = [&](BasicBlock *B) { return L.contains(B); };
  Fetch Blocks = {Switch.getParent()};
  for (unsigned Size = 0;;) {
    BasicBlock *First = Blocks.front();
    for (Instruction &I : *First)
      Size += isRealCall(I) ? MaxFetchSize : !isa<PHINode>(I);
    auto Before = filter_to_vector(predecessors(First), InLoop);
    if (Size >= MaxFetchSize)
      return std::nullopt;
    if (Before.size() == 1 && count_if(successors(Before[0]), InLoop) == 1) {
      Blocks.insert(Blocks.begin(), Before[0]);
      continue;
    }
    bool IsWorthIt = is_contained(Blocks, L.getHeader()) &&
                     Before.size() >= MinCases / 2 &&
                     Before.size() * Switch.getNumCases() <= MaxEdges;
    return IsWorthIt ? std::optional(Blocks) : std::nullopt;
  }
}

/// A conditional jump of the interpreted program has become a select. As a
/// branch it is predicted apart from the dispatch, and resolved sooner.
static void unfoldSelects(BasicBlock &Join) {
  for (PHINode &Phi : Join.phis())
    for (BasicBlock *From : to_vector(predecessors(&Join))) {
      auto *Select = dyn_cast<SelectInst>(Phi.getIncomingValueForBlock(From));
      if (!Select || !Select->hasOneUse() ||
          !Select->getType()->isIntegerTy() || !From->getSingleSuccessor())
        continue;
      auto *Taken = BasicBlock::Create(Join.getContext(), "", Join.getParent());
      BranchInst::Create(&Join, Taken);
      ReplaceInstWithInst(
          From->getTerminator(),
          BranchInst::Create(Taken, &Join, Select->getCondition()));
      for (PHINode &Each : Join.phis())
        Each.addIncoming(&Each == &Phi ? Select->getTrueValue()
                                       : Each.getIncomingValueForBlock(From),
                         Taken);
      Select->replaceAllUsesWith(Select->getFalseValue());
      Select->eraseFromParent();
    }
}

/// With their values in memory, the blocks can be copied as they are.
static SmallVector<AllocaInst *> spillValues(const Fetch &Blocks) {
  SmallVector<AllocaInst *> Slots;
  SmallSetVector<BasicBlock *, 32> Around(from_range, Blocks);
  for (BasicBlock *B : Blocks)
    Around.insert_range(successors(B));
  for (BasicBlock *B : Around)
    for (PHINode *Phi : to_vector(make_pointer_range(B->phis())))
      Slots.push_back(DemotePHIToStack(Phi));
  for (BasicBlock *B : Blocks)
    for (Instruction *I : to_vector(make_pointer_range(*B)))
      if (I->isUsedOutsideOfBlock(B))
        Slots.push_back(DemoteRegToStack(*I));
  erase(Slots, nullptr);
  return Slots;
}

static void copyFetch(const Fetch &Blocks, ArrayRef<BasicBlock *> Cases) {
  Function &F = *Blocks.front()->getParent();
  SmallVector<AllocaInst *> Slots = spillValues(Blocks);
  for (BasicBlock *Case : Cases) {
    ValueToValueMapTy Values;
    Fetch Copies;
    for (BasicBlock *B : Blocks)
      Values[B] = Copies.emplace_back(CloneBasicBlock(B, Values, "", &F));
    remapInstructionsInBlocks(Copies, Values);
    // A default case must not make a loop of the copy, for LLVM to work on.
    Copies.back()->getTerminator()->replaceSuccessorWith(Copies.front(),
                                                         Blocks.front());
    Case->getTerminator()->replaceSuccessorWith(Blocks.front(), Copies.front());
  }
  DominatorTree Dominators(F);
  PromoteMemToReg(Slots, Dominators);
}

bool midend::threadDispatch(Function &F, FunctionAnalysisManager &Analyses) {
  for (BasicBlock &B : F) {
    auto *Switch = dyn_cast<SwitchInst>(B.getTerminator());
    if (!Switch || !isJumpTable(*Switch))
      continue;
    Loop *L = Analyses.getResult<LoopAnalysis>(F).getLoopFor(&B);
    std::optional<Fetch> Blocks = L ? findFetch(*Switch, *L) : std::nullopt;
    if (!Blocks)
      continue;
    unfoldSelects(*Blocks->front());
    SmallSetVector<BasicBlock *, 32> Cases(from_range,
                                           predecessors(Blocks->front()));
    Cases.remove(&B);
    copyFetch(*Blocks, Cases.getArrayRef());
    return true;
  }
  return false;
}
