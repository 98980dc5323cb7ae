//===- StartOrder.h - The order in which packages are initialised ---------===//

#ifndef GLASSGO_FRONTEND_PACKAGES_STARTORDER_H
#define GLASSGO_FRONTEND_PACKAGES_STARTORDER_H

#include "frontend/packages/Package.h"

namespace glassgo::packages {

/// Program is a command and all that it needs, each after its imports.
std::vector<Package *> startOrder(ArrayRef<Package *> Program);

} // namespace glassgo::packages

#endif
