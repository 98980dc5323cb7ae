//===- Printer.h - Expressions as error messages show them ----------------===//

#ifndef GLASSGO_FRONTEND_SYNTAX_PRINTER_H
#define GLASSGO_FRONTEND_SYNTAX_PRINTER_H

#include "frontend/syntax/Nodes.h"
#include <string>

namespace glassgo::syntax {

/// E on one line, with the contents of literals left out: `T{…}`, `func() {…}`.
std::string toString(const Expr *E);
/// The same for a list, with commas.
std::string toString(ArrayRef<Expr *> List);
/// The same for a send, an assignment, or an increment or decrement.
std::string toString(const Stmt *Simple);

} // namespace glassgo::syntax

#endif
