//===- Body.h - Check the statements of one function ----------------------===//
// Checking a statement also tells whether it is terminating, in the sense of
// the specification, so that "missing return" needs no walk of its own. Labels
// and the targets of branches are the parser's business.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_BODY_H
#define GLASSGO_FRONTEND_CHECK_BODY_H

#include "frontend/check/Typer.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace glassgo::check {

class Body {
public:
  Body(Typer &C, Signature *Sig) : C(C), Sig(Sig) {}
  void check(const syntax::BlockStmt *Block);

private:
  /// Whether control can reach the end of a statement, as far as syntax tells.
  enum class Flow : uint8_t { Continues, Terminates };

  // Statements.cpp
  Flow statement(const syntax::Stmt *S);
  Flow statements(ArrayRef<syntax::Stmt *> List);
  Flow block(ArrayRef<syntax::Stmt *> List);
  Flow expression(const Expr *E);
  Flow ifStatement(const syntax::IfStmt *S);
  Flow forStatement(const syntax::ForStmt *S);
  void returnStatement(const syntax::ReturnStmt *S);
  void send(const syntax::SendStmt *S);
  void suspendedCall(StringRef Keyword, const Expr *E);
  Operand condition(const Expr *E, StringRef Keyword);
  Flow unlessLeft(const syntax::Stmt *S, bool Terminates) const {
    return Terminates && !Left.contains(S) ? Flow::Terminates : Flow::Continues;
  }

  // Switches.cpp
  Flow switchStatement(const syntax::SwitchStmt *S);
  /// These say whether every clause terminates.
  bool valueClauses(const syntax::SwitchStmt *S);
  bool typeClauses(const syntax::SwitchStmt *S);
  Flow selectStatement(const syntax::SelectStmt *S);

  Typer &C;
  Signature *Sig;
  SmallVector<Var *, 16> Variables;
  /// The statements that some `break` leaves.
  llvm::SmallPtrSet<const syntax::Stmt *, 8> Left;
};

} // namespace glassgo::check

#endif
