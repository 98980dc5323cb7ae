//===- Builtins.cpp - Calls of the predeclared functions ------------------===//
// None of them has a signature that Go could write, so each has a rule here.
//===----------------------------------------------------------------------===//

#include "frontend/check/BuiltinCall.h"
#include "frontend/check/Checker.h"

namespace glassgo::check {

Builtin *builtinOf(const Info &Facts, const Expr *Callee) {
  Callee = unparen(Callee);
  if (auto *Qualified = dyn_cast<syntax::SelectorExpr>(Callee))
    Callee = Qualified->Member;
  auto *Ident = dyn_cast<Name>(Callee);
  return Ident ? dyn_cast_or_null<Builtin>(Facts.objectOf(Ident)) : nullptr;
}

bool hasEffect(BuiltinId Id) {
  using enum BuiltinId;
  return llvm::is_contained(
      {Clear, Close, Copy, Delete, Panic, Print, Println, Recover}, Id);
}

namespace {
struct Arity {
  size_t Count;
  bool OrMore = false;
};
} // namespace

static Arity arityOf(BuiltinId Id) {
  switch (Id) {
  case BuiltinId::Recover:
    return {0};
  case BuiltinId::Print:
  case BuiltinId::Println:
    return {0, true};
  case BuiltinId::Append:
  case BuiltinId::Make:
  case BuiltinId::Max:
  case BuiltinId::Min:
    return {1, true};
  case BuiltinId::Complex:
  case BuiltinId::Copy:
  case BuiltinId::Delete:
  case BuiltinId::Add:
  case BuiltinId::Slice:
  case BuiltinId::String:
    return {2};
  default:
    return {1};
  }
}

static constexpr Diag<StringRef> NewBuiltin{"built-in {0}"};
static constexpr Diag<Operand, StringRef> BadArgument{
    "invalid argument: {0} for built-in {1}"};

static Operand noValue(BuiltinCall &B) {
  return {Mode::NoValue, B.C.Types.make<Tuple>(ArrayRef<Type *>())};
}

/// The element type of the slices that X may be, or null. Strings count as
/// byte slices if OrString.
static Type *sliceElement(const Operand &X, bool OrString, Cause &Why) {
  static constexpr Diag<StringRef> NotASlice{
      "argument must be a slice; have {0}"};
  static constexpr Diag<Type *, Type *, Operand> MixedElements{
      "mismatched slice element types {0} and {1} in {2}"};
  Type *Common = nullptr;
  bool Agree = allTypes(X.T, [&](Type *Under) {
    auto *S = dyn_cast<Slice>(Under);
    Type *Elem = S                             ? S->Elem
                 : OrString && is(Under, Text) ? byteType()
                                               : nullptr;
    if (Elem && !Common)
      Common = Elem;
    return Elem && (identical(Common, Elem) ||
                    refuse(&Why, MixedElements, Common, Elem, X));
  });
  if (!Agree && Why.Text.empty())
    refuse(&Why, NotASlice, X.isNil() ? "untyped nil" : Why.Words.show(X));
  return Agree ? Common : nullptr;
}

static Operand checkAppend(BuiltinCall &B) {
  static constexpr Diag<Cause> BadAppend{"invalid append{0}"};
  Operand &First = B.Args.front();
  Cause Why{B.C};
  Type *Elem = sliceElement(First, false, Why);
  if (!Elem)
    return B.C.error(First, BadAppend, Why);

  // append(bytes, text...)
  if (B.Call->HasDots && B.Args.size() == 2 && identical(Elem, byteType())) {
    Operand &Rest = B.Args.back();
    Type *RestElem = sliceElement(Rest, true, Why);
    if (RestElem && identical(RestElem, Elem)) {
      settleAsDefault(B.C, Rest);
      return Operand::value(First.T);
    }
  }
  Var Head({}, First.T), Tail({}, B.C.Types.make<Slice>(Elem));
  Var *Params[] = {&Head, &Tail};
  Signature Sig(Params, {}, true);
  Operand Callee = Operand::value(&Sig);
  passArguments(B.C, B.Call, Callee, B.Args);
  return Operand::value(First.T);
}

static Operand checkCopy(BuiltinCall &B) {
  static constexpr Diag<Cause> BadCopy{"invalid copy{0}"};
  static constexpr Diag<Operand, Operand, Type *, Type *> DifferentElements{
      "invalid copy: arguments {0} and {1} have different element types {2} "
      "and {3}"};
  Operand &To = B.Args[0], &From = B.Args[1];
  Cause Why{B.C};
  Type *ToElem = sliceElement(To, false, Why);
  if (!ToElem)
    return B.C.error(To, BadCopy, Why);
  Type *FromElem = sliceElement(From, true, Why);
  if (!FromElem)
    return B.C.error(From, BadCopy, Why);
  if (!identical(ToElem, FromElem))
    return B.C.error(To, DifferentElements, To, From, ToElem, FromElem);
  settleAsDefault(B.C, From);
  return Operand::value(basic(BasicKind::Int));
}

static Operand checkLength(BuiltinCall &B, bool ArgumentCalls) {
  Operand &X = B.Args.front();
  bool IsLen = B.Callee->Id == BuiltinId::Len;
  auto ArrayOf = [](Type *T) {
    auto *P = under<Pointer>(T);
    return under<Array>(P ? P->Elem : T);
  };
  if (!allTypes(X.T, [&](Type *Under) {
        return isa<Slice, Chan>(Under) || ArrayOf(Under) ||
               (IsLen && (isa<Map>(Under) || is(Under, Text)));
      }))
    return hasInvalidEmbedding(X.T)
               ? Operand()
               : B.C.error(X, BadArgument, X, B.Callee->Name);

  Type *Int = basic(BasicKind::Int);
  if (X.isConstant())
    return Operand::constant(Int, Constant::fromUint64(X.Value.stringLength()));
  Array *A = ArrayOf(X.T);
  if (!A || ArgumentCalls)
    return Operand::value(Int);
  return A->Len < 0 ? Operand()
                    : Operand::constant(Int, Constant::fromInt64(A->Len));
}

static Operand checkClear(BuiltinCall &B) {
  static constexpr Diag<> Clear{"clear"};
  static constexpr Diag<Operand> CannotClear{
      "invalid argument: cannot clear {0}: argument must be (or constrained "
      "by) map or slice"};
  Operand &X = B.Args.front();
  B.C.require(21, B.Call->Callee, Clear);
  if (!allTypes(X.T, [](Type *Under) { return isa<Map, Slice>(Under); }))
    return B.C.error(X, CannotClear, X);
  return noValue(B);
}

static Operand checkClose(BuiltinCall &B) {
  static constexpr Diag<Operand> NotAChannel{
      "invalid operation: cannot close non-channel {0}"};
  static constexpr Diag<Operand> ReceiveOnly{
      "invalid operation: cannot close receive-only channel {0}"};
  Operand &X = B.Args.front();
  if (!allTypes(X.T, [](Type *Under) { return isa<Chan>(Under); }))
    return B.C.error(X, NotAChannel, X);
  if (!allTypes(X.T,
                [](Type *T) { return cast<Chan>(T)->Dir != ChanDir::Recv; }))
    return B.C.error(X, ReceiveOnly, X);
  return noValue(B);
}

static Operand checkDelete(BuiltinCall &B) {
  static constexpr Diag<Operand> NotAMap{"invalid argument: {0} is not a map"};
  static constexpr Diag<Operand> MixedKeys{
      "invalid argument: maps of {0} must have identical key types"};
  Operand &X = B.Args.front();
  if (!allTypes(X.T, [](Type *Under) { return isa<Map>(Under); }))
    return B.C.error(X, NotAMap, X);
  Type *Key = nullptr;
  if (!allTypes(X.T, [&](Type *Under) {
        Type *Earlier = std::exchange(Key, cast<Map>(Under)->Key);
        return !Earlier || identical(Earlier, Key);
      }))
    return B.C.error(X, MixedKeys, X);
  return assign(B.C, B.Args[1], Key, "argument to delete") ? noValue(B)
                                                           : Operand();
}

static bool rejectTypeParam(BuiltinCall &B, const Operand &X) {
  static constexpr Diag<Operand, StringRef> Unsupported{
      "{0} not supported as argument to built-in {1} for go1.18 (see "
      "go.dev/issue/50937)"};
  if (isTypeParam(X.T))
    B.C.error(X, Unsupported, X, B.Callee->Name);
  return isTypeParam(X.T);
}

static constexpr std::pair<BasicKind, BasicKind> PartsAndWholes[] = {
    {BasicKind::Float32, BasicKind::Complex64},
    {BasicKind::Float64, BasicKind::Complex128},
    {BasicKind::UntypedFloat, BasicKind::UntypedComplex}};

static Operand checkComplex(BuiltinCall &B) {
  static constexpr Diag<const Expr *, Type *, Type *> Mismatched{
      "invalid operation: {0} (mismatched types {1} and {2})"};
  static constexpr Diag<Type *> NotFloats{
      "invalid argument: arguments have type {0}, expected floating-point"};
  Operand &Re = B.Args[0], &Im = B.Args[1];
  bool IsConstant = Re.isConstant() && Im.isConstant();
  if (IsConstant && isUntyped(Re.T) && isUntyped(Im.T)) {
    for (Operand &Part : B.Args)
      if (is(Part.T, Numeric) && Part.Value.imag().sign() == 0)
        Part.T = basic(BasicKind::UntypedFloat);
  } else {
    Type *Known = !isUntyped(Re.T)   ? Re.T
                  : !isUntyped(Im.T) ? Im.T
                                     : basic(BasicKind::Float64);
    if (!convertUntyped(B.C, Re, Known) || !convertUntyped(B.C, Im, Known))
      return {};
  }
  if (!identical(Re.T, Im.T))
    return B.C.error(Re, Mismatched, B.Call, Re.T, Im.T);
  if (allAre(Re.T, Floating) && rejectTypeParam(B, Re))
    return {};
  for (auto [Part, Whole] : PartsAndWholes)
    if (is(Re.T, Part))
      return IsConstant
                 ? Operand::constant(basic(Whole),
                                     Constant::fromParts(Re.Value.toFloat(),
                                                         Im.Value.toFloat()))
                 : Operand::value(basic(Whole));
  return B.C.error(Re, NotFloats, Re.T);
}

static Operand checkComplexPart(BuiltinCall &B) {
  static constexpr Diag<Type *> NotComplex{
      "invalid argument: argument has type {0}, expected complex type"};
  Operand &X = B.Args.front();
  if (X.isConstant() && isUntyped(X.T) && is(X.T, Numeric))
    X.T = basic(BasicKind::UntypedComplex);
  else if (!X.isConstant() &&
           !convertUntyped(B.C, X, basic(BasicKind::Complex128)))
    return {};
  if (allAre(X.T, Complex) && rejectTypeParam(B, X))
    return {};
  bool IsReal = B.Callee->Id == BuiltinId::Real;
  for (auto [Part, Whole] : PartsAndWholes)
    if (is(X.T, Whole))
      return X.isConstant()
                 ? Operand::constant(basic(Part),
                                     IsReal ? X.Value.real() : X.Value.imag())
                 : Operand::value(basic(Part));
  return B.C.error(X, NotComplex, X.T);
}

static Operand checkExtreme(BuiltinCall &B) {
  static constexpr Diag<Operand> Unordered{
      "invalid argument: {0} cannot be ordered"};
  static constexpr Diag<Type *, Type *, const Expr *> Mismatched{
      "invalid argument: mismatched types {0} (previous argument) and {1} "
      "(type of {2})"};
  B.C.require(21, B.Call->Callee, NewBuiltin, B.Callee->Name);
  Operator Beats =
      B.Callee->Id == BuiltinId::Min ? Operator::Lss : Operator::Gtr;
  Operand Best = B.Args.front();
  for (Operand X : B.Args) {
    if (!allAre(X.T, Ordered))
      return B.C.error(X, Unordered, X);
    if (!matchTypes(B.C, Best, X))
      return {};
    if (!identical(Best.T, X.T))
      return B.C.error(X, Mismatched, Best.T, X.T, X.E);
    if (!Best.isConstant() || !X.isConstant())
      Best.Is = Mode::Value;
    else if (Constant::compare(X.Value, Beats, Best.Value))
      Best = X;
  }
  if (Best.isConstant())
    return Best;
  Type *T = defaultType(Best.T);
  for (Operand &X : B.Args)
    settle(B.C, X, T);
  return Operand::value(T);
}

static Operand checkMake(BuiltinCall &B) {
  static constexpr Diag<const Expr *, Cause> CannotMake{
      "invalid argument: cannot make {0}{1}"};
  static constexpr Diag<> WrongKind{"type must be slice, map, or channel"};
  static constexpr Diag<const Expr *, int64_t, int64_t, int64_t> WrongCount{
      "invalid operation: {0} expects {1} or {2} arguments; found {3}"};
  static constexpr Diag<> Swapped{
      "invalid argument: length and capacity swapped"};
  ArrayRef<Expr *> Args = B.Call->Args;
  Type *T = B.C.varType(Args.front());
  Cause Why{B.C};
  Type *Core = coreType(T, &Why);
  auto CanMake = [&](Type *Under) {
    return isa<Slice, Map, Chan>(Under) || refuse(&Why, WrongKind);
  };
  bool IsMakeable = allTypes(T, CanMake) && Core;
  size_t Least = llvm::isa_and_present<Slice>(Core) ? 2 : 1;
  if (!IsMakeable || Args.size() < Least || Args.size() > Least + 1) {
    B.C.discard(Args.drop_front());
    if (Core && !isValid(Core))
      return {};
    return IsMakeable ? B.C.error(B.Call, WrongCount, B.Call, Least, Least + 1,
                                  Args.size())
                      : B.C.error(Args.front(), CannotMake, Args.front(), Why);
  }
  SmallVector<int64_t, 2> Sizes;
  for (const Expr *E : Args.drop_front())
    if (Operand Size = checkIndexValue(B.C, E); Size.isConstant())
      Sizes.push_back(*Size.Value.int64Value());
  if (Sizes.size() == 2 && Sizes[0] > Sizes[1])
    B.C.error(Args[1], Swapped);
  return Operand::value(T);
}

static Operand checkNew(BuiltinCall &B) {
  static constexpr Diag<const Expr *> NewOfValue{"new({0})"};
  const Expr *E = B.Call->Args.front();
  Operand X = B.C.valueOrType(E);
  if (X.Is == Mode::Type)
    requireVarType(B.C, E, X.T);
  else if (assign(B.C, X, nullptr, "argument to new"))
    B.C.require(26, B.Call->Callee, NewOfValue, E);
  return X && isValid(X.T) ? Operand::value(B.C.Types.make<Pointer>(X.T))
                           : Operand();
}

bool checkPrintable(syntax::Diagnostics &Diags, const syntax::CallExpr *Call,
                    Type *T, llvm::function_ref<std::string()> Name) {
  static constexpr Diag<std::string> Illegal{
      "illegal types for operand: print\n\t{0}"};
  if (!isa<Struct, Array>(underlying(T)))
    return true;
  Diags.report(Call->pos(), Illegal(Name()),
               "fmt.Println can print a struct or an array");
  return false;
}

/// gc finds what it cannot print only as it generates code, so not in a package
/// with other errors, nor where there is no code to generate.
static Operand checkPrint(BuiltinCall &B) {
  Typer &C = B.C;
  bool HasCode = !C.Owner->isBlank() && C.TypeParams.empty() && !C.InDeadBranch;
  for (Operand &X : B.Args)
    if (B.pass(X, nullptr) && HasCode)
      C.last([&Diags = C.Prog.Diags, Call = B.Call,
              T = X.T](const Reporter &Report) {
        checkPrintable(Diags, Call, T, [&] { return Report.show(T); });
      });
  return noValue(B);
}

static Operand dispatch(BuiltinCall &B, bool ArgumentCalls) {
  switch (B.Callee->Id) {
  case BuiltinId::Append:
    return checkAppend(B);
  case BuiltinId::Cap:
  case BuiltinId::Len:
    return checkLength(B, ArgumentCalls);
  case BuiltinId::Clear:
    return checkClear(B);
  case BuiltinId::Close:
    return checkClose(B);
  case BuiltinId::Complex:
    return checkComplex(B);
  case BuiltinId::Copy:
    return checkCopy(B);
  case BuiltinId::Delete:
    return checkDelete(B);
  case BuiltinId::Imag:
  case BuiltinId::Real:
    return checkComplexPart(B);
  case BuiltinId::Make:
    return checkMake(B);
  case BuiltinId::Max:
  case BuiltinId::Min:
    return checkExtreme(B);
  case BuiltinId::New:
    return checkNew(B);
  case BuiltinId::Panic:
    assign(B.C, B.Args.front(), B.C.Types.emptyInterface(),
           "argument to panic");
    return noValue(B);
  case BuiltinId::Print:
  case BuiltinId::Println:
    return checkPrint(B);
  case BuiltinId::Recover:
    return Operand::value(B.C.Types.emptyInterface());
  default:
    return checkUnsafeCall(B);
  }
}

Operand checkBuiltinCall(Typer &C, const syntax::CallExpr *Call,
                         Builtin *Callee) {
  static constexpr Diag<StringRef> Dots{
      "invalid operation: invalid use of ... with built-in {0}"};
  static constexpr Diag<StringRef, const Expr *, int64_t, int64_t> WrongCount{
      "invalid operation: {0} arguments for {1} (expected {2}, found {3})"};
  BuiltinId Id = Callee->Id;
  if (Call->HasDots && Id != BuiltinId::Append) {
    C.discard(Call->Args);
    return C.error(Call, Dots, Callee->Name);
  }

  BuiltinCall B{C, Call, Callee};
  bool TakesValues = Id != BuiltinId::Make && Id != BuiltinId::New &&
                     Id != BuiltinId::Offsetof;
  bool SawCallBefore = std::exchange(C.SawCall, false);
  if (TakesValues)
    B.Args = checkArguments(C, Call);
  bool ArgumentCalls = std::exchange(C.SawCall, SawCallBefore);
  for (Operand &X : B.Args)
    if (Id != BuiltinId::Append || &X == B.Args.begin())
      X = C.instantiated(X);
  if (!llvm::all_of(B.Args, [](const Operand &X) { return bool(X); }))
    return {};

  size_t Count = TakesValues ? B.Args.size() : Call->Args.size();
  Arity Wanted = arityOf(Id);
  if (Count < Wanted.Count || (Count > Wanted.Count && !Wanted.OrMore))
    return C.error(Call, WrongCount,
                   Count < Wanted.Count ? "not enough" : "too many", Call,
                   Wanted.Count, Count);
  return dispatch(B, ArgumentCalls);
}

} // namespace glassgo::check
