//===- Module.cpp - Where the packages outside the library are ------------===//
//===----------------------------------------------------------------------===//

#include "frontend/packages/Module.h"
#include "frontend/packages/Dependencies.h"
#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/SmallString.h"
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

/// The nearest file of this name at or above Folder.
static std::optional<ModFile> readNearest(StringRef Folder, StringRef Name,
                                          SourceMap &Sources,
                                          Diagnostics &Diags) {
  for (; !Folder.empty(); Folder = path::parent_path(Folder))
    if (auto Found = readModFile(joinPath(Folder, Name), Sources, Diags))
      return Found;
  return std::nullopt;
}

static std::optional<ModFile> readGoWork(StringRef Folder, SourceMap &Sources,
                                         Diagnostics &Diags) {
  static constexpr Diag<StringRef> Unreadable{
      "cannot read {0}, which GOWORK names"};
  std::string Chosen = llvm::sys::Process::GetEnv("GOWORK").value_or("");
  if (Chosen == "off")
    return std::nullopt;
  if (Chosen.empty() || Chosen == "auto")
    return readNearest(Folder, "go.work", Sources, Diags);
  auto Work = readModFile(absolutePath(Chosen), Sources, Diags);
  if (!Work)
    Diags.error({}, Unreadable, Chosen);
  return Work;
}

ModuleSet::ModuleSet(StringRef Folder, SourceMap &Sources, Diagnostics &Diags) {
  static constexpr Diag<StringRef> NoModule{
      "cannot load module {0} listed in go.work file: it has no go.mod"};

  std::vector<ModFile> Own;
  if ((Governor = readNearest(Folder, "go.mod", Sources, Diags))) {
    Own.push_back(*Governor);
  } else {
    Modules.push_back({path::filename(Folder).str(), "", Folder.str()});
    Modules.back().HasGoMod = false;
  }

  std::optional<ModFile> Work = readGoWork(Folder, Sources, Diags);
  auto IsMain = [&](const Setting &Use) {
    return !Own.empty() &&
           fs::equivalent(joinPath(Work->Folder, Use.Text), Own[0].Folder);
  };
  if (Work && (Own.empty() || llvm::any_of(Work->Uses, IsMain))) {
    Governor = Work;
    for (const Setting &Use : Work->Uses) {
      std::string File = joinPath(joinPath(Work->Folder, Use.Text), "go.mod");
      if (IsMain(Use))
        continue;
      if (std::optional<ModFile> Other = readModFile(File, Sources, Diags))
        Own.push_back(*Other);
      else
        Diags.error(Use.At, NoModule, Use.Text);
    }
  }

  for (const ModFile &Mod : Own)
    Modules.push_back({Mod.Path.str(), "", Mod.Folder, Mod.GoVersion});
  if (Governor)
    llvm::append_range(Modules, dependencies(*Governor, Own, Sources, Diags));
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
