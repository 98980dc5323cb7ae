//===- Lookalikes.cpp - Characters that only resemble Go's ----------------===//
// Blogs curl quotes and harden spaces, and Chinese and Japanese keyboards type
// wide punctuation. The reader cannot see the difference, so gc's "invalid
// character" gets a hint that says what to type instead.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/FileParser.h"
#include "frontend/syntax/Unicode.h"

namespace glassgo::syntax {

namespace {
struct Lookalike {
  std::u32string_view Runes;
  StringRef Name, Meant; ///< Meant is empty if nothing should replace it.
};
} // namespace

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

std::string hintForCharacter(StringRef Text) {
  static constexpr Diag<StringRef, StringRef> Replace{
      "this is {0}; replace it with {1}"};
  static constexpr Diag<StringRef> Delete{"this is {0}; delete it"};

  uint32_t Rune = Text.empty() ? 0 : consumeRune(Text).value_or(0);
  for (const Lookalike &L : Lookalikes)
    if (llvm::is_contained(L.Runes, Rune))
      return L.Meant.empty() ? Delete(L.Name) : Replace(L.Name, L.Meant);
  // Unicode repeats all of ASCII's signs, in order, at double width.
  if (Rune >= U'\uFF01' && Rune <= U'\uFF5E')
    return Replace("a full-width character",
                   std::string(1, char(Rune - U'\uFF01' + '!')));
  return "";
}

} // namespace glassgo::syntax
