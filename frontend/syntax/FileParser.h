//===- FileParser.h - The parser's state, shared by its files -------------===//
// Recursive descent, a function for each production. Where one token cannot
// choose between two productions, the parser looks ahead with a silent copy of
// the lexer and then commits.
//
// After an error the parser skips to a token from which it can go on, and every
// production still returns a node. Messages and the places where it resumes are
// gc's, because Go's tests pin both.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_SYNTAX_FILEPARSER_H
#define GLASSGO_FRONTEND_SYNTAX_FILEPARSER_H

#include "frontend/syntax/Activity.h"
#include "frontend/syntax/Lexer.h"
#include "frontend/syntax/Parser.h"
#include "llvm/ADT/Twine.h"

namespace glassgo::syntax {

/// Sets the Target of each branch in a function's body, and reports the errors
/// of its branches and labels. Function literals within are not entered.
void resolveBranches(BlockStmt *Body, Diagnostics &Diags);

/// A remedy for the error that has this message, or nothing.
StringRef hintForHabit(StringRef Message, const SourceFile &Source, Pos At);

class FileParser final : Lexer::Listener {
public:
  FileParser(SourceFile &Source, Pos From, Arena &Nodes, Diagnostics &Diags)
      : Source(Source), Nodes(Nodes), Diags(Diags),
        Parsing("Parsing", Diags.sources(), From), Lex(Source, From, *this) {
    Ahead = Lex.next();
  }

  /// False after a syntax error.
  bool parseFile(File &F, ParseMode Mode);
  BlockStmt *parseFuncBody();

private:
  using ExprList = SmallVector<Expr *, 4>;

  //===--- Parser.cpp: tokens and errors ----------------------------------===//

  bool at(Tok Kind) const { return Ahead.Kind == Kind; }
  bool at(TokenSet Kinds) const { return Kinds.contains(Ahead.Kind); }
  bool at(Operator Op) const { return at(Tok::Operator) && Ahead.Op == Op; }
  Pos pos() const { return Ahead.At; }
  /// Moves on one token, and returns the position of the one left behind.
  Pos advance();
  bool consume(Tok Kind);
  void expect(Tok Kind);
  /// The kind of the token after this one.
  Tok peek() const { return Lex.silenced().next().Kind; }
  /// Skips to one of Resume or, in a function, to the start of a statement.
  void skipTo(TokenSet Resume);
  /// Parses elements up to and including Close, whose position it returns.
  /// Element returns false if it must be the last.
  Pos parseList(StringRef What, Tok Separator, Tok Close,
                llvm::function_ref<bool()> Element);

  void lexicalError(Pos At, std::string Message) override;
  /// An error that leaves the tree fit for checking.
  void error(Pos At, const llvm::Twine &Message, StringRef Hint = "");
  void syntaxError(Pos At, const llvm::Twine &Message, StringRef Hint = "");
  /// "unexpected TOKEN" and then Rest.
  void unexpected(const llvm::Twine &Rest);
  void expected(const llvm::Twine &What) { unexpected(", expected " + What); }

  /// Counts the levels that a production adds to the tree, so that no phase
  /// recurses without bound. Past the limit, the rest of the file is dropped.
  class Nesting {
  public:
    explicit Nesting(FileParser &P) : P(P), Outer(P.Depth) { deepen(); }
    ~Nesting() { P.Depth = Outer; }
    /// Generated code has very long sums, and an operator takes little stack.
    static constexpr unsigned LevelCost = 16, OperatorCost = 1;
    void deepen(unsigned Cost = LevelCost);

  private:
    FileParser &P;
    unsigned Outer;
  };

  template <typename T, typename... Fields> T *make(Pos At, Fields... Values) {
    static_assert(std::is_trivially_destructible_v<T>,
                  "the arena runs no destructors");
    return new (Nodes) T{typename T::NodeOf(At), Values...};
  }
  template <typename T> ArrayRef<T> keep(const SmallVectorImpl<T> &List) {
    return ArrayRef<T>(List).copy(Nodes);
  }

  //===--- Directives.cpp -------------------------------------------------===//

  enum class PragmaSite : uint8_t { Nowhere, Package, Function, Variable };

  void directive(StringRef Comment) override;
  void lineDirective(StringRef Text, Pos From);
  void pragma(Pragma New);
  /// Takes the pragmas before this token, reporting those that do not belong.
  ArrayRef<Pragma> takePragmas(PragmaSite Site);

