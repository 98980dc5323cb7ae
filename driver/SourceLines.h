//===- SourceLines.h - Quote the source in a listing ----------------------===//
// A quotation has no comments. A file may hold CHECK lines for its own listing,
// and they must not find themselves in it.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_SOURCELINES_H
#define GLASSGO_DRIVER_SOURCELINES_H

#include "driver/Workspace.h"

namespace glassgo::driver {

class SourceLines {
public:
  explicit SourceLines(ArrayRef<Package *> Packages);

  /// Without indentation. Empty if there is no such line.
  StringRef codeAt(StringRef Path, unsigned Line);

private:
  struct File {
    const syntax::SourceFile *Source = nullptr;
    std::vector<std::string> Lines; ///< Filled on first use.
  };
  llvm::StringMap<File> Files;
};

} // namespace glassgo::driver

#endif
