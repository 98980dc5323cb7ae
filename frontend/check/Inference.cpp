//===- Inference.cpp - Infer type arguments -------------------------------===//
// Given `func Map[S ~[]E, E, R any](S, func(E) R, R)`, a call tells us about
// the unknowns in three ways, from the surest to the weakest: typed arguments
// unify with their parameters (S), constraints carry that further (E), and
// untyped constants give a default to what is still open (R). Last, solutions
// that mention other unknowns are expanded.
//
// The unknowns are fresh copies of the type parameters, since a function that
// calls itself has the originals in its arguments' types too.
//===----------------------------------------------------------------------===//

#include "frontend/check/Inference.h"
#include "frontend/check/Unifier.h"
#include "llvm/ADT/StringExtras.h"

namespace glassgo::check {

using Match = Unifier::Match;

Signature *Inference::addFunction(const Operand &X) {
  Signature *Generic = X.genericSignature();
  SmallVector<Type *, 4> Copies;
  for (TypeParam *Param : Generic->TypeParams) {
    Copies.push_back(Unknowns.emplace_back(C.Types.make<TypeParam>(*Param)));
    size_t Index = Copies.size() - 1;
    Explicit.push_back(Index < X.TypeArgs.size() ? X.TypeArgs[Index] : nullptr);
  }
  for (Type *Copy : Copies)
    if (Type *&Constraint = cast<TypeParam>(Copy)->Constraint)
      Constraint =
          C.Types.substitute(Constraint, {Generic->TypeParams, Copies});
  return C.Types.instantiate(Generic, Copies);
}

class Inference::Solver {
public:
  Solver(Inference &Problem, Place At)
      : Problem(Problem), C(Problem.C), Unknowns(Problem.Unknowns), At(At),
        Unify(Unknowns, Problem.Explicit, C.allows(21)) {}

  bool useTypedArguments();
  bool useConstraints();
  bool useUntypedArguments();
  bool expand(SmallVectorImpl<Type *> &Result);

private:
  template <typename... Args>
  bool fail(Place Where, const Diag<Args...> &Kind, Arg<Args>... Values) {
    Problem.Failure.emplace(Where, C.text(Kind, Values...));
    return false;
  }
  bool mentionsUnknown(Type *T) {
    return mentionsTypeParam(
        T, [&](TypeParam *Param) { return Unify.unknown(Param).has_value(); });
  }
  SmallVector<Type *, 4> solutions();
  bool reportMismatch(Type *Parameter, const Operand &X);
  bool useConstraint(unsigned Index);

