//===- Nodes.h - The syntax tree ------------------------------------------===//
// Nodes are plain data in an arena, and their text points into the source.
// Types are expressions, since only the checker can tell if `a[b]` is one.
// A node's pos() is where gc reports errors about it, which is not always its
// first token: each node says so where it differs, and startPos() finds that.
// A pointer may be null only where its comment says so.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_SYNTAX_NODES_H
#define GLASSGO_FRONTEND_SYNTAX_NODES_H

#include "frontend/syntax/Source.h"
#include "frontend/syntax/Token.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Allocator.h"

namespace glassgo::syntax {

using Arena = llvm::BumpPtrAllocator;

enum class Kind : uint8_t {
  // clang-format off
  // Expressions.
  Bad, Name, BasicLit, CompositeLit, KeyValue, FuncLit, Paren, Selector, Index,
  Slice, Assert, TypeSwitchGuard, Unary, Binary, Call,
  ArrayType, SliceType, DotsType, StructType, InterfaceType, FuncType, MapType,
  ChanType,
  // Statements.
  Empty, Labeled, Block, ExprStmt, Send, DeclStmt, Assign, IncDec, Branch, Go,
  Defer, Return, If, For, Range, Switch, Select,
  // Declarations.
  ImportDecl, ConstDecl, TypeDecl, VarDecl, FuncDecl,
  // Parts of other nodes.
  Field, CaseClause, CommClause,
  // clang-format on
};

class Node {
public:
  Node(Kind K, Pos At) : At(At), K(K) {}
  Kind kind() const { return K; }
  Pos pos() const { return At; }

private:
  Pos At;
  Kind K;
};

template <Kind First, Kind Last> struct NodeFamily : Node {
  using Node::Node;
  static bool classof(const Node *N) {
    return N->kind() >= First && N->kind() <= Last;
  }
};

struct Expr : NodeFamily<Kind::Bad, Kind::ChanType> {
  using NodeFamily::NodeFamily;
};
struct Stmt : NodeFamily<Kind::Empty, Kind::Select> {
  using NodeFamily::NodeFamily;
};

/// The base of each concrete node: gives it its kind, for isa and dyn_cast.
template <Kind K, typename Family> struct NodeOf : Family {
  explicit NodeOf(Pos At) : Family(K, At) {}
  static bool classof(const Node *N) { return N->kind() == K; }
};

struct BlockStmt;
struct Decl;
struct FuncType;

//===--- Expressions ------------------------------------------------------===//

/// Stands where an expression was missing. Its error has been reported.
struct BadExpr final : NodeOf<Kind::Bad, Expr> {};

struct Name final : NodeOf<Kind::Name, Expr> {
  StringRef Text;
  bool isBlank() const { return Text == "_"; }
};

struct BasicLit final : NodeOf<Kind::BasicLit, Expr> {
  LiteralKind Literal;
  bool IsMalformed; ///< Its error has been reported.
  StringRef Text;   ///< As written, with any quotes.
};

/// Type{Elements...}, positioned at the opening brace.
struct CompositeLit final : NodeOf<Kind::CompositeLit, Expr> {
  Expr *Type; ///< Null if elided.
  ArrayRef<Expr *> Elements;
  Pos RBrace;
};

/// Key: Value, in a composite literal, positioned at the colon.
struct KeyValueExpr final : NodeOf<Kind::KeyValue, Expr> {
  Expr *Key, *Value;
};

struct FuncLit final : NodeOf<Kind::FuncLit, Expr> {
  FuncType *Type;
  BlockStmt *Body;
};

struct ParenExpr final : NodeOf<Kind::Paren, Expr> {
  Expr *Inner;
};

/// Base.Member, positioned at the dot.
struct SelectorExpr final : NodeOf<Kind::Selector, Expr> {
  Expr *Base;
  Name *Member;
};

/// Base[Indices...]: indexing or instantiation, positioned at the bracket.
struct IndexExpr final : NodeOf<Kind::Index, Expr> {
  Expr *Base;
  ArrayRef<Expr *> Indices; ///< Never empty.
};

/// Base[Low:High:Max], positioned at the bracket.
struct SliceExpr final : NodeOf<Kind::Slice, Expr> {
  Expr *Base;
  Expr *Low, *High, *Max; ///< Each null if left out.
};

/// Base.(Type), positioned at the dot.
struct AssertExpr final : NodeOf<Kind::Assert, Expr> {
  Expr *Base, *Type;
};

/// Binding := Base.(type), positioned at the dot. Valid only as a switch's
/// tag; the checker rejects it elsewhere.
struct TypeSwitchGuard final : NodeOf<Kind::TypeSwitchGuard, Expr> {
  Name *Binding; ///< Null if there is none.
  Expr *Base;
};

/// Also the pointer type `*T`, the term `~T` and the receive `<-c`.
struct UnaryExpr final : NodeOf<Kind::Unary, Expr> {
  Operator Op;
  Expr *Operand;
};

/// Also the union `A | B`. Positioned at the operator.
struct BinaryExpr final : NodeOf<Kind::Binary, Expr> {
  Operator Op;
  Expr *Left, *Right;
};

/// Callee(Args...): a call or a conversion, positioned at the parenthesis.
struct CallExpr final : NodeOf<Kind::Call, Expr> {
  Expr *Callee;
  ArrayRef<Expr *> Args;
  bool HasDots; ///< The last argument is followed by `...`.
};

//===--- Types ------------------------------------------------------------===//

/// One parameter, result, type parameter, struct field or interface element.
/// `a, b T` is two fields with the same Type pointer.
struct Field final : NodeOf<Kind::Field, Node> {
  Name *Ident;   ///< Null if unnamed or embedded.
  Expr *Type;    ///< A FuncType for an interface's method.
  BasicLit *Tag; ///< Null unless a struct field has one.
};

struct ArrayType final : NodeOf<Kind::ArrayType, Expr> {
  Expr *Length; ///< Null for `[...]T`.
  Expr *Element;
};

struct SliceType final : NodeOf<Kind::SliceType, Expr> {
  Expr *Element;
};

/// The `...T` of a variadic parameter.
struct DotsType final : NodeOf<Kind::DotsType, Expr> {
  Expr *Element;
};

struct StructType final : NodeOf<Kind::StructType, Expr> {
  ArrayRef<Field *> Fields;
};

struct InterfaceType final : NodeOf<Kind::InterfaceType, Expr> {
  ArrayRef<Field *> Elements;
};

/// Positioned at its first bracket or parenthesis, after any `func`.
struct FuncType final : NodeOf<Kind::FuncType, Expr> {
  ArrayRef<Field *> Params, Results;
};

struct MapType final : NodeOf<Kind::MapType, Expr> {
  Expr *Key, *Value;
};

enum class ChanDir : uint8_t { Both, Send, Recv };

struct ChanType final : NodeOf<Kind::ChanType, Expr> {
  ChanDir Dir;
  Expr *Element;
};

//===--- Statements -------------------------------------------------------===//

struct EmptyStmt final : NodeOf<Kind::Empty, Stmt> {};

/// Label: Body, positioned at the colon.
struct LabeledStmt final : NodeOf<Kind::Labeled, Stmt> {
  Name *Label;
  Stmt *Body;
};

struct BlockStmt final : NodeOf<Kind::Block, Stmt> {
  ArrayRef<Stmt *> Body;
  Pos RBrace;
};

/// Positioned as its expression is.
struct ExprStmt final : NodeOf<Kind::ExprStmt, Stmt> {
  Expr *Value;
};

/// Channel <- Value, positioned at the arrow.
struct SendStmt final : NodeOf<Kind::Send, Stmt> {
  Expr *Channel, *Value;
};

struct DeclStmt final : NodeOf<Kind::DeclStmt, Stmt> {
  ArrayRef<Decl *> Decls;
};

/// `=`, `:=` or `op=`, positioned at that token.
struct AssignStmt final : NodeOf<Kind::Assign, Stmt> {
  Operator Op; ///< None unless `op=`, which has one operand on each side.
  bool IsDefine;
  ArrayRef<Expr *> Left, Right;
};

/// Operand++ or Operand--, positioned at the operator.
struct IncDecStmt final : NodeOf<Kind::IncDec, Stmt> {
  Operator Op; ///< Add or Sub.
  Expr *Operand;
};

/// The parser resolves branches, and reports every error about them and labels.
struct BranchStmt final : NodeOf<Kind::Branch, Stmt> {
  Tok Keyword; ///< Break, Continue, Goto or Fallthrough.
  Name *Label; ///< Null if there is none.
  /// The loop, switch or select to leave or continue, or goto's LabeledStmt.
  /// Null for fallthrough, and after an error.
  Stmt *Target;
};

struct GoStmt final : NodeOf<Kind::Go, Stmt> {
  Expr *Call; ///< The checker sees that it is a call.
};

struct DeferStmt final : NodeOf<Kind::Defer, Stmt> {
  Expr *Call; ///< The checker sees that it is a call.
};

struct ReturnStmt final : NodeOf<Kind::Return, Stmt> {
  ArrayRef<Expr *> Results;
};

struct IfStmt final : NodeOf<Kind::If, Stmt> {
  Stmt *Init; ///< May be null.
  Expr *Cond;
  BlockStmt *Then;
  Stmt *Else; ///< Null, an IfStmt or a BlockStmt.
};

struct ForStmt final : NodeOf<Kind::For, Stmt> {
  Stmt *Init; ///< May be null.
  Expr *Cond; ///< May be null.
  Stmt *Post; ///< May be null.
  BlockStmt *Body;
};

/// for Vars... := range Range Body
struct RangeStmt final : NodeOf<Kind::Range, Stmt> {
  ArrayRef<Expr *> Vars; ///< Any number: the checker limits it.
  bool IsDefine;
  Expr *Range;
  BlockStmt *Body;
};

struct CaseClause final : NodeOf<Kind::CaseClause, Node> {
  ArrayRef<Expr *> Values; ///< Empty for `default`.
  ArrayRef<Stmt *> Body;
};

struct SwitchStmt final : NodeOf<Kind::Switch, Stmt> {
  Stmt *Init; ///< May be null.
  Expr *Tag;  ///< May be null. A TypeSwitchGuard in a type switch.
  ArrayRef<CaseClause *> Clauses;
};

struct CommClause final : NodeOf<Kind::CommClause, Node> {
  Stmt *Comm; ///< Null for `default`; else any simple statement.
  ArrayRef<Stmt *> Body;
};

struct SelectStmt final : NodeOf<Kind::Select, Stmt> {
  ArrayRef<CommClause *> Clauses;
};

//===--- Declarations -----------------------------------------------------===//

/// A `//go:Verb Args` comment.
struct Pragma {
  Pos At; ///< Just after the slashes.
  StringRef Verb, Args;
};

/// One specification: `var (a = 1; b = 2)` is two declarations. Positioned at
/// its first token after the keyword.
struct Decl : NodeFamily<Kind::ImportDecl, Kind::FuncDecl> {
  using NodeFamily::NodeFamily;

