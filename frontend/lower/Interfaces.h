//===- Interfaces.h - Put values in interfaces and take them out ----------===//
// The first word is a type descriptor, or an itab if the interface has methods.
// The second is the value if that is just a pointer, and else points at a copy
// that nothing ever changes.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_INTERFACES_H
#define GLASSGO_FRONTEND_LOWER_INTERFACES_H

#include "frontend/lower/Emitter.h"

namespace glassgo::lower {

/// V's type implements To, and may be an interface itself.
Operand toInterface(Emitter &E, const Operand &V, GoType *To,
                    const Purpose &Why);

/// The descriptor of what an interface holds, or null.
Value *dynamicType(Emitter &E, const Operand &Interface);

/// Whether a value is a T, or implements it.
struct TypeTest {
  Value *Holds;
  Value *Tab; ///< If so, and T is an interface: its first word.
};
TypeTest testType(Emitter &E, Value *Dynamic, GoType *T);
/// What Interface holds, as a T, once the test has held.
Operand unpack(Emitter &E, const Operand &Interface, GoType *T,
               const TypeTest &Test);

/// `Interface.(T)`, which panics if it fails.
Operand assertType(Emitter &E, const Operand &Interface, GoType *T);
/// `v, ok := Interface.(T)`.
Operands tryAssertType(Emitter &E, const Operand &Interface, GoType *T);

} // namespace glassgo::lower

#endif
