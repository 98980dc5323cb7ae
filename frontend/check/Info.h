//===- Info.h - What the checker learned about the syntax -----------------===//
// Tables beside the tree, for every package of a compilation. Generic code is
// recorded once, in terms of its type parameters. The tables are complete only
// for code that has been checked without error, and they grow when another
// body is checked, so they hand out values rather than references.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_INFO_H
#define GLASSGO_FRONTEND_CHECK_INFO_H

#include "frontend/check/Lookup.h"

namespace glassgo::check {

/// What kind of thing an expression is.
enum class Mode : uint8_t {
  Invalid,  ///< Its error has been reported.
  NoValue,  ///< A call without results.
  Builtin,  ///< The name of a built-in function.
  Type,     ///< A type.
  Constant, ///< Its parts need not, and may not, be evaluated.
  Nil,      ///< The predeclared nil, perhaps in parentheses.
  Variable, ///< An addressable value.
  MapIndex, ///< m[k]: assignable, and may also give an "ok".
  CommaOk,  ///< A receive or type assertion, which may also give an "ok".
  Value,    ///< Any other value. Several results have a Tuple type.
};

struct ExprInfo {
  Mode Is = Mode::Invalid;
  /// Never untyped, except within a constant expression. An untyped value has
  /// the type that it is converted to or, if that is an interface, its default
  /// type; nil takes the interface. A constant may have a type parameter as its
  /// type, and then Value is not rounded and may be of another numeric kind.
  /// An "ok" is not included. A generic function has its instance's signature,
  /// and an elided `&T{}` the pointer type.
  Type *T = nullptr;
  Constant Value;
};

/// What `x.f` selects, where x is not a package.
struct Selection : Member {
  enum class Kind : uint8_t { Field, MethodValue, MethodExpr };
  Kind Is = Kind::Field;
};

struct Info {
  /// Every expression but these: declared and blank names, the left side of
  /// `:=`, package names, selectors' members, struct literals' keys, key-value
  /// pairs and type switch guards. A FuncLit has the Signature of its body.
  llvm::DenseMap<const syntax::Expr *, ExprInfo> Exprs;
  /// What each name declares or uses: selectors' members and struct literals'
  /// keys too. A blank name has a Var only where it is in a declaration.
  llvm::DenseMap<const syntax::Name *, Object *> Names;
  llvm::DenseMap<const syntax::SelectorExpr *, Selection> Selections;
  /// By the name of each generic function used: `F` in `pkg.F[int]` or `F(1)`.
  llvm::DenseMap<const syntax::Name *, ArrayRef<Type *>> TypeArgs;
  /// The variable that `switch x := y.(type)` declares in each clause.
  llvm::DenseMap<const syntax::CaseClause *, Var *> ClauseVars;

  ExprInfo of(const syntax::Expr *E) const { return Exprs.lookup(E); }
  Type *typeOf(const syntax::Expr *E) const { return of(E).T; }
  Object *objectOf(const syntax::Name *N) const { return Names.lookup(N); }
  /// Whether N declares its object: tells the new variables of a `:=`.
  bool declares(const syntax::Name *N) const {
    Object *Obj = objectOf(N);
    return Obj && Obj->At == N->pos();
  }
};

} // namespace glassgo::check

#endif
