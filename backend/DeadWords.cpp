//===- DeadWords.cpp - Forget dead pointers before runtime.GC -------------===//
// The collector takes any word in a frame or a register for a pointer. That
// seldom matters, but a program that drops an object and calls runtime.GC wants
// to see it go, and the calling function is where a copy most likely lingers.
//
// So before such a call we zero what the function will not read again: dead
// temporaries and the stack beyond its frame in the IR, then dead spill slots
// and callee-saved registers once registers are allocated. A function that
// cannot get there is not changed.
//===----------------------------------------------------------------------===//

#include "backend/CodeGen.h"
#include "runtime/abi/Convention.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/StackLifetime.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/LivePhysRegs.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace glassgo::backend {
namespace {

constexpr StringRef Collectors[] = {"runtime.GC", "runtime/debug.FreeOSMemory",
                                    "runtime/debug.freeOSMemory"};
/// On those, and on the module's functions that lead to one by direct calls.
constexpr StringRef Collects = "go.collects";

/// A callee can hand a pointer to the stack back only in a result, or by
/// storing it in another of the caller's objects.
bool mayHandBack(CallBase &Call, AllocaInst &Object) {
  auto IsOtherObject = [&](Value *Argument) {
    Value *Base = getUnderlyingObject(Argument);
    return Base != &Object && isa<AllocaInst>(Base);
  };
  return !Call.use_empty() || any_of(Call.args(), IsOtherObject);
}

/// The instructions that touch Object, if its address goes nowhere else.
std::optional<SmallVector<Instruction *>> accessesOf(AllocaInst &Object) {
  SmallVector<Instruction *> Accesses;
  for (SmallVector<Value *> Work{&Object}; !Work.empty();)
    for (Use &U : Work.pop_back_val()->uses()) {
      auto *I = cast<Instruction>(U.getUser());
      auto *Call = dyn_cast<CallInst>(I);
      if (isa<MemSetInst>(I) && I->isVolatile())
        continue; // Ours, for another collection.
      if (isa<GetElementPtrInst>(I))
        Work.push_back(I);
      else if (Call ? !mayHandBack(*Call, Object)
                    : !I->isVolatile() && getLoadStorePointerOperand(I) == U &&
                          (isa<LoadInst>(I) || U.getOperandNo() != 0))
        Accesses.push_back(I);
      else
        return std::nullopt;
    }
  return Accesses;
}

/// For an object without lifetime markers, such as the arguments of a Println.
bool isDeadAt(CallInst &Call, AllocaInst &Object) {
  auto Accesses = accessesOf(Object);
  if (!Accesses)
    return false;
  // What is filled and used within another block carries nothing around a loop.
  auto Blocks =
      map_range(*Accesses, [](Instruction *I) { return I->getParent(); });
  if (all_equal(Blocks) && !is_contained(Blocks, Call.getParent()))
    return true;
  // After a recovery, a function goes on to load its results.
  bool MayRecover = Call.getFunction()->callsFunctionThatReturnsTwice();
  return none_of(*Accesses, [&](Instruction *I) {
    return isPotentiallyReachable(&Call, I) ||
           (MayRecover && isa<LoadInst, MemTransferInst>(I));
  });
}

void clearDeadTemporaries(CallInst &Call) {
  Function &F = *Call.getFunction();
  SmallVector<AllocaInst *> Objects, Ended, Unused;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Object = dyn_cast<AllocaInst>(&I))
      Objects.push_back(Object);
  SmallVector<const AllocaInst *> Analysed(Objects.begin(), Objects.end());
  StackLifetime Lifetimes(F, Analysed, StackLifetime::LivenessType::May);
  Lifetimes.run();
  if (!Lifetimes.isReachable(&Call))
    return;
  for (AllocaInst *Object : Objects)
    if (!Lifetimes.isAliveAfter(Object, &Call))
      Ended.push_back(Object);
    else if (isDeadAt(Call, *Object))
      Unused.push_back(Object);

  IRBuilder<> Builder(&Call);
  auto Clear = [&](AllocaInst *Object) {
    Builder.CreateMemSet(Object, Builder.getInt8(0),
                         *Object->getAllocationSize(F.getDataLayout()),
                         Object->getAlign(), /*isVolatile=*/true);
  };
  for_each(Unused, Clear);
  // One whose lifetime has ended may share its place with one that is alive.
  for (AllocaInst *Object : Ended) {
    Builder.CreateLifetimeStart(Object);
    Clear(Object);
    Builder.CreateLifetimeEnd(Object);
  }
}

void scrubStack(CallInst &Before) {
  IRBuilder<> Builder(&Before);
  FunctionCallee Scrub = Before.getModule()->getOrInsertFunction(
      abi::ScrubSymbol, Builder.getVoidTy());
  Builder.CreateCall(Scrub)->setCallingConv(CallingConv::Swift);
}

