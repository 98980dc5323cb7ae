//===- Lower.cpp - From a checked package to LLVM IR ----------------------===//

#include "frontend/lower/Lower.h"
#include "frontend/lower/Body.h"
#include "frontend/lower/Descriptors.h"
#include "frontend/lower/Embed.h"
#include "frontend/lower/Names.h"
#include "runtime/abi/Convention.h"
#include "llvm/TargetParser/Triple.h"

using namespace glassgo;
using namespace glassgo::lower;

static void defineProgramInit(Unit &U, const CallLayout &Plain) {
  Emitter E(U, U.declare(abi::InitSymbol, Plain), Plain, syntax::Pos(),
            /*IsArtificial=*/true);
  for (const std::string &Path : U.Opts.InitOrder) {
    std::string Symbol = qualify(Path, "init");
    llvm::Function *Own = U.Module.getFunction(Symbol);
    E.call(Own ? Own : U.declare(Symbol, Plain), Plain, {});
  }
  E.ret({});
  E.finish();
}

std::unique_ptr<llvm::Module> lower::lowerPackage(check::Checker &Checker,
                                                  check::Package &Package,
                                                  const Options &Opts,
                                                  llvm::LLVMContext &Context) {
  auto Module = std::make_unique<llvm::Module>(Package.Path, Context);
  llvm::Triple Target("x86_64-unknown-linux-gnu");
  Module->setTargetTriple(Target);
  Module->setDataLayout(Target.computeDataLayout());
  Unit U(Checker, Package, Opts, *Module);

  for (check::Object *Obj : Package.Objects) {
    auto *F = dyn_cast<check::Func>(Obj);
    if (F && !F->isBlank() && !isGeneric(F))
      U.function(F);
    if (auto *V = dyn_cast<check::Var>(Obj); V && !V->isBlank()) {
      U.variable(V);
      if (V->Decl->hasPragma("embed"))
        embedFiles(U, V);
    }
  }
  emitOwnDescriptors(U);

  CallLayout Plain(U.Types.funcOf({}, {}));
  lowerInitializers(U, U.declare(qualify(Package.Path, "init"), Plain), Plain);
  if (!Opts.InitOrder.empty())
    defineProgramInit(U, Plain);
  return U.finish() ? std::move(Module) : nullptr;
}
