//===- Linknames.cpp - Give symbols their //go:linkname names -------------===//
// `//go:linkname local target` says that two symbols are one. Which side has
// the body decides what that means here:
//
//   a declaration        every use now names the target (a pull)
//   a defined function   the target becomes an alias of it (a push)
//   a defined variable   it becomes a weak definition of the target, so that
//                        the linker keeps one copy however many packages ask
//
// The two sides may disagree about the type, which opaque pointers allow.
//===----------------------------------------------------------------------===//

#include "midend/Passes.h"
#include "runtime/abi/Annotations.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace glassgo;

static void replace(GlobalValue &Old, GlobalValue &New) {
  Old.replaceAllUsesWith(&New);
  Old.eraseFromParent();
}

static void pull(GlobalValue &Local, StringRef Target) {
  GlobalValue *Existing = Local.getParent()->getNamedValue(Target);
  if (!Existing)
    return Local.setName(Target);
  GlobalObject *Object = Existing->getAliaseeObject();
  if (Object != &Local)
    replace(Local, *Object);
}

/// Frees the name Target for Local. False if it is defined already.
static bool claim(GlobalValue &Local, StringRef Target) {
  GlobalValue *Existing = Local.getParent()->getNamedValue(Target);
  if (Existing && !Existing->isDeclaration())
    return false;
  if (Existing)
    replace(*Existing, Local);
  return true;
}

static void push(Function &Local, StringRef Target) {
  if (claim(Local, Target))
    GlobalAlias::create(GlobalValue::ExternalLinkage, Target, &Local)
        ->setDSOLocal(true);
}

static void share(GlobalVariable &Local, StringRef Target) {
  if (!claim(Local, Target))
    return pull(Local, Target);
  Local.setName(Target);
  Local.setLinkage(GlobalValue::WeakAnyLinkage);
  Local.setConstant(false);
  Local.setInitializer(Constant::getNullValue(Local.getValueType()));
}

void midend::resolveLinknames(Module &M) {
  NamedMDNode *List = M.getNamedMetadata(abi::note::Linknames);
  if (!List)
    return;
  MapVector<StringRef, StringRef> Targets;
  for (const MDNode *Pair : List->operands())
    Targets[cast<MDString>(Pair->getOperand(0))->getString()] =
        cast<MDString>(Pair->getOperand(1))->getString();
  List->eraseFromParent();

  // A target may be a pull itself. The bound stops a cycle of them.
  auto IsPull = [&](StringRef Symbol) {
    GlobalValue *G = M.getNamedValue(Symbol);
    return Targets.contains(Symbol) && (!G || G->isDeclaration());
  };
  for (auto &[Symbol, Target] : Targets)
    if (IsPull(Symbol))
      for (size_t Left = Targets.size(); Left && IsPull(Target); --Left)
        Target = Targets.lookup(Target);

  for (auto [Symbol, Target] : Targets) {
    GlobalValue *Local = M.getNamedValue(Symbol);
    if (!Local || Symbol == Target)
      continue;
    if (Local->isDeclaration())
      pull(*Local, Target);
    else if (auto *F = dyn_cast<Function>(Local))
      push(*F, Target);
    else if (auto *Variable = dyn_cast<GlobalVariable>(Local))
      share(*Variable, Target);
  }
}
