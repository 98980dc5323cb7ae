//===- ModFile.h - Read go.mod and go.work --------------------------------===//
// The two have one syntax, and share most directives. We keep those that bear
// on a build. The others are for the go command, and are passed over.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_PACKAGES_MODFILE_H
#define GLASSGO_FRONTEND_PACKAGES_MODFILE_H

#include "frontend/packages/Package.h"

namespace glassgo::packages {

/// The go command takes a go.mod with no `go` line to mean 1.16.
inline constexpr unsigned UnstatedGoVersion = 16;

struct ModuleVersion {
  StringRef Path, Version;

  bool operator==(const ModuleVersion &) const = default;
  /// For look-up. It is not the order of age.
  bool operator<(const ModuleVersion &Other) const {
    return std::tie(Path, Version) < std::tie(Other.Path, Other.Version);
  }
};

/// What a directive says, and where.
struct Setting {
  StringRef Text;
  syntax::Pos At;
};

struct ModFile {
  std::string Folder;
  StringRef Path; ///< Empty in a go.work.
  unsigned GoVersion = UnstatedGoVersion;
  std::vector<ModuleVersion> Requirements, Exclusions;
  /// Old and new. With no version, an old one is every version of its module,
  /// and a new one is a folder.
  std::vector<std::pair<ModuleVersion, ModuleVersion>> Replacements;
  std::vector<Setting> Godebug, Uses;
};

/// Nothing if the file cannot be read.
std::optional<ModFile> readModFile(StringRef Path, syntax::SourceMap &Sources,
                                   syntax::Diagnostics &Diags);

/// The order of semantic versions: v1.9.0, v1.10.0-rc.2, v1.10.0-rc.10,
/// v1.10.0.
bool isOlder(StringRef A, StringRef B);

} // namespace glassgo::packages

#endif
