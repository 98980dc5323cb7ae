//===- Scanner.h - Learn a package's files, name and imports --------------===//
// Even hello world depends on 350 files of the library, and reading them would
// take a sixth of its time. So what a scan of a library package finds is kept,
// under a key made of each file's path, size and time. When the key is known,
// no file is opened until something wants its text.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_PACKAGES_SCANNER_H
#define GLASSGO_FRONTEND_PACKAGES_SCANNER_H

#include "frontend/packages/Loader.h"
#include "frontend/packages/Overlay.h"
#include "frontend/packages/Selection.h"

namespace glassgo::packages {

class Scanner {
public:
  Scanner(const LoaderOptions &Options, syntax::SourceMap &Sources,
          syntax::Diagnostics &Diags);

  /// Each fills in P's Name, Sources and unresolved Imports, or reports why
  /// not. Given External, P gets its test files too, except that those of
  /// package P_test go there. One of the two may then be left with no files.
  bool scanFolder(Package &P, syntax::Pos ImportedAt,
                  Package *External = nullptr);
  bool scanFiles(Package &P, ArrayRef<std::string> Paths,
                 Package *External = nullptr);
  /// Whether a build or a test would use any file in Folder.
  bool hasGoFiles(StringRef Folder);

  bool overlayHas(StringRef ImportPath) const;

private:
  /// A file whose name allows it, though its contents may not.
  struct Candidate {
    std::string Path;
    bool IsForced = false, IsOverlay = false;
    uint64_t Size = 0;
    syntax::SourceFile *Selected = nullptr;
  };
  using Candidates = std::vector<Candidate>;

  void list(Package &P, StringRef Folder, const OverlayRules &Rules,
            Candidates &Found);
  void select(Package &P, Candidate &C, syntax::SourceFile &File);
  syntax::SourceFile *read(StringRef Path);
  void refuseAssembly(const Package &P);
  void dropCgoFiles(Package &P);
  syntax::File &headOf(syntax::SourceFile &Source);
  bool readImports(Package &P);
  bool readImports(Package &P, Package *External);

  std::string keyOf(Candidates &Files) const;
  static std::string record(const Package &P, const Candidates &Files);
  void replay(StringRef Record, Package &P, Candidates &Files);

  LoaderOptions Options;
  syntax::SourceMap &Sources;
  syntax::Diagnostics &Diags;
  BuildTags Tags;
  llvm::StringMap<OverlayRules> Overlay;
  syntax::Arena Heads; ///< Holds the paths of imports.
};

} // namespace glassgo::packages

#endif
