//===- Builtins.h - The built-in functions --------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_BUILTINS_H
#define GLASSGO_FRONTEND_LOWER_BUILTINS_H

#include "frontend/lower/Emitter.h"

namespace glassgo::lower {

/// What a call of a built-in function says besides its values.
struct BuiltinCall {
  check::BuiltinId Id;
  GoType *Result; ///< Null if there is none.
  bool HasDots;
  Purpose Why;
};

/// Args are the values only: make's and new's type is in the result.
Operands callBuiltin(Emitter &E, const BuiltinCall &Call,
                     ArrayRef<Operand> Args);

} // namespace glassgo::lower

#endif
