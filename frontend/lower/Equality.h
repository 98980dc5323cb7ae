//===- Equality.h - Compare and hash values of any type -------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_EQUALITY_H
#define GLASSGO_FRONTEND_LOWER_EQUALITY_H

#include "frontend/lower/Emitter.h"

namespace glassgo::lower {

/// `A == B`, for two values of one underlying type.
Value *areEqual(Emitter &E, const Operand &A, const Operand &B);

/// `V == nil`, which reads the first word and no other.
Value *isNil(Emitter &E, const Operand &V);

/// A descriptor's `func(p, q unsafe.Pointer) bool`.
llvm::Function *equalFunction(Unit &U, GoType *T);

/// A map's `func(key unsafe.Pointer, seed uintptr) uintptr`.
llvm::Function *hashFunction(Unit &U, GoType *T);

} // namespace glassgo::lower

#endif
