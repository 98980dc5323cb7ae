//===- Inliner.cpp - Inline, specialise and simplify, callees first -------===//
// In Go code these feed each other. Inlining an iterator shows which closure a
// call runs; inlining that shows the next; once the last is gone its captures
// no longer escape, and become registers. So each function repeats
//
//   make calls direct, inline, move to the stack, tidy
//
// until nothing changes. A callee is finished, and imported if need be, at the
// moment that a call to it is found, so there is no call graph to maintain.
// A callee too big to inline may be specialised instead.
//===----------------------------------------------------------------------===//

#include "midend/Allocation.h"
#include "midend/Devirtualize.h"
#include "midend/EntryPoints.h"
#include "midend/Exports.h"
#include "midend/FlowGraph.h"
#include "midend/Passes.h"
#include "midend/Pipeline.h"
#include "midend/Specializer.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

// The largest callees to inline, in the units of sizeOf().
static constexpr unsigned TrivialSize = 6;
static constexpr unsigned PlainSize = 30;
static constexpr unsigned InLoopSize = 120;
static constexpr unsigned ClosureSize = 250;
static constexpr unsigned OnlyCallSize = 400;
/// LLVM's time grows faster than a function does.
static constexpr unsigned MaxCallerSize = 3000;
/// An inlined frame is paid for on every path through the caller.
static constexpr unsigned MaxInlinedFrameBytes = 1024;
/// Mutual recursion through closures would otherwise unroll for ever.
static constexpr unsigned MaxRounds = 24;

bool midend::hasLoop(const Function &F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  return !BackEdges.empty();
}

static bool isInitializer(const Function &F) {
  return F.getName().ends_with(".init") && F.arg_empty();
}

bool midend::runsOnce(const Function &F) {
  return isInitializer(F) && !hasLoop(F);
}

unsigned midend::sizeOf(const Function &F) {
  unsigned Size = 0;
  for (const BasicBlock &B : F) {
    if (isFailurePath(B)) {
      Size += 1 + B.size() / 4;
      continue;
    }
    for (const Instruction &I : B) {
      if (isRealCall(I))
        Size += 2 + I.getNumOperands();
      else if (isa<SwitchInst>(I))
        Size += I.getNumSuccessors();
      else if (!isa<GetElementPtrInst, CastInst, PHINode, AllocaInst,
                    BranchInst, ReturnInst, ExtractValueInst, InsertValueInst>(
                   I) &&
               !I.isLifetimeStartOrEnd() && !I.isDroppable())
        ++Size;
    }
  }
  return Size;
}

bool midend::makesCalls(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    return isRealCall(I) && !cast<CallInst>(I).hasFnAttr(Attribute::Cold) &&
           !isFailurePath(*I.getParent());
  });
}

bool midend::canInline(Function &F) {
  if (F.isDeclaration() || F.isInterposable() ||
      F.hasFnAttribute(Attribute::NoInline) || entryOf(F) != Entry::None ||
      !isInlineViable(F).isSuccess())
    return false;
  uint64_t FrameBytes = 0;
  for (Instruction &I : instructions(F)) {
    if (auto *Slot = dyn_cast<AllocaInst>(&I))
      FrameBytes += Slot->getAllocationSize(F.getDataLayout()).value();
    else if (auto *Call = dyn_cast<CallBase>(&I))
      if (entryOf(*Call) == Entry::goRecover)
        return false;
  }
  return FrameBytes <= MaxInlinedFrameBytes;
}

bool midend::isWorthExporting(Function &F) {
  if (F.hasFnAttribute(Attribute::NoInline) || F.doesNotReturn() ||
      entryOf(F) != Entry::None || isInitializer(F))
    return false;
  unsigned Size = sizeOf(F);
  if (contextOf(F) || any_of(F.args(), isCalled))
    return Size <= OnlyCallSize * 2;
  return Size <= PlainSize * 2 && canInline(F);
}

namespace {

class Inliner {
public:
  Inliner(Importer &Imports, Pipeline &Passes, Result *Report)
      : Imports(Imports), Passes(Passes), Report(Report) {}

