//===- Test.cpp - Build and run the tests of packages ---------------------===//
// A child builds each test program and leaves it in the cache, and another runs
// it. What is printed, and when, is as under `go test`.
//===----------------------------------------------------------------------===//

#include "driver/Build.h"
#include "driver/Commands.h"
#include "driver/Exit.h"
#include "driver/Output.h"
#include "driver/Targets.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace glassgo::driver {
namespace {

/// What Child writes to Pipe. A process that it started may hold the pipe open
/// for ever, so we stop once Child has ended and the pipe is empty.
std::string collectOutput(int Pipe, pid_t Child, bool Echo) {
  int Ended = syscall(SYS_pidfd_open, Child, 0);
  pollfd Events[] = {{Pipe, POLLIN}, {Ended, POLLIN}};
  std::string Output;
  char Buffer[1 << 16];
  while (sys::RetryAfterSignal(-1, poll, &Events[0], 2, -1) > 0 &&
         Events[0].revents & POLLIN) {
    StringRef Piece(Buffer, std::max(0L, read(Pipe, Buffer, sizeof(Buffer))));
    Output += Piece;
    if (Echo)
      (outs() << Piece).flush();
  }
  close(Ended);
  return Output;
}

std::string describeEnd(int Result) {
  if (WIFEXITED(Result))
    return "exit status " + itostr(WEXITSTATUS(Result));
  return "signal: " + StringRef(strsignal(WTERMSIG(Result))).lower();
}

class Tester {
public:
  explicit Tester(const Request &R) : Asked(R) {}

  /// Prints the outcome, and returns whether it is good.
  bool test(ArrayRef<std::string> Target) const;

private:
  bool run(const packages::TestProgram &Test, const Entry &Program) const;
  /// Whether the program is given a flag of package testing.
  bool isGiven(StringRef Flag) const {
    return any_of(Asked.Operands, [&](StringRef Word) {
      auto [Name, Value] = Word.split('=');
      return Name == "-test." + Flag.str() && Value != "false";
    });
  }

  const Request &Asked;
};

bool Tester::run(const packages::TestProgram &Test,
                 const Entry &Program) const {
  std::vector<std::string> Arguments = {"-test.paniconexit0",
                                        "-test.timeout=10m0s"};
  append_range(Arguments, Asked.Operands);

  // As with go, the program may have our own output, which we then never see.
  // Otherwise what it prints is shown if it fails, or if it was asked to talk.
  bool IsDirect = Asked.Target.empty() || isGiven("bench");
  bool Echo = isGiven("v") || isGiven("list");
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC))
    orFail(errnoAsErrorCode(), "make a pipe");
  auto Start = std::chrono::steady_clock::now();
  pid_t Child = startChild([&] {
    Cache Store; // Its folder may be named from where we are now.
    orFail(sys::fs::set_current_path(Test.Folder), "enter " + Test.Folder);
    setenv("PWD", Test.Folder.c_str(), /*overwrite=*/true);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    if (!IsDirect)
      dup2(Pipe[1], STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    // A job in the background ignores these, but under go its tests do not.
    for (int Signal : {SIGINT, SIGQUIT})
      std::signal(Signal, SIG_DFL);
    Store.run(Program, Arguments);
  });
  close(Pipe[1]);
  std::string Output = collectOutput(Pipe[0], Child, Echo);
  int Result = waitFor(Child);
  close(Pipe[0]);
  std::chrono::duration<double> Taken =
      std::chrono::steady_clock::now() - Start;

  bool Passed = Result == 0;
  if (!Passed && !Echo)
    outs() << Output;
  if ((!Passed || Echo) && !Output.empty() && !Output.ends_with('\n'))
    outs() << '\n';
  if (!Passed && (Output.empty() || !WIFEXITED(Result)))
    outs() << describeEnd(Result) << '\n';
  bool RanNone = Output.contains("testing: warning: no tests to run\n");
  outs() << formatv("{0}\t{1}\t{2:f3}s{3}\n", Passed ? "ok  " : "FAIL",
                    Test.ImportPath, Taken.count(),
                    Passed && RanNone ? " [no tests to run]" : "");
  return Passed;
}

bool Tester::test(ArrayRef<std::string> Target) const {
  Workspace Source(Asked, levelToRun());
  packages::TestProgram Test = Source.loader().loadTests(Target);
  StringRef Name = Test.ImportPath;
  Source.Heading = "# " + Test.ImportPath + "\n";
  if (Source.diagnostics().hasErrors()) {
    waitFor(startChild([&] { Source.stopOnErrors(); }));
    outs() << "FAIL\t" << Name << " [setup failed]\n";
    return false;
  }

  Build B(Source, /*DebugInfo=*/Asked.CompileOnly || !Asked.Output.empty());
  if (waitFor(startChild([&] {
        if (Test.Main)
          buildProgram(B, *Test.Main);
        else
          Source.checkUsers(Source.loaded());
      }))) {
    outs() << "FAIL\t" << Name << " [build failed]\n";
    return false;
  }
  if (!Test.Main) {
    outs() << "?   \t" << Name << "\t[no test files]\n";
    return true;
  }

  Entry Program = buildProgram(B, *Test.Main);
  if (Asked.CompileOnly || !Asked.Output.empty())
    writeExecutable(outputPath(Asked, sys::path::filename(Name) + ".test"),
                    Program.Binary);
  return Asked.CompileOnly || run(Test, Program);
}

} // namespace

void testCommand(const Request &R) {
  TargetList Targets = targetsOf(R);
  if (Targets.empty())
    fail("no packages to test");
  requireRoomFor(Targets, R);
  bool Passed = true;
  for (ArrayRef<std::string> Target : Targets) {
    Passed &= Tester(R).test(Target);
    outs().flush();
  }
  if (!Passed && !R.Target.empty() && !R.CompileOnly)
    outs() << "FAIL\n";
  leave(Passed ? Status::Success : Status::Failure);
}

} // namespace glassgo::driver
