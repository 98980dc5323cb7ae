//===- KeepAlive.cpp - Keep pointers that the collector can recognise -----===//
// The collector keeps an object if a register or stack word points into it. But
// LLVM may be left holding only an address outside: s[i-lo] can become
// (s - 8*lo) + 8*i, with the first half computed early and s itself dropped.
//
// So we add llvm.fake.use of the base pointer, which emits no code but holds
// the value until there: after any access whose address takes such a detour,
// and at the exits of each loop that indexes from a base, since strength
// reduction is still to come. This runs last, and so hinders nothing else.
//===----------------------------------------------------------------------===//

#include "midend/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

static bool mayBeOnHeap(Value *Base) {
  return Base->getType()->isPointerTy() && !isa<Constant, AllocaInst>(Base);
}

static void keepAlive(Value *Base, BasicBlock::iterator Until) {
  IRBuilder<>(Until->getParent(), Until)
      .CreateIntrinsic(Intrinsic::fake_use, {}, {Base});
}

/// The base that Offset steps from as Within turns, if that never changes.
static Value *invariantBase(GetElementPtrInst &Offset, const Loop &Within) {
  Value *Base = baseOf(&Offset);
  if (auto *Cursor = dyn_cast<PHINode>(Base);
      Cursor && Cursor->getParent() == Within.getHeader() &&
      Cursor->getNumIncomingValues() == 2) {
    bool LatchIsFirst = Within.contains(Cursor->getIncomingBlock(0));
    if (baseOf(Cursor->getIncomingValue(!LatchIsFirst)) == Cursor)
      Base = baseOf(Cursor->getIncomingValue(LatchIsFirst));
  } else if (Offset.hasAllConstantIndices() &&
             Offset.getPointerOperand() == Base) {
    return nullptr;
  }
  return Within.isLoopInvariant(Base) ? Base : nullptr;
}

/// A use that can be reached from anywhere in L holds Base all through it.
static void keepAliveThrough(const Loop &L, Value *Base,
                             const DominatorTree &Dominators) {
  SmallVector<Loop::Edge> Exits;
  L.getExitEdges(Exits);
  for (auto [From, To] : Exits)
    if (!isFailurePath(*To) &&
        Dominators.dominates(Base, To->getTerminator()) &&
        !(isa<Instruction>(Base) && cast<Instruction>(Base)->getParent() == To))
      return keepAlive(Base, To->getFirstInsertionPt());
  keepAlive(Base, L.getHeader()->getFirstInsertionPt());
}

/// Whether Offset starts from an address that may be outside its object.
static bool takesDetour(GetElementPtrInst &Offset) {
  auto *From = dyn_cast<GetElementPtrInst>(Offset.getPointerOperand());
  return From && (!From->isInBounds() || takesDetour(*From));
}

bool midend::keepBasesAlive(Function &F, FunctionAnalysisManager &Analyses) {
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  auto &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  SetVector<std::pair<const Loop *, Value *>> LoopBases;
  for (Instruction &I : instructions(F)) {
    auto *Offset = dyn_cast<GetElementPtrInst>(&I);
    if (!Offset || !Dominators.isReachableFromEntry(I.getParent()) ||
        !mayBeOnHeap(baseOf(Offset)))
      continue;
    const Loop *L = Loops.getLoopFor(I.getParent());
    if (Value *Base = L ? invariantBase(*Offset, *L) : nullptr) {
      // Strength reduction may hoist its work out of every loop that it can.
      while (L->getParentLoop() && L->getParentLoop()->isLoopInvariant(Base))
        L = L->getParentLoop();
      if (mayBeOnHeap(Base))
        LoopBases.insert({L, Base});
    } else if (takesDetour(*Offset)) {
      for (User *U : Offset->users())
        if (isa<LoadInst, StoreInst>(U))
          keepAlive(baseOf(Offset), ++cast<Instruction>(U)->getIterator());
      keepAlive(baseOf(Offset), ++I.getIterator());
    }
  }
  for (auto [L, Base] : LoopBases)
    keepAliveThrough(*L, Base, Dominators);
  return true;
}
