//===- Panic.cpp - defer, panic, recover and Goexit -----------------------===//
// A goroutine keeps a list of its functions that have defer statements, each
// with its own list of calls. A panic makes those calls on top of the stack as
// it stands, so a traceback still shows where it began. Only a recovery
// unwinds: it jumps back into deferenter, which saved the registers as setjmp
// does.
//
// A panic in a deferred call may be recovered inside that call, and the older
// panic then goes on. But once it reaches the function whose calls the older
// one was making, it has overtaken it, and one recovery ends both. A Goexit
// that was overtaken starts again instead.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Panic.h"
#include "runtime/builtin/Frames.h"
#include "runtime/sched/Goroutine.h"

namespace glassgo::rt {

std::atomic<uint32_t> NumPanicking;

namespace {
/// The meaning of DeferFrame::resume.
struct Resumption {
  uintptr_t RBX, RBP, R12, R13, R14, R15, RSP, PC;
};
static_assert(sizeof(Resumption) <= sizeof(DeferFrame::resume));
} // namespace

[[gnu::naked]] bool rt::deferEnter(DeferFrame *) {
  asm("movq %%rbx, %c[Saved](%%rdi)\n"
      "movq %%rbp, %c[Saved]+8(%%rdi)\n"
      "movq %%r12, %c[Saved]+16(%%rdi)\n"
      "movq %%r13, %c[Saved]+24(%%rdi)\n"
      "movq %%r14, %c[Saved]+32(%%rdi)\n"
      "movq %%r15, %c[Saved]+40(%%rdi)\n"
      "leaq 8(%%rsp), %%rax\n"
      "movq %%rax, %c[Saved]+48(%%rdi)\n"
      "movq (%%rsp), %%rax\n"
      "movq %%rax, %c[Saved]+56(%%rdi)\n"
      "movq $0, %c[Top](%%rdi)\n"
      "movq %%gs:%c[Current], %%rax\n"
      "movq %c[Defers](%%rax), %%rcx\n"
      "movq %%rcx, %c[Link](%%rdi)\n"
      "movq %%rdi, %c[Defers](%%rax)\n"
      "xorl %%eax, %%eax\n"
      "ret"
      :
      : [Saved] "i"(offsetof(DeferFrame, resume)),
        [Top] "i"(offsetof(DeferFrame, top)),
        [Link] "i"(offsetof(DeferFrame, link)),
        [Current] "i"(offsetof(ThreadLocals, Current)),
        [Defers] "i"(offsetof(Goroutine, Defers)));
}

/// Makes Frame's call of deferenter return again.
[[noreturn]] static void resume(DeferFrame *Frame) {
  auto *Saved = reinterpret_cast<const Resumption *>(Frame->resume);
  disablePreemption();
  unwindStackTo(Saved->RSP);
  asm volatile("movq (%0), %%rbx\n"
               "movq 8(%0), %%rbp\n"
               "movq 16(%0), %%r12\n"
               "movq 24(%0), %%r13\n"
               "movq 32(%0), %%r14\n"
               "movq 40(%0), %%r15\n"
               "movq 48(%0), %%rsp\n"
               "decl %%gs:%c1\n"
               "jmpq *56(%0)"
               :
               : "D"(Saved), "i"(offsetof(ThreadLocals, PreemptOff)), "a"(true)
               : "memory");
  std::unreachable();
}

[[gnu::always_inline]] static void callNext(DeferFrame *Frame) {
  const FuncVal *Fn = Frame->top->fn;
  Frame->top = Frame->top->link;
  if (!Fn)
    panicNil();
  callFunc<void>(Fn);
}

void rt::deferReturn(DeferFrame *Frame) {
  while (Frame->top)
    callNext(Frame);
  deferUnlink(Frame);
}

/// Makes deferred calls until one recovers, or none is left.
[[gnu::noinline]] static void runDeferred(Goroutine *G, Panic &P) {
  P.Frame = __builtin_frame_address(0);
  for (; (P.Running = G->Defers); G->Defers = P.Running->link) {
    for (; P.Survivor && P.Survivor->Running == P.Running;
         P.Survivor = P.Survivor->Survivor)
      P.EndsGoroutine |= P.Survivor->EndsGoroutine;
    while (P.Running->top) {
      callNext(P.Running);
      if (P.IsRecovered)
        return;
    }
  }
}

GO_DEFINE("runtime.unwind", void, unwind, Eface Value, bool IsGoexit) {
  Goroutine *G = currentGoroutine();
  Panic P{.Value = Value,
          .Link = G->Panics,
          .Survivor = G->Panics,
          .IsGoexit = IsGoexit,
          .EndsGoroutine = IsGoexit};
  if (!G->Panics)
    ++NumPanicking;
  G->Panics = &P;
  runDeferred(G, P);
  if (!P.IsRecovered && !IsGoexit)
    crash(&P);

  if (!(G->Panics = IsGoexit ? nullptr : P.Survivor))
    --NumPanicking;
  if (IsGoexit)
    exitGoroutine();
  if (P.EndsGoroutine)
    unwind({}, /*IsGoexit=*/true);
  resume(P.Running);
}

/// Whether the function that asks was itself deferred: whether it is the only
/// one that the program wrote between here and the panic's call.
[[gnu::noinline]] static bool isCalledBy(const Panic &P) {
  unsigned Written = 0;
  forEachCall(__builtin_frame_address(0), P.Frame, [&](const Call &C) {
    Written += !C.isArtificial();
    return Written <= 1;
  });
  return Written == 1;
}

Eface rt::goRecover() {
  Panic *P = currentGoroutine()->Panics;
  if (!P || P->IsGoexit || P->IsRecovered || !isCalledBy(*P))
    return {};
  P->IsRecovered = true;
  return P->Value;
}

GO_FUNC(raisePlain, "runtime.panicPlain", void(String Message));
GO_FUNC(raiseRuntime, "runtime.panicRuntime", void(String Message));

void panicPlain(const char *Message) {
  raisePlain(toString(Message));
  std::unreachable();
}

void panicRuntime(const char *Message) {
  raiseRuntime(toString(Message));
  std::unreachable();
}

} // namespace glassgo::rt
