//===- Literals.cpp - Lex numbers, runes and strings ----------------------===//
// A literal is read generously and judged afterwards: `0b12.5` is one token
// with one error, not three tokens that confuse the parser.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/Escape.h"
#include "frontend/syntax/Lexer.h"
#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/StringExtras.h"

namespace glassgo::syntax {

static StringRef nameOfBase(unsigned Base) {
  return Base == 2    ? "binary"
         : Base == 8  ? "octal"
         : Base == 10 ? "decimal"
                      : "hexadecimal";
}

static bool isDigitOf(char C, unsigned Base) {
  return Base == 16 ? llvm::isHexDigit(C) : llvm::isDigit(C);
}

Tok Lexer::scanNumber() {
  static constexpr Diag<StringRef> BadPoint{
      "invalid radix point in {0} literal"};
  static constexpr Diag<StringRef> NoDigits{"{0} literal has no digits"};
  static constexpr Diag<char, StringRef> WrongExponent{
      "'{0}' exponent requires {1} mantissa"};
  static constexpr Diag<> EmptyExponent{"exponent has no digits"};
  static constexpr Diag<> MissingExponent{
      "hexadecimal mantissa requires a 'p' exponent"};
  static constexpr Diag<char, StringRef> BadDigit{
      "invalid digit '{0}' in {1} literal"};

  // Steps over digits and separators, and says whether there was a digit.
  auto ScanDigits = [&](unsigned Base) {
    bool Any = false;
    for (; isDigitOf(*Cursor, Base) || *Cursor == '_'; ++Cursor)
      Any |= *Cursor != '_';
    return Any;
  };

  unsigned Base = baseOfPrefix(rest());
  if (Base != 10)
    Cursor += 2;
  bool HasDigits = ScanDigits(Base);
  StringRef Whole(Start, Cursor - Start);

  if (*Cursor == '.') {
    if (Base < 10)
      malformed(Cursor, BadPoint, nameOfBase(Base));
    ++Cursor;
    HasDigits |= ScanDigits(Base);
    Current.Literal = LiteralKind::Float;
  }
  if (!HasDigits)
    malformed(Cursor, NoDigits, nameOfBase(Base));

  if (char Mark = llvm::toLower(*Cursor); Mark == 'e' || Mark == 'p') {
    if (unsigned Needed = Mark == 'e' ? 10 : 16; Base != Needed)
      malformed(Cursor, WrongExponent, *Cursor, nameOfBase(Needed));
    ++Cursor;
    if (!consume('+'))
      consume('-');
    if (!ScanDigits(10))
      malformed(Cursor, EmptyExponent);
    Current.Literal = LiteralKind::Float;
  } else if (Base == 16 && Current.Literal == LiteralKind::Float) {
    malformed(Cursor, MissingExponent);
  }

  if (consume('i'))
    Current.Literal = LiteralKind::Imag;
  // A leading zero means octal in an integer, but not in 09.5 or 09i.
  if (Base == 10 && *Start == '0' && Current.Literal == LiteralKind::Int)
    Base = 8;
  for (const char &C : Whole)
    if (llvm::isDigit(C) && unsigned(C - '0') >= Base)
      malformed(&C, BadDigit, C, nameOfBase(Base));
  checkSeparators(Base);
  return Tok::Literal;
}

void Lexer::checkSeparators(unsigned Base) {
  static constexpr Diag<> BadSeparator{"'_' must separate successive digits"};

  const char *AfterPrefix =
      baseOfPrefix(StringRef(Start, Cursor - Start)) == 10 ? Start : Start + 2;
  for (const char *C = AfterPrefix; C != Cursor; ++C) {
    bool FollowsDigit = C == AfterPrefix || isDigitOf(C[-1], Base);
    // Of two in a row, the second is the mistake.
    if (*C == '_' && !(FollowsDigit && (isDigitOf(C[1], Base) || C[1] == '_')))
      malformed(C, BadSeparator);
  }
}

void Lexer::scanQuotedCharacter(char Quote) {
  static constexpr Diag<> UnknownEscape{"unknown escape"};
  static constexpr Diag<std::string, StringRef> BadDigit{
      "invalid character {0} in {1} escape"};
  static constexpr Diag<uint32_t> NotAByte{"octal escape value {0} > 255"};
  static constexpr Diag<std::string> NotARune{
      "escape is invalid Unicode code point {0}"};

  if (!consume('\\')) {
    consumeCharacter();
    return;
  }
  StringRef Text = rest();
  Escape E = consumeEscape(Text, Quote);
  Cursor = Text.data();
  if (Text.empty())
    return;
  if (E.Kind == Escape::Unknown)
    malformed(Cursor, UnknownEscape);
  else if (E.Kind == Escape::BadDigit)
    malformed(Cursor, BadDigit,
              quoteRune(consumeRune(Text).value_or(ReplacementRune)),
              nameOfBase(E.Base));
  else if (E.Kind == Escape::Byte && E.Value > 255)
    malformed(Cursor, NotAByte, E.Value);
  else if (!isValidRune(E.Value))
    malformed(Cursor, NotARune, describeRune(E.Value));
}

Tok Lexer::scanRune() {
  static constexpr Diag<> Empty{"empty rune literal or unescaped '"};
  static constexpr Diag<> TooLong{"more than one character in rune literal"};
  static constexpr Diag<> Newline{"newline in rune literal"};
  static constexpr Diag<> Unterminated{"rune literal not terminated"};

  Current.Literal = LiteralKind::Rune;
  unsigned Count = 0;
  for (; Cursor != End && *Cursor != '\'' && *Cursor != '\n'; ++Count)
    scanQuotedCharacter('\'');

  if (Cursor == End)
    malformed(Start, Unterminated);
  else if (!consume('\''))
    malformed(Cursor, Newline);
  else if (Count == 0)
    malformed(Cursor - 1, Empty);
  else if (Count > 1)
    malformed(Start, TooLong);
  return Tok::Literal;
}

static constexpr Diag<> UnterminatedString{"string not terminated"};

Tok Lexer::scanString() {
  static constexpr Diag<> Newline{"newline in string"};

  Current.Literal = LiteralKind::String;
  while (Cursor != End && *Cursor != '"' && *Cursor != '\n')
    scanQuotedCharacter('"');
  if (Cursor == End)
    malformed(Start, UnterminatedString);
  else if (!consume('"'))
    malformed(Cursor, Newline);
  return Tok::Literal;
}

Tok Lexer::scanRawString() {
  Current.Literal = LiteralKind::String;
  while (Cursor != End && *Cursor != '`')
    consumeCharacter();
  if (!consume('`'))
    malformed(Start, UnterminatedString);
  return Tok::Literal;
}

} // namespace glassgo::syntax
