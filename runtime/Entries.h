//===- Entries.h - Declare runtime functions under Go's names -------------===//
// Define an entry point qualified, as in `void rt::chanClose(Hchan *C) {...}`,
// so that a signature which differs from the table's fails to compile.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_ENTRIES_H
#define GLASSGO_RUNTIME_ENTRIES_H

#include "runtime/abi/EntryPoints.h"
#include <type_traits>

/// Declares a function that has Go's calling convention and the given symbol.
/// Either C++ or Go may define it.
#define GO_FUNC(Name, Symbol, ...)                                             \
  __attribute__((swiftcall)) std::type_identity_t<__VA_ARGS__> Name asm(Symbol)

namespace glassgo::rt {
using namespace abi;

#define GO_ENTRY(Name, Symbol, Signature, Facts, Escapes)                      \
  GO_FUNC(Name, Symbol, Signature);
#include "runtime/abi/EntryPoints.def"

/// Calls a func value.
template <class Result, class... Params>
[[gnu::always_inline]] inline Result callFunc(const FuncVal *F,
                                              Params... Args) {
  using Code = __attribute__((swiftcall)) Result(
      Params..., const FuncVal *__attribute__((swift_context)));
  return reinterpret_cast<Code *>(F->fn)(Args..., F);
}

} // namespace glassgo::rt

#endif
