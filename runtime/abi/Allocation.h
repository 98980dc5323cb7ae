//===- Allocation.h - How compiled code allocates without a call ----------===//
// Small objects of one size class and one pointer mask are a kind, and each
// thread bumps through a run of free objects of every kind. Compiled code finds
// its kind's run through a cell, which the runtime fills in at start-up.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_ABI_ALLOCATION_H
#define GLASSGO_RUNTIME_ABI_ALLOCATION_H

#include <cstdint>

namespace glassgo::abi {

/// The largest object that comes from a run: its mask fits in a word.
constexpr uint64_t MaxBumpSize = 512;

/// A writable link-once variable in KindCellSection, aligned to 8.
struct KindCell {
  uint64_t Mask;
  uint32_t Size;
  uint32_t Kind; ///< Zero in the object file.
};
constexpr char KindCellSection[] = "go_kinds";

/// void *(const Type *T, uint64_t Size, const KindCell *Cell) stands for
/// newobject(T) if 0 < Size <= MaxBumpSize. Cell is null if T has no pointers.
constexpr char BumpObjectSymbol[] = "runtime.bumpobject";

} // namespace glassgo::abi

#endif
