//===- Layout.cpp - glassgo layout ----------------------------------------===//
// The type on the command line is checked as one more file of the package, so
// it can be anything that the package could write.
//===----------------------------------------------------------------------===//

#include "driver/Commands.h"
#include "driver/Diagram.h"
#include "driver/Exit.h"
#include "driver/Selection.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace glassgo::driver {
namespace {

/// The declaration is not blank, so that it is in the package's scope.
constexpr StringRef AskedType = "_glassgo_layout", AskedFile = "TYPE";

/// The package that a name before a dot stands for: one that Target imports, or
/// one at the top of the library.
Package *packageCalled(StringRef Name, Workspace &Source, Package &Target) {
  for (const packages::Import &I : Target.Imports)
    if (I.Target->Name == Name)
      return I.Target;
  if (!sys::fs::exists(goRoot() + "/src/" + Name))
    return nullptr;
  Package &Found = Source.loadLibrary(Name);
  Target.Imports.push_back({Found.Path, {}, &Found});
  return &Found;
}

void declareAskedType(StringRef Expression, Workspace &Source,
                      Package &Target) {
  std::string Text = "package " + Target.Name + "\n";
  StringSet<> Imported;
  Regex Qualifier("([[:alnum:]_]+)\\.[[:alpha:]]");
  SmallVector<StringRef> Match;
  for (StringRef Rest = Expression; Qualifier.match(Rest, &Match);
       Rest = Rest.drop_front(Match[0].end() - Rest.begin())) {
    if (!Imported.insert(Match[1]).second)
      continue;
    if (Match[1] == "unsafe")
      Text += "import \"unsafe\"\n";
    else if (Package *P = packageCalled(Match[1], Source, Target))
      for (const packages::Import &I : Target.Imports)
        if (I.Target == P)
          Text += formatv("import \"{0}\"\n", I.Path);
  }
  Text += formatv("type {0} =\n//line {1}:1:1\n{2}\n", AskedType, AskedFile,
                  Expression);
  Source.addFile(Target, AskedFile, Text);
}

bool isGeneric(check::Type *T) {
  if (auto *A = dyn_cast<check::Alias>(T); A && !A->TypeParams.empty())
    return true;
  return check::as<check::Named>(T) && check::as<check::Named>(T)->isGeneric();
}

bool isConstraint(check::Type *T) {
  return check::under<check::Interface>(T) &&
         !check::under<check::Interface>(T)->typeSet().isMethodSet();
}

std::vector<StringRef> typeNamesOf(Package &P) {
  std::vector<StringRef> Names;
  for (const syntax::File *File : P.files())
    for (const syntax::Decl *D : File->Decls)
      if (auto *T = dyn_cast<syntax::TypeDecl>(D);
          T && T->Ident->Text != AskedType && !T->Ident->isBlank())
        Names.push_back(T->Ident->Text);
  return Names;
}

void failOnUnknownType(const syntax::Diagnostics &Diags, Package &Target) {
  const syntax::Diagnostic &First = Diags.errors().front();
  StringRef Name = First.Message;
  if (Diags.sources().resolve(First.At).File == AskedFile &&
      Name.consume_front("undefined: "))
    fail("unknown type " + Name + suggestNames(Name, typeNamesOf(Target)));
}

} // namespace

std::vector<check::Object *> drawableTypes(Package &P,
                                           check::Package &Checked) {
  std::vector<check::Object *> Found;
  for (StringRef Name : typeNamesOf(P))
    if (check::Object *Declared = Checked.Scope.lookup(Name);
        !isGeneric(Declared->type()) && !isConstraint(Declared->type()))
      Found.push_back(Declared);
  return Found;
}

void layoutCommand(const Request &R) {
  if (R.Operands.size() > 1)
    fail("a type is one argument, so put it in quotes", Status::Usage);
  Workspace Source(R, levelToShow());
  Package &Target = Source.loadTarget();
  if (!R.Operands.empty())
    declareAskedType(R.Operands[0], Source, Target);
  Source.checkUsers(Source.closureOf(Target).getArrayRef().drop_back());
  if (!Source.tryCheck(Target))
    failOnUnknownType(Source.diagnostics(), Target);
  check::Package &Checked = Source.check(Target);
  if (!R.Operands.empty()) {
    check::Type *T = Checked.Scope.lookup(AskedType)->type();
    if (isConstraint(T))
      fail(R.Operands[0] + " is a constraint, so it has no values to lay out");
    return print(drawType(unalias(T), Checked));
  }

  std::vector<check::Object *> Declared = drawableTypes(Target, Checked);
  if (Declared.empty())
    fail("package " + Target.Name +
         " declares no type with a layout; name one, as in `[]int`");
  interleave(
      Declared, outs(),
      [&](check::Object *Name) { print(drawType(Name->type(), Checked)); },
      "\n");
}

} // namespace glassgo::driver
