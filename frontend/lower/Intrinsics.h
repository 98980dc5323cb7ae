//===- Intrinsics.h - Library functions that are one instruction ----------===//
// Some have no Go body, some have one that only panics, and the rest have a
// portable one that the processor can beat. A call becomes the instruction, and
// so does the function's own body, for those who take its address.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_INTRINSICS_H
#define GLASSGO_FRONTEND_LOWER_INTRINSICS_H

#include "frontend/lower/Emitter.h"

namespace glassgo::lower {

/// Gives a word for each result.
using Intrinsic = Words (*)(Emitter &, ArrayRef<Operand> Args);

/// Null unless F is one.
Intrinsic findIntrinsic(const check::Func *F);

Operands callIntrinsic(Emitter &E, Intrinsic Code, ArrayRef<Operand> Args,
                       ArrayRef<GoType *> Results);

} // namespace glassgo::lower

#endif
