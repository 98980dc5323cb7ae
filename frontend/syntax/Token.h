//===- Token.h - The words of Go ------------------------------------------===//
// The grammar treats most operators alike, so they share a few token kinds and
// carry the particular operator beside the kind.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_SYNTAX_TOKEN_H
#define GLASSGO_FRONTEND_SYNTAX_TOKEN_H

#include "frontend/syntax/Source.h"

namespace glassgo::syntax {

/// Unary and binary operators. As a unary operator, Mul is `*p`, And is `&x`
/// and Xor is the complement.
enum class Operator : uint8_t {
  // clang-format off
  None,
  Not, Recv, Tilde,
  OrOr,
  AndAnd,
  Eql, Neq, Lss, Leq, Gtr, Geq,
  Add, Sub, Or, Xor,
  Mul, Div, Rem, And, AndNot, Shl, Shr,
  // clang-format on
};

StringRef spelling(Operator Op);
/// From 1 for `||` to 5 for `*`; 0 if Op is not binary.
unsigned precedence(Operator Op);
bool isUnary(Operator Op);

inline bool isComparison(Operator Op) {
  return Op >= Operator::Eql && Op <= Operator::Geq;
}
inline bool isShift(Operator Op) {
  return Op == Operator::Shl || Op == Operator::Shr;
}

enum class LiteralKind : uint8_t { Int, Float, Imag, Rune, String };

enum class Tok : uint8_t {
  // clang-format off
  EndOfFile, Name, Literal,
  Operator, AssignOp, IncDec, Assign, Define, Arrow, Star,
  LParen, LBracket, LBrace, RParen, RBracket, RBrace,
  Comma, Semi, Colon, Dot, Ellipsis,
  Break, Case, Chan, Const, Continue, Default, Defer, Else, Fallthrough, For,
  Func, Go, Goto, If, Import, Interface, Map, Package, Range, Return, Select,
  Struct, Switch, Type, Var,
  // clang-format on
};

StringRef spelling(Tok Kind);

class TokenSet {
public:
  constexpr TokenSet(std::initializer_list<Tok> Kinds) {
    for (Tok Kind : Kinds)
      Bits |= uint64_t(1) << unsigned(Kind);
  }
  constexpr bool contains(Tok Kind) const { return Bits >> unsigned(Kind) & 1; }

private:
  uint64_t Bits = 0;
};

struct Token {
  Tok Kind = Tok::EndOfFile;
  Operator Op = Operator::None; ///< For Operator, AssignOp, IncDec and Star.
  LiteralKind Literal = LiteralKind::Int;
  bool IsMalformed = false; ///< A literal whose error has been reported.
  Pos At;
  /// A name or literal as written. For Semi: "semicolon", "newline" or "EOF".
  StringRef Text;
};

/// 2, 8 or 16 if Number starts with `0b`, `0o` or `0x`; else 10.
unsigned baseOfPrefix(StringRef Number);
/// The bytes that a well-formed string literal denotes.
std::string unquote(StringRef Literal);
/// The code point that a well-formed rune literal denotes.
uint32_t runeValue(StringRef Literal);
/// Bytes as an interpreted string literal, as strconv.Quote writes it.
std::string quote(StringRef Bytes);
/// Whether Name starts with an upper-case letter.
bool isExported(StringRef Name);

} // namespace glassgo::syntax

#endif
