//===- FlowGraph.cpp - Turn instructions into assignments -----------------===//

#include "midend/FlowGraph.h"
#include "midend/Allocation.h"
#include "midend/Passes.h"
#include "runtime/abi/Annotations.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

Argument *midend::contextOf(Function &F) {
  if (F.arg_empty())
    return nullptr;
  Argument *Last = F.getArg(F.arg_size() - 1);
  return Last->hasSwiftSelfAttr() ? Last : nullptr;
}

static bool isFrame(const Value *V) {
  auto *Param = dyn_cast<Argument>(V);
  return Param && Param->getParent()->getAttributes().hasParamAttr(
                      Param->getArgNo(), abi::note::Frame);
}

static bool isObject(Value *V) {
  return isa<AllocaInst>(V) || isFrame(V) || Allocation::match(V);
}

static bool hasPointer(Type *T) {
  return T->isPointerTy() || any_of(T->subtypes(), hasPointer);
}

static SmallVector<Value *, 4> originsOf(Value *Pointer) {
  SmallVector<const Value *, 4> Origins;
  getUnderlyingObjects(Pointer, Origins, nullptr, /*MaxLookup=*/0);
  return map_to_vector<4>(
      Origins, [](const Value *V) { return const_cast<Value *>(V); });
}

/// Whether Load still holds what its address does when control reaches At.
static bool isCurrentAt(const LoadInst &Load, const Instruction *At) {
  constexpr unsigned MaxSteps = 64; // More than one assignment takes.
  for (unsigned Steps = 0; At && At != &Load; ++Steps) {
    const BasicBlock *Before = At->getParent()->getUniquePredecessor();
    if (const Instruction *Previous = At->getPrevNode())
      At = Previous;
    else
      At = Before ? &Before->back() : nullptr;
    if (Steps == MaxSteps || (At && At->mayWriteToMemory()))
      return false;
  }
  return At;
}

/// Whether A and B are sure to be equal at At, though each has its own loads.
static bool areEqualAt(Value *A, Value *B, const Instruction &At) {
  auto *X = dyn_cast<Instruction>(A), *Y = dyn_cast<Instruction>(B);
  if (A == B || !X || !Y || !X->isSameOperationAs(Y))
    return A == B;
  if (isa<LoadInst>(X) ? !isCurrentAt(*cast<LoadInst>(X), &At) ||
                             !isCurrentAt(*cast<LoadInst>(Y), &At)
                       : !isa<GetElementPtrInst>(X))
    return false;
  return all_of(zip(X->operands(), Y->operands()), [&](auto Pair) {
    return areEqualAt(std::get<0>(Pair), std::get<1>(Pair), At);
  });
}

/// Whether Write only gives an object what it had, as `b.s = b.s[1:]` does.
static bool staysInObject(Instruction &Write, Value *To, Value *From) {
  return From && areEqualAt(baseOf(To), baseOf(From), Write);
}

static bool copiesNoPointer(const CallBase &Call) {
  return numericNote(Call, abi::note::PointerMask) == 0;
}

FlowGraph::FlowGraph(Function &F, bool IsOptimized)
    : IsOptimized(IsOptimized), Nodes(Leak::Places) {
  if (!F.arg_empty() && isFrame(F.getArg(0))) {
    NodeId Frame = node(F.getArg(0), Contents);
    flow(Frame, F.getArg(0), 1);
    Nodes[Leak::Frame].Sources.push_back({Frame, 0, nullptr});
  }
  for (Instruction &I : instructions(F)) {
    addEffects(I);
    // Even a pointer that goes nowhere may carry an object around a loop.
    if (hasPointer(I.getType()) && !isa<GetElementPtrInst, AllocaInst>(I))
      node(&I, Whole);
  }
  for (NodeId Id = Leak::Places; Id < Nodes.size(); ++Id)
    if (!Nodes[Id].isObject())
      addSources(Id);
}

