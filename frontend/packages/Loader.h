//===- Loader.h - Find a target and all that it imports -------------------===//
// The loader turns what the user typed into a graph of packages. It reads only
// as far as each file's imports. A package that it hands out is complete: every
// import below it has a Target, and there is no cycle.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_PACKAGES_LOADER_H
#define GLASSGO_FRONTEND_PACKAGES_LOADER_H

#include "frontend/packages/Package.h"
#include <memory>

namespace glassgo::packages {

/// Keeps what was learned of the library from one build to the next.
struct ScanCache {
  virtual std::optional<std::string> find(StringRef Key) = 0;
  virtual void store(StringRef Key, StringRef Record) = 0;

protected:
  ~ScanCache() = default;
};

struct LoaderOptions {
  std::string GoRoot;
  std::string OverlayFolder;     ///< Absolute.
  std::vector<std::string> Tags; ///< Beyond the standard ones.
  ScanCache *Scans = nullptr;
};

/// A package's tests, as a command.
struct TestProgram {
  std::string ImportPath; ///< Or the target as given, if it was not found.
  std::string Folder;
  Package *Main = nullptr; ///< Null if there are no test files, or are errors.
};

/// Whether a target that starts with this word is a list of files.
bool namesFiles(StringRef First);

class Loader {
public:
  Loader(LoaderOptions Options, syntax::SourceMap &Sources,
         syntax::Diagnostics &Diags);
  ~Loader();

  /// Loads `.go` files, one folder or one import path. Null after an error.
  Package *loadTarget(ArrayRef<std::string> Target);
  /// Loads a package of the library, such as `runtime`. Null after an error.
  Package *loadLibrary(StringRef ImportPath);
  /// Loads a target with its test files, as all that import it will then see
  /// it. Nothing may have been loaded before.
  TestProgram loadTests(ArrayRef<std::string> Target);

  /// The targets that `./...`, `net/...` or `std` stands for, in order. Any
  /// other word stands for itself.
  std::vector<std::string> expand(StringRef Pattern);

  /// All that are loaded, each after those that it imports.
  ArrayRef<Package *> packages() const;

private:
  class Impl;
  std::unique_ptr<Impl> Self;
};

} // namespace glassgo::packages

#endif
