//===- Dependencies.cpp - The other modules of a build, and their folders -===//
// vendor/modules.txt gives the answer outright. Otherwise we follow the
// requirements from go.mod to go.mod, and take the newest version of each
// module that any of them names. Since Go 1.17 a go.mod lists all that its
// packages need, so below one that does, the search goes no further.
//===----------------------------------------------------------------------===//

#include "frontend/packages/Dependencies.h"
#include "frontend/packages/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include <map>
#include <set>

namespace glassgo::packages {

using namespace syntax;

static constexpr unsigned FirstToUseVendor = 14, FirstToListAll = 17;

/// An entry is `# path v1.0.0 [=> other [v1.1.0]]`, then perhaps a line
/// `## explicit; go 1.21`, and then its packages.
static std::vector<Module> vendored(StringRef Folder, StringRef List) {
  std::vector<Module> Found;
  for (StringRef Line : llvm::split(List, '\n')) {
    SmallVector<StringRef> Words;
    llvm::SplitString(Line, Words);
    if (Words.size() >= 3 && Words[0] == "#" && Words[2] != "=>") {
      bool IsReplaced = Words.size() >= 5;
      Found.push_back({.Path = Words[1].str(),
                       .Version = Words.size() == 5 ? "" : Words.back().str(),
                       .Folder = joinPath(Folder, Words[1]),
                       .GoVersion = UnstatedGoVersion,
                       .RequiredVersion = Words[2],
                       .ReplacedBy = IsReplaced ? Words[4] : "",
                       .IsVendored = true});
    } else if (Line.starts_with("## ") && !Found.empty()) {
      Line.split(" go 1.").second.consumeInteger(10, Found.back().GoVersion);
    }
  }
  return Found;
}

/// A place in the go command's cache, which must work where file names ignore
/// case.
static std::string inModuleCache(const llvm::Twine &Name) {
  auto Variable = [](StringRef Name, const std::string &Default) {
    std::string Value = llvm::sys::Process::GetEnv(Name).value_or("");
    return Value.empty() ? Default : Value;
  };
  std::string GoPath = Variable("GOPATH", Variable("HOME", "") + "/go");
  std::string Path =
      Variable("GOMODCACHE", GoPath.substr(0, GoPath.find(':')) + "/pkg/mod") +
      "/";
  for (char C : Name.str())
    Path +=
        llvm::isUpper(C) ? std::string{'!', llvm::toLower(C)} : std::string{C};
  return Path;
}

namespace {

class Search {
public:
  Search(const ModFile &Governor, ArrayRef<ModFile> Own, SourceMap &Sources,
         Diagnostics &Diags)
      : Governor(Governor), Own(Own), Sources(Sources), Diags(Diags) {}

  std::vector<Module> run();

private:
  void follow(const ModFile &From, bool IsComplete);
  Module locate(ModuleVersion Required) const;
  const ModFile &goModOf(ModuleVersion Required);

  const ModFile &Governor;
  ArrayRef<ModFile> Own;
  SourceMap &Sources;
  Diagnostics &Diags;
  std::map<StringRef, StringRef> Newest;
  std::map<ModuleVersion, ModFile> GoMods;
  std::set<ModuleVersion> Followed;
};

} // namespace

/// A go.work's replacement beats a go.mod's, and in one file, that of a version
/// beats that of all versions.
Module Search::locate(ModuleVersion Required) const {
  Module M{.Path = Required.Path.str(),
           .Version = Required.Version.str(),
           .Folder = inModuleCache(Required.Path + "@" + Required.Version),
           .RequiredVersion = Required.Version};
  for (const ModFile &File :
       llvm::concat<const ModFile>(ArrayRef(Governor), Own))
    for (StringRef Version : {Required.Version, StringRef()})
      for (auto [Old, New] : File.Replacements)
        if (Old == ModuleVersion{Required.Path, Version}) {
          M.ReplacedBy = New.Path;
          M.Version = New.Version;
          M.Folder = New.Version.empty()
                         ? joinPath(File.Folder, New.Path)
                         : inModuleCache(New.Path + "@" + New.Version);
          return M;
        }
  return M;
}

/// Of a version that lost to a newer one, go downloads only the go.mod.
const ModFile &Search::goModOf(ModuleVersion Required) {
  auto [Known, IsNew] = GoMods.try_emplace(Required);
  if (!IsNew)
    return Known->second;
  Module M = locate(Required);
  std::optional<ModFile> File =
      readModFile(joinPath(M.Folder, "go.mod"), Sources, Diags);
  if (!File)
    File = readModFile(
        inModuleCache("cache/download/" +
                      (M.ReplacedBy.empty() ? Required.Path : M.ReplacedBy) +
                      "/@v/" + M.Version + ".mod"),
        Sources, Diags);
  return Known->second = File.value_or(ModFile());
}

void Search::follow(const ModFile &From, bool IsComplete) {
  for (ModuleVersion Required : From.Requirements) {
    if (llvm::any_of(Own, [&](const ModFile &Mod) {
          return llvm::is_contained(Mod.Exclusions, Required);
        }))
      continue;
    StringRef &Version =
        Newest.try_emplace(Required.Path, Required.Version).first->second;
    Version = std::max(Version, Required.Version, isOlder);
    if (!IsComplete && Followed.insert(Required).second)
      follow(goModOf(Required), /*IsComplete=*/false);
  }
}

std::vector<Module> Search::run() {
  for (const ModFile &Mod : Own) {
    bool ListsAll = Mod.GoVersion >= FirstToListAll;
    follow(Mod, ListsAll);
    // Its list is for its own versions, which another's may now have raised.
    if (ListsAll && Own.size() > 1)
      for (ModuleVersion Required : Mod.Requirements) {
        const ModFile &Next = goModOf(Required);
        follow(Next, Next.GoVersion >= FirstToListAll);
      }
  }
  for (const ModFile &Mod : Own)
    Newest.erase(Mod.Path);

  std::vector<Module> Chosen;
  for (auto [Path, Version] : Newest) {
    Chosen.push_back(locate({Path, Version}));
    Chosen.back().GoVersion = goModOf({Path, Version}).GoVersion;
  }
  return Chosen;
}

std::vector<Module> dependencies(const ModFile &Governor, ArrayRef<ModFile> Own,
                                 SourceMap &Sources, Diagnostics &Diags) {
  std::string Vendor = joinPath(Governor.Folder, "vendor");
  llvm::ErrorOr<SourceFile &> List = Sources.read(Vendor + "/modules.txt");
  // A module and its workspace can have one folder, but only one vendor/.
  if (List && Governor.GoVersion >= FirstToUseVendor &&
      List->text().starts_with("## workspace") == Governor.Path.empty())
    return vendored(Vendor, List->text());
  return Search(Governor, Own, Sources, Diags).run();
}

} // namespace glassgo::packages
