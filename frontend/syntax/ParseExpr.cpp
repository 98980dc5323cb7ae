//===- ParseExpr.cpp - Parse expressions ----------------------------------===//
// Binary operators are parsed by precedence climbing. Any type may stand as an
// operand, since `[]byte(s)` and `make(map[K]V)` need it to; the checker sorts
// types from values.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/FileParser.h"
#include "frontend/syntax/Printer.h"
#include "llvm/Support/SaveAndRestore.h"

namespace glassgo::syntax {

Name *FileParser::parseName() {
  auto *N = make<Name>(pos(), at(Tok::Name) ? Ahead.Text : "_");
  expect(Tok::Name);
  return N;
}

BasicLit *FileParser::parseLiteralIfAny() {
  if (!at(Tok::Literal))
    return nullptr;
  auto *Literal =
      make<BasicLit>(pos(), Ahead.Literal, Ahead.IsMalformed, Ahead.Text);
  advance();
  return Literal;
}

// Expr = Unary | Expr operator Expr .
Expr *FileParser::parseExpr(unsigned AbovePrecedence) {
  Nesting Level(*this);
  Expr *Left = parseUnary();
  while (at({Tok::Operator, Tok::Star}) &&
         precedence(Ahead.Op) > AbovePrecedence) {
    Operator Op = Ahead.Op;
    Pos At = advance();
    Left = make<BinaryExpr>(At, Op, Left, parseExpr(precedence(Op)));
    Level.deepen(Nesting::OperatorCost);
  }
  return Left;
}

/// An expression in brackets of some kind, where a brace cannot open a block.
Expr *FileParser::parseEnclosedExpr() {
  llvm::SaveAndRestore Enclosed(InHeader, false);
  return parseExpr();
}

// Exprs = Expr { "," Expr } .
FileParser::ExprList FileParser::parseExprs() {
  ExprList List;
  do
    List.push_back(parseExpr());
  while (consume(Tok::Comma));
  return List;
}

// Unary = Primary | operator Unary .
Expr *FileParser::parseUnary() {
  if (at(Tok::Arrow))
    return parseReceive();
  Operator Op = Ahead.Op;
  if (!at({Tok::Operator, Tok::Star}) || !isUnary(Op))
    return parsePrimary();

  Nesting Level(*this);
  Pos At = advance();
  Expr *Operand = parseUnary();
  return make<UnaryExpr>(At, Op,
                         Op == Operator::And ? unparen(Operand) : Operand);
}

/// `<-chan int(c)` receives from a conversion, but `<-chan int` is a type. That
/// shows only once the operand is parsed; then each arrow in the type moves one
/// `chan` to the right: `<-(chan<- (chan int))` becomes `<-chan (<-chan int)`.
Expr *FileParser::parseReceive() {
  Nesting Level(*this);
  Pos Arrow = advance();
  Expr *Operand = parseUnary();
  if (!isa<ChanType>(Operand))
    return make<UnaryExpr>(Arrow, Operator::Recv, Operand);

  Expr *Next = Operand;
  while (auto *Chan = dyn_cast<ChanType>(Next)) {
    ChanDir Was = std::exchange(Chan->Dir, ChanDir::Recv);
    if (Was == ChanDir::Recv)
      syntaxError(pos(), "unexpected <-, expected chan");
    if (Was != ChanDir::Send)
      return Operand;
    Next = Chan->Element;
  }
  syntaxError(pos(), "unexpected " + toString(Next) + ", expected chan");
  return Operand;
}

// Operand = name | literal | "(" Expr ")" | "func" Signature Block | Type .
Expr *FileParser::parseOperand() {
  switch (Ahead.Kind) {
  case Tok::Name:
    return parseName();
  case Tok::Literal:
    return parseLiteralIfAny();
  case Tok::LParen: {
    auto *Paren = make<ParenExpr>(advance());
    Paren->Inner = parseEnclosedExpr();
    expect(Tok::RParen);
    return Paren;
  }
  case Tok::Func: {
    Pos Keyword = advance();
    FuncType *Type = parseSignature("function type");
    if (!at(Tok::LBrace))
      return Type;
    return make<FuncLit>(Keyword, Type, parseFuncBody());
  }
  case Tok::LBracket:
  case Tok::Chan:
  case Tok::Map:
  case Tok::Struct:
  case Tok::Interface:
    return parseType();
  default:
    Expr *Missing = make<BadExpr>(pos());
    expected("expression");
    skipTo({Tok::RParen, Tok::RBracket, Tok::RBrace});
    return Missing;
  }
}

static bool couldBeType(const Expr *E) {
  E = unparen(E);
  if (auto *Unary = dyn_cast<UnaryExpr>(E))
    return Unary->Op == Operator::Mul;
  if (auto *Index = dyn_cast<IndexExpr>(E))
    return couldBeType(Index->Base) && couldBeType(Index->Indices.front());
  return isa<Name, SelectorExpr, BadExpr>(E) || isTypeLiteral(E);
}

// Primary = Operand { Selector | Assertion | Index | Slice | Call | Braces } .
Expr *FileParser::parsePrimary() {
  auto TakesBraces = [&](const Expr *E) {
    if (isa<Name, SelectorExpr, IndexExpr>(E))
      return !InHeader && couldBeType(E);
    return isa<ArrayType, SliceType, StructType, MapType>(E);
  };

  Expr *E = parseOperand();
  for (Nesting Level(*this);; Level.deepen()) {
    if (at(Tok::Dot))
      E = parseSelectorOrAssertion(E);
    else if (at(Tok::LBracket))
      E = parseIndexOrSlice(E);
    else if (at(Tok::LParen))
      E = parseCall(E);
    else if (at(Tok::LBrace) && TakesBraces(unparen(E)))
      E = parseCompositeLit(E);
    else
      return E;
  }
}

// Selector  = "." name .
// Assertion = "." "(" ( Type | "type" ) ")" .
Expr *FileParser::parseSelectorOrAssertion(Expr *Base) {
  Pos Dot = advance();
  if (at(Tok::Name))
    return make<SelectorExpr>(Dot, Base, parseName());
  if (!consume(Tok::LParen)) {
    expected("name or (");
    skipTo({Tok::Semi, Tok::RParen});
    return Base;
  }

  Expr *Assertion;
  if (consume(Tok::Type))
    Assertion = make<TypeSwitchGuard>(Dot, nullptr, Base);
  else
    Assertion = make<AssertExpr>(Dot, Base, parseType());
  expect(Tok::RParen);
  return Assertion;
}

// Index = "[" Expr { "," Type } [ "," ] "]" .
Expr *FileParser::parseIndexOrSlice(Expr *Base) {
  llvm::SaveAndRestore Enclosed(InHeader, false);
  Pos Bracket = advance();
  if (at(Tok::Colon))
    return parseSlice(Bracket, Base, nullptr);

  if (at(Tok::RBracket))
    expected("operand");
  ExprList Indices{at(Tok::RBracket) ? make<BadExpr>(pos()) : parseExpr()};
  if (!at({Tok::Comma, Tok::RBracket}))
    return parseSlice(Bracket, Base, Indices.front());
  parseMoreTypeArgs(Indices);
  expect(Tok::RBracket);
  return make<IndexExpr>(Bracket, Base, keep(Indices));
}

// Slice = "[" [ Expr ] ":" [ Expr [ ":" Expr ] ] "]" .
Expr *FileParser::parseSlice(Pos Bracket, Expr *Base, Expr *Low) {
  auto *Slice = make<SliceExpr>(Bracket, Base, Low);
  if (!consume(Tok::Colon)) {
    expected("comma, : or ]");
    skipTo({Tok::Comma, Tok::Colon, Tok::RBracket});
  }

  auto Missing = [&](StringRef Which) {
    error(pos(), Which + " index required in 3-index slice");
    return make<BadExpr>(pos());
  };
  if (!at(Tok::RBracket))
    Slice->High = at(Tok::Colon) ? Missing("middle") : parseExpr();
  if (consume(Tok::Colon))
    Slice->Max = at(Tok::RBracket) ? Missing("final") : parseExpr();
  expect(Tok::RBracket);
  return Slice;
}

// Call = "(" [ Exprs [ "..." ] [ "," ] ] ")" .
Expr *FileParser::parseCall(Expr *Callee) {
  auto *Call = make<CallExpr>(advance(), Callee);
  ExprList Args;
  parseList("argument list", Tok::Comma, Tok::RParen, [&] {
    Args.push_back(parseEnclosedExpr());
    Call->HasDots = consume(Tok::Ellipsis);
    return !Call->HasDots;
  });
  Call->Args = keep(Args);
  return Call;
}

// Braces = "{" [ Element { "," Element } [ "," ] ] "}" .
// Element = [ ( Expr | Braces ) ":" ] ( Expr | Braces ) .
Expr *FileParser::parseCompositeLit(Expr *Type) {
  Nesting Level(*this);
  if (llvm::isa_and_nonnull<ParenExpr>(Type))
    syntaxError(pos(), "cannot parenthesize type in composite literal");
  auto ParseValue = [&] {
    return at(Tok::LBrace) ? parseCompositeLit(nullptr) : parseEnclosedExpr();
  };

  auto *Literal = make<CompositeLit>(advance(), Type);
  ExprList Elements;
  Literal->RBrace =
      parseList("composite literal", Tok::Comma, Tok::RBrace, [&] {
        Expr *Element = ParseValue();
        if (at(Tok::Colon)) {
          Pos Colon = advance();
          Element = make<KeyValueExpr>(Colon, Element, ParseValue());
        }
        Elements.push_back(Element);
        return true;
      });
  Literal->Elements = keep(Elements);
  return Literal;
}

} // namespace glassgo::syntax
