//===- Versioning.cpp - Check a loop's bounds once, before it starts ------===//
// A bounds check is an exit, and a loop with exits does not vectorise. Worse,
// the store in m[i][j] = x might change m[i] itself, for all that LLVM knows,
// so the row is loaded and checked again on every turn. We make two loops:
//
//   if i < len(m) {
//     row := m[i]
//     if lo < len(row) && hi-1 < len(row) && &m[i] is outside row[lo:hi] {
//       for j := lo; j < hi; j++ { row[j] = x, unchecked }
//       goto done
//     }
//   }
//   for j := lo; j < hi; j++ { m[i][j] = x }
//
// The guards have no effects, and any that fails leads to the original loop, so
// a panic comes on the same turn as ever. They assume nothing from types.
//
// They are built by following the first turn through the blocks that every turn
// runs, so a load moves out only behind all the checks that came before it.
//===----------------------------------------------------------------------===//

#include "midend/Passes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

static constexpr unsigned MaxLoopSize = 200;
static constexpr unsigned MaxOverlapTests = 32;
/// Guards hold turns and strides below this, so their product cannot overflow.
static constexpr uint64_t MaxFactor = 1U << 31;

namespace {

/// A branch that stays in the loop while `Varying Predicate Fixed` holds.
struct Test {
  BranchInst *Branch;
  CmpInst::Predicate Predicate;
  const SCEVAddRecExpr *Varying;
  Value *Fixed;
};

class LoopVersioner {
public:
  LoopVersioner(Loop &L, Function &F, FunctionAnalysisManager &Analyses)
      : L(L), Loops(Analyses.getResult<LoopAnalysis>(F)),
        Dominators(Analyses.getResult<DominatorTreeAnalysis>(F)),
        Evolution(Analyses.getResult<ScalarEvolutionAnalysis>(F)),
        Aliases(Analyses.getResult<AAManager>(F)), Builder(F.getContext()) {}

  bool isPromising();
  void version();

private:
  SmallVector<BasicBlock *> spine() const;
  const SCEVAddRecExpr *asAffine(Value *V) { return stepsOf(V, L, Evolution); }
  std::optional<Test> asTest(BranchInst &Branch);
  bool mayBeAffine(Value *V);
  bool isCheck(BasicBlock &B) const;
  bool canHoist(Instruction &I);

  void cloneSlowLoop();
  void guard(Value *Condition);
  Value *expand(const SCEV *S);
  Value *travel(const SCEVAddRecExpr *Varying);
  Value *lastValue(const SCEVAddRecExpr *Varying);
  void assumeReloadsAgree();
  bool guardReloads();
  void followFirstTurn();
  bool countTurns();
  bool guardOverlaps();
  void alwaysStay(BranchInst &Branch);

  Loop &L;
  LoopInfo &Loops;
  DominatorTree &Dominators;
  ScalarEvolution &Evolution;
  AAResults &Aliases;
  IRBuilder<> Builder; ///< At the end of the guards so far.

  BasicBlock *SlowEntry = nullptr;
  SmallVector<StoreInst *> Stores;
  SmallVector<LoadInst *> HoistedLoads;
  SmallVector<Test> Checks;
  /// A value from before the loop, and the load that replaces it after a turn.
  SmallVector<std::pair<Value *, TrackingVH<LoadInst>>> Reloads;
  Value *LastTurn = nullptr; ///< Counting from 0.
};

} // namespace

/// The blocks that every turn runs, in order.
SmallVector<BasicBlock *> LoopVersioner::spine() const {
  SmallVector<BasicBlock *> Blocks = {L.getLoopLatch()};
  while (Blocks.back() != L.getHeader())
    Blocks.push_back(Dominators[Blocks.back()]->getIDom()->getBlock());
  std::reverse(Blocks.begin(), Blocks.end());
  return Blocks;
}

const SCEVAddRecExpr *midend::stepsOf(Value *V, const Loop &L,
                                      ScalarEvolution &Evolution) {
  if (!V->getType()->isIntegerTy(64) && !V->getType()->isPointerTy())
    return nullptr;
  auto *Steps = dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(V));
  return Steps && Steps->getLoop() == &L && Steps->isAffine() &&
                 SCEVExpander(Evolution, "").isSafeToExpand(Steps)
             ? Steps
             : nullptr;
}