  /// Does nothing the second time, or while F is being finished.
  void finish(Function &F);
  /// Finishes F again, now that it has new calls.
  void revisit(Function &F);

private:
  bool inlineRound(Function &F, SmallPtrSetImpl<CallBase *> &Refused);
  Function *finishedCallee(CallBase &Call);
  unsigned sizeLimit(CallBase &Call, bool InLoop, unsigned CallerSize);
  bool inlineCall(CallBase &Call);

  struct State {
    bool CanInline = false; ///< Never while it is being finished.
    unsigned Size = 0;
  };

  Importer &Imports;
  Pipeline &Passes;
  Result *Report; ///< Null unless someone has asked.
  DenseMap<Function *, State> States;
  Specializer Copies;
};

} // namespace

void Inliner::finish(Function &F) {
  if (F.isDeclaration() || !States.try_emplace(&F).second)
    return;
  if (!F.hasAvailableExternallyLinkage()) {
    Passes.run(F, passes::Tidy);
    for (unsigned Round = 0; Round < MaxRounds;) {
      SmallPtrSet<CallBase *, 16> Refused;
      bool Changed = false;
      while (Round++ < MaxRounds && inlineRound(F, Refused))
        Changed = true;
      if (!Changed)
        break;
      Passes.run(F, passes::Tidy);
      while (reanalyzeEscapes(F, Report ? &Report->Allocations : nullptr))
        Passes.run(F, passes::Tidy);
    }
    // With nothing inlined, only a slice of unknown size has more to gain.
    if (any_of(instructions(F), [](Instruction &I) {
          std::optional<Allocation> Site = Allocation::match(&I);
          return Site && Site->mayBeSmall();
        }))
      reanalyzeEscapes(F, Report ? &Report->Allocations : nullptr);
    if (!runsOnce(F))
      Passes.run(F, passes::Simplify);
    for (Argument &Param : F.args())
      if (isCalled(Param))
        Param.addAttr(Attribute::get(F.getContext(), CalledAttribute));
  }
  States[&F] = {canInline(F), sizeOf(F)};
}

void Inliner::revisit(Function &F) {
  States.erase(&F);
  finish(F);
}

Function *Inliner::finishedCallee(CallBase &Call) {
  auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
  if (!Callee || Callee->isIntrinsic() || entryOf(*Callee) != Entry::None)
    return nullptr;
  if (Callee->isDeclaration() && !isFailurePath(*Call.getParent()))
    if (Function *Imported = Imports.importBody(Callee->getName()))
      Callee = Imported;
  finish(*Callee);
  return Callee->isDeclaration() ? nullptr : Call.getCalledFunction();
}

/// Whether only a panic can keep B from running.
static bool isAlwaysReached(BasicBlock &B) {
  BasicBlock *Before = B.getSinglePredecessor();
  if (!Before)
    return true; // Or it is where two ways join, which is as good.
  return all_of(successors(Before),
                [&](BasicBlock *Next) {
                  return Next == &B || isFailurePath(*Next);
                }) &&
         isAlwaysReached(*Before);
}

/// Go programmers keep a slow path out of line so that the fast one can inline,
/// as Mutex.Unlock does with unlockSlow. Inlining that would undo their work.
static bool isSlowPath(CallBase &Call, unsigned CallerSize,
                       unsigned CalleeSize) {
  return CallerSize <= PlainSize && CallerSize + CalleeSize > PlainSize &&
         makesCalls(*Call.getCalledFunction()) &&
         !isAlwaysReached(*Call.getParent());
}

/// A method's type and itabs name it too, so that its own copy has to stay.
/// Only a loop repays a second.
static bool isOnlyCall(CallBase &Call, bool InLoop) {
  constexpr unsigned MaxUses = 16; // Counting all would take quadratic time.
  Function &Callee = *Call.getCalledFunction();
  return Callee.hasLocalLinkage() &&
         !Callee.hasNUsesOrMore(InLoop ? MaxUses : 2) &&
         count_if(Callee.users(), IsaPred<CallBase>) == 1;
}

