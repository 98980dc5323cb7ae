//===- Selection.h - Which functions a listing shows ----------------------===//
// A module holds more than its package's source: wrappers, equality functions,
// and instances of other packages' generic code. People want their own
// functions, unless they name others with `-f`.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_SELECTION_H
#define GLASSGO_DRIVER_SELECTION_H

#include "driver/Workspace.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Regex.h"

namespace glassgo::driver {

using FunctionSet = llvm::DenseSet<const llvm::Function *>;

class Selection {
public:
  explicit Selection(StringRef Filter);

  /// Fails if there is a filter and it matches nothing.
  FunctionSet pick(const llvm::Module &M, const Package &P) const;

private:
  bool matches(StringRef Name) const;

  std::string Filter;
  llvm::Regex Pattern;
};

/// The first line of a listing: how its code was compiled.
std::string describeSettings(const Workspace &Source);

/// Those of Names that are most like Wanted, as a phrase to end a message.
std::string suggestNames(StringRef Wanted, std::vector<StringRef> Names);

} // namespace glassgo::driver

#endif