std::optional<Test> LoopVersioner::asTest(BranchInst &Branch) {
  auto *Compare = dyn_cast<ICmpInst>(Branch.getCondition());
  if (!Compare || !Compare->getOperand(0)->getType()->isIntegerTy())
    return std::nullopt;
  CmpInst::Predicate Stay = L.contains(Branch.getSuccessor(0))
                                ? Compare->getPredicate()
                                : Compare->getInversePredicate();
  if (const SCEVAddRecExpr *Left = asAffine(Compare->getOperand(0)))
    return Test{&Branch, Stay, Left, Compare->getOperand(1)};
  if (const SCEVAddRecExpr *Right = asAffine(Compare->getOperand(1)))
    return Test{&Branch, CmpInst::getSwappedPredicate(Stay), Right,
                Compare->getOperand(0)};
  return std::nullopt;
}

bool LoopVersioner::isCheck(BasicBlock &B) const {
  auto *Branch = dyn_cast<BranchInst>(B.getTerminator());
  return Branch && Branch->isConditional() && &B != L.getLoopLatch() &&
         any_of(Branch->successors(),
                [](BasicBlock *To) { return isFailurePath(*To); });
}

/// Whether V is affine, or will be if the loads in i*m.n + j can move out.
bool LoopVersioner::mayBeAffine(Value *V) {
  auto *Sum = dyn_cast<BinaryOperator>(V);
  return asAffine(V) ||
         (Sum && Sum->getOpcode() == Instruction::Add &&
          (asAffine(Sum->getOperand(0)) || asAffine(Sum->getOperand(1))));
}

bool LoopVersioner::isPromising() {
  if (!L.isInnermost() || !L.isLoopSimplifyForm() || !L.isRotatedForm())
    return false;
  unsigned Size = 0;
  for (BasicBlock *B : L.blocks()) {
    Size += B->size();
    for (Instruction &I : *B) {
      if (auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple())
        Stores.push_back(Store);
      else if (I.mayWriteToMemory() && !I.isLifetimeStartOrEnd())
        return false;
    }
  }
  auto *Latch = dyn_cast<BranchInst>(L.getLoopLatch()->getTerminator());
  auto IsBoundsCheck = [&](BasicBlock *B) {
    auto *Compare = dyn_cast<ICmpInst>(B->getTerminator()->getOperand(0));
    return isCheck(*B) && Compare && Compare->isUnsigned() &&
           any_of(Compare->operands(),
                  [&](Value *V) { return mayBeAffine(V); });
  };
  // A search cannot be vectorised, and may end before it has repaid the guards.
  SmallVector<Loop::Edge> Exits;
  L.getExitEdges(Exits);
  bool IsSearch = any_of(Exits, [&](Loop::Edge Exit) {
    return Exit.first != L.getLoopLatch() && !isFailurePath(*Exit.second);
  });
  return Size <= MaxLoopSize && !IsSearch && Latch && asTest(*Latch) &&
         any_of(spine(), IsBoundsCheck);
}

void LoopVersioner::cloneSlowLoop() {
  BasicBlock *Fork = L.getLoopPreheader();
  BasicBlock *FastEntry = SplitBlock(Fork, Fork->getTerminator(), &Dominators,
                                     &Loops, nullptr, "unchecked");
  SmallVector<BasicBlock *> Exits, Blocks;
  L.getUniqueExitBlocks(Exits);
  ValueToValueMapTy Copies;
  Loop *Slow = cloneLoopWithPreheader(FastEntry, Fork, &L, Copies, ".checked",
                                      &Loops, &Dominators, Blocks);
  remapInstructionsInBlocks(Blocks, Copies);
  addStringMetadataToLoop(Slow, "llvm.loop.isvectorized", 1);
  SlowEntry = Slow->getLoopPreheader();

  // In LCSSA form, these are the only uses of the loop's values outside it.
  for (BasicBlock *Exit : Exits)
    for (PHINode &Phi : Exit->phis()) {
      Evolution.forgetValue(&Phi);
      for (unsigned I = 0, End = Phi.getNumIncomingValues(); I != End; ++I) {
        Value *Copy = Copies.lookup(Phi.getIncomingValue(I));
        Phi.addIncoming(Copy ? Copy : Phi.getIncomingValue(I),
                        cast<BasicBlock>(Copies[Phi.getIncomingBlock(I)]));
      }
    }
  ReplaceInstWithInst(
      Fork->getTerminator(),
      BranchInst::Create(FastEntry, SlowEntry, Builder.getTrue()));
  Dominators.recalculate(*Fork->getParent());
  Builder.SetInsertPoint(FastEntry->getTerminator());
}

