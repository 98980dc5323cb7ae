//===- Traceback.cpp - Print stacks, and end a program that failed --------===//
// The format is gc's, which people and tools both read, except that a
// function's arguments are not known. A report is written on the system stack,
// by the first thread to fail, and needs no memory.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Frames.h"
#include "runtime/builtin/Panic.h"
#include "runtime/builtin/Print.h"
#include "runtime/sched/Bubbles.h"
#include <algorithm>
#include <csignal>
#include <utility>

namespace glassgo::rt {

// How much to show.

namespace {
enum class Detail { Unset, None, Single, All, System, Crash };
} // namespace

static Detail RequestedDetail;

static Detail parseDetail(std::string_view Text) {
  if (Text == "none" || Text == "0")
    return Detail::None;
  if (Text == "all" || Text == "1")
    return Detail::All;
  if (Text == "system" || Text == "2")
    return Detail::System;
  return Text == "crash" ? Detail::Crash : Detail::Single;
}

/// The program may ask for more than GOTRACEBACK gives, but not for less.
static Detail detail() {
  const char *Setting = startupVariable("GOTRACEBACK");
  return std::max(parseDetail(Setting ? Setting : ""), RequestedDetail);
}

GO_DEFINE("runtime/debug.SetTraceback", void, setTraceback, String Level) {
  RequestedDetail = parseDetail(toView(Level));
}

// Stacks.

static void printPosition(Printer &Out, const Call &C) {
  auto [Root, File] = C.file();
  Out << "\n\t" << Root << File << ":" << C.line();
  if (!C.isInlined())
    Out << " +" << Hex{uint32_t(C.returnAddress()) - C.entry()};
  Out << "\n";
}

/// Visits the calls that a reader wants: not the runtime's private ones, except
/// for a panic that is running the deferred calls shown above it.
template <class Visitor>
static void forEachShown(const void *Frame, Visitor Visit) {
  constexpr std::string_view Runtime = "runtime.";
  bool ShowsAll = detail() >= Detail::System, IsFirst = true;
  forEachCall(Frame, nullptr, [&](const Call &C) {
    std::string_view Name = C.function();
    bool IsPrivate = Name.starts_with(Runtime) && Name[Runtime.size()] >= 'a';
    if (Name == "runtime.gopanic" && !IsFirst)
      Name = "panic";
    else if (!ShowsAll && (IsPrivate || C.isArtificial()))
      return true;
    IsFirst = false;
    Visit(Name, C);
    return true;
  });
}

static void printCalls(Printer &Out, const void *Frame) {
  constexpr uint64_t KeptAtEachEnd = 50;
  uint64_t Total = 0, Seen = 0;
  forEachShown(Frame, [&](std::string_view, const Call &) { ++Total; });
  forEachShown(Frame, [&](std::string_view Name, const Call &C) {
    if (++Seen <= KeptAtEachEnd || Seen + KeptAtEachEnd > Total)
      printPosition(Out << Name
                        << (C.isInlined() || Name == "panic" ? "(...)" : "()"),
                    C);
    else if (Seen == KeptAtEachEnd + 1)
      Out << "..." << Total - 2 * KeptAtEachEnd << " frames elided...\n";
  });
}

static void printGoroutine(Printer &Out, const Goroutine &G, const char *State,
                           const void *Frame) {
  Out << "goroutine " << G.Id << " [" << State;
  if (G.IsIdle && G.WaitReason)
    Out << " (durable)";
  if (G.LockedThread)
    Out << ", locked to thread";
  if (G.Within)
    Out << ", synctest bubble " << G.Within->Id;
  Out << "]:\n";
  printCalls(Out, Frame);
  Call Creator = Call::returningTo(G.CreatorPC);
  if (G.Id == 1 || !Creator)
    return;
  Out << "created by " << Creator.function();
  if (G.ParentId)
    Out << " in goroutine " << G.ParentId;
  printPosition(Out, Creator);
}

/// A tail call would pop the frame that the walk starts from.
[[gnu::noinline, clang::disable_tail_calls]] static void
printOwnStack(Printer &Out) {
  printGoroutine(Out, *currentGoroutine(), "running",
                 __builtin_frame_address(0));
}

/// The world must be stopped.
static void printOtherStacks(Printer &Out) {
  forEachGoroutine([&](const Goroutine &G) {
    if (&G == currentGoroutine() || G.IsSystem)
      return;
    const char *State = G.IsInSyscall ? "syscall" : "runnable";
    printGoroutine(Out << "\n", G, G.WaitReason ? G.WaitReason : State,
                   G.Saved ? &G.Saved->RBP : nullptr);
  });
}

GO_DEFINE("runtime.Stack", int64_t, formatStacks, Slice Buffer, bool All) {
  Printer Out({static_cast<char *>(Buffer.array), size_t(Buffer.len)});
  printOwnStack(Out);
  if (All)
    withWorldStopped([&] { printOtherStacks(Out); });
  return Out.size();
}

// Failing.

static std::atomic<Thread *> Reporter;
static std::atomic<int64_t> CrashFile = -1;

GO_DEFINE("runtime.setCrashFD", int64_t, setCrashFile, int64_t File) {
  return CrashFile.exchange(File);
}

static void writeReport(const char *Text, uint64_t Length) {
  writeError(Text, Length);
  if (CrashFile >= 0)
    systemCall(SYS_write, CrashFile.load(), Text, Length);
}

/// Runs on the system stack.
template <class Heading>
[[noreturn]] static void report(bool IsWorldStopped, Heading PrintHeading) {
  constexpr int Status = 2;
  Thread *First = nullptr;
  if (!Reporter.compare_exchange_strong(First, locals().Self)) {
    while (First != locals().Self)
      sleepThread(Second);
    exitProcess(Status); // The report itself has failed.
  }

  char Buffer[4 * KB];
  Printer Out(Buffer, writeReport);
  PrintHeading(Out);
  Out.flush();
  if (detail() != Detail::None) {
    if (currentGoroutine())
      printOwnStack(Out << "\n");
    if (IsWorldStopped)
      printOtherStacks(Out);
    Out.flush();
  }
  if (detail() == Detail::Crash) {
    signal(SIGABRT, SIG_DFL);
    raise(SIGABRT);
  }
  exitProcess(Status);
}

template <class Heading> [[noreturn]] static void fail(Heading PrintHeading) {
  onSystemStack([&] { report(!currentGoroutine(), PrintHeading); });
  std::unreachable();
}

GO_DEFINE("runtime.fatal", void, fatalString, String Message) {
  fail(
      [&](Printer &Out) { Out << "fatal error: " << toView(Message) << "\n"; });
}
GO_ALIAS("runtime.throw", "runtime.fatal");
GO_ALIAS("sync.fatal", "runtime.fatal");
GO_ALIAS("sync.throw", "runtime.fatal");
GO_ALIAS("internal/sync.fatal", "runtime.fatal");
GO_ALIAS("internal/sync.throw", "runtime.fatal");
GO_ALIAS("crypto/rand.fatal", "runtime.fatal");
GO_ALIAS("crypto/internal/sysrand.fatal", "runtime.fatal");
GO_ALIAS("crypto/internal/fips140.fatal", "runtime.fatal");

static const char *describeSignal(int Signal) {
  switch (Signal) {
  case SIGQUIT:
    return "SIGQUIT: quit";
  case SIGILL:
    return "SIGILL: illegal instruction";
  case SIGTRAP:
    return "SIGTRAP: trace trap";
  case SIGABRT:
    return "SIGABRT: abort";
  case SIGBUS:
    return "SIGBUS: bus error";
  case SIGFPE:
    return "SIGFPE: floating-point exception";
  case SIGSEGV:
    return "SIGSEGV: segmentation violation";
  case SIGSTKFLT:
    return "SIGSTKFLT: stack fault";
  default:
    return "SIGSYS: bad system call";
  }
}

void dieOfSignal(int Signal) {
  fail([&](Printer &Out) { Out << describeSignal(Signal) << "\n"; });
}

void fatal(const char *Message) {
  fatalString(toString(Message));
  std::unreachable();
}

static void printSignal(Printer &Out, int Signal, int Code, uintptr_t Address,
                        uintptr_t PC) {
  Out << "[signal " << describeSignal(Signal) << " code=" << Hex{uint64_t(Code)}
      << " addr=" << Hex{Address} << " pc=" << Hex{PC} << "]\n";
}

GO_FUNC(panicAtAddress, "runtime.sigpanic", void(uintptr_t Address));

void panicFault(int Signal, int Code, uintptr_t Address, uintptr_t PC) {
  constexpr uintptr_t NilPageSize = 4 * KB;
  if (Signal == SIGFPE)
    panicDivide();
  if (Address < NilPageSize && Code != SI_KERNEL)
    panicNil();
  if (currentGoroutine()->PanicsOnFault)
    panicAtAddress(Address);
  fail([&](Printer &Out) {
    Out << "unexpected fault address " << Hex{Address}
        << "\nfatal error: fault\n";
    printSignal(Out, Signal, Code, Address, PC);
  });
}

/// Nil is checked for, not trapped, but the report is the one people know.
static void printNilDereference(Printer &Out) {
  bool Found = false;
  forEachCall(__builtin_frame_address(0), nullptr, [&](const Call &C) {
    if (Found)
      printSignal(Out, SIGSEGV, SEGV_MAPERR, 0, uint32_t(C.returnAddress()));
    return !std::exchange(Found,
                          C.function() == std::string_view("runtime.panicmem"));
  });
}

/// Whether P was raised with the very value of the panic before it.
static bool repeats(const Panic *P) {
  return P && P->Link && !P->Link->IsGoexit &&
         P->Value._type == P->Link->Value._type &&
         P->Value.data == P->Link->Value.data;
}

/// Prints the panics up to P, oldest first. Returns whether there was any.
static bool printPanics(Printer &Out, const Panic *P, bool IsRepeated) {
  bool FollowsAnother = P->Link && printPanics(Out, P->Link, repeats(P));
  if (P->IsGoexit || repeats(P))
    return FollowsAnother;
  Out << (FollowsAnother ? "\tpanic: " : "panic: ");
  for (const char &C : toView(P->Text))
    Out << (C == '\n' ? "\n\t" : std::string_view(&C, 1));
  if (P->IsRecovered)
    Out << (IsRepeated ? " [recovered, repanicked]" : " [recovered]");
  Out << "\n";
  return true;
}

GO_FUNC(panicText, "runtime.panicText", String(Eface Value));

void crash(Panic *Newest) {
  for (Panic *P = Newest; P; P = P->Link)
    if (!P->IsGoexit && !repeats(P))
      P->Text = panicText(P->Value);
  auto PrintHeading = [&](Printer &Out) {
    printPanics(Out, Newest, /*IsRepeated=*/false);
    printNilDereference(Out);
  };
  if (detail() >= Detail::All)
    withWorldStopped([&] { report(/*IsWorldStopped=*/true, PrintHeading); });
  fail(PrintHeading);
}

GO_FUNC(sleepGoroutine, "time.Sleep", void(int64_t Duration));

/// A panicking goroutine's deferred calls often release main. Its report should
/// still be how the program ends.
GO_DEFINE("runtime.awaitPanics", void, awaitPanics) {
  constexpr unsigned Patience = 20;
  for (unsigned I = 0; Reporter || (NumPanicking && I < Patience); ++I)
    sleepGoroutine(Millisecond);
}

} // namespace glassgo::rt
