//===- Names.h - What the linker and reflect call things ------------------===//
// Symbols are gc's, so that listings and tracebacks read as Go and
// //go:linkname finds its target. Unlike gc's, they spell type arguments out.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_NAMES_H
#define GLASSGO_FRONTEND_LOWER_NAMES_H

#include "frontend/lower/GoType.h"

namespace glassgo::lower {

/// `path.Name`, for something declared in the package with that import path.
std::string qualify(StringRef Path, const llvm::Twine &Name);

/// `[int,main.T]`, or nothing if there are no arguments.
std::string typeArgumentsSymbol(TypeTable &Types, ArrayRef<check::Type *> Args);

/// The same text for identical types, and only for them. T is not an alias.
std::string typeSymbol(TypeTable &Types, check::Type *T);

/// `main.T.M` or `main.(*T).M`.
std::string methodSymbol(GoType *Receiver, const check::Func *Method);

/// What `%T` prints.
std::string reflectName(TypeTable &Types, GoType *T);

} // namespace glassgo::lower

#endif
