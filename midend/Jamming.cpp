//===- Jamming.cpp - Work on four sums at once ----------------------------===//
// Floats must be added in the order that the program gives, so each turn of
//
//   for j := range n {
//     s := 0.0
//     for k := range n { s += a[k] * b[j][k] }
//     c[j] = s
//   }
//
// waits for one addition after another. But the sums for j to j+3 do not wait
// for each other. A new loop, ahead of the original, takes those four lanes:
//
//   1. Each lane in turn does all that does not need a sum, except to store.
//   2. One inner loop adds up all four sums.
//   3. Each lane in turn does the rest.
//
// Nothing is stored before step 3, so until then we can give up, and leave the
// remaining turns to the original. We do when a check fails, the loop is about
// to end, the lanes differ in length, or a load might read what a store will
// write.
//===----------------------------------------------------------------------===//

#include "midend/Passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

static constexpr unsigned NumLanes = 4;
/// More than this would not fit in the registers.
static constexpr unsigned MaxSums = 3;
static constexpr unsigned MaxInnerSize = 40, MaxSize = 200;
/// The processor overlaps shorter sums by itself.
static constexpr unsigned MinTurns = 24;

namespace {

class Jammer {
public:
  Jammer(Loop &Inner, Function &F, FunctionAnalysisManager &Analyses)
      : Inner(Inner), Outer(*Inner.getParentLoop()),
        Loops(Analyses.getResult<LoopAnalysis>(F)),
        Dominators(Analyses.getResult<DominatorTreeAnalysis>(F)),
        Evolution(Analyses.getResult<ScalarEvolutionAnalysis>(F)),
        Builder(F.getContext()) {}

  bool plan() {
    return waitsForSums() && findPath() && (expandStrides(), findLate());
  }
  void jam();

private:
  /// The copy of each value, for one turn of the outer loop.
  struct Lane : DenseMap<Value *, Value *> {
    Value *of(Value *V) const { return contains(V) ? lookup(V) : V; }
  };

  bool walksColumn();
  bool waitsForSums();
  bool findPath();
  bool findLate();
  auto path() {
    return map_range(Path, [](BasicBlock *B) -> auto & { return *B; });
  }
  BasicBlock *neighbour(BasicBlock *B, int Side) {
    return Path[(find(Path, B) - Path.begin() + Path.size() + Side) %
                Path.size()];
  }

  void expandStrides();
  BasicBlock *newBlock();
  void guard(Value *Condition);
  std::pair<Value *, Value *> bytesOf(Instruction &Access, const Lane &In);
  void guardApart(Value *Begin, Value *End);
  void copy(Instruction &I, unsigned Index);
  void prepareLane(unsigned Index);
  void guardStridedLoads(const Lane &In);
  void addUpSums();

  Loop &Inner, &Outer;
  LoopInfo &Loops;
  DominatorTree &Dominators;
  ScalarEvolution &Evolution;
  IRBuilder<> Builder;

  /// One turn of the outer loop, by way of one turn of the inner.
  SmallVector<BasicBlock *> Path;
  /// The inner loop's instructions, the stores, and all that depends on them.
  SmallPtrSet<Value *, 32> Late;
  const SCEV *Repeats = nullptr; ///< The inner loop's turns, less one.
  Value *LastTurn = nullptr;     ///< The same, in its preheader.
  /// A counter or address in the inner loop: its first value and its step.
  MapVector<Instruction *, std::pair<Value *, Value *>> Strides;

  Lane Lanes[NumLanes];
  BasicBlock *GiveUp = nullptr;
  Value *Low = nullptr, *High = nullptr; ///< Around all the stores so far.
};

} // namespace

/// A sum of integers is better left to the vectoriser, unless it has such a
/// load, whose cache lines the lanes can share.
bool Jammer::walksColumn() {
  for (BasicBlock *B : Inner.blocks())
    for (Instruction &I : *B)
      if (auto *Element =
              dyn_cast_or_null<GetElementPtrInst>(getPointerOperand(&I));
          Element && isa<LoadInst>(I)) {
        const SCEVAddRecExpr *Steps = stepsOf(Element, Inner, Evolution);
        if (Steps ? !isa<SCEVConstant>(Steps->getOperand(1))
                  : !Inner.isLoopInvariant(Element->getPointerOperand()))
          return true;
      }
  return false;
}

