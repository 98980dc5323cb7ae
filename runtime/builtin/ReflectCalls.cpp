//===- ReflectCalls.cpp - Calls whose signature is known only at run time -===//
// Package reflect sorts the values of a call into the slots and the frame of
// abi/Convention.h. What remains is the same for every signature: to move all
// the slots between memory and registers, which ReflectStubs.S does, and to put
// the frame's address before the first of them when there is a frame.
//===----------------------------------------------------------------------===//

#include "runtime/abi/Convention.h"
#include "runtime/builtin/Bytes.h"
#include <algorithm>

namespace glassgo::rt {

/// Package internal/abi's RegArgs. Results take the last slots of each kind.
struct RegArgs {
  uint64_t Ints[IntArgSlots];
  uint64_t Floats[FloatArgSlots];
  uint64_t Ptrs[IntArgSlots]; ///< The Ints again, for the collector to see.
  uint8_t ReturnIsPtr[(IntArgSlots + 7) / 8];
};

/// The slots as the stubs hold them. Results take the first of each kind.
struct Slots {
  uint64_t Floats[FloatArgSlots];
  uint64_t Ints[1 + IntArgSlots];
};
static_assert(offsetof(Slots, Ints) == 64 && sizeof(Slots) == 168 &&
              IntResultSlots == 4 && FloatResultSlots == 4);

constexpr unsigned FirstIntResult = IntArgSlots - IntResultSlots;
constexpr unsigned FirstFloatResult = FloatArgSlots - FloatResultSlots;

/// The start of what a MakeFunc function or a method value points at.
struct StubContext : FuncVal {
  void *FramePointers;
  uint64_t FrameSize;
};

using GoHandler = void(const StubContext *, void *Frame, bool *Done, RegArgs *);
GO_FUNC(callReflect, "reflect.callReflect", GoHandler);
GO_FUNC(callMethod, "reflect.callMethod", GoHandler);

extern "C" void callWithSlots(Slots *S, const FuncVal *Fn);

GO_DEFINE("runtime.reflectcall", void, reflectCall, const Type *FrameType,
          const FuncVal *Fn, void *Frame, uint32_t, uint32_t, uint32_t,
          RegArgs *Regs) {
  Slots S;
  S.Ints[0] = uintptr_t(Frame);
  std::ranges::copy(Regs->Ints, S.Ints + (FrameType->Size != 0));
  std::ranges::copy(Regs->Floats, S.Floats);
  callWithSlots(&S, Fn);
  std::copy_n(S.Ints, IntResultSlots, Regs->Ints + FirstIntResult);
  std::copy_n(S.Ints, IntResultSlots, Regs->Ptrs + FirstIntResult);
  std::copy_n(S.Floats, FloatResultSlots, Regs->Floats + FirstFloatResult);
}

extern "C" void answerStubCall(Slots *S, const StubContext *Context,
                               bool IsMethod) {
  bool HasFrame = Context->FrameSize, Done;
  RegArgs Regs;
  std::copy_n(S->Ints + HasFrame, IntArgSlots, Regs.Ints);
  std::ranges::copy(Regs.Ints, Regs.Ptrs);
  std::ranges::copy(S->Floats, Regs.Floats);
  void *Frame = HasFrame ? reinterpret_cast<void *>(S->Ints[0]) : nullptr;
  (IsMethod ? callMethod : callReflect)(Context, Frame, &Done, &Regs);
  std::copy_n(Regs.Ints + FirstIntResult, IntResultSlots, S->Ints);
  std::copy_n(Regs.Floats + FirstFloatResult, FloatResultSlots, S->Floats);
}

} // namespace glassgo::rt
