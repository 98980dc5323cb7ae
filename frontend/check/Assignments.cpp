//===- Assignments.cpp - Pair values with the places they go --------------===//
// Declarations, assignments and returns all store a list of values in a list of
// destinations. After any error, each new variable still gets a type, if only
// the invalid one, and counts as used, so that nothing more is said about it.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace glassgo::check {

static bool isAssignableTarget(Typer &C, const Operand &X) {
  static constexpr Diag<const Expr *> FieldInMap{
      "cannot assign to struct field {0} in map"};
  static constexpr Diag<const Expr *> NotAssignable{
      "cannot assign to {0} (neither addressable nor a map index expression)"};
  static constexpr Diag<const Expr *> CopyOut{
      "change a copy of {0} and store it back, or keep pointers in the map"};
  if (X.Is == Mode::Variable || X.Is == Mode::MapIndex)
    return true;
  auto *Selector = dyn_cast_or_null<syntax::SelectorExpr>(X.E);
  bool InMap = Selector && C.Facts.of(Selector->Base).Is == Mode::MapIndex;
  if (X && InMap)
    C.report(X, C.text(FieldInMap, X.E), C.text(CopyOut, Selector->Base));
  else if (X)
    C.error(X, NotAssignable, X.E);
  return false;
}

Destination destinationOf(Typer &C, const Expr *E) {
  auto *Ident = dyn_cast<Name>(unparen(E));
  if (Ident && Ident->isBlank())
    return {};
  // Setting a variable is not using it.
  auto *Variable =
      dyn_cast_or_null<Var>(Ident ? C.Locals.lookup(Ident->Text) : nullptr);
  bool WasUsed = Variable && Variable->IsUsed;
  Operand X = C.value(E);
  if (Variable)
    Variable->IsUsed = WasUsed;
  return {isAssignableTarget(C, X) ? X.T : invalidType(), {"", E}};
}

Destination destinationOf(Var *Initialized) {
  return {Initialized->knownType(), Purpose(Initialized->Name), Initialized};
}

static void abandon(ArrayRef<Destination> To) {
  for (const Destination &Each : To)
    if (Var *V = Each.Initialized) {
      V->IsUsed = true;
      if (!V->knownType())
        V->setType(invalidType());
    }
}

bool store(Typer &C, Operand X, const Destination &To, Purpose For) {
  if (!isValid(X.T) || (To.T && !isValid(To.T)) || !assign(C, X, To.T, For)) {
    abandon(To);
    return false;
  }
  if (To.Initialized && !To.Initialized->knownType())
    To.Initialized->setType(X.T);
  return true;
}

static void reportMismatch(Typer &C, ArrayRef<Destination> To,
                           ArrayRef<Expr *> Written, ArrayRef<Operand> Values,
                           Storing Why) {
  static constexpr Diag<StringRef, StringRef> Mismatch{
      "assignment mismatch: {0} but {1}"};
  static constexpr Diag<StringRef, const Expr *, StringRef> MismatchedCall{
      "assignment mismatch: {0} but {1} returns {2}"};
  static constexpr Diag<StringRef, StringRef, StringRef> WrongResults{
      "{0} return values\n\thave {1}\n\twant {2}"};
  if (Why == Storing::Return) {
    auto TypeOf = [](const auto &Each) { return Each.T; };
    bool TooMany = Values.size() > To.size();
    C.error(TooMany ? Values[To.size()] : Values.back(), WrongResults,
            TooMany ? "too many" : "not enough",
            summarize(C, llvm::map_to_vector(Values, TypeOf)),
            summarize(C, llvm::map_to_vector(To, TypeOf)));
    return;
  }
  std::string Left = counted(To.size(), "variable");
  std::string Right = counted(Values.size(), "value");
  auto *Call = dyn_cast<syntax::CallExpr>(unparen(Written.front()));
  if (Call && Written.size() == 1)
    C.error(Written.front(), MismatchedCall, Left, Call->Callee, Right);
  else
    C.error(Written.front(), Mismatch, Left, Right);
}

