//===- Trace.h - How a traced program tells the runtime what it does ------===//
// Tracing is compiled in, so a program built without it pays nothing. Around a
// call of an entry point, the midend fills in a TraceEvent and shows it to the
// runtime twice: before the call, and after it with the results.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_ABI_TRACE_H
#define GLASSGO_RUNTIME_ABI_TRACE_H

#include <cstdint>

namespace glassgo::abi {

enum TraceKind : uint64_t {
  TraceAlloc = 1,
  TraceSlice = 2,
  TraceMap = 4,
  TraceChan = 8,
};

enum class TraceOperation : uint64_t {
  Allocate,
  MakeSlice,
  GrowSlice,
  MakeMap,
  WriteMap,
  MakeChan,
  Send,
  Receive,
  Close,
  Select,
};

struct TraceEvent {
  TraceOperation Operation;
  const char *Name;    ///< The entry point's, without its package.
  const char *Subject; ///< What it allocates, as the source has it.
  uint64_t Arguments[7];
  uint64_t Results[3];
  uint64_t Scratch[6]; ///< The runtime's, and zero at first.
};

/// Both are void(TraceEvent *).
constexpr char TraceBeforeSymbol[] = "runtime.tracebefore";
constexpr char TraceAfterSymbol[] = "runtime.traceafter";

} // namespace glassgo::abi

#endif
