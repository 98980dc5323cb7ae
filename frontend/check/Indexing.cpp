//===- Indexing.cpp - Index and slice expressions -------------------------===//

#include "frontend/check/Typer.h"

namespace glassgo::check {

bool checkInteger(Typer &C, Operand &X, StringRef What, bool MayBeNegative) {
  static constexpr Diag<StringRef, Operand> NotInteger{
      "invalid argument: {0} {1} must be integer"};
  static constexpr Diag<StringRef, Operand> Negative{
      "invalid argument: {0} {1} must not be negative"};
  static constexpr Diag<StringRef, Operand> TooLarge{
      "invalid argument: {0} {1} overflows int"};
  if (!convertUntyped(C, X, basic(BasicKind::Int)))
    return false;
  if (!allAre(X.T, Integer))
    X = C.error(X, NotInteger, What, X);
  else if (X.isConstant() && !MayBeNegative && X.Value.sign() < 0)
    X = C.error(X, Negative, What, X);
  else if (X.isConstant() && !X.Value.int64Value())
    X = C.error(X, TooLarge, What, X);
  return bool(X);
}

Operand checkIndexValue(Typer &C, const Expr *E, int64_t Limit) {
  static constexpr Diag<Constant, int64_t> OutOfBounds{
      "invalid argument: index {0} out of bounds [0:{1}]"};
  Operand X = C.value(E);
  if (checkInteger(C, X, "index", false) && X.isConstant() && Limit >= 0 &&
      *X.Value.int64Value() >= Limit)
    return C.error(X, OutOfBounds, X.Value, Limit);
  return X;
}

namespace {
/// What indexing a value of one underlying type gives.
struct Element {
  Type *T = nullptr;   ///< Null if it cannot be indexed.
  Type *Key = nullptr; ///< Set for a map.
  int64_t Length = -1; ///< If it is a constant.
  Mode Is = Mode::Variable;
};
} // namespace

static Element elementOf(const Operand &X, Type *Under) {
  if (is(Under, Text))
    return {byteType(), nullptr,
            X.isConstant() ? int64_t(X.Value.stringLength()) : -1, Mode::Value};
  if (auto *A = dyn_cast<Array>(Under))
    return {A->Elem, nullptr, A->Len,
            X.Is == Mode::Variable ? Mode::Variable : Mode::Value};
  if (auto *P = dyn_cast<Pointer>(Under))
    if (auto *A = under<Array>(P->Elem))
      return {A->Elem, nullptr, A->Len};
  if (auto *S = dyn_cast<Slice>(Under))
    return {S->Elem};
  if (auto *M = dyn_cast<Map>(Under))
    return {M->Elem, M->Key, -1, Mode::MapIndex};
  return {};
}

/// The same for all the types that X may have, which must agree.
static Element commonElement(const Operand &X) {
  Element Common;
  auto Agrees = [&](Type *Under) {
    Element Next = elementOf(X, Under);
    if (!Next.T || !Common.T)
      return (Common = Next).T != nullptr;
    if (Next.Length >= 0 && (Common.Length < 0 || Next.Length < Common.Length))
      Common.Length = Next.Length;
    if (Next.Is == Mode::Value)
      Common.Is = Mode::Value;
    return identical(Common.T, Next.T) &&
           (Common.Key && Next.Key ? identical(Common.Key, Next.Key)
                                   : Common.Key == Next.Key);
  };
  return allTypes(X.T, Agrees) ? Common : Element();
}

Operand checkIndex(Typer &C, const syntax::IndexExpr *E) {
  static constexpr Diag<Operand> CannotIndex{"cannot index {0}"};
  static constexpr Diag<> SeveralIndices{
      "invalid operation: more than one index"};
  Operand X = C.checkGeneric(E->Base);
  if (X.Is == Mode::Type) {
    Type *T = C.varType(E);
    return isValid(T) ? Operand{Mode::Type, T} : Operand();
  }
  if (X && X.genericSignature() && X.TypeArgs.empty())
    return applyTypeArgs(C, E, X);

  X = C.single(C.instantiated(X));
  Element Elem = X ? commonElement(X) : Element();
  if (!Elem.T) {
    if (X && isValid(underlying(X.T)))
      C.error(E->pos(), CannotIndex, X);
    C.discard(E->Indices);
    return {};
  }
  if (E->Indices.size() > 1)
    C.error(E->Indices[1], SeveralIndices);
  settleAsDefault(C, X);
  if (Elem.Key) {
    Operand Key = C.value(E->Indices.front());
    assign(C, Key, Elem.Key, "map index");
  } else {
    checkIndexValue(C, E->Indices.front(), Elem.Length);
  }
  return isValid(Elem.T) ? Operand{Elem.Is, Elem.T} : Operand();
}

/// The underlying type that says how to slice X. Strings and byte slices may
/// share a type parameter, and then count as strings.
static Type *slicedType(const Operand &X, Cause &Why) {
  static constexpr Diag<Type *> NoTerms{"no specific type in {0}"};
  auto IsBytes = [](Type *Under) {
    auto *S = dyn_cast<Slice>(Under);
    return is(Under, Text) || (S && identical(S->Elem, byteType()));
  };
  if (Type *Core = coreType(X.T, &Why))
    return Core;
  if (as<TypeParam>(X.T)->typeSet().Terms.empty())
    refuse(&Why, NoTerms, X.T);
  return allTypes(X.T, IsBytes) ? basic(BasicKind::String) : nullptr;
}

/// The result of slicing X. Sets Length if that is a constant.
static Operand sliceResult(Typer &C, const syntax::SliceExpr *E, Operand X,
                           int64_t &Length) {
  static constexpr Diag<Operand, Cause> CannotSlice{"cannot slice {0}{1}"};
  static constexpr Diag<Operand> Unaddressable{
      "cannot slice unaddressable value {0}"};
  static constexpr Diag<> StringWithMax{
      "invalid operation: 3-index slice of string"};
  Cause Why{C};
  Type *Under = slicedType(X, Why);
  Element Elem = Under ? elementOf(X, Under) : Element();
  if (!Elem.T || Elem.Key)
    return C.error(X, CannotSlice, X, Why);
  if (isa<Array>(Under) && X.Is != Mode::Variable)
    return C.error(X, Unaddressable, X);
  if (is(Under, Text) && E->Max)
    return C.error(E->Max, StringWithMax);
  Length = Elem.Length;
  settleAsDefault(C, X);
  return Operand::value(isa<Array, Pointer>(Under) ? C.Types.make<Slice>(Elem.T)
                                                   : X.T);
}

Operand checkSlice(Typer &C, const syntax::SliceExpr *E) {
  static constexpr Diag<Constant, Constant> OutOfOrder{
      "invalid slice indices: {0} < {1}"};
  Expr *Bounds[] = {E->Low, E->High, E->Max};
  Operand X = C.value(E->Base);
  int64_t Length = -1;
  Operand Result = X ? sliceResult(C, E, X, Length) : X;
  if (!Result) {
    C.discard(Bounds);
    return {};
  }
  Operands Fixed;
  for (const Expr *Bound : Bounds)
    if (Bound)
      if (Operand Index =
              checkIndexValue(C, Bound, Length < 0 ? -1 : Length + 1);
          Index.isConstant())
        Fixed.push_back(Index);
  for (auto [I, Earlier] : llvm::enumerate(Fixed))
    for (const Operand &Later : llvm::drop_begin(Fixed, I + 1))
      if (Constant::compare(Later.Value, Operator::Lss, Earlier.Value)) {
        C.error(Later, OutOfOrder, Later.Value, Earlier.Value);
        return Result;
      }
  return Result;
}

} // namespace glassgo::check
