//===- Signals.cpp - Faults, preemption and package os/signal -------------===//
// The handler runs on the thread's signal stack and does little itself. To turn
// a fault into a panic, or to preempt a goroutine, it edits the interrupted
// registers so that the goroutine seems to have called a function.
//
// For a preemption it first copies the kernel's record of all registers to the
// goroutine's stack, where the collector finds it. The goroutine goes on later,
// in any thread, by returning from the signal a second time with that copy. So
// compiled code has no polls, and a loop without calls needs no thread of its
// own.
//===----------------------------------------------------------------------===//

#include "runtime/os/Signals.h"
#include "runtime/sched/Scheduler.h"
#include <bit>
#include <csignal>
#include <cstring>
#include <ucontext.h>

namespace glassgo::rt {
namespace {

constexpr int NumSignals = 64;
constexpr int PreemptSignal = SIGURG;

template <class... Signals> constexpr uint64_t setOf(Signals... S) {
  return ((uint64_t(1) << (S - 1)) | ...);
}

constexpr uint64_t Faults = setOf(SIGSEGV, SIGBUS, SIGFPE);
/// These end the program with a traceback, unless it asked for them.
constexpr uint64_t Crashes =
    Faults | setOf(SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGSTKFLT, SIGSYS);
/// These would end a C program, and do nothing to a Go program. The last are
/// the real-time signals that libc does not keep for itself.
constexpr uint64_t Harmless =
    setOf(SIGUSR1, SIGUSR2, SIGPIPE, SIGALRM, SIGXCPU, SIGXFSZ, SIGVTALRM,
          SIGPROF, SIGIO, SIGPWR) |
    ~lowBits(34);
/// The runtime cannot do without its handler for these.
constexpr uint64_t Essential = Faults | setOf(PreemptSignal);
constexpr uint64_t AlwaysHandled = Crashes | Harmless | Essential;

uint64_t NormalMask;

// What package os/signal has asked for, and has yet to be given.
std::atomic<uint64_t> Wanted, Ignored, Pending;
std::atomic<uint64_t> IgnoredAtStart;
std::atomic<uint32_t> Arrivals;
std::atomic<int> NumDelivering; ///< Handlers that may yet add to Pending.
std::atomic<bool> ReceiverIsIdle = true;
std::atomic<int> SigsysExcuses;

void setMask(uint64_t Mask, uint64_t *Old = nullptr) {
  systemCall(SYS_rt_sigprocmask, SIG_SETMASK, &Mask, Old, sizeof Mask);
}

stack_t signalStack() {
  Thread &T = currentThread();
  return {.ss_sp = T.SignalStack, .ss_size = sizeof T.SignalStack};
}

/// Has the thread call Fn, with its stack pointer just under SP. The return
/// address is one past the interrupted instruction's start, so that a traceback
/// finds that instruction's line as it finds a call's.
template <class... Words>
void injectCall(greg_t *Registers, uintptr_t SP, void (*Fn)(Words...),
                std::type_identity_t<Words>... Arguments) {
  auto *Top = reinterpret_cast<greg_t *>(SP & -16) - 1;
  *Top = Registers[REG_RIP] + 1;
  Registers[REG_RSP] = greg_t(Top);
  Registers[REG_RIP] = greg_t(Fn);
  const int Order[] = {REG_RDI, REG_RSI, REG_RDX, REG_RCX}, *Next = Order;
  ((Registers[*Next++] = greg_t(Arguments)), ...);
}

/// A goroutine as the signal found it. The vector registers follow.
struct alignas(64) Interrupted {
  /// Holds all of the kernel's ucontext, which is shorter than libc's.
  alignas(16) char Context[offsetof(ucontext_t, uc_sigmask) + 8];
  /// An object that bump has just taken is still in the upper bits of a word.
  uint64_t Unpacked[REG_RSP];

