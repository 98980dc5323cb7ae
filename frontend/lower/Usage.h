//===- Usage.h - How a function uses its variables ------------------------===//
// A variable that never changes is just a value, which closures copy. One that
// changes needs a stack slot. One that others can reach, through its address or
// a closure, is "shared": it goes on the heap, until escape analysis knows
// better. The body of a loop over a function is a closure too.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_USAGE_H
#define GLASSGO_FRONTEND_LOWER_USAGE_H

#include "frontend/lower/Instance.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace glassgo::lower {

class Usage {
public:
  explicit Usage(Instance &Source) : Source(Source) {}

  /// Reads a function's body, and all the closures in it.
  void addFunction(const syntax::BlockStmt *Body, syntax::Pos Start,
                   check::Signature *Signature);
  /// Reads the initial value of a package-level variable.
  void addInitializer(const syntax::Expr *Value) { visit(Value); }

  bool changes(check::Var *V) const { return Variables.lookup(V).Changes; }
  bool isCaptured(check::Var *V) const {
    return Variables.lookup(V).IsCaptured;
  }
  bool isShared(check::Var *V) const;

  /// The variable that is sure to hold a closure whenever that runs, or null.
  check::Var *nameOf(const syntax::FuncLit *Literal) const;

  /// The outer variables that a function's or a loop's body mentions.
  ArrayRef<check::Var *> captures(const syntax::BlockStmt *Body) const;
  /// Whether that body has a defer statement, in the loops inside it too.
  bool defers(const syntax::BlockStmt *Body) const {
    return Deferring.contains(Body);
  }

private:
  struct Facts {
    bool Changes = false;
    /// Unlike the `i++` of a loop, which changes the next iteration's variable.
    bool ChangesForClosures = false;
    bool IsAddressed = false;
    bool IsCaptured = false;
    unsigned Assignments = 0; ///< Taking its address counts as one.
  };

  /// A function or the body of a loop over one, being read.
  struct Closure {
    const syntax::BlockStmt *Body;
    syntax::Pos Start;
    check::Signature *Signature; ///< Null for a loop.
  };

  void visit(const syntax::Node *N);
  void visitChildren(const syntax::Node *N);
  void visitFor(const syntax::ForStmt *For);
  void visitRange(const syntax::RangeStmt *Range);
  void findNamedLiterals(const syntax::BlockStmt *Block);
  void mention(check::Var *V);
  void capture(check::Var *V, const Closure &By);
  void leaveLoops(bool IsReturn);
  check::Var *holderOf(const syntax::Expr *Place);
  void assign(const syntax::Expr *Place, bool IsAddressed = false);

  Instance &Source;
  SmallVector<Closure> Open;
  /// While reading a loop's post statement: where its variables start.
  std::optional<syntax::Pos> Stepping;
  llvm::DenseMap<check::Var *, Facts> Variables;
  llvm::DenseMap<const syntax::BlockStmt *, llvm::SetVector<check::Var *>>
      Captures;
  llvm::DenseSet<const syntax::BlockStmt *> Deferring;
  llvm::DenseMap<const syntax::FuncLit *, check::Var *> Names;
};

} // namespace glassgo::lower

#endif
