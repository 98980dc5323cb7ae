//===- BuildConstraint.h - The expression on a //go:build line ------------===//
// A constraint answers two questions: whether its file is part of this build,
// and which version of the language the file may count on.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_SYNTAX_BUILDCONSTRAINT_H
#define GLASSGO_FRONTEND_SYNTAX_BUILDCONSTRAINT_H

#include "frontend/syntax/Source.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>

namespace glassgo::syntax {

/// Whether Expression is true. Nothing if it is malformed.
std::optional<bool>
evaluateConstraint(StringRef Expression,
                   llvm::function_ref<bool(StringRef)> IsSet);

/// The least N for which Expression can hold under Go 1.N; 0 if any will do.
unsigned leastGoVersion(StringRef Expression);

/// The N of the tag `go1.N`.
std::optional<unsigned> goVersionOfTag(StringRef Tag);

} // namespace glassgo::syntax

#endif
