//===- Dependencies.h - The other modules of a build, and their folders ---===//

#ifndef GLASSGO_FRONTEND_PACKAGES_DEPENDENCIES_H
#define GLASSGO_FRONTEND_PACKAGES_DEPENDENCIES_H

#include "frontend/packages/Module.h"

namespace glassgo::packages {

/// What the Own modules need, directly or not, whether or not it is on this
/// machine. Governor is their go.work, or the go.mod of the only one.
std::vector<Module> dependencies(const ModFile &Governor, ArrayRef<ModFile> Own,
                                 syntax::SourceMap &Sources,
                                 syntax::Diagnostics &Diags);

} // namespace glassgo::packages

#endif
