//===- Conversions.h - Give a value another type --------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_CONVERSIONS_H
#define GLASSGO_FRONTEND_LOWER_CONVERSIONS_H

#include "frontend/lower/Emitter.h"

namespace glassgo::lower {

/// `To(V)`, which includes every conversion that an assignment makes. Describe
/// is called if that allocates.
Operand convert(Emitter &E, const Operand &V, GoType *To,
                llvm::function_ref<Purpose()> Describe);

} // namespace glassgo::lower

#endif
