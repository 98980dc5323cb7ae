//===- Switches.cpp - Switch and select statements ------------------------===//

#include "frontend/check/Body.h"
#include "frontend/check/ConstantSet.h"

namespace glassgo::check {

/// Whether there is a default clause. Reports any second one.
template <typename Clause, typename Predicate>
static bool hasDefault(Typer &C, ArrayRef<Clause *> Clauses,
                       Predicate IsDefault) {
  static constexpr Diag<Pos> SeveralDefaults{
      "multiple defaults (first at {0})"};
  const Clause *First = nullptr;
  for (const Clause *Each : llvm::make_filter_range(Clauses, IsDefault)) {
    if (First)
      C.error(Each, SeveralDefaults, First->pos());
    else
      First = Each;
  }
  return First;
}

static Operand checkTag(Typer &C, const Expr *E) {
  static constexpr Diag<Operand, Type *> Incomparable{
      "cannot switch on {0} ({1} is not comparable)"};
  if (!E)
    return Operand::constant(basic(BasicKind::Bool), Constant::fromBool(true));
  Operand X = C.value(E);
  if (assign(C, X, nullptr, "switch expression") && !isComparable(X.T) &&
      !hasNil(X.T))
    return C.error(X, Incomparable, X, X.T);
  return X;
}

bool Body::valueClauses(const syntax::SwitchStmt *S) {
  static constexpr Diag<Operand, Pos> Duplicate{
      "duplicate case {0} in expression switch\n\t{1}: previous case"};
  Operand Tag = checkTag(C, S->Tag);
  ConstantSet Seen;
  bool AllTerminate = true;
  for (const syntax::CaseClause *Clause : S->Clauses) {
    for (const Expr *E : Clause->Values) {
      Operand X = C.value(E);
      // As in gc, booleans and complex numbers may repeat.
      if (compareWithTag(C, X, Tag) && X.isConstant() && allAre(X.T, Ordered))
        if (const Expr *Earlier = Seen.insert(X))
          C.error(X, Duplicate, X, Earlier->pos());
    }
    AllTerminate &= block(Clause->Body) == Flow::Terminates;
  }
  return AllTerminate;
}

static Operand checkGuard(Typer &C, const syntax::TypeSwitchGuard *Guard) {
  static constexpr Diag<> BlankBinding{"no new variable on left side of :="};
  static constexpr Diag<Operand> OnTypeParam{
      "cannot use type switch on type parameter value {0}"};
  static constexpr Diag<Operand> NotAnInterface{"{0} is not an interface"};
  if (Guard->Binding && Guard->Binding->isBlank())
    C.error(Guard->Binding, BlankBinding);
  Operand X = C.value(Guard->Base);
  if (X && !isInterface(X.T))
    return C.error(X, isTypeParam(X.T) ? OnTypeParam : NotAnInterface, X);
  return X;
}

/// The type that a case names, which is untyped nil for nil.
static Type *checkTypeCase(Typer &C, const Operand &X, const Expr *E,
                           llvm::DenseMap<Type *, const Expr *> &Seen) {
  static constexpr Diag<StringRef, Pos> Duplicate{
      "duplicate case {0} in type switch\n\t{1}: previous case"};
  static constexpr Diag<const Expr *, Operand, Type *, StringRef> Impossible{
      "impossible type switch case: {0}\n\t{1} cannot have dynamic type {2} "
      "{3}"};
  auto *Ident = dyn_cast<Name>(unparen(E));
  bool IsNil = Ident && llvm::isa_and_present<Nil>(C.lookup(Ident->Text));
  Type *T = IsNil ? C.value(E).T : C.varType(E);
  if (!isValid(T))
    return T;
  auto [Slot, IsNew] = Seen.try_emplace(C.Types.canonical(T), E);
  if (!IsNew)
    C.error(E, Duplicate, IsNil ? "nil" : C.show(T), startPos(Slot->second));
  else if (Cause Why{C}; X && !IsNil && !canHold(X, T, Why))
    C.error(E, Impossible, E, X, T, Why.Text);
  return T;
}

bool Body::typeClauses(const syntax::SwitchStmt *S) {
  static constexpr Diag<StringRef> Unused{"{0} declared and not used"};
  auto *Guard = cast<syntax::TypeSwitchGuard>(S->Tag);
  Operand X = checkGuard(C, Guard);
  const Name *Binding = Guard->Binding;
  llvm::DenseMap<Type *, const Expr *> Seen;
  bool AllTerminate = true, IsUsed = false;
  for (const syntax::CaseClause *Clause : S->Clauses) {
    Type *T = X.T;
    for (const Expr *E : Clause->Values)
      if (Type *Case = checkTypeCase(C, X, E, Seen);
          Clause->Values.size() == 1 && !isUntyped(Case))
        T = Case;

    Scopes::Block Inner(C.Locals);
    Var *Bound = nullptr;
    if (Binding) {
      Bound = C.Types.make<Var>(
          Object::Identity{Binding->Text, &C.Pkg, Binding->pos()}, T);
      C.Facts.ClauseVars[Clause] = Bound;
      C.declare(Bound);
    }
    AllTerminate &= statements(Clause->Body) == Flow::Terminates;
    IsUsed |= Bound && Bound->IsUsed;
  }
  if (Binding && !Binding->isBlank() && !IsUsed)
    C.error(Binding, Unused, Binding->Text);
  return AllTerminate;
}

Body::Flow Body::switchStatement(const syntax::SwitchStmt *S) {
  Scopes::Block Header(C.Locals);
  statement(S->Init);
  bool AllTerminate = llvm::isa_and_present<syntax::TypeSwitchGuard>(S->Tag)
                          ? typeClauses(S)
                          : valueClauses(S);
  bool HasDefault =
      hasDefault(C, S->Clauses, [](const syntax::CaseClause *Clause) {
        return Clause->Values.empty();
      });
  return unlessLeft(S, AllTerminate && HasDefault);
}

static bool isCommunication(const syntax::Stmt *S) {
  const Expr *Received = nullptr;
  if (auto *Plain = dyn_cast<syntax::ExprStmt>(S))
    Received = unparen(Plain->Value);
  else if (auto *Assign = dyn_cast<syntax::AssignStmt>(S);
           Assign && Assign->Op == Operator::None && Assign->Right.size() == 1)
    Received = unparen(Assign->Right.front());
  auto *Unary = dyn_cast_or_null<syntax::UnaryExpr>(Received);
  return isa<syntax::SendStmt>(S) || (Unary && Unary->Op == Operator::Recv);
}

Body::Flow Body::selectStatement(const syntax::SelectStmt *S) {
  static constexpr Diag<> NotCommunication{
      "select case must be send or receive (possibly with assignment)"};
  hasDefault(C, S->Clauses,
             [](const syntax::CommClause *Clause) { return !Clause->Comm; });
  bool AllTerminate = true;
  for (const syntax::CommClause *Clause : S->Clauses) {
    if (Clause->Comm && !isCommunication(Clause->Comm)) {
      const syntax::Stmt *Comm = Clause->Comm;
      C.error(isa<syntax::ExprStmt>(Comm) ? Place(Comm->pos()) : Place(Comm),
              NotCommunication);
      continue;
    }
    Scopes::Block Inner(C.Locals);
    statement(Clause->Comm);
    AllTerminate &= statements(Clause->Body) == Flow::Terminates;
  }
  return unlessLeft(S, AllTerminate);
}

} // namespace glassgo::check
