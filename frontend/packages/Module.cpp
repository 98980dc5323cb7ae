//===- Module.cpp - Where the packages outside the library are ------------===//
// Only five of go.mod's directives bear on a build: module, go, godebug,
// require and replace. The others are for the go command, and are passed over.
//===----------------------------------------------------------------------===//

#include "frontend/packages/Module.h"
#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace glassgo::packages {

using namespace syntax;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

bool isWithin(StringRef Path, StringRef Root) {
  return Path.consume_front(Root.rtrim('/')) &&
         (Path.empty() || Path[0] == '/');
}

std::string joinPath(StringRef Base, StringRef Path) {
  llvm::SmallString<128> Whole(Path);
  path::make_absolute(Base, Whole);
  path::remove_dots(Whole, /*remove_dot_dot=*/true);
  return Whole.str().str();
}

std::string absolutePath(StringRef Path) {
  llvm::SmallString<128> Here;
  fs::current_path(Here);
  std::string Plain = joinPath(Here, Path);
  // After a symbolic link, `..` does not undo the step before it.
  llvm::SmallString<128> Real;
  if (Path.contains("..") && !fs::equivalent(Path, Plain) &&
      !fs::real_path(Path, Real))
    return Real.str().str();
  return Plain;
}

std::vector<std::string> namesIn(StringRef Folder) {
  std::vector<std::string> Names;
  std::error_code Error;
  for (fs::directory_iterator Entry(Folder, Error), End; !Error && Entry != End;
       Entry.increment(Error))
    Names.push_back(path::filename(Entry->path()).str());
  llvm::sort(Names);
  return Names;
}

bool isModuleRoot(StringRef Folder) { return fs::exists(Folder + "/go.mod"); }

std::string importPathFlaw(StringRef Path) {
  static constexpr Diag<std::string> Invalid{"invalid import path ({0})"};
  static constexpr Diag<StringRef> Absolute{
      "could not import {0} (import path cannot be absolute path)"};
  static constexpr Diag<StringRef> Relative{
      "could not import {0} (relative import paths are not supported)"};
  static constexpr Diag<StringRef, StringRef> NotCanonical{
      "could not import {0} (non-canonical import path \"{0}\" (should be "
      "\"{1}\"))"};
  static constexpr StringRef Forbidden = "!\"#$%&'()*,:;<=>?[\\]^`{|} ";

  if (Path.empty())
    return Invalid("empty string");
  for (StringRef Rest = Path; !Rest.empty();) {
    uint32_t Rune = consumeRune(Rest).value_or(ReplacementRune);
    if (!isPrintable(Rune) || Rune == ReplacementRune ||
        (Rune < 0x80 && Forbidden.contains(Rune)))
      return Invalid("invalid character " + describeRune(Rune));
  }
  if (Path.starts_with("/"))
    return Absolute(Path);
  if (isWithin(Path, ".") || isWithin(Path, ".."))
    return Relative(Path);
  std::string Canonical = joinPath("/", Path).substr(1);
  return Canonical == Path ? "" : NotCanonical(Path, Canonical);
}

std::string Module::folderOf(StringRef ImportPath) const {
  return Folder + ImportPath.drop_front(Path.size()).str();
}

namespace {

struct ModuleVersion {
  StringRef Path, Version;
};

struct GoMod {
  StringRef Path;
  /// The go command takes a go.mod with no `go` line to mean 1.16.
  unsigned GoVersion = 16;
  std::vector<ModuleVersion> Requirements;
  std::vector<std::pair<ModuleVersion, ModuleVersion>> Replacements;
  std::vector<GodebugLine> Godebug;
};

} // namespace

/// The words of a line, without their quotes and up to any comment.
static SmallVector<StringRef> wordsOf(StringRef Line) {
  SmallVector<StringRef> Words;
  while (Line = Line.ltrim(), !Line.empty() && !Line.starts_with("//")) {
    StringRef &Word = Words.emplace_back();
    if (Line[0] == '"' || Line[0] == '`') {
      std::tie(Word, Line) = Line.drop_front().split(Line[0]);
    } else {
      size_t End = std::min(Line.find_first_of(" \t\r()"), Line.find("//"));
      Word = Line.take_front(std::max<size_t>(End, 1));
      Line = Line.drop_front(Word.size());
    }
  }
  return Words;
}

/// Returns how the directive should have been written, if it is malformed.
static StringRef apply(GoMod &Mod, StringRef Verb, ArrayRef<StringRef> Args,
                       Pos At) {
  if (Verb == "module") {
    if (Args.size() != 1)
      return "module module/path";
    Mod.Path = Args[0];
  } else if (Verb == "go") {
    StringRef Version = Args.size() == 1 ? Args[0] : "";
    if (!Version.consume_front("1.") ||
        Version.consumeInteger(10, Mod.GoVersion))
      return "go 1.23";
  } else if (Verb == "godebug") {
    if (Args.size() != 1)
      return "godebug key=value";
    Mod.Godebug.push_back({Args[0], At});
  } else if (Verb == "require") {
    if (Args.size() != 2)
      return "require module/path v1.2.3";
    Mod.Requirements.push_back({Args[0], Args[1]});
  } else if (Verb == "replace") {
    ArrayRef<StringRef> Old = Args.take_until([](auto W) { return W == "=>"; });
    ArrayRef<StringRef> New =
        Args.drop_front(std::min(Old.size() + 1, Args.size()));
    if (Old.empty() || Old.size() > 2 || New.empty() || New.size() > 2)
      return "replace module/path [v1.2.3] => other/module v1.4 or ../folder";
    auto Read = [](ArrayRef<StringRef> Words) {
      return ModuleVersion{Words[0], Words.size() > 1 ? Words[1] : ""};
    };
    Mod.Replacements.emplace_back(Read(Old), Read(New));
  }
  return "";
}

