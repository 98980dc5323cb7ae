//===- RangeFunc.cpp - Loops over functions -------------------------------===//
// The loop's body becomes the closure that the iterator calls:
//
//   for x := range seq {        progress := {state: ready}
//     if x < 0 { return x }     seq(func(x int) bool {
//   }                             if x < 0 { result = x; progress = {done, 1}
//                                            return false }
//                                 return true })
//                               if progress.exit == 1 { return }
//
// A jump or return that leaves the loop gets a number, and the enclosing
// function carries it out when the iterator is back. The state catches an
// iterator that calls the body once too often, or swallows its panic.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Body.h"
#include "frontend/lower/Closures.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;

static Value *exitAddress(Emitter &E, Value *Progress) {
  return E.offset(Progress, sizeof(abi::RangeState));
}

void Body::leaveYield(abi::RangeState State, const Stmt *Exit) {
  E.CreateStore(E.getInt64(State), Yielding->Progress);
  if (Exit) {
    Yielding->Exits.insert(Exit);
    size_t Number =
        llvm::find(Yielding->Exits, Exit) - Yielding->Exits.begin() + 1;
    E.CreateStore(E.getInt64(Number), exitAddress(E, Yielding->Progress));
  }
  E.ret(Operand::of(U.Types.boolType(), E.getInt1(State == abi::RangeReady)));
}

void Body::yieldFunction() {
  Value *State = E.CreateLoad(E.getInt64Ty(), Yielding->Progress, "state");
  E.check(E.CreateICmpEQ(State, E.getInt64(abi::RangeReady)),
          entry::panicRangeState, State);
  E.CreateStore(E.getInt64(abi::RangePanic), Yielding->Progress);

  BasicBlock *Break = E.block("range.done");
  iteration(Yielding->Loop, E.parameters(), Break);
  leaveYield(abi::RangeReady);
  E.enter(Break);
  leaveYield(abi::RangeDone);
  E.finish();
}

void Body::rangeOverFunction(const RangeStmt *Range, const Operand &Iterator) {
  GoType *Pointer = U.Types.unsafePointer(),
         *YieldType = Iterator.Type->params()[0];
  Value *Progress =
      E.allocateRecord(U.Types.arrayOf(U.Types.intType(), 2), {"range state"});
  E.CreateStore(E.getInt64(abi::RangeReady), Progress);
  Operands Captured = capture(Range->Body);
  if (Uses.defers(Range->Body))
    Captured.push_back(Operand::of(Pointer, DeferFrame));
  Captured.push_back(Operand::of(Pointer, Progress));

  CallLayout Layout(YieldType);
  llvm::Function *Code = declareInner("-range", Layout, /*HasContext=*/true);
  Body Inner(Source, Uses, Code, Layout, Range->pos());
  Operands Held = captures(Inner.E, typesOf(Captured));
  Inner.Yielding = {Range, Inner.E.word(Held.pop_back_val())};
  if (Uses.defers(Range->Body))
    Inner.DeferFrame = Inner.E.word(Held.pop_back_val());
  Inner.bindCaptures(Range->Body, Held);
  Inner.Results = Results;
  Inner.Namer = Namer;
  Inner.yieldFunction();

  E.callFuncValue(
      Iterator,
      Operand::of(YieldType, makeClosure(E, Code, Captured, {"range body"})));
  Value *State = E.CreateLoad(E.getInt64Ty(), Progress, "state");
  E.check(E.CreateICmpNE(State, E.getInt64(abi::RangePanic)),
          entry::panicRangeState, E.getInt64(abi::RangeMissingPanic));
  E.CreateStore(E.getInt64(abi::RangeExhausted), Progress);

  BasicBlock *Done = E.block("range.done");
  llvm::SwitchInst *Dispatch = E.CreateSwitch(
      E.CreateLoad(E.getInt64Ty(), exitAddress(E, Progress), "exit"), Done);
  for (auto [I, Exit] : llvm::enumerate(Inner.Yielding->Exits)) {
    E.enter(E.block("range.exit"));
    Dispatch->addCase(E.getInt64(I + 1), E.GetInsertBlock());
    if (auto *Branch = dyn_cast<BranchStmt>(Exit))
      jump(Branch);
    else
      returnResults();
  }
  E.enter(Done);
}
