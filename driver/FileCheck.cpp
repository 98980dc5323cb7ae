//===- FileCheck.cpp - glassgo filecheck ----------------------------------===//
// A Go file says in `// CHECK:` comments what its own code must look like, and
// LLVM's FileCheck holds it to that.
//
// `--update` writes those comments. It owns the CHECK lines in the comment just
// above each function, and no other byte of the file. Labels and stack offsets
// become patterns, so that a change elsewhere does not disturb a function.
//===----------------------------------------------------------------------===//

#include "llvm/FileCheck/FileCheck.h"
#include "driver/Commands.h"
#include "driver/Exit.h"
#include "driver/Output.h"
#include "driver/View.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include <map>

using namespace llvm;

namespace glassgo::driver {
namespace {

bool passes(const syntax::SourceFile &File, StringRef Prefix,
            StringRef Listing) {
  FileCheck Checker({.CheckPrefixes = {Prefix}});
  if (!Checker.ValidateCheckPrefixes())
    leave(Status::Usage);
  SourceMgr Buffers;
  auto Add = [&](StringRef Text, const Twine &Name) {
    SmallString<0> Storage;
    auto Canonical = MemoryBuffer::getMemBufferCopy(
        Checker.CanonicalizeFile(*MemoryBuffer::getMemBuffer(Text), Storage),
        Name);
    unsigned ID = Buffers.AddNewSourceBuffer(std::move(Canonical), SMLoc());
    return Buffers.getMemoryBuffer(ID)->getBuffer();
  };
  std::string Name = syntax::displayPath(File.path());
  return !Checker.readCheckFile(Buffers, Add(File.text(), Name)) &&
         Checker.checkInput(Buffers, Add(Listing, "<listing of " + Name + ">"));
}

/// Turns the lines of one function into patterns.
class Generalizer {
public:
  std::string patternFor(StringRef Line) {
    std::string Pattern;
    for (SmallVector<StringRef> Match; Variable.match(Line, &Match);) {
      Pattern += Line.take_front(Match[0].data() - Line.data());
      Pattern += replacementFor(Match[0]);
      Line = Line.drop_front(Match[0].end() - Line.begin());
    }
    return Pattern + Line.str();
  }

private:
  std::string replacementFor(StringRef Text) {
    if (Text == "[[")
      return R"({{\[\[}})";
    if (Text == "{{")
      return "{{[{][{]}}";
    if (Text.starts_with("#") || Text.starts_with("!"))
      return Text.front() + std::string("{{[0-9]+}}");
    if (Text.starts_with("@const"))
      return "@const{{[.0-9]*}}";
    if (Text.contains("(%"))
      return "{{-?[0-9]*}}" + Text.drop_front(Text.find('(')).str();
    // Before the label is whatever showed that it is not part of a Go name.
    auto [Before, Name] = Text.split(".L");
    auto [Label, IsNew] = Labels.try_emplace(Name, Labels.size() + 1);
    return formatv("{0}[[L{1}{2}]]", Before, Label->second,
                   IsNew ? R"(:\.L[A-Za-z0-9_.]+)" : "");
  }