static std::optional<GoMod> readGoMod(StringRef Folder, SourceMap &Sources,
                                      Diagnostics &Diags) {
  static constexpr Diag<StringRef> Usage{"usage: {0}"};
  static constexpr Diag<> NoPath{"go.mod has no module line"};
  static constexpr Diag<unsigned, unsigned> TooNew{
      "go.mod requires go >= 1.{0} (running go 1.{1})"};

  llvm::ErrorOr<SourceFile &> File = Sources.read(joinPath(Folder, "go.mod"));
  if (!File)
    return std::nullopt;
  StringRef Text = File->text();
  Text.consume_front(ByteOrderMark);

  GoMod Mod;
  StringRef Block; // The verb of the `verb (` that we are inside.
  for (StringRef Line : llvm::split(Text, '\n')) {
    SmallVector<StringRef> Words = wordsOf(Line);
    if (Words.empty())
      continue;
    if (Words.back() == "(" || Words.back() == ")") {
      Block = Words.back() == "(" ? Words.front() : "";
      continue;
    }
    Pos At = File->posOf(Words[0].data());
    if (!Block.empty())
      Words.insert(Words.begin(), Block);
    if (StringRef Form = apply(Mod, Words[0], ArrayRef(Words).drop_front(), At);
        !Form.empty())
      Diags.error(At, Usage, Form);
    else if (Words[0] == "go" && Mod.GoVersion > LatestGoVersion)
      Diags.error(At, TooNew, Mod.GoVersion, LatestGoVersion);
  }
  if (Mod.Path.empty())
    Diags.error(File->start(), NoPath);
  return Mod;
}

/// Where the go command keeps a module that it has downloaded.
static std::string cachedFolder(ModuleVersion Wanted) {
  auto Variable = [](StringRef Name, const std::string &Default) {
    std::string Value = llvm::sys::Process::GetEnv(Name).value_or("");
    return Value.empty() ? Default : Value;
  };
  std::string GoPath = Variable("GOPATH", Variable("HOME", "") + "/go");
  std::string Folder =
      Variable("GOMODCACHE", GoPath.substr(0, GoPath.find(':')) + "/pkg/mod") +
      "/";
  // The cache must work where file names ignore case.
  for (char C : (Wanted.Path + "@" + Wanted.Version).str())
    Folder +=
        llvm::isUpper(C) ? std::string{'!', llvm::toLower(C)} : std::string{C};
  return Folder;
}

/// The language version that vendor/modules.txt records for a module.
static unsigned vendoredGoVersion(StringRef List, StringRef ModulePath) {
  StringRef Entry = List.split(("# " + ModulePath + " ").str()).second;
  StringRef Version = Entry.split("\n# ").first.split(" go 1.").second;
  unsigned Minor = GoMod().GoVersion;
  Version.consumeInteger(10, Minor);
  return Minor;
}

ModuleSet::ModuleSet(StringRef Folder, SourceMap &Sources, Diagnostics &Diags) {
  std::optional<GoMod> Main;
  StringRef Root = Folder;
  while (!Root.empty() && !(Main = readGoMod(Root, Sources, Diags)))
    Root = path::parent_path(Root);
  if (!Main) {
    Modules.push_back({path::filename(Folder).str(), "", Folder.str()});
    Modules.back().HasGoMod = false;
    return;
  }
  Modules.push_back({Main->Path.str(), "", Root.str(), Main->GoVersion});
  Modules.back().Godebug = Main->Godebug;

  llvm::ErrorOr<SourceFile &> Vendored =
      Sources.read(joinPath(Root, "vendor/modules.txt"));
  for (ModuleVersion Required : Main->Requirements) {
    Module &M = Modules.emplace_back();
    ModuleVersion Used = Required;
    for (auto [Old, New] : Main->Replacements)
      if (Old.Path == Required.Path &&
          (Old.Version.empty() || Old.Version == Required.Version)) {
        Used = New;
        M.ReplacedBy = New.Path;
      }

    M.Path = Required.Path;
    M.RequiredVersion = Required.Version;
    M.Version = Used.Version;
    if (Vendored) {
      M.Folder = joinPath(Root, "vendor/" + M.Path);
      M.GoVersion = vendoredGoVersion(Vendored->text(), M.Path);
      continue;
    }
    M.Folder =
        M.Version.empty() ? joinPath(Root, Used.Path) : cachedFolder(Used);
    M.GoVersion =
        readGoMod(M.Folder, Sources, Diags).value_or(GoMod()).GoVersion;
  }
}

const Module *ModuleSet::providerOf(StringRef ImportPath) const {
  auto Merit = [&](const Module *M) {
    return std::pair(fs::is_directory(M->folderOf(ImportPath)), M->Path.size());
  };
  const Module *Best = nullptr;
  for (const Module &M : Modules)
    if (isWithin(ImportPath, M.Path) && (!Best || Merit(&M) > Merit(Best)))
      Best = &M;
  return Best;
}

} // namespace glassgo::packages
