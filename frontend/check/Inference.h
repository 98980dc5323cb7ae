//===- Inference.h - Infer type arguments ---------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_INFERENCE_H
#define GLASSGO_FRONTEND_CHECK_INFERENCE_H

#include "frontend/check/Typer.h"

namespace glassgo::check {

/// The type arguments of all the generic functions in one call or assignment,
/// which are inferred together.
class Inference {
public:
  explicit Inference(Typer &C) : C(C) {}

  /// Adds an unknown for each type parameter of the generic function X, and
  /// returns its signature in terms of those.
  Signature *addFunction(const Operand &X);
  /// Demands that Argument can be passed as a Parameter.
  void addArgument(Type *Parameter, const Operand &Argument) {
    Equations.push_back({Parameter, Argument});
  }

  /// The arguments for all the functions, in the order added. On failure
  /// nothing, and Failure is set unless an error has been reported already.
  std::optional<ArrayRef<Type *>> solve(Place At);

  /// Whether the one "argument" is what the function is being assigned to.
  bool IsAssignment = false;
  std::optional<std::pair<Place, std::string>> Failure;

private:
  struct Equation {
    Type *Parameter;
    Operand Argument;
  };
  class Solver;

  Typer &C;
  SmallVector<TypeParam *, 4> Unknowns;
  SmallVector<Type *, 4> Explicit; ///< Null where none was written.
  SmallVector<Equation, 4> Equations;
};

} // namespace glassgo::check

#endif
