//===- Dispatch.h - Jump to the constant that equals a value --------------===//

#ifndef GLASSGO_FRONTEND_LOWER_DISPATCH_H
#define GLASSGO_FRONTEND_LOWER_DISPATCH_H

#include "frontend/lower/Emitter.h"

namespace glassgo::lower {

struct ConstantCase {
  check::Constant Value;
  BasicBlock *Target;
};

/// Ends the block with a jump to the first case that equals Tag, an integer or
/// a string.
void dispatch(Emitter &E, const Operand &Tag, ArrayRef<ConstantCase> Cases,
              BasicBlock *Default);

} // namespace glassgo::lower

#endif
