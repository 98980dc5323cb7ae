//===- Workspace.h - The source of a build, and the frontend over it ------===//
// Every subcommand starts by loading packages, and most go on to check or lower
// some of them. A mistake in the program ends the command here, with its
// diagnostics, so later phases see only what is free of errors.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_WORKSPACE_H
#define GLASSGO_DRIVER_WORKSPACE_H

#include "driver/CommandLine.h"
#include "driver/Environment.h"
#include "frontend/check/Checker.h"
#include "frontend/packages/Loader.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

namespace glassgo::driver {

using packages::Package;
using PackageList = llvm::SetVector<Package *>;

/// Whether P is a program. A package main that is under test is not, and keeps
/// its import path.
inline bool isCommand(const Package &P) {
  return P.Name == "main" && P.Path == "main";
}

class Workspace {
public:
  Workspace(const Request &R, Level Processor);

  const Request &Asked;
  const Level Processor;
  std::string Heading; ///< Printed above any errors.

  packages::Loader &loader() { return Loader; }
  Package &loadTarget();
  Package &loadLibrary(StringRef ImportPath);

  /// All that are loaded, each after those that it imports.
  ArrayRef<Package *> loaded() const { return Loader.packages(); }
  /// What P imports. Every command imports the runtime too.
  SmallVector<Package *> importsOf(Package &P);
  /// All that P needs, then P itself, each after those that it imports.
  PackageList closureOf(Package &P);

  check::Package &check(Package &P);
  /// Null after an error, which is left in diagnostics().
  check::Package *tryCheck(Package &P);
  /// Checks those of the packages that are the user's.
  void checkUsers(ArrayRef<Package *> Packages);
  std::unique_ptr<llvm::Module> lower(Package &P, bool Optimize, bool DebugInfo,
                                      llvm::LLVMContext &Context);

  const check::Info &info() const { return Checker.info(); }

  /// Gives P, which must not have been parsed, a file that is not on disk.
  void addFile(Package &P, StringRef Name, StringRef Text);

  syntax::Diagnostics &diagnostics() { return Diags; }
  void stopOnErrors();
  /// Takes a result from the backend, whose errors have positions.
  template <typename T> T orStop(llvm::Expected<T> Result) {
    if (!Result)
      stopWith(Result.takeError());
    return std::move(*Result);
  }

private:
  std::vector<std::string> initializationOrder(Package &Main);
  void stopWith(llvm::Error Errors);
  syntax::Pos functionAt(StringRef File, unsigned Line);

  syntax::SourceMap Sources;
  syntax::Diagnostics Diags;
  packages::Loader Loader;
  check::Checker Checker;
};

/// Stops with an internal error if GLASSGO_VERIFY is set and M is malformed.
void verifyAfter(StringRef Phase, const llvm::Module &M);

} // namespace glassgo::driver

#endif
