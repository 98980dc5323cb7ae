//===- StartOrder.cpp - The order in which packages are initialised -------===//
// The language asks each time for the first package, by import path, that waits
// for no other. gc leaves out the idle ones, which have nothing to do at the
// start: if a imports an idle z, it starts a before b, where the language has
// b, z, a. We do as gc does, by taking the idle packages first. That never
// starts a package before its imports, so idleness may be judged from syntax.
//===----------------------------------------------------------------------===//

#include "frontend/packages/StartOrder.h"
#include "llvm/ADT/SetVector.h"

namespace glassgo::packages {

using namespace syntax;

static bool runsAtStart(const Decl *D) {
  if (auto *Func = dyn_cast<FuncDecl>(D))
    return !Func->Receiver && Func->Ident->Text == "init" && Func->hasBody() &&
           !Func->body()->Body.empty();
  bool Runs = false;
  if (auto *Var = dyn_cast<VarDecl>(D))
    for (const Expr *Value : Var->Values)
      walk(Value, [&](const Node *N) {
        Runs |= isa<CallExpr, MapType>(N);
        return !Runs && !isa<FuncLit>(N);
      });
  return Runs;
}

static bool hasWork(Package &P) {
  return P.Path == "runtime" || llvm::any_of(P.files(), [](const File *F) {
           return llvm::any_of(F->Decls, runsAtStart);
         });
}

std::vector<Package *> startOrder(ArrayRef<Package *> Program) {
  llvm::SetVector<Package *, std::vector<Package *>> Started;
  auto IsReady = [&](Package *P) {
    return llvm::all_of(P->Imports, [&](const Import &I) {
      return Started.contains(I.Target);
    });
  };

  // Judging means parsing, and only the order of the user's packages shows.
  ArrayRef<Package *> Imported = Program.drop_back();
  if (llvm::count_if(Imported, [](Package *P) { return !P->IsLibrary; }) > 1)
    for (Package *P : Imported)
      if (IsReady(P) && !hasWork(*P))
        Started.insert(P);

  // gc sorts symbols, in which a dot follows the path: `a-b` precedes `a`.
  std::vector<Package *> Waiting = Imported;
  llvm::erase_if(Waiting, [&](Package *P) { return Started.contains(P); });
  llvm::sort(Waiting, [](Package *A, Package *B) {
    return A->Path + "." < B->Path + ".";
  });
  while (!Waiting.empty()) {
    auto Next = llvm::find_if(Waiting, IsReady);
    Started.insert(*Next);
    Waiting.erase(Next);
  }
  Started.insert(Program.back());
  return Started.takeVector();
}

} // namespace glassgo::packages