  const Regex Variable{R"((^|[ $*-])\.L[A-Za-z0-9_.]+)" // A local label.
                       R"(|-?[0-9]*\(%r[sb]p[,)])"      // A stack slot.
                       R"(|[#!][0-9]+|@const[.0-9]*)"   // What the IR numbers.
                       R"(|\[\[|[{][{])"}; // What FileCheck would misread.
  StringMap<unsigned> Labels;
};

void appendChecks(std::vector<std::string> &Checks, StringRef Function,
                  StringRef Prefix) {
  Generalizer Patterns;
  StringRef Kind = "-LABEL";
  for (StringRef Line : split(Function.trim(), '\n')) {
    if (Line.starts_with("; Function Attrs"))
      continue;
    SmallVector<StringRef> Words;
    SplitString(Line, Words);
    std::string Pattern = Patterns.patternFor(join(Words, " "));
    // FileCheck would let `%xmm1` match `%xmm10`, and `main.f` match `main.fg`.
    StringRef Last = StringRef(Pattern).rsplit(' ').second;
    if (Last.ends_with("mm1") || (Last.contains('.') && isAlnum(Last.back())))
      Pattern += "{{$}}";
    Checks.push_back(Words.empty()
                         ? formatv("// {0}-EMPTY:", Prefix).str()
                         : formatv("// {0}{1}: {2}{3}", Prefix, Kind,
                                   Line.starts_with(" ") ? "  " : "", Pattern)
                               .str());
    Kind = "-NEXT";
  }
  Checks.push_back(formatv("// {0}-EMPTY:", Prefix));
}

/// Lines ends with what is above a function. The new checks go where the old
/// ones were, or else before any directives.
void replaceChecks(std::vector<std::string> &Lines,
                   ArrayRef<std::string> Checks, StringRef Prefix,
                   StringRef LineEnd) {
  auto StartOfLast = [&](StringRef Start) {
    size_t Index = Lines.size();
    while (Index && StringRef(Lines[Index - 1]).ltrim().starts_with(Start))
      --Index;
    return Index;
  };
  Regex Old("^[ \t]*// *" + Regex::escape(Prefix) +
            "(-(LABEL|NEXT|SAME|EMPTY|NOT|DAG|COUNT-[0-9]+))?:");
  size_t Place = StartOfLast("//go:");
  for (size_t Index : reverse(seq(StartOfLast("//"), Lines.size())))
    if (Old.match(Lines[Index])) {
      Lines.erase(Lines.begin() + Index);
      Place = Index;
    }
  for (StringRef Check : Checks)
    Lines.insert(Lines.begin() + Place++, (Check + LineEnd).str());
}

std::string withChecks(const syntax::File &File, const View &Code,
                       StringRef Prefix) {
  const syntax::SourceFile &Source = *File.Source;
  std::map<unsigned, std::vector<std::string>> ChecksAbove; // By line.
  ArrayRef<FunctionText> Functions = Code.Functions;
  for (const syntax::Decl *D : File.Decls) {
    auto *F = dyn_cast<syntax::FuncDecl>(D);
    if (!F || !F->hasBody() ||
        !Source.lineAt(F->pos()).ltrim().starts_with("func"))
      continue;
    // Its closures and instances are checked with it.
    unsigned First = Source.resolve(F->pos()).Line;
    unsigned Last = Source.resolve(F->body()->RBrace).Line;
    auto &Checks = ChecksAbove[Source.physical(F->pos()).Line];
    for (; !Functions.empty() && Functions[0].Line <= Last;
         Functions = Functions.drop_front())
      if (Functions[0].Line >= First)
        appendChecks(Checks, Functions[0].Text, Prefix);
  }

  std::vector<std::string> Lines;
  for (auto [Index, Line] : enumerate(to_vector(split(Source.text(), '\n')))) {
    if (auto Checks = ChecksAbove.find(Index + 1); Checks != ChecksAbove.end())
      replaceChecks(Lines, Checks->second, Prefix,
                    Source.text().detectEOL() == "\r\n" ? "\r" : "");
    Lines.push_back(Line.str());
  }
  return join(Lines, "\n");
}

bool checkOrUpdate(Request R, StringRef Path) {
  if (!Path.ends_with(".go"))
    fail(Path + " is not a .go file", Status::Usage);
  R.Target = {Path.str()};
  Workspace Source(R, levelToShow());
  Package &Target = Source.loadTarget();
  View Code = R.IR ? irView(Source, Target) : assemblyView(Source, Target);
  const syntax::File &File = *Target.files().front();
  if (!R.Update)
    return passes(*File.Source, R.Prefix, Code.Text);
  if (std::string New = withChecks(File, Code, R.Prefix);
      New != File.Source->text())
    rewriteSource(File.Source->path(), New);
  return true;
}

} // namespace

void filecheckCommand(const Request &R) {
  size_t Failed = count_if(
      R.Operands, [&](StringRef Path) { return !checkOrUpdate(R, Path); });
  if (Failed)
    fail(formatv("{0} of {1} files failed", Failed, R.Operands.size()));
}

} // namespace glassgo::driver
