//===- Module.h - Where the packages outside the library are --------------===//
// A build uses one version of each module, so finding a package is matching the
// longest module path. We download nothing: a module is in the workspace, in
// vendor/, replaced by a folder, or already in the module cache.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_PACKAGES_MODULE_H
#define GLASSGO_FRONTEND_PACKAGES_MODULE_H

#include "frontend/packages/ModFile.h"
#include <deque>

namespace glassgo::packages {

struct Module {
  std::string Path;
  /// Empty in the workspace, and if it is replaced by a folder.
  std::string Version;
  std::string Folder;
  unsigned GoVersion = LatestGoVersion;
  bool HasGoMod = true; ///< If not, it is only a folder that stands for one.
  /// As the requirement and the replacement word them.
  StringRef RequiredVersion, ReplacedBy;
  bool IsVendored = false;

  /// Where this module would keep ImportPath, which must be below its path.
  std::string folderOf(StringRef ImportPath) const;
};

class ModuleSet {
public:
  /// The main module is that of the nearest go.mod at or above Folder. With
  /// none, it is Folder itself, under its own name. A go.work that lists the
  /// main module, or that is above a Folder with none, brings all that it
  /// lists.
  ModuleSet(StringRef Folder, syntax::SourceMap &Sources,
            syntax::Diagnostics &Diags);

  const Module &main() const { return Modules.front(); }
  /// The go.work, or else the go.mod, that governs the build. Null if none.
  const ModFile *governor() const { return Governor ? &*Governor : nullptr; }
  /// The module whose path is the longest prefix of ImportPath, among those
  /// that have its folder if any does. Null if there is none.
  const Module *providerOf(StringRef ImportPath) const;

private:
  std::deque<Module> Modules;
  std::optional<ModFile> Governor;
};

} // namespace glassgo::packages

#endif
