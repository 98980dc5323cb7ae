//===- Annotations.h - What the frontend writes in the IR for later phases ===//
// The phases meet only through LLVM modules. These are the names of the
// attributes and metadata that carry Go's facts from one to the next.
//
// Positions travel as debug locations, which every call has. A subprogram has
// the function's Go name, and is artificial if the compiler made the function:
// tracebacks and recover skip those.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_ABI_ANNOTATIONS_H
#define GLASSGO_RUNTIME_ABI_ANNOTATIONS_H

namespace glassgo::abi::note {

// On a call of an entry point that Allocates, one of:

/// The name of the variable that the allocation holds.
constexpr char Variable[] = "go.variable";
/// The source text of the expression that allocates.
constexpr char Expression[] = "go.expression";

// On a call of newobject; for one element, of makeslice and growslice; and for
// one bucket, of makemap:

/// The size in bytes, in decimal.
constexpr char Size[] = "go.size";
/// A bit for each word that is a pointer, in decimal, if there are at most 64
/// words or no pointers. A memmove that copies no pointer has it too.
constexpr char PointerMask[] = "go.mask";

/// On the parameter that is the caller's frame (see Convention.h): the offset
/// of its results, in decimal.
constexpr char Frame[] = "go.frame";

/// On a function without a body: //go:noescape promises that it keeps none of
/// its arguments.
constexpr char NoEscape[] = "go.noescape";
/// On a function: its uintptr arguments may be pointers, which escape.
constexpr char UintptrEscapes[] = "go.uintptrescapes";

/// Named metadata with a !{!"symbol", !"target"} for each //go:linkname on
/// something that the module defines or mentions.
constexpr char Linknames[] = "go.linknames";

/// Metadata on a load of a method's address from an itab:
/// !{!"interface type", !"method"}.
constexpr char ITabMethod[] = "go.method";
/// An itab's symbol is this, its type, a comma and its interface type.
constexpr char ITabPrefix[] = "go:itab.";

/// Metadata on a descriptor, once for each method: !{i64 offset of its
/// abi::Method, !"name signature", i1 whether it is exported}.
constexpr char MethodSlot[] = "go.slot";
/// Named metadata with a !{!"name signature"} for each call of an interface's
/// method, and a !{AnyExportedMethod} for each look-up through reflect.
constexpr char MethodUses[] = "go.uses";
constexpr char AnyExportedMethod[] = "*";

} // namespace glassgo::abi::note

#endif
