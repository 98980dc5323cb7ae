//===- Lower.h - From a checked package to LLVM IR ------------------------===//
// The module holds the package's functions, variables and type descriptors,
// and a link-once copy of each generic instance, wrapper and unnamed type that
// they need. runtime/abi/Annotations.h lists what it tells later phases.
//
// The code is literal: whatever might outlive its function is on the heap, and
// every check is in place. The midend removes what it can.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_LOWER_H
#define GLASSGO_FRONTEND_LOWER_LOWER_H

#include "frontend/check/Checker.h"
#include "llvm/IR/Module.h"

namespace glassgo::lower {

struct Options {
  /// If false, every variable has a stack slot of its own.
  bool Optimize = true;
  /// If false, positions are kept for tracebacks, but no DWARF is asked for.
  bool DebugInfo = false;
  /// For a program's main package: the paths of all its packages, in the order
  /// of their initialisation.
  std::vector<std::string> InitOrder;
};

/// Null after an error: in the body of a generic function from another package,
/// or one that only the code to be compiled can have.
std::unique_ptr<llvm::Module> lowerPackage(check::Checker &Checker,
                                           check::Package &Package,
                                           const Options &Opts,
                                           llvm::LLVMContext &Context);

} // namespace glassgo::lower

#endif
