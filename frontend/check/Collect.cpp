//===- Collect.cpp - Declare the names of a package -----------------------===//
// The first look at a package creates an object for each name, and hands each
// method to its receiver's type, from the syntax alone. Nothing is evaluated
// and no other package is parsed, since most of the names will never be used.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace glassgo::check {

ReceiverSyntax::ReceiverSyntax(const Expr *Type) : Base(unparen(Type)) {
  if (auto *Star = dyn_cast<syntax::UnaryExpr>(Base);
      Star && Star->Op == Operator::Mul) {
    IsPointer = true;
    Base = unparen(Star->Operand);
  }
  if (auto *Instance = dyn_cast<syntax::IndexExpr>(Base)) {
    Base = Instance->Base;
    Params = Instance->Indices;
  }
}

namespace {

class Collector {
public:
  Collector(Program &Prog, Unit &Pkg)
      : Prog(Prog), Pkg(Pkg), Report(Prog.Diags, Pkg) {}
  void run();

private:
  template <typename Kind>
  Kind *create(const Name *Ident, const syntax::Decl *Decl) {
    auto *Obj = Prog.Types.make<Kind>(
        Object::Identity{Ident->Text, &Pkg, Ident->pos()});
    Obj->Decl = Decl;
    Obj->State = Object::Progress::Waiting;
    Pkg.Objects.push_back(Obj);
    Prog.Facts.Names[Ident] = Obj;
    return Obj;
  }
  void declare(Object *Obj);
  void collect(const syntax::Decl *Decl);
  void import(FileScope &File, const syntax::ImportDecl *Decl);
  TypeName *receiverType(Func *Method);

  Program &Prog;
  Unit &Pkg;
  Reporter Report;
  SmallVector<Func *> Methods;
};

} // namespace

void Collector::declare(Object *Obj) {
  static constexpr Diag<StringRef> MustBeFunc{
      "cannot declare {0} - must be func"};
  bool IsInit = Obj->Name == "init";
  if (!isa<Func>(Obj) &&
      (IsInit || (Obj->Name == "main" && Pkg.Name == "main")))
    Report.error(Obj, MustBeFunc, Obj->Name);
  else if (IsInit || Obj->isBlank())
    return;
  else if (auto [Slot, IsNew] = Pkg.Scope.try_emplace(Obj->Name, Obj); !IsNew)
    reportRedeclaration(Report, Obj, Slot->second);
}

void Collector::collect(const syntax::Decl *Decl) {
  if (auto *Consts = dyn_cast<syntax::ConstDecl>(Decl)) {
    for (const Name *Ident : Consts->Names)
      declare(create<Const>(Ident, Decl));
  } else if (auto *Vars = dyn_cast<syntax::VarDecl>(Decl)) {
    for (const Name *Ident : Vars->Names)
      declare(create<Var>(Ident, Decl));
  } else if (auto *Defined = dyn_cast<syntax::TypeDecl>(Decl)) {
    auto *Obj = create<TypeName>(Defined->Ident, Decl);
    if (!Defined->IsAlias && Defined->TypeParams.empty())
      Obj->setType(Prog.Types.make<Named>(Prog.Types, Obj));
    declare(Obj);
  } else {
    auto *Function = cast<syntax::FuncDecl>(Decl);
    auto *Obj = create<Func>(Function->Ident, Decl);
    if (Function->Receiver)
      Methods.push_back(Obj);
    else
      declare(Obj);
  }
}

void Collector::import(FileScope &File, const syntax::ImportDecl *Decl) {
  static constexpr Diag<> ImportedAsInit{
      "cannot import package as init - init must be a func"};
  packages::Package *Source = Pkg.Source->imported(Decl->Path);
  Package *Target =
      Source ? &Prog.unitOf(*Source) : &Prog.Types.unsafePackage();
  StringRef Local = Decl->Alias ? Decl->Alias->Text : Target->Name;
  if (Local == "init") {
    Report.error(Decl, ImportedAsInit);
    return;
  }
  auto *Obj = Prog.Types.make<Import>(
      Object::Identity{Local, &Pkg, Decl->pos()}, invalidType());
  Obj->Target = Target;
  Obj->Source = Decl;
  Obj->IsUsed = Obj->isBlank();
  File.Imports.push_back(Obj);
  if (Obj->isBlank() || Local == ".")
    return;
  if (auto [Slot, IsNew] = File.Names.try_emplace(Local, Obj); !IsNew)
    reportRedeclaration(Report, Obj, Slot->second);
}

/// Follows aliases to the defined type, if it is one of this package.
TypeName *Collector::receiverType(Func *Method) {
  const Expr *Type = Method->declaration()->Receiver->Type;
  llvm::SmallPtrSet<Object *, 4> Seen;
  while (true) {
    ReceiverSyntax Parts(Type);
    if (Parts.IsPointer && std::exchange(Method->HasPointerReceiver, true))
      return nullptr;
    auto *Ident = dyn_cast<Name>(unparen(Parts.Base));
    auto *Obj = dyn_cast_or_null<TypeName>(Ident ? Pkg.Scope.lookup(Ident->Text)
                                                 : nullptr);
    if (!Obj || (!Seen.empty() && !Parts.Params.empty()) ||
        !Seen.insert(Obj).second)
      return nullptr;
    auto *Decl = cast<syntax::TypeDecl>(Obj->Decl);
    if (!Decl->IsAlias)
      return Obj;
    Type = Decl->Type;
  }
}

void Collector::run() {
  for (const syntax::File *Syntax : Pkg.Source->files()) {
    FileScope &File = Pkg.Files.emplace_back(Pkg, *Syntax);
    for (const syntax::ImportDecl *Decl : Syntax->Imports)
      import(File, Decl);
    for (const syntax::Decl *Decl : Syntax->Decls)
      collect(Decl);
  }
  llvm::MapVector<TypeName *, SmallVector<Func *>> ByReceiver;
  for (Func *Method : Methods)
    if (TypeName *Receiver = receiverType(Method);
        Receiver && !Method->isBlank())
      ByReceiver[Receiver].push_back(Method);
  for (auto &[Receiver, Own] : ByReceiver)
    Receiver->Methods = Prog.Types.save(Own);
}

void collectObjects(Program &Prog, Unit &Pkg) { Collector(Prog, Pkg).run(); }

} // namespace glassgo::check
