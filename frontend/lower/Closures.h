//===- Closures.h - The layout of a func value ----------------------------===//
// A func value points at the address of its code, and what it captured follows
// that. The code gets the func value as its context, and only reads from it.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_CLOSURES_H
#define GLASSGO_FRONTEND_LOWER_CLOSURES_H

#include "frontend/lower/Emitter.h"

namespace glassgo::lower {

/// A func value. It is a constant if nothing is captured.
Value *makeClosure(Emitter &E, llvm::Function *Code, ArrayRef<Operand> Captured,
                   const Purpose &Why);

/// In a closure's code: what was captured, given the types of it.
Operands captures(Emitter &E, ArrayRef<GoType *> Types);

SmallVector<GoType *> typesOf(ArrayRef<Operand> Values);

} // namespace glassgo::lower

#endif
