//===- Constants.h - Go's values as LLVM's constants ----------------------===//
// The static ones are as they lie in memory, to be the contents of a global.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_CONSTANTS_H
#define GLASSGO_FRONTEND_LOWER_CONSTANTS_H

#include "frontend/lower/Emitter.h"

namespace glassgo::lower {

/// A constant of a basic type.
Operand constantOperand(Unit &U, GoType *T, const check::Constant &C);

/// Anything but an array or a struct, given its words, which are constants.
llvm::Constant *staticWords(GoType *T, ArrayRef<Value *> All);
llvm::Constant *staticString(Unit &U, StringRef Text);

/// A part that is null, or a field that is past the last one given, is zero.
llvm::Constant *staticArray(GoType *Elem, ArrayRef<llvm::Constant *> Elements);
llvm::Constant *staticStruct(GoType *T, ArrayRef<llvm::Constant *> Fields);

/// A slice of a new variable that starts as Array, or as Text.
llvm::Constant *staticSlice(Unit &U, GoType *T, llvm::Constant *Array);
llvm::Constant *staticBytes(Unit &U, GoType *T, StringRef Text);

} // namespace glassgo::lower

#endif
