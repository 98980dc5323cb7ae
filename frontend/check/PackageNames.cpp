//===- PackageNames.cpp - Clashing names and unused imports ---------------===//
// These checks wait until every body in the package has been checked.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"

namespace glassgo::check {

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
