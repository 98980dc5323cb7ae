//===- Directives.cpp - Linknames, embeds and missing bodies --------------===//
// A function may go without a body if it is defined elsewhere: by a linkname,
// in an assembly file of its package or, for the library, by the runtime.
//===----------------------------------------------------------------------===//

#include "frontend/check/Program.h"

namespace glassgo::check {

static Object *subjectOf(const Unit &Pkg, const syntax::Linkname &Directive) {
  Object *Obj = Pkg.Scope.lookup(Directive.Local);
  return llvm::isa_and_present<Func, Var>(Obj) ? Obj : nullptr;
}

void bindLinknames(Unit &Pkg) {
  for (const FileScope &File : Pkg.Files)
    for (const syntax::Linkname &Directive : File.Syntax.Linknames)
      if (Object *Obj = subjectOf(Pkg, Directive); Obj && !Obj->Linkname)
        Obj->Linkname = &Directive;
}

static bool imports(const FileScope &File, StringRef Path) {
  return llvm::any_of(File.Imports,
                      [&](Import *Each) { return Each->Source->Path == Path; });
}

static void checkLinkname(const Reporter &Report, const FileScope &File,
                          const syntax::Linkname &Directive) {
  static constexpr Diag<> NeedsUnsafe{
      "//go:linkname only allowed in Go files that import \"unsafe\""};
  static constexpr Diag<> OfInstance{
      "//go:linkname reference of an instantiation is not allowed"};
  static constexpr Diag<> Undeclared{
      "//go:linkname must refer to declared function or variable"};
  static constexpr Diag<StringRef> Duplicate{"duplicate //go:linkname for {0}"};
  Object *Obj = subjectOf(File.Pkg, Directive);
  if (!imports(File, "unsafe"))
    Report.error(Directive.At, NeedsUnsafe);
  else if (Directive.Target.contains('[') && Directive.Target.contains(']'))
    Report.error(Directive.At, OfInstance);
  else if (!Obj && Report.allows(18))
    Report.error(Directive.At, Undeclared);
  else if (Obj && Obj->Linkname != &Directive)
    Report.error(Directive.At, Duplicate, Directive.Local);
}

static bool isFileSystem(Type *T) {
  Named *N = as<Named>(T);
  return N && N->Obj->Pkg && N->Obj->Pkg->Path == "embed" &&
         N->Obj->Name == "FS";
}

static bool holdsOneFile(Type *T) {
  Slice *Bytes = under<Slice>(T);
  return Bytes ? is(Bytes->Elem, BasicKind::Uint8) : is(T, BasicKind::String);
}

static void checkEmbeddedFiles(const Reporter &Report, Object *Variable) {
  static constexpr Diag<Type *> WrongType{
      "go:embed cannot apply to var of type {0}"};
  static constexpr Diag<Type *> Several{
      "invalid go:embed: multiple files for type {0}"};
  const packages::Embedded &Found =
      Variable->Pkg->Source->embedded(*Variable->Decl);
  Type *T = Variable->type();
  if (Found.Error)
    Report.report(Found.Error->At, Found.Error->Message);
  else if (isValid(T) && !isFileSystem(T) && !holdsOneFile(T))
    Report.error(Variable->At, WrongType, T);
  else if (holdsOneFile(T) && Found.Files.size() > 1)
    Report.error(Variable->At, Several, T);
}

static void checkEmbed(const Reporter &Report, const FileScope &File,
                       const syntax::VarDecl *Decl, Object *Variable) {
  static constexpr Diag<> NeedsImport{"go:embed requires import \"embed\" (or "
                                      "import _ \"embed\", if package is "
                                      "not used)"};
  static constexpr Diag<StringRef> CannotApply{"go:embed cannot apply to {0}"};
  static constexpr Diag<> Embed{"go:embed"};
  Pos At = Decl->Pragmas.front().At;
  if (!imports(File, "embed"))
    Report.error(At, NeedsImport);
  else if (Decl->Names.size() > 1)
    Report.error(At, CannotApply, "multiple vars");
  else if (!Decl->Values.empty())
    Report.error(At, CannotApply, "var with initializer");
  else if (Report.require(16, At, Embed))
    checkEmbeddedFiles(Report, Variable);
}

static void checkFunction(const Reporter &Report, Func *F) {
  static constexpr Diag<> MissingBody{"missing function body"};
  static constexpr Diag<> NoEscapeWithBody{
      "can only use //go:noescape with external func implementations"};
  const syntax::FuncDecl *Decl = F->declaration();
  const packages::Package &Source = *F->Pkg->Source;
  if (Decl->hasBody() && Decl->hasPragma("noescape"))
    Report.error(Decl->pos(), NoEscapeWithBody);
  if (!Decl->hasBody() && !F->Linkname && !Source.HasAssembly &&
      !Source.IsLibrary)
    Report.error(Decl->pos(), MissingBody);
}

/// Some pragmas are promises that only the runtime, or cgo, can keep.
static void checkPrivilege(const Reporter &Report, const syntax::Pragma &P) {
  static constexpr Diag<StringRef, StringRef> Reserved{
      "//go:{0} only allowed in {1}"};
  if (P.Verb.starts_with("cgo_"))
    Report.error(P.At, Reserved, P.Verb, "cgo-generated code");
  else if (P.Verb == "systemstack" || P.Verb.contains("writebarrier"))
    Report.error(P.At, Reserved, P.Verb, "runtime");
}

void checkDirectives(Program &Prog, Unit &Pkg) {
  for (const FileScope &File : Pkg.Files) {
    Reporter Report = Prog.reporter(File);
    for (const syntax::Linkname &Directive : File.Syntax.Linknames)
      checkLinkname(Report, File, Directive);
    for (const syntax::Decl *Decl : File.Syntax.Decls) {
      if (!Pkg.Source->IsLibrary)
        for (const syntax::Pragma &P : Decl->Pragmas)
          checkPrivilege(Report, P);
      if (auto *Function = dyn_cast<syntax::FuncDecl>(Decl))
        checkFunction(Report, cast<Func>(Prog.Facts.objectOf(Function->Ident)));
      else if (auto *Vars = dyn_cast<syntax::VarDecl>(Decl);
               Vars && Vars->hasPragma("embed"))
        checkEmbed(Report, File, Vars, Prog.Facts.objectOf(Vars->Names[0]));
    }
  }
}

} // namespace glassgo::check
