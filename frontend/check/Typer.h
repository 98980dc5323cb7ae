//===- Typer.h - Give types to the expressions of one declaration ---------===//
// A Typer knows where in the program it is and which names are visible. Its own
// methods are the few things that every rule needs: check an expression as a
// value or a type, declare a name, put a check off. The rules themselves, a
// file to a topic, are the functions at the end.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_TYPER_H
#define GLASSGO_FRONTEND_CHECK_TYPER_H

#include "frontend/check/Program.h"
#include "frontend/check/Satisfaction.h"
#include "frontend/check/Scopes.h"

namespace glassgo::check {

/// The most bits that an untyped integer may have, as in gc.
constexpr unsigned MaxConstantBits = 512;

/// Where a value is going.
struct Destination {
  /// Null if the value chooses it, and invalid after an error.
  Type *T = nullptr;
  Purpose Name = "";          ///< For messages.
  Var *Initialized = nullptr; ///< A variable that this gives its first value.
};

class Typer : public Reporter {
public:
  Typer(Program &Prog, FileScope &File, Object *Owner)
      : Reporter(Prog.reporter(File)), Prog(Prog), Types(Prog.Types),
        Facts(Prog.Facts), File(File), Pkg(File.Pkg), Owner(Owner) {}

  /// Anything at all: a type, several values, a generic function. Elided is
  /// the type for a composite literal that has none.
  Operand checkGeneric(const Expr *E, Type *Elided = nullptr);
  /// Anything but a generic function or type.
  Operand check(const Expr *E) { return instantiated(checkGeneric(E)); }
  /// One value. To serves only to infer a function's type arguments.
  Operand value(const Expr *E, const Destination &To = {});
  Operand valueOrType(const Expr *E);
  /// The results of a call, or one value, which may be a generic function.
  Operands values(const Expr *E);
  /// Checks expressions that an error has left without a use, for their own
  /// errors and so that their variables count as used. False if any is invalid.
  bool discard(ArrayRef<Expr *> List);

  /// These narrow what an operand may be, with an error if it is not that.
  Operand instantiated(Operand X, const Destination &To = {});
  Operand single(Operand X);

  /// A type, which may be generic.
  Type *genericType(const Expr *E);
  Type *type(const Expr *E);
  /// A type that a variable can have: not a constraint.
  Type *varType(const Expr *E);

  void record(const Operand &X) { Facts.Exprs[X.E] = {X.Is, X.T, X.Value}; }
  template <typename Kind> Kind *create(const Name *Ident, Type *T = nullptr) {
    auto *Obj =
        Types.make<Kind>(Object::Identity{Ident->Text, &Pkg, Ident->pos()}, T);
    Facts.Names[Ident] = Obj;
    return Obj;
  }
  /// Makes Obj visible to the end of the innermost block.
  void declare(Object *Obj);
  /// What Name means here, or null.
  Object *lookup(StringRef Name);
  /// Prepares Obj for use, and notes that the Owner depends on it.
  void mention(Object *Obj);

  /// Runs Check(const Reporter &) when all declarations are finished.
  template <typename Task> void later(Task Check) {
    defer(Pkg.Later, std::move(Check));
  }
  /// The same, at the very end, if nothing else is wrong.
  template <typename Task> void last(Task Check) {
    defer(Pkg.Last, std::move(Check));
  }

  Program &Prog;
  TypeContext &Types;
  Info &Facts;
  FileScope &File;
  Unit &Pkg;
  /// The package-level declaration that this is part of.
  Object *Owner;
  /// The Owner's, or its receiver's.
  ArrayRef<TypeParam *> TypeParams;
  Scopes Locals;

