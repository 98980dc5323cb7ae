//===- Devirtualize.cpp - Guess the type behind an interface call ---------===//
// A program's itabs list the types that it puts in each interface. For the few
// whose method is worth inlining, we test the itab and call directly:
//
//   if x.tab == &itab[*Leaf, Node] { (*Leaf).Eval(x.data) } else { x.Eval() }
//
// The indirect call stays, so a wrong guess costs a comparison and no more.
//===----------------------------------------------------------------------===//

#include "midend/Devirtualize.h"
#include "midend/Passes.h"
#include "runtime/abi/Annotations.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/CallPromotionUtils.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

/// On the indirect call that is left when the guesses are wrong.
static constexpr char GuessedAttribute[] = "go.guessed";

static constexpr unsigned MaxGuesses = 2;
/// With more types than this, a guess is too rarely right.
static constexpr unsigned MaxImplementations = 12;
/// Of the only types that there are.
static constexpr unsigned MaxMethodSize = 120;
/// Of some types among many.
static constexpr unsigned MaxLeafSize = 12;

Devirtualizer::Devirtualizer(Module &M) {
  for (GlobalVariable &G : M.globals())
    if (G.hasDefinitiveInitializer() &&
        G.getName().starts_with(abi::note::ITabPrefix))
      ITabs.push_back(&G);
}

/// Leaves end every walk of a tree, so they take about half of its calls.
static bool isLeaf(Function &F) {
  return sizeOf(F) <= MaxLeafSize &&
         none_of(instructions(F), [](Instruction &I) {
           return isa<CallInst>(I) && !isa<IntrinsicInst>(I) &&
                  !isFailurePath(*I.getParent());
         });
}

bool Devirtualizer::guess(CallBase &Call,
                          function_ref<bool(Function &)> CanInline) {
  auto *Code = dyn_cast<LoadInst>(Call.getCalledOperand());
  const MDNode *Note =
      Code ? Code->getMetadata(abi::note::ITabMethod) : nullptr;
  if (!Note || Call.hasFnAttr(GuessedAttribute) ||
      isFailurePath(*Call.getParent()))
    return false;
  const DataLayout &Layout = Call.getDataLayout();
  APInt Offset(64, 0);
  Value *Tab =
      Code->getPointerOperand()->stripAndAccumulateInBoundsConstantOffsets(
          Layout, Offset);

  std::string Suffix =
      ("," + cast<MDString>(Note->getOperand(0))->getString()).str();
  SmallVector<std::pair<Constant *, Function *>> Candidates;
  for (GlobalVariable *ITab : ITabs)
    if (ITab->getName().ends_with(Suffix))
      if (auto *Method = dyn_cast_or_null<Function>(ConstantFoldLoadFromConst(
              ITab->getInitializer(), Code->getType(), Offset, Layout)))
        Candidates.push_back({ITab, Method});
  if (Candidates.size() > MaxImplementations)
    return false;

  bool AreFew = Candidates.size() <= MaxGuesses;
  erase_if(Candidates, [&](auto &Candidate) {
    Function &Method = *Candidate.second;
    return Method.getFunctionType() != Call.getFunctionType() ||
           !CanInline(Method) ||
           !(AreFew ? sizeOf(Method) <= MaxMethodSize : isLeaf(Method));
  });
  if (Candidates.empty() || Candidates.size() > MaxGuesses)
    return false;
  // The promotion compares an instruction, which Tab need not be.
  Instruction *Compared = GetElementPtrInst::Create(Code->getType(), Tab, {},
                                                    "", Call.getIterator());
  for (auto [ITab, Method] : Candidates)
    promoteCallWithVTableCmp(Call, Compared, Method, ITab, nullptr);
  Call.addFnAttr(Attribute::get(Call.getContext(), GuessedAttribute));
  return true;
}
