//===- Methods.h - Reach a method's code from any receiver ----------------===//
// `x.M` may mean a method of x, of *x, of &x, of a field embedded at any depth,
// or of whatever an interface among those holds. A call walks that path inline.
// Where an address is needed instead, a wrapper walks it.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_METHODS_H
#define GLASSGO_FRONTEND_LOWER_METHODS_H

#include "frontend/lower/Emitter.h"

namespace glassgo::lower {

/// A method together with exactly the receiver that it declares.
struct BoundMethod {
  check::Func *Method;
  Operand Receiver;
};

/// Selects the fields of Path in turn, following pointers on the way.
Operand selectPath(Emitter &E, Operand Base, ArrayRef<unsigned> Path);

/// Finds Base's method that has the name of Like. Base is in memory if that
/// method needs its address.
BoundMethod bindMethod(Emitter &E, const Operand &Base,
                       const check::Func *Like);

/// Calls a method that bindMethod found. Args starts with the receiver.
Operands callMethod(Emitter &E, check::Func *Method, ArrayRef<Operand> Args);

/// The function `T.M`, whose first parameter is a T.
llvm::Function *methodCode(Unit &U, GoType *T, const check::Func *Like);
/// The same, taking the data word of an interface that holds a T.
llvm::Function *interfaceMethodCode(Unit &U, GoType *T,
                                    const check::Func *Like);

/// The func value `x.M`.
Operand methodValue(Emitter &E, const BoundMethod &Bound, const Purpose &Why);

} // namespace glassgo::lower

#endif