void LoopVersioner::guard(Value *Condition) {
  if (Condition == Builder.getTrue())
    return;
  BasicBlock *From = Builder.GetInsertBlock();
  BasicBlock *Next = SplitBlock(From, From->getTerminator(), &Dominators,
                                &Loops, nullptr, "unchecked");
  BranchInst *Branch = BranchInst::Create(Next, SlowEntry, Condition);
  Branch->setMetadata(
      LLVMContext::MD_prof,
      MDBuilder(From->getContext()).createLikelyBranchWeights());
  ReplaceInstWithInst(From->getTerminator(), Branch);
  Builder.SetInsertPoint(Next->getTerminator());
}

Value *LoopVersioner::expand(const SCEV *S) {
  return SCEVExpander(Evolution, "guard")
      .expandCodeFor(S, S->getType(), Builder.GetInsertPoint());
}

void LoopVersioner::alwaysStay(BranchInst &Branch) {
  Branch.setCondition(Builder.getInt1(L.contains(Branch.getSuccessor(0))));
}

bool LoopVersioner::canHoist(Instruction &I) {
  if (isa<PHINode>(I) || I.isTerminator() || !L.hasLoopInvariantOperands(&I))
    return false;
  auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load)
    return !I.mayReadFromMemory() && isSafeToSpeculativelyExecute(&I);
  // The guard for d[k] would often fail, if the loop stores to d[j].
  Value *From = Load->getPointerOperand(), *Object = getUnderlyingObject(From);
  bool IsIndexed = From->stripInBoundsConstantOffsets() != Object &&
                   !Load->getType()->isPointerTy();
  return Load->isSimple() && none_of(Stores, [&](StoreInst *Store) {
           Value *To = Store->getPointerOperand();
           return Aliases.isMustAlias(From, To) ||
                  (IsIndexed && getUnderlyingObject(To) == Object &&
                   !Aliases.isNoAlias(From, To));
         });
}

/// In `for j < m.n`, the test's load of m.n also serves the next turn's body.
/// We go on as if it never changed, and guardReloads makes sure.
void LoopVersioner::assumeReloadsAgree() {
  for (PHINode &Phi : make_early_inc_range(L.getHeader()->phis())) {
    auto *Reload =
        dyn_cast<LoadInst>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
    if (!Reload || !Phi.getType()->isIntOrPtrTy() || !L.contains(Reload) ||
        !canHoist(*Reload))
      continue;
    Value *Before = Phi.getIncomingValueForBlock(L.getLoopPreheader());
    Reloads.push_back({Before, Reload});
    Evolution.forgetValue(&Phi);
    Phi.replaceAllUsesWith(Before);
    Phi.eraseFromParent();
  }
}

bool LoopVersioner::guardReloads() {
  for (const auto &[Before, Reload] : Reloads) {
    if (L.contains(&*Reload))
      return false;
    guard(Builder.CreateICmpEQ(Before, Reload));
  }
  return true;
}

