//===- Advice.h - Errors that come of how a file was saved ----------------===//
// Source passes through editors, mail and web pages, which change its encoding
// and its punctuation. gc's message says what is wrong with a byte. The advice
// below it says how the byte got there, and what to do.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_SYNTAX_ADVICE_H
#define GLASSGO_FRONTEND_SYNTAX_ADVICE_H

#include "frontend/syntax/Diagnostics.h"

namespace glassgo::syntax {

/// Reports a file that is in UTF-16, where every other byte would be an error.
bool rejectUTF16(const SourceFile &File, Diagnostics &Diags);

/// For any error that the lexer or the parser finds at At. Often empty.
std::string adviceAt(const SourceFile &File, Pos At);

} // namespace glassgo::syntax

#endif
