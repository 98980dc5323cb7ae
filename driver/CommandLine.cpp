//===- CommandLine.cpp - Parse the command line, or explain it ------------===//
// LLVM's own parser will not do here: it would expand a program's `@file`
// argument, and accept the thousands of flags that LLVM has for itself, which
// change the code but not the cache's keys.
//===----------------------------------------------------------------------===//

#include "driver/CommandLine.h"
#include "driver/Exit.h"
#include "driver/Subcommands.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace glassgo::driver {
namespace {

constexpr char TargetHelp[] =
    "A TARGET is .go files, a folder or an import path.\n";

void printOverview(raw_ostream &OS) {
  OS << "glassgo is a Go compiler that you can see through.\n\n"
        "usage: glassgo COMMAND [FLAGS] [TARGET]\n\n";
  for (const Subcommand &Sub : subcommands())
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
  if (Sub.Accepts == Takes::Targets)
    outs() << "A pattern such as ./... stands for many.\n";
  if (!Sub.Flags.empty())
    outs() << '\n';
  for (const Flag *F : flagsOf(Sub))
    outs() << formatv("  {0,-26} {1}\n", F->spelling() + " " + F->Value,
                      F->Help);
}

bool asksForHelp(StringRef Word) {
  return Word == "-h" || Word == "-help" || Word == "--help";
}

[[noreturn]] void misuse(const Subcommand &Sub, const Twine &Message) {
  fail(Message + "; see `glassgo " + Sub.Name + " --help`", Status::Usage);
}

const Subcommand &findSubcommand(StringRef Name) {
  for (const Subcommand &Sub : subcommands())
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
  SmallVector<StringRef> Choices = choicesOf(F.Value), Given{Value};
  if (F.Value.ends_with(",..."))
    Given = to_vector(split(Value, ','));
  for (StringRef One : Given)
    if (!Choices.empty() && !is_contained(Choices, One))
      misuse(Sub, Spelling + " must be " + join(Choices, " or "));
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
  if (Sub.Accepts == Takes::Targets) {
    R.Target = takeTarget(Words);
    while (!Words.empty() && *Words[0] != '-' && !R.Target[0].ends_with(".go"))
      R.Target.push_back(Words.consume_front());
  }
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
