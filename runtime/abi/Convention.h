//===- Convention.h - How every Go function is called ---------------------===//
// Go calls, closures, reflect.Call and the C++ runtime share one convention,
// which can be computed from a type descriptor by reflect's own rule.
//
// Each value, from the receiver on, is flattened to a slot per field, if it
// holds no array of two or more elements and all of it fits in the slots that
// are left. Otherwise it goes in a frame that the caller owns: arguments first,
// each at its alignment, then results from the next multiple of 8. If that
// frame is not empty, its address is passed before everything else, in an
// integer slot that the limit below does not count.
//
// LLVM's swiftcc names the slots. Integers go in rdi, rsi, rdx, rcx, r8 and r9,
// then on the stack, and return in rax, rdx, rcx and r8. Floats use xmm0 up.
// A call through a func value passes that value in r13 (swiftself). Only the
// low bits of a narrow integer are defined, and only the lowest bit of a bool,
// though compiled Go always passes a bool as a whole byte.
//
// So a swiftcall C++ function is a Go function, if it takes and returns only
// scalars and structs of up to four full words, within the limits below.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_ABI_CONVENTION_H
#define GLASSGO_RUNTIME_ABI_CONVENTION_H

#define GLASSGO_BUILD_INFO "go.buildinfo" // An asm label must be a literal.

namespace glassgo::abi {

constexpr unsigned IntArgSlots = 12;
constexpr unsigned FloatArgSlots = 8;
constexpr unsigned IntResultSlots = 4;
constexpr unsigned FloatResultSlots = 4;

/// Defined with package main: runs every package's initialisers, in order.
constexpr char InitSymbol[] = "go.init";
constexpr char MainSymbol[] = "main.main";
/// Likewise: the text of debug.ReadBuildInfo, as a C string.
constexpr char BuildInfoSymbol[] = GLASSGO_BUILD_INFO;

/// Zeroes the stack that the caller's next callee will have for its frame.
constexpr char ScrubSymbol[] = "runtime.scrubstack";
/// void (void *To, const void *From, uint64_t Size), for any overlap.
constexpr char MemmoveSymbol[] = "runtime.memmove";

constexpr char ZerobaseSymbol[] = "runtime.zerobase";
constexpr char ZeroValSymbol[] = "runtime.zeroVal";
/// The numbers 0 to 255 as words, for boxing them without an allocation.
constexpr char SmallIntsSymbol[] = "runtime.staticuint64s";

} // namespace glassgo::abi

#endif
