//===- Body.h - Lower the statements and expressions of one function ------===//
// One walk over the syntax, which calls on the files beside this one for what
// each operation means. A closure has a Body of its own.
//
// Go fixes the order of the calls in a statement, and leaves open when other
// operands are read. gc reads them last, and programs depend on it, as in
// `return x, f(&x)`. So a statement first hoists its calls, from left to right,
// and then evaluates what is left, which has no effects but panics.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_BODY_H
#define GLASSGO_FRONTEND_LOWER_BODY_H

#include "frontend/lower/Emitter.h"
#include "frontend/lower/Usage.h"
#include <functional>

namespace glassgo::lower {

/// Gives Code the body that F has with these type arguments, if it has one.
void lowerFunction(Unit &U, check::Func *F, check::Substitution With,
                   llvm::Function *Code, const CallLayout &Layout);

/// Defines the function that initialises the package, and sets ahead of time
/// the variables that it can.
void lowerInitializers(Unit &U, llvm::Function *Code, const CallLayout &Layout);

class Body {
public:
  using Expr = syntax::Expr;
  using Stmt = syntax::Stmt;

  Body(Instance &Source, Usage &Uses, llvm::Function *Code,
       const CallLayout &Layout, syntax::Pos At)
      : Source(Source), Info(Source.Info), Uses(Uses), U(Source.U),
        E(U, Code, Layout, At, /*IsArtificial=*/!At.isValid()) {}

  void function(check::Signature *Signature, const syntax::BlockStmt *Block);
  void initializers();

private:
  // Functions.cpp: variables, closures and returning.

  void declare(check::Var *V, const Operand &Initial);
  void bind(check::Var *V, const Operand &Storage);
  void declareResults(bool Defers);
  void returnStatement(const syntax::ReturnStmt *Return);
  /// Runs the deferred calls, and returns what the result variables hold.
  void returnResults();
  /// Declares a function inside this one: `outer.func1` for ".func".
  llvm::Function *declareInner(StringRef Role, const CallLayout &Layout,
                               bool HasContext);
  /// What a closure must hold to reach the variables that Block mentions.
  Operands capture(const syntax::BlockStmt *Block);
  void bindCaptures(const syntax::BlockStmt *Block, ArrayRef<Operand> Captured);
  /// Its code, and its func value.
  std::pair<llvm::Function *, Value *> closure(const syntax::FuncLit *Literal);

  // Defers.cpp

  /// A func() that makes the call, with its arguments as they are now.
  Value *delayed(const Expr *Call, StringRef Role);
  void deferStatement(const syntax::DeferStmt *Defer);
  void enterDeferFrame(const syntax::BlockStmt *Block);
  void awaitRecovery();
  void runDeferred();

  // Statements.cpp

  void statements(ArrayRef<Stmt *> List);
  void statement(const Stmt *S);
  void ifStatement(const syntax::IfStmt *If);
  void jump(const syntax::BranchStmt *Branch);
  BasicBlock *label(const Stmt *Labeled);
  void branchOn(const Expr *Condition, BasicBlock *IfTrue, BasicBlock *IfFalse);

  // Assignments.cpp

  /// Something to assign to. Its operands have been evaluated; calling it makes
  /// the checks that remain and gives the variable.
  using Place = std::function<Operand()>;
  Place place(const Expr *Target);
  Place indexPlace(const syntax::IndexExpr *Index);
  Place fieldPlace(const syntax::SelectorExpr *Selector);
  /// The values of a list, of a call with several results, or of a comma-ok.
  Operands valuesFor(ArrayRef<GoType *> Types, ArrayRef<Expr *> Values);
  /// Null for a blank.
  GoType *targetType(const Expr *Target);
  bool appendInPlace(const Expr *Target, const Expr *Value);
  /// Assigns, or declares the names that are new.
  void assign(ArrayRef<Expr *> Targets, ArrayRef<Expr *> Values);
  void assignOperands(ArrayRef<Expr *> Targets,
                      llvm::function_ref<Operands()> Values);
  void update(const Expr *Target, syntax::Operator Op, const Expr *By,
              syntax::Pos At);
  void declarations(const syntax::DeclStmt *Group);

  // Loops.cpp

