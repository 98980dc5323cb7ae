//===- Godebug.h - The GODEBUG settings that a program starts with --------===//

#ifndef GLASSGO_FRONTEND_PACKAGES_GODEBUG_H
#define GLASSGO_FRONTEND_PACKAGES_GODEBUG_H

#include "frontend/packages/ModFile.h"

namespace glassgo::packages {

/// The defaults, as `name=value,...`, of a command that is built under a go.mod
/// or a go.work, or under neither. The //go:debug lines of Own count too.
std::string defaultGodebug(const ModFile *Governor, ArrayRef<Package *> Own,
                           StringRef LibraryFolder, syntax::SourceMap &Sources,
                           syntax::Diagnostics &Diags);

} // namespace glassgo::packages

#endif