unsigned Inliner::sizeLimit(CallBase &Call, bool InLoop, unsigned CallerSize) {
  Function &Callee = *Call.getCalledFunction();
  if (isFailurePath(*Call.getParent()) || Callee.doesNotReturn())
    return TrivialSize;
  if (Call.hasFnAttr(Attribute::InlineHint))
    return OnlyCallSize;
  bool TakesClosure = any_of(Call.args(), [&](Value *Arg) {
    return isa_and_nonnull<Function>(Copies.knownTarget(Arg));
  });
  if (!InLoop && !TakesClosure &&
      isSlowPath(Call, CallerSize, States.lookup(&Callee).Size))
    return TrivialSize;
  if (isOnlyCall(Call, InLoop))
    return OnlyCallSize;
  if (TakesClosure)
    return ClosureSize;
  return InLoop ? InLoopSize : PlainSize + Call.arg_size();
}

bool Inliner::inlineCall(CallBase &Call) {
  Function &Callee = *Call.getCalledFunction();
  InlineFunctionInfo Info;
  InlinedCall Record;
  if (Report)
    Record = {positionOf(Call), Call.getCaller()->getName().str(),
              Callee.getName().str()};
  if (!InlineFunction(Call, Info).isSuccess())
    return false;
  if (Report)
    Report->Inlined.push_back(std::move(Record));
  // Dropping it now lets its own callees be seen to have one caller.
  if (Callee.hasLocalLinkage() && Callee.use_empty() && !Copies.needs(Callee)) {
    States.erase(&Callee);
    Callee.eraseFromParent();
  }
  return true;
}

/// Inlines the calls that F has now. Those that they bring wait for next time.
bool Inliner::inlineRound(Function &F, SmallPtrSetImpl<CallBase *> &Refused) {
  bool Changed = forwardCaptures(F);
  Copies.substituteCode(F);
  Changed |= makeCallsDirect(F);
  if (Changed)
    Refused.clear();

  // If there is not room for all, loops have the first claim.
  SmallVector<std::pair<CallBase *, bool>> Calls;
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  for (bool InLoop : {true, false})
    for (BasicBlock &B : F)
      if ((Loops.getLoopFor(&B) != nullptr) == InLoop)
        for (Instruction &I : B)
          if (isa<CallBase>(I) && !Refused.contains(cast<CallBase>(&I)))
            Calls.push_back({cast<CallBase>(&I), InLoop});

  unsigned Size = runsOnce(F) ? MaxCallerSize : sizeOf(F);
  for (auto [Call, InLoop] : Calls) {
    if (Function *Callee = finishedCallee(*Call)) {
      State S = States.lookup(Callee);
      bool HasRoom = Size + S.Size <= MaxCallerSize || S.Size <= TrivialSize;
      if (S.CanInline && HasRoom && S.Size <= sizeLimit(*Call, InLoop, Size) &&
          inlineCall(*Call)) {
        Size += S.Size;
        Changed = true;
        continue;
      }
      if (Copies.specialize(*Call, [&](Function &Copy) { finish(Copy); })) {
        Changed = true;
        continue;
      }
    }
    Refused.insert(Call);
  }
  return Changed;
}

/// Visit may delete functions and add more.
static void forEachFunction(Module &M, function_ref<void(Function &)> Visit) {
  for (Value *F : SmallVector<WeakVH>(make_pointer_range(M.functions())))
    if (F)
      Visit(*cast<Function>(F));
}

void midend::inlineBottomUp(Module &M, Importer &Imports, Pipeline &Passes,
                            bool IsProgram, Result *Report) {
  Inliner State(Imports, Passes, Report);
  // What these call comes with them, and leaves much of the rest dead.
  forEachFunction(M, [&](Function &F) {
    if (!F.isDiscardableIfUnused())
      State.finish(F);
  });
  forEachFunction(M, [&](Function &F) {
    if (!F.use_empty())
      State.finish(F);
  });

  // Speculation comes last: it would make callees look too big to inline.
  Devirtualizer Guesser(M, IsProgram);
  auto IsLive = [](Function &F) {
    return !F.isDeclarationForLinker() && !runsOnce(F) &&
           !(F.isDiscardableIfUnused() && F.use_empty());
  };
  for (auto Which : {Devirtualizer::All, Devirtualizer::Leaves})
    forEachFunction(M, [&](Function &F) {
      if (IsLive(F) && Guesser.guess(F, Which))
        State.revisit(F);
    });
  forEachFunction(M, [&](Function &F) {
    if (IsProgram && IsLive(F) && unrollRecursion(F))
      Passes.run(F, passes::Simplify);
  });
}
