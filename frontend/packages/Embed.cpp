//===- Embed.cpp - The files that a //go:embed directive names ------------===//
// A pattern is matched one element at a time, as path.Match would. What it
// matches must be fit to embed, or that is an error. Inside a folder that it
// matches, what is not fit is passed over.
//===----------------------------------------------------------------------===//

#include "frontend/packages/Embed.h"
#include "frontend/packages/Paths.h"
#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace glassgo::packages {

using namespace syntax;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

//===--- Patterns ---------------------------------------------------------===//

namespace {
/// A `*`, or a set of characters of which one must come next.
struct Term {
  bool IsStar = false, IsNegated = false;
  SmallVector<std::pair<uint32_t, uint32_t>, 1> Ranges;

  bool accepts(uint32_t Rune) const {
    return IsNegated != llvm::any_of(Ranges, [&](auto Range) {
             return Range.first <= Rune && Rune <= Range.second;
           });
  }
};
using Glob = std::vector<Term>;
} // namespace

static uint32_t takeRune(StringRef &Text) {
  return consumeRune(Text).value_or(ReplacementRune);
}

/// Takes a character that is escaped, or else is not one of Special.
static std::optional<uint32_t> takeLiteral(StringRef &Text, StringRef Special) {
  bool IsEscaped = Text.consume_front("\\");
  if (Text.empty() || (!IsEscaped && Special.contains(Text[0])))
    return std::nullopt;
  return takeRune(Text);
}

static std::optional<Term> takeTerm(StringRef &Text) {
  if (Text.consume_front("*"))
    return Term{.IsStar = true};
  if (Text.consume_front("?"))
    return Term{.IsNegated = true};
  bool IsClass = Text.consume_front("[");
  StringRef Special = IsClass ? "-]" : "";
  Term Set{.IsNegated = IsClass && Text.consume_front("^")};
  do {
    std::optional<uint32_t> Low = takeLiteral(Text, Special), High = Low;
    if (IsClass && Text.consume_front("-"))
      High = takeLiteral(Text, Special);
    if (!Low || !High)
      return std::nullopt;
    Set.Ranges.emplace_back(*Low, *High);
  } while (IsClass && !Text.consume_front("]"));
  return Set;
}

/// A Glob for each element. None may be empty, `.` or `..`.
static std::optional<std::vector<Glob>> parsePattern(StringRef Pattern) {
  std::vector<Glob> Elements;
  for (StringRef Text : llvm::split(Pattern, '/')) {
    if (Text.empty() || Text == "." || Text == "..")
      return std::nullopt;
    Elements.emplace_back();
    while (!Text.empty()) {
      std::optional<Term> Next = takeTerm(Text);
      if (!Next)
        return std::nullopt;
      Elements.back().push_back(*Next);
    }
  }
  return Elements;
}

static bool matches(ArrayRef<Term> Terms, StringRef Name) {
  while (!Terms.empty() && !Terms[0].IsStar)
    if (Name.empty() || !Terms.consume_front().accepts(takeRune(Name)))
      return false;
  if (Terms.empty())
    return Name.empty();
  for (; !matches(Terms.drop_front(), Name); takeRune(Name))
    if (Name.empty())
      return false;
  return true;
}

/// Takes a pattern, which may be in either kind of Go's quotes.
static std::optional<std::string> takePattern(StringRef &Args) {
  char Quote = Args[0];
  if (Quote != '"' && Quote != '`') {
    auto [Word, Rest] = llvm::getToken(Args);
    Args = Rest;
    return Word.str();
  }
  size_t End = 1;
  while (End < Args.size() && Args[End] != Quote)
    End += Quote == '"' && Args[End] == '\\' ? 2 : 1;
  if (End++ >= Args.size() || (End < Args.size() && !llvm::isSpace(Args[End])))
    return std::nullopt;
  StringRef Literal = Args.take_front(End);
  Args = Args.drop_front(End);
  return unquote(Literal);
}

//===--- Files ------------------------------------------------------------===//

/// Whether a module's archive could hold a file or folder of this name.
static bool isPublishable(StringRef Name) {
  static constexpr StringRef VersionControl[] = {".bzr", ".git", ".hg", ".svn"};
  static constexpr StringRef Punctuation = " !#$%&()+,-.=@[]^_{}~";
  for (StringRef Rest = Name; !Rest.empty();)
    if (uint32_t Rune = takeRune(Rest);
        Rune < 0x80 ? !llvm::isAlnum(Rune) && !Punctuation.contains(Rune)
                    : !isLetter(Rune))
      return false;
  return !Name.ends_with(".") && !llvm::is_contained(VersionControl, Name);
}

namespace {
/// Paths here are from the package's folder. A step that fails leaves the
/// reason in Flaw.
class Collector {
public:
  Collector(StringRef Folder, Embedded &Result)
      : Folder(Folder), Result(Result) {}

