//===- Loader.cpp - Find a target and all that it imports -----------------===//
// Loading is a depth-first search with three steps for each package: locate its
// folder, scan its files for their imports, and load those. A package that
// is met again while still on the stack closes a cycle. One that fails is
// remembered, so each mistake is reported once.
//===----------------------------------------------------------------------===//

#include "frontend/packages/Loader.h"
#include "frontend/packages/Godebug.h"
#include "frontend/packages/Module.h"
#include "frontend/packages/Paths.h"
#include "frontend/packages/Scanner.h"
#include "frontend/packages/TestMain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/TimeProfiler.h"

namespace glassgo::packages {

using namespace syntax;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace {
/// Where an import path leads.
struct Site {
  std::string Path, Folder;
  const Module *Owner = nullptr; ///< Null for the library.
};
} // namespace

class Loader::Impl {
public:
  Impl(const LoaderOptions &Options, SourceMap &Sources, Diagnostics &Diags);

  Package *loadTarget(ArrayRef<std::string> Target);
  Package *loadLibrary(StringRef ImportPath);
  TestProgram loadTests(ArrayRef<std::string> Target);
  std::vector<std::string> expand(StringRef Pattern);

  std::vector<Package *> Loaded;

private:
  std::optional<Site> locateInLibrary(StringRef ImportPath) const;
  std::optional<Site> locate(StringRef ImportPath, Pos At, const Site *From);
  Site siteOfTarget(StringRef Folder);
  std::optional<Site> locateTarget(ArrayRef<std::string> Target);
  Package *load(const Site &Where, Pos At);
  Package &create(const Site &Where);
  bool loadImports(Package &P, const Site &Where);
  void reportCycle(const Package &Again, Pos At);
  void makeCommand(Package &P, StringRef Path, ArrayRef<Package *> Own);
  Package *createTestMain(StringRef ImportPath, ArrayRef<Package *> Tested);
  SourceFile *invent(StringRef Name, StringRef Text) {
    return &Sources.add(Name, llvm::MemoryBuffer::getMemBufferCopy(Text));
  }

  SourceMap &Sources;
  Diagnostics &Diags;
  std::string LibraryFolder;
  Scanner Files;
  std::optional<ModuleSet> Modules;

