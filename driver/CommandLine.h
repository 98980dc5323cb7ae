//===- CommandLine.h - What the user asked for ----------------------------===//
// As with `go`, a command line is a subcommand, then flags, then the target.
// Whatever follows the target is not ours to interpret.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_COMMANDLINE_H
#define GLASSGO_DRIVER_COMMANDLINE_H

#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace glassgo::driver {

enum class Stage { Frontend, Midend };

struct Request {
  void (*Command)(const Request &) = nullptr;
  /// `.go` files, one folder or one import path. `build`, `check` and `test`
  /// take any number, and patterns.
  std::vector<std::string> Target;
  /// What follows the target. For `test`, the arguments of the test program.
  std::vector<std::string> Operands;

  bool Optimize = true;
  bool AllErrors = false;
  bool KeepGoing = false;
  std::vector<std::string> Tags;
  std::string Output;
  bool CompileOnly = false;
  unsigned Trace = 0; ///< Of abi::TraceKind.

  std::string Filter;
  bool Raw = false;
  bool Intel = false;
  bool Source = false;
  bool Color = false;
  Stage After = Stage::Midend;

  bool Inlining = false;
  bool Bounds = false;
  bool JSON = false;

  bool IR = false;
  bool Update = false;
  std::string Prefix = "CHECK";
};

/// Does not return if the user needs help or asked for it.
Request parseCommandLine(llvm::ArrayRef<const char *> Arguments);

} // namespace glassgo::driver

#endif
