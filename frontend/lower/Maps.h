//===- Maps.h - Operations on an hmap -------------------------------------===//
// Each is a call of the runtime, in the form that suits the type of the key.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_MAPS_H
#define GLASSGO_FRONTEND_LOWER_MAPS_H

#include "frontend/lower/Emitter.h"

namespace glassgo::lower {

GoType *bucketType(TypeTable &Types, GoType *Map);
/// The abi::MapFlag bits of its descriptor.
uint32_t mapFlags(GoType *Map);

Operand makeMap(Emitter &E, GoType *Map, Value *Hint, const Purpose &Why);
Value *mapLength(Emitter &E, const Operand &Map);
/// The element, which is still in the map, and whether it was found.
Operands mapAccess(Emitter &E, const Operand &Map, const Operand &Key);
/// The element to assign to, added if it is missing.
Operand mapAssign(Emitter &E, const Operand &Map, const Operand &Key);
void mapDelete(Emitter &E, const Operand &Map, const Operand &Key);
void mapClear(Emitter &E, const Operand &Map);
/// An abi::MapIter at the first entry.
Value *mapIterator(Emitter &E, const Operand &Map);

} // namespace glassgo::lower

#endif
