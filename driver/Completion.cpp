//===- Completion.cpp - glassgo completion --------------------------------===//
// The scripts are written from the tables that the parser reads, so a shell
// offers exactly the flags that a subcommand takes. As in the parser, flags are
// ours only up to the target, except for `test`.
//===----------------------------------------------------------------------===//

#include "driver/Commands.h"
#include "driver/Exit.h"
#include "driver/Subcommands.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace glassgo::driver {
namespace {

bool takesGoFiles(const Subcommand &Sub) {
  return Sub.Operands.contains("TARGET") || Sub.Operands == "FILES" ||
         Sub.Accepts == Takes::Packages;
}

/// How bash's compgen lists the values that Pattern describes.
std::string bashValues(StringRef Pattern) {
  if (Pattern == "FILE")
    return "-f";
  return "-W " + shellQuoted(join(choicesOf(Pattern), " "));
}

constexpr char BashScript[] = R"sh(# glassgo's completion for bash.
_glassgo() {
  local words= flags= values= operands= mixed= i
  local current=$2 ended=
  local -A takes=()
  case $COMP_CWORD:${COMP_WORDS[1]} in
@CASES@  esac
  # Bash makes three words of --flag=value.
  for ((i = 2; i < COMP_CWORD; i++)); do
    local word=${COMP_WORDS[i]}
    if [[ $word == = && $values ]]; then continue
    elif [[ $values ]]; then values=
    elif [[ $word == -?* ]]; then word=${word#-}; values=${takes[-${word#-}]-}
    elif [[ ! $mixed ]]; then ended=1; break
    fi
  done
  if [[ $values ]]; then words=$values
  elif [[ $current == -* && ! $ended ]]; then words='-W "$flags"'
  elif [[ $ended && ${COMP_WORDS[1]} == run ]]; then words=-f
  else words=$operands
  fi
  COMPREPLY=()
  [[ $words ]] || return 0
  [[ $words != -f* ]] || compopt -o filenames 2>/dev/null
  mapfile -t COMPREPLY < <(eval compgen "$words" -- '"$current"')
}
complete -F _glassgo glassgo
)sh";

void writeBash() {
  std::string Cases;
  raw_string_ostream OS(Cases);
  auto Names = map_range(subcommands(), [](auto &Sub) { return Sub.Name; });
  OS << "  1:* | 2:help) operands="
     << shellQuoted(bashValues("help|" + join(Names, "|"))) << " ;;\n";
  for (const Subcommand &Sub : subcommands()) {
    OS << "  *:" << Sub.Name << ")\n    flags='--help";
    for (const Flag *F : flagsOf(Sub))
      OS << ' ' << F->spelling();
    OS << "'\n";
    for (const Flag *F : flagsOf(Sub))
      if (!F->Value.empty())
        OS << "    takes[-" << F->Name
           << "]=" << shellQuoted(bashValues(F->Value)) << '\n';
    if (Sub.Accepts == Takes::Packages)
      OS << "    mixed=1\n";
    OS << "    operands="
       << shellQuoted(takesGoFiles(Sub) ? "-f -X '!*.go' -o plusdirs"
                                        : bashValues(Sub.Operands))
       << " ;;\n";
  }
  auto [Before, After] = StringRef(BashScript).split("@CASES@");
  outs() << Before << Cases << After;
}

/// The `:message:action` with which zsh's _arguments lists those values.
std::string zshValues(StringRef Pattern) {
  std::string Choices = join(choicesOf(Pattern), " ");
  if (Choices.empty())
    return formatv(":{0}:{1}", Pattern, Pattern == "FILE" ? "_files" : " ");
  if (Pattern.ends_with(",..."))
    return ":value:_values -s , value " + Choices;
  return ":value:(" + Choices + ")";
}

void writeZshArguments(const Subcommand &Sub) {
  auto Write = [](const Twine &Specification) {
    outs() << " \\\n      " << shellQuoted(Specification.str());
  };
  outs() << "  " << Sub.Name << ")\n    _arguments"
         << (Sub.Accepts == Takes::Packages ? "" : " -A '-*'");
  Write("--help[List the flags]");
  for (const Flag *F : flagsOf(Sub))
    Write(F->spelling() + (F->Value.empty() ? "[" : "=[") + F->Help + "]" +
          (F->Value.empty() ? "" : zshValues(F->Value)));
  constexpr StringRef GoFiles = ":target:_files -g '*.go(-.)'";
  if (Sub.Name == "run") {
    Write("1" + GoFiles);
    Write("*:argument:_files");
  } else if (takesGoFiles(Sub)) {
    Write("*" + GoFiles);
  } else if (!Sub.Operands.empty()) {
    Write("*" + zshValues(Sub.Operands));
  }
  outs() << " ;;\n";
}

void writeZsh() {
  outs() << "#compdef glassgo\n\n_glassgo() {\n  local -a subcommands=(\n";
  for (const Subcommand &Sub : subcommands())
    outs() << "    " << shellQuoted((Sub.Name + ":" + Sub.Summary).str())
           << '\n';
  outs() << R"sh(  )
  if ((CURRENT == 2)) || [[ $CURRENT:$words[2] == 3:help ]]; then
    _describe command subcommands
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
)sh";
  for (const Subcommand &Sub : subcommands())
    writeZshArguments(Sub);
  outs() << R"sh(  esac
}

# It is either loaded from $fpath to complete a word, or sourced.
if [[ $funcstack[1] == _glassgo ]]; then _glassgo; else compdef _glassgo glassgo; fi
)sh";
}

} // namespace

void completionCommand(const Request &R) {
  if (R.Operands == std::vector<std::string>{"bash"})
    return writeBash();
  if (R.Operands == std::vector<std::string>{"zsh"})
    return writeZsh();
  fail("the shell must be bash or zsh", Status::Usage);
}

} // namespace glassgo::driver
