//===- Selection.h - Which files belong to a build ------------------------===//
// A file opts out by its name (`x_windows.go`) or by a constraint above its
// package clause. Names come first, since they cost no reading.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_PACKAGES_SELECTION_H
#define GLASSGO_FRONTEND_PACKAGES_SELECTION_H

#include "frontend/syntax/Diagnostics.h"
#include "llvm/ADT/StringSet.h"

namespace glassgo::packages {

inline bool isTestFile(StringRef Path) { return Path.ends_with("_test.go"); }

/// The line comments and the blank lines that come before any code.
SmallVector<StringRef> linesAbovePackage(const syntax::SourceFile &File);
/// Whether Line starts with Word, and then a space or nothing.
bool consumeWord(StringRef &Line, StringRef Word);

class BuildTags {
public:
  /// The tags of linux/amd64 without cgo, and Extra.
  explicit BuildTags(ArrayRef<std::string> Extra);
  BuildTags with(StringRef Tag) const;

  bool allowsName(StringRef FileName) const;
  /// Reports a malformed constraint, and refuses its file.
  bool allowsContents(const syntax::SourceFile &File,
                      syntax::Diagnostics &Diags) const;

private:
  bool isSet(StringRef Tag) const;
  bool allowsOldConstraint(StringRef Options) const;

  llvm::StringSet<> Tags;
};

} // namespace glassgo::packages

#endif
