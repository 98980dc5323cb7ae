//===- Operand.h - A checked expression -----------------------------------===//
// An invalid operand has had its error reported, and whatever receives one
// passes it on in silence. That is what keeps one mistake to one message.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_OPERAND_H
#define GLASSGO_FRONTEND_CHECK_OPERAND_H

#include "frontend/check/Info.h"
#include "frontend/check/Structure.h"

namespace glassgo::check {

using syntax::Expr;
using syntax::Name;
using syntax::Operator;
using syntax::Pos;

struct Operand {
  Mode Is = Mode::Invalid;
  Type *T = invalidType();
  Constant Value;
  /// Null for a value that has no text of its own, like one result of several.
  const Expr *E = nullptr;
  /// Those written after a generic function that still lacks some.
  ArrayRef<Type *> TypeArgs;

  static Operand value(Type *T) { return {Mode::Value, T}; }
  static Operand constant(Type *T, Constant Value) {
    return {Mode::Constant, T, Value};
  }

  explicit operator bool() const { return Is != Mode::Invalid; }
  bool isConstant() const { return Is == Mode::Constant; }
  bool isNil() const { return Is == Mode::Nil; }
  /// Its signature, if it is a function that still needs type arguments.
  Signature *genericSignature() const {
    auto *Sig = dyn_cast<Signature>(T);
    return Sig && !Sig->TypeParams.empty() ? Sig : nullptr;
  }
  /// Returns false, so that a failed check can end with it.
  bool invalidate() {
    Is = Mode::Invalid;
    return false;
  }
};

using Operands = SmallVector<Operand, 4>;

} // namespace glassgo::check

#endif
