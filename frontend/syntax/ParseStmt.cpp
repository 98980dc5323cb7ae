//===- ParseStmt.cpp - Parse statements -----------------------------------===//
// A simple statement shows what it is only after its first expressions, and the
// header of an `if`, `for` or `switch` only after its first simple statement.
// So both are parsed as the general thing, and named afterwards.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/FileParser.h"
#include "frontend/syntax/Printer.h"
#include "llvm/Support/SaveAndRestore.h"

namespace glassgo::syntax {

// Stmts = { Stmt ";" } .
ArrayRef<Stmt *> FileParser::parseStmts() {
  static constexpr TokenSet EndsList = {Tok::RBrace, Tok::Case, Tok::Default,
                                        Tok::EndOfFile};
  SmallVector<Stmt *, 8> List;
  while (!at(EndsList)) {
    Stmt *S = parseStmtIfAny();
    if (!S)
      break;
    List.push_back(S);
    if (!at({Tok::Semi, Tok::RBrace})) {
      unexpected(" at end of statement");
      skipTo({Tok::Semi, Tok::RBrace, Tok::Case, Tok::Default});
    }
    consume(Tok::Semi);
  }
  return keep(List);
}

Stmt *FileParser::parseStmtIfAny() {
  Nesting Level(*this);
  Tok Kind = Ahead.Kind;
  Pos At = pos();
  switch (Kind) {
  case Tok::Semi:
    return make<EmptyStmt>(At);
  case Tok::LBrace:
    return parseBlock();
  case Tok::Const:
  case Tok::Type:
  case Tok::Var: {
    SmallVector<Decl *, 4> Decls;
    parseGroup(Decls);
    return make<DeclStmt>(At, keep(Decls));
  }
  case Tok::If:
    return parseIfStmt();
  case Tok::For:
    return parseForStmt();
  case Tok::Switch: {
    Header H = parseHeader(Kind);
    auto *Switch = make<SwitchStmt>(At, H.Init, H.Cond);
    Switch->Clauses = parseClauses<CaseClause>(
        Kind, [&](CaseClause *Clause) { Clause->Values = keep(parseExprs()); });
    return Switch;
  }
  case Tok::Select: {
    auto *Select = make<SelectStmt>(advance());
    Select->Clauses = parseClauses<CommClause>(
        Kind, [&](CommClause *Clause) { Clause->Comm = parseSimpleStmt(); });
    return Select;
  }
  case Tok::Break:
  case Tok::Continue:
  case Tok::Goto:
  case Tok::Fallthrough: {
    auto *Branch = make<BranchStmt>(advance(), Kind);
    if (Kind == Tok::Goto || (Kind != Tok::Fallthrough && at(Tok::Name)))
      Branch->Label = parseName();
    return Branch;
  }
  case Tok::Go:
    return make<GoStmt>(At, parseDelayedCall(Kind));
  case Tok::Defer:
    return make<DeferStmt>(At, parseDelayedCall(Kind));
  case Tok::Return: {
    auto *Return = make<ReturnStmt>(advance());
    if (!at({Tok::Semi, Tok::RBrace}))
      Return->Results = keep(parseExprs());
    return Return;
  }
  case Tok::Name:
    return peek() == Tok::Colon ? parseLabeledStmt() : parseSimpleStmt();
  case Tok::Operator:
    return isUnary(Ahead.Op) && !at(Operator::Tilde) ? parseSimpleStmt()
                                                     : nullptr;
  default:
    return at({Tok::Literal, Tok::Func, Tok::LParen, Tok::LBracket, Tok::Struct,
               Tok::Map, Tok::Chan, Tok::Interface, Tok::Arrow, Tok::Star})
               ? parseSimpleStmt()
               : nullptr;
  }
}

// LabeledStmt = name ":" Stmt .
Stmt *FileParser::parseLabeledStmt() {
  Name *Label = parseName();
  Pos Colon = advance();
  if (Stmt *Body = at(Tok::RBrace) ? make<EmptyStmt>(pos()) : parseStmtIfAny())
    return make<LabeledStmt>(Colon, Label, Body);
  syntaxError(Colon, "missing statement after label");
  return nullptr;
}

// SimpleStmt = Expr [ "<-" Expr | "++" | "--" | op "=" Expr ] | Assignment .
Stmt *FileParser::parseSimpleStmt(Tok HeaderOf) {
  if (HeaderOf == Tok::For && at(Tok::Range))
    return parseAssignment({}, HeaderOf);
  ExprList Left = parseExprs();
  if (at({Tok::Assign, Tok::Define}))
    return parseAssignment(Left, HeaderOf);

  Operator Op = Ahead.Op;
  if (Left.size() > 1) {
    expected(":= or = or comma");
    skipTo({Tok::Semi, Tok::RBrace});
  } else if (at(Tok::IncDec)) {
    return make<IncDecStmt>(advance(), Op, Left.front());
  } else if (at(Tok::AssignOp)) {
    Pos At = advance();
    return make<AssignStmt>(At, Op, false, keep(Left),
                            keep(ExprList{parseExpr()}));
  } else if (at(Tok::Arrow)) {
    Pos Arrow = advance();
    return make<SendStmt>(Arrow, Left.front(), parseExpr());
  }
  return make<ExprStmt>(Left.front()->pos(), Left.front());
}

// Assignment = Exprs ( "=" | ":=" ) Exprs .
/// In a header it may also be a range clause, which becomes a RangeStmt that
/// lacks its body, or the guard of a type switch.
Stmt *FileParser::parseAssignment(const ExprList &Left, Tok HeaderOf) {
  bool IsDefine = at(Tok::Define);
  Pos At = Left.empty() ? pos() : advance();
  if (HeaderOf == Tok::For && consume(Tok::Range))
    return make<RangeStmt>(At, keep(Left), IsDefine, parseExpr());

  ExprList Right = parseExprs();
  auto *Binding = Left.size() == 1 ? dyn_cast<Name>(Left[0]) : nullptr;
  auto *Guard =
      Right.size() == 1 ? dyn_cast<TypeSwitchGuard>(Right[0]) : nullptr;
  if (HeaderOf == Tok::Switch && IsDefine && Binding && Guard) {
    Guard->Binding = Binding;
    return make<ExprStmt>(Guard->pos(), Guard);
  }
  return make<AssignStmt>(At, Operator::None, IsDefine, keep(Left),
                          keep(Right));
}

// ( "go" | "defer" ) Primary .
Expr *FileParser::parseDelayedCall(Tok Keyword) {
  advance();
  Expr *Call = parsePrimary();
  if (isa<ParenExpr>(Call))
    error(Call->pos(),
          "expression in " + spelling(Keyword) + " must not be parenthesized");
  return unparen(Call);
}

// Block = "{" Stmts "}" .
BlockStmt *FileParser::parseBlock(StringRef After) {
  auto *Block = make<BlockStmt>(pos());
  if (!consume(Tok::LBrace)) {
    expected("{ after " + After);
    skipTo({Tok::Name, Tok::RBrace});
  }
  Block->Body = parseStmts();
  Block->RBrace = pos();
  expect(Tok::RBrace);
  return Block;
}

/// The expression that S, which stands where one is needed, should be.
Expr *FileParser::conditionOf(Stmt *S) {
  if (!S)
    return nullptr;
  if (auto *Plain = dyn_cast<ExprStmt>(S))
    return Plain->Value;

  std::string Text = toString(S);
  auto *Assign = dyn_cast<AssignStmt>(S);
  if (Assign && Assign->Op == Operator::None && !Assign->IsDefine) {
    // Most likely `==` was meant: show how `a && b = c` groups instead.
    auto Side = [](ArrayRef<Expr *> List) {
      bool IsBinary = List.size() == 1 && isa<BinaryExpr>(List[0]);
      return IsBinary ? "(" + toString(List) + ")" : toString(List);
    };
    Text = "assignment " + Side(Assign->Left) + " = " + Side(Assign->Right);
  }
  syntaxError(S->pos(), "cannot use " + Text + " as value");
  return make<BadExpr>(S->pos());
}

// Header = keyword [ [ SimpleStmt ] ";" ] [ Expr ] [ ";" [ SimpleStmt ] ] .
/// A range clause is returned as Init.
FileParser::Header FileParser::parseHeader(Tok Keyword) {
  llvm::SaveAndRestore Inside(InHeader, true);
  advance();
  if (consume(Tok::Var))
    syntaxError(pos(), "var declaration not allowed in " + spelling(Keyword) +
                           " initializer");
  Header H;
  if (!at({Tok::Semi, Tok::LBrace}))
    H.Init = parseSimpleStmt(Keyword);
  if (llvm::isa_and_nonnull<RangeStmt>(H.Init))
    return H;

  Token Separator = Ahead;
  if (at(Tok::LBrace)) {
    H.Cond = conditionOf(std::exchange(H.Init, nullptr));
  } else {
    if (!consume(Tok::Semi)) {
      expect(Tok::LBrace);
      skipTo({Tok::LBrace, Tok::RBrace});
    }
    if (Keyword == Tok::For)
      parseLoopClauses(H);
    else if (!at(Tok::LBrace))
      H.Cond = conditionOf(parseSimpleStmt(Keyword));
  }

  if (Keyword == Tok::If && !H.Cond) {
    bool IsImplicit =
        Separator.Kind == Tok::Semi && Separator.Text != "semicolon";
    syntaxError(Separator.At, IsImplicit
                                  ? "unexpected " + Separator.Text.str() +
                                        ", expected { after if clause"
                                  : "missing condition in if statement");
    H.Cond = make<BadExpr>(Separator.At);
  }
  return H;
}

/// What follows the first semicolon of a three-clause loop.
void FileParser::parseLoopClauses(Header &H) {
  if (at(Tok::LBrace)) {
    expected("for loop condition");
    return;
  }
  Stmt *Cond = at(Tok::Semi) ? nullptr : parseSimpleStmt();
  expect(Tok::Semi);
  if (!at(Tok::LBrace))
    H.Post = parseSimpleStmt();
  if (auto *Post = dyn_cast_or_null<AssignStmt>(H.Post); Post && Post->IsDefine)
    syntaxError(Post->pos(), "cannot declare in post statement of for loop");
  H.Cond = conditionOf(Cond);
}

// IfStmt = Header Block [ "else" ( IfStmt | Block ) ] .
Stmt *FileParser::parseIfStmt() {
  Nesting Level(*this);
  Pos Keyword = pos();
  Header H = parseHeader(Tok::If);
  auto *If = make<IfStmt>(Keyword, H.Init, H.Cond, parseBlock("if clause"));
  if (!consume(Tok::Else))
    return If;

  if (at(Tok::If)) {
    If->Else = parseIfStmt();
  } else if (at(Tok::LBrace)) {
    If->Else = parseBlock();
  } else {
    syntaxError(pos(), "else must be followed by if or statement block");
    skipTo({Tok::Name, Tok::RBrace});
  }
  return If;
}

// ForStmt = Header Block .
Stmt *FileParser::parseForStmt() {
  Pos Keyword = pos();
  Header H = parseHeader(Tok::For);
  BlockStmt *Body = parseBlock("for clause");
  if (auto *Clause = dyn_cast_or_null<RangeStmt>(H.Init))
    return make<RangeStmt>(Keyword, Clause->Vars, Clause->IsDefine,
                           Clause->Range, Body);
  return make<ForStmt>(Keyword, H.Init, H.Cond, H.Post, Body);
}

// Clauses = "{" { ( "case" Case | "default" ) ":" Stmts } "}" .
template <typename Clause>
ArrayRef<Clause *>
FileParser::parseClauses(Tok Keyword,
                         llvm::function_ref<void(Clause *)> ParseCase) {
  if (!consume(Tok::LBrace)) {
    syntaxError(pos(), "missing { after " + spelling(Keyword) + " clause");
    skipTo({Tok::Case, Tok::Default, Tok::RBrace});
  }
  SmallVector<Clause *, 8> Clauses;
  while (!at({Tok::RBrace, Tok::EndOfFile})) {
    Clause *C = Clauses.emplace_back(make<Clause>(pos()));
    if (consume(Tok::Case)) {
      ParseCase(C);
    } else if (!consume(Tok::Default)) {
      expected("case or default or }");
      skipTo({Tok::Colon, Tok::Case, Tok::Default, Tok::RBrace});
    }
    expect(Tok::Colon);
    C->Body = parseStmts();
  }
  expect(Tok::RBrace);
  return keep(Clauses);
}

} // namespace glassgo::syntax