void LoopVersioner::followFirstTurn() {
  bool IsCertain = true; // That the first turn would get this far.
  for (BasicBlock *B : spine()) {
    for (Instruction &I : make_early_inc_range(*B)) {
      if (!IsCertain || !canHoist(I))
        continue;
      // A copy, because ScalarEvolution would never see I itself as invariant.
      Instruction *Hoisted = I.clone();
      Hoisted->insertBefore(Builder.GetInsertPoint());
      Hoisted->takeName(&I);
      Evolution.forgetValue(&I);
      I.replaceAllUsesWith(Hoisted);
      I.eraseFromParent();
      if (auto *Load = dyn_cast<LoadInst>(Hoisted))
        HoistedLoads.push_back(Load);
    }

    if (!isCheck(*B)) {
      IsCertain &= B->getSingleSuccessor() != nullptr;
      continue;
    }

    auto &Branch = *cast<BranchInst>(B->getTerminator());
    std::optional<Test> Check = asTest(Branch);
    if (Value *Condition = Branch.getCondition();
        L.isLoopInvariant(Condition)) {
      guard(L.contains(Branch.getSuccessor(0)) ? Condition
                                               : Builder.CreateNot(Condition));
      alwaysStay(Branch);
    } else if (Check && CmpInst::isUnsigned(Check->Predicate) &&
               L.isLoopInvariant(Check->Fixed)) {
      guard(Builder.CreateICmp(
          Check->Predicate, expand(Check->Varying->getStart()), Check->Fixed));
      Checks.push_back(*Check);
    } else {
      IsCertain = false;
    }
  }
}

/// Sets LastTurn, and has the loop count up to it, which LLVM can reason about
/// where it could not about a test that might overflow.
bool LoopVersioner::countTurns() {
  auto &Latch = *cast<BranchInst>(L.getLoopLatch()->getTerminator());
  std::optional<Test> Again = asTest(Latch);
  if (!Again || !L.isLoopInvariant(Again->Fixed))
    return false;
  auto *Step = dyn_cast<SCEVConstant>(Again->Varying->getOperand(1));
  if (!Step || Step->getAPInt().abs().uge(MaxFactor))
    return false;
  bool IsUp = Step->getAPInt().isStrictlyPositive();
  uint64_t Stride = Step->getAPInt().abs().getZExtValue();
  CmpInst::Predicate Stay = Again->Predicate;
  bool IsAhead = IsUp ? ICmpInst::isLT(Stay) || ICmpInst::isLE(Stay)
                      : ICmpInst::isGT(Stay) || ICmpInst::isGE(Stay);
  if (!IsAhead && (Stay != CmpInst::ICMP_NE || Stride != 1))
    return false;

  Value *First = expand(Again->Varying->getStart());
  Value *Distance = IsUp ? Builder.CreateSub(Again->Fixed, First)
                         : Builder.CreateSub(First, Again->Fixed);
  if (CmpInst::isNonStrictPredicate(Stay))
    Distance = Builder.CreateAdd(Distance, Builder.getInt64(1));
  guard(Builder.CreateICmpULT(Distance, Builder.getInt64(MaxFactor)));
  LastTurn = Builder.CreateUDiv(
      Builder.CreateAdd(Distance, Builder.getInt64(Stride - 1)),
      Builder.getInt64(Stride));
  if (IsAhead) {
    // The distance is only right if the counter does not wrap on the way.
    CmpInst::Predicate Onward = CmpInst::getNonStrictPredicate(Stay);
    guard(Builder.CreateICmp(Onward, First, lastValue(Again->Varying)));
    if (Stay == Onward)
      guard(Builder.CreateNot(
          Builder.CreateICmp(Stay, lastValue(Again->Varying), Again->Fixed)));
  }

  IRBuilder<> Inside(L.getHeader(), L.getHeader()->begin());
  PHINode *Turn = Inside.CreatePHI(Inside.getInt64Ty(), 2, "turn");
  Inside.SetInsertPoint(&Latch);
  Turn->addIncoming(Inside.getInt64(0), L.getLoopPreheader());
  Value *Next = Inside.CreateAdd(Turn, Inside.getInt64(1), "", true, true);
  Turn->addIncoming(Next, L.getLoopLatch());
  Latch.setCondition(Inside.CreateICmp(
      L.contains(Latch.getSuccessor(0)) ? CmpInst::ICMP_NE : CmpInst::ICMP_EQ,
      Next, Builder.CreateAdd(LastTurn, Builder.getInt64(1), "", true, true)));
  return true;
}