  void forStatement(const syntax::ForStmt *For);
  /// Lowers the body, and goes on where `continue` leads.
  void loopBody(const Stmt *Loop, const syntax::BlockStmt *Block,
                BasicBlock *Done);
  void rangeStatement(const syntax::RangeStmt *Range);
  void iteration(const syntax::RangeStmt *Range, ArrayRef<Operand> Values,
                 BasicBlock *Done);
  void rangeCounting(
      const syntax::RangeStmt *Range, GoType *Counter, Value *Count,
      llvm::function_ref<Operands(Value *Index, Value *&Next)> Values);
  void rangeOverElements(const syntax::RangeStmt *Range);
  void rangeOverString(const syntax::RangeStmt *Range, const Operand &Text);
  void rangeOverMap(const syntax::RangeStmt *Range, const Operand &Map);
  void rangeOverChannel(const syntax::RangeStmt *Range, const Operand &Channel);

  // RangeFunc.cpp

  void rangeOverFunction(const syntax::RangeStmt *Range,
                         const Operand &Iterator);
  void yieldFunction();
  /// Ends the iteration. The enclosing function is to carry out any Exit.
  void leaveYield(abi::RangeState State, const Stmt *Exit = nullptr);

  // Switches.cpp

  void switchStatement(const syntax::SwitchStmt *Switch);
  void matchValues(const syntax::SwitchStmt *Switch,
                   ArrayRef<BasicBlock *> Clauses, BasicBlock *Default);
  void matchConstants(const syntax::SwitchStmt *Switch, const Operand &Tag,
                      ArrayRef<BasicBlock *> Clauses, BasicBlock *Default);
  void typeSwitch(const syntax::SwitchStmt *Switch,
                  const syntax::TypeSwitchGuard *Guard);

  // Channels.cpp

  void send(const syntax::SendStmt *Send);
  /// The value, and whether one was sent.
  Operands receive(const Operand &Channel);
  void selectStatement(const syntax::SelectStmt *Select);

  // Order.cpp

  void hoist(const Expr *X);
  void hoistAll(ArrayRef<Expr *> List);
  /// Hoists what is to be assigned to a variable of type T.
  void hoistAs(const Expr *X, GoType *T);
  void hoistValues(size_t Wanted, ArrayRef<Expr *> Values);
  /// The s of `[]byte(s)` or `[]rune(s)`. Null for any other expression.
  const Expr *convertedText(const Expr *X);
  bool isEvaluatedEarly(const Expr *X);
  /// Hoists X, and gives its value.
  Operand evaluate(const Expr *X);

  // Expressions.cpp

  /// X's value, once its calls have been hoisted.
  Operand operand(const Expr *X);
  /// The same, assigned to a variable of type T, or as it is if T is null.
  Operand operand(const Expr *X, GoType *T);
  /// X's results, with the "ok" if it can have one.
  Operands results(const Expr *X);
  bool isPlainConstant(const Expr *X);
  Operand constant(const Expr *X);
  /// An index, a size or a shift count, which may be written `1.0`.
  Operand integer(const Expr *X);
  /// An operand that is only read, and at once. So `string(bytes)` need not
  /// copy, and a literal of constants need not be built.
  Operand borrowed(const Expr *X, GoType *T = nullptr);
  Operand named(const Expr *X);
  Operand selector(const syntax::SelectorExpr *Selector);
  Operands indexed(const syntax::IndexExpr *Index);
  Operand sliced(const syntax::SliceExpr *Slice);
  Operand unaryExpression(const syntax::UnaryExpr *Unary);
  Operand binaryExpression(const syntax::BinaryExpr *Binary);
  Operand concatenation(const syntax::BinaryExpr *Sum);
  Operand logical(const Expr *Condition);
  Value *equals(const Operand &Left, const Expr *Right, syntax::Pos At);
  Operand convertAt(const Operand &V, GoType *T, const Expr *X);
  Purpose purposeOf(const Expr *X);
  GoType *typeOf(const Expr *X) { return Source.typeOf(X); }

  // Calls.cpp

