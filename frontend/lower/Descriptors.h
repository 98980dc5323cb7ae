//===- Descriptors.h - Emit type descriptors and itabs --------------------===//
// A defined type's descriptor, and that of a pointer to it, belong to its
// package, so naming such a type costs other packages nothing. Any other
// descriptor is emitted wherever it is needed, and the linker keeps one.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_DESCRIPTORS_H
#define GLASSGO_FRONTEND_LOWER_DESCRIPTORS_H

#include "frontend/lower/Unit.h"

namespace glassgo::lower {

llvm::Constant *descriptor(Unit &U, GoType *T);

/// Only T's size and pointers, which is all that the allocator needs.
llvm::Constant *bareDescriptor(Unit &U, GoType *T);

/// The first word of an interface of type Interface that holds a T.
llvm::Constant *interfaceTab(Unit &U, GoType *Interface, GoType *T);

/// Emits the descriptors that belong to the package, used here or not.
void emitOwnDescriptors(Unit &U);

} // namespace glassgo::lower

#endif
