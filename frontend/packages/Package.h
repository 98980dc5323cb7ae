//===- Package.h - The files of one package -------------------------------===//
// A build needs to know every package's imports and whether it has changed,
// but the syntax of only a few. So a Package starts as its files' text and
// import declarations, and is parsed when someone asks.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_PACKAGES_PACKAGE_H
#define GLASSGO_FRONTEND_PACKAGES_PACKAGE_H

#include "frontend/packages/Embed.h"
#include "frontend/syntax/Diagnostics.h"
#include "frontend/syntax/Nodes.h"
#include <optional>
#include <string>
#include <vector>

namespace glassgo::packages {

/// The N of the Go 1.N that glassgo implements.
inline constexpr unsigned LatestGoVersion = 26;

/// What stands for the import path of a list of files.
inline constexpr char FileListPath[] = "command-line-arguments";

struct Module;
class Package;

struct Import {
  StringRef Path; ///< As written.
  syntax::Pos At; ///< Of its first mention; may be missing in the library.
  Package *Target = nullptr;
};

class Package {
public:
  explicit Package(syntax::Diagnostics &Diags) : Diags(Diags) {}

  /// What its symbols start with: the import path (with `vendor/` for the
  /// library's vendored packages), but `main` for a command that is not under
  /// test, and the package's name for a list of files.
  std::string Path;
  std::string Name;
  std::string Folder; ///< Absolute.
  /// The N of its language version, Go 1.N. A file may have its own.
  unsigned GoVersion = LatestGoVersion;
  /// It is from the Go tree or the overlay. The overlay removes declarations,
  /// so a library file may have unused imports.
  bool IsLibrary = false;
  bool HasAssembly = false;
  const Module *Owner = nullptr; ///< Null for the library.
  /// Of a command: the import path that it would have, and its GODEBUG
  /// defaults.
  std::string CommandPath, Godebug;

  /// The selected files, by name, and then the overlay's.
  std::vector<syntax::SourceFile *> Sources;
  size_t OverlayCount = 0;
  /// Each path once, in order of appearance. `unsafe` is left out.
  std::vector<Import> Imports;

  /// The package that an import declaration here names. Null for `unsafe`.
  Package *imported(StringRef ImportPath) const;
  /// The N of the language version, Go 1.N, of one of its files.
  unsigned languageVersion(const syntax::File &File) const;

  /// One tree for each of Sources, parsed on the first call, without what the
  /// overlay replaces. The library's function bodies are parsed on demand.
  ArrayRef<syntax::File *> files();
  /// Parses it. If true, errors have been reported.
  bool hasSyntaxErrors();
  /// A file of this package that declares Wanted, but that was not named or
  /// that a constraint excludes. Empty if there is none.
  std::string leftOutFileDeclaring(StringRef Wanted);
  /// What a variable's //go:embed directives name, read on the first call.
  const Embedded &embedded(const syntax::Decl &Variable);

  /// Text that changes if anything above does, the files' paths and contents
  /// included, but not if an imported package does, or if the library moves.
  std::string fingerprint();

private:
  syntax::Diagnostics &Diags;
  syntax::Arena Nodes;
  std::vector<syntax::File *> Files;
  std::map<const syntax::Decl *, Embedded> Embeds;
};

} // namespace glassgo::packages

#endif
