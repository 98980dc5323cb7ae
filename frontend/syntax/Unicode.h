//===- Unicode.h - The classes of character that Go cares about -----------===//
// Which characters are letters changes with each edition of Unicode, so the
// build takes the tables from the Go tree's own package unicode.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_SYNTAX_UNICODE_H
#define GLASSGO_FRONTEND_SYNTAX_UNICODE_H

#include "frontend/syntax/Source.h"
#include <optional>

namespace glassgo::syntax {

/// Stands for bytes that are not UTF-8.
inline constexpr uint32_t ReplacementRune = 0xFFFD;

bool isLetter(uint32_t Rune);
bool isUpper(uint32_t Rune);
bool isLower(uint32_t Rune);
bool isDigit(uint32_t Rune);
bool isPrintable(uint32_t Rune);
/// Whether UTF-8 can encode it: in range, and not half of a surrogate pair.
bool isValidRune(uint32_t Rune);

/// False for a name in which the lexer has reported a stray character.
bool isWellFormedName(StringRef Name);

/// Removes the first character of Text, which is not empty. If that is not
/// UTF-8, removes one byte and returns nothing.
std::optional<uint32_t> consumeRune(StringRef &Text);
void appendRune(std::string &Text, uint32_t Rune);
/// As fmt's `%#U` writes it: `U+0023 '#'`.
std::string describeRune(uint32_t Rune);

} // namespace glassgo::syntax

#endif
