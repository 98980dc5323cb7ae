//===- Selection.h - Which functions a listing shows ----------------------===//
// A module holds more than its package's source: wrappers, equality functions,
// and instances of other packages' generic code. People want their own
// functions, unless they name others with `-f`.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_SELECTION_H
#define GLASSGO_DRIVER_SELECTION_H

#include "driver/Workspace.h"
#include "llvm/Support/Regex.h"

namespace glassgo::driver {

/// The functions that are written in P, in the order of the source.
std::vector<llvm::Function *> ownFunctions(llvm::Module &M, const Package &P);

class Filter {
public:
  /// The empty pattern matches everything.
  explicit Filter(StringRef Pattern) : Text(Pattern), Pattern(Pattern) {}

  bool isEmpty() const { return Text.empty(); }
  bool matches(StringRef Name) const;
  /// P's own functions that match or, if none does, any others in M that do.
  std::vector<llvm::Function *> pick(llvm::Module &M, const Package &P) const;
  [[noreturn]] void failToMatch(llvm::Module &M, const Package &P) const;

private:
  bool namesReceiver() const;

  std::string Text;
  llvm::Regex Pattern;
};

/// Those of Names that are most like Wanted, as a line to end a message.
std::string suggestNames(StringRef Wanted, std::vector<StringRef> Names);

} // namespace glassgo::driver

#endif
