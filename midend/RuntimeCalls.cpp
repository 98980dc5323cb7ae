//===- RuntimeCalls.cpp - Inline the runtime's fast paths -----------------===//
// The runtime exports the common case of its hottest functions as bitcode. They
// take a type's descriptor, which is a constant at the call, so inlining one
// specialises it: sizes fold, and the hash function is called directly.
//
// This comes after escape analysis, which knows the runtime only by its calls.
//===----------------------------------------------------------------------===//

#include "midend/Allocation.h"
#include "midend/Exports.h"
#include "midend/Passes.h"
#include "runtime/abi/Allocation.h"
#include "runtime/abi/Annotations.h"
#include "runtime/abi/Convention.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

/// A larger fast path is inlined into the library only inside a loop.
static constexpr unsigned AlwaysInlinedSize = 20;
static constexpr unsigned MaxTypeFunctionSize = 100;

/// On a call that a fast path makes through a descriptor, to hash or compare.
static constexpr char FromFastPath[] = "go.fastpath";

static Constant *kindCell(Module &M, uint64_t Size, uint64_t Mask) {
  std::string Name = formatv("go.kind.{0}.{1:x-}", Size, Mask);
  if (GlobalVariable *Cell = M.getNamedGlobal(Name))
    return Cell;
  IRBuilder<> Builder(M.getContext());
  Constant *Fields = ConstantStruct::getAnon(
      {Builder.getInt64(Mask), Builder.getInt32(Size), Builder.getInt32(0)});
  auto *Cell =
      new GlobalVariable(M, Fields->getType(), /*isConstant=*/false,
                         GlobalValue::LinkOnceODRLinkage, Fields, Name);
  Cell->setComdat(M.getOrInsertComdat(Name));
  Cell->setSection(abi::KindCellSection);
  Cell->setAlignment(Align(alignof(abi::KindCell)));
  Cell->setDSOLocal(true);
  return Cell;
}

/// The exported body of the runtime function Symbol, or null.
static Function *fastPath(Module &M, StringRef Symbol, Importer &Imports) {
  Function *F = M.getFunction(Symbol);
  if (!F || F->isDeclaration())
    F = Imports.importFastPath(Symbol);
  return F && F->hasFnAttribute(Attribute::AlwaysInline) ? F : nullptr;
}

/// Replaces a newobject with its inlinable form, if it has one.
static CallBase *bumpAllocate(CallBase &New, Importer &Imports) {
  Module &M = *New.getModule();
  std::optional<uint64_t> Size = numericNote(New, abi::note::Size);
  std::optional<uint64_t> Mask = numericNote(New, abi::note::PointerMask);
  if (!Size || !Mask || *Size == 0 || *Size > abi::MaxBumpSize ||
      !fastPath(M, abi::BumpObjectSymbol, Imports))
    return nullptr;
  IRBuilder<> Builder(&New);
  Value *Cell = *Mask ? kindCell(M, *Size, *Mask)
                      : Constant::getNullValue(Builder.getPtrTy());
  CallInst *Bump =
      callRuntime(Builder, abi::BumpObjectSymbol, New.getType(),
                  {New.getArgOperand(0), Builder.getInt64(*Size), Cell});
  Bump->takeName(&New);
  New.replaceAllUsesWith(Bump);
  New.eraseFromParent();
  return Bump;
}

/// Whether Call is of a fast path, or of a type's own small function from one.
static bool isInlinable(CallBase &Call, Importer &Imports) {
  auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
  if (!Callee || Callee->isIntrinsic() || isFailurePath(*Call.getParent()))
    return false;
  if (Call.hasFnAttr(FromFastPath) && !Callee->isDeclaration())
    return sizeOf(*Callee) <= MaxTypeFunctionSize;
  return fastPath(*Call.getModule(), Callee->getName(), Imports);
}

bool midend::inlineFastPaths(Function &F, Importer &Imports, bool Allocations,
                             bool IsProgram) {
  SmallVector<CallBase *> Calls;
  auto FindCalls = [&] {
    Calls.clear();
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || Allocation::match(Call).has_value() != Allocations)
        continue;
      if (Allocations && entryOf(*Call) == Entry::newObject
              ? !isFailurePath(*I.getParent())
              : isInlinable(*Call, Imports))
        Calls.push_back(Call);
    }
  };
  FindCalls();
  // Now that the bodies are here, their types may differ from the calls'.
  if (makeCallsDirect(F))
    FindCalls();
  if (Calls.empty())
    return false;

  if (!IsProgram) {
    DominatorTree Dominators(F);
    LoopInfo Loops(Dominators);
    erase_if(Calls, [&](CallBase *Call) {
      return !Loops.getLoopFor(Call->getParent()) &&
             sizeOf(*cast<Function>(Call->getCalledOperand())) >
                 AlwaysInlinedSize;
    });
  }
  bool Changed = false;
  for (CallBase *Call : Calls) {
    if (entryOf(*Call) == Entry::newObject)
      Call = bumpAllocate(*Call, Imports);
    InlineFunctionInfo Info;
    if (!Call || !InlineFunction(*Call, Info).isSuccess())
      continue;
    Changed = true;
    for (CallBase *Inner : Info.InlinedCallSites)
      if (!Inner->getCalledFunction() && !Inner->isInlineAsm())
        Inner->addFnAttr(Attribute::get(F.getContext(), FromFastPath));
  }
  return Changed;
}

/// Most copies are a few bytes long, and the runtime does those without libc.
bool midend::callOwnMemmove(Function &F, FunctionAnalysisManager &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Copy = dyn_cast<MemTransferInst>(&I);
        Copy && !isa<Constant>(Copy->getLength())) {
      IRBuilder<> Builder(Copy);
      callRuntime(
          Builder, abi::MemmoveSymbol, Builder.getVoidTy(),
          {Copy->getRawDest(), Copy->getRawSource(), Copy->getLength()});
      Copy->eraseFromParent();
      Changed = true;
    }
  return Changed;
}
