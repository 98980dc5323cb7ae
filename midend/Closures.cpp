//===- Closures.cpp - See through func values -----------------------------===//
// A closure is written once, where it is built, and never again. LLVM does not
// know that, and forgets a closure's contents at the first call it cannot see.
// So we forward them ourselves:
//
//   store @f.func1, %c             store @f.func1, %c
//   call @g(%c)               =>   call @g(%c)
//   %code = load %c
//   call %code(swiftself %c)       call @f.func1(swiftself %c)
//
// Only closures hold the address of closure code, so that store identifies one.
//===----------------------------------------------------------------------===//

#include "midend/FlowGraph.h"
#include "midend/Passes.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

static Function *storedCode(StoreInst &Store) {
  auto *Code = dyn_cast<Function>(Store.getValueOperand());
  return Code && contextOf(*Code) &&
                 isa<AllocaInst, CallInst>(Store.getPointerOperand())
             ? Code
             : nullptr;
}

Function *midend::knownCode(Value *V) {
  if (auto *Global = dyn_cast<GlobalVariable>(V)) {
    if (!Global->isConstant() || !Global->hasDefinitiveInitializer())
      return nullptr;
    return dyn_cast_or_null<Function>(ConstantFoldLoadFromConst(
        Global->getInitializer(), V->getType(), Global->getDataLayout()));
  }
  if (isa<AllocaInst, CallInst>(V))
    for (User *U : V->users())
      if (auto *Store = dyn_cast<StoreInst>(U))
        if (Function *Code = storedCode(*Store))
          return Code;
  return nullptr;
}

namespace {
struct Accesses {
  SmallVector<StoreInst *, 1> Stores;
  SmallVector<LoadInst *, 2> Loads;
};
} // namespace

static void collectAccesses(Value *Address, int64_t Offset,
                            const DataLayout &Layout,
                            MapVector<int64_t, Accesses> &ByOffset) {
  for (User *U : Address->users()) {
    APInt Step(64, 0);
    if (auto *Load = dyn_cast<LoadInst>(U))
      ByOffset[Offset].Loads.push_back(Load);
    else if (isa<StoreInst>(U) && getLoadStorePointerOperand(U) == Address)
      ByOffset[Offset].Stores.push_back(cast<StoreInst>(U));
    else if (auto *Field = dyn_cast<GetElementPtrInst>(U);
             Field && Field->accumulateConstantOffset(Layout, Step))
      collectAccesses(Field, Offset + Step.getSExtValue(), Layout, ByOffset);
  }
}

bool midend::forwardCaptures(Function &F) {
  SmallSetVector<Value *, 8> Closures;
  for (Instruction &I : instructions(F))
    if (auto *Store = dyn_cast<StoreInst>(&I); Store && storedCode(*Store))
      Closures.insert(Store->getPointerOperand());
  if (Closures.empty())
    return false;

  DominatorTree Dominators(F);
  SmallVector<Value *> Pending = to_vector(Closures);
  bool Changed = false;
  while (!Pending.empty()) {
    MapVector<int64_t, Accesses> ByOffset;
    collectAccesses(Pending.pop_back_val(), 0, F.getDataLayout(), ByOffset);
    for (auto &[Offset, Slot] : ByOffset) {
      if (Slot.Stores.size() != 1)
        continue;
      Value *Captured = Slot.Stores[0]->getValueOperand();
      for (LoadInst *Load : Slot.Loads) {
        if (Load == Captured || Load->getType() != Captured->getType() ||
            !Dominators.dominates(Slot.Stores[0], Load))
          continue;
        Load->replaceAllUsesWith(Captured);
        Load->eraseFromParent();
        Changed = true;
        if (Closures.contains(Captured))
          Pending.push_back(Captured);
      }
    }
  }
  return Changed;
}

/// Go passes a bool as a byte, where C++ says i1.
static bool isCoercible(Type *From, Type *To) {
  auto IsBool = [](Type *T) { return T->isIntegerTy(1) || T->isIntegerTy(8); };
  return From == To || (IsBool(From) && IsBool(To));
}

static bool makeDirect(CallInst &Call, Function &Callee) {
  // A call through a func value passes it along, which a plain function
  // ignores.
  unsigned Count = Call.arg_size();
  if (Count && Call.paramHasAttr(Count - 1, Attribute::SwiftSelf) &&
      !contextOf(Callee))
    --Count;
  if (Count != Callee.arg_size() ||
      !isCoercible(Callee.getReturnType(), Call.getType()))
    return false;
  for (auto [Arg, Param] : zip(Call.args(), Callee.args()))
    if (!isCoercible(Arg->getType(), Param.getType()))
      return false;

  IRBuilder<> Builder(&Call);
  auto Coerce = [&](Value *V, Type *To) {
    return V->getType() == To ? V : Builder.CreateZExtOrTrunc(V, To);
  };
  SmallVector<Value *> Args;
  SmallVector<AttributeSet> ArgAttributes;
  AttributeList Attributes = Call.getAttributes();
  for (auto [Arg, Param] : zip(Call.args(), Callee.args())) {
    Args.push_back(Coerce(Arg, Param.getType()));
    ArgAttributes.push_back(Args.back() == Arg
                                ? Attributes.getParamAttrs(Param.getArgNo())
                                : AttributeSet());
  }
  CallInst *Direct = Builder.CreateCall(&Callee, Args);
  Direct->setCallingConv(Call.getCallingConv());
  Direct->setAttributes(AttributeList::get(
      Call.getContext(), Attributes.getFnAttrs(), {}, ArgAttributes));
  Call.replaceAllUsesWith(Coerce(Direct, Call.getType()));
  Call.eraseFromParent();
  return true;
}

bool midend::makeCallsDirect(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || Call->getCalledFunction())
      continue;
    // The code of a constant func value, or a method in a constant itab.
    if (auto *Load = dyn_cast<LoadInst>(Call->getCalledOperand()))
      if (Constant *Code = ConstantFoldInstruction(Load, F.getDataLayout())) {
        Call->setCalledOperand(Code);
        Changed = true;
      }
    auto *Callee = dyn_cast<Function>(Call->getCalledOperand());
    if (Callee && !Call->getCalledFunction())
      Changed |= makeDirect(*Call, *Callee);
  }
  return Changed;
}
