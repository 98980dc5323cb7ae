//===- EntryPoints.h - The vocabulary of EntryPoints.def ------------------===//

#ifndef GLASSGO_RUNTIME_ABI_ENTRYPOINTS_H
#define GLASSGO_RUNTIME_ABI_ENTRYPOINTS_H

#include "runtime/abi/Layouts.h"

namespace glassgo::abi {

/// What the optimiser may assume about an entry point.
enum EntryFacts : unsigned {
  Plain = 0,
  Allocates = 1,     ///< Its calls are described for escape analysis.
  Private = 2,       ///< It returns, and touches no memory that Go can see.
  Reads = 4,         ///< It returns, and writes nothing.
  Panics = 8,        ///< It never returns, and is rarely called.
  ReturnsTwice = 16, ///< As setjmp does.
};

} // namespace glassgo::abi

#endif
