//===- BuildInfo.h - What a program knows of how it was built -------------===//

#ifndef GLASSGO_DRIVER_BUILDINFO_H
#define GLASSGO_DRIVER_BUILDINFO_H

#include "driver/Workspace.h"

namespace glassgo::driver {

/// The text that debug.ParseBuildInfo reads.
std::string describeBuild(Workspace &Source, Package &Main);

} // namespace glassgo::driver

#endif