bool Jammer::waitsForSums() {
  if (!Inner.isLoopSimplifyForm() || !Outer.isLoopSimplifyForm() ||
      !Inner.isRotatedForm() ||
      getBooleanLoopAttribute(&Inner, "llvm.loop.isvectorized"))
    return false;
  unsigned Sums = count_if(Inner.getHeader()->phis(), [&](PHINode &Phi) {
    return isa<BinaryOperator>(
               Phi.getIncomingValueForBlock(Inner.getLoopLatch())) &&
           !stepsOf(&Phi, Inner, Evolution) &&
           (Phi.getType()->isFloatingPointTy() || walksColumn());
  });
  if (Sums == 0 || Sums > MaxSums)
    return false;
  Repeats = Evolution.getExitCount(&Inner, Inner.getLoopLatch());
  return !isa<SCEVCouldNotCompute>(Repeats) &&
         Repeats->getType()->isIntegerTy(64) &&
         SCEVExpander(Evolution, "").isSafeToExpand(Repeats) &&
         !Evolution.getUnsignedRangeMax(Repeats).ult(MinTurns - 1) &&
         !Evolution.hasComputableLoopEvolution(Repeats, &Outer);
}

bool Jammer::findPath() {
  Path = {Inner.getLoopLatch()};
  while (Path.front() != Outer.getHeader()) {
    BasicBlock *Before = Dominators[Path.front()]->getIDom()->getBlock();
    if (!is_contained(successors(Before), Path.front()))
      return false;
    Path.insert(Path.begin(), Before);
  }
  while (Path.back() != Outer.getLoopLatch()) {
    BasicBlock *Next = find_singleton<BasicBlock>(
        successors(Path.back()), [&](BasicBlock *To, bool) {
          return Loops.getLoopFor(To) == &Outer ? To : nullptr;
        });
    if (!Next || is_contained(Path, Next))
      return false;
    Path.push_back(Next);
  }

  unsigned Size = 0, InnerSize = 0;
  for (BasicBlock &B : path()) {
    bool IsInner = Inner.contains(&B);
    (IsInner ? InnerSize : Size) += B.size();
    if (!isa<BranchInst>(B.getTerminator()) ||
        (!IsInner && Loops.getLoopFor(&B) != &Outer))
      return false;
    if (!IsInner || &B == Inner.getLoopLatch() || B.getSingleSuccessor())
      continue;
    // Step 1 comes before this check, so must not have been able to rely on it.
    auto *Compare = dyn_cast<ICmpInst>(B.getTerminator()->getOperand(0));
    if (none_of(successors(&B),
                [](BasicBlock *To) { return isFailurePath(*To); }) ||
        !Compare || none_of(Compare->operands(), [&](Value *V) {
          return isa<LoadInst>(V) && !Inner.isLoopInvariant(V);
        }))
      return false;
  }
  return InnerSize <= MaxInnerSize && Size <= MaxSize;
}

bool Jammer::findLate() {
  SmallVector<Instruction *> Pending;
  for (BasicBlock &B : path())
    for (Instruction &I : B) {
      if (isRealCall(I) || (I.mayReadOrWriteMemory() && !isPlainAccess(&I)))
        return false;
      if (Inner.contains(&B) || isa<StoreInst>(I))
        Pending.push_back(&I);
    }
  while (!Pending.empty())
    if (Instruction *I = Pending.pop_back_val();
        is_contained(Path, I->getParent()) && Late.insert(I).second)
      for (User *U : I->users())
        Pending.push_back(cast<Instruction>(U));

  // What step 1 and step 2 need must be there in time.
  auto IsMissed = [&](Instruction &I, Use &Operand) {
    if (!Late.contains(Operand))
      return false;
    if (isa<StoreInst>(I))
      return Operand.getOperandNo() == StoreInst::getPointerOperandIndex();
    return Inner.contains(&I) ? Inner.isLoopInvariant(Operand)
                              : isa<LoadInst, BranchInst>(I);
  };
  if (Late.contains(LastTurn))
    return false;
  for (auto [First, Step] : make_second_range(Strides))
    if (Late.contains(First) || Late.contains(Step))
      return false;
  return all_of(path(), [&](BasicBlock &B) {
    return all_of(B, [&](Instruction &I) {
      return none_of(I.operands(), [&](Use &U) { return IsMissed(I, U); });
    });
  });
}

/// They go in the original loop, from which each lane copies its own.
void Jammer::expandStrides() {
  SCEVExpander Expander(Evolution, "stride", /*PreserveLCSSA=*/false);
  auto Expand = [&](const SCEV *S) {
    return Expander.expandCodeFor(S, S->getType(),
                                  Inner.getLoopPreheader()->getTerminator());
  };
  LastTurn = Expand(Repeats);
  for (BasicBlock *B : Inner.blocks())
    for (Instruction &I : *B)
      if (isa<PHINode, LoadInst>(I))
        if (const SCEVAddRecExpr *Steps = stepsOf(
                isa<PHINode>(I) ? &I : getPointerOperand(&I), Inner, Evolution))
          Strides[&I] = {Expand(Steps->getStart()),
                         Expand(Steps->getOperand(1))};
}

