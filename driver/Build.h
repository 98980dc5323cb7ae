//===- Build.h - Compile packages, or find them compiled ------------------===//
// A package's code depends on its imports' source, for their generic functions,
// and on what the midend exports from them. So its key in the cache covers the
// keys of its imports, and it is compiled after them.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_BUILD_H
#define GLASSGO_DRIVER_BUILD_H

#include "driver/Cache.h"
#include "driver/Workspace.h"
#include "midend/Midend.h"
#include "llvm/Target/TargetMachine.h"
#include <map>

namespace glassgo::driver {

/// A package on its way from the midend to the backend.
struct Optimized {
  std::unique_ptr<llvm::LLVMContext> Context;
  std::unique_ptr<llvm::Module> IR;
  std::unique_ptr<llvm::TargetMachine> Target;
  midend::Result Findings;
};

class Build {
public:
  /// DebugInfo is for the user's packages; the library never has any.
  Build(Workspace &Source, bool DebugInfo);

  Workspace &Source;
  Cache Store;

  std::string keyOf(Package &P);
  /// Packages must hold all that they import, and in the order of closureOf().
  void compile(ArrayRef<Package *> Packages);
  const Entry &compiled(Package &P) const { return *Compiled.at(&P); }

  /// Takes P through the frontend and the midend for people to read.
  Optimized optimizeToShow(Package &P, bool Explain = false);

private:
  bool optimizes(const Package &P) const {
    return P.IsLibrary || Source.Asked.Optimize;
  }
  bool describes(const Package &P) const { return DebugInfo && !P.IsLibrary; }
  bool isCompiled(Package &P);
  void compileInWorkers(ArrayRef<Package *> Missing);
  void compileHere(Package &P);
  Optimized optimize(Package &P, midend::Options Options);

  const bool DebugInfo;
  const std::string Roots;
  Entry Runtime;         ///< What Go code may inline of the C++ runtime.
  std::string Toolchain; ///< What every key starts from.
  llvm::DenseMap<Package *, std::string> Keys;
  std::map<Package *, std::optional<Entry>> Compiled;
};

/// Each //go:linkname in the user's packages that names another symbol.
std::vector<const syntax::Linkname *> userAliases(ArrayRef<Package *> Packages);

/// The executable for a command, in the cache.
Entry buildProgram(Build &B, Package &Main);

} // namespace glassgo::driver

#endif