FlowGraph::NodeId FlowGraph::node(Value *V, unsigned Field) {
  auto [It, IsNew] = Ids.try_emplace({V, Field}, Nodes.size());
  if (IsNew)
    Nodes.push_back({V, Field});
  return It->second;
}

bool FlowGraph::canHoldPointer(Type *T) const {
  if (!IsOptimized)
    return hasPointer(T);
  return T->isPointerTy() || T->isAggregateType() || T->isVectorTy() ||
         (T->isIntegerTy() && T->getIntegerBitWidth() >= 64);
}

void FlowGraph::flow(NodeId To, Value *From, int Derefs, Instruction *Cause,
                     unsigned Field) {
  From = baseOf(From);
  if (Derefs == Leak::Never || !isa<Instruction, Argument>(From))
    return;
  // Naming the object keeps a slot's address from looking older than the slot.
  Edge Source = isa<AllocaInst>(From)
                    ? Edge{node(From, Contents), Derefs - 1, Cause}
                    : Edge{node(From, Field), Derefs, Cause};
  Nodes[To].Sources.push_back(Source);
}

void FlowGraph::store(Value *Address, Value *From, int Derefs,
                      Instruction &Cause) {
  if (Derefs == Leak::Never || isa<Constant>(From))
    return;
  for (Value *Origin : originsOf(Address))
    if (!isa<ConstantPointerNull, UndefValue>(Origin))
      flow(isObject(Origin) ? node(Origin, Contents) : Leak::Heap, From, Derefs,
           &Cause);
}

void FlowGraph::addSources(NodeId Id) {
  Value *V = Nodes[Id].Value;
  unsigned Field = Nodes[Id].Field;
  if (isFrame(V)) {
    NodeId Frame = node(V, Contents);
    Nodes[Id].Sources.push_back({Frame, -1, nullptr});
  }
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return;

  switch (I->getOpcode()) {
  case Instruction::Load:
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg:
    if (canHoldPointer(I->getType()))
      flow(Id, I->getOperand(0), 1);
    return;
  case Instruction::ExtractValue:
    return flow(Id, I->getOperand(0), 0, nullptr,
                cast<ExtractValueInst>(I)->getIndices()[0]);
  case Instruction::InsertValue:
    if (Field == Whole || Field == cast<InsertValueInst>(I)->getIndices()[0])
      flow(Id, I->getOperand(1), 0);
    return flow(Id, I->getOperand(0), 0, nullptr, Field);
  case Instruction::Call:
    if (!isa<IntrinsicInst>(I))
      return addCallResult(Id, cast<CallBase>(*I), Field);
    break;
  // No address survives these, and abi.NoEscape counts on it for xor.
  case Instruction::Xor:
  case Instruction::Mul:
  case Instruction::ICmp:
  case Instruction::FCmp:
    return;
  default:
    break;
  }
  for (Value *Operand : I->operands())
    flow(Id, Operand, 0, nullptr,
         Operand->getType() == I->getType() ? Field : Whole);
}

/// A concatenation returns one of its parts only if the others are empty.
static bool isCopiedBy(CallBase &Call, Use &Part) {
  Entry Kind = entryOf(Call);
  if ((Kind != Entry::concatString2 && Kind != Entry::concatString3) ||
      Part.getOperandNo() == 0)
    return false;
  return any_of(Call.args(), [&](Use &Arg) {
    auto *Length = dyn_cast<ConstantInt>(Arg);
    return Length && !Length->isZero() && &Arg != &Part + 1;
  });
}

void FlowGraph::addCallResult(NodeId Id, CallBase &Call, unsigned Field) {
  Type *Result = Call.getType();
  if (!hasPointer(Field == Whole ? Result : Result->getContainedType(Field)))
    return;
  if (Allocation::match(&Call)) {
    NodeId Object = node(&Call, Contents);
    Nodes[Id].Sources.push_back({Object, -1, nullptr});
  }
  Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return;
  for (auto [Arg, Param] : zip(Call.args(), summaryOf(*Callee)))
    if (hasPointer(Arg->getType()) && !isCopiedBy(Call, Arg))
      flow(Id, Arg,
           Field == Whole ? Param.nearest(Leak::FirstResult)
                          : Param.Derefs[Leak::FirstResult + Field],
           &Call);
}

