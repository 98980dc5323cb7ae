//===- Diagnostics.cpp - Errors in the program being compiled -------------===//
// The first line of each error is what gc prints, so that editors and Go's own
// tests understand it. The source line and caret below it start with a space.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/Diagnostics.h"
#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Locale.h"
#include "llvm/Support/Process.h"

namespace glassgo::syntax {

static constexpr size_t ErrorLimit = 10;

static bool onSameLine(const SourceMap &Sources, Pos A, Pos B) {
  if (!A.isValid() || !B.isValid())
    return A == B;
  Location First = Sources.resolve(A), Second = Sources.resolve(B);
  return First.Line == Second.Line && First.File == Second.File;
}

void Diagnostics::report(Pos At, std::string Message, std::string Hint) {
  Diagnostic New{At, std::move(Message), std::move(Hint)};
  Diagnostic &Last = New.isSyntaxError() ? LastSyntaxError : LastOtherError;
  if ((New.isSyntaxError() || New.Message == Last.Message) &&
      onSameLine(Sources, At, Last.At))
    return;
  Last = New;
  Errors.push_back(std::move(New));
}

void Diagnostics::giveUp(Pos At, std::string Message) {
  Errors.resize(std::min(Errors.size(), ErrorLimit - 1));
  report(At, std::move(Message));
  if (OnGiveUp)
    OnGiveUp();
  print(llvm::errs());
  llvm::sys::Process::Exit(1, /*NoCleanup=*/true);
}

/// Blanks that take as much room on a terminal as Text.
static std::string blanksUnder(StringRef Text) {
  std::string Blanks;
  for (StringRef Run : llvm::split(Text, '\t')) {
    int Width = llvm::sys::locale::columnWidth(Run);
    Blanks.append(Width < 0 ? Run.size() : Width, ' ');
    Blanks += '\t';
  }
  Blanks.pop_back();
  return Blanks;
}

/// Text with a mark for each byte that could upset a terminal.
static std::string harmless(StringRef Text) {
  std::string Shown;
  while (!Text.empty()) {
    uint32_t Rune = consumeRune(Text).value_or(ReplacementRune);
    appendRune(Shown, Rune < ' ' && Rune != '\t' ? ReplacementRune : Rune);
  }
  return Shown;
}

static void printExcerpt(llvm::raw_ostream &OS, const SourceFile &File,
                         Pos At) {
  // Generated code can have megabytes on a line.
  constexpr size_t MaxLength = 400;
  StringRef Line = File.lineAt(At);
  if (Line.empty() || Line.size() > MaxLength)
    return;
  StringRef Before = Line.take_front(File.physical(At).Column - 1);
  OS << "  " << harmless(Line) << "\n  " << blanksUnder(harmless(Before))
     << "^\n";
}

void Diagnostics::print(llvm::raw_ostream &OS, bool All) const {
  ArrayRef<Diagnostic> Shown = All ? errors() : errors().take_front(ErrorLimit);
  std::vector<Diagnostic> Sorted = Shown.vec();
  auto Key = [](const Diagnostic &D) { return std::tie(D.At, D.Message); };
  llvm::sort(Sorted, [&](auto &A, auto &B) { return Key(A) < Key(B); });
  Sorted.erase(
      llvm::unique(Sorted, [&](auto &A, auto &B) { return Key(A) == Key(B); }),
      Sorted.end());

  auto PrintMessage = [&](Pos At, StringRef Message) {
    OS << (At.isValid() ? Sources.describe(At) : "glassgo") << ": " << Message
       << '\n';
  };
  for (const Diagnostic &D : Sorted) {
    PrintMessage(D.At, D.Message);
    if (D.At.isValid())
      printExcerpt(OS, Sources.fileOf(D.At), D.At);
    if (!D.Hint.empty())
      OS << "  note: " << D.Hint << '\n';
  }
  if (Shown.size() < Errors.size())
    PrintMessage(Shown.back().At, "too many errors");
}

} // namespace glassgo::syntax
