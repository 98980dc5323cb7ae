//===- Satisfaction.h - Whether a type meets a demand, and why not --------===//
// An invalid type meets every demand, so that one mistake gives one error.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_SATISFACTION_H
#define GLASSGO_FRONTEND_CHECK_SATISFACTION_H

#include "frontend/check/Reporter.h"

namespace glassgo::check {

/// As in Types.h and Relations.h, but with the reason for a "no".
Type *coreType(Type *T, Cause *Why);
bool isComparable(Type *T, Cause *Why);
bool implements(Type *V, Type *T, Cause *Why);

/// Whether == on T cannot panic: it holds no interface.
bool isStrictlyComparable(Type *T);
/// Whether V may be the argument of a type parameter with this constraint.
bool satisfies(Type *V, Type *Constraint, Cause &Why);
/// Whether V has each method of T, with a signature for which Match holds.
bool hasMethods(Type *V, Type *T, PairTest Match, Cause *Why);

/// Whether T embeds something invalid, and so may be meant to have any member.
bool hasInvalidEmbedding(Type *T);
/// If T points to an interface or a type parameter, says that it is not one.
bool isPointerToInterface(Type *T, Cause *Why = nullptr);

} // namespace glassgo::check

#endif
