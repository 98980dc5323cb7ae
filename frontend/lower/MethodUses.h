//===- MethodUses.h - Tell the linker which methods can be called ---------===//
// A descriptor holds the code of each of its type's methods, which would keep
// them all in the program. That code can be called in only two ways: through an
// itab that the runtime makes from the descriptor, which takes a call of an
// interface's method of that name and signature, or through reflect's look-up
// of exported methods. So each package lists what it does of either, and
// backend/DeadMethods.cpp drops the rest.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_METHODUSES_H
#define GLASSGO_FRONTEND_LOWER_METHODUSES_H

#include "frontend/lower/Unit.h"

namespace glassgo::lower {

/// Descriptor has Method's abi::Method at Offset.
void noteMethodSlot(Unit &U, llvm::GlobalVariable *Descriptor, uint64_t Offset,
                    check::Func *Method);

void noteInterfaceCall(Unit &U, check::Func *Method);

/// The package calls Method or takes its address, on any kind of receiver.
void noteMethodUse(Unit &U, const check::Func *Method);
/// The same, for whatever a //go:linkname refers to.
void noteLinknameUse(Unit &U, StringRef Target);

} // namespace glassgo::lower

#endif
