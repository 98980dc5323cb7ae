//===- Targets.cpp - Commands that take many packages ---------------------===//

#include "driver/Targets.h"
#include "driver/Exit.h"
#include "driver/Output.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Errno.h"
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace glassgo::driver {

pid_t startChild(function_ref<void()> Work) {
  outs().flush();
  pid_t Child = fork();
  if (Child < 0)
    orFail(errnoAsErrorCode(), "start a process");
  if (Child > 0)
    return Child;
  Work();
  _exit(0);
}

int waitFor(pid_t Child) {
  int Result = 0;
  sys::RetryAfterSignal(-1, waitpid, Child, &Result, 0);
  return Result;
}

TargetList targetsOf(const Request &R) {
  if (R.Target.empty() || packages::namesFiles(R.Target[0]))
    return {R.Target};
  Workspace Source(R, levelToRun());
  TargetList Targets;
  for (const std::string &Pattern : R.Target) {
    std::vector<std::string> Matches = Source.loader().expand(Pattern);
    if (Matches.empty())
      errs() << "glassgo: warning: \"" << Pattern << "\" matched no packages\n";
    for (const std::string &Match : Matches)
      if (!is_contained(Targets, std::vector{Match}))
        Targets.push_back({Match});
  }
  Source.stopOnErrors();
  return Targets;
}

void requireRoomFor(const TargetList &Targets, const Request &R) {
  if (Targets.size() > 1 && !R.Output.empty() && !isOutputFolder(R))
    fail("with several packages, -o must name a folder", Status::Usage);
}

/// Checks Target and the user's packages below it, as far as the first that has
/// errors. Sound holds the folders of those that are known to have none.
static bool isSound(Workspace &Source, Package &Target, StringSet<> &Sound) {
  return all_of(Source.loaded(), [&](Package *P) {
    if ((P->IsLibrary && P != &Target) || Sound.contains(P->Folder))
      return true;
    return Source.tryCheck(*P) && !Source.diagnostics().hasErrors() &&
           Sound.insert(P->Folder).second;
  });
}

/// A pattern also matches folders with nothing in them to build.
static bool hasOnlyTests(Workspace &Source) {
  const syntax::Diagnostic &First = Source.diagnostics().errors().front();
  return !First.At.isValid() &&
         StringRef(First.Message).starts_with("no Go files");
}

void forEachTarget(const Request &R, const TargetList &Targets, Level Processor,
                   function_ref<void(Workspace &, Package &)> Work) {
  // All that import a broken package meet the same errors.
  StringSet<> Sound, Printed;
  bool Failed = false;
  for (const std::vector<std::string> &Words : Targets) {
    Request One = R;
    One.Target = Words;
    Workspace Source(One, Processor);
    Package *Target = Source.loader().loadTarget(Words);
    if (Target && isSound(Source, *Target, Sound)) {
      Failed |= Work && waitFor(startChild([&] { Work(Source, *Target); }));
      continue;
    }
    if (hasOnlyTests(Source) && !is_contained(R.Target, Words[0]))
      continue;
    std::string Errors;
    raw_string_ostream OS(Errors);
    Source.diagnostics().print(OS, R.AllErrors);
    if (Printed.insert(Errors).second)
      errs() << Errors;
    Failed = true;
  }
  if (Failed)
    leave(Status::Failure);
}

} // namespace glassgo::driver
