//===- Parser.h - From source text to a syntax tree -----------------------===//
// Most of the text that a compilation reads is function bodies in packages it
// only imports. The parser can step over those by matching braces, and come
// back to the few that are wanted.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_SYNTAX_PARSER_H
#define GLASSGO_FRONTEND_SYNTAX_PARSER_H

#include "frontend/syntax/Diagnostics.h"
#include "frontend/syntax/Nodes.h"

namespace glassgo::syntax {

enum class ParseMode : uint8_t {
  Imports,      ///< The package clause and the imports.
  Declarations, ///< Function bodies wait for FuncDecl::body().
  Everything,
};

/// Always returns a file; see File::HasSyntaxErrors. All three arguments must
/// outlive it.
File *parse(SourceFile &Source, Arena &Nodes, Diagnostics &Diags,
            ParseMode Mode = ParseMode::Everything);

} // namespace glassgo::syntax

#endif