  /// A call whose operands are evaluated, and which any function can make.
  struct Prepared {
    Operands Args;
    std::function<Operands(Emitter &, ArrayRef<Operand>)> Make;
  };
  Operands call(const syntax::CallExpr *Call);
  Prepared prepare(const syntax::CallExpr *Call);
  Prepared prepareCallee(const Expr *Callee, GoType *Signature);
  Prepared prepareBuiltin(const syntax::CallExpr *Call, check::BuiltinId Id);
  Operands arguments(const syntax::CallExpr *Call, GoType *Signature);
  /// The types of the values that a call's arguments give.
  SmallVector<GoType *> argumentTypes(const syntax::CallExpr *Call);
  /// The types that those are assigned to.
  SmallVector<GoType *> parameterTypes(const syntax::CallExpr *Call,
                                       GoType *Signature);
  std::optional<Operand> sizeQuery(const syntax::CallExpr *Call,
                                   check::BuiltinId Id);
  std::optional<Operand> appendOfMake(const syntax::CallExpr *Call);
  std::optional<Operand> lengthOfRunes(const syntax::CallExpr *Call);
  /// The code of `f`, `pkg.f[int]` or `T.m`. Null for any other expression.
  llvm::Function *functionOf(const Expr *X);

  // Literals.cpp

  /// An element of an array, slice or struct literal, with its place.
  struct Element {
    uint64_t Index;
    GoType *Type;
    const Expr *Value;
  };
  SmallVector<Element> elementsOf(const syntax::CompositeLit *Literal,
                                  GoType *T);
  /// The array behind a slice literal.
  GoType *backingArray(const syntax::CompositeLit *Literal, GoType *Slice);
  Operand literal(const syntax::CompositeLit *Literal, GoType *T);
  Operand newLiteral(const syntax::CompositeLit *Literal, GoType *Pointer,
                     const Expr *Whole);
  Operand mapLiteral(const syntax::CompositeLit *Literal, GoType *T);
  /// Writes an array or struct into memory that is zero.
  void fill(Value *Address, const syntax::CompositeLit *Literal, GoType *T);

  // StaticData.cpp

  /// Whether X's value as a T is known at compile time. Only what runs Once may
  /// point at new variables.
  bool isStatic(const Expr *X, GoType *T, bool Once);
  bool hasStaticElements(const syntax::CompositeLit *Literal, GoType *T,
                         bool Once);
  llvm::Constant *staticValue(const Expr *X, GoType *T);
  llvm::Constant *staticLiteral(const syntax::CompositeLit *Literal, GoType *T);
  llvm::Constant *staticElements(const syntax::CompositeLit *Literal,
                                 GoType *T);

  Instance &Source;
  const check::Info &Info;
  Usage &Uses;
  Unit &U;
  Emitter E;

  llvm::DenseMap<check::Var *, Operand> Variables;
  llvm::DenseMap<const Expr *, Operands> Hoisted;
  SmallVector<check::Var *> Params; ///< From the receiver on.
  ArrayRef<check::Var *> Results;
  Value *DeferFrame = nullptr; ///< Null if the function defers nothing.
  struct Deferred {
    Value *Call;
    Value *Earlier; ///< The top of the frame before this was pushed.
  };
  /// What has been deferred so far, if that is the same on every path.
  std::optional<SmallVector<Deferred>> KnownDefers;

  struct Exits {
    BasicBlock *Break, *Continue;
  };
  llvm::DenseMap<const Stmt *, Exits> Enclosing;
  llvm::DenseMap<const Stmt *, BasicBlock *> Labels;
  BasicBlock *NextClause = nullptr; ///< Where `fallthrough` leads.

  /// The function that names and counts the functions inside this one.
  Body *Namer = this;
  bool IsLiteral = false;
  llvm::StringMap<unsigned> InnerCounts;

  /// Set if this is a closure that can call itself through a variable.
  check::Var *OwnName = nullptr;

  /// Set if this is the body of a loop over a function.
  struct Yield {
    const syntax::RangeStmt *Loop;
    Value *Progress = nullptr; ///< See RangeFunc.cpp.
    /// Jumps out of the loop, and the loop itself for a return.
    llvm::SetVector<const Stmt *> Exits;
  };
  std::optional<Yield> Yielding;

  /// This is the function that initialises the package's variables.
  bool RunsOnce = false;
  /// Package-level variables that still hold what they were compiled with.
  llvm::DenseMap<check::Object *, llvm::Constant *> Untouched;
};

} // namespace glassgo::lower

#endif