BasicBlock *Jammer::newBlock() {
  return BasicBlock::Create(Builder.getContext(), "jammed",
                            Outer.getHeader()->getParent(), Outer.getHeader());
}

void Jammer::guard(Value *Condition) {
  BasicBlock *Next = newBlock();
  Builder.CreateCondBr(
      Condition, Next, GiveUp,
      MDBuilder(Builder.getContext()).createLikelyBranchWeights());
  Builder.SetInsertPoint(Next);
}

static Value *sizeOfAccess(Instruction &Access, IRBuilder<> &Builder) {
  return Builder.getInt64(
      Access.getDataLayout().getTypeStoreSize(getLoadStoreType(&Access)));
}

std::pair<Value *, Value *> Jammer::bytesOf(Instruction &Access,
                                            const Lane &In) {
  Value *Begin = Builder.CreatePtrToInt(
      In.of(getLoadStorePointerOperand(&Access)), Builder.getInt64Ty());
  return {Begin, Builder.CreateAdd(Begin, sizeOfAccess(Access, Builder))};
}

/// One comparison does: a range below the stores wraps, and is far above them.
void Jammer::guardApart(Value *Begin, Value *End) {
  if (!Low)
    return;
  Value *Reach =
      Builder.CreateAdd(Builder.CreateSub(End, Begin), Builder.getInt64(-1));
  guard(Builder.CreateICmpUGE(
      Builder.CreateAdd(Begin, Builder.CreateSub(Reach, Low)),
      Builder.CreateAdd(Builder.CreateSub(High, Low), Reach)));
}

void Jammer::copy(Instruction &I, unsigned Index) {
  Lane &In = Lanes[Index];
  BasicBlock *B = I.getParent();
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    Value *Incoming = Phi->getIncomingValueForBlock(neighbour(B, -1));
    if (B != Outer.getHeader() || Index) {
      Value *Copy = Lanes[Index - (B == Outer.getHeader())].of(Incoming);
      In[Phi] = Copy;
    }
    return;
  }
  Builder.SetCurrentDebugLocation(I.getDebugLoc());
  if (auto *Branch = dyn_cast<BranchInst>(&I)) {
    if (Branch->isConditional() && B != Inner.getLoopLatch())
      guard(Builder.CreateXor(In.of(Branch->getCondition()),
                              Branch->getSuccessor(0) != neighbour(B, 1)));
    return;
  }
  if (isa<LoadInst>(I) && !Strides.contains(&I)) {
    auto [Begin, End] = bytesOf(I, In);
    guardApart(Begin, End);
  }
  Instruction *Copy = Builder.Insert(I.clone());
  for (Use &Operand : Copy->operands())
    Operand = In.of(Operand);
  In[&I] = Copy;
}

void Jammer::prepareLane(unsigned Index) {
  for (BasicBlock &B : path())
    for (Instruction &I : B) {
      if (!Late.contains(&I))
        copy(I, Index);
      if (!isa<StoreInst>(I))
        continue;
      auto [Begin, End] = bytesOf(I, Lanes[Index]);
      Low = Low ? Builder.CreateBinaryIntrinsic(Intrinsic::umin, Low, Begin)
                : Begin;
      High = High ? Builder.CreateBinaryIntrinsic(Intrinsic::umax, High, End)
                  : End;
    }
  Value *Last = Lanes[Index].of(LastTurn);
  guard(Index ? Builder.CreateICmpEQ(Last, Lanes[0].of(LastTurn))
              : Builder.CreateICmpUGE(Last, Builder.getInt64(MinTurns - 1)));
}

void Jammer::guardStridedLoads(const Lane &In) {
  for (auto [Load, Stride] : Strides) {
    if (!isa<LoadInst>(Load))
      continue;
    Value *First =
        Builder.CreatePtrToInt(In.of(Stride.first), Builder.getInt64Ty());
    Value *Last = Builder.CreateAdd(
        First, Builder.CreateMul(In.of(Stride.second), In.of(LastTurn)));
    Value *Begin = Builder.CreateBinaryIntrinsic(Intrinsic::umin, First, Last);
    Value *Top = Builder.CreateBinaryIntrinsic(Intrinsic::umax, First, Last);
    guardApart(Begin, Builder.CreateAdd(Top, sizeOfAccess(*Load, Builder)));
  }
}

