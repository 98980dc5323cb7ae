//===- TestMain.h - The main package of a test program --------------------===//
// Package testing does all the work, given tables of the functions to call.
// We find those by their names and shapes, before anything is checked.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_PACKAGES_TESTMAIN_H
#define GLASSGO_FRONTEND_PACKAGES_TESTMAIN_H

#include "frontend/packages/Package.h"

namespace glassgo::packages {

/// The source of a command that runs the tests in Tested, which it imports by
/// their Path. Reports any test function that has the wrong shape.
std::string writeTestMain(StringRef ImportPath, ArrayRef<Package *> Tested,
                          syntax::Diagnostics &Diags);

} // namespace glassgo::packages

#endif