const Function *calleeOf(const MachineInstr &I) {
  if (!I.isCall() || !I.getOperand(0).isGlobal())
    return nullptr;
  return dyn_cast<Function>(I.getOperand(0).getGlobal());
}

/// Whether some path from Start reads the spill slot before it writes it.
bool isReadAfter(MachineInstr &Start, int Slot, const TargetInstrInfo &Info) {
  SmallPtrSet<MachineBasicBlock *, 16> Seen;
  SmallVector<std::pair<MachineBasicBlock *, MachineBasicBlock::iterator>> Work{
      {Start.getParent(), Start}};
  auto Mentions = [&](MachineInstr &I) {
    return !I.isDebugInstr() && any_of(I.operands(), [&](MachineOperand &O) {
      return O.isFI() && O.getIndex() == Slot;
    });
  };
  while (!Work.empty()) {
    auto [Block, From] = Work.pop_back_val();
    auto First = std::find_if(From, Block->end(), Mentions);
    if (First == Block->end()) {
      for (MachineBasicBlock *Next : Block->successors())
        if (Seen.insert(Next).second)
          Work.emplace_back(Next, Next->begin());
    } else if (int Stored; !Info.isStoreToStackSlot(*First, Stored)) {
      return true;
    }
  }
  return false;
}

/// A recovery can go on from any of Resumptions while Call is in progress.
void clearDeadWords(MachineInstr &Call, ArrayRef<MachineInstr *> Resumptions) {
  MachineBasicBlock &Block = *Call.getParent();
  MachineFunction &MF = *Block.getParent();
  const MachineRegisterInfo &Registers = MF.getRegInfo();
  const TargetRegisterInfo &Target = *Registers.getTargetRegisterInfo();
  const TargetInstrInfo &Info = *MF.getSubtarget().getInstrInfo();
  DebugLoc Where = Call.getDebugLoc();

  LivePhysRegs Live(Target);
  Live.addLiveOutsNoPristines(Block);
  for (MachineInstr &I :
       reverse(make_range(Call.getIterator(), Block.instr_end())))
    Live.stepBackward(I);
  for (const MCPhysReg *R = Registers.getCalleeSavedRegs(); *R; ++R)
    if (Live.available(Registers, *R) && Registers.isPhysRegModified(*R))
      Info.buildClearRegister(*R, Block, Call, Where);

  // The first is rax, which is free before any call.
  const TargetRegisterClass *Words = Target.getPointerRegClass();
  Register Zero = Words->getRegister(0);
  Info.buildClearRegister(Zero, Block, Call, Where);
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  for (int Slot = 0; Slot < Frame.getObjectIndexEnd(); ++Slot) {
    auto Reads = [&](MachineInstr *I) { return isReadAfter(*I, Slot, Info); };
    if (!Frame.isSpillSlotObjectIndex(Slot) || Frame.isDeadObjectIndex(Slot) ||
        Reads(&Call) || any_of(Resumptions, Reads))
      continue;
    for (int64_t At = 0; At + 8 <= Frame.getObjectSize(Slot); At += 8) {
      Info.storeRegToStackSlot(Block, Call, Zero, false, Slot, Words, {});
      constexpr unsigned Displacement = 3; // After base, scale and index.
      Call.getPrevNode()->getOperand(Displacement).setImm(At);
    }
  }
}

struct DeadWordsPass : MachineFunctionPass {
  static inline char ID;
  DeadWordsPass() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    SmallVector<MachineInstr *> Calls, Resumptions;
    for (MachineBasicBlock &Block : MF)
      for (MachineInstr &I : Block) {
        const Function *Callee = calleeOf(I);
        if (Callee && Callee->hasFnAttribute(Collects))
          Calls.push_back(&I);
        if (Callee && Callee->hasFnAttribute(Attribute::ReturnsTwice))
          Resumptions.push_back(&I);
      }
    for (MachineInstr *Call : Calls)
      clearDeadWords(*Call, Resumptions);
    return !Calls.empty();
  }
};

} // namespace

void clearDeadWordsBeforeCollections(Module &M, TargetPassConfig &Config) {
  SetVector<Function *> Found;
  for (StringRef Name : Collectors)
    if (Function *Collector = M.getFunction(Name))
      Found.insert(Collector);
  for (unsigned I = 0; I < Found.size(); ++I) {
    Found[I]->addFnAttr(Collects);
    for (Use &U : Found[I]->uses())
      if (auto *Call = dyn_cast<CallInst>(U.getUser());
          Call && Call->isCallee(&U)) {
        clearDeadTemporaries(*Call);
        if (Found[I]->getName() != Collectors[0]) // That one has no frame.
          scrubStack(*Call);
        Found.insert(Call->getFunction());
      }
  }
  // That pass follows register allocation at every level.
  if (!Found.empty())
    Config.insertPass(&FixupStatepointCallerSavedID, new DeadWordsPass);
}

} // namespace glassgo::backend