  /// Those before it that apply to it: `noinline` and the like on a function,
  /// `embed` on a variable. The parser reports misplaced ones.
  ArrayRef<Pragma> Pragmas;

  bool hasPragma(StringRef Verb) const;
};

struct ImportDecl final : NodeOf<Kind::ImportDecl, Decl> {
  Name *Alias; ///< Null, a name, `_` or `.`.
  BasicLit *Literal;
  StringRef Path; ///< Unquoted.
};

struct ConstDecl final : NodeOf<Kind::ConstDecl, Decl> {
  ArrayRef<Name *> Names;
  Expr *Type; ///< May be null.
  ArrayRef<Expr *> Values;
  unsigned Iota; ///< Its index in its group.
  /// If it has neither type nor values: the last one in its group that has.
  /// Otherwise null.
  const ConstDecl *Repeats;
};

struct TypeDecl final : NodeOf<Kind::TypeDecl, Decl> {
  Name *Ident;
  ArrayRef<Field *> TypeParams;
  bool IsAlias;
  Expr *Type;
};

struct VarDecl final : NodeOf<Kind::VarDecl, Decl> {
  ArrayRef<Name *> Names;
  Expr *Type; ///< May be null.
  ArrayRef<Expr *> Values;
};

struct File;

struct FuncDecl final : NodeOf<Kind::FuncDecl, Decl> {
  Field *Receiver; ///< Null unless it is a method.
  Name *Ident;
  ArrayRef<Field *> TypeParams;
  FuncType *Type;
  const File *Parent;
  Pos LBrace;                    ///< Invalid if there is no body.
  mutable BlockStmt *ParsedBody; ///< For body() alone.

