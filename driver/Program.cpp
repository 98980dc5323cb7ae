//===- Program.cpp - Link a command, or say in Go's terms why not ---------===//
// A //go:linkname, or a function without a body, promises that some other
// package or the runtime defines a symbol. Only the whole program shows whether
// it does. A broken promise is an error where it was made.
//===----------------------------------------------------------------------===//

#include "backend/Backend.h"
#include "backend/Linker.h"
#include "driver/Build.h"
#include "driver/Exit.h"
#include "frontend/lower/Names.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using glassgo::syntax::Diag;

namespace glassgo::driver {
namespace {

constexpr Diag<> NoMain{"function main is undeclared in the main package"};
constexpr Diag<StringRef> UndefinedAlias{
    "//go:linkname refers to {0}, which nothing in the program defines"};
constexpr Diag<StringRef> UndefinedFunction{
    "missing function body: nothing in the program defines {0}"};
constexpr Diag<StringRef> UndefinedSymbol{"nothing in the program defines {0}"};

void requireMainFunction(Workspace &Source, Package &Main) {
  if (!Source.check(Main).Scope.contains("main"))
    Source.diagnostics().report(
        Main.files()[0]->PackageName->pos(), NoMain(),
        "add `func main() {}`, or name the file that has it too");
  Source.stopOnErrors();
}

/// A variable with a linkname is itself a definition of the target. Whether it
/// is the only reason for P's object file to have one.
bool definesOwnTarget(check::Package &P, const syntax::Linkname &Alias) {
  StringRef Local = Alias.Target;
  if (!isa<check::Var>(P.Scope.lookup(Alias.Local)) ||
      (Local.consume_front(lower::qualify(P.Path, "")) &&
       P.Scope.contains(Local)))
    return false;
  return count_if(userAliases(P.Source), [&](const syntax::Linkname *Other) {
           return Other->Target == Alias.Target;
         }) == 1;
}

/// The linker would not miss the target of an alias that is never used.
void checkAliases(Build &B, ArrayRef<Package *> Packages) {
  if (userAliases(Packages).empty())
    return;
  TimeTraceScope Scope("Resolve linknames");
  StringMap<unsigned> Definitions;
  auto Count = [&](MemoryBufferRef Object) {
    auto Defined = orFail(backend::definedSymbols(Object));
    for (StringRef Name : Defined.keys())
      ++Definitions[Name];
  };
  for (Package *P : Packages)
    Count({B.compiled(*P).Binary, P->Path});
  Count(*readFile(runtimeObject(B.Source.Processor)));

  SmallVector<const syntax::Linkname *> Broken;
  for (Package *P : Packages)
    for (const syntax::Linkname *Alias : userAliases(P)) {
      unsigned Needed = definesOwnTarget(B.Source.check(*P), *Alias) ? 2 : 1;
      if (Definitions.lookup(backend::objectSymbol(Alias->Target)) < Needed)
        Broken.push_back(Alias);
    }
  for (const syntax::Linkname *Alias : Broken)
    B.Source.diagnostics().error(Alias->At, UndefinedAlias, Alias->Target);
  B.Source.stopOnErrors();
}

void reportUndefined(Workspace &Source, ArrayRef<Package *> Packages,
                     ArrayRef<std::string> Names) {
  StringMap<syntax::Pos> Declarations;
  for (Package *P : Packages)
    for (const syntax::File *File : P->files()) {
      for (const syntax::Decl *D : File->Decls)
        if (auto *F = dyn_cast<syntax::FuncDecl>(D); F && !F->hasBody())
          Declarations.try_emplace(
              backend::objectSymbol(lower::qualify(P->Path, F->Ident->Text)),
              F->Ident->pos());
      for (const syntax::Linkname &Alias : File->Linknames)
        Declarations.try_emplace(backend::objectSymbol(Alias.Target), Alias.At);
    }
  for (const std::string &Name : Names) {
    syntax::Pos At = Declarations.lookup(Name);
    Source.diagnostics().error(
        At, At.isValid() ? UndefinedFunction : UndefinedSymbol, Name);
  }
  Source.stopOnErrors();
}

} // namespace

Entry buildProgram(Build &B, Package &Main) {
  std::string Runtime = runtimeObject(B.Source.Processor);
  Key K;
  {
    TimeTraceScope Scope("Hash the source");
    K << B.keyOf(Main);
  }
  std::string Name = (K << stampOf(Runtime)).str();
  if (std::optional<Entry> Found = B.Store.find(Name))
    return std::move(*Found);

  PackageList Closure = B.Source.closureOf(Main);
  ArrayRef<Package *> Packages = Closure.getArrayRef();
  B.Source.checkUsers(Packages);
  requireMainFunction(B.Source, Main);
  B.compile(Packages);
  checkAliases(B, Packages);

  SmallVector<MutableArrayRef<char>> Objects;
  for (Package *P : Packages)
    Objects.push_back(B.compiled(*P).editBinary());
  std::unique_ptr<MemoryBuffer> Program;
  orFail(handleErrors(
      backend::link(Objects, readFile(Runtime)->getBuffer()).moveInto(Program),
      [&](const backend::UndefinedSymbols &E) {
        reportUndefined(B.Source, Packages, E.Names);
      }));
  return B.Store.store(Name, Program->getBuffer(), "");
}

} // namespace glassgo::driver
