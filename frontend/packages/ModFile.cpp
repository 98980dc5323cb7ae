//===- ModFile.cpp - Read go.mod and go.work ------------------------------===//

#include "frontend/packages/ModFile.h"
#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VersionTuple.h"

namespace glassgo::packages {

using namespace syntax;

/// The words of a line, without their quotes and up to any comment.
static SmallVector<StringRef> wordsOf(StringRef Line) {
  SmallVector<StringRef> Words;
  while (Line = Line.ltrim(), !Line.empty() && !Line.starts_with("//")) {
    StringRef &Word = Words.emplace_back();
    if (Line[0] == '"' || Line[0] == '`') {
      std::tie(Word, Line) = Line.drop_front().split(Line[0]);
    } else {
      Word =
          Line.take_front(std::max<size_t>(Line.find_first_of(" \t\r()"), 1));
      Word = Word.split("//").first;
      Line = Line.drop_front(Word.size());
    }
  }
  return Words;
}

/// Returns how the directive should have been written, if it is malformed.
static std::string apply(ModFile &Mod, StringRef Verb, ArrayRef<StringRef> Args,
                         Pos At) {
  if (Verb == "module") {
    if (Args.size() != 1)
      return "module module/path";
    Mod.Path = Args[0];
  } else if (Verb == "go") {
    StringRef Version = Args.size() == 1 ? Args[0] : "";
    if (!Version.consume_front("1.") ||
        Version.consumeInteger(10, Mod.GoVersion))
      return "go 1.23";
  } else if (Verb == "godebug") {
    if (Args.size() != 1)
      return "godebug key=value";
    Mod.Godebug.push_back({Args[0], At});
  } else if (Verb == "use") {
    if (Args.size() != 1)
      return "use local/dir";
    Mod.Uses.push_back({Args[0], At});
  } else if (Verb == "require" || Verb == "exclude") {
    if (Args.size() != 2)
      return Verb.str() + " module/path v1.2.3";
    (Verb == "require" ? Mod.Requirements : Mod.Exclusions)
        .push_back({Args[0], Args[1]});
  } else if (Verb == "replace") {
    ArrayRef<StringRef> Old = Args.take_until([](auto W) { return W == "=>"; });
    ArrayRef<StringRef> New =
        Args.drop_front(std::min(Old.size() + 1, Args.size()));
    if (Old.empty() || Old.size() > 2 || New.empty() || New.size() > 2)
      return "replace module/path [v1.2.3] => other/module v1.4 or ../folder";
    auto Read = [](ArrayRef<StringRef> Words) {
      return ModuleVersion{Words[0], Words.size() > 1 ? Words[1] : ""};
    };
    Mod.Replacements.emplace_back(Read(Old), Read(New));
  }
  return "";
}

std::optional<ModFile> readModFile(StringRef Path, SourceMap &Sources,
                                   Diagnostics &Diags) {
  static constexpr Diag<std::string> Usage{"usage: {0}"};
  static constexpr Diag<> NoPath{"go.mod has no module line"};
  static constexpr Diag<StringRef, unsigned, unsigned> TooNew{
      "{0} requires go >= 1.{1} (running go 1.{2})"};

  llvm::ErrorOr<SourceFile &> File = Sources.read(Path);
  if (!File)
    return std::nullopt;
  StringRef Text = File->text(), Name = llvm::sys::path::filename(Path);
  Text.consume_front(ByteOrderMark);

  ModFile Mod{llvm::sys::path::parent_path(Path).str()};
  StringRef Block; // The verb of the `verb (` that we are inside.
  for (StringRef Line : llvm::split(Text, '\n')) {
    SmallVector<StringRef> Words = wordsOf(Line);
    if (Words.empty())
      continue;
    if (Words.back() == "(" || Words.back() == ")") {
      Block = Words.back() == "(" ? Words.front() : "";
      continue;
    }
    Pos At = File->posOf(Words[0].data());
    if (!Block.empty())
      Words.insert(Words.begin(), Block);
    if (std::string Form =
            apply(Mod, Words[0], ArrayRef(Words).drop_front(), At);
        !Form.empty())
      Diags.error(At, Usage, Form);
    else if (Words[0] == "go" && Mod.GoVersion > LatestGoVersion)
      Diags.error(At, TooNew, Name, Mod.GoVersion, LatestGoVersion);
  }
  if (Name == "go.mod" && Mod.Path.empty())
    Diags.error(File->start(), NoPath);
  return Mod;
}

bool isOlder(StringRef A, StringRef B) {
  auto Rank = [](StringRef Version) {
    auto [Release, Preview] = Version.substr(1).split('+').first.split('-');
    llvm::VersionTuple Numbers;
    Numbers.tryParse(Release);
    // Between the dots, numbers go by their length first, and precede words.
    std::vector<std::pair<size_t, StringRef>> Steps;
    for (StringRef Step : llvm::split(Preview, '.'))
      Steps.emplace_back(
          llvm::all_of(Step, llvm::isDigit) ? Step.size() : SIZE_MAX, Step);
    return std::tuple(Numbers, Preview.empty(), Steps);
  };
  return Rank(A) < Rank(B);
}

} // namespace glassgo::packages
