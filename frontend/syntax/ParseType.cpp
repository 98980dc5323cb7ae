//===- ParseType.cpp - Parse types and parameter lists --------------------===//
// The difficulty is a leading name. In `a, b int` it names a parameter, and in
// `a, b` a type; `a [n]T` is a field, and `a[n]` an embedded type. Brackets are
// settled by what follows them, and a lone name once its whole list is known.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/FileParser.h"

namespace glassgo::syntax {

static constexpr TokenSet StartsType = {
    Tok::Name, Tok::Star, Tok::Arrow,  Tok::Func,      Tok::LBracket,
    Tok::Chan, Tok::Map,  Tok::Struct, Tok::Interface, Tok::LParen};

Expr *FileParser::parseType() {
  if (Expr *Type = parseTypeIfAny())
    return Type;
  Expr *Missing = make<BadExpr>(pos());
  expected("type");
  skipTo({Tok::Comma, Tok::Colon, Tok::Semi, Tok::RParen, Tok::RBracket,
          Tok::RBrace});
  return Missing;
}

Expr *FileParser::parseTypeIfAny() {
  Nesting Level(*this);
  switch (Ahead.Kind) {
  case Tok::Name:
    return parseTypeName();
  case Tok::Star: {
    Pos Star = advance();
    return make<UnaryExpr>(Star, Operator::Mul, parseType());
  }
  case Tok::LBracket:
    return parseArrayOrSliceType();
  case Tok::Arrow:
  case Tok::Chan:
    return parseChanType();
  case Tok::Func:
    advance();
    return parseSignature("function type");
  case Tok::Map: {
    auto *Map = make<MapType>(advance());
    expect(Tok::LBracket);
    Map->Key = parseType();
    expect(Tok::RBracket);
    Map->Value = parseType();
    return Map;
  }
  case Tok::Struct:
    return parseStructType();
  case Tok::Interface:
    return parseInterfaceType();
  case Tok::LParen: {
    advance();
    Expr *Inner = parseType();
    expect(Tok::RParen);
    return Inner;
  }
  default:
    return nullptr;
  }
}

// TypeName = name [ "." name ] [ "[" Type { "," Type } [ "," ] "]" ] .
Expr *FileParser::parseTypeName(bool MayBeLength) {
  if (!at(Tok::Name)) {
    Expr *Missing = make<BadExpr>(pos());
    expected("name");
    skipTo({Tok::Dot, Tok::Semi, Tok::RBrace});
    return Missing;
  }
  Expr *Type = parseName();
  if (at(Tok::Dot)) {
    Pos Dot = advance();
    Type = make<SelectorExpr>(Dot, Type, parseName());
  }
  if (!at(Tok::LBracket))
    return Type;

  Pos Bracket = advance();
  ExprList Args;
  if (at(Tok::RBracket)) {
    expected("type argument list");
    Args.push_back(make<BadExpr>(pos()));
  } else {
    Args.push_back(MayBeLength ? parseEnclosedExpr() : parseType());
    parseMoreTypeArgs(Args);
  }
  expect(Tok::RBracket);
  return make<IndexExpr>(Bracket, Type, keep(Args));
}

void FileParser::parseMoreTypeArgs(ExprList &Args) {
  while (consume(Tok::Comma) && at(StartsType))
    Args.push_back(parseType());
}

// ArrayType = "[" ( Expr | "..." ) "]" Type .
// SliceType = "[" "]" Type .
Expr *FileParser::parseArrayOrSliceType() {
  Pos Bracket = advance();
  if (consume(Tok::RBracket))
    return make<SliceType>(Bracket, parseType());

  Expr *Length = consume(Tok::Ellipsis) ? nullptr : parseEnclosedExpr();
  if (at(Tok::Comma)) {
    unexpected("; expected ]");
    advance();
  }
  expect(Tok::RBracket);
  return make<ArrayType>(Bracket, Length, parseType());
}

// ChanType = ( "chan" | "chan" "<-" | "<-" "chan" ) Type .
Expr *FileParser::parseChanType() {
  auto *Chan = make<ChanType>(pos(), ChanDir::Both);
  if (consume(Tok::Arrow))
    Chan->Dir = ChanDir::Recv;
  expect(Tok::Chan);
  if (Chan->Dir == ChanDir::Both && consume(Tok::Arrow))
    Chan->Dir = ChanDir::Send;

  Chan->Element = parseTypeIfAny();
  if (!Chan->Element) {
    Chan->Element = make<BadExpr>(pos());
    syntaxError(pos(), "missing channel element type");
  }
  return Chan;
}

/// At a name that `[` follows: the token after the matching `]`. Empty brackets
/// give Tok::Name, as they can only be followed by a type.
Tok FileParser::peekPastBrackets() const {
  Lexer Probe = Lex.silenced();
  Probe.next();
  Tok Kind = Probe.next().Kind;
  if (Kind == Tok::RBracket)
    return Tok::Name;
  for (unsigned Open = 1; Open > 0 && Kind != Tok::EndOfFile;
       Kind = Probe.next().Kind)
    Open += (Kind == Tok::LBracket) - (Kind == Tok::RBracket);
  return Kind;
}

/// At a name: whether it starts `p.T` or `T[A]`, and so declares nothing.
bool FileParser::atQualifiedOrInstantiatedName() const {
  Tok Next = peek();
  return Next == Tok::Dot ||
         (Next == Tok::LBracket && !StartsType.contains(peekPastBrackets()));
}

// StructType = "struct" "{" { ( Names Type | EmbeddedType ) [ Tag ] ";" } "}" .
Expr *FileParser::parseStructType() {
  Pos Keyword = advance();
  expect(Tok::LBrace);
  SmallVector<Field *, 8> Fields;
  parseList("struct type", Tok::Semi, Tok::RBrace, [&] {
    parseStructField(Fields);
    return true;
  });
  return make<StructType>(Keyword, keep(Fields));
}

void FileParser::parseStructField(SmallVectorImpl<Field *> &Fields) {
  if (!at({Tok::Name, Tok::Star, Tok::LParen})) {
    expected("field name or embedded type");
    skipTo({Tok::Semi, Tok::RBrace});
    return;
  }

  auto ParseTag = [&] {
    BasicLit *Tag = parseLiteralIfAny();
    if (Tag && !Tag->IsMalformed && Tag->Literal != LiteralKind::String)
      error(Tag->pos(), "struct field tag must be a string");
    return Tag;
  };
  if (!at(Tok::Name) || atQualifiedOrInstantiatedName() ||
      TokenSet{Tok::Literal, Tok::Semi, Tok::RBrace}.contains(peek())) {
    auto *Embedded = Fields.emplace_back(make<Field>(pos()));
    Embedded->Type = parseEmbeddedType();
    Embedded->Tag = ParseTag();
    return;
  }

  ArrayRef<Name *> Names = parseNames();
  Expr *Type = parseType();
  BasicLit *Tag = ParseTag();
  for (Name *N : Names)
    Fields.push_back(make<Field>(N->pos(), N, Type, Tag));
}

// EmbeddedType = [ "*" ] TypeName .
Expr *FileParser::parseEmbeddedType() {
  Nesting Level(*this);
  if (at(Tok::LParen)) {
    syntaxError(pos(), "cannot parenthesize embedded type");
    advance();
    Expr *Type = parseEmbeddedType();
    consume(Tok::RParen);
    return Type;
  }
  if (!at(Tok::Star))
    return parseTypeName(/*MayBeLength=*/true);
  Pos Star = advance();
  return make<UnaryExpr>(Star, Operator::Mul,
                         at(Tok::LParen) ? parseEmbeddedType()
                                         : parseTypeName());
}

// InterfaceType = "interface" "{" { ( name Signature | Union ) ";" } "}" .
Expr *FileParser::parseInterfaceType() {
  Pos Keyword = advance();
  expect(Tok::LBrace);
  SmallVector<Field *, 8> Elements;
  parseList("interface type", Tok::Semi, Tok::RBrace, [&] {
    Elements.push_back(parseInterfaceElement());
    return true;
  });
  return make<InterfaceType>(Keyword, keep(Elements));
}

Field *FileParser::parseInterfaceElement() {
  auto *Element = make<Field>(pos());
  Tok Next = at(Tok::Name) ? peek() : Tok::EndOfFile;
  bool IsGeneric = Next == Tok::LBracket && peekPastBrackets() == Tok::LParen;
  if (Next != Tok::LParen && !IsGeneric) {
    Element->Type = parseUnion();
    return Element;
  }

  Element->Ident = parseName();
  if (IsGeneric) {
    error(advance(), "interface method must have no type parameters");
    (void)parseParams(ParamKind::Type);
  }
  Element->Type = parseSignature("interface method");
  return Element;
}

// Union = Term { "|" Term } .
Expr *FileParser::parseUnion(Expr *First) {
  Nesting Level(*this);
  Expr *Union = First ? First : parseTerm();
  for (; at(Operator::Or); Level.deepen()) {
    Pos Bar = advance();
    Union = make<BinaryExpr>(Bar, Operator::Or, Union, parseTerm());
  }
  return Union;
}

// Term = [ "~" ] Type .
Expr *FileParser::parseTerm() {
  if (at(Operator::Tilde)) {
    Pos Tilde = advance();
    return make<UnaryExpr>(Tilde, Operator::Tilde, parseType());
  }
  if (at(StartsType))
    return parseType();
  Expr *Missing = make<BadExpr>(pos());
  expected("~ term or type");
  skipTo({Tok::Operator, Tok::Semi, Tok::RParen, Tok::RBracket, Tok::RBrace});
  return Missing;
}

// Signature = "(" Params [ "(" Params | Type ] .
FuncType *FileParser::parseSignature(StringRef What, FuncDecl *Owner) {
  auto *Type = make<FuncType>(pos());
  if (consume(Tok::LBracket)) {
    if (!Owner)
      syntaxError(Type->pos(), What + " must have no type parameters");
    if (at(Tok::RBracket))
      syntaxError(pos(), "empty type parameter list");
    ArrayRef<Field *> TypeParams = parseParams(ParamKind::Type);
    if (Owner)
      Owner->TypeParams = TypeParams;
  }

  expect(Tok::LParen);
  Type->Params = parseParams(ParamKind::MayBeVariadic);
  if (consume(Tok::LParen)) {
    Type->Results = parseParams(ParamKind::Ordinary);
  } else if (at(StartsType)) {
    auto *Result = make<Field>(pos());
    Result->Type = parseType();
    Type->Results = ArrayRef(Result).copy(Nodes);
  }
  return Type;
}

// Params = [ Param { "," Param } [ "," ] ] ( ")" | "]" ) .
ArrayRef<Field *> FileParser::parseParams(ParamKind Kind) {
  SmallVector<Field *, 8> Params;
  Pos Close =
      parseList("parameter list", Tok::Comma,
                Kind == ParamKind::Type ? Tok::RBracket : Tok::RParen, [&] {
                  if (Field *Param = parseParam(Kind))
                    Params.push_back(Param);
                  return true;
                });
  shareTypes(Params, Kind, Close);

  bool MayBeVariadic = Kind == ParamKind::MayBeVariadic, Reported = false;
  for (Field *Param : Params) {
    auto *Dots = dyn_cast<DotsType>(Param->Type);
    if (!Dots || (MayBeVariadic && Param == Params.back()))
      continue;
    if (!std::exchange(Reported, true))
      error(Dots->pos(), MayBeVariadic ? "can only use ... with final parameter"
                                       : "invalid use of ...");
    Param->Type = Dots->Element;
  }
  return keep(Params);
}

// Param = name | [ name ] ( [ "..." ] Type | Union ) .
/// A lone name is left in Ident, with no Type. Null if there is nothing at all.
Field *FileParser::parseParam(ParamKind Kind) {
  bool IsConstraint = Kind == ParamKind::Type;
  auto *Param = make<Field>(pos());
  bool IsTypeName = at(Tok::Name) && atQualifiedOrInstantiatedName();
  if (at(Tok::Name) && !IsTypeName)
    Param->Ident = parseName();

  if (IsTypeName) {
    Param->Type = parseTypeName(/*MayBeLength=*/true);
  } else if (at(Tok::Ellipsis)) {
    Pos Dots = advance();
    if (!at(StartsType))
      syntaxError(pos(), "... is missing type");
    Param->Type = make<DotsType>(Dots, at(StartsType) ? parseType()
                                                      : make<BadExpr>(pos()));
  } else if (at(StartsType) || (IsConstraint && at(Operator::Tilde))) {
    Param->Type = parseTerm();
  } else if (!Param->Ident) {
    expected(IsConstraint ? "]" : ")");
    skipTo({Tok::Comma, IsConstraint ? Tok::RBracket : Tok::RParen});
    return nullptr;
  }

  if (IsConstraint && at(Operator::Or))
    Param->Type = parseUnion(
        Param->Type ? Param->Type : std::exchange(Param->Ident, nullptr));
  return Param;
}

/// Decides what the lone names are, leaving every parameter with a type.
void FileParser::shareTypes(ArrayRef<Field *> Params, ParamKind Kind,
                            Pos Close) {
  bool IsConstraint = Kind == ParamKind::Type;
  if (!IsConstraint &&
      llvm::none_of(Params, [](Field *P) { return P->Ident && P->Type; })) {
    for (Field *Param : Params)
      if (!Param->Type)
        Param->Type = std::exchange(Param->Ident, nullptr);
    return;
  }

  // Every parameter needs a name, and takes the next type that is written.
  auto *Unnamed = llvm::find_if(Params, [](Field *P) { return !P->Ident; });
  if (Unnamed != Params.end())
    syntaxError(startPos((*Unnamed)->Type),
                !IsConstraint ? "missing parameter name"
                : Params.size() > 1
                    ? "missing type parameter name"
                    : "missing type parameter name or invalid array length");
  else if (!Params.empty() && !Params.back()->Type)
    syntaxError(Close, IsConstraint ? "missing type constraint"
                                    : "missing parameter type");

  Expr *Shared = nullptr;
  for (Field *Param : llvm::reverse(Params)) {
    if (!Param->Type)
      Param->Type = Shared ? Shared : make<BadExpr>(Param->pos());
    Shared = Param->Type;
  }
}

} // namespace glassgo::syntax