  std::deque<Package> Packages;
  llvm::StringMap<Package *> ByFolder; ///< Null for those that failed.
  std::vector<const Package *> Stack;
  const Package *UnderTest = nullptr;
};

Loader::Impl::Impl(const LoaderOptions &Options, SourceMap &Sources,
                   Diagnostics &Diags)
    : Sources(Sources), Diags(Diags),
      LibraryFolder(absolutePath(Options.GoRoot + "/src")),
      Files(Options, Sources, Diags) {}

//===--- Locating ---------------------------------------------------------===//

/// Whether Importer may use a path that has an `internal` in it.
static bool mayImport(const Site &Importer, const Site &Target) {
  std::string Slashed = "/" + Target.Path + "/";
  size_t Internal = Slashed.rfind("/internal/");
  if (Internal == std::string::npos)
    return true;
  return !Importer.Owner == !Target.Owner &&
         isWithin("/" + Importer.Path, StringRef(Slashed).take_front(Internal));
}

std::optional<Site> Loader::Impl::locateInLibrary(StringRef ImportPath) const {
  Site Where{ImportPath.str(), LibraryFolder + "/" + ImportPath.str()};
  if (fs::is_directory(Where.Folder) || Files.overlayHas(ImportPath))
    return Where;
  return std::nullopt;
}

/// One of the user's own folders, named without the path of its module.
static std::string hintForImport(StringRef Written, const Site *From) {
  static constexpr Diag<std::string> DidYouMean{"did you mean \"{0}\"?"};
  if (!From || !From->Owner || Written.empty())
    return "";
  const Module &M = *From->Owner;
  for (const std::string &Base : {From->Folder, M.Folder})
    if (std::string Folder = joinPath(Base, Written);
        isWithin(Folder, M.Folder) && fs::is_directory(Folder))
      return DidYouMean(M.Path + Folder.substr(M.Folder.size()));
  return "";
}

std::optional<Site> Loader::Impl::locate(StringRef ImportPath, Pos At,
                                         const Site *From) {
  static constexpr Diag<> Cgo{"cgo is not supported: cannot import \"C\""};
  static constexpr Diag<std::string> Invalid{"{0}"};
  static constexpr Diag<StringRef, StringRef> NotInLibrary{
      "package {0} is not in std ({1}/{0})"};
  static constexpr Diag<StringRef, StringRef> NotRequired{
      "no required module provides package {0}{1}"};
  static constexpr Diag<StringRef, StringRef> NotDownloaded{
      "module {0}@{1} is not in the module cache; to fetch it:\n"
      "\tgo mod download {0}"};
  static constexpr Diag<StringRef> NotVendored{
      "package {0} is not in the vendor folder; to copy it there:\n"
      "\tgo mod vendor"};
  static constexpr Diag<StringRef, StringRef, StringRef> NoReplacement{
      "{0}@{1}: replacement directory {2} does not exist"};
  static constexpr Diag<StringRef, StringRef, std::string> NotInModule{
      "package {0} is not in module {1} ({2})"};

  auto Fail = [&](const auto &Kind, const auto &...Args) {
    Diags.report(At, Kind(Args...), hintForImport(ImportPath, From));
    return std::nullopt;
  };
  if (ImportPath == "C")
    return Fail(Cgo);
  if (std::string Flaw = importPathFlaw(ImportPath); !Flaw.empty())
    return Fail(Invalid, Flaw);

  bool HasHost = ImportPath.split('/').first.contains('.');
  bool FromLibrary = From && !From->Owner;
  // Go's commands are a module of their own, beside the library's packages.
  std::string Vendor =
      FromLibrary && isWithin(From->Path, "cmd") ? "cmd/vendor/" : "vendor/";
  if (!HasHost || FromLibrary)
    if (auto Where =
            locateInLibrary((HasHost ? Vendor : "") + ImportPath.str()))
      return Where;

  const Module *M = FromLibrary ? nullptr : Modules->providerOf(ImportPath);
  if (!M && (!HasHost || FromLibrary))
    return Fail(NotInLibrary, ImportPath, LibraryFolder);
  if (!M)
    return Fail(NotRequired, ImportPath,
                Modules->governor()
                    ? "; to add it:\n\tgo get " + ImportPath.str()
                    : ": go.mod file not found in this folder or any parent");

  Site Where{ImportPath.str(), M->folderOf(ImportPath), M};
  if (fs::is_directory(Where.Folder))
    return Where;
  if (M->IsVendored)
    return Fail(NotVendored, ImportPath);
  if (!fs::is_directory(M->Folder))
    return M->Version.empty()
               ? Fail(NoReplacement, M->Path, M->RequiredVersion, M->ReplacedBy)
               : Fail(NotDownloaded, M->Path, M->Version);
  return Fail(NotInModule, ImportPath, M->Path, displayPath(Where.Folder));
}

//===--- The graph --------------------------------------------------------===//

Package &Loader::Impl::create(const Site &Where) {
  Package &P = Packages.emplace_back(Diags);
  P.Path = Where.Path;
  P.Folder = Where.Folder;
  P.Owner = Where.Owner;
  P.IsLibrary = !Where.Owner;
  if (Where.Owner)
    P.GoVersion = Where.Owner->GoVersion;
  return P;
}

void Loader::Impl::reportCycle(const Package &Again, Pos At) {
  static constexpr Diag<std::string> Cycle{"import cycle not allowed: {0}"};

  std::string Chain;
  for (const Package *P :
       llvm::make_range(llvm::find(Stack, &Again), Stack.end()))
    Chain += P->Path + " imports ";
  Diags.error(At, Cycle, Chain + Again.Path);
}

bool Loader::Impl::loadImports(Package &P, const Site &Where) {
  static constexpr Diag<StringRef> Internal{
      "use of internal package {0} not allowed"};
  static constexpr Diag<StringRef> Program{
      "import \"{0}\" is a program, not an importable package"};

  bool IsComplete = true;
  Stack.push_back(&P);
  for (Import &I : P.Imports) {
    std::optional<Site> Target = locate(I.Path, I.At, &Where);
    // The library is trusted: the overlay reaches where upstream may not.
    if (Target && !P.IsLibrary && !mayImport(Where, *Target))
      Diags.error(I.At, Internal, I.Path);
    else if (Target)
      I.Target = load(*Target, I.At);
    if (I.Target && I.Target->Name == "main" && I.Target != UnderTest) {
      Diags.error(I.At, Program, I.Path);
      I.Target = nullptr;
    }
    IsComplete &= I.Target != nullptr;
  }
  Stack.pop_back();
  if (!IsComplete)
    return false;

  size_t ErrorsBefore = Diags.errorCount();
  if (P.Name == "main" && &P != UnderTest)
    makeCommand(P, P.Path, &P);
  Loaded.push_back(&P);
  return Diags.errorCount() == ErrorsBefore;
}

/// Own are the packages whose //go:debug lines count.
void Loader::Impl::makeCommand(Package &P, StringRef Path,
                               ArrayRef<Package *> Own) {
  P.CommandPath = Path;
  P.Path = "main";
  P.Godebug = defaultGodebug(Modules ? Modules->governor() : nullptr, Own,
                             LibraryFolder, Sources, Diags);
}

Package *Loader::Impl::load(const Site &Where, Pos At) {
  if (auto Known = ByFolder.find(Where.Folder); Known != ByFolder.end()) {
    if (!llvm::is_contained(Stack, Known->second))
      return Known->second;
    reportCycle(*Known->second, At);
    return nullptr;
  }

  Package &P = create(Where);
  ByFolder[Where.Folder] = &P;
  if (Files.scanFolder(P, At) && loadImports(P, Where))
    return &P;
  return ByFolder[Where.Folder] = nullptr;
}

//===--- Targets ----------------------------------------------------------===//

Site Loader::Impl::siteOfTarget(StringRef Folder) {
  if (isWithin(Folder, LibraryFolder) && Folder != LibraryFolder)
    return {Folder.drop_front(LibraryFolder.size() + 1).str(), Folder.str()};
  if (!Modules)
    Modules.emplace(Folder, Sources, Diags);
  const Module &Main = Modules->main();
  return {Main.Path + Folder.substr(Main.Folder.size()).str(), Folder.str(),
          &Main};
}

static bool namesFolder(StringRef Word) {
  return Word.starts_with(".") || path::is_absolute(Word);
}

bool namesFiles(StringRef First) {
  return First.ends_with(".go")
             ? !fs::is_directory(First)
             : namesFolder(First) && fs::is_regular_file(First);
}

static bool isFileList(ArrayRef<std::string> Target) {
  return Target.size() > 1 || (!Target.empty() && namesFiles(Target[0]));
}

std::optional<Site> Loader::Impl::locateTarget(ArrayRef<std::string> Target) {
  StringRef First = Target.empty() ? StringRef(".") : Target.front();
  if (isFileList(Target))
    return siteOfTarget(path::parent_path(absolutePath(First)));
  if (!namesFolder(First) && importPathFlaw(First).empty())
    if (std::optional<Site> Where = locateInLibrary(First))
      return Where;
  if (namesFolder(First) || fs::exists(First))
    return siteOfTarget(absolutePath(First));
  if (!Modules)
    Modules.emplace(absolutePath("."), Sources, Diags);
  return locate(First, {}, nullptr);
}

Package *Loader::Impl::loadTarget(ArrayRef<std::string> Target) {
  std::optional<Site> Where = locateTarget(Target);
  if (!Where || Diags.hasErrors())
    return nullptr;
  if (!isFileList(Target))
    return load(*Where, {});
  Package &P = create(*Where);
  if (!Files.scanFiles(P, Target))
    return nullptr;
  // Its symbols must not collide with those of a library package.
  P.Path = P.Name == "main" || locateInLibrary(P.Name) ? FileListPath : P.Name;
  return loadImports(P, *Where) ? &P : nullptr;
}

Package *Loader::Impl::loadLibrary(StringRef ImportPath) {
  Site Library;
  std::optional<Site> Where = locate(ImportPath, {}, &Library);
  return Where ? load(*Where, {}) : nullptr;
}

//===--- Tests ------------------------------------------------------------===//

Package *Loader::Impl::createTestMain(StringRef ImportPath,
                                      ArrayRef<Package *> Tested) {
  Package &Main = Packages.emplace_back(Diags);
  Main.Name = "main";
  Main.Owner = Tested[0]->Owner;
  makeCommand(Main, ImportPath.str() + ".test", Tested);
  for (StringRef Path :
       {"os", "reflect", "testing", "testing/internal/testdeps"})
    Main.Imports.push_back({Path, {}, loadLibrary(Path)});
  for (Package *P : Tested)
    Main.Imports.push_back({P->Path, {}, P});
  if (Diags.hasErrors())
    return nullptr;

  // testing.Testing reads this, which gc's linker sets.
  Package &Testing = *Main.imported("testing");
  Testing.Sources.push_back(
      invent("_testbinary.go", "package testing; var testBinary = \"1\""));
  ++Testing.OverlayCount;

  Main.Sources = {
      invent("_testmain.go", writeTestMain(ImportPath, Tested, Diags))};
  Loaded.push_back(&Main);
  return Diags.hasErrors() ? nullptr : &Main;
}

/// The package takes its folder's place in the graph with its test files in it.
/// So any package between it and its external tests is compiled against those.
TestProgram Loader::Impl::loadTests(ArrayRef<std::string> Target) {
  std::optional<Site> Where = locateTarget(Target);
  if (!Where)
    return {Target[0]};
  bool IsList = isFileList(Target);
  TestProgram Program{IsList ? FileListPath : Where->Path, Where->Folder};
  Package &P = create(*Where), &External = create(*Where);
  if (Diags.hasErrors() || !(IsList ? Files.scanFiles(P, Target, &External)
                                    : Files.scanFolder(P, {}, &External)))
    return Program;
  // Its symbols must not collide with the library's, or the generated main's.
  if (!P.IsLibrary && (P.Path == "main" || locateInLibrary(P.Path)))
    P.Path = "_/" + P.Path;
  External.Path = P.Path + "_test";
  UnderTest = &P;
  if (!P.Sources.empty())
    ByFolder[P.Folder] = &P;

  SmallVector<Package *> Tested;
  bool HasTests = false;
  for (Package *Part : {&P, &External}) {
    if (Part->Sources.empty())
      continue;
    if (!loadImports(*Part, *Where))
      return Program;
    Tested.push_back(Part);
    for (const SourceFile *Source : Part->Sources)
      HasTests |= isTestFile(Source->path());
  }
  if (HasTests)
    Program.Main = createTestMain(Program.ImportPath, Tested);
  return Program;
}

/// `...` matches any text, and `a/...` matches `a` too.
static llvm::Regex matcherOf(StringRef Pattern) {
  StringRef Tail = Pattern.consume_back("/...") ? "(/.*)?$" : "$";
  SmallVector<std::string> Pieces;
  for (StringRef Piece : llvm::split(Pattern, "..."))
    Pieces.push_back(llvm::Regex::escape(Piece));
  return llvm::Regex("^" + llvm::join(Pieces, ".*") + Tail.str());
}

std::vector<std::string> Loader::Impl::expand(StringRef Pattern) {
  bool IsLibrary = Pattern == "std";
  if (!IsLibrary && !Pattern.contains("..."))
    return {Pattern.str()};
  llvm::Regex Matcher = matcherOf(IsLibrary ? "..." : Pattern);
  std::vector<std::string> Targets;
  auto Visit = [&](this auto &Visit, const std::string &Folder,
                   const std::string &Target) -> void {
    // As with go: one is only documentation, and the other needs cgo.
    bool IsLeftOut = Target == "builtin" || Target == "runtime/cgo";
    if (Matcher.match(Target) && !Target.empty() && !IsLeftOut &&
        Files.hasGoFiles(Folder))
      Targets.push_back(Target);
    for (const std::string &Name : namesIn(Folder))
      if (std::string Below = joinPath(Folder, Name);
          !isHidden(Name) && Name != "testdata" && Name != "vendor" &&
          fs::get_file_type(Below, /*Follow=*/false) ==
              fs::file_type::directory_file &&
          !isModuleRoot(Below))
        Visit(Below, Target.empty() ? Name : Target + "/" + Name);
  };

  // The search starts at the last folder that is spelled out.
  std::string Root =
      Pattern.take_front(Pattern.split("...").first.rfind('/') + 1)
          .rtrim('/')
          .str();
  if (Root.empty())
    Visit(LibraryFolder, "");
  else if (std::optional<Site> Where = locateTarget(Root))
    Visit(Where->Folder, Root);
  return Targets;
}

Loader::Loader(LoaderOptions Options, SourceMap &Sources, Diagnostics &Diags)
    : Self(std::make_unique<Impl>(Options, Sources, Diags)) {}

Loader::~Loader() = default;

Package *Loader::loadTarget(ArrayRef<std::string> Target) {
  llvm::TimeTraceScope Timer("Load");
  return Self->loadTarget(Target);
}

TestProgram Loader::loadTests(ArrayRef<std::string> Target) {
  llvm::TimeTraceScope Timer("Load");
  return Self->loadTests(Target);
}

std::vector<std::string> Loader::expand(StringRef Pattern) {
  return Self->expand(Pattern);
}

Package *Loader::loadLibrary(StringRef ImportPath) {
  return Self->loadLibrary(ImportPath);
}

ArrayRef<Package *> Loader::packages() const { return Self->Loaded; }

} // namespace glassgo::packages