  Inference &Problem;
  Typer &C;
  ArrayRef<TypeParam *> Unknowns;
  Place At;
  Unifier Unify;
};

SmallVector<Type *, 4> Inference::Solver::solutions() {
  SmallVector<Type *, 4> Known;
  for (unsigned I = 0; I < Unknowns.size(); ++I)
    Known.push_back(Unify.solution(I));
  return Known;
}

bool Inference::Solver::reportMismatch(Type *Parameter, const Operand &X) {
  static constexpr Diag<Type *, const Expr *, Type *, StringRef>
      NothingInferred{"type {0} of {1} does not match {2} (cannot infer {3})"};
  static constexpr Diag<Type *, const Expr *, Type *> Mismatch{
      "type {0} of {1} does not match {2}"};
  static constexpr Diag<Type *, const Expr *, Type *, Type *> MismatchInferred{
      "type {0} of {1} does not match inferred type {3} for {2}"};
  static constexpr Diag<Type *, const Expr *, Type *, Type *> MismatchAssigned{
      "inferred type {3} for {2} does not match type {0} of {1}"};
  SmallVector<Type *, 4> Known = solutions();
  if (llvm::count(Known, nullptr) == std::ssize(Known)) {
    std::string Names;
    for (auto [I, Param] : llvm::enumerate(Unknowns)) {
      if (I > 0)
        Names += I + 1 < Unknowns.size() ? ", " : I == 1 ? " and " : ", and ";
      Names += Param->Obj->Name;
    }
    return fail(X, NothingInferred, X.T, X.E, Parameter, Names);
  }
  Type *Inferred = C.Types.substitute(Parameter, {Unknowns, Known});
  if (Inferred == Parameter)
    return fail(X, Mismatch, X.T, X.E, Parameter);
  return fail(X, Problem.IsAssignment ? MismatchAssigned : MismatchInferred,
              X.T, X.E, Parameter, Inferred);
}

bool Inference::Solver::useTypedArguments() {
  for (auto &[Parameter, X] : Problem.Equations) {
    Parameter = C.Types.substitute(Parameter, {Unknowns, Problem.Explicit});
    if (!isUntyped(X.T) &&
        (mentionsUnknown(Parameter) || mentionsUnknown(X.T)) &&
        !Unify.unify(Parameter, X.T, Match::Assignable))
      return reportMismatch(Parameter, X);
  }
  return true;
}

bool Inference::Solver::useConstraint(unsigned Index) {
  static constexpr Diag<Type *, Type *, Type *, StringRef> Unsatisfied{
      "{0} (type {1}) does not satisfy {2}{3}"};
  TypeParam *Param = Unknowns[Index];
  ArrayRef<Term> Terms = Param->typeSet().Terms;
  bool IsOneType = Terms.size() == 1 && !Terms.front().Tilde;
  Type *Core = Terms.size() == 1 ? Terms.front().T : coreType(Param);
  Type *Known = Unify.solution(Index);
  if (!Known) {
    if (IsOneType)
      Unify.solution(Index) = Core;
    return true;
  }
  if (Core && !Unify.unify(Known, Core, Match::Loose))
    return fail(At, Unsatisfied, Param, Known, Param->Constraint, "");
  // Methods can be looked up only in a type that is known in full.
  Known = C.Types.substitute(Known, {Unknowns, solutions()});
  if (mentionsUnknown(Known))
    return true;
  Cause Why{C};
  auto Exactly = [&](Type *A, Type *B) {
    return Unify.unify(A, B, Match::Exact);
  };
  return hasMethods(Known, Param->bound(), Exactly, &Why) ||
         fail(At, Unsatisfied, Param, Known, Param->Constraint, " " + Why.Text);
}

bool Inference::Solver::useConstraints() {
  auto CountOpen = [&] { return llvm::count(solutions(), nullptr); };
  for (ptrdiff_t Open = -1; std::exchange(Open, CountOpen()) != CountOpen();)
    for (unsigned I = 0; I < Unknowns.size(); ++I)
      if (!useConstraint(I))
        return false;
  return true;
}

bool Inference::Solver::useUntypedArguments() {
  static constexpr Diag<Type *, Type *, Type *> Mismatched{
      "mismatched types {0} and {1} (cannot infer {2})"};
  SmallVector<Type *, 4> Widest(Unknowns.size());
  for (auto &[Parameter, X] : Problem.Equations) {
    std::optional<unsigned> Index = Unify.unknown(Parameter);
    if (!Index || !isUntyped(X.T) || X.isNil() || Unify.solution(*Index))
      continue;
    Type *Earlier = Widest[*Index];
    Widest[*Index] = Earlier ? widerUntyped(Earlier, X.T) : X.T;
    if (!Widest[*Index])
      return fail(X, Mismatched, Earlier, X.T, Parameter);
  }
  for (auto [I, T] : llvm::enumerate(Widest))
    if (T)
      Unify.solution(I) = defaultType(T);
  return true;
}

bool Inference::Solver::expand(SmallVectorImpl<Type *> &Result) {
  static constexpr Diag<Type *, Pos> CannotInfer{
      "cannot infer {0} (declared at {1})"};
  // A solution is final once all that it mentions are. Those in a cycle, like
  // P = []P, never are.
  Result.assign(Unknowns.size(), nullptr);
  auto IsOpen = [&](TypeParam *Param) {
    std::optional<unsigned> Index = Unify.unknown(Param);
    return Index && !Result[*Index];
  };
  for (bool Progress = true; std::exchange(Progress, false);)
    for (auto [I, T] : llvm::enumerate(solutions()))
      if (T && !Result[I] && !mentionsTypeParam(T, IsOpen)) {
        Result[I] = C.Types.substitute(T, {Unknowns, Result});
        Progress = true;
      }
  auto *Open = llvm::find_if(Unknowns, IsOpen);
  return Open == Unknowns.end() ||
         fail(At, CannotInfer, *Open, (*Open)->Obj->At);
}

std::optional<ArrayRef<Type *>> Inference::solve(Place At) {
  for (const Equation &Each : Equations)
    if (!isValid(underlying(Each.Argument.T)))
      return std::nullopt;
  Solver Steps(*this, At);
  SmallVector<Type *, 4> Result;
  if (Steps.useTypedArguments() && Steps.useConstraints() &&
      Steps.useUntypedArguments() && Steps.expand(Result))
    return C.Types.save(Result);
  return std::nullopt;
}

} // namespace glassgo::check
