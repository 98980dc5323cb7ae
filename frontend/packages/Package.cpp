//===- Package.cpp - The files of one package -----------------------------===//
// The overlay changes the library without copying it: a declaration in one of
// its files takes the place of the upstream declaration of the same name. We
// take the upstream one out of its tree, so later phases see a plain package.
//===----------------------------------------------------------------------===//

#include "frontend/packages/Package.h"
#include "frontend/packages/Paths.h"
#include "frontend/syntax/Parser.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/xxhash.h"

namespace glassgo::packages {

using namespace syntax;

Package *Package::imported(StringRef ImportPath) const {
  for (const Import &I : Imports)
    if (I.Path == ImportPath)
      return I.Target;
  return nullptr;
}

unsigned Package::languageVersion(const File &F) const {
  // `//go:build` lines have chosen a file's version since this one.
  constexpr unsigned FirstPerFileVersion = 21;
  return F.GoVersion ? std::max(F.GoVersion, FirstPerFileVersion) : GoVersion;
}

/// `f` for a function, `T.f` for a method.
static std::string qualifiedName(const FuncDecl *Func) {
  std::string Prefix;
  if (Func->Receiver)
    walk(Func->Receiver->Type, [&](const Node *N) {
      if (auto *Base = dyn_cast<Name>(N); Base && Prefix.empty())
        Prefix = Base->Text.str() + ".";
      return true;
    });
  return Prefix + Func->Ident->Text.str();
}

/// The names of a declaration that is not a function.
static ArrayRef<Name *> declaredNames(const Decl *D) {
  if (auto *Const = dyn_cast<ConstDecl>(D))
    return Const->Names;
  if (auto *Var = dyn_cast<VarDecl>(D))
    return Var->Names;
  return cast<TypeDecl>(D)->Ident;
}

static llvm::StringSet<> namesDeclaredIn(ArrayRef<File *> Files) {
  llvm::StringSet<> Names;
  for (const File *F : Files)
    for (const Decl *D : F->Decls) {
      if (auto *Func = dyn_cast<FuncDecl>(D))
        Names.insert(qualifiedName(Func));
      else
        for (const Name *N : declaredNames(D))
          Names.insert(N->Text);
    }
  Names.erase("_");
  Names.erase("init");
  return Names;
}

template <typename T, typename Predicate>
static void removeIf(ArrayRef<T> &List, Arena &Nodes, Predicate Remove) {
  SmallVector<T> Kept(List);
  llvm::erase_if(Kept, Remove);
  List = ArrayRef(Kept).copy(Nodes);
}

static void removeDeclarations(File &F, const llvm::StringSet<> &Replaced) {
  removeIf(F.Decls, *F.Nodes, [&](Decl *D) {
    if (auto *Func = dyn_cast<FuncDecl>(D))
      return Replaced.contains(qualifiedName(Func));
    // Of `var a, b = f()`, the overlay may want only one.
    bool AnyLeft = false;
    for (Name *N : declaredNames(D)) {
      if (Replaced.contains(N->Text))
        N->Text = "_";
      else
        AnyLeft = true;
    }
    return !AnyLeft;
  });
  removeIf(F.Linknames, *F.Nodes,
           [&](const Linkname &L) { return Replaced.contains(L.Local); });
}

ArrayRef<File *> Package::files() {
  if (!Files.empty())
    return Files;
  llvm::TimeTraceScope Timer("Parse", Path);
  for (SourceFile *Source : Sources)
    Files.push_back(
        parse(*Source, Nodes, Diags,
              IsLibrary ? ParseMode::Declarations : ParseMode::Everything));
  if (OverlayCount != 0) {
    llvm::StringSet<> Replaced =
        namesDeclaredIn(ArrayRef(Files).take_back(OverlayCount));
    for (File *Upstream : ArrayRef(Files).drop_back(OverlayCount))
      removeDeclarations(*Upstream, Replaced);
  }
  return Files;
}

bool Package::hasSyntaxErrors() {
  return llvm::any_of(files(),
                      [](const File *F) { return F->HasSyntaxErrors; });
}

std::string Package::leftOutFileDeclaring(StringRef Wanted) {
  // A larger folder is a collection of unrelated programs.
  constexpr size_t MaxFiles = 100;
  std::vector<std::string> Names = namesIn(Folder);
  if (IsLibrary || Names.size() > MaxFiles)
    return "";
  SourceMap Others;
  Diagnostics Unheard(Others);
  for (const std::string &Each : Names) {
    std::string Path = joinPath(Folder, Each);
    if (!Each.ends_with(".go") || !llvm::sys::fs::is_regular_file(Path) ||
        llvm::any_of(Sources, [&](auto *Own) { return Own->path() == Path; }))
      continue;
    llvm::ErrorOr<SourceFile &> Source = Others.read(Path);
    if (!Source || !Source->text().contains(Wanted))
      continue;
    Arena Scratch;
    File *Other = parse(*Source, Scratch, Unheard, ParseMode::Declarations);
    if (Other->HasSyntaxErrors || Other->PackageName->Text != Name)
      continue;
    llvm::StringSet<> Declared = namesDeclaredIn(Other);
    if (Declared.contains(Wanted) &&
        !(Declared.contains("main") &&
          namesDeclaredIn(files()).contains("main")))
      return Each;
  }
  return "";
}

const Embedded &Package::embedded(const Decl &Variable) {
  auto [Known, IsNew] = Embeds.try_emplace(&Variable);
  if (IsNew)
    Known->second = readEmbedded(Folder, Variable);
  return Known->second;
}

static void describeEmbedded(const Embedded &Found, llvm::raw_ostream &OS) {
  OS << "\nembed " << Found.Error.has_value();
  for (const auto &[Name, Contents] : Found.Files)
    OS << '\n' << Name << ' ' << llvm::xxh3_64bits(Contents->getBuffer());
}

std::string Package::fingerprint() {
  std::string Facts = llvm::formatv("{0}\n{1} {2} {3} {4}", Path, GoVersion,
                                    IsLibrary, HasAssembly, OverlayCount);
  llvm::raw_string_ostream OS(Facts);
  for (const SourceFile *Source : Sources)
    OS << '\n'
       << (IsLibrary ? llvm::sys::path::filename(Source->path())
                     : Source->path())
       << ' ' << Source->hash();
  if (imported("embed"))
    for (const File *F : files())
      for (const Decl *D : F->Decls)
        if (D->hasPragma("embed"))
          describeEmbedded(embedded(*D), OS);
  return Facts;
}

} // namespace glassgo::packages
