//===- Escape.h - Backslash escapes in string and rune literals -----------===//
// The lexer checks escapes and unquote() decodes them, from one description.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_SYNTAX_ESCAPE_H
#define GLASSGO_FRONTEND_SYNTAX_ESCAPE_H

#include "frontend/syntax/Source.h"

namespace glassgo::syntax {

struct Escape {
  enum { Byte, Rune, Unknown, BadDigit } Kind;
  uint32_t Value = 0; ///< Not yet checked against the range of its kind.
  unsigned Base = 0;  ///< Of its digits, if it has any.
};

/// Removes the escape that Text starts with, whose backslash is already gone,
/// or stops at the character that is wrong.
Escape consumeEscape(StringRef &Text, char Quote);

/// Rune as a rune literal, as strconv.QuoteRune writes it.
std::string quoteRune(uint32_t Rune);

} // namespace glassgo::syntax

#endif
