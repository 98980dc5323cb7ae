//===- Subcommands.h - What can be asked for ------------------------------===//
// Each subcommand and flag is written once, in a table. The parser, the help
// and the shells' completion all read it.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_SUBCOMMANDS_H
#define GLASSGO_DRIVER_SUBCOMMANDS_H

#include "driver/CommandLine.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace glassgo::driver {

enum class Takes {
  Nothing,
  Target,
  TargetAndMore,
  Targets,
  Packages, ///< Targets, with flags among them.
  Words,
};

struct Subcommand {
  llvm::StringRef Name, Operands, Summary;
  void (*Command)(const Request &);
  Takes Accepts;
  llvm::StringRef Flags; ///< Their names.
};

struct Flag {
  llvm::StringRef Name;
  llvm::StringRef Value; ///< Empty if it takes none.
  llvm::StringRef Help;
  /// Null for a flag of package testing, which is passed on.
  void (*Set)(Request &R, llvm::StringRef Value);

  std::string spelling() const {
    return (Name.size() > 2 ? "--" : "-") + Name.str();
  }
};

llvm::ArrayRef<Subcommand> subcommands();
llvm::SmallVector<const Flag *> flagsOf(const Subcommand &Sub);
/// The words that `a|b` allows, as does the list `a|b,...`. None for `NAME`.
llvm::SmallVector<llvm::StringRef> choicesOf(llvm::StringRef Pattern);

} // namespace glassgo::driver

#endif
