//===- Arithmetic.h - Go's operators on numbers and strings ---------------===//
// Where LLVM leaves a result undefined, Go does not: overflow wraps, a long
// shift gives zero or the sign, and a zero divisor panics.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_ARITHMETIC_H
#define GLASSGO_FRONTEND_LOWER_ARITHMETIC_H

#include "frontend/lower/Emitter.h"

namespace glassgo::lower {

/// `+X`, `-X`, `^X` or `!X`.
Operand unary(Emitter &E, syntax::Operator Op, const Operand &X);

/// Any operator on numbers that gives a number.
Operand arithmetic(Emitter &E, const Operand &X, syntax::Operator Op,
                   const Operand &Y);

/// `<`, `<=`, `>` or `>=`.
Value *order(Emitter &E, const Operand &X, syntax::Operator Op,
             const Operand &Y);

/// `min(X, Y)` or `max(X, Y)`.
Operand extreme(Emitter &E, const Operand &X, const Operand &Y, bool IsMax);

/// Joins two or more strings.
Operand concatenate(Emitter &E, ArrayRef<Operand> Parts, const Purpose &Why);

} // namespace glassgo::lower

#endif
