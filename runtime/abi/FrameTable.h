//===- FrameTable.h - From a code address to function, file and line ------===//
// Tracebacks, runtime.Caller and recover need to know which Go functions, the
// inlined ones too, stand behind a return address.
//
// Each compiled Go function has one record, in a section of its own that is
// SHF_LINK_ORDER to its code. So the linker drops the record with the function,
// and lays the rest end to end in address order. A record costs it only two
// relocations, because names are offsets into one string pool per object file.
//
// After the header, every number is a ULEB128:
//
//   record = header, size of the scopes in bytes, scope..., row...
//   scope  = function name, file name, caller, line
//   row    = end, scope, line
//
// A scope is the function itself, which comes first, or a call inlined into it.
// A scope is referred to by its distance in bytes from the first.
//   function name  twice its offset in the pool, plus 1 if it is artificial.
//                  As gc prints it: what lies between the first '[' and the
//                  last ']' is replaced by "...".
//   file name      its offset in the pool; a full path, which may start with
//                  one of SourceRootMarks
//   caller         0 for the function itself, else 1 + the scope that holds the
//                  call
//   line           that of the call, or of the function's declaration
// Code that a line directive puts in another file has a scope of its own.
//
// A row describes the call that ends `end` bytes after the previous row's (or
// the entry), and all the code in between. Only the last of a run of calls with
// the same scope and line needs a row.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_ABI_FRAMETABLE_H
#define GLASSGO_RUNTIME_ABI_FRAMETABLE_H

#include <cstdint>

namespace glassgo::abi {

/// Allocated, read-only and aligned to 1, so that there is no padding.
constexpr char FrameTableSection[] = "go_frames";

/// These stand for the folders of the overlay and the Go tree. A program holds
/// those in this order under the symbol, each with a NUL after it.
constexpr const char *SourceRootMarks[] = {"$OVERLAY", "$GOROOT"};
#define GO_SOURCE_ROOTS "go.sourceroots"

struct [[gnu::packed]] FrameRecord {
  uint32_t Entry;   ///< The function's address.
  uint32_t Strings; ///< The address of the pool, whose strings end in NUL.
  uint32_t CodeSize;
  uint32_t Size; ///< Of the whole record.
};

} // namespace glassgo::abi

#endif
