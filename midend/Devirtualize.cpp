//===- Devirtualize.cpp - Guess where an indirect call goes ---------------===//
// A module's itabs list the types that it puts in each interface, and its func
// values list the code of each signature. For the few targets that are worth
// inlining, we test and call directly:
//
//   if x.tab == &itab[*Leaf, Node] { (*Leaf).Eval(x.data) } else { x.Eval() }
//
// The indirect call stays, so a wrong guess costs a comparison and no more.
//===----------------------------------------------------------------------===//

#include "midend/Devirtualize.h"
#include "midend/FlowGraph.h"
#include "midend/Passes.h"
#include "runtime/abi/Annotations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

static constexpr unsigned MaxGuesses = 3;
/// With more targets than this, a guess is too rarely right.
static constexpr unsigned MaxTargets = 12;
/// Of all the guesses together.
static constexpr unsigned MaxTotalSize = 100;
/// Of a target among many.
static constexpr unsigned MaxLeafSize = 40, TinyLeafSize = 12;

Devirtualizer::Devirtualizer(Module &M, bool IsProgram) : IsProgram(IsProgram) {
  SmallSetVector<Function *, 16> Codes;
  for (GlobalVariable &G : M.globals()) {
    if (G.hasDefinitiveInitializer() &&
        G.getName().starts_with(abi::note::ITabPrefix))
      ITabs.push_back(&G);
    else if (Function *Code = knownCode(&G))
      Codes.insert(Code);
  }
  if (!IsProgram)
    return;
  for (Function &F : M)
    if (contextOf(F) && F.hasAddressTaken())
      Codes.insert(&F);
  for (Function *Code : Codes) {
    // The compiler's own hash and equality functions are not for Go to call.
    const DISubprogram *Source = Code->getSubprogram();
    if (!contextOf(*Code) && Source && Source->isArtificial())
      continue;
    SmallVector<Type *> Params(Code->getFunctionType()->params());
    if (!contextOf(*Code))
      Params.push_back(Code->getType());
    FuncValues[FunctionType::get(Code->getReturnType(), Params, false)]
        .push_back(Code);
  }
}

SmallVector<Devirtualizer::Target>
Devirtualizer::targetsOf(CallBase &Call) const {
  SmallVector<Target> Targets;
  auto *Code = dyn_cast<LoadInst>(Call.getCalledOperand());
  if (!Code)
    return Targets;
  const MDNode *Note = Code->getMetadata(abi::note::ITabMethod);
  if (!Note) {
    if (Call.getAttributes().hasAttrSomewhere(Attribute::SwiftSelf))
      for (Value *V : FuncValues.lookup(Call.getFunctionType()))
        if (V)
          Targets.push_back({cast<Function>(V), nullptr});
    return Targets;
  }

  const DataLayout &Layout = Call.getDataLayout();
  APInt Offset(64, 0);
  Code->getPointerOperand()->stripAndAccumulateInBoundsConstantOffsets(Layout,
                                                                       Offset);
  std::string Suffix =
      ("," + cast<MDString>(Note->getOperand(0))->getString()).str();
  for (GlobalVariable *ITab : ITabs)
    if (ITab->getName().ends_with(Suffix))
      if (auto *Method = dyn_cast_or_null<Function>(ConstantFoldLoadFromConst(
              ITab->getInitializer(), Code->getType(), Offset, Layout)))
        Targets.push_back({Method, ITab});
  return Targets;
}

/// Leaves end every walk of a tree, so they take about half of its calls.
static bool isLeaf(Function &F) {
  return sizeOf(F) <= MaxLeafSize && !makesCalls(F);
}

/// Calls Code instead of Call's own target when Actual is Expected.
static void addGuess(CallBase &Call, Value *Actual, Constant *Expected,
                     Function *Code) {
  IRBuilder<> Builder(&Call);
  Instruction *Right, *Wrong;
  SplitBlockAndInsertIfThenElse(Builder.CreateICmpEQ(Actual, Expected),
                                Call.getIterator(), &Right, &Wrong);
  auto *Direct = cast<CallBase>(Call.clone());
  Direct->setCalledOperand(Code);
  Direct->addFnAttr(Attribute::InlineHint);
  Direct->insertBefore(Right->getIterator());
  Builder.SetInsertPoint(&Call);
  if (!Call.use_empty()) {
    PHINode *Result = Builder.CreatePHI(Call.getType(), 2);
    Call.replaceAllUsesWith(Result);
    Result->addIncoming(Direct, Right->getParent());
    Result->addIncoming(&Call, Wrong->getParent());
  }
  Call.moveBefore(Wrong->getIterator());
}

bool Devirtualizer::guess(CallBase &Call, Choice Which) {
  SmallVector<Target> Targets = targetsOf(Call);
  size_t Known = Targets.size();
  if (Known > (Which == All ? MaxGuesses : MaxTargets))
    return false;
  erase_if(Targets, [&](Target &T) {
    return T.Code == Call.getFunction() || !canInline(*T.Code) ||
           (Which == Leaves && !isLeaf(*T.Code));
  });
  auto Size = [](const Target &T) { return sizeOf(*T.Code); };
  sort(Targets, [&](Target &A, Target &B) {
    return std::pair(Size(A), A.Code->getName()) <
           std::pair(Size(B), B.Code->getName());
  });
  // Larger leaves must not cost the smallest their place.
  while (Targets.size() > MaxGuesses && Size(Targets.back()) > TinyLeafSize)
    Targets.pop_back();
  if (Targets.empty() || Targets.size() > MaxGuesses ||
      sum_of(map_range(Targets, Size)) > MaxTotalSize)
    return false;

  auto *Load = cast<LoadInst>(Call.getCalledOperand());
  for (auto [Code, ITab] : Targets)
    if (ITab)
      addGuess(Call, Load->getPointerOperand()->stripInBoundsConstantOffsets(),
               ITab, Code);
    else
      addGuess(Call, Load, Code, Code);
  Call.addFnAttr(Attribute::NoInline); // Marks it as guessed.
  if (IsProgram && Targets.size() == Known)
    Call.addFnAttr(Attribute::Cold);
  return true;
}

bool Devirtualizer::guess(Function &F, Choice Which) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (Call->isIndirectCall() && !Call->isNoInline() &&
          !isFailurePath(*I.getParent()))
        Calls.push_back(Call);
  return count_if(Calls, [&](CallBase *Call) { return guess(*Call, Which); });
}
