//===- Embed.h - Variables that //go:embed fills --------------------------===//
// They are static data, so they have their values before any code runs.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_EMBED_H
#define GLASSGO_FRONTEND_LOWER_EMBED_H

#include "frontend/lower/Unit.h"

namespace glassgo::lower {

/// Gives V, a package-level variable, the files that its directives name.
void embedFiles(Unit &U, check::Var *V);

} // namespace glassgo::lower

#endif