void Jammer::addUpSums() {
  BasicBlock *Before = Builder.GetInsertBlock(), *Header = newBlock();
  Builder.CreateBr(Header);
  Builder.SetInsertPoint(Header);
  auto NewPhi = [&](Value *First) {
    PHINode *Phi = PHINode::Create(First->getType(), 2, "", Header->begin());
    Phi->addIncoming(First, Before);
    return Phi;
  };
  // Counting from one number lets the lanes share the loads that they can.
  PHINode *Turn = NewPhi(Builder.getInt64(0));
  for (Lane &In : Lanes)
    for (PHINode &Phi : Inner.getHeader()->phis()) {
      Value *First =
          In.of(Phi.getIncomingValueForBlock(Inner.getLoopPreheader()));
      if (!Strides.contains(&Phi)) {
        In[&Phi] = NewPhi(First);
        continue;
      }
      Value *Travel = Builder.CreateMul(Turn, In.of(Strides[&Phi].second));
      In[&Phi] = Phi.getType()->isPointerTy()
                     ? Builder.CreatePtrAdd(First, Travel)
                     : Builder.CreateAdd(First, Travel);
    }
  for (unsigned Index = 0; Index < NumLanes; ++Index)
    for (BasicBlock &B : path())
      if (Inner.contains(&B))
        for (Instruction &I : B)
          if (!isa<StoreInst>(I) &&
              !(isa<PHINode>(I) && &B == Inner.getHeader()))
            copy(I, Index);

  BasicBlock *Latch = Builder.GetInsertBlock(), *After = newBlock();
  for (Lane &In : Lanes)
    for (PHINode &Phi : Inner.getHeader()->phis())
      if (!Strides.contains(&Phi))
        cast<PHINode>(In.of(&Phi))
            ->addIncoming(
                In.of(Phi.getIncomingValueForBlock(Inner.getLoopLatch())),
                Latch);
  Turn->addIncoming(Builder.CreateAdd(Turn, Builder.getInt64(1)), Latch);
  Builder.CreateCondBr(Builder.CreateICmpEQ(Turn, Lanes[0].of(LastTurn)), After,
                       Header);
  Builder.SetInsertPoint(After);
}

void Jammer::jam() {
  BasicBlock *Entry = Outer.getLoopPreheader(), *Original = Outer.getHeader();
  BasicBlock *Latch = Outer.getLoopLatch(), *Header = newBlock();
  GiveUp = newBlock();
  GiveUp->setName("rest");
  Builder.SetInsertPoint(Header);
  for (PHINode &Phi : Original->phis())
    Lanes[0][&Phi] = Builder.CreatePHI(Phi.getType(), 2);

  for (unsigned Index = 0; Index < NumLanes; ++Index)
    prepareLane(Index);
  for (Lane &In : Lanes)
    guardStridedLoads(In);
  addUpSums();
  // A store in the inner loop has one address, so only its last value counts.
  for (unsigned Index = 0; Index < NumLanes; ++Index)
    for (BasicBlock &B : path())
      for (Instruction &I : B)
        if (Inner.contains(&B) ? isa<StoreInst>(I) : Late.contains(&I))
          copy(I, Index);
  Builder.CreateBr(Header);

  for (PHINode &Phi : Original->phis()) {
    auto *Copy = cast<PHINode>(Lanes[0].of(&Phi));
    Copy->addIncoming(Phi.getIncomingValueForBlock(Entry), Entry);
    Copy->addIncoming(
        Lanes[NumLanes - 1].of(Phi.getIncomingValueForBlock(Latch)),
        Builder.GetInsertBlock());
    Phi.setIncomingValueForBlock(Entry, Copy);
  }
  Original->replacePhiUsesWith(Entry, GiveUp);
  Entry->getTerminator()->replaceSuccessorWith(Original, Header);
  BranchInst::Create(Original, GiveUp);
}

bool midend::jamLoops(Function &F, FunctionAnalysisManager &Analyses) {
  SmallPtrSet<BasicBlock *, 4> Jammed; // By the outer loop's header.
  auto JamOne = [&] {
    for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
      if (!L->isInnermost() || L->isOutermost())
        continue;
      Jammer Candidate(*L, F, Analyses);
      if (Candidate.plan() &&
          Jammed.insert(L->getParentLoop()->getHeader()).second) {
        Candidate.jam();
        F.addFnAttr(RepetitiveAttribute);
        return true;
      }
    }
    return false;
  };
  while (JamOne())
    Analyses.invalidate(F, PreservedAnalyses::none());
  return !Jammed.empty();
}
