//===- Linkage.cpp - Decide which symbols must stay -----------------------===//
// The less of a module that others can see, the more can be inlined and then
// dropped. Nothing imports a program, so nearly all of it becomes internal. A
// listing goes the other way and keeps whatever the user wrote.
//
// Shared data is never made internal: types and itabs are compared by address,
// so the linker must still merge this module's copy with the others.
//===----------------------------------------------------------------------===//

#include "midend/Passes.h"
#include "runtime/abi/Convention.h"
#include "runtime/abi/Descriptors.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

static void internalize(Module &M, const Options &Opts) {
  StringSet<> Preserved = {abi::MainSymbol, abi::InitSymbol};
  Preserved.insert_range(Opts.Preserved);
  for (GlobalObject &G : M.global_objects()) {
    bool IsOurs = G.hasExternalLinkage() ||
                  (isa<Function>(G) && G.hasLinkOnceODRLinkage());
    if (IsOurs && !G.isDeclaration() && !Preserved.contains(G.getName())) {
      G.setComdat(nullptr);
      G.setLinkage(GlobalValue::InternalLinkage);
    }
  }
}

static void keepWrittenFunctions(Module &M) {
  for (Function &F : M) {
    const DISubprogram *Source = F.getSubprogram();
    if (F.isDiscardableIfUnused() && Source && !Source->isArtificial())
      F.setLinkage(F.hasLocalLinkage() ? GlobalValue::ExternalLinkage
                                       : GlobalValue::WeakODRLinkage);
  }
}

void midend::chooseLinkage(Module &M, const Options &Opts) {
  switch (Opts.Purpose) {
  case Purpose::Library:
    return;
  case Purpose::Program:
    return internalize(M, Opts);
  case Purpose::Listing:
    return keepWrittenFunctions(M);
  }
}

WeakenedLinkTables::WeakenedLinkTables(Module &M) : M(M) {
  for (GlobalVariable &Link : M.globals()) {
    if (Link.getSection() != abi::TypeLinksSection &&
        Link.getSection() != abi::ITabLinksSection)
      continue;
    const MDNode *Associated = Link.getMetadata(LLVMContext::MD_associated);
    Entries.push_back({&Link,
                       mdconst::extract<Constant>(Associated->getOperand(0)),
                       Link.hasComdat()});
    Link.setInitializer(Constant::getNullValue(Link.getValueType()));
    Link.setComdat(nullptr);
  }
}

WeakenedLinkTables::~WeakenedLinkTables() {
  SmallPtrSet<Constant *, 32> Dead;
  for (auto &[Link, Handle, SharesComdat] : Entries) {
    auto *Target = dyn_cast_or_null<GlobalObject>(Handle);
    if (!Target) {
      Dead.insert(Link);
      continue;
    }
    Link->setInitializer(
        ConstantExpr::getPtrToInt(Target, Link->getValueType()));
    if (SharesComdat)
      Link->setComdat(Target->getComdat());
  }
  removeFromUsedLists(M, [&](Constant *C) { return Dead.contains(C); });
  for (Constant *Link : Dead) {
    Link->removeDeadConstantUsers();
    cast<GlobalVariable>(Link)->eraseFromParent();
  }
}
