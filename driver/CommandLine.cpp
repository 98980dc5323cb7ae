//===- CommandLine.cpp - Subcommands and their flags ----------------------===//
// Two tables drive both the parsing and the help. LLVM's own parser will not do
// here: it would expand a program's `@file` argument, and accept the thousands
// of flags that LLVM has for itself, which change the code but not the cache's
// keys.
//===----------------------------------------------------------------------===//

#include "driver/CommandLine.h"
#include "driver/Commands.h"
#include "driver/Exit.h"
#include "driver/Output.h"
#include "runtime/abi/Trace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace glassgo::driver {
namespace {

enum class Takes { Nothing, Target, TargetAndMore, Packages, Words };

struct Subcommand {
  StringRef Name, Operands, Summary;
  void (*Command)(const Request &);
  Takes Accepts;
  StringRef Flags; ///< Their names.
};

constexpr Subcommand Subcommands[] = {
    {"run", "TARGET [ARGUMENTS]", "Compile a program and run it", runCommand,
     Takes::TargetAndMore, "trace O0 O2 e tags time-trace"},
    {"build", "[TARGET]", "Compile a program to an executable", buildCommand,
     Takes::Target, "o O0 O2 e tags time-trace"},
    {"test", "[PACKAGES]", "Compile the tests of packages and run them",
     testCommand, Takes::Packages,
     "v run skip short count failfast timeout list bench benchmem benchtime "
     "cpu parallel shuffle fullpath c o O0 O2 e tags"},
    {"check", "[TARGET]", "Type-check a package", checkCommand, Takes::Target,
     "O0 O2 e tags time-trace"},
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
    {"version", "", "Show the versions of glassgo, Go and LLVM", versionCommand,
     Takes::Nothing},
};

struct Flag {
  StringRef Name;
  StringRef Value; ///< Empty if it takes none. `a|b` lists all that it takes.
  StringRef Help;  ///< Empty to hide it.
  /// Null for a flag of package testing, which is passed on.
  void (*Set)(Request &R, StringRef Value);
};

constexpr Flag Flags[] = {
    {"O0", "", "Keep the code literal",
     [](Request &R, StringRef) { R.Optimize = false; }},
    {"O2", "", "Optimise (the default)",
     [](Request &R, StringRef) { R.Optimize = true; }},
    {"e", "", "Report every error, not just ten",
     [](Request &R, StringRef) { R.AllErrors = true; }},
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
    {"time-trace", "FILE", "",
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

SmallVector<const Flag *> flagsOf(const Subcommand &Sub) {
  SmallVector<const Flag *> Found;
  for (StringRef Name : split(Sub.Flags, ' '))
    for (const Flag &F : Flags)
      if (F.Name == Name)
        Found.push_back(&F);
  return Found;
}

constexpr char TargetHelp[] =
    "A TARGET is .go files, a folder or an import path.\n";

void printOverview(raw_ostream &OS) {
  OS << "glassgo is a Go compiler that you can see through.\n\n"
        "usage: glassgo COMMAND [FLAGS] [TARGET]\n\n";
  for (const Subcommand &Sub : Subcommands)
    OS << formatv("  {0,-12}{1}\n", Sub.Name, Sub.Summary);
  OS << '\n' << TargetHelp << "`glassgo COMMAND --help` lists the flags.\n";
}

void printHelp(const Subcommand &Sub) {
  outs() << "usage: glassgo " << Sub.Name
         << (Sub.Flags.empty() ? "" : " [FLAGS]")
         << (Sub.Operands.empty() ? "" : " ") << Sub.Operands << "\n\n"
         << Sub.Summary << ".\n";
  if (Sub.Operands.contains("TARGET"))
    outs() << TargetHelp;
  if (!Sub.Flags.empty())
    outs() << '\n';
  for (const Flag *F : flagsOf(Sub))
    if (!F->Help.empty())
      outs() << formatv("  {0,-26}{1}\n",
                        (F->Name.size() > 2 ? "--" : "-") + F->Name + " " +
                            F->Value,
                        F->Help);
}

bool asksForHelp(StringRef Word) {
  return Word == "-h" || Word == "-help" || Word == "--help";
}

[[noreturn]] void misuse(const Subcommand &Sub, const Twine &Message) {
  fail(Message + "; see `glassgo " + Sub.Name + " --help`", Status::Usage);
}

const Subcommand &findSubcommand(StringRef Name) {
  for (const Subcommand &Sub : Subcommands)
    if (Sub.Name == (Name == "--version" ? "version" : Name))
      return Sub;
  if (Name.ends_with(".go"))
    fail("a command comes first, as in `glassgo run " + Name + "`",
         Status::Usage);
  fail("unknown command " + Name + "; see `glassgo --help`", Status::Usage);
}

const Flag *findFlag(const Subcommand &Sub, StringRef Word) {
  for (const Flag *F : flagsOf(Sub))
    if (F->Name == Word.split('=').first.ltrim('-'))
      return F;
  return nullptr;
}

/// Takes one flag from the start of Words, and its value. As with go, a flag
/// has one dash or two, and `=` or a space before its value.
void takeFlag(const Subcommand &Sub, ArrayRef<const char *> &Words,
              Request &R) {
  StringRef Word = Words.consume_front();
  auto [Spelling, Value] = Word.split('=');
  const Flag *Found = findFlag(Sub, Word);
  if (!Found)
    misuse(Sub, "unknown flag " + Spelling);
  const Flag &F = *Found;
  if (F.Set && F.Value.empty() && Word != Spelling)
    misuse(Sub, Spelling + " takes no value");
  if (!F.Value.empty() && Word == Spelling) {
    if (Words.empty())
      misuse(Sub, Spelling + " needs a value");
    Value = Words.consume_front();
  }
  StringRef Choices = F.Value;
  SmallVector<StringRef> Given{Value};
  if (Choices.consume_back(",..."))
    Given = to_vector(split(Value, ','));
  for (StringRef One : Given)
    if (Choices.contains('|') && !is_contained(split(Choices, '|'), One))
      misuse(Sub, Spelling + " must be " + join(split(Choices, '|'), " or "));
  if (F.Set)
    return F.Set(R, Value);
  bool IsSwitch = F.Value.empty() && Word == Spelling;
  R.Operands.push_back(
      ("-test." + F.Name + "=" + (IsSwitch ? "true" : Value)).str());
}

/// As with `go test`, flags may follow the packages too. A flag that is not
/// ours is the test program's, and ends the packages. So does `-args`, after
/// which nothing is ours.
void takePackages(const Subcommand &Sub, ArrayRef<const char *> Words,
                  Request &R) {
  static constexpr StringRef Unsupported[] = {
      "cover", "covermode", "coverpkg", "coverprofile", "fuzz", "json", "race"};
  std::vector<std::string> Others;
  while (!Words.empty()) {
    StringRef Word = Words.front(), Name = Word.split('=').first.ltrim('-');
    bool IsFlag = Word.starts_with("-");
    if (IsFlag && Name == "args") {
      append_range(Others, Words.drop_front());
      break;
    }
    if (IsFlag && is_contained(Unsupported, Name))
      misuse(Sub, "-" + Name + " is not supported");
    if (IsFlag && findFlag(Sub, Word))
      takeFlag(Sub, Words, R);
    else
      (IsFlag || !Others.empty() ? Others : R.Target)
          .push_back(Words.consume_front());
  }
  append_range(R.Operands, Others);
}

/// Takes the `.go` files at the start of Words, or else its first word.
std::vector<std::string> takeTarget(ArrayRef<const char *> &Words) {
  if (Words.empty())
    return {"."};
  ArrayRef<const char *> Files =
      Words.take_while([](StringRef Word) { return Word.ends_with(".go"); });
  ArrayRef<const char *> Target = Files.empty() ? Words.take_front() : Files;
  Words = Words.drop_front(Target.size());
  return {Target.begin(), Target.end()};
}

Request parseSubcommand(const Subcommand &Sub, ArrayRef<const char *> Words) {
  Request R = {.Command = Sub.Command};
  while (!Words.empty() && *Words[0] == '-' && Words[0] != StringRef("--")) {
    if (asksForHelp(Words[0])) {
      printHelp(Sub);
      leave(Status::Success);
    }
    if (Sub.Accepts == Takes::Packages)
      break;
    takeFlag(Sub, Words, R);
  }
  if (Sub.Accepts == Takes::Packages) {
    takePackages(Sub, Words, R);
    return R;
  }
  if (!Words.empty() && Words[0] == StringRef("--"))
    Words = Words.drop_front();
  if (R.Raw && !R.Filter.empty())
    misuse(Sub, "--raw shows every function, so it takes no -f");

  if (Words.empty() && !Sub.Operands.empty() && !Sub.Operands.starts_with("["))
    misuse(Sub, "missing " + Sub.Operands.split(' ').first);
  if (Sub.Accepts == Takes::Target || Sub.Accepts == Takes::TargetAndMore)
    R.Target = takeTarget(Words);
  if (!R.Target.empty() && R.Target[0].ends_with("..."))
    misuse(Sub, "a target is one package, not a pattern like " + R.Target[0]);
  R.Operands.assign(Words.begin(), Words.end());
  if (Words.empty() || Sub.Accepts == Takes::TargetAndMore ||
      Sub.Accepts == Takes::Words)
    return R;
  if (*Words[0] == '-')
    misuse(Sub, Twine(Words[0]) + " must come before the target");
  misuse(Sub, Twine("unexpected argument ") + Words[0]);
}

} // namespace

Request parseCommandLine(ArrayRef<const char *> Arguments) {
  ArrayRef<const char *> Words = Arguments.drop_front();
  if (Words.empty()) {
    printOverview(errs());
    leave(Status::Usage);
  }
  if (Words[0] == StringRef("help") || asksForHelp(Words[0])) {
    Words.size() > 1 ? printHelp(findSubcommand(Words[1]))
                     : printOverview(outs());
    leave(Status::Success);
  }
  return parseSubcommand(findSubcommand(Words[0]), Words.drop_front());
}

} // namespace glassgo::driver