void FlowGraph::addEffects(Instruction &I) {
  auto StoreValue = [&](Value *Address, Value *V) {
    if (canHoldPointer(V->getType()))
      store(Address, V, 0, I);
  };
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    Value *Address = Store->getPointerOperand(), *V = Store->getValueOperand();
    if (!staysInObject(I, Address, getLoadStorePointerOperand(baseOf(V))))
      StoreValue(Address, V);
    addClosureEffects(*Store);
  } else if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    StoreValue(Update->getPointerOperand(), Update->getValOperand());
  } else if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    StoreValue(Swap->getPointerOperand(), Swap->getNewValOperand());
  } else if (auto *Copy = dyn_cast<MemTransferInst>(&I)) {
    if (!copiesNoPointer(*Copy) &&
        !staysInObject(I, Copy->getRawDest(), Copy->getRawSource()))
      store(Copy->getRawDest(), Copy->getRawSource(), 1, I);
  } else if (auto *Call = dyn_cast<CallBase>(&I)) {
    // The only assembly in Go code is runtime.KeepAlive's.
    if (!isa<IntrinsicInst>(Call) && !Call->isInlineAsm())
      addCallEffects(*Call);
  } else if (isa<ReturnInst>(I) && I.getNumOperands() == 1) {
    Value *Result = I.getOperand(0);
    if (Result->getType()->isPointerTy())
      flow(Leak::FirstResult, Result, 0, &I);
    for (auto [Field, T] : enumerate(Result->getType()->subtypes()))
      if (hasPointer(T))
        flow(Leak::FirstResult + Field, Result, 0, &I, Field);
  }
}

void FlowGraph::addCallEffects(CallBase &Call) {
  if (std::optional<Allocation> Site = Allocation::match(&Call)) {
    NodeId Object = node(&Call, Contents);
    if (Site->isBox()) {
      if (hasPointer(Call.getArgOperand(0)->getType()))
        flow(Object, Call.getArgOperand(0), 0, &Call);
      return;
    }
    if (entryOf(Call) == Entry::growSlice && copiesNoPointer(Call))
      return;
  }

  Function *Callee = Call.getCalledFunction();
  if (!Callee) {
    // What the callee does with its captures was added where it was built.
    for (Use &Arg : Call.args())
      if (hasPointer(Arg->getType()) &&
          !Call.paramHasAttr(Arg.getOperandNo(), Attribute::SwiftSelf))
        flow(Leak::Heap, Arg, 0, &Call);
    return;
  }

  bool UintptrEscapes = Callee->hasFnAttribute(abi::note::UintptrEscapes);
  for (auto [Arg, Param] : zip(Call.args(), summaryOf(*Callee))) {
    if (hasPointer(Arg->getType())) {
      flow(Leak::Heap, Arg, Param.Derefs[Leak::Heap], &Call);
      store(Call.getArgOperand(0), Arg, Param.Derefs[Leak::Frame], Call);
    } else if (UintptrEscapes) {
      flow(Leak::Heap, Arg, 0, &Call);
    }
  }
}

/// Storing code in a closure lets anyone who gets the closure run that code,
/// and we do not follow what they do with its results.
void FlowGraph::addClosureEffects(StoreInst &Store) {
  Value *Stored = Store.getValueOperand();
  if (!Stored->getType()->isPointerTy())
    return;
  for (Value *Origin : originsOf(Stored)) {
    auto *Code = dyn_cast<Function>(Origin);
    if (!Code || !contextOf(*Code))
      continue;
    int Derefs = summaryOf(*Code).back().nearest(Leak::Heap);
    // Code only loads from its closure, whatever is known of it.
    flow(Leak::Heap, Store.getPointerOperand(), std::max(Derefs, 1), &Store);
  }
}
