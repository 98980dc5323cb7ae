//===- Lexer.cpp - From bytes to tokens -----------------------------------===//
// One switch on the first byte picks the token. Text that is no token, such as
// a comment or a stray character, yields nothing and the lexer goes round
// again, so it always advances and never fails.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/Lexer.h"
#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/StringExtras.h"
#include <array>
#include <cstring>

namespace glassgo::syntax {

Lexer::Lexer(const SourceFile &File, Pos From, Listener &Events)
    : File(&File), Events(&Events), Cursor(File.byteAt(From)),
      End(File.text().end()) {
  if (From == File.start() && rest().starts_with(ByteOrderMark))
    Cursor += ByteOrderMark.size();
}

Lexer Lexer::silenced() const {
  Lexer Copy = *this;
  Copy.Events = nullptr;
  return Copy;
}

static bool canEndStatement(Tok Kind) {
  return TokenSet{Tok::Name,     Tok::Literal,    Tok::IncDec, Tok::RParen,
                  Tok::RBracket, Tok::RBrace,     Tok::Break,  Tok::Continue,
                  Tok::Return,   Tok::Fallthrough}
      .contains(Kind);
}

Token Lexer::next() {
  std::optional<Tok> Kind;
  do {
    while (*Cursor == ' ' || *Cursor == '\t' || *Cursor == '\r' ||
           (*Cursor == '\n' && !NewlineEndsStatement))
      ++Cursor;
    Start = Cursor;
    Current = Token();
    Kind = scan();
  } while (!Kind);

  Current.Kind = *Kind;
  Current.At = File->posOf(Start);
  if (Kind != Tok::Semi)
    Current.Text = StringRef(Start, Cursor - Start);
  NewlineEndsStatement = canEndStatement(*Kind);
  return Current;
}

/// Steps over one character. Reports it, and returns nothing, if no Go source
/// may contain it.
std::optional<uint32_t> Lexer::consumeCharacter() {
  static constexpr Diag<> Nul{"invalid NUL character"};
  static constexpr Diag<> NotUTF8{"invalid UTF-8 encoding"};
  static constexpr Diag<> LateMark{"invalid BOM in the middle of the file"};

  if (int8_t(*Cursor) > 0)
    return *Cursor++;
  StringRef Text = rest();
  std::optional<uint32_t> Rune = consumeRune(Text);
  const char *At = std::exchange(Cursor, Text.data());
  if (Rune && *Rune != 0 && *Rune != 0xFEFF)
    return Rune;
  error(At, !Rune ? NotUTF8 : *Rune == 0 ? Nul : LateMark);
  return std::nullopt;
}

Tok Lexer::semicolon(StringRef Cause) {
  Current.Text = Cause;
  return Tok::Semi;
}

/// The rest of an operator that has an assigning form.
Tok Lexer::scanOperator(Operator Op) {
  Current.Op = Op;
  if (consume('='))
    return Tok::AssignOp;
  if ((Op == Operator::Add || Op == Operator::Sub) && consume(*Start))
    return Tok::IncDec;
  return Op == Operator::Mul ? Tok::Star : Tok::Operator;
}

Tok Lexer::scanComparison(Operator Op, Operator OrEqual) {
  Current.Op = consume('=') ? OrEqual : Op;
  return Tok::Operator;
}

std::optional<Tok> Lexer::scan() {
  if (Cursor == End)
    return NewlineEndsStatement ? semicolon("EOF") : Tok::EndOfFile;
  if (llvm::isDigit(Cursor[0]) || (*Cursor == '.' && llvm::isDigit(Cursor[1])))
    return scanNumber();

  auto Plain = [&](Operator Op) {
    Current.Op = Op;
    return Tok::Operator;
  };
  switch (*Cursor++) {
  case '\n':
    return semicolon("newline");
  case ';':
    return semicolon("semicolon");
  case '"':
    return scanString();
  case '`':
    return scanRawString();
  case '\'':
    return scanRune();
  case '(':
    return Tok::LParen;
  case '[':
    return Tok::LBracket;
  case '{':
    return Tok::LBrace;
  case ')':
    return Tok::RParen;
  case ']':
    return Tok::RBracket;
  case '}':
    return Tok::RBrace;
  case ',':
    return Tok::Comma;
  case ':':
    return consume('=') ? Tok::Define : Tok::Colon;
  case '.':
    if (!rest().starts_with(".."))
      return Tok::Dot;
    Cursor += 2;
    return Tok::Ellipsis;
  case '+':
    return scanOperator(Operator::Add);
  case '-':
    return scanOperator(Operator::Sub);
  case '*':
    return scanOperator(Operator::Mul);
  case '/':
    if (*Cursor == '/' || *Cursor == '*')
      return scanComment();
    return scanOperator(Operator::Div);
  case '%':
    return scanOperator(Operator::Rem);
  case '^':
    return scanOperator(Operator::Xor);
  case '&':
    if (consume('&'))
      return Plain(Operator::AndAnd);
    return scanOperator(consume('^') ? Operator::AndNot : Operator::And);
  case '|':
    return consume('|') ? Plain(Operator::OrOr) : scanOperator(Operator::Or);
  case '<':
    if (consume('-'))
      return Tok::Arrow;
    return consume('<') ? scanOperator(Operator::Shl)
                        : scanComparison(Operator::Lss, Operator::Leq);
  case '>':
    return consume('>') ? scanOperator(Operator::Shr)
                        : scanComparison(Operator::Gtr, Operator::Geq);
  case '=':
    return consume('=') ? Plain(Operator::Eql) : Tok::Assign;
  case '!':
    return scanComparison(Operator::Not, Operator::Neq);
  case '~':
    return Plain(Operator::Tilde);
  default:
    --Cursor;
    return scanWord();
  }
}

static bool isDirective(StringRef Comment) {
  return Comment.starts_with("//go:") || Comment.substr(2).starts_with("line ");
}

/// The length of the comment that Text starts with, or npos if it never ends.
static size_t commentLength(StringRef Text) {
  if (Text[1] == '/')
    return std::min(Text.find('\n'), Text.size());
  size_t Close = Text.find("*/", 2);
  return Close == StringRef::npos ? Close : Close + 2;
}

/// Much of the library's text is comments. With no early exit, this loop
/// is vectorized.
static bool isPlainASCII(StringRef Text) {
  uint8_t Bits = 0;
  for (uint8_t Byte : Text.bytes())
    Bits |= Byte | (Byte - 1);
  return Bits < 0x80;
}

std::optional<Tok> Lexer::scanComment() {
  static constexpr Diag<> Unterminated{"comment not terminated"};

  Cursor = Start;
  size_t Length = commentLength(rest());
  StringRef Comment = rest().take_front(Length);
  if (isPlainASCII(Comment))
    Cursor = Comment.end();
  while (Cursor < Comment.end())
    consumeCharacter();

  if (Length == StringRef::npos)
    error(Start, Unterminated);
  else if (Events && isDirective(Comment))
    Events->directive(Comment);
  else if (Events)
    Events->comment(Comment);
  if (NewlineEndsStatement && Comment.contains('\n'))
    return semicolon("newline");
  return std::nullopt;
}

static Tok keywordOrName(StringRef Word) {
  static const auto ByLetter = [] {
    std::array<SmallVector<std::pair<StringRef, Tok>, 3>, 26> Table;
    for (auto K = uint8_t(Tok::Break); K <= uint8_t(Tok::Var); ++K)
      Table[spelling(Tok(K))[0] - 'a'].emplace_back(spelling(Tok(K)), Tok(K));
    return Table;
  }();
  if (llvm::isLower(Word[0]))
    for (auto [Keyword, Kind] : ByLetter[Word[0] - 'a'])
      if (Word == Keyword)
        return Kind;
  return Tok::Name;
}

std::optional<Tok> Lexer::scanWord() {
  static constexpr Diag<std::string> Stray{"invalid character {0}"};
  static constexpr Diag<std::string> NotALetter{
      "invalid character {0} in identifier"};
  static constexpr Diag<std::string> LeadingDigit{
      "identifier cannot begin with digit {0}"};

  for (;;) {
    while (llvm::isAlnum(*Cursor) || *Cursor == '_')
      ++Cursor;
    const char *At = Cursor;
    if (At != Start && (At == End || int8_t(*At) > 0))
      return keywordOrName(StringRef(Start, Cursor - Start));

    // Any other non-ASCII character stays in the name: one error is enough.
    std::optional<uint32_t> Rune = consumeCharacter();
    if (!Rune) {
      if (At == Start)
        return std::nullopt;
    } else if (*Rune < 0x80) {
      error(At, Stray, describeRune(*Rune));
      return std::nullopt;
    } else if (isDigit(*Rune)) {
      if (At == Start)
        error(At, LeadingDigit, describeRune(*Rune));
    } else if (!isLetter(*Rune)) {
      error(At, NotALetter, describeRune(*Rune));
    }
  }
}

/// Where the literal that opens at Open closes, or End if it does not.
static const char *closingQuote(const char *Open, const char *End) {
  const char *C = Open + 1;
  while (C < End && *C != *Open)
    C += *C == '\\' && *Open != '`' ? 2 : 1;
  return std::min(C, End);
}

bool Lexer::skipBlock() {
  unsigned Depth = 1;
  for (const char *C = Cursor; C < End; ++C) {
    C += std::strcspn(C, "{}\"'`/");
    if (*C == '{') {
      ++Depth;
    } else if (*C == '}' && --Depth == 0) {
      Cursor = C;
      return true;
    } else if (*C == '"' || *C == '\'' || *C == '`') {
      C = closingQuote(C, End);
    } else if (*C == '/' && (C[1] == '/' || C[1] == '*')) {
      StringRef Text(C, End - C);
      size_t Length = commentLength(Text);
      if (Length == StringRef::npos || isDirective(Text))
        return false;
      C += Length - 1;
    }
  }
  return false;
}

} // namespace glassgo::syntax