void storeAll(Typer &C, ArrayRef<Destination> To, ArrayRef<Expr *> Written,
              Storing Why) {
  auto PurposeOf = [&](const Destination &Each) -> Purpose {
    if (Why == Storing::Return)
      return "return statement";
    return Each.T || Each.Initialized ? "assignment"
                                      : "assignment to _ identifier";
  };
  bool IsOneCall =
      Written.size() == 1 && isa<syntax::CallExpr>(unparen(Written[0]));
  if (To.size() == Written.size() && !IsOneCall) {
    for (auto [Each, E] : llvm::zip(To, Written))
      store(C, C.value(E, Each), Each, PurposeOf(Each));
    return;
  }

  Operands Values;
  if (Written.size() == 1)
    Values = C.values(Written.front());
  else
    for (const Expr *E : Written)
      Values.push_back(C.checkGeneric(E));
  Mode First = Values.front().Is;
  if (Written.size() == 1 && To.size() == 2 && Why != Storing::Return &&
      (First == Mode::CommaOk || First == Mode::MapIndex))
    Values.push_back(
        {Mode::Value, basic(BasicKind::UntypedBool), {}, Written[0]});

  if (Values.size() == To.size()) {
    for (auto [Each, X] : llvm::zip(To, Values))
      store(C, X, Each, PurposeOf(Each));
    return;
  }
  abandon(To);
  if (llvm::all_of(Values, [](const Operand &X) { return bool(X); }))
    reportMismatch(C, To, Written, Values, Why);
}

void checkDefine(Typer &C, const syntax::AssignStmt *S,
                 SmallVectorImpl<Var *> &Variables) {
  static constexpr Diag<const Expr *> NotAName{
      "non-name {0} on left side of :="};
  static constexpr Diag<const Expr *> Repeated{
      "{0} repeated on left side of :="};
  static constexpr Diag<const Expr *> NotAVariable{"cannot assign to {0}"};
  static constexpr Diag<> NothingNew{"no new variables on left side of :="};
  SmallVector<Destination, 4> To;
  SmallVector<Var *, 4> New;
  llvm::SmallDenseSet<StringRef, 4> Seen;
  bool IsMalformed = false;
  auto Reject = [&](const Expr *E, const Diag<const Expr *> &Problem) {
    To.push_back({C.error(E, Problem, E).T});
    IsMalformed = true;
  };
  for (Expr *E : S->Left) {
    auto *Ident = dyn_cast<Name>(E);
    if (!Ident) {
      C.discard(E);
      Reject(E, NotAName);
    } else if (!Ident->isBlank() && !Seen.insert(Ident->Text).second) {
      Reject(E, Repeated);
    } else if (Object *Old = C.Locals.lookupInBlock(Ident->Text)) {
      C.Facts.Names[Ident] = Old;
      if (isa<Var>(Old))
        To.push_back(destinationOf(cast<Var>(Old)));
      else
        Reject(E, NotAVariable);
    } else {
      To.push_back(destinationOf(New.emplace_back(C.create<Var>(Ident))));
    }
  }
  storeAll(C, To, S->Right, Storing::Assignment);
  if (!IsMalformed && llvm::all_of(New, [](Var *V) { return V->isBlank(); }))
    C.error(S->pos(), NothingNew);
  for (Var *V : New)
    declareVariable(C, V, Variables);
}

void checkAssignment(Typer &C, const syntax::AssignStmt *S) {
  if (S->Op == Operator::None) {
    SmallVector<Destination, 4> To;
    for (const Expr *E : S->Left)
      To.push_back(destinationOf(C, E));
    return storeAll(C, To, S->Right, Storing::Assignment);
  }
  Operand Target = C.value(S->Left.front());
  Operand Change = C.value(S->Right.front());
  if (applyOperator(C, Target, S->Op, Change, S->pos()))
    isAssignableTarget(C, Target);
}

void checkIncDec(Typer &C, const syntax::IncDecStmt *S) {
  static constexpr Diag<const Expr *, Operator, Type *> NotNumeric{
      "invalid operation: {0}{1}{1} (non-numeric type {2})"};
  Operand Target = C.value(S->Operand);
  if (Target && !allAre(Target.T, Numeric))
    C.error(Target, NotNumeric, Target.E, S->Op, Target.T);
  else
    isAssignableTarget(C, Target);
}

} // namespace glassgo::check
