//===- Remarks.h - What an instruction does, in Go's terms ----------------===//
// A remark needs two things to agree. The machine code must be of the right
// shape, such as a branch that leads to runtime.panicIndex, and its debug
// location must lead to the right kind of expression. So a check that has been
// optimised away has no remark, and a remark never describes absent code.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_REMARKS_H
#define GLASSGO_DRIVER_REMARKS_H

#include "backend/Listing.h"
#include "driver/Workspace.h"
#include "midend/Midend.h"
#include <map>

namespace glassgo::driver {

/// A file, a line and a column.
using Place = std::tuple<std::string, unsigned, unsigned>;
Place placeOf(const llvm::DILocation &At);
Place placeOf(const midend::Position &At);

class Remarks {
public:
  Remarks(Workspace &Source, Package &Target,
          ArrayRef<midend::Verdict> Allocations, backend::Syntax Dialect);

  /// One for each line, most of them empty.
  std::vector<std::string> on(const backend::ListingItem &Item) const;

  /// Such as "bounds check: a[i]", for a call of Callee that reports a failed
  /// check. Otherwise empty.
  std::string checkFailedBy(StringRef Callee, const llvm::DILocation *At) const;

private:
  using Line = backend::ListingLine;

  const syntax::Expr *expressionAt(const llvm::DILocation *At) const;
  std::string onEntry(const llvm::Function &F) const;
  std::string onBranch(ArrayRef<Line> Taken, ArrayRef<Line> NotTaken) const;
  std::string onNilTest(const Line &L) const;
  std::string onAllocation(const Line &L, StringRef Function) const;
  std::string onCall(const Line &L) const;

  const check::Info &Info;
  const check::Package &Checked;
  backend::Syntax Dialect;
  std::map<Place, const syntax::Expr *> Expressions;
  std::multimap<Place, const midend::Verdict *> HeapVerdicts;
};

/// The name of the word of a value of type T that says whether it is nil, as a
/// suffix such as ".array". Empty if the value is that one word.
StringRef nilWordOf(check::Type *T);

} // namespace glassgo::driver

#endif
