//===- Escape.cpp - Between literals and the text that they denote --------===//
// Unquoting trusts its input, which the lexer has checked. Quoting produces a
// literal that unquotes to the same bytes, whatever they are.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/Escape.h"
#include "frontend/syntax/Token.h"
#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/StringExtras.h"

namespace glassgo::syntax {

static constexpr StringRef EscapeLetters = "abfnrtv\\";
static constexpr StringRef EscapedBytes = "\a\b\f\n\r\t\v\\";

static Escape consumeDigits(StringRef &Text, Escape Result, unsigned Count) {
  for (; Count > 0; --Count) {
    unsigned Digit = Text.empty() ? ~0u : llvm::hexDigitValue(Text.front());
    if (Digit >= Result.Base)
      return {Escape::BadDigit, 0, Result.Base};
    Result.Value = Result.Value * Result.Base + Digit;
    Text = Text.drop_front();
  }
  return Result;
}

Escape consumeEscape(StringRef &Text, char Quote) {
  if (Text.consume_front("x"))
    return consumeDigits(Text, {Escape::Byte, 0, 16}, 2);
  if (Text.consume_front("u"))
    return consumeDigits(Text, {Escape::Rune, 0, 16}, 4);
  if (Text.consume_front("U"))
    return consumeDigits(Text, {Escape::Rune, 0, 16}, 8);

  char First = Text.empty() ? '\0' : Text.front();
  if (First >= '0' && First <= '7')
    return consumeDigits(Text, {Escape::Byte, 0, 8}, 3);
  size_t Letter = EscapeLetters.find(First);
  if (Letter == StringRef::npos && First != Quote)
    return {Escape::Unknown};
  Text = Text.drop_front();
  return {Escape::Byte, uint8_t(First == Quote ? Quote : EscapedBytes[Letter])};
}

std::string unquote(StringRef Literal) {
  StringRef Text = Literal.drop_front().drop_back();
  if (Literal.front() == '`') {
    std::string Raw = Text.str();
    std::erase(Raw, '\r');
    return Raw;
  }

  std::string Bytes;
  while (!Text.empty()) {
    auto [Plain, Rest] = Text.split('\\');
    Bytes += Plain;
    if (Rest.empty())
      break;
    Escape E = consumeEscape(Rest, '"');
    if (E.Kind == Escape::Rune)
      appendRune(Bytes, E.Value);
    else
      Bytes += char(E.Value);
    Text = Rest;
  }
  return Bytes;
}

uint32_t runeValue(StringRef Literal) {
  StringRef Text = Literal.drop_front();
  if (Text.consume_front("\\"))
    return consumeEscape(Text, '\'').Value;
  return consumeRune(Text).value_or(ReplacementRune);
}

static std::string hexEscape(char Letter, uint32_t Value, unsigned Digits) {
  return std::string{'\\', Letter} +
         llvm::utohexstr(Value, /*LowerCase=*/true, Digits);
}

static void appendEscaped(std::string &Out, uint32_t Rune, char Quote) {
  size_t Letter = Rune < 0x80 ? EscapedBytes.find(Rune) : StringRef::npos;
  if (Rune == uint32_t(Quote))
    Out += {'\\', Quote};
  else if (Letter != StringRef::npos)
    Out += {'\\', EscapeLetters[Letter]};
  else if (isPrintable(Rune))
    appendRune(Out, Rune);
  else if (Rune < 0x80)
    Out += hexEscape('x', Rune, 2);
  else if (Rune < 0x10000)
    Out += hexEscape('u', Rune, 4);
  else
    Out += hexEscape('U', Rune, 8);
}

std::string quote(StringRef Bytes) {
  std::string Out = "\"";
  while (!Bytes.empty()) {
    uint8_t First = Bytes.front();
    if (std::optional<uint32_t> Rune = consumeRune(Bytes))
      appendEscaped(Out, *Rune, '"');
    else
      Out += hexEscape('x', First, 2);
  }
  return Out + '"';
}

std::string quoteRune(uint32_t Rune) {
  std::string Out = "'";
  appendEscaped(Out, Rune, '\'');
  return Out + '\'';
}

} // namespace glassgo::syntax