  //===--- ParseDecl.cpp --------------------------------------------------===//

  bool parsePackageClause(File &F);
  /// A declaration that starts with `import`, `const`, `type` or `var`.
  void parseGroup(SmallVectorImpl<Decl *> &Decls);
  Decl *parseImportSpec();
  Decl *parseConstSpec(ArrayRef<Decl *> Earlier);
  Decl *parseTypeSpec();
  bool atTypeParams();
  Decl *parseVarSpec();
  Decl *parseFuncDecl(const File &Parent, ParseMode Mode);
  bool consumeAssign();
  ArrayRef<Name *> parseNames();

  //===--- ParseType.cpp --------------------------------------------------===//

  enum class ParamKind : uint8_t { Ordinary, MayBeVariadic, Type };

  Expr *parseType();
  Expr *parseTypeIfAny();
  /// MayBeLength: `a[1]` might be an array short of its element type.
  Expr *parseTypeName(bool MayBeLength = false);
  void parseMoreTypeArgs(ExprList &Args);
  Expr *parseArrayOrSliceType();
  Expr *parseChanType();
  Expr *parseStructType();
  void parseStructField(SmallVectorImpl<Field *> &Fields);
  Expr *parseEmbeddedType();
  Expr *parseInterfaceType();
  Field *parseInterfaceElement();
  Expr *parseUnion(Expr *First = nullptr);
  Expr *parseTerm();
  /// Type parameters go to Owner's list, or are an error in What.
  FuncType *parseSignature(StringRef What, FuncDecl *Owner = nullptr);
  ArrayRef<Field *> parseParams(ParamKind Kind);
  Field *parseParam(ParamKind Kind);
  void shareTypes(ArrayRef<Field *> Params, ParamKind Kind, Pos Close);
  Tok peekPastBrackets() const;
  bool atQualifiedOrInstantiatedName() const;

  //===--- ParseExpr.cpp --------------------------------------------------===//

  Name *parseName();
  BasicLit *parseLiteralIfAny();
  Expr *parseExpr(unsigned AbovePrecedence = 0);
  Expr *parseEnclosedExpr();
  ExprList parseExprs();
  Expr *parseUnary();
  Expr *parseReceive();
  Expr *parseOperand();
  Expr *parsePrimary();
  Expr *parseSelectorOrAssertion(Expr *Base);
  Expr *parseIndexOrSlice(Expr *Base);
  Expr *parseSlice(Pos Bracket, Expr *Base, Expr *Low);
  Expr *parseCall(Expr *Callee);
  Expr *parseCompositeLit(Expr *Type);

  //===--- ParseStmt.cpp --------------------------------------------------===//

  struct Header {
    Stmt *Init = nullptr;
    Expr *Cond = nullptr;
    Stmt *Post = nullptr;
  };

  ArrayRef<Stmt *> parseStmts();
  Stmt *parseStmtIfAny();
  Stmt *parseLabeledStmt();
  Stmt *parseSimpleStmt(Tok HeaderOf = Tok::EndOfFile);
  Stmt *parseAssignment(const ExprList &Left, Tok HeaderOf);
  Expr *parseDelayedCall(Tok Keyword);
  BlockStmt *parseBlock(StringRef After = "");
  Header parseHeader(Tok Keyword);
  void parseLoopClauses(Header &H);
  Expr *conditionOf(Stmt *S);
  Stmt *parseIfStmt();
  Stmt *parseForStmt();
  template <typename Clause>
  ArrayRef<Clause *> parseClauses(Tok Keyword,
                                  llvm::function_ref<void(Clause *)> ParseCase);

  SourceFile &Source;
  Arena &Nodes;
  Diagnostics &Diags;
  Activity Parsing;

  SmallVector<Pragma, 2> Pragmas; ///< Between the last token and Ahead.
  SmallVector<Linkname, 0> Linknames;
  unsigned ErrorCount = 0;
  std::string LastAdvice; ///< It is not given twice running.
  bool HasSyntaxErrors = false;
  bool IsSpeculating = false; ///< Errors are dropped.

  unsigned Depth = 0;
  bool InFunction = false;
  /// In `if x == T {`, the brace opens the block, not a composite literal.
  bool InHeader = false;

  Lexer Lex;
  Token Ahead;
};

} // namespace glassgo::syntax

#endif
