//===- Paths.cpp - The paths of files, folders and imports ----------------===//

#include "frontend/packages/Paths.h"
#include "frontend/syntax/Diagnostics.h"
#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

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

} // namespace glassgo::packages