/// How far Varying moves from the first turn to the last: less than 2^62.
Value *LoopVersioner::travel(const SCEVAddRecExpr *Varying) {
  Value *Step = expand(Varying->getOperand(1));
  guard(Builder.CreateICmpULT(
      Builder.CreateAdd(Step, Builder.getInt64(MaxFactor)),
      Builder.getInt64(2 * MaxFactor)));
  return Builder.CreateMul(Step, LastTurn);
}

Value *LoopVersioner::lastValue(const SCEVAddRecExpr *Varying) {
  Value *Distance = travel(Varying);
  return Builder.CreateAdd(expand(Varying->getStart()), Distance);
}

/// Makes sure that no store in the loop changes what was loaded before it.
bool LoopVersioner::guardOverlaps() {
  auto Number = [&](Value *Address) {
    return Builder.CreatePtrToInt(Address, Builder.getInt64Ty());
  };
  auto LastByte = [&](Instruction *Access) {
    Type *T = getLoadStoreType(Access);
    return Access->getDataLayout().getTypeStoreSize(T).getFixedValue() - 1;
  };
  unsigned Tests = 0;
  for (StoreInst *Store : Stores) {
    Value *Address = Store->getPointerOperand();
    auto AtRisk = filter_to_vector(HoistedLoads, [&](LoadInst *Load) {
      return !Aliases.isNoAlias(MemoryLocation::get(Load),
                                MemoryLocation::getBeforeOrAfter(Address));
    });
    if (AtRisk.empty())
      continue;
    const SCEVAddRecExpr *Varying = asAffine(Address);
    Tests += AtRisk.size();
    if (Tests > MaxOverlapTests || (!Varying && !L.isLoopInvariant(Address)))
      return false;

    Value *Low = Number(Varying ? expand(Varying->getStart()) : Address);
    Value *Span = Builder.getInt64(0);
    if (Varying) {
      Span = travel(Varying);
      if (Evolution.isKnownNegative(Varying->getOperand(1))) {
        Low = Builder.CreateAdd(Low, Span);
        Span = Builder.CreateNeg(Span);
      }
      guard(Builder.CreateIsNotNeg(Span));
    }
    // A load misses if its last byte is below Low, which wraps, or far above.
    for (LoadInst *Load : AtRisk) {
      Value *Last = Builder.CreateAdd(Number(Load->getPointerOperand()),
                                      Builder.getInt64(LastByte(Load)));
      guard(Builder.CreateICmpUGT(
          Builder.CreateSub(Last, Low),
          Builder.CreateAdd(
              Span, Builder.getInt64(LastByte(Load) + LastByte(Store)))));
    }
  }
  return true;
}

void LoopVersioner::version() {
  cloneSlowLoop();
  auto *Fork = cast<BranchInst>(
      Builder.GetInsertBlock()->getSinglePredecessor()->getTerminator());
  assumeReloadsAgree();
  followFirstTurn();
  if (Checks.empty() || !guardReloads() || !countTurns() || !guardOverlaps()) {
    // The copy that we changed is now unreachable.
    Fork->setCondition(Builder.getFalse());
  } else {
    // An index that starts and ends in bounds, without wrapping, stays in them.
    for (Test &Check : Checks) {
      Value *Last = lastValue(Check.Varying);
      guard(Builder.CreateICmp(Check.Predicate, Last, Check.Fixed));
      guard(Builder.CreateIsNotNeg(
          Builder.CreateOr(Last, expand(Check.Varying->getStart()))));
    }
    for (Test &Check : Checks)
      alwaysStay(*Check.Branch);
  }
  Evolution.forgetTopmostLoop(&L);
}

bool midend::versionLoops(Function &F, FunctionAnalysisManager &Analyses) {
  bool Changed = false;
  for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    LoopVersioner Versioner(*L, F, Analyses);
    if (!Versioner.isPromising())
      continue;
    formLCSSA(*L, Analyses.getResult<DominatorTreeAnalysis>(F),
              &Analyses.getResult<LoopAnalysis>(F),
              &Analyses.getResult<ScalarEvolutionAnalysis>(F));
    Versioner.version();
    Changed = true;
  }
  return Changed;
}
