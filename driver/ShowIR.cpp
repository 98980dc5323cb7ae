//===- ShowIR.cpp - glassgo ir --------------------------------------------===//
// The module is cut down to the chosen functions and what they mention, and
// stays a valid module. Debug information goes too, as it is most of the text
// and the only part that depends on where the source is kept.
//===----------------------------------------------------------------------===//

#include "driver/Build.h"
#include "driver/Commands.h"
#include "driver/Selection.h"
#include "llvm/IR/DebugInfo.h"

using namespace llvm;

namespace glassgo::driver {

/// Descriptors and itabs, whose names say more than their bytes.
static bool isTable(const GlobalVariable &V) { return V.hasComdat(); }

static void declareOnly(GlobalObject &G) {
  if (auto *F = dyn_cast<Function>(&G))
    F->deleteBody();
  else
    cast<GlobalVariable>(G).setInitializer(nullptr);
  G.setLinkage(GlobalValue::ExternalLinkage);
  G.setComdat(nullptr);
}

static void cutDown(Module &M, const FunctionSet &Shown) {
  StripDebugInfo(M);
  for (NamedMDNode &Node : make_early_inc_range(M.named_metadata()))
    Node.eraseFromParent();
  for (Function &F : M)
    if (!Shown.contains(&F))
      declareOnly(F);
  for (GlobalVariable &V : M.globals())
    if (isTable(V))
      declareOnly(V);

  for (bool Changed = true; std::exchange(Changed, false);)
    for (GlobalValue &G : make_early_inc_range(M.global_values())) {
      G.removeDeadConstantUsers();
      if (G.use_empty() && !Shown.contains(dyn_cast<Function>(&G))) {
        G.eraseFromParent();
        Changed = true;
      }
    }
}

static void show(Module &M, const Package &P, const Request &R) {
  if (!R.Raw)
    cutDown(M, Selection(R.Filter).pick(M, P));
  M.setModuleIdentifier(P.Path);
  M.setSourceFileName(P.Path);
  M.print(outs(), nullptr);
}

void irCommand(const Request &R) {
  Workspace Source(R, levelToShow());
  Package &Target = Source.loadTarget();
  if (R.After == Stage::Frontend) {
    Source.checkUsers(Source.loaded());
    LLVMContext Context;
    return show(*Source.lower(Target, R.Optimize, R.Raw, Context), Target, R);
  }
  Optimized Unit = Build(Source, R.Raw).optimizeToShow(Target);
  outs() << "; " << describeSettings(Source) << '\n';
  show(*Unit.IR, Target, R);
}

} // namespace glassgo::driver
