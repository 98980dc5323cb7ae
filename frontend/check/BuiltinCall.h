//===- BuiltinCall.h - One call of a built-in function --------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_BUILTINCALL_H
#define GLASSGO_FRONTEND_CHECK_BUILTINCALL_H

#include "frontend/check/Typer.h"

namespace glassgo::check {

struct BuiltinCall {
  Typer &C;
  const syntax::CallExpr *Call;
  Builtin *Callee;
  /// Valid, and as many as the function takes. Empty for make, new and
  /// Offsetof, whose arguments are not plain values.
  Operands Args;

  /// Assigns an argument to a parameter of type T, or of its default type.
  bool pass(Operand &X, Type *T) {
    return assign(
        C, X, T,
        {Callee->Pkg ? "argument to " : "argument to built-in ", Call->Callee});
  }
};

/// The functions of package unsafe (Unsafe.cpp).
Operand checkUnsafeCall(BuiltinCall &B);

} // namespace glassgo::check

#endif