  ucontext_t &context() { return *reinterpret_cast<ucontext_t *>(Context); }
};

uint64_t vectorStateSize(const ucontext_t &Context) {
  auto &Tail = *(
      reinterpret_cast<const _fpx_sw_bytes *>(Context.uc_mcontext.fpregs + 1) -
      1);
  return Tail.magic1 == FP_XSTATE_MAGIC1 ? Tail.extended_size
                                         : sizeof *Context.uc_mcontext.fpregs;
}

[[noreturn]] void yieldAndReturn(Interrupted *State) {
  switchGoroutine(continueOrYield);
  blockSignals(); // Returning unblocks them.
  State->context().uc_stack = signalStack();
  unwindStackTo(State->context().uc_mcontext.gregs[REG_RSP]);
  asm volatile("movq %0, %%rsp\n\tsyscall" ::"r"(State), "a"(SYS_rt_sigreturn)
               : "memory");
  std::unreachable();
}

/// Returns the segment that the goroutine is on afterwards.
Segment *injectYield(ucontext_t &Context, Segment *Stack) {
  constexpr uint64_t RedZone = 128, RoomForCalls = 256;
  greg_t *Registers = Context.uc_mcontext.gregs;
  uint64_t VectorSize = vectorStateSize(Context);
  uint64_t Size = sizeof(Interrupted) + alignUp(VectorSize, 64);
  uintptr_t Top = Registers[REG_RSP] - RedZone;
  if (Top < Stack->limit() + Size + RoomForCalls) {
    Stack->LeftAt = Top & -WordSize;
    Stack = nextSegment(Stack, Size + RoomForCalls);
    Top = Stack->Top;
  }
  auto *State = reinterpret_cast<Interrupted *>((Top - Size) & -64);
  memcpy(State->Context, &Context, sizeof State->Context);
  State->context().uc_mcontext.fpregs = static_cast<fpregset_t>(
      memcpy(State + 1, Context.uc_mcontext.fpregs, VectorSize));
  for (unsigned I = 0; I < std::size(State->Unpacked); ++I)
    State->Unpacked[I] = uint64_t(Registers[I]) >> RunCountBits;
  injectCall(Registers, uintptr_t(State), yieldAndReturn, State);
  return Stack;
}

/// Returns false if package os/signal does not want it.
bool deliver(int Signal) {
  ++NumDelivering;
  bool IsWanted = Wanted & setOf(Signal);
  if (IsWanted) {
    Pending |= setOf(Signal);
    ++Arrivals;
    futexWake(Arrivals);
  }
  --NumDelivering;
  return IsWanted;
}

/// Stack is the interrupted segment, if any. Returns the one to go on with.
[[gnu::noinline]] Segment *handle(int Signal, siginfo_t &Info,
                                  ucontext_t &Context, Segment *Stack) {
  greg_t *Registers = Context.uc_mcontext.gregs;
  uintptr_t SP = Registers[REG_RSP], PC = Registers[REG_RIP];
  bool MayCall = Stack && Stack->contains(SP) && !locals().PreemptOff &&
                 !isSwitchingStacks(PC);
  bool WasSent = Info.si_code <= 0;
  uint64_t Bit = setOf(Signal);

  if (Signal == PreemptSignal && Info.si_code == SI_TKILL) {
    makeOwedCall();
    if (MayCall && (World != WorldRunning || currentThread().P->SliceExpired))
      return injectYield(Context, Stack);
  } else if (Bit & Faults && !WasSent && MayCall) {
    injectCall(Registers, SP, panicFault, Signal, Info.si_code,
               uintptr_t(Info.si_addr), PC);
  } else if ((WasSent || !(Bit & Crashes) || Signal == SIGQUIT) &&
             deliver(Signal)) {
    // The program has it.
  } else if (!(Bit & (AlwaysHandled | Ignored))) {
    // It came just as the handler was removed. Let it have its usual effect.
    systemCall(SYS_kill, systemCall(SYS_getpid), Signal);
  } else if (Bit & Crashes && !(Bit & Ignored && WasSent) &&
             !(Signal == SIGSYS && SigsysExcuses)) {
    // The handler's frame record leads on to the interrupted function's.
    dieOfSignal(Signal);
  }
  return Stack;
}

/// The stack limit means nothing on the signal stack, so it is lifted first.
[[gnu::no_split_stack]] void onSignal(int Signal, siginfo_t *Info,
                                      void *Context) {
  Segment *Stack = locals().Stack;
  uintptr_t Limit;
  asm volatile("movq %%fs:0x70, %0" : "=r"(Limit));
  locals().Stack = nullptr;
  setStackLimit(0);
  Segment *After =
      handle(Signal, *Info, *static_cast<ucontext_t *>(Context), Stack);
  locals().Stack = After;
  setStackLimit(After == Stack ? Limit : uintptr_t(After) + Segment::Reserve);
}

enum class Action { Default, Ignore, Handle };

void install(int Signal, Action New) {
  struct sigaction Setting{};
  if (New == Action::Handle)
    Setting.sa_sigaction = onSignal;
  else
    Setting.sa_handler = New == Action::Ignore ? SIG_IGN : SIG_DFL;
  Setting.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  sigfillset(&Setting.sa_mask);
  sigaction(Signal, &Setting, nullptr);
}

void setAction(int Signal, Action New) {
  onSystemStack([=] { install(Signal, New); });
}

bool isSignal(uint32_t Signal) { return Signal - 1 < NumSignals; }

} // namespace

void initSignals() {
  // As under nohup, these stay ignored until the program asks for them.
  for (int Signal : {SIGHUP, SIGINT})
    if (struct sigaction Old;
        !sigaction(Signal, nullptr, &Old) && Old.sa_handler == SIG_IGN)
      Ignored = IgnoredAtStart |= setOf(Signal);
  setMask(~uint64_t(0), &NormalMask);
  NormalMask &=
      ~(Crashes | Essential | setOf(SIGHUP, SIGINT, SIGTERM, SIGCHLD));
  for (int Signal = 1; Signal <= NumSignals; ++Signal)
    if (setOf(Signal) & AlwaysHandled)
      install(Signal, Action::Handle);
}

void enableSignals() {
  stack_t Stack = signalStack();
  systemCall(SYS_sigaltstack, &Stack, 0);
  unblockSignals();
}

void blockSignals() { setMask(~uint64_t(0)); }
void unblockSignals() { setMask(NormalMask); }

void dropHandlers() {
  static constexpr uint64_t DefaultAction[4] = {};
  uint64_t Handled = ((AlwaysHandled | Wanted) & ~Ignored) | Essential;
  for (int Signal = 1; Signal <= NumSignals; ++Signal)
    if (setOf(Signal) & Handled)
      systemCall(SYS_rt_sigaction, Signal, DefaultAction, 0, sizeof Handled);
}

void preempt(Thread &T) {
  if (int Id = T.Id)
    systemCall(SYS_tgkill, systemCall(SYS_getpid), Id, PreemptSignal);
}

GO_DEFINE("os/signal.signal_enable", void, wantSignal, uint32_t Signal) {
  if (!isSignal(Signal))
    return;
  Wanted |= setOf(Signal);
  Ignored &= ~setOf(Signal);
  setAction(Signal, Action::Handle);
}

GO_DEFINE("os/signal.signal_disable", void, unwantSignal, uint32_t Signal) {
  if (!isSignal(Signal))
    return;
  uint64_t Bit = setOf(Signal);
  if (Wanted & Bit & ~AlwaysHandled)
    setAction(Signal, Bit & IgnoredAtStart ? Action::Ignore : Action::Default);
  Wanted &= ~Bit;
}

GO_DEFINE("os/signal.signal_ignore", void, ignoreSignal, uint32_t Signal) {
  if (!isSignal(Signal))
    return;
  Ignored |= setOf(Signal);
  Wanted &= ~setOf(Signal);
  if (!(setOf(Signal) & Essential))
    setAction(Signal, Action::Ignore);
}

GO_DEFINE("os/signal.signal_ignored", bool, isIgnored, uint32_t Signal) {
  return isSignal(Signal) && Ignored & setOf(Signal);
}

GO_DEFINE("os/signal.signal_recv", uint32_t, receiveSignal) {
  for (;;) {
    uint32_t Seen = Arrivals;
    if (uint64_t Set = Pending) {
      ReceiverIsIdle = false;
      Pending &= ~(Set & -Set);
      return std::countr_zero(Set) + 1;
    }
    ReceiverIsIdle = true;
    runBlocking([Seen] { futexWait(Arrivals, Seen); });
  }
}

GO_DEFINE("os/signal.signalWaitUntilIdle", void, awaitDelivery) {
  while (NumDelivering || Pending || !ReceiverIsIdle)
    switchGoroutine(yield);
}

/// A write to standard output or error has found the pipe closed.
GO_DEFINE("os.sigpipe", void, dieOfBrokenPipe) {
  if ((Wanted | Ignored) & setOf(SIGPIPE))
    return;
  setAction(SIGPIPE, Action::Default);
  onSystemStack([] { raise(SIGPIPE); });
}

GO_DEFINE("os.ignoreSIGSYS", void, excuseSigsys) { ++SigsysExcuses; }
GO_DEFINE("os.restoreSIGSYS", void, unexcuseSigsys) { --SigsysExcuses; }

} // namespace glassgo::rt
