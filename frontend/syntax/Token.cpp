//===- Token.cpp - The words of Go ----------------------------------------===//
// Each table here is indexed by its enumeration.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/Token.h"
#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <iterator>

namespace glassgo::syntax {

StringRef spelling(Operator Op) {
  static constexpr StringRef Spellings[] = {
      "",  "!", "<-", "~", "||", "&&", "==", "!=", "<",  "<=", ">", ">=",
      "+", "-", "|",  "^", "*",  "/",  "%",  "&",  "&^", "<<", ">>"};
  static_assert(std::size(Spellings) == size_t(Operator::Shr) + 1);
  return Spellings[size_t(Op)];
}

unsigned precedence(Operator Op) {
  return (Op >= Operator::OrOr) + (Op >= Operator::AndAnd) +
         (Op >= Operator::Eql) + (Op >= Operator::Add) + (Op >= Operator::Mul);
}

bool isUnary(Operator Op) {
  return llvm::is_contained({Operator::Add, Operator::Sub, Operator::Mul,
                             Operator::And, Operator::Xor, Operator::Not,
                             Operator::Recv, Operator::Tilde},
                            Op);
}

StringRef spelling(Tok Kind) {
  // clang-format off
  static constexpr StringRef Spellings[] = {
      "EOF", "name", "literal",
      "op", "op=", "opop", "=", ":=", "<-", "*",
      "(", "[", "{", ")", "]", "}",
      ",", ";", ":", ".", "...",
      "break", "case", "chan", "const", "continue", "default", "defer", "else",
      "fallthrough", "for", "func", "go", "goto", "if", "import", "interface",
      "map", "package", "range", "return", "select", "struct", "switch", "type",
      "var"};
  // clang-format on
  static_assert(std::size(Spellings) == size_t(Tok::Var) + 1);
  return Spellings[size_t(Kind)];
}

unsigned baseOfPrefix(StringRef Number) {
  if (Number.size() < 2 || Number[0] != '0')
    return 10;
  char Letter = llvm::toLower(Number[1]);
  return Letter == 'b' ? 2 : Letter == 'o' ? 8 : Letter == 'x' ? 16 : 10;
}

bool isExported(StringRef Name) {
  if (Name.empty())
    return false;
  if (uint8_t(Name.front()) < 0x80)
    return Name.front() >= 'A' && Name.front() <= 'Z';
  return isUpper(consumeRune(Name).value_or(0));
}

} // namespace glassgo::syntax
