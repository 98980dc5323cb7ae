//===- Paths.h - The paths of files, folders and imports ------------------===//

#ifndef GLASSGO_FRONTEND_PACKAGES_PATHS_H
#define GLASSGO_FRONTEND_PACKAGES_PATHS_H

#include "frontend/syntax/Source.h"

namespace glassgo::packages {

/// Whether Path is Root or below it.
bool isWithin(StringRef Path, StringRef Root);
/// Path made absolute from Base, with no `.` or `..` left.
std::string joinPath(StringRef Base, StringRef Path);
/// The same, from the working folder.
std::string absolutePath(StringRef Path);
/// The names in a folder, in order. None if it cannot be listed.
std::vector<std::string> namesIn(StringRef Folder);
/// Whether builds pass over a file or folder of this name.
inline bool isHidden(StringRef Name) {
  return Name.starts_with(".") || Name.starts_with("_");
}
bool isModuleRoot(StringRef Folder);
/// The error in importing Path, if its form alone is wrong; else empty.
std::string importPathFlaw(StringRef Path);

} // namespace glassgo::packages

#endif