  /// The bodies of function literals within a local type's declaration.
  TaskQueue Postponed;
  std::optional<int64_t> Iota;
  bool InFunction = false;
  bool InConstraint = false;
  bool InDeadBranch = false; ///< Of an `if` whose condition is constant.
  /// Set by calls and receives, which keep len(array) from being constant.
  bool SawCall = false;

private:
  template <typename Task> void defer(TaskQueue &Queue, Task Check) {
    Queue.add([Report = Reporter(*this), Check] { Check(Report); });
  }
};

// Names.cpp
Operand checkName(Typer &C, const Name *Ident, bool WantType);
Operand checkSelector(Typer &C, const syntax::SelectorExpr *E, bool WantType);
void reportRedeclaration(const Reporter &Report, Place At, const Object *Other);
/// Why T has no member called Name; InLiteral for a struct literal's key.
std::string explainMissingMember(Typer &C, Type *T, StringRef Name,
                                 bool InLiteral);

// Hints.cpp
// Each gives a suggestion, or nothing.
std::string hintForName(Typer &C, StringRef Name);
/// For the `Name` of `Name.Member`.
std::string hintForQualifier(Typer &C, StringRef Name);
std::string hintForMember(const Package &Pkg, StringRef Name);
std::string hintForMember(Typer &C, Type *T, StringRef Name);
/// For an X that cannot be assigned to a T.
std::string hintForAssignment(Typer &C, const Operand &X, Type *T);

// Untyped.cpp
/// Why an untyped value cannot take a type.
enum class Misfit : uint8_t { None, Kind, Truncated, Overflows };
/// The constant as a value of type T, rounded; nothing if it is out of range.
std::optional<Constant> represent(Constant Value, Basic *T);
/// Whether the untyped X can take type T.
Misfit misfit(const Operand &X, Type *T);
/// Gives X, if it is untyped and can take it, the type T.
Misfit adopt(Typer &C, Operand &X, Type *T);
/// The same with an error, which makes X invalid, if it cannot.
bool convertUntyped(Typer &C, Operand &X, Type *T);
/// Gives X's expression the type T if it is untyped, without asking if it can.
void settle(Typer &C, Operand &X, Type *T);
inline void settleAsDefault(Typer &C, Operand &X) {
  settle(C, X, defaultType(X.T));
}
/// Checks that the constant X is in range for T, and rounds it.
bool fitConstant(Typer &C, Operand &X, Type *T);
/// The wider of two untyped types, or null if they do not mix.
Type *widerUntyped(Type *A, Type *B);
/// Converts whichever of X and Y is untyped to the other's type.
bool matchTypes(Typer &C, Operand &X, Operand &Y);

// Conversions.cpp
bool isAssignable(const Operand &X, Type *T, Cause *Why = nullptr);
/// Checks that X can be assigned to a T. Without T, gives X its default type.
bool assign(Typer &C, Operand &X, Type *T, Purpose For);
Operand checkConversion(Typer &C, const syntax::CallExpr *Call, Type *T);

// Operators.cpp
Operand checkUnary(Typer &C, const syntax::UnaryExpr *E);
Operand checkBinary(Typer &C, const syntax::BinaryExpr *E);
/// X Op Y for `X Op= Y`, at the operator At.
Operand applyOperator(Typer &C, Operand X, Operator Op, Operand Y, Pos At);
/// Checks `Value == Tag` for a case of a switch. False after an error.
bool compareWithTag(Typer &C, Operand &Value, Operand Tag);
/// The element type of a channel to send on or receive from, or null.
Type *channelElement(Typer &C, Place At, const Operand &X, ChanDir Use);

// Indexing.cpp
Operand checkIndex(Typer &C, const syntax::IndexExpr *E);
Operand checkSlice(Typer &C, const syntax::SliceExpr *E);
/// Checks an index or size, below Limit if that is not negative.
Operand checkIndexValue(Typer &C, const Expr *E, int64_t Limit = -1);
/// Checks that X is an integer that fits in an int. What names it.
bool checkInteger(Typer &C, Operand &X, StringRef What, bool MayBeNegative);

// Literals.cpp
Operand checkBasicLit(Typer &C, const syntax::BasicLit *E);
Operand checkCompositeLit(Typer &C, const syntax::CompositeLit *E,
                          Type *Elided);

// Calls.cpp, Builtins.cpp
Operand checkCall(Typer &C, const syntax::CallExpr *Call);
/// A call's arguments, with one call's several results spread out.
Operands checkArguments(Typer &C, const syntax::CallExpr *Call);
/// Assigns Args to the parameters of Callee, instantiating whichever of them
/// are generic. False if they could not be paired up.
bool passArguments(Typer &C, const syntax::CallExpr *Call, Operand &Callee,
                   llvm::MutableArrayRef<Operand> Args);
/// The type that a call's argument must have.
Type *parameterType(const Signature *Sig, size_t Index, bool HasDots);
enum class Ellipsis : uint8_t { None, Variadic, Spread };
/// (int, ...string), for the "have" and "want" of a message.
std::string summarize(const Reporter &Words, ArrayRef<Type *> List,
                      Ellipsis Dots = Ellipsis::None);
Operand checkBuiltinCall(Typer &C, const syntax::CallExpr *Call,
                         Builtin *Callee);
/// The built-in function that a checked callee names, or null.
Builtin *builtinOf(const Info &Facts, const Expr *Callee);
/// Whether a call to it may stand as a statement.
bool hasEffect(BuiltinId Id);

// Instantiation.cpp
Type *instantiateType(Typer &C, const syntax::IndexExpr *E);
/// Applies the arguments in E to the generic function X, perhaps not all.
Operand applyTypeArgs(Typer &C, const syntax::IndexExpr *E, Operand X);
/// Instantiates the generic function X for assignment to To, if it has a type.
Operand inferForDestination(Typer &C, Operand X, const Destination &To);
/// Instantiates Callee and Args, wherever they are generic, for a call.
bool inferForCall(Typer &C, const syntax::CallExpr *Call, Operand &Callee,
                  llvm::MutableArrayRef<Operand> Args);

// TypeExprs.cpp, Interfaces.cpp, Signatures.cpp
/// Reports, later, if T is an interface that can only be a constraint.
void requireVarType(Typer &C, const Expr *E, Type *T);
Type *checkInterface(Typer &C, const syntax::InterfaceType *E);
TypeParam *declareTypeParam(Typer &C, const Name *Ident, unsigned Index);
/// Declares type parameters in the innermost block. List is set before their
/// constraints are checked, since those may mention what is being declared.
void declareTypeParams(Typer &C, ArrayRef<syntax::Field *> Fields,
                       ArrayRef<TypeParam *> &List);
Signature *checkFuncType(Typer &C, const syntax::FuncType *E);
void defineFunc(Typer &C, Func *Obj);

// Limits.cpp
bool hasVariableSize(Type *T);
/// Reports, last, if T is too large for gc.
void limitSize(Typer &C, const Expr *E, Type *T);
/// The same for a package-level variable.
void limitVariable(Typer &C, Var *Global);
/// The same for values that gc keeps in the frame of the current function.
void limitFrame(Typer &C, ArrayRef<Type *> Held);

// Declarations.cpp
/// Declares what Decl declares inside a function, and adds to Variables.
void declareLocals(Typer &C, const syntax::Decl *Decl,
                   SmallVectorImpl<Var *> &Variables);
void declareVariable(Typer &C, Var *Obj, SmallVectorImpl<Var *> &Variables);

// Assignments.cpp
/// What E denotes on the left of `=`.
Destination destinationOf(Typer &C, const Expr *E);
Destination destinationOf(Var *Initialized);
bool store(Typer &C, Operand X, const Destination &To, Purpose For);
enum class Storing : uint8_t { Assignment, Return };
/// Checks `To... = Values...`. There is at least one value.
void storeAll(Typer &C, ArrayRef<Destination> To, ArrayRef<Expr *> Values,
              Storing Why);
/// Checks `:=`, and adds its new variables to Variables.
void checkDefine(Typer &C, const syntax::AssignStmt *S,
                 SmallVectorImpl<Var *> &Variables);
void checkAssignment(Typer &C, const syntax::AssignStmt *S);
void checkIncDec(Typer &C, const syntax::IncDecStmt *S);

// Range.cpp
/// Checks the header of a range loop, and declares its variables.
void checkRangeClause(Typer &C, const syntax::RangeStmt *S,
                      SmallVectorImpl<Var *> &Variables);

// Statements.cpp
Operand checkFuncLit(Typer &C, const syntax::FuncLit *E);

// Expressions.cpp
/// Whether the interface value X can hold a T, with the reason if not.
bool canHold(const Operand &X, Type *T, Cause &Why);

} // namespace glassgo::check

#endif
