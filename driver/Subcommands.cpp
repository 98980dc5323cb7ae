//===- Subcommands.cpp - What can be asked for ----------------------------===//
// A flag only fills in the Request, which its subcommand's function then reads.
//===----------------------------------------------------------------------===//

#include "driver/Subcommands.h"
#include "driver/Commands.h"
#include "driver/Output.h"
#include "runtime/abi/Trace.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace glassgo::driver {

constexpr Subcommand Subcommands[] = {
    {"run", "TARGET [ARGUMENTS]", "Compile a program and run it", runCommand,
     Takes::TargetAndMore, "trace O0 O2 e tags time-trace"},
    {"build", "[TARGETS]", "Compile a program to an executable", buildCommand,
     Takes::Targets, "o O0 O2 e tags time-trace"},
    {"test", "[PACKAGES]", "Compile the tests of packages and run them",
     testCommand, Takes::Packages,
     "v run skip short count failfast timeout list bench benchmem benchtime "
     "cpu parallel shuffle fullpath c o O0 O2 e tags"},
    {"check", "[TARGETS]", "Type-check packages", checkCommand, Takes::Targets,
     "keep-going O0 O2 e tags time-trace"},
    {"asm", "[TARGET]", "Show a package's x86-64 assembly", asmCommand,
     Takes::Target, "f source intel raw O0 O2 e tags time-trace"},
    {"ir", "[TARGET]", "Show a package's LLVM IR", irCommand, Takes::Target,
     "f stage raw O0 O2 e tags time-trace"},
    {"escape", "[TARGET]", "Show what goes on the heap, and why", escapeCommand,
     Takes::Target, "inlining bounds json O0 O2 e tags time-trace"},
    {"layout", "TARGET [TYPE]", "Show how types sit in memory", layoutCommand,
     Takes::TargetAndMore, "e tags time-trace"},
    {"explore", "[TARGET]", "Write a page that links source, IR and assembly",
     exploreCommand, Takes::Target, "o intel e tags time-trace"},
    {"filecheck", "FILES", "Check a file's code against its CHECK comments",
     filecheckCommand, Takes::Words, "update ir prefix O0 O2 e tags"},
    {"precompile", "PACKAGES", "Compile library packages into the cache",
     precompileCommand, Takes::Words},
    {"clean", "", "Empty the cache", cleanCommand, Takes::Nothing},
    {"env", "[NAMES]", "Show the settings in effect", envCommand, Takes::Words},
    {"completion", "bash|zsh", "Print a shell's completion script",
     completionCommand, Takes::Words},
    {"version", "", "Show the versions of glassgo, Go and LLVM", versionCommand,
     Takes::Nothing},
};

constexpr Flag Flags[] = {
    {"O0", "", "Keep the code literal",
     [](Request &R, StringRef) { R.Optimize = false; }},
    {"O2", "", "Optimise (the default)",
     [](Request &R, StringRef) { R.Optimize = true; }},
    {"e", "", "Report every error, not just ten",
     [](Request &R, StringRef) { R.AllErrors = true; }},
    {"keep-going", "", "Check types even after syntax errors",
     [](Request &R, StringRef) { R.KeepGoing = true; }},
    {"tags", "TAG,...", "Satisfy these build constraints too",
     [](Request &R, StringRef List) {
       SmallVector<StringRef> Tags;
       SplitString(List, Tags, ", ");
       R.Tags = {Tags.begin(), Tags.end()};
     }},
    {"trace", "alloc|slice|map|chan,...",
     "Narrate these operations on standard error",
     [](Request &R, StringRef List) {
       for (StringRef Kind : split(List, ','))
         R.Trace |= Kind == "alloc"   ? abi::TraceAlloc
                    : Kind == "slice" ? abi::TraceSlice
                    : Kind == "map"   ? abi::TraceMap
                                      : abi::TraceChan;
     }},
    {"time-trace", "FILE", "Write the time of each phase, for Perfetto",
     [](Request &, StringRef File) { traceTimeTo(File); }},
    {"o", "FILE", "Write to this file, or into this folder",
     [](Request &R, StringRef File) { R.Output = File; }},
    {"c", "", "Write the test program, and do not run it",
     [](Request &R, StringRef) { R.CompileOnly = true; }},
    {"v", "", "Name each test, and show its log"},
    {"run", "REGEXP", "Run only the tests and examples that match"},
    {"skip", "REGEXP", "Leave out those that match"},
    {"short", "", "Ask long tests to do less"},
    {"count", "N", "Run each test and benchmark N times"},
    {"failfast", "", "Start no more tests after one fails"},
    {"timeout", "DURATION", "Panic after this long (default: 10m)"},
    {"list", "REGEXP", "List the tests that match, and run none"},
    {"bench", "REGEXP", "Run the benchmarks that match"},
    {"benchmem", "", "Report what benchmarks allocate"},
    {"benchtime", "DURATION", "Run each benchmark this long, or Nx times"},
    {"cpu", "N,...", "Run once with each GOMAXPROCS"},
    {"parallel", "N", "Run at most N parallel tests at once"},
    {"shuffle", "SEED", "Run in random order; `on` picks a seed"},
    {"fullpath", "", "Show whole paths in logs"},
    {"f", "REGEXP", "Show the functions whose names match",
     [](Request &R, StringRef Pattern) { R.Filter = Pattern; }},
    {"raw", "", "Show the whole file, with its tables",
     [](Request &R, StringRef) { R.Raw = true; }},
    {"source", "", "Quote the source (the default on a terminal)",
     [](Request &R, StringRef) { R.Source = true; }},
    {"inlining", "", "Also list the calls that were inlined",
     [](Request &R, StringRef) { R.Inlining = true; }},
    {"bounds", "", "Also list the bounds checks that remain",
     [](Request &R, StringRef) { R.Bounds = true; }},
    {"json", "", "Print the report as JSON",
     [](Request &R, StringRef) { R.JSON = true; }},
    {"update", "", "Write the checks above each function",
     [](Request &R, StringRef) { R.Update = true; }},
    {"ir", "", "Check the IR instead of the assembly",
     [](Request &R, StringRef) { R.IR = true; }},
    {"prefix", "NAME", "Use NAME in place of CHECK",
     [](Request &R, StringRef Name) { R.Prefix = Name; }},
    {"intel", "", "Use Intel's syntax",
     [](Request &R, StringRef) { R.Intel = true; }},
    {"stage", "frontend|midend", "Stop after this phase (default: midend)",
     [](Request &R, StringRef Phase) {
       R.After = Phase == "frontend" ? Stage::Frontend : Stage::Midend;
     }},
};

ArrayRef<Subcommand> subcommands() { return Subcommands; }

SmallVector<const Flag *> flagsOf(const Subcommand &Sub) {
  SmallVector<const Flag *> Found;
  for (StringRef Name : split(Sub.Flags, ' '))
    for (const Flag &F : Flags)
      if (F.Name == Name)
        Found.push_back(&F);
  return Found;
}

SmallVector<StringRef> choicesOf(StringRef Pattern) {
  Pattern.consume_back(",...");
  if (!Pattern.contains('|'))
    return {};
  return to_vector(split(Pattern, '|'));
}

} // namespace glassgo::driver
