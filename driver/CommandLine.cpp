//===- CommandLine.cpp - Subcommands and their flags ----------------------===//
// The flags are LLVM options, but LLVM's parser never sees them: it would
// expand a program's `@file` argument, and accept the thousands of flags that
// LLVM has for itself, which would change the code and not the cache's keys.
//===----------------------------------------------------------------------===//

#include "driver/CommandLine.h"
#include "driver/Commands.h"
#include "driver/Exit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace glassgo::driver {
namespace {

enum class Takes { Nothing, Target, TargetAndMore, Words };

struct Subcommand : cl::SubCommand {
  Subcommand(StringRef Name, StringRef Operands, StringRef Summary,
             Takes Accepts, void (*Command)(const Request &))
      : cl::SubCommand(Name, Summary), Operands(Operands), Accepts(Accepts),
        Command(Command) {}

  StringRef Operands;
  Takes Accepts;
  void (*Command)(const Request &);
};

Subcommand Run("run", "TARGET [ARGUMENTS]", "Compile a program and run it",
               Takes::TargetAndMore, runCommand);
Subcommand Build("build", "[TARGET]", "Compile a program to an executable",
                 Takes::Target, buildCommand);
Subcommand Check("check", "[TARGET]", "Type-check a package", Takes::Target,
                 checkCommand);
Subcommand Asm("asm", "[TARGET]", "Show a package's x86-64 assembly",
               Takes::Target, asmCommand);
Subcommand IR("ir", "[TARGET]", "Show a package's LLVM IR", Takes::Target,
              irCommand);
Subcommand Precompile("precompile", "PACKAGES",
                      "Compile library packages into the cache", Takes::Words,
                      precompileCommand);
Subcommand Clean("clean", "", "Empty the cache", Takes::Nothing, cleanCommand);
Subcommand Env("env", "[NAMES]", "Show the settings in effect", Takes::Words,
               envCommand);
Subcommand Version("version", "", "Show the versions of glassgo, Go and LLVM",
                   Takes::Nothing, versionCommand);

Subcommand *const Subcommands[] = {&Run,        &Build, &Check, &Asm,    &IR,
                                   &Precompile, &Clean, &Env,   &Version};

cl::SubCommandGroup Compiling = {&Run, &Build, &Check, &Asm, &IR};
cl::SubCommandGroup Listing = {&Asm, &IR};

cl::opt<bool> Literal("O0", cl::sub(Compiling),
                      cl::desc("Keep the code literal"));
cl::opt<bool> Optimized("O2", cl::sub(Compiling),
                        cl::desc("Optimise (the default)"));
cl::opt<bool> AllErrors("e", cl::sub(Compiling),
                        cl::desc("Report every error, not just ten"));
cl::list<std::string> Tags("tags", cl::sub(Compiling),
                           cl::value_desc("TAG,..."),
                           cl::desc("Satisfy these build constraints too"));
cl::opt<std::string> TimeTrace("time-trace", cl::sub(Compiling), cl::Hidden);

cl::opt<std::string>
    Output("o", cl::sub(Build), cl::value_desc("FILE"),
           cl::desc("Write to this file, or into this folder"));

cl::opt<std::string> Filter("f", cl::sub(Listing), cl::value_desc("REGEXP"),
                            cl::desc("Show the functions whose names match"));
cl::opt<bool> Raw("raw", cl::sub(Listing),
                  cl::desc("Show the whole file, with its tables"));
cl::opt<bool> Intel("intel", cl::sub(Asm), cl::desc("Use Intel's syntax"));
cl::opt<Stage> After("stage", cl::sub(IR), cl::value_desc("frontend|midend"),
                     cl::init(Stage::Midend),
                     cl::desc("Stop after this phase (the default is midend)"),
                     cl::values(clEnumValN(Stage::Frontend, "frontend", ""),
                                clEnumValN(Stage::Midend, "midend", "")));

constexpr char TargetHelp[] =
    "A TARGET is .go files, a folder or an import path.\n";

/// LLVM adds flags of its own to every subcommand.
bool isOurs(const cl::Option &Flag) {
  return !Flag.Subs.contains(&cl::SubCommand::getAll());
}

void printOverview(raw_ostream &OS) {
  OS << "glassgo is a Go compiler that you can see through.\n\n"
        "usage: glassgo COMMAND [FLAGS] [TARGET]\n\n";
  for (const Subcommand *Sub : Subcommands)
    OS << formatv("  {0,-12}{1}\n", Sub->getName(), Sub->getDescription());
  OS << '\n' << TargetHelp << "`glassgo COMMAND --help` lists the flags.\n";
}

void printHelp(const Subcommand &Sub) {
  std::vector<const cl::Option *> Flags;
  for (const auto &[Name, Flag] : Sub.OptionsMap)
    if (Flag->getOptionHiddenFlag() == cl::NotHidden && isOurs(*Flag))
      Flags.push_back(Flag);
  sort(Flags, [](auto *A, auto *B) { return A->ArgStr < B->ArgStr; });

  std::string Usage = formatv("glassgo {0} {1}{2}", Sub.getName(),
                              Flags.empty() ? "" : "[FLAGS] ", Sub.Operands);
  outs() << "usage: " << StringRef(Usage).rtrim() << "\n\n"
         << Sub.getDescription() << ".\n";
  if (Flags.empty())
    return;
  outs() << TargetHelp << '\n';
  for (const cl::Option *Flag : Flags)
    outs() << formatv("  {0,-26}{1}\n",
                      (Flag->ArgStr.size() > 2 ? "--" : "-") + Flag->ArgStr +
                          " " + Flag->ValueStr,
                      Flag->HelpStr);
}

bool asksForHelp(StringRef Argument) {
  return Argument == "-h" || Argument == "-help" || Argument == "--help";
}

[[noreturn]] void misuse(const Subcommand &Sub, const Twine &Message) {
  fail(Message + "; see `glassgo " + Sub.getName() + " --help`", Status::Usage);
}

const Subcommand &findSubcommand(StringRef Name) {
  for (const Subcommand *Sub : Subcommands)
    if (Sub->getName() == Name || (Name == "--version" && Sub == &Version))
      return *Sub;
  if (Name.ends_with(".go"))
    fail("a command comes first, as in `glassgo run " + Name + "`",
         Status::Usage);
  fail("unknown command " + Name + "; see `glassgo --help`", Status::Usage);
}

/// Sets the flags at the start of Words, and returns what follows them.
ArrayRef<const char *> parseFlags(const Subcommand &Sub,
                                  ArrayRef<const char *> Words) {
  for (unsigned Position = 1; !Words.empty() && *Words[0] == '-'; ++Position) {
    StringRef Word = Words.consume_front();
    if (Word == "--")
      break;
    if (asksForHelp(Word)) {
      printHelp(Sub);
      leave(Status::Success);
    }
    auto [Name, Value] = Word.ltrim('-').split('=');
    cl::Option *Flag = Sub.OptionsMap.lookup(Name);
    if (!Flag || !isOurs(*Flag))
      misuse(Sub, "unknown flag " + Word);
    if (Flag->getValueExpectedFlag() == cl::ValueRequired &&
        !Word.contains('=')) {
      if (Words.empty())
        misuse(Sub, Word + " needs a value");
      Value = Words.consume_front();
    }
    if (Flag->addOccurrence(Position, Name, Value))
      leave(Status::Usage);
  }
  return Words;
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

  const Subcommand &Sub = findSubcommand(Words.consume_front());
  Words = parseFlags(Sub, Words);
  Request R = {.Command = Sub.Command};
  if (&Sub == &Run && Words.empty())
    misuse(Sub, "nothing to run");
  if (Sub.Accepts == Takes::Target || Sub.Accepts == Takes::TargetAndMore)
    R.Target = takeTarget(Words);
  if (!Words.empty() && Sub.Accepts == Takes::Target && *Words[0] == '-')
    misuse(Sub, Twine(Words[0]) + " must come before the target");
  if (!Words.empty() &&
      (Sub.Accepts == Takes::Target || Sub.Accepts == Takes::Nothing))
    misuse(Sub, Twine("unexpected argument ") + Words[0]);
  R.Operands.assign(Words.begin(), Words.end());

  R.Optimize = !Literal || Optimized.getPosition() > Literal.getPosition();
  R.AllErrors = AllErrors;
  for (StringRef List : Tags)
    for (StringRef Tag : split(List, ','))
      R.Tags.push_back(Tag.str());
  R.Output = Output;
  R.Filter = Filter;
  R.Raw = Raw;
  R.Intel = Intel;
  R.After = After;
  if (R.Raw && !R.Filter.empty())
    misuse(Sub, "--raw shows every function, so it takes no -f");
  if (!TimeTrace.empty())
    traceTimeTo(TimeTrace);
  return R;
}

} // namespace glassgo::driver
