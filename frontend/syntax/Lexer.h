//===- Lexer.h - From bytes to tokens -------------------------------------===//
// The lexer is a cursor and one bit, so looking ahead is copying it. It relies
// on the NUL after the text to stop its loops.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_SYNTAX_LEXER_H
#define GLASSGO_FRONTEND_SYNTAX_LEXER_H

#include "frontend/syntax/Diagnostics.h"
#include "frontend/syntax/Token.h"
#include <optional>

namespace glassgo::syntax {

class Lexer {
public:
  /// Hears of all that is not a token.
  struct Listener {
    virtual void lexicalError(Pos At, std::string Message) = 0;
    /// A comment that starts `//go:`, `//line ` or `/*line `, in full.
    virtual void directive(StringRef Comment) = 0;
    /// Any other comment, in full.
    virtual void comment(StringRef) {}

  protected:
    ~Listener() = default;
  };

  Lexer(const SourceFile &File, Pos From, Listener &Events);

  Token next();
  /// A copy that tells the listener nothing.
  Lexer silenced() const;
  /// Having just read `{`, moves to the matching `}`. Stays put and fails if
  /// there is none, or if that would miss a directive.
  bool skipBlock();
  void skipToEnd() { Cursor = End; }

private:
  template <typename... Args>
  void error(const char *At, const Diag<Args...> &Kind,
             const std::type_identity_t<Args> &...Values) {
    if (Events)
      Events->lexicalError(File->posOf(At), Kind(Values...));
  }
  /// Reports the first error in a literal, and drops the rest.
  template <typename... Args>
  void malformed(const char *At, const Diag<Args...> &Kind,
                 const std::type_identity_t<Args> &...Values) {
    if (!std::exchange(Current.IsMalformed, true))
      error(At, Kind, Values...);
  }

  StringRef rest() const { return StringRef(Cursor, End - Cursor); }
  bool consume(char C) { return *Cursor == C && ++Cursor; }
  std::optional<uint32_t> consumeCharacter();

  std::optional<Tok> scan();
  std::optional<Tok> scanComment();
  std::optional<Tok> scanWord();
  Tok scanOperator(Operator Op);
  Tok scanComparison(Operator Op, Operator OrEqual);
  Tok semicolon(StringRef Cause);

  // Literals.cpp
  Tok scanNumber();
  void checkSeparators(unsigned Base);
  Tok scanRune();
  Tok scanString();
  Tok scanRawString();
  void scanQuotedCharacter(char Quote);

  const SourceFile *File;
  Listener *Events;
  const char *Cursor, *End;
  const char *Start = nullptr; ///< Of the current token.
  Token Current;
  bool NewlineEndsStatement = false;
};

} // namespace glassgo::syntax

#endif
