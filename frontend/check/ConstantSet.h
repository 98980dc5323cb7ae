//===- ConstantSet.h - Find repeated cases and keys -----------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_CONSTANTSET_H
#define GLASSGO_FRONTEND_CHECK_CONSTANTSET_H

#include "frontend/check/Operand.h"
#include "llvm/ADT/StringMap.h"

namespace glassgo::check {

/// Typed constants. With an interface, equal values of two types differ.
class ConstantSet {
public:
  /// Adds X, unless it is there already: then returns the earlier expression.
  const Expr *insert(const Operand &X) {
    Constant Whole = X.Value.toInt();
    auto &SameValue =
        Entries[(Whole.isUnknown() ? X.Value : Whole).toExactString()];
    for (auto [T, Earlier] : SameValue)
      if (identical(T, X.T))
        return Earlier;
    SameValue.emplace_back(X.T, X.E);
    return nullptr;
  }

private:
  llvm::StringMap<SmallVector<std::pair<Type *, const Expr *>, 1>> Entries;
};

} // namespace glassgo::check

#endif
