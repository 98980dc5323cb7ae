//===- Mutator.h - Change a Go file so that it may still parse ------------===//
// Changing bytes seldom gets past the parser. So most mutations here put a
// token in the place of another of its kind, or move whole lines.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_TEST_FUZZ_MUTATOR_H
#define GLASSGO_TEST_FUZZ_MUTATOR_H

#include "frontend/syntax/Lexer.h"
#include "test/fuzz/Target.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

namespace glassgo::syntax {

class Mutator final : Lexer::Listener {
public:
  Mutator(StringRef Input, unsigned Seed)
      : File(addFile(Sources, Input)), Random(Seed) {
    Lexer Lex(File, File.start(), *this);
    for (Token T; (T = Lex.next()).Kind != Tok::EndOfFile;)
      if (!standIns(T.Kind).empty())
        Tokens.push_back(T);
  }

  /// Nothing if it is the turn of libFuzzer's own mutations.
  std::optional<std::string> mutate() {
    unsigned Choice = Random() % 10;
    if (Tokens.empty() || Choice == 0)
      return std::nullopt;
    if (Choice <= 2) {
      auto Lines = llvm::to_vector(llvm::split(File.text(), '\n'));
      StringRef Line = pick(Lines);
      return Choice == 1 ? replaced(Line, "")
                         : replaced(Line, Line + "\n" + pick(Lines));
    }
    const Token &Old = pick(Tokens), &Other = pick(Tokens);
    if (Choice <= 5 && standIns(Other.Kind) == standIns(Old.Kind))
      return replaced(Old.Text, Other.Text);
    auto Forms = llvm::to_vector(llvm::split(standIns(Old.Kind), ' '));
    return replaced(Old.Text,
                    " " + llvm::join(llvm::split(pick(Forms), '$'), Old.Text));
  }

private:
  /// What may take the place of a token. `$` is the token itself.
  static StringRef standIns(Tok Kind) {
    switch (Kind) {
    case Tok::Name:
    case Tok::Literal:
      return "_ nil true iota 0 1 -1 255 1<<63 1e99 0.5 2i 'a' \"\" \"ab\" "
             "int int8 uint64 uintptr byte float32 complex64 string bool any "
             "error comparable struct{} func() len cap new make append copy "
             "min clear delete close real complex print panic recover "
             "($) *$ &$ -$ ^$ !$ <-$ ~$ $... []$ [0]$ [1]$ [3]$ [999]$ chan($) "
             "map[$]$ func($)$ struct{$} struct{_,a($)} interface{$} ${} $() "
             "$($) $[0] $[:] $[$] $[int] $.($) $,$ $+$ $==$ $<<$ any($) len($) "
             "new($) min($,$) string($) float64($) []byte($) *new($) "
             "func(){$}() [...]any{$}[0] unsafe.Sizeof($)";
    case Tok::Operator:
    case Tok::Star:
      return "+ - * / % & | ^ &^ << >> == != < >= && ||";
    case Tok::Assign:
    case Tok::Define:
    case Tok::AssignOp:
      return "= := += /= <<= &^= <- ,_= ,_:=";
    case Tok::Break:
    case Tok::Continue:
    case Tok::Return:
    case Tok::Go:
    case Tok::Defer:
      return "break continue return goto fallthrough go defer";
    case Tok::If:
    case Tok::For:
    case Tok::Switch:
      return "if for switch for\trange L:$";
    case Tok::Var:
    case Tok::Const:
    case Tok::Type:
      return "var const type";
    default:
      return "";
    }
  }

  template <typename List> const List::value_type &pick(const List &All) {
    return All[Random() % All.size()];
  }
  std::string replaced(StringRef Part, const llvm::Twine &With) const {
    StringRef Text = File.text();
    return (Text.take_front(Part.begin() - Text.begin()) + With +
            Text.drop_front(Part.end() - Text.begin()))
        .str();
  }
  void lexicalError(Pos, std::string) override {}
  void directive(StringRef) override {}

  SourceMap Sources;
  SourceFile &File;
  std::minstd_rand Random;
  std::vector<Token> Tokens;
};

} // namespace glassgo::syntax

#endif
