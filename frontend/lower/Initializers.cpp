//===- Initializers.cpp - Set a package's variables, and call its inits ---===//
// A variable whose value is static is in the executable's data, so it costs
// nothing at start-up and the linker can drop it. The others are set by the
// package's init function, in the checker's order.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Body.h"
#include "frontend/syntax/Activity.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;

void Body::initializers() {
  RunsOnce = true;
  for (const check::Initializer &Each : U.Package.Initializers) {
    check::Var *First = Each.Vars[0];
    Activity Lowering("Lowering", U.Diags.sources(), First->At);
    U.Types.InHand = First->At;
    if (Each.Vars.size() == 1 && !First->isBlank() && !First->Linkname) {
      GoType *T = Source.typeOf(First);
      if (T->size() && isStatic(Each.Value, T, /*Once=*/true)) {
        llvm::Constant *Initial = staticValue(Each.Value, T);
        cast<llvm::GlobalVariable>(U.variable(First))
            ->setInitializer(Untouched[First] = Initial);
        continue;
      }
    }

    Emitter::Scope Temporaries(E);
    E.at(First->At);
    walk(Each.Value, [&](const Node *N) {
      if (auto *Call = dyn_cast<CallExpr>(N);
          Call && !Source.asConversion(Call))
        Untouched.clear();
      return !isa<FuncLit>(N);
    });
    Expr *Values[] = {const_cast<Expr *>(Each.Value)};
    hoistValues(Each.Vars.size(), Values);
    auto Types = llvm::map_to_vector(
        Each.Vars, [&](check::Var *V) { return Source.typeOf(V); });
    for (auto [V, Initial] :
         llvm::zip_equal(Each.Vars, valuesFor(Types, Values)))
      if (!V->isBlank())
        E.store(U.variable(V), Initial);
  }

  CallLayout Plain(U.Types.funcOf({}, {}));
  for (check::Object *Obj : U.Package.Objects)
    if (auto *F = dyn_cast<check::Func>(Obj);
        F && F->Name == "init" && !F->declaration()->Receiver) {
      E.at(F->At);
      E.call(U.function(F), Plain, {});
    }
  E.ret({});
  E.finish();
}

void lower::lowerInitializers(Unit &U, llvm::Function *Code,
                              const CallLayout &Layout) {
  Instance Source(U, U.Package, {});
  Usage Uses(Source);
  for (const check::Initializer &Each : U.Package.Initializers)
    Uses.addInitializer(Each.Value);
  // It is the program's own code only if the program wrote some of it.
  Pos At = U.Package.Initializers.empty()
               ? Pos()
               : U.Package.Initializers[0].Vars[0]->At;
  Body(Source, Uses, Code, Layout, At).initializers();
}
