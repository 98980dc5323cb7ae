//===- Range.cpp - What a range clause iterates over ----------------------===//

#include "frontend/check/Typer.h"

namespace glassgo::check {

/// The types of the values that each iteration gives: none, one or two.
using Yielded = SmallVector<Type *, 2>;

static bool yieldedByFunction(Signature *Iterator, Yielded &Values,
                              Cause &Why) {
  static constexpr Diag<StringRef> WrongShape{
      "func must be func(yield func(...) bool): {0}"};
  if (Iterator->Params.size() != 1)
    return refuse(&Why, WrongShape, "wrong argument count");
  if (!Iterator->Results.empty())
    return refuse(&Why, WrongShape, "unexpected results");
  Type *Core = coreType(Iterator->Params.front()->type(), &Why);
  if (!Core)
    return refuse(&Why, WrongShape, "in yield type, " + Why.Text);
  auto *Yield = dyn_cast<Signature>(Core);
  if (!Yield)
    return refuse(&Why, WrongShape, "argument is not func");
  if (Yield->Params.size() > 2)
    return refuse(&Why, WrongShape, "yield func has too many parameters");
  Type *Result =
      Yield->Results.size() == 1 ? Yield->Results[0]->type() : invalidType();
  if (!identical(Result, basic(BasicKind::Bool)))
    return refuse(&Why, WrongShape,
                  is(Result, Boolean)
                      ? "yield func returns user-defined boolean, not bool"
                      : "yield func does not return bool");
  Values = Yielded(ArrayRef<Type *>(typesOf(Yield->Params)));
  return true;
}

static bool yieldedBy(Type *T, Yielded &Values, Cause &Why) {
  static constexpr Diag<Type *> SendOnly{"receive from send-only channel {0}"};
  auto Since = [&](unsigned Minor) {
    if (!Why.Words.allows(Minor))
      Why.Text = Why.Words.tooNew("", Minor).substr(1);
    return Why.Words.allows(Minor);
  };
  Type *Core = coreType(T, &Why);
  if (!Core)
    return false;
  if (auto *P = dyn_cast<Pointer>(Core); P && under<Array>(P->Elem))
    Core = underlying(P->Elem);

  Type *Int = basic(BasicKind::Int);
  if (is(Core, Text))
    Values = {Int, runeType()};
  else if (auto *A = dyn_cast<Array>(Core))
    Values = {Int, A->Elem};
  else if (auto *S = dyn_cast<Slice>(Core))
    Values = {Int, S->Elem};
  else if (auto *M = dyn_cast<Map>(Core))
    Values = {M->Key, M->Elem};
  else if (is(Core, Integer) && Since(22))
    Values = {T};
  else if (auto *Iterator = dyn_cast<Signature>(Core))
    return Since(23) && yieldedByFunction(Iterator, Values, Why);
  else if (auto *Channel = dyn_cast<Chan>(Core)) {
    if (Channel->Dir == ChanDir::Send)
      return refuse(&Why, SendOnly, T);
    Values = {Channel->Elem};
  }
  return !Values.empty();
}

static Yielded checkRanged(Typer &C, const syntax::RangeStmt *S,
                           const Operand &X) {
  static constexpr Diag<Operand, Cause> CannotRange{"cannot range over {0}{1}"};
  static constexpr Diag<Operand> NoVariables{
      "range over {0} permits no iteration variables"};
  static constexpr Diag<Operand> OneVariable{
      "range over {0} permits only one iteration variable"};
  static constexpr Diag<> TwoVariables{
      "range clause permits at most two iteration variables"};
  Yielded Values;
  if (!X || !isValid(underlying(X.T)))
    return Values;
  if (Cause Why{C}; !yieldedBy(X.T, Values, Why))
    C.error(X, CannotRange, X, Why);
  else if (S->Vars.size() > Values.size() && Values.size() == 2)
    C.error(S->Vars[2], TwoVariables);
  else if (S->Vars.size() > Values.size())
    C.error(S->Vars[Values.size()], Values.empty() ? NoVariables : OneVariable,
            X);
  return Values;
}

void checkRangeClause(Typer &C, const syntax::RangeStmt *S,
                      SmallVectorImpl<Var *> &Variables) {
  static constexpr Diag<const Expr *> NotAName{"cannot declare {0}"};
  static constexpr Diag<> NothingNew{"no new variables on left side of :="};
  static constexpr Diag<Type *> NotInteger{
      "cannot use iteration variable of type {0}"};
  Operand X = C.value(S->Range);
  Yielded Values = checkRanged(C, S, X);
  // An untyped count takes the type of the variable.
  bool IsCount = !Values.empty() && is(X.T, Integer);
  if (!Values.empty() && (!IsCount || S->Vars.empty()))
    assign(C, X, nullptr, "range clause");

  // The loop reads the elements from a copy of the array.
  if (S->Vars.size() > 1 && under<Array>(X.T))
    if (auto *Element = dyn_cast<Name>(S->Vars[1]);
        !Element || !Element->isBlank())
      limitFrame(C, X.T);

  SmallVector<Var *, 2> New;
  for (auto [I, E] : llvm::enumerate(S->Vars.take_front(2))) {
    Destination To;
    if (!S->IsDefine)
      To = destinationOf(C, E);
    else if (auto *Ident = dyn_cast<Name>(E))
      To = destinationOf(New.emplace_back(C.create<Var>(Ident)));
    else
      To = {C.error(E, NotAName, E).T};

    if (I >= Values.size())
      store(C, {}, To, "");
    else if (!IsCount)
      store(C, {Mode::Value, Values[I], {}, E}, To, "assignment");
    else if (store(C, X, To, "range clause") && isUntyped(X.T) && To.T &&
             !isInterface(To.T) && !is(To.T, Integer))
      C.error(E, NotInteger, To.T);
  }
  if (S->IsDefine && llvm::all_of(New, [](Var *V) { return V->isBlank(); }))
    C.error(S->pos(), NothingNew);
  for (Var *V : New)
    declareVariable(C, V, Variables);
}

} // namespace glassgo::check
