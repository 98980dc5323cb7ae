//===- Directives.cpp - Comments that speak to the compiler ---------------===//
// A line directive changes how later positions are shown. A `//go:` pragma
// belongs to the token after it: a declaration that starts there takes it, and
// moving past the token in any other way finds it misplaced. Pragmas that we do
// not know are left for other tools.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/FileParser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace glassgo::syntax {

static constexpr StringRef Misplaced = "misplaced compiler directive";

void FileParser::directive(StringRef Comment) {
  // Whatever precedes the comment on its line.
  StringRef Before =
      Source.text().take_front(Comment.data() - Source.text().data());
  Before = Before.substr(Before.rfind('\n') + 1);
  Before.consume_front(ByteOrderMark);

  Pos After = Source.posOf(Comment.end());
  StringRef Text = Comment.rtrim('\r');
  if (Text.consume_front("/*line ")) {
    lineDirective(Text.drop_back(2), After);
  } else if (Text.consume_front("//line ")) {
    if (Before.empty())
      lineDirective(Text, std::min(After + 1, Source.end()));
  } else if (Pos At = Source.posOf(Text.data() + 2); !Before.trim().empty()) {
    Diags.report(At, Misplaced.str());
  } else {
    Text.consume_front("//go:");
    StringRef Verb = Text.take_until(llvm::isSpace);
    pragma({At, Verb, Text.drop_front(Verb.size()).trim()});
  }
}

/// Text is `file:line` or `file:line:col`, and the file may contain colons.
void FileParser::lineDirective(StringRef Text, Pos From) {
  if (!Text.contains(':'))
    return;
  auto IsNumber = [](StringRef Digits) {
    return !Digits.empty() && llvm::all_of(Digits, llvm::isDigit);
  };
  auto Read = [&](StringRef Digits, StringRef What, unsigned &Value) {
    constexpr unsigned Largest = 1 << 30;
    if (!Digits.getAsInteger(10, Value) && Value >= 1 && Value <= Largest)
      return true;
    error(Source.posOf(Digits.data()),
          "invalid " + What + " number: " + Digits);
    return false;
  };

  Location Claimed;
  auto [File, Line] = Text.rsplit(':');
  if (IsNumber(Line) && IsNumber(File.rsplit(':').second)) {
    if (!Read(Line, "column", Claimed.Column))
      return;
    std::tie(File, Line) = File.rsplit(':');
    if (File.empty())
      File = Source.resolve(From).File;
  }
  Claimed.File = File;
  if (Read(Line, "line", Claimed.Line))
    Source.addLineDirective(From, Claimed);
}

void FileParser::pragma(Pragma New) {
  if (New.Verb == "linkname") {
    SmallVector<StringRef, 2> Names;
    llvm::SplitString(New.Args, Names);
    if (Names.size() > 2)
      Diags.report(New.At, "usage: //go:linkname localname [linkname]");
    else if (!Names.empty())
      Linknames.push_back({New.At, Names[0], Names.size() > 1 ? Names[1] : ""});
  } else if (New.Verb == "embed" && New.Args.empty()) {
    Diags.report(New.At, "usage: //go:embed pattern...");
  } else {
    Pragmas.push_back(New);
  }
}

ArrayRef<Pragma> FileParser::takePragmas(PragmaSite Site) {
  SmallVector<Pragma, 2> Taken;
  for (const Pragma &P : Pragmas) {
    PragmaSite Home =
        llvm::StringSwitch<PragmaSite>(P.Verb)
            .Case("build", PragmaSite::Package)
            .Case("embed", PragmaSite::Variable)
            .Cases({"cgo_unsafe_args", "nocheckptr", "noescape", "noinline",
                    "norace", "nosplit", "nowritebarrier", "nowritebarrierrec",
                    "registerparams", "systemstack", "uintptrescapes",
                    "uintptrkeepalive", "yeswritebarrierrec"},
                   PragmaSite::Function)
            .Default(Site);
    if (P.Verb == "embed" && Home == Site && InFunction)
      Diags.report(P.At, "go:embed cannot apply to var inside func");
    else if (Home == Site)
      Taken.push_back(P);
    else if (Home == PragmaSite::Variable)
      Diags.report(P.At, "misplaced go:embed directive");
    else
      Diags.report(P.At, Misplaced.str());
  }
  Pragmas.clear();
  return keep(Taken);
}

bool Decl::hasPragma(StringRef Verb) const {
  return llvm::any_of(Pragmas, [&](const Pragma &P) { return P.Verb == Verb; });
}

} // namespace glassgo::syntax
