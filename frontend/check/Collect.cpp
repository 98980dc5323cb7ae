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

//===--- Checks that need the whole package -------------------------------===//

static void checkMethodNames(const Reporter &Report, TypeName *Obj) {
  static constexpr Diag<StringRef, StringRef, Pos> DuplicateMethod{
      "method {0}.{1} already declared at {2}"};
  static constexpr Diag<StringRef, Pos> FieldAndMethod{
      "field and method with the same name {0}\n\t{1}: other declaration of "
      "{0}"};
  llvm::DenseMap<StringRef, Func *> Seen;
  for (Func *Method : Obj->Methods)
    if (auto [Slot, IsNew] = Seen.try_emplace(Method->Name, Method); !IsNew)
      Report.error(Method, DuplicateMethod, Obj->Name, Method->Name,
                   Slot->second->At);
  if (auto *S = under<Struct>(Obj->type()))
    for (Var *Field : S->Fields)
      if (Func *Method = Seen.lookup(Field->Name);
          Method && Field->isCalled(Method->Name, Method->Pkg))
        Report.error(Method, FieldAndMethod, Field->Name, Field->At);
}

static void checkDotImport(const Reporter &Report, FileScope &File, Import *Dot,
                           llvm::DenseMap<StringRef, Object *> &Imported) {
  static constexpr Diag<StringRef, StringRef, StringRef, Pos> AlreadyImported{
      "{0} already declared through dot-import of package {1} ({2})\n"
      "\t{3}: other declaration of {0}"};
  for (Object *Obj : Dot->Target->Objects) {
    if (!Obj->isExported() || Dot->Target->Scope.lookup(Obj->Name) != Obj)
      continue;
    Object *Other = File.Names.lookup(Obj->Name);
    if (auto [Slot, IsNew] = Imported.try_emplace(Obj->Name, Obj); !IsNew)
      Other = Slot->second;
    if (Other)
      reportRedeclaration(Report, Dot, Other);
    else if (Object *Own = File.Pkg.Scope.lookup(Obj->Name))
      Report.error(Own, AlreadyImported, Own->Name, Dot->Target->Name,
                   syntax::quote(Dot->Target->Path), Obj->At);
  }
}

static void checkImports(Program &Prog, FileScope &File) {
  static constexpr Diag<StringRef, StringRef, StringRef, Pos> AlreadyImported{
      "{0} already declared through import of package {1} ({2})\n"
      "\t{3}: other declaration of {0}"};
  static constexpr Diag<StringRef> Unused{"{0} imported and not used"};
  static constexpr Diag<StringRef, StringRef> UnusedAs{
      "{0} imported as {1} and not used"};
  Reporter Report = Prog.reporter(File);
  llvm::DenseMap<StringRef, Object *> DotImported;
  for (Import *Obj : File.Imports) {
    StringRef Path = Obj->Source->Path;
    bool IsDot = Obj->Name == ".";
    if (IsDot) {
      Prog.open(*Obj->Target);
      checkDotImport(Report, File, Obj, DotImported);
    } else if (Object *Own = File.Pkg.Scope.lookup(Obj->Name)) {
      Report.error(Own, AlreadyImported, Own->Name, Obj->Target->Name,
                   syntax::quote(Path), Obj->At);
    }
    if (Obj->IsUsed || File.Pkg.Source->IsLibrary)
      continue;
    if (IsDot || Obj->Name == Path.substr(Path.rfind('/') + 1))
      Report.error(Obj, Unused, syntax::quote(Path));
    else
      Report.error(Obj, UnusedAs, syntax::quote(Path), Obj->Name);
  }
}

void checkPackageNames(Program &Prog, Unit &Pkg) {
  static constexpr Diag<> BlankPackage{"invalid package name _"};
  static constexpr Diag<int64_t> FileTooNew{
      "file requires newer Go version go1.{0}"};
  Reporter Report(Prog.Diags, Pkg);
  for (FileScope &File : Pkg.Files) {
    if (File.Syntax.PackageName->isBlank())
      Report.error(File.Syntax.PackageName, BlankPackage);
    if (File.Syntax.GoVersion > packages::LatestGoVersion)
      Report.error(File.Syntax.PackageName, FileTooNew, File.Syntax.GoVersion);
    checkImports(Prog, File);
  }
  for (Object *Obj : Pkg.Objects)
    if (auto *Defined = dyn_cast<TypeName>(Obj);
        Defined && !Defined->Methods.empty())
      checkMethodNames(Report, Defined);
}

} // namespace glassgo::check