  bool addPattern(StringRef Pattern);
  std::string Flaw;

private:
  bool addMatches(StringRef Path, ArrayRef<Glob> Elements);
  bool addMatch(StringRef Path);
  bool addFolder(StringRef Path);
  bool addFile(StringRef Path);

  std::string whole(StringRef Path) const { return joinPath(Folder, Path); }
  fs::file_type typeOf(StringRef Path) const {
    return fs::get_file_type(whole(Path), /*Follow=*/false);
  }
  std::vector<std::string> pathsIn(StringRef Path) const {
    std::vector<std::string> Paths = namesIn(whole(Path));
    if (!Path.empty())
      for (std::string &Name : Paths)
        Name.insert(0, Path.str() + "/");
    return Paths;
  }
  bool refuse(std::string Reason) {
    Flaw = std::move(Reason);
    return false;
  }

  StringRef Folder;
  Embedded &Result;
  bool WantsHidden = false;
  size_t Count = 0; ///< Of the files added, repeats included.
};
} // namespace

static constexpr Diag<StringRef, StringRef, std::string> CannotEmbed{
    "cannot embed {0} {1}: {2}"};

bool Collector::addFile(StringRef Path) {
  auto Contents = llvm::MemoryBuffer::getFile(whole(Path));
  if (!Contents)
    return refuse(CannotEmbed("file", Path, Contents.getError().message()));
  ++Count;
  Result.Files[Path.str()] = std::move(*Contents);
  return true;
}

bool Collector::addFolder(StringRef Path) {
  return llvm::all_of(pathsIn(Path), [&](StringRef Entry) {
    StringRef Name = path::filename(Entry);
    bool IsFolder = typeOf(Entry) == fs::file_type::directory_file;
    if (isHidden(Name) ? !WantsHidden || !isPublishable(Name)
                       : IsFolder && !isPublishable(Name))
      return true;
    if (IsFolder)
      return isModuleRoot(whole(Entry)) || addFolder(Entry);
    return typeOf(Entry) != fs::file_type::regular_file || addMatch(Entry);
  });
}

bool Collector::addMatch(StringRef Path) {
  bool IsFolder = typeOf(Path) == fs::file_type::directory_file;
  auto Refuse = [&](const llvm::Twine &Why) {
    return refuse(
        CannotEmbed(IsFolder ? "directory" : "file", Path, Why.str()));
  };
  for (StringRef Part = Path; !Part.empty(); Part = path::parent_path(Part)) {
    StringRef Name = path::filename(Part);
    if (isModuleRoot(whole(Part)))
      return Refuse("in different module");
    if (Part != Path && typeOf(Part) != fs::file_type::directory_file)
      return Refuse("in non-directory " + Part);
    if (!isPublishable(Name))
      return Refuse((Part == Path ? "invalid name " : "in invalid directory ") +
                    Name);
  }
  if (typeOf(Path) == fs::file_type::regular_file)
    return addFile(Path);
  if (!IsFolder)
    return refuse("cannot embed irregular file " + Path.str());
  size_t Before = Count;
  return addFolder(Path) &&
         (Count > Before || Refuse("contains no embeddable files"));
}

bool Collector::addMatches(StringRef Path, ArrayRef<Glob> Elements) {
  if (Elements.empty())
    return addMatch(Path);
  return llvm::all_of(pathsIn(Path), [&](StringRef Entry) {
    return !matches(Elements[0], path::filename(Entry)) ||
           addMatches(Entry, Elements.drop_front());
  });
}

bool Collector::addPattern(StringRef Pattern) {
  WantsHidden = Pattern.consume_front("all:");
  std::optional<std::vector<Glob>> Elements = parsePattern(Pattern);
  if (!Elements)
    return refuse("invalid pattern syntax");
  size_t Before = Count;
  return addMatches("", *Elements) &&
         (Count > Before || refuse("no matching files found"));
}

Embedded readEmbedded(StringRef Folder, const Decl &Variable) {
  static constexpr Diag<StringRef> BadQuotes{
      "invalid quoted string in //go:embed: {0}"};
  static constexpr Diag<std::string, std::string> BadPattern{
      "pattern {0}: {1}"};

  Embedded Result;
  Collector Files(Folder, Result);
  for (const Pragma &Directive : Variable.Pragmas) {
    StringRef Args = Directive.Verb == "embed" ? Directive.Args : "";
    while (Args = Args.trim(), !Args.empty() && !Result.Error) {
      // The verb follows `go:`, and both are slices of the source's text.
      Pos At =
          Directive.At + strlen("go:") + (Args.data() - Directive.Verb.data());
      std::optional<std::string> Pattern = takePattern(Args);
      if (!Pattern)
        Result.Error = {At, BadQuotes(Args)};
      else if (!Files.addPattern(*Pattern))
        Result.Error = {At, BadPattern(*Pattern, Files.Flaw)};
    }
  }
  return Result;
}

} // namespace glassgo::packages
