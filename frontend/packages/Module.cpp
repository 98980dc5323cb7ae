//===- Module.cpp - Where the packages outside the library are ------------===//

#include "frontend/packages/Module.h"
#include "frontend/packages/Dependencies.h"
#include "frontend/packages/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace glassgo::packages {

using namespace syntax;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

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
