//===- Recursion.cpp - Save a function some of its calls of itself --------===//
// Half of a tree's calls are for its empty subtrees, and most of a search's end
// at the first test. Yet each pays for a stack check and saves registers.
//
// A small function gets one level of itself inlined. Where a call is left, the
// callee's opening tests go before it:
//
//   func walk(n) {                        if n.left != nil { walk(n.left) }
//     if n == nil { return }        =>
//     ...; walk(n.left); ...
//
// Those tests have no effects, so it does no harm that the callee repeats them.
//===----------------------------------------------------------------------===//

#include "midend/Passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

// In the units of sizeOf(): a function with its calls inlined, and its tests.
static constexpr unsigned MaxUnrolledSize = 250, MaxTestsSize = 40;
/// More calls than this are a visitor's, of which few end at once.
static constexpr unsigned MaxCalls = 8;

static SmallVector<CallBase *> callsOfItself(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (Call->getCalledFunction() == &F)
        Calls.push_back(Call);
  return Calls;
}

/// Leaves of Copy only the ways to return that have no effects and no loop. All
/// others start again in F. False if there is none.
static bool keepEarlyReturns(Function &Copy, Function &F) {
  SmallPtrSet<BasicBlock *, 16> Pure, Early;
  ReversePostOrderTraversal Order(&Copy);
  for (BasicBlock *B : Order) {
    auto IsPure = [&](BasicBlock *Other) { return Pure.contains(Other); };
    // All the returns share one block.
    bool Returns = isa<ReturnInst>(B->getTerminator());
    if ((Returns ? any_of(predecessors(B), IsPure)
                 : all_of(predecessors(B), IsPure)) &&
        none_of(*B, [](Instruction &I) {
          return isRealCall(I) || I.mayHaveSideEffects();
        }))
      Pure.insert(B);
  }
  for (BasicBlock *B : reverse(Order))
    if (Pure.contains(B) &&
        (isa<ReturnInst>(B->getTerminator()) ||
         any_of(successors(B), [&](auto *To) { return Early.contains(To); })))
      Early.insert(B);
  if (!Early.contains(&Copy.getEntryBlock()))
    return false;

  IRBuilder<> Builder(BasicBlock::Create(F.getContext(), "deeper", &Copy));
  CallInst *Call = Builder.CreateCall(
      &F, SmallVector<Value *>(make_pointer_range(Copy.args())));
  Call->setCallingConv(F.getCallingConv());
  Call->setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  Call->setCannotMerge();
  Call->getType()->isVoidTy() ? Builder.CreateRetVoid()
                              : Builder.CreateRet(Call);
  for (BasicBlock *B : Order)
    if (Early.contains(B))
      for (Use &To : B->getTerminator()->operands())
        if (isa<BasicBlock>(To) && !Early.contains(cast<BasicBlock>(To)))
          To = Call->getParent();
  removeUnreachableBlocks(Copy);
  return true;
}

/// Inlines a copy of F at each of its calls of itself, if Adapt accepts it.
static bool inlineCopies(Function &F, function_ref<bool(Function &)> Adapt) {
  ValueToValueMapTy Copies;
  Function *Copy = CloneFunction(&F, Copies);
  bool Changed = Adapt(*Copy) && canInline(*Copy);
  if (Changed)
    for (CallBase *Call : callsOfItself(F)) {
      Call->setCalledFunction(Copy);
      DebugLoc Site = Call->getDebugLoc();
      InlineFunctionInfo Info;
      InlineFunction(*Call, Info);
      // A call that starts again is the original, to a traceback.
      for (CallBase *Inner : Info.InlinedCallSites)
        if (!Inner->getDebugLoc())
          Inner->setDebugLoc(Site);
    }
  Copy->replaceAllUsesWith(&F);
  Copy->eraseFromParent();
  return Changed;
}

bool midend::unrollRecursion(Function &F) {
  size_t Calls = callsOfItself(F).size();
  if (!Calls || Calls > MaxCalls)
    return false;
  // A loop already spreads the cost of a call, and needs the registers.
  bool Changed = !hasLoop(F) && sizeOf(F) * (Calls + 1) <= MaxUnrolledSize &&
                 inlineCopies(F, [](Function &) { return true; });
  Changed |= inlineCopies(F, [&](Function &Copy) {
    return keepEarlyReturns(Copy, F) && sizeOf(Copy) <= MaxTestsSize;
  });
  return Changed;
}
