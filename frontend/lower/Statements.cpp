//===- Statements.cpp - Blocks, conditions and jumps ----------------------===//

#include "frontend/lower/Body.h"
#include "frontend/syntax/Activity.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;

void Body::statements(ArrayRef<Stmt *> List) {
  llvm::SaveAndRestore Outer(E.Visible);
  for (const Stmt *S : List)
    statement(S);
}

void Body::statement(const Stmt *S) {
  if (!S)
    return;
  Activity Lowering("Lowering", U.Diags.sources(), S->pos());
  Emitter::Scope Temporaries(E);
  // What the head of an if, for or switch declares ends with the statement.
  std::optional<llvm::SaveAndRestore<llvm::DILocalScope *>> Outer;
  if (isa<IfStmt, ForStmt, RangeStmt, SwitchStmt, SelectStmt>(S))
    Outer.emplace(E.Visible);
  E.at(S->pos());
  switch (S->kind()) {
  case Kind::Empty:
    return;
  case Kind::Labeled:
    E.enter(label(S));
    return statement(cast<LabeledStmt>(S)->Body);
  case Kind::Block:
    return statements(cast<BlockStmt>(S)->Body);
  case Kind::ExprStmt:
    return hoist(cast<ExprStmt>(S)->Value);
  case Kind::Send:
    return send(cast<SendStmt>(S));
  case Kind::DeclStmt:
    return declarations(cast<DeclStmt>(S));
  case Kind::Assign: {
    auto *Assign = cast<AssignStmt>(S);
    if (Assign->Op == Operator::None)
      return assign(Assign->Left, Assign->Right);
    return update(Assign->Left[0], Assign->Op, Assign->Right[0], S->pos());
  }
  case Kind::IncDec: {
    auto *Step = cast<IncDecStmt>(S);
    return update(Step->Operand, Step->Op, nullptr, S->pos());
  }
  case Kind::Branch:
    return jump(cast<BranchStmt>(S));
  case Kind::Go: {
    Value *Start = delayed(cast<GoStmt>(S)->Call, ".gowrap");
    E.at(S->pos());
    E.call(entry::newProc, Start);
    return;
  }
  case Kind::Defer:
    return deferStatement(cast<DeferStmt>(S));
  case Kind::Return:
    return returnStatement(cast<ReturnStmt>(S));
  case Kind::If:
    return ifStatement(cast<IfStmt>(S));
  case Kind::For:
    return forStatement(cast<ForStmt>(S));
  case Kind::Range:
    return rangeStatement(cast<RangeStmt>(S));
  case Kind::Switch:
    return switchStatement(cast<SwitchStmt>(S));
  case Kind::Select:
    return selectStatement(cast<SelectStmt>(S));
  default:
    llvm_unreachable("not a statement");
  }
}

void Body::branchOn(const Expr *Condition, BasicBlock *IfTrue,
                    BasicBlock *IfFalse) {
  Condition = unparen(Condition);
  check::ExprInfo Known = Info.of(Condition);
  if (Known.Is == check::Mode::Constant) {
    E.CreateBr(Known.Value.boolValue() ? IfTrue : IfFalse);
    return;
  }
  auto *Not = dyn_cast<UnaryExpr>(Condition);
  if (Not && Not->Op == Operator::Not)
    return branchOn(Not->Operand, IfFalse, IfTrue);
  auto *Both = dyn_cast<BinaryExpr>(Condition);
  if (!Both || (Both->Op != Operator::AndAnd && Both->Op != Operator::OrOr)) {
    llvm::BranchInst *Branch =
        E.CreateCondBr(E.word(evaluate(Condition)), IfTrue, IfFalse);
    // LLVM expects a pointer not to be null, but an error is mostly nil.
    if (Both && Info.of(Both->Right).Is == check::Mode::Nil &&
        Info.of(Both->Left).T == U.Types.Checked.errorType())
      llvm::setBranchWeights(*Branch,
                             Both->Op == Operator::Eql ? ArrayRef{20u, 1u}
                                                       : ArrayRef{1u, 20u},
                             /*IsExpected=*/false);
    return;
  }
  bool IsAnd = Both->Op == Operator::AndAnd;
  BasicBlock *Second = E.block(IsAnd ? "and" : "or");
  branchOn(Both->Left, IsAnd ? Second : IfTrue, IsAnd ? IfFalse : Second);
  E.enter(Second);
  branchOn(Both->Right, IfTrue, IfFalse);
}

void Body::ifStatement(const IfStmt *If) {
  statement(If->Init);
  // The library guards with constants what is for other systems.
  if (check::ExprInfo Known = Info.of(If->Cond);
      Known.Is == check::Mode::Constant)
    return statement(Known.Value.boolValue() ? If->Then : If->Else);

  BasicBlock *Then = E.block("if.then"), *Done = E.block("if.done");
  BasicBlock *Else = If->Else ? E.block("if.else") : Done;
  branchOn(If->Cond, Then, Else);
  E.enter(Then);
  statement(If->Then);
  if (If->Else) {
    E.CreateBr(Done);
    E.enter(Else);
    statement(If->Else);
  }
  E.enter(Done);
}

BasicBlock *Body::label(const Stmt *Labeled) {
  BasicBlock *&Block = Labels[Labeled];
  return Block ? Block
               : Block = E.block(cast<LabeledStmt>(Labeled)->Label->Text);
}

void Body::jump(const BranchStmt *Branch) {
  if (Branch->Keyword == Tok::Fallthrough)
    return E.leave(NextClause);
  // A target outside the body of a loop over a function is in another function.
  Pos Target = Branch->Target->pos();
  if (Yielding &&
      (Target < Yielding->Loop->pos() || Target > Yielding->Loop->Body->RBrace))
    return leaveYield(abi::RangeDone, Branch);
  if (Branch->Keyword == Tok::Goto)
    return E.leave(label(Branch->Target));
  Exits To = Enclosing.at(Branch->Target);
  E.leave(Branch->Keyword == Tok::Break ? To.Break : To.Continue);
}
