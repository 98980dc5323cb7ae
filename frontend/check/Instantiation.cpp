//===- Instantiation.cpp - Uses of generic functions and types ------------===//
// An instance is made at once, and its arguments are held against the
// constraints later, when all the types involved are finished.
//
// Generic code is compiled by making every instance, so there must be finitely
// many. Each use notes which type parameters flow into which; a cycle in which
// some step wraps its argument, as F[T] calling F[*T] does, would never end.
//===----------------------------------------------------------------------===//

#include "frontend/check/Inference.h"
#include "llvm/ADT/MapVector.h"

namespace glassgo::check {

static constexpr Diag<> FunctionInstantiation{"function instantiation"};

/// Written holds the arguments that the source spells out.
static void verifyInstance(Typer &C, Pos At, ArrayRef<TypeParam *> Params,
                           ArrayRef<Type *> Args, ArrayRef<Expr *> Written) {
  C.later([=, &Pkg = C.Pkg](const Reporter &Report) {
    auto Declared = [&](TypeParam *Param) {
      return Pkg.DeclaredParams.lookup_or(Param, Param);
    };
    for (auto [I, Param, Argument] : llvm::enumerate(Params, Args)) {
      Place Where = I < Written.size() ? Place(Written[I]) : Place(At);
      Param->bound();
      Type *Constraint =
          Pkg.Context.substitute(Param->Constraint, {Params, Args});
      if (Cause Why{Report}; !satisfies(Argument, Constraint, Why))
        return Report.report(Where, Why.Text);
      if (Param->Obj->Pkg == &Pkg)
        mentionsTypeParam(Argument, [&](TypeParam *From) {
          Pkg.Flows.push_back({Declared(From), Param, Argument, Where.pos()});
          return false;
        });
    }
  });
}

/// Nothing if any is invalid.
static ArrayRef<Type *> checkTypeArgs(Typer &C, const syntax::IndexExpr *E) {
  SmallVector<Type *, 4> Args;
  for (const Expr *Index : E->Indices)
    Args.push_back(C.varType(Index));
  return llvm::all_of(Args, isValid) ? C.Types.save(Args) : ArrayRef<Type *>();
}

Type *instantiateType(Typer &C, const syntax::IndexExpr *E) {
  static constexpr Diag<> TypeInstantiation{"type instantiation"};
  static constexpr Diag<const Expr *, Type *> NotGeneric{
      "invalid operation: {0} ({1} is not a generic type)"};
  static constexpr Diag<StringRef, StringRef, int64_t, int64_t> WrongCount{
      "{0} type arguments for type {1}: have {2}, want {3}"};
  C.require(18, E, TypeInstantiation);
  Type *Generic = C.genericType(E->Base);
  ArrayRef<TypeParam *> Params = typeParamsOf(Generic);
  if (isValid(Generic) && Params.empty())
    C.error(E, NotGeneric, E, Generic);
  if (!isValid(Generic) || Params.empty())
    return invalidType();
  ArrayRef<Type *> Args = checkTypeArgs(C, E);
  if (Args.empty())
    return invalidType();

  auto *Defined = dyn_cast<Named>(Generic);
  TypeName *Obj = Defined ? Defined->Obj : cast<Alias>(Generic)->Obj;
  if (Args.size() != Params.size()) {
    C.error(E->Base->pos(), WrongCount,
            Args.size() < Params.size() ? "not enough" : "too many", Obj->Name,
            Args.size(), Params.size());
    return invalidType();
  }
  verifyInstance(C, E->Base->pos(), Params, Args, E->Indices);
  if (Defined) {
    Named *Instance = C.Types.instantiate(Defined, Defined->OuterArgs, Args);
    C.Prog.InstancePositions.try_emplace(Instance, E->Base->pos());
    return Instance;
  }
  auto *Instance = C.Types.make<Alias>(Obj);
  Instance->TypeArgs = Args;
  return Instance;
}

/// Turns the generic function X into an instance, and records that.
static void instantiateFunction(Typer &C, Operand &X, ArrayRef<Type *> Args,
                                Pos At) {
  Signature *Generic = X.genericSignature();
  X.T = C.Types.instantiate(Generic, Args);
  X.TypeArgs = {};
  C.record(X);

  const Expr *E = X.E;
  auto *Index = dyn_cast<syntax::IndexExpr>(E);
  if (Index)
    C.record({X.Is, X.T, {}, E = Index->Base});
  if (auto *Qualified = dyn_cast<syntax::SelectorExpr>(E))
    E = Qualified->Member;
  C.Facts.TypeArgs[cast<Name>(E)] = Args;
  verifyInstance(C, At, Generic->TypeParams, Args,
                 Index ? Index->Indices : ArrayRef<Expr *>());
}

Operand applyTypeArgs(Typer &C, const syntax::IndexExpr *E, Operand X) {
  static constexpr Diag<int64_t, int64_t> TooMany{
      "got {0} type arguments but want {1}"};
  C.require(18, E->pos(), FunctionInstantiation);
  X.E = E;
  X.TypeArgs = checkTypeArgs(C, E);
  size_t Given = X.TypeArgs.size();
  size_t Wanted = X.genericSignature()->TypeParams.size();
  if (Given == 0)
    return {};
  if (Given > Wanted)
    return C.error(E->Indices[Wanted], TooMany, Given, Wanted);
  if (Given == Wanted)
    instantiateFunction(C, X, X.TypeArgs, E->pos());
  return X;
}

Operand inferForDestination(Typer &C, Operand X, const Destination &To) {
  static constexpr Diag<const Expr *> NotInstantiated{
      "cannot use generic function {0} without instantiation"};
  static constexpr Diag<StringRef> InAssignment{
      "{0} instantiated function in assignment"};
  auto *Wanted = To.T ? under<Signature>(To.T) : nullptr;
  if (!Wanted && X.TypeArgs.empty())
    return To.T && !isValid(To.T) ? Operand()
                                  : C.error(X, NotInstantiated, X.E);

  Inference Problem(C);
  Signature *Sig = Problem.addFunction(X);
  // The destination stands as an argument, and messages call it by its name.
  std::string Label = C.show(To.Name);
  Name Argument{syntax::NodeOf<syntax::Kind::Name, Expr>(X.E->pos()), Label};
  if (Wanted) {
    C.require(21, X.E->pos(), InAssignment,
              X.TypeArgs.empty() ? "implicitly" : "partially");
    Problem.IsAssignment = true;
    Problem.addArgument(Sig, {Mode::Value, Wanted, {}, &Argument});
  }
  std::optional<ArrayRef<Type *>> Args = Problem.solve(X.E->pos());
  if (Problem.Failure)
    C.report(Problem.Failure->first, Problem.Failure->second);
  if (!Args)
    return {};
  instantiateFunction(C, X, *Args, X.E->pos());
  return X;
}

bool inferForCall(Typer &C, const syntax::CallExpr *Call, Operand &Callee,
                  llvm::MutableArrayRef<Operand> Args) {
  static constexpr Diag<> Implicit{"implicit function instantiation"};
  static constexpr Diag<> AsArgument{
      "implicitly instantiated function as argument"};
  static constexpr Diag<const Expr *, StringRef> InCall{"in call to {0}, {1}"};
  auto IsGeneric = [](const Operand &X) { return X.genericSignature(); };
  if (!IsGeneric(Callee) && llvm::none_of(Args, IsGeneric))
    return true;

  Inference Problem(C);
  SmallVector<Operand *, 2> Generic;
  auto *Sig = core<Signature>(Callee.T);
  if (IsGeneric(Callee)) {
    if (Callee.TypeArgs.empty())
      C.require(18, Call, Implicit);
    Sig = Problem.addFunction(*Generic.emplace_back(&Callee));
  }
  for (auto [I, X] : llvm::enumerate(Args)) {
    Operand Argument = X;
    if (IsGeneric(X)) {
      C.require(21, X, AsArgument);
      Argument.T = Problem.addFunction(*Generic.emplace_back(&X));
    }
    Problem.addArgument(parameterType(Sig, I, Call->HasDots), Argument);
  }

  std::optional<ArrayRef<Type *>> Solved = Problem.solve(Call->pos());
  if (Problem.Failure)
    C.error(Problem.Failure->first, InCall, Call->Callee,
            Problem.Failure->second);
  if (!Solved)
    return false;
  for (Operand *X : Generic) {
    size_t Count = X->genericSignature()->TypeParams.size();
    instantiateFunction(C, *X, Solved->take_front(Count), Call->pos());
    Solved = Solved->drop_front(Count);
  }
  return true;
}

void checkInstantiationCycles(Program &Prog, Unit &Pkg) {
  static constexpr Diag<StringRef> Cycle{"instantiation cycle:{0}"};
  static constexpr Diag<Pos, Type *, Type *> Step{
      "\n\t{0}: {1} instantiated as {2}"};
  llvm::DenseMap<TypeParam *, SmallVector<const TypeFlow *, 2>> Leaving;
  for (const TypeFlow &Flow : Pkg.Flows)
    Leaving[Flow.From].push_back(&Flow);

  for (const TypeFlow &Wrapping : Pkg.Flows) {
    if (isTypeParam(Wrapping.Argument))
      continue;
    // The flow by which each parameter was first reached.
    llvm::MapVector<TypeParam *, const TypeFlow *> Reached;
    Reached[Wrapping.To] = &Wrapping;
    for (size_t I = 0; I < Reached.size(); ++I)
      for (const TypeFlow *Next : Leaving.lookup(Reached.begin()[I].first))
        Reached.try_emplace(Next->To, Next);
    if (!Reached.contains(Wrapping.From))
      continue;

    Reporter Report(Prog.Diags, Pkg);
    std::string Steps;
    TypeParam *Param = Wrapping.From;
    do {
      const TypeFlow *Flow = Reached[Param];
      Steps += Report.text(Step, Flow->At, Param, Flow->Argument);
      Param = Flow->From;
    } while (Param != Wrapping.From);
    Report.error(Wrapping.From->Obj, Cycle, Steps);
    return;
  }
}

} // namespace glassgo::check
