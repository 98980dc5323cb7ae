//===- Checker.cpp - The steps of checking a package ----------------------===//

#include "frontend/check/Checker.h"
#include "frontend/check/Program.h"
#include "llvm/Support/TimeProfiler.h"

namespace glassgo::check {

FileScope &Unit::fileOf(Pos At) {
  return *llvm::find_if(Files, [&](const FileScope &File) {
    return File.Syntax.Source->contains(At);
  });
}

Unit &Program::unitOf(packages::Package &Source) {
  Unit *&Known = UnitsBySource[&Source];
  if (!Known)
    Known =
        &Units.emplace_back(Package{Types, &Source, Source.Path, Source.Name});
  return *Known;
}

void Program::open(Package &Pkg) {
  if (!Pkg.Source)
    return;
  auto &Opened = static_cast<Unit &>(Pkg);
  if (std::exchange(Opened.IsOpen, true))
    return;
  collectObjects(*this, Opened);
  bindLinknames(Opened);
}

void Program::checkBody(Func *F) {
  if (F->Decl && CheckedBodies.insert(F).second)
    checkFunctionBody(*this, F);
}

void Program::checkWhole(Unit &Pkg) {
  if (std::exchange(Pkg.IsWhole, true))
    return;
  open(Pkg);

  // A cycle is reported where it is entered, so this is gc's order: defined
  // types, aliases, and then the rest.
  auto Turn = [](Object *Obj) {
    auto *Decl = dyn_cast<syntax::TypeDecl>(Obj->Decl);
    return Decl ? int(Decl->IsAlias) : 2;
  };
  for (int Now : {0, 1, 2})
    for (Object *Obj : Pkg.Objects)
      if (Turn(Obj) == Now)
        resolve(Obj);
  for (Object *Obj : Pkg.Objects)
    if (isa<TypeName>(Obj))
      hasFiniteSize(Obj->type());

  for (Object *Obj : Pkg.Objects)
    if (auto *F = dyn_cast<Func>(Obj))
      checkBody(F);
  Pkg.Later.run();
  orderInitializers(*this, Pkg);
  checkPackageNames(*this, Pkg);

  if (!Diags.hasErrors())
    checkInstantiationCycles(*this, Pkg);
  if (!Diags.hasErrors())
    Pkg.Last.run();
  if (!Diags.hasErrors())
    checkDirectives(*this, Pkg);
}

Checker::Checker(syntax::Diagnostics &Diags)
    : Self(std::make_unique<Program>(Diags)) {}
Checker::~Checker() = default;

Package *Checker::check(packages::Package &Source) {
  llvm::TimeTraceScope Timer("Check", Source.Path);
  Unit &Pkg = Self->unitOf(Source);
  Self->checkWhole(Pkg);
  return Self->Diags.hasErrors() ? nullptr : &Pkg;
}

bool Checker::ensureBody(Func *F) {
  Self->checkBody(F->Origin);
  return !Self->Diags.hasErrors();
}

const Info &Checker::info() const { return Self->Facts; }
TypeContext &Checker::types() { return Self->Types; }

} // namespace glassgo::check
