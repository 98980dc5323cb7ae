//===- Results.cpp - Take an inlined function's results apart -------------===//
// Several results travel as one struct, so an inlined function with several
// returns ends in a phi of structs. LLVM does not look inside that, and tests
// `ok` or `err` again on a path that has just set it. We give each its own phi:
//
//   %r  = phi {%v, true}, {0, false}    =>    %value = phi %v, 0
//   %ok = extractvalue %r, 1                  %ok    = phi true, false
//===----------------------------------------------------------------------===//

#include "midend/Passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace glassgo;

static void split(PHINode &Whole) {
  BasicBlock *Join = Whole.getParent();
  IRBuilder<> After(Join, Join->getFirstInsertionPt());
  Value *Rebuilt = PoisonValue::get(Whole.getType());
  for (auto [Index, Type] : enumerate(Whole.getType()->subtypes())) {
    PHINode *Part =
        IRBuilder<>(&Whole).CreatePHI(Type, Whole.getNumIncomingValues());
    for (auto [Incoming, From] : zip(Whole.incoming_values(), Whole.blocks()))
      // Two edges from one block must bring the same value.
      Part->addIncoming(is_contained(Part->blocks(), From)
                            ? Part->getIncomingValueForBlock(From)
                            : IRBuilder<>(From->getTerminator())
                                  .CreateExtractValue(Incoming, Index),
                        From);
    Rebuilt = After.CreateInsertValue(Rebuilt, Part, Index);
  }
  Whole.replaceAllUsesWith(Rebuilt);
  Whole.eraseFromParent();
}

bool midend::splitResults(Function &F, FunctionAnalysisManager &) {
  bool Changed = false;
  for (BasicBlock &B : F)
    for (PHINode &Phi : make_early_inc_range(B.phis()))
      if (Phi.getType()->isStructTy()) {
        split(Phi);
        Changed = true;
      }
  SmallVector<WeakTrackingVH> Replaced;
  for (Instruction &I : instructions(F))
    if (auto *Part = dyn_cast<ExtractValueInst>(&I))
      if (Value *Known = FindInsertedValue(Part->getAggregateOperand(),
                                           Part->getIndices())) {
        Part->replaceAllUsesWith(Known);
        Replaced.push_back(Part);
      }
  return RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced) ||
         Changed;
}
