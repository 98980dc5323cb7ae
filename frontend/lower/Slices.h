//===- Slices.h - Index, slice, make, append and copy ---------------------===//
// Strings and arrays share these where they can.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_SLICES_H
#define GLASSGO_FRONTEND_LOWER_SLICES_H

#include "frontend/lower/Emitter.h"

namespace glassgo::lower {

/// An integer of any type as an int. One that does not fit becomes negative.
Value *toInt(Emitter &E, const Operand &Integer);

/// `Base[Index]`, for an array, slice or string.
Operand index(Emitter &E, const Operand &Base, const Operand &Index);

struct SliceBounds {
  std::optional<Operand> Low, High, Max;
};
/// `Base[Low:High:Max]`, where an array is in memory.
Operand slice(Emitter &E, GoType *Result, const Operand &Base,
              const SliceBounds &Bounds);

/// The address of a slice's elements, if it has Length of them.
Value *sliceAsArray(Emitter &E, const Operand &Slice, uint64_t Length);

/// `unsafe.Slice` or `unsafe.String`.
Operand viewMemory(Emitter &E, GoType *Result, Value *Pointer, Value *Len);

Operand makeSlice(Emitter &E, GoType *Slice, Value *Len, Value *Cap,
                  const Purpose &Why);
/// A new slice of exactly these elements.
Operand packSlice(Emitter &E, GoType *Slice, ArrayRef<Operand> Elements,
                  const Purpose &Why);

/// Where an append leaves its result. In `s = append(s, x)`, only the length is
/// stored unless the slice grows.
enum class Into { Value, Variable };

Operand appendElements(Emitter &E, const Operand &Slice,
                       ArrayRef<Operand> Elements, Into Result = Into::Value);
/// `append(Slice, More...)`, where More may be a string.
Operand appendSlice(Emitter &E, const Operand &Slice, const Operand &More,
                    Into Result = Into::Value);
/// `append(Slice, make([]T, Count)...)`, without the make.
Operand appendZeros(Emitter &E, const Operand &Slice, Value *Count);

/// Returns the number of elements copied.
Value *copySlice(Emitter &E, const Operand &To, const Operand &From);
void clearSlice(Emitter &E, const Operand &Slice);

} // namespace glassgo::lower

#endif
