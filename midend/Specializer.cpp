//===- Specializer.cpp - Clone a function for the code that it is given ---===//
// A sort is too big to inline, yet spends its time in the comparison that it is
// given. If the caller knows which that is, the sort gets a copy that does too:
//
//   pdqsort(s, less)   =>   pdqsort{2=main.main.func1}(s, less)
//
// The copy still takes the func value, for its captures, but calls the code
// directly, and hands the knowledge on to copies of what it calls. An interface
// value with a constant itab is treated the same way.
//===----------------------------------------------------------------------===//

#include "midend/Specializer.h"
#include "midend/Passes.h"
#include "runtime/abi/Annotations.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

/// Each copy may ask for another, of the functions that it calls.
static constexpr unsigned MaxDepth = 8;

static bool isMethodLoad(User *U) {
  auto *Load = dyn_cast<LoadInst>(U);
  return Load && Load->hasMetadata(abi::note::ITabMethod);
}

static bool isCalled(Argument &Param, SmallPtrSetImpl<Argument *> &Seen) {
  Function &F = *Param.getParent();
  if (F.getAttributes().hasParamAttr(Param.getArgNo(), CalledAttribute))
    return true;
  if (!Seen.insert(&Param).second)
    return false;
  return any_of(Param.uses(), [&](Use &U) {
    if (isa<GetElementPtrInst>(U.getUser()))
      return any_of(U.getUser()->users(), isMethodLoad) && hasLoop(F);
    auto *Call = dyn_cast<CallBase>(U.getUser());
    if (!Call || !Call->isArgOperand(&U))
      return false;
    Function *Callee = Call->getCalledFunction();
    if (!Callee)
      return Call->paramHasAttr(U.getOperandNo(), Attribute::SwiftSelf);
    return !Callee->isVarArg() &&
           isCalled(*Callee->getArg(U.getOperandNo()), Seen);
  });
}

bool midend::isCalled(Argument &Param) {
  SmallPtrSet<Argument *, 8> Seen;
  return ::isCalled(Param, Seen);
}

static bool isITabOfOwnMethods(GlobalVariable &G) {
  return G.getName().starts_with(abi::note::ITabPrefix) &&
         G.hasDefinitiveInitializer() &&
         none_of(G.getInitializer()->operands(), [](Value *Word) {
           auto *Method = dyn_cast<Function>(Word);
           return Method && Method->isDeclaration();
         });
}

GlobalValue *Specializer::knownTarget(Value *V) const {
  if (auto Known = Targets.find(V); Known != Targets.end())
    return Known->second;
  if (auto *G = dyn_cast<GlobalVariable>(V); G && isITabOfOwnMethods(*G))
    return G;
  return knownCode(V);
}

bool Specializer::needs(const Function &F) const {
  return is_contained(make_second_range(Targets), &F);
}

void Specializer::substituteCode(Function &F) const {
  for (Argument &Param : F.args())
    if (GlobalValue *Code = knownTarget(&Param))
      for (User *U : make_early_inc_range(Param.users()))
        if (isa<LoadInst>(U) && U->getType()->isPointerTy()) {
          U->replaceAllUsesWith(Code);
          cast<LoadInst>(U)->eraseFromParent();
        }
}

bool Specializer::specialize(CallBase &Call,
                             function_ref<void(Function &)> Optimize) {
  Function &Callee = *Call.getCalledFunction();
  bool IsCopy = Callee.getName().ends_with("}");
  if (IsCopy || Depth >= MaxDepth || Callee.isInterposable() ||
      Callee.hasFnAttribute(Attribute::NoInline))
    return false;
  SmallVector<std::pair<unsigned, GlobalValue *>> Known;
  std::string Name = Callee.getName().str();
  for (auto [Arg, Param] : zip(Call.args(), Callee.args()))
    if (GlobalValue *Target = knownTarget(Arg);
        Target && !Param.hasSwiftSelfAttr() && isCalled(Param)) {
      Known.push_back({Param.getArgNo(), Target});
      Name += formatv("{{{0}={1}}", Param.getArgNo(), Target->getName());
    }
  if (Known.empty())
    return false;
  if (Function *Existing = Callee.getParent()->getFunction(Name)) {
    Call.setCalledFunction(Existing);
    return true;
  }

  ValueToValueMapTy Values;
  Function *Copy = CloneFunction(&Callee, Values);
  Copy->setName(Name);
  Copy->setComdat(nullptr);
  Copy->setLinkage(GlobalValue::InternalLinkage);
  Call.setCalledFunction(Copy);
  for (auto [Index, Target] : Known) {
    Copy->removeParamAttr(Index, CalledAttribute);
    if (isa<Function>(Target))
      Targets[Copy->getArg(Index)] = Target;
    else
      Copy->getArg(Index)->replaceAllUsesWith(Target);
  }
  SaveAndRestore Deeper(Depth, Depth + 1);
  Optimize(*Copy);
  for (Argument &Param : Copy->args())
    Targets.erase(&Param);
  return true;
}