  bool hasBody() const { return LBrace.isValid(); }
  /// Null if there is none. Parses it now if the parser skipped it.
  BlockStmt *body() const;
};

/// //go:linkname Local Target
struct Linkname {
  Pos At;
  StringRef Local;
  StringRef Target; ///< Empty in the one-argument form.
};

class Diagnostics;

struct File {
  SourceFile *Source;
  Name *PackageName; ///< Null only if HasSyntaxErrors.
  ArrayRef<ImportDecl *> Imports;
  ArrayRef<Decl *> Decls; ///< All but the imports.
  ArrayRef<Linkname> Linknames;
  /// The N of the least `go1.N` that its `//go:build` line demands, or 0.
  unsigned GoVersion;
  /// The tree is incomplete, so its types may mislead. Errors that do not say
  /// "syntax error", such as a bad literal or branch, leave it whole.
  bool HasSyntaxErrors;

  /// For parsing skipped bodies.
  Arena *Nodes;
  Diagnostics *Diags;
};

//===--- Walking ----------------------------------------------------------===//

/// Visits N's children in source order. A type that several fields share is a
/// child of each.
void forEachChild(const Node *N, llvm::function_ref<void(const Node *)> Visit);
/// Visits N and, wherever Visit returns true, the nodes below.
void walk(const Node *N, llvm::function_ref<bool(const Node *)> Visit);

/// The position of N's first token.
Pos startPos(const Node *N);

/// Whether E is a type by its form alone, as `[]T` is and `*T` is not.
inline bool isTypeLiteral(const Expr *E) {
  return E->kind() >= Kind::ArrayType;
}

inline const Expr *unparen(const Expr *E) {
  while (auto *Paren = dyn_cast<ParenExpr>(E))
    E = Paren->Inner;
  return E;
}
inline Expr *unparen(Expr *E) {
  return const_cast<Expr *>(unparen(static_cast<const Expr *>(E)));
}

} // namespace glassgo::syntax

#endif
