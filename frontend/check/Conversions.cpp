//===- Conversions.cpp - Assignability and convertibility -----------------===//
// Both are lists of rules from the specification. Where a type parameter is
// involved, a rule must hold for each type that the parameter stands for.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"
#include "frontend/syntax/Unicode.h"

namespace glassgo::check {

static Operand withType(Operand X, Type *T) {
  X.T = T;
  return X;
}

/// Whether Param has terms and Test holds for each.
static bool eachTerm(TypeParam *Param, TypeTest Test) {
  ArrayRef<Term> Terms = Param->typeSet().Terms;
  return !Terms.empty() &&
         llvm::all_of(Terms, [&](Term X) { return Test(X.T); });
}

/// Like refuse(), but keeps the reason so far as a further line.
template <typename... Args>
static bool refuseFurther(Cause *Why, const Diag<Args...> &Reason,
                          Arg<Args>... Values) {
  if (Why) {
    std::string Earlier = Why->Text.empty() ? "" : "\n\t" + Why->Text;
    Why->Text = Why->Words.text(Reason, Values...) + Earlier;
  }
  return false;
}

bool isAssignable(const Operand &X, Type *T, Cause *Why) {
  static constexpr Diag<> NeedsAssertion{"need type assertion"};
  static constexpr Diag<Type *, Type *, Type *> NotToTerm{
      "cannot assign {0} to {1} (in {2})"};
  static constexpr Diag<Type *, Type *, Type *> NotFromTerm{
      "cannot assign {0} (in {1}) to {2}"};
  Type *V = X.T;
  if (!X || identical(V, T))
    return true;
  Type *VU = underlying(V), *TU = underlying(T);
  if (!isValid(VU) || !isValid(T))
    return true;
  if (isUntyped(V))
    return misfit(X, T) == Misfit::None;

  auto *VParam = as<TypeParam>(V), *TParam = as<TypeParam>(T);
  bool OneIsLiteral = !hasName(V) || !hasName(T);
  if (OneIsLiteral && !VParam && !TParam && identical(VU, TU))
    return true;
  if (isInterface(T) || isPointerToInterface(T) ||
      (isInterface(V) && !isValid(TU))) {
    if (implements(unalias(V), unalias(T), Why))
      return true;
    if (!VParam)
      return false;
    if (Why && isPointerToInterface(T))
      Why->Text.clear();
  }
  if (Why && isInterface(V) && implements(T, V))
    return refuse(Why, NeedsAssertion);
  if (auto *From = dyn_cast<Chan>(VU), *To = dyn_cast<Chan>(TU); From && To)
    return From->Dir == ChanDir::Both && OneIsLiteral &&
           identical(From->Elem, To->Elem);

  if (TParam && !hasName(V))
    return eachTerm(TParam, [&](Type *To) {
      return isAssignable(X, To, Why) ||
             refuseFurther(Why, NotToTerm, V, To, T);
    });
  if (VParam && !hasName(T))
    return eachTerm(VParam, [&](Type *From) {
      return isAssignable(withType(X, From), T, Why) ||
             refuseFurther(Why, NotFromTerm, From, V, T);
    });
  return false;
}

bool assign(Typer &C, Operand &X, Type *T, Purpose For) {
  static constexpr Diag<Purpose> UntypedNil{"use of untyped nil in {0}"};
  static constexpr Diag<Operand, Type *, Purpose, StringRef> CannotUse{
      "cannot use {0} as {1} value in {2}{3}"};
  if (!X)
    return false;
  if (isUntyped(X.T)) {
    if (X.isNil() && !T) {
      C.error(X, UntypedNil, For);
      return X.invalidate();
    }
    bool TakesDefault = !X.isNil() && (!T || isInterface(T));
    Type *Target = TakesDefault ? defaultType(X.T) : T;
    if (Misfit Problem = adopt(C, X, Target); Problem != Misfit::None) {
      C.error(X, CannotUse, X, Target, For,
              Problem == Misfit::Truncated   ? " (truncated)"
              : Problem == Misfit::Overflows ? " (overflows)"
                                             : "");
      return X.invalidate();
    }
  }
  Cause Why{C};
  if (!T || isAssignable(X, T, &Why))
    return true;
  C.report(X, C.text(CannotUse, X, T, For, C.show(Why)),
           hintForAssignment(C, X, T));
  return X.invalidate();
}

static bool isBytesOrRunes(Type *T) {
  auto *S = under<Slice>(T);
  return S && (is(S->Elem, BasicKind::Uint8) || is(S->Elem, BasicKind::Int32));
}

static bool isAddressLike(Type *T) {
  return under<Pointer>(T) || is(T, BasicKind::Uintptr);
}

/// The conversions between types that are not type parameters, besides those
/// that an assignment would make.
static bool changesRepresentation(Type *V, Type *T) {
  auto *VPointer = as<Pointer>(V), *TPointer = as<Pointer>(T);
  if (VPointer && TPointer && !isTypeParam(VPointer->Elem) &&
      !isTypeParam(TPointer->Elem))
    V = VPointer->Elem, T = TPointer->Elem;
  if (identicalIgnoringTags(underlying(V), underlying(T)))
    return true;
  if (VPointer && TPointer)
    return false;
  return (is(V, Integer | Floating) && is(T, Integer | Floating)) ||
         (is(V, Complex) && is(T, Complex)) ||
         (is(T, Text) && (is(V, Integer) || isBytesOrRunes(V))) ||
         (is(V, Text) && isBytesOrRunes(T)) ||
         (is(T, BasicKind::UnsafePointer) && isAddressLike(V)) ||
         (is(V, BasicKind::UnsafePointer) && isAddressLike(T));
}

static bool isSliceToArray(Type *V, Type *T, Cause &Why) {
  auto *From = under<Slice>(V);
  auto *ToPointer = under<Pointer>(T);
  auto *To = under<Array>(ToPointer ? ToPointer->Elem : T);
  if (!From || !To || !identical(From->Elem, To->Elem))
    return false;
  unsigned Since = ToPointer ? 17 : 20;
  if (!Why.Words.allows(Since))
    Why.Text =
        Why.Words.tooNew(ToPointer ? "conversion of slice to array pointer"
                                   : "conversion of slice to array",
                         Since);
  return Why.Words.allows(Since);
}

static bool isConvertible(const Operand &X, Type *T, Cause &Why) {
  static constexpr Diag<Type *, Type *, Type *, Type *> NotBetweenTerms{
      "cannot convert {0} (in {1}) to type {2} (in {3})"};
  static constexpr Diag<Type *, Type *, Type *> NotFromTerm{
      "cannot convert {0} (in {1}) to type {2}"};
  static constexpr Diag<Type *, Type *, Type *> NotToTerm{
      "cannot convert {0} to type {1} (in {2})"};
  Type *V = X.T;
  if (isAssignable(X, T, &Why))
    return true;
  auto *VParam = as<TypeParam>(V), *TParam = as<TypeParam>(T);
  if (!VParam && !TParam)
    return changesRepresentation(V, T) || isSliceToArray(V, T, Why);
  if (!VParam)
    return eachTerm(TParam, [&](Type *To) {
      return isConvertible(X, To, Why) ||
             refuseFurther(&Why, NotToTerm, V, To, T);
    });
  return eachTerm(VParam, [&](Type *From) {
    if (!TParam)
      return isConvertible(withType(X, From), T, Why) ||
             refuseFurther(&Why, NotFromTerm, From, V, T);
    return eachTerm(TParam, [&](Type *To) {
      return isConvertible(withType(X, From), To, Why) ||
             refuseFurther(&Why, NotBetweenTerms, From, V, To, T);
    });
  });
}

/// string(Code): its UTF-8, or that of U+FFFD if it is no code point.
static Constant runeToString(Constant Code) {
  uint32_t Rune = Code.fitsInteger(32, /*IsSigned=*/false) ? *Code.uint64Value()
                                                           : UINT32_MAX;
  std::string Text;
  syntax::appendRune(Text, syntax::isValidRune(Rune) ? Rune
                                                     : syntax::ReplacementRune);
  return Constant::fromString(Text);
}

static std::optional<Constant> convertConstant(const Operand &X, Type *T) {
  auto *B = under<Basic>(T);
  if (!B)
    return std::nullopt;
  if (is(X.T, Integer) && (B->Is & Text) && !X.Value.isUnknown())
    return runeToString(X.Value);
  return represent(X.Value, B);
}

static bool isConstantConvertible(const Operand &X, TypeParam *T, Cause &Why) {
  static constexpr Diag<Type *> NoTerms{"{0} does not contain specific types"};
  static constexpr Diag<Constant, Type *, Type *> OverflowsTerm{
      "constant {0} overflows {1} (in {2})"};
  static constexpr Diag<Operand, Type *, Type *> NotToTerm{
      "cannot convert {0} to type {1} (in {2})"};
  if (T->typeSet().Terms.empty())
    return refuse(&Why, NoTerms, T);
  return allTypes(T, [&](Type *To) {
    if ((is(X.T, Text) && isBytesOrRunes(To)) || convertConstant(X, To))
      return true;
    return is(X.T, Integer) && is(To, Integer)
               ? refuse(&Why, OverflowsTerm, X.Value, To, T)
               : refuse(&Why, NotToTerm, X, To, T);
  });
}

static Operand convert(Typer &C, Operand X, Type *T) {
  static constexpr Diag<Constant, Type *> Overflows{
      "constant {0} overflows {1}"};
  static constexpr Diag<Operand, Type *, Cause> CannotConvert{
      "cannot convert {0} to type {1}{2}"};
  Cause Why{C};
  if (X.isConstant() && is(T, ConstantType)) {
    if (std::optional<Constant> Value = convertConstant(X, T))
      return Operand::constant(T, *Value);
    if (is(X.T, Integer) && is(T, Integer))
      return C.error(X, Overflows, X.Value, T);
    return C.error(X, CannotConvert, X, T, Why);
  }

  if (isInterface(T) && !X.isNil() && !convertUntyped(C, X, defaultType(X.T)))
    return {};
  auto *Param = as<TypeParam>(T);
  if (!(X.isConstant() && Param ? isConstantConvertible(X, Param, Why)
                                : isConvertible(X, T, Why)))
    return C.error(X, CannotConvert, X, T, Why);
  // The constant in []byte("a") cannot have the target's type.
  if (isUntyped(X.T))
    settle(C, X,
           !X.isConstant() || misfit(X, T) == Misfit::None ? T
                                                           : defaultType(X.T));
  return Operand::value(T);
}

Operand checkConversion(Typer &C, const syntax::CallExpr *Call, Type *T) {
  static constexpr Diag<Type *> MissingArgument{
      "missing argument in conversion to {0}"};
  static constexpr Diag<Type *> TooManyArguments{
      "too many arguments in conversion to {0}"};
  static constexpr Diag<Type *> Dots{"invalid use of ... in conversion to {0}"};
  static constexpr Diag<Type *> ToConstraint{
      "cannot use interface {0} in conversion (contains specific type "
      "constraints or is comparable)"};
  if (Call->Args.empty())
    return C.error(Call, MissingArgument, T);
  if (Call->Args.size() > 1) {
    C.discard(Call->Args);
    return C.error(Call->Args.back(), TooManyArguments, T);
  }
  Operand X = C.value(Call->Args.front());
  if (!X || !isValid(T))
    return {};
  if (isInterface(T) && !under<Interface>(T)->typeSet().isMethodSet())
    return C.error(Call, ToConstraint, T);
  if (Call->HasDots)
    return C.error(X, Dots, T);
  return convert(C, X, T);
}

} // namespace glassgo::check
