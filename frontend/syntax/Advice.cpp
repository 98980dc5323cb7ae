//===- Advice.cpp - Errors that come of how a file was saved --------------===//

#include "frontend/syntax/Advice.h"
#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/STLExtras.h"

namespace glassgo::syntax {

bool rejectUTF16(const SourceFile &File, Diagnostics &Diags) {
  StringRef Start = File.text().take_front(2);
  // With no byte order mark, the first character is ASCII beside a zero.
  if (Start != "\xFF\xFE" && Start != "\xFE\xFF" &&
      (Start.size() < 2 || Start.count('\0') != 1))
    return false;
  Diags.report(File.start(), "invalid UTF-8 encoding: the file is in UTF-16",
               "Go source must be UTF-8; save the file as that");
  return true;
}

namespace {
struct Lookalike {
  std::u32string_view Runes;
  StringRef Name, Meant; ///< Meant is empty if nothing should replace it.
};
} // namespace

/// Blogs curl quotes and harden spaces, and Chinese and Japanese keyboards type
/// wide punctuation.
static constexpr Lookalike Lookalikes[] = {
    {U"\u201C\u201D\u201E\u2033", "a smart quote", "\""},
    {U"\u2018\u2019\u201A\u2032", "a smart quote", "'"},
    {U"\u00A0\u202F", "a non-breaking space", "a plain space"},
    {U"\u3000\u2002\u2003\u2009", "a typographic space", "a plain space"},
    {U"\u00AD\u200B\u200C\u200D\u200E\u200F\u2060", "an invisible character"},
    {U"\u2010\u2011\u2013\u2014\u2212", "a dash", "-"},
    {U"\u2026", "an ellipsis", "..."},
    {U"\uFF0C\u3001", "a full-width comma", ","},
    {U"\u3002", "a full-width full stop", "."},
    {U"\u3010", "a full-width bracket", "["},
    {U"\u3011", "a full-width bracket", "]"},
    {U"\u00D7", "a mathematical sign", "*"},
    {U"\u2260", "a mathematical sign", "!="},
    {U"\u2264", "a mathematical sign", "<="},
    {U"\u2265", "a mathematical sign", ">="},
    {U"\u2190", "an arrow", "<-"}};

static std::string adviceOnLookalike(uint32_t Rune) {
  static constexpr Diag<StringRef, StringRef> Replace{
      "this is {0}; replace it with {1}"};
  static constexpr Diag<StringRef> Delete{"this is {0}; delete it"};

  for (const Lookalike &L : Lookalikes)
    if (llvm::is_contained(L.Runes, Rune))
      return L.Meant.empty() ? Delete(L.Name) : Replace(L.Name, L.Meant);
  // Unicode repeats all of ASCII's signs, in order, at double width.
  if (Rune >= U'\uFF01' && Rune <= U'\uFF5E')
    return Replace("a full-width character",
                   std::string(1, char(Rune - U'\uFF01' + '!')));
  return "";
}

std::string adviceAt(const SourceFile &File, Pos At) {
  StringRef Text = File.text(),
            Rest = Text.substr(File.byteAt(At) - Text.data());
  if (!Text.contains('\n') && Text.contains('\r'))
    return "lines end in CR alone; save the file with LF or CRLF line ends";
  if (Rest.empty())
    return "";
  std::optional<uint32_t> Rune = consumeRune(Rest);
  if (!Rune)
    return "the file may be in an encoding such as GBK or Latin-1; save it as "
           "UTF-8";
  if (Rune == 0)
    return "remove the NUL bytes; in a string, write \\x00";
  if (Rune == U'\uFEFF')
    return "remove this byte order mark, which joining two files can leave";
  return adviceOnLookalike(*Rune);
}

} // namespace glassgo::syntax
