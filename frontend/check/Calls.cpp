//===- Calls.cpp - Calls of functions -------------------------------------===//
// The arguments are checked first and counted, then any type arguments are
// inferred from them, and last each is assigned to its parameter.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace glassgo::check {

std::string summarize(const Reporter &Words, ArrayRef<Type *> List,
                      Ellipsis Dots) {
  SmallVector<std::string> Parts;
  for (Type *T : List) {
    if (!T || !isValid(T))
      Parts.push_back("unknown type");
    else if (isUntyped(T) && is(T, Numeric))
      Parts.push_back("number");
    else
      Parts.push_back(
          Words.show(T).substr(isUntyped(T) ? strlen("untyped ") : 0));
  }
  if (Dots == Ellipsis::Variadic)
    Parts.back().replace(0, strlen("[]"), "...");
  else if (Dots == Ellipsis::Spread)
    Parts.back() += "...";
  return "(" + llvm::join(Parts, ", ") + ")";
}

Type *parameterType(const Signature *Sig, size_t Index, bool HasDots) {
  if (!Sig->Variadic || HasDots || Index + 1 < Sig->Params.size())
    return Sig->Params[Index]->type();
  return cast<Slice>(Sig->Params.back()->type())->Elem;
}

Operands checkArguments(Typer &C, const syntax::CallExpr *Call) {
  if (Call->Args.size() == 1)
    return C.values(Call->Args.front());
  Operands Args;
  for (const Expr *E : Call->Args) {
    Operand X = C.checkGeneric(E);
    Args.push_back(C.single(X.genericSignature() ? X : C.instantiated(X)));
  }
  return Args;
}

static bool checkCount(Typer &C, const syntax::CallExpr *Call, Signature *Sig,
                       ArrayRef<Operand> Args) {
  static constexpr Diag<const Expr *> NotVariadic{
      "cannot use ... in call to non-variadic {0}"};
  static constexpr Diag<int64_t, const Expr *> SpreadOfSeveral{
      "cannot use ... with {0}-valued {1}"};
  static constexpr Diag<StringRef, const Expr *, StringRef, StringRef>
      WrongCount{"{0} arguments in call to {1}\n\thave {2}\n\twant {3}"};
  if (Call->HasDots && !Sig->Variadic)
    return bool(C.error(Call, NotVariadic, Call->Callee));
  if (Call->HasDots && Args.size() != Call->Args.size())
    return bool(
        C.error(Call, SpreadOfSeveral, Args.size(), Call->Args.front()));
  size_t Wanted = Sig->Params.size();
  if (Sig->Variadic && !Call->HasDots ? Args.size() + 1 >= Wanted
                                      : Args.size() == Wanted)
    return true;

  bool TooMany = Args.size() > Wanted;
  Place At = TooMany
                 ? Place(Call->Args[std::min(Wanted, Call->Args.size() - 1)])
             : Args.empty() ? Place(Call)
                            : Place(Call->Args.back());
  auto Have = llvm::map_to_vector(Args, [](const Operand &X) { return X.T; });
  C.error(At, WrongCount, TooMany ? "too many" : "not enough", Call->Callee,
          summarize(C, Have, Call->HasDots ? Ellipsis::Spread : Ellipsis::None),
          summarize(C, typesOf(Sig->Params),
                    Sig->Variadic ? Ellipsis::Variadic : Ellipsis::None));
  return false;
}

bool passArguments(Typer &C, const syntax::CallExpr *Call, Operand &Callee,
                   llvm::MutableArrayRef<Operand> Args) {
  if (!checkCount(C, Call, core<Signature>(Callee.T), Args) ||
      !inferForCall(C, Call, Callee, Args))
    return false;
  auto *Sig = core<Signature>(Callee.T);
  for (auto [I, X] : llvm::enumerate(Args))
    assign(C, X, parameterType(Sig, I, Call->HasDots),
           {"argument to ", Call->Callee});
  return true;
}

static Operand resultOf(Typer &C, Signature *Sig) {
  if (Sig->Results.size() == 1) {
    Type *T = Sig->Results.front()->type();
    return isValid(T) ? Operand::value(T) : Operand();
  }
  return {
      Sig->Results.empty() ? Mode::NoValue : Mode::Value,
      C.Types.make<Tuple>(C.Types.save(typesOf(Sig->Results)), Sig->Results)};
}

static bool isCallable(Typer &C, const Operand &X) {
  static constexpr Diag<Operand, Cause> CannotCall{
      "invalid operation: cannot call {0}{1}"};
  static constexpr Diag<Type *> NotAFunction{"{0} is not a function"};
  Cause Why{C};
  if (llvm::isa_and_present<Signature>(coreType(X.T, &Why)))
    return true;
  Term Only{X.T, false};
  auto *Param = as<TypeParam>(X.T);
  for (Term Each :
       llvm::reverse(Param ? Param->typeSet().Terms : ArrayRef(Only)))
    if (!under<Signature>(Each.T))
      refuse(&Why, NotAFunction, Each.T);
  if (isValid(underlying(X.T)))
    C.error(X, CannotCall, X, Why);
  return false;
}

Operand checkCall(Typer &C, const syntax::CallExpr *Call) {
  Operand Callee = C.checkGeneric(Call->Callee);
  if (Callee.Is == Mode::Builtin) {
    Operand Result =
        checkBuiltinCall(C, Call, builtinOf(C.Facts, Call->Callee));
    C.SawCall |= Result && !Result.isConstant();
    return Result;
  }
  Callee = Callee.Is == Mode::Type ? C.instantiated(Callee) : C.single(Callee);
  if (Callee.Is == Mode::Type)
    return checkConversion(C, Call, Callee.T);
  if (!Callee || !isCallable(C, Callee)) {
    C.discard(Call->Args);
    return {};
  }

  Operands Args = checkArguments(C, Call);
  C.SawCall = true;
  passArguments(C, Call, Callee, Args);
  // Wrong arguments leave the result known, unless it was to be inferred.
  Operand Result = resultOf(C, core<Signature>(Callee.T));
  if (Signature *Generic = Callee.genericSignature())
    if (mentionsTypeParam(Result.T, [&](TypeParam *Param) {
          return llvm::is_contained(Generic->TypeParams, Param);
        }))
      return {};
  return Result;
}

} // namespace glassgo::check
