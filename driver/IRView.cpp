//===- IRView.cpp - glassgo ir --------------------------------------------===//
// The module is cut down to the chosen functions and what they mention, and
// stays a valid module. Debug information goes too, as it is most of the text
// and the only part that depends on where the source is kept.
//===----------------------------------------------------------------------===//

#include "backend/Listing.h"
#include "driver/Build.h"
#include "driver/Commands.h"
#include "driver/Selection.h"
#include "driver/View.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Transforms/IPO/FunctionImport.h"

using namespace llvm;

namespace glassgo::driver {

void cutDown(Module &M, ArrayRef<Function *> Shown) {
  SmallPtrSet<const GlobalValue *, 32> Kept(from_range, Shown);
  StripDebugInfo(M);
  for (NamedMDNode &Node : make_early_inc_range(M.named_metadata()))
    Node.eraseFromParent();
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    convertToDeclaration(Alias);
    Alias.eraseFromParent();
  }
  for (Function &F : M)
    if (!Kept.contains(&F))
      convertToDeclaration(F);
  for (GlobalVariable &V : M.globals())
    if (backend::isTable(V))
      convertToDeclaration(V);

  for (bool Changed = true; std::exchange(Changed, false);)
    for (GlobalValue &G : make_early_inc_range(M.global_values())) {
      G.removeDeadConstantUsers();
      if (G.use_empty() && !Kept.contains(&G)) {
        G.eraseFromParent();
        Changed = true;
      }
    }

  for (Function *F : reverse(Shown))
    M.getFunctionList().splice(M.begin(), M.getFunctionList(), F);
}

template <typename T> static std::string textOf(const T &Printable) {
  std::string Text;
  raw_string_ostream(Text) << Printable;
  return Text;
}

static View viewOf(Module &M, const Package &Target, const Workspace &Source) {
  View V;
  if (!Source.Asked.Raw) {
    Filter Names(Source.Asked.Filter);
    std::vector<Function *> Shown = Names.pick(M, Target);
    if (Shown.empty() && !Names.isEmpty())
      Names.failToMatch(M, Target);
    for (const Function *F : Shown)
      V.Functions.push_back(
          {F->getSubprogram() ? F->getSubprogram()->getLine() : 0});
    cutDown(M, Shown);
    for (auto [F, Part] : zip(Shown, V.Functions))
      Part.Text = textOf(*F);
  }
  M.setModuleIdentifier("");
  M.setSourceFileName(Target.Path);
  V.Text = "; " + describeSettings(Source) + '\n' + textOf(M);
  return V;
}

View irView(Workspace &Source, Package &Target) {
  const Request &R = Source.Asked;
  if (R.After == Stage::Midend)
    return viewOf(*Build(Source, /*DebugInfo=*/R.Raw).optimizeToShow(Target).IR,
                  Target, Source);
  Source.checkUsers(Source.loaded());
  LLVMContext Context;
  return viewOf(*Source.lower(Target, R.Optimize, /*DebugInfo=*/R.Raw, Context),
                Target, Source);
}

void irCommand(const Request &R) {
  Workspace Source(R, levelToShow());
  outs() << irView(Source, Source.loadTarget()).Text;
}

} // namespace glassgo::driver
