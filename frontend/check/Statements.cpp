//===- Statements.cpp - Function bodies and simple statements -------------===//

#include "frontend/check/Body.h"
#include "frontend/syntax/Activity.h"
#include "llvm/Support/SaveAndRestore.h"

namespace glassgo::check {

static void declareTypeParamsAgain(Typer &C, ArrayRef<TypeParam *> Params) {
  C.TypeParams = Params;
  for (TypeParam *Param : Params)
    C.Locals.insert(Param->Obj);
}

void checkFunctionBody(Program &Prog, Func *F) {
  const syntax::BlockStmt *Block = F->declaration()->body();
  if (!Block)
    return;
  Typer C(Prog, Unit::of(F).fileOf(F->At), F);
  Signature *Sig = F->signature();
  Scopes::Block Outermost(C.Locals);
  declareTypeParamsAgain(C, Sig->RecvTypeParams);
  if (!Sig->TypeParams.empty())
    declareTypeParamsAgain(C, Sig->TypeParams);
  Body(C, Sig).check(Block);

  SmallVector<Type *> Passed;
  for (Var *V : llvm::concat<Var *const>(Sig->Params, Sig->Results))
    Passed.push_back(V->type());
  if (Sig->Recv)
    Passed.push_back(Sig->Recv->type());
  limitFrame(C, Passed);
}

Operand checkFuncLit(Typer &C, const syntax::FuncLit *E) {
  auto *Sig = cast<Signature>(C.type(E->Type));
  if (C.InFunction) {
    auto Check = [&C, Sig, E] {
      Scopes::Block Outermost(C.Locals);
      llvm::SaveAndRestore SawCall(C.SawCall);
      llvm::SaveAndRestore Blame(C.Blamed, Pos());
      Body(C, Sig).check(E->Body);
    };
    if (C.Prog.isDeclaring())
      C.Postponed.add(Check);
    else
      Check();
    return Operand::value(Sig);
  }
  // The body may use what is being declared.
  C.Pkg.Later.add([&Prog = C.Prog, &File = C.File, Owner = C.Owner,
                   Params = C.TypeParams, Iota = C.Iota, Sig, E] {
    Typer Resumed(Prog, File, Owner);
    Resumed.Iota = Iota;
    declareTypeParamsAgain(Resumed, Params);
    Scopes::Block Outermost(Resumed.Locals);
    Body(Resumed, Sig).check(E->Body);
  });
  return Operand::value(Sig);
}

void Body::check(const syntax::BlockStmt *Block) {
  static constexpr Diag<> MissingReturn{"missing return"};
  static constexpr Diag<StringRef> UnusedVariable{"declared and not used: {0}"};
  llvm::SaveAndRestore Inside(C.InFunction, true);
  if (Sig->Recv)
    C.Locals.insert(Sig->Recv);
  for (Var *Param : llvm::concat<Var *const>(Sig->Params, Sig->Results))
    C.Locals.insert(Param);

  if (statements(Block->Body) == Flow::Continues && !Sig->Results.empty())
    C.error(Block->RBrace, MissingReturn);
  for (Var *V : Variables)
    if (!V->IsUsed)
      C.error(V, UnusedVariable, V->Name);
}

Body::Flow Body::statements(ArrayRef<syntax::Stmt *> List) {
  Flow Last = Flow::Continues;
  for (const syntax::Stmt *S : List)
    if (!isa<syntax::EmptyStmt>(S)) {
      syntax::Activity Checking("Checking", C.Prog.Diags.sources(), S->pos());
      Last = statement(S);
    }
  return Last;
}

Body::Flow Body::block(ArrayRef<syntax::Stmt *> List) {
  Scopes::Block Inner(C.Locals);
  return statements(List);
}

/// Whether the checked call does something besides giving a value.
static bool hasEffect(const Info &Facts, const syntax::CallExpr *Call) {
  Builtin *Callee = builtinOf(Facts, Call->Callee);
  return Callee ? hasEffect(Callee->Id)
                : Facts.of(Call->Callee).Is != Mode::Type;
}

Body::Flow Body::expression(const Expr *E) {
  static constexpr Diag<Operand> Unused{"{0} is not used"};
  Operand X = C.check(E);
  auto *Call = dyn_cast<syntax::CallExpr>(unparen(E));
  auto *Unary = dyn_cast<syntax::UnaryExpr>(unparen(E));
  if (Call ? !hasEffect(C.Facts, Call) : !Unary || Unary->Op != Operator::Recv)
    if (C.single(X))
      C.error(X, Unused, X);
  Builtin *Callee = Call ? builtinOf(C.Facts, Call->Callee) : nullptr;
  return Callee && Callee->Id == BuiltinId::Panic ? Flow::Terminates
                                                  : Flow::Continues;
}

void Body::suspendedCall(StringRef Keyword, const Expr *E) {
  static constexpr Diag<StringRef> NotACall{
      "expression in {0} must be function call"};
  static constexpr Diag<StringRef, Operand> IsConversion{
      "{0} requires function call, not conversion {1}"};
  static constexpr Diag<StringRef, Operand> DiscardsResult{
      "{0} discards result of {1}"};
  Operand X = C.check(E);
  auto *Call = dyn_cast<syntax::CallExpr>(unparen(E));
  if (!Call)
    C.error(unparen(E), NotACall, Keyword);
  else if (X && !hasEffect(C.Facts, Call))
    C.error(X, builtinOf(C.Facts, Call->Callee) ? DiscardsResult : IsConversion,
            Keyword, X);
}

void Body::send(const syntax::SendStmt *S) {
  Operand Channel = C.value(S->Channel);
  Operand Value = C.value(S->Value);
  if (!Channel || !Value)
    return;
  if (Type *Elem = channelElement(C, S, Channel, ChanDir::Send))
    assign(C, Value, Elem, "send");
}

void Body::returnStatement(const syntax::ReturnStmt *S) {
  static constexpr Diag<StringRef, Pos, StringRef> Shadowed{
      "result parameter {0} not in scope at return\n\t{1}: inner declaration "
      "of {2}"};
  static constexpr Diag<StringRef> NoValues{
      "not enough return values\n\thave ()\n\twant {0}"};
  if (!S->Results.empty()) {
    SmallVector<Destination, 4> To;
    for (Var *Result : Sig->Results)
      To.push_back(
          {Result->type(),
           Purpose(Result->Name.empty() ? "result variable" : Result->Name)});
    return storeAll(C, To, S->Results, Storing::Return);
  }
  if (!Sig->Results.empty() && Sig->Results.front()->Name.empty())
    C.error(S, NoValues, summarize(C, typesOf(Sig->Results)));
  for (Var *Result : Sig->Results)
    if (Object *Inner = C.Locals.lookup(Result->Name);
        Inner && Inner->At > Result->At)
      C.error(S, Shadowed, Result->Name, Inner->At,
              isa<Var>(Inner)
                  ? "var " + Inner->Name.str() + " " + C.show(Inner->type())
                  : Inner->Name.str());
}

Operand Body::condition(const Expr *E, StringRef Keyword) {
  static constexpr Diag<StringRef> NotBoolean{
      "non-boolean condition in {0} statement"};
  Operand X = C.value(E);
  if (X && !allAre(X.T, Boolean))
    return C.error(E, NotBoolean, Keyword);
  settleAsDefault(C, X);
  return X;
}

Body::Flow Body::ifStatement(const syntax::IfStmt *S) {
  Scopes::Block Header(C.Locals);
  statement(S->Init);
  Operand Cond = condition(S->Cond, "if");
  auto Branch = [&](const syntax::Stmt *Taken, bool When) {
    llvm::SaveAndRestore Dead(
        C.InDeadBranch, C.InDeadBranch || (Cond.isConstant() &&
                                           Cond.Value.boolValue() != When));
    return statement(Taken);
  };
  Flow Then = Branch(S->Then, true);
  return Branch(S->Else, false) == Flow::Terminates ? Then : Flow::Continues;
}

Body::Flow Body::forStatement(const syntax::ForStmt *S) {
  Scopes::Block Header(C.Locals);
  statement(S->Init);
  if (S->Cond)
    condition(S->Cond, "for");
  size_t Declared = Variables.size();
  statement(S->Post);
  Variables.truncate(Declared); // The parser has reported any there.
  statement(S->Body);
  return unlessLeft(S, !S->Cond);
}

/// S may be null.
Body::Flow Body::statement(const syntax::Stmt *S) {
  using namespace syntax;
  switch (S ? S->kind() : Kind::Empty) {
  case Kind::Labeled:
    return statement(cast<LabeledStmt>(S)->Body);
  case Kind::Block:
    return block(cast<BlockStmt>(S)->Body);
  case Kind::ExprStmt:
    return expression(cast<ExprStmt>(S)->Value);
  case Kind::Send:
    send(cast<SendStmt>(S));
    break;
  case Kind::DeclStmt:
    for (const Decl *Each : cast<DeclStmt>(S)->Decls)
      declareLocals(C, Each, Variables);
    break;
  case Kind::Assign:
    if (auto *Assign = cast<AssignStmt>(S); Assign->IsDefine)
      checkDefine(C, Assign, Variables);
    else
      checkAssignment(C, Assign);
    break;
  case Kind::IncDec:
    checkIncDec(C, cast<IncDecStmt>(S));
    break;
  case Kind::Branch: {
    auto *Branch = cast<BranchStmt>(S);
    if (Branch->Keyword == Tok::Break)
      Left.insert(Branch->Target);
    if (Branch->Keyword == Tok::Goto || Branch->Keyword == Tok::Fallthrough)
      return Flow::Terminates;
    break;
  }
  case Kind::Go:
    suspendedCall("go", cast<GoStmt>(S)->Call);
    break;
  case Kind::Defer:
    suspendedCall("defer", cast<DeferStmt>(S)->Call);
    break;
  case Kind::Return:
    returnStatement(cast<ReturnStmt>(S));
    return Flow::Terminates;
  case Kind::If:
    return ifStatement(cast<IfStmt>(S));
  case Kind::For:
    return forStatement(cast<ForStmt>(S));
  case Kind::Range: {
    Scopes::Block Header(C.Locals);
    checkRangeClause(C, cast<RangeStmt>(S), Variables);
    statement(cast<RangeStmt>(S)->Body);
    break;
  }
  case Kind::Switch:
    return switchStatement(cast<SwitchStmt>(S));
  case Kind::Select:
    return selectStatement(cast<SelectStmt>(S));
  default:
    break;
  }
  return Flow::Continues;
}

} // namespace glassgo::check
