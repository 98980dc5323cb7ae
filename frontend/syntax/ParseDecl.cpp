//===- ParseDecl.cpp - Parse files and declarations -----------------------===//
// Groups leave no trace in the tree. What a constant needs from its group, its
// iota and the expressions that it repeats, is recorded on the constant.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/BuildConstraint.h"
#include "frontend/syntax/FileParser.h"
#include "llvm/Support/SaveAndRestore.h"

namespace glassgo::syntax {

static constexpr TokenSet StartsDecl = {Tok::Import, Tok::Const, Tok::Type,
                                        Tok::Var, Tok::Func};

// PackageClause = "package" name ";" .
bool FileParser::parsePackageClause(File &F) {
  if (!at(Tok::Package)) {
    syntaxError(pos(), "package statement must be first",
                at(Tok::EndOfFile)
                    ? "the file has no code; remove it, or add a line such as "
                      "`package main`"
                    : "start the file with a line such as `package main`");
    return false;
  }
  for (const Pragma &P : takePragmas(PragmaSite::Package))
    if (P.Verb == "build")
      F.GoVersion = leastGoVersion(P.Args);
  advance();
  F.PackageName = parseName();
  bool IsClean = ErrorCount == 0;
  expect(Tok::Semi);
  return IsClean && !HasSyntaxErrors;
}

// SourceFile = PackageClause { ImportDecl ";" } { TopLevelDecl ";" } .
bool FileParser::parseFile(File &F, ParseMode Mode) {
  if (!parsePackageClause(F))
    return false;

  SmallVector<Decl *, 32> Decls;
  bool InImports = true;
  while (!at(Tok::EndOfFile)) {
    if (at(Tok::Import) && !InImports)
      syntaxError(pos(), "imports must appear before other declarations");
    InImports = at(Tok::Import);
    if (!InImports && Mode == ParseMode::Imports)
      break;

    if (!at(StartsDecl)) {
      auto *Last = Decls.empty() ? nullptr : dyn_cast<FuncDecl>(Decls.back());
      syntaxError(pos(),
                  at(Tok::LBrace) && Last && !Last->hasBody()
                      ? "unexpected semicolon or newline before {"
                      : "non-declaration statement outside function body");
      skipTo(StartsDecl);
      continue;
    }
    if (at(Tok::Func))
      Decls.push_back(parseFuncDecl(F, Mode));
    else
      parseGroup(Decls);
    if (!at(Tok::EndOfFile) && !consume(Tok::Semi)) {
      unexpected(" after top level declaration");
      skipTo(StartsDecl);
    }
  }
  if (at(Tok::EndOfFile))
    (void)takePragmas(PragmaSite::Nowhere);

  SmallVector<ImportDecl *> Imports;
  for (Decl *D : Decls)
    if (auto *Import = dyn_cast<ImportDecl>(D))
      Imports.push_back(Import);
  llvm::erase_if(Decls, llvm::IsaPred<ImportDecl>);
  F.Imports = keep(Imports);
  F.Decls = keep(Decls);
  F.Linknames = keep(Linknames);
  return !HasSyntaxErrors;
}

// Declaration = keyword ( Spec | "(" { Spec ";" } ")" ) .
void FileParser::parseGroup(SmallVectorImpl<Decl *> &Decls) {
  Tok Keyword = Ahead.Kind;
  PragmaSite Site =
      Keyword == Tok::Var ? PragmaSite::Variable : PragmaSite::Nowhere;
  size_t First = Decls.size();
  auto ParseSpec = [&](ArrayRef<Pragma> Before) {
    Decl *D = Keyword == Tok::Import ? parseImportSpec()
              : Keyword == Tok::Type ? parseTypeSpec()
              : Keyword == Tok::Var
                  ? parseVarSpec()
                  : parseConstSpec(ArrayRef(Decls).drop_front(First));
    D->Pragmas = Before;
    Decls.push_back(D);
    return true;
  };

  if (peek() != Tok::LParen) {
    ArrayRef<Pragma> Before = takePragmas(Site);
    advance();
    ParseSpec(Before);
    return;
  }
  advance();
  advance();
  parseList("grouped declaration", Tok::Semi, Tok::RParen,
            [&] { return ParseSpec(takePragmas(Site)); });
}

// ImportSpec = [ "." | name ] string .
Decl *FileParser::parseImportSpec() {
  auto *D = make<ImportDecl>(pos());
  if (at(Tok::Name))
    D->Alias = parseName();
  else if (at(Tok::Dot))
    D->Alias = make<Name>(advance(), ".");

  D->Literal = parseLiteralIfAny();
  if (!D->Literal) {
    syntaxError(pos(), "missing import path");
    D->Literal = make<BasicLit>(pos(), LiteralKind::String, true);
    skipTo({Tok::Semi, Tok::RParen});
  } else if (D->Literal->IsMalformed) {
    HasSyntaxErrors = true;
  } else if (D->Literal->Literal != LiteralKind::String) {
    syntaxError(D->Literal->pos(), "import path must be a string");
  } else {
    D->Path = StringRef(unquote(D->Literal->Text)).copy(Nodes);
  }
  return D;
}

// ConstSpec = Names [ [ Type ] "=" Exprs ] .
Decl *FileParser::parseConstSpec(ArrayRef<Decl *> Earlier) {
  auto *D = make<ConstDecl>(pos());
  D->Names = parseNames();
  D->Type = parseTypeIfAny();
  if (consumeAssign())
    D->Values = keep(parseExprs());

  D->Iota = Earlier.size();
  auto IsBare = [](const ConstDecl *C) {
    return !C->Type && C->Values.empty();
  };
  if (IsBare(D) && !Earlier.empty()) {
    auto *Previous = cast<ConstDecl>(Earlier.back());
    D->Repeats = IsBare(Previous) ? Previous->Repeats : Previous;
  }
  return D;
}

/// Whether E, an expression by its syntax, could only be part of a constraint.
static bool isSurelyConstraint(const Expr *E) {
  E = unparen(E);
  if (auto *Unary = dyn_cast<UnaryExpr>(E))
    return Unary->Op == Operator::Tilde || isSurelyConstraint(Unary->Operand);
  if (auto *Binary = dyn_cast<BinaryExpr>(E))
    return isSurelyConstraint(Binary->Left) ||
           isSurelyConstraint(Binary->Right);
  return isTypeLiteral(E);
}

/// Whether the bracket in `type T[` opens type parameters or an array's length.
/// `[P *C]` and `[P (C)]` read both ways, and are lengths unless a comma
/// follows or C cannot be a value.
bool FileParser::atTypeParams() {
  llvm::SaveAndRestore Quiet(IsSpeculating, true);
  llvm::SaveAndRestore Rewind(Lex, Lex.silenced());
  llvm::SaveAndRestore Reread(Ahead);
  llvm::SaveAndRestore Untaken(Pragmas, {});

  if (!consume(Tok::LBracket) || !consume(Tok::Name))
    return false;
  if (!at({Tok::Star, Tok::LParen}))
    return !at({Tok::RBracket, Tok::Dot, Tok::LBrace}) &&
           precedence(Ahead.Op) == 0;

  Expr *Rest = parseEnclosedExpr();
  return at(Tok::Comma) || (at(Tok::RBracket) && isSurelyConstraint(Rest));
}

// TypeSpec = name [ TypeParams ] [ "=" ] Type .
Decl *FileParser::parseTypeSpec() {
  auto *D = make<TypeDecl>(pos());
  D->Ident = parseName();
  if (at(Tok::LBracket) && atTypeParams()) {
    advance();
    D->TypeParams = parseParams(ParamKind::Type);
  }
  D->IsAlias = consumeAssign();
  D->Type = parseTypeIfAny();
  if (!D->Type) {
    D->Type = make<BadExpr>(pos());
    unexpected(" in type declaration");
    skipTo({Tok::Semi, Tok::RParen});
  }
  return D;
}

// VarSpec = Names ( Type [ "=" Exprs ] | "=" Exprs ) .
Decl *FileParser::parseVarSpec() {
  auto *D = make<VarDecl>(pos());
  D->Names = parseNames();
  if (!at({Tok::Assign, Tok::Define}))
    D->Type = parseType();
  if (consumeAssign())
    D->Values = keep(parseExprs());
  return D;
}

// FuncDecl = "func" [ Params ] name [ TypeParams ] Signature [ Block ] .
Decl *FileParser::parseFuncDecl(const File &Parent, ParseMode Mode) {
  ArrayRef<Pragma> Before = takePragmas(PragmaSite::Function);
  advance();
  auto *D = make<FuncDecl>(pos());
  D->Pragmas = Before;
  D->Parent = &Parent;

  bool IsMethod = consume(Tok::LParen);
  if (IsMethod) {
    ArrayRef<Field *> Receivers = parseParams(ParamKind::Ordinary);
    if (Receivers.size() != 1)
      error(pos(), Receivers.empty() ? "method has no receiver"
                                     : "method has multiple receivers");
    D->Receiver = Receivers.empty() ? nullptr : Receivers.front();
  }

  if (at(Tok::Name)) {
    D->Ident = parseName();
    D->Type = IsMethod ? parseSignature("method") : parseSignature("", D);
  } else {
    D->Ident = make<Name>(pos(), "_");
    D->Type = make<FuncType>(pos());
    expected(IsMethod ? "name" : "name or (");
    skipTo({Tok::LBrace, Tok::Semi});
  }

  if (!at(Tok::LBrace))
    return D;
  D->LBrace = pos();
  if (Mode == ParseMode::Declarations && Lex.skipBlock()) {
    advance();
    expect(Tok::RBrace);
  } else {
    D->ParsedBody = parseFuncBody();
  }
  return D;
}

BlockStmt *FileParser::parseFuncBody() {
  llvm::SaveAndRestore Inside(InFunction, true);
  llvm::SaveAndRestore Enclosed(InHeader, false);
  unsigned ErrorsBefore = ErrorCount;
  BlockStmt *Body = parseBlock();
  // A damaged body may have lost its labels.
  if (ErrorCount == ErrorsBefore && !IsSpeculating)
    resolveBranches(Body, Diags);
  return Body;
}

/// Consumes `=`, or a `:=` written by mistake.
bool FileParser::consumeAssign() {
  if (at(Tok::Define))
    expected("=");
  return consume(Tok::Assign) || consume(Tok::Define);
}

// Names = name { "," name } .
ArrayRef<Name *> FileParser::parseNames() {
  SmallVector<Name *, 4> Names;
  do
    Names.push_back(parseName());
  while (consume(Tok::Comma));
  return keep(Names);
}

} // namespace glassgo::syntax
