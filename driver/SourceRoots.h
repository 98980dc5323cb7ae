//===- SourceRoots.h - Library code that does not say where it lies -------===//
// Code carries the paths of its source, for tracebacks. The library is compiled
// before anyone knows where glassgo will be installed, so its paths start with
// a mark such as `$GOROOT` in place of a folder. A command says what the marks
// stand for, and whatever people read has the folders put back.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_SOURCEROOTS_H
#define GLASSGO_DRIVER_SOURCEROOTS_H

#include "midend/Midend.h"

namespace glassgo::driver {

/// The folder for each of abi::SourceRootMarks, with a NUL after it.
std::string sourceRoots();

void hideSourceRoots(llvm::Module &M);
void revealSourceRoots(llvm::Module &M, midend::Result &Findings);

} // namespace glassgo::driver

#endif
