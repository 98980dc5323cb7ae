//===- Frames.h - Walk a stack as Go sees it ------------------------------===//
// Frame pointers give the return addresses, and abi/FrameTable.h gives the Go
// calls behind each: one, or several if some were inlined, or none for C++.
//
// A program counter that Go code sees stands for one such call. Code lies below
// 4 GB, so the upper half of the word can say how many inlined calls to pass.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_BUILTIN_FRAMES_H
#define GLASSGO_RUNTIME_BUILTIN_FRAMES_H

#include "runtime/abi/FrameTable.h"
#include "runtime/builtin/Bytes.h"

namespace glassgo::rt {

/// A function that is running, and where it has got to.
class Call {
  const FrameRecord *Record = nullptr;
  const uint8_t *Scopes;
  uintptr_t PC;
  uint32_t Line;

  // The fields of its scope.
  uint32_t Function, File, Caller, CallerLine;
  void readScope(uint64_t At);

  const char *string(uint32_t At) const {
    return reinterpret_cast<const char *>(uintptr_t(Record->Strings) + At);
  }

public:
  Call() = default;
  /// The call that the instruction at PC belongs to, if any.
  static Call at(uintptr_t PC);
  static Call returningTo(uintptr_t Address) { return at(Address - 1); }

  explicit operator bool() const { return Record; }
  const char *function() const { return string(Function / 2); }
  /// The path of its source is Root and then Rest.
  struct Path {
    const char *Root, *Rest;
  };
  Path file() const;
  uint32_t line() const { return Line; }
  uintptr_t entry() const { return Record->Entry; }
  uintptr_t returnAddress() const { return PC + 1; }
  bool isInlined() const { return Caller; }

  /// Made by the compiler or by reflect, to pass a call on.
  bool isArtificial() const;

  /// The call that this was inlined into, if any.
  Call outer() const;
};

/// Visits the calls from the caller of frame First to the callee of frame Last,
/// or to the stack's end if that is null, for as long as Visit returns true.
template <class Visitor>
void forEachCall(const void *First, const void *Last, Visitor Visit) {
  struct Link {
    const Link *Caller;
    uintptr_t ReturnAddress;
  };
  Call Innermost;
  uintptr_t Located = 0; // A deep stack is mostly one address, over and over.
  for (auto *F = static_cast<const Link *>(First); F != Last; F = F->Caller) {
    if (F->ReturnAddress != Located)
      Innermost = Call::returningTo(Located = F->ReturnAddress);
    for (Call C = Innermost; C; C = C.outer())
      if (!Visit(C))
        return;
  }
}

} // namespace glassgo::rt

#endif
