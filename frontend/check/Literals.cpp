//===- Literals.cpp - Basic and composite literals ------------------------===//

#include "frontend/check/ConstantSet.h"
#include "frontend/check/Typer.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace glassgo::check {

using syntax::KeyValueExpr;
using syntax::LiteralKind;

/// The Go 1.13 notation that a number uses, if any.
static StringRef newerNotation(StringRef Number, LiteralKind Literal) {
  if (Number.contains('_'))
    return "underscore in numeric literal";
  if (Number.starts_with_insensitive("0b"))
    return "binary literal";
  if (Number.starts_with_insensitive("0o"))
    return "0o/0O-style octal literal";
  if (Number.starts_with_insensitive("0x") && Literal != LiteralKind::Int)
    return "hexadecimal floating-point literal";
  return "";
}

Operand checkBasicLit(Typer &C, const syntax::BasicLit *E) {
  static constexpr Diag<StringRef, int64_t> TooLong{
      "excessively long constant: {0}... ({1} chars)"};
  static constexpr Diag<StringRef> Malformed{"malformed constant: {0}"};
  static constexpr Diag<> Overflow{"constant overflow"};
  // In the order of LiteralKind.
  static constexpr BasicKind Types[] = {
      BasicKind::UntypedInt, BasicKind::UntypedFloat, BasicKind::UntypedComplex,
      BasicKind::UntypedRune, BasicKind::UntypedString};
  constexpr size_t MaxDigits = 10000;

  if (E->IsMalformed)
    return {};
  if (E->Literal <= LiteralKind::Imag) {
    if (E->Text.size() > MaxDigits)
      return C.error(E, TooLong, E->Text.take_front(10), E->Text.size());
    if (!C.allows(13))
      if (StringRef Notation = newerNotation(E->Text, E->Literal);
          !Notation.empty())
        C.report(E, C.tooNew(Notation, 13));
  }
  Constant Value = Constant::fromLiteral(E->Literal, E->Text);
  if (Value.isUnknown())
    return C.error(E, Malformed, E->Text);
  if (E->Literal == LiteralKind::Int && Value.bitLength() > MaxConstantBits)
    return C.error(E, Overflow);
  return Operand::constant(basic(Types[unsigned(E->Literal)]), Value);
}

namespace {

/// Checks the elements of one composite literal.
class Elements {
public:
  Elements(Typer &C, const syntax::CompositeLit *E, Type *T)
      : C(C), E(E), T(T) {}

  void ofStruct(Struct *S);
  void ofMap(Map *M);
  /// Returns the length that the elements need. Length is negative if open.
  int64_t ofSequence(Type *Elem, int64_t Length);

private:
  void keyedFields(Struct *S);
  void positionalFields(Struct *S);
  /// An element or key, which may leave its type out.
  Operand element(const Expr *Value, Type *Wanted, Purpose For);
  void field(const Expr *Value, Var *Field);

  Typer &C;
  const syntax::CompositeLit *E;
  Type *T;
};

constexpr Diag<> MixedFields{
    "mixture of field:value and value elements in struct literal"};

} // namespace

Operand Elements::element(const Expr *Value, Type *Wanted, Purpose For) {
  Operand X = C.single(C.instantiated(C.checkGeneric(Value, Wanted)));
  assign(C, X, Wanted, For);
  return X;
}

void Elements::field(const Expr *Value, Var *Field) {
  Operand X = C.value(Value);
  assign(C, X, Field->type(), "struct literal");
}

void Elements::keyedFields(Struct *S) {
  static constexpr Diag<const Expr *> NotAName{
      "invalid field name {0} in struct literal"};
  static constexpr Diag<StringRef> Repeated{
      "duplicate field name {0} in struct literal"};
  llvm::SmallDenseMap<StringRef, Var *, 16> Fields;
  for (Var *Field : S->Fields)
    if (!Field->isBlank() && Field->isCalled(Field->Name, &C.Pkg))
      Fields[Field->Name] = Field;
  llvm::SmallPtrSet<Var *, 16> Seen;
  for (Expr *Element : E->Elements) {
    auto *Pair = dyn_cast<KeyValueExpr>(Element);
    auto *Key = Pair ? dyn_cast<Name>(Pair->Key) : nullptr;
    Var *Field = Key ? Fields.lookup(Key->Text) : nullptr;
    if (!Field) {
      C.discard(Element);
      if (!Pair)
        C.error(Element, MixedFields);
      else if (!Key)
        C.error(Pair, NotAName, Pair->Key);
      else
        C.report(Key, explainMissingMember(C, T, Key->Text, true),
                 hintForMember(C, T, Key->Text));
      continue;
    }
    C.Facts.Names[Key] = Field;
    field(Pair->Value, Field);
    if (!Seen.insert(Field).second)
      C.error(Pair, Repeated, Key->Text);
  }
}

void Elements::positionalFields(Struct *S) {
  static constexpr Diag<Type *> TooMany{
      "too many values in struct literal of type {0}"};
  static constexpr Diag<Type *> TooFew{
      "too few values in struct literal of type {0}"};
  static constexpr Diag<StringRef, Type *> Unexported{
      "implicit assignment to unexported field {0} in struct literal of type "
      "{1}"};
  for (auto [I, Element] : llvm::enumerate(E->Elements)) {
    if (isa<KeyValueExpr>(Element)) {
      C.error(Element, MixedFields);
      C.discard(Element);
    } else if (I >= S->Fields.size()) {
      C.error(Element, TooMany, T);
      C.discard(E->Elements.drop_front(I));
      return;
    } else if (Var *Field = S->Fields[I];
               !Field->isCalled(Field->Name, &C.Pkg)) {
      C.error(Element, Unexported, Field->Name, T);
      C.discard(Element);
    } else {
      field(Element, Field);
    }
  }
  if (E->Elements.size() < S->Fields.size())
    C.error(E->RBrace, TooFew, T);
}

void Elements::ofStruct(Struct *S) {
  if (E->Elements.empty())
    return;
  if (isa<KeyValueExpr>(E->Elements.front()))
    keyedFields(S);
  else
    positionalFields(S);
}

void Elements::ofMap(Map *M) {
  static constexpr Diag<> MissingKey{"missing key in map literal"};
  static constexpr Diag<Constant> RepeatedKey{
      "duplicate key {0} in map literal"};
  ConstantSet Keys;
  for (Expr *Element : E->Elements) {
    auto *Pair = dyn_cast<KeyValueExpr>(Element);
    if (!Pair) {
      C.error(Element, MissingKey);
      C.discard(Element);
      continue;
    }
    Operand Key = element(Pair->Key, M->Key, "map literal");
    if (Key.isConstant() && Keys.insert(Key))
      C.error(Key, RepeatedKey, Key.Value);
    element(Pair->Value, M->Elem, "map literal");
  }
}

int64_t Elements::ofSequence(Type *Elem, int64_t Length) {
  static constexpr Diag<const Expr *> NotConstant{
      "index {0} must be integer constant"};
  static constexpr Diag<int64_t, int64_t> OutOfBounds{
      "index {0} is out of bounds (>= {1})"};
  static constexpr Diag<int64_t> Repeated{
      "duplicate index {0} in array or slice literal"};
  // An index can repeat only in a literal with keys.
  bool HasKeys = llvm::any_of(E->Elements, llvm::IsaPred<KeyValueExpr>);
  llvm::DenseSet<uint64_t> Seen;
  uint64_t Index = 0, End = 0;
  for (const Expr *Element : E->Elements) {
    auto *Pair = dyn_cast<KeyValueExpr>(Element);
    bool IsKnown = Length < 0 || Index < uint64_t(Length);
    if (Pair) {
      Operand Key = checkIndexValue(C, Pair->Key, Length);
      IsKnown = Key.isConstant();
      if (IsKnown)
        Index = *Key.Value.int64Value();
      else if (Key)
        C.error(Element, NotConstant, Pair->Key);
    } else if (!IsKnown) {
      C.error(Element, OutOfBounds, Index, Length);
    }
    if (IsKnown && HasKeys && !Seen.insert(Index).second)
      C.error(Element, Repeated, Index);
    End = std::max(End, ++Index);
    element(Pair ? Pair->Value : Element, Elem, "array or slice literal");
  }
  return std::min<uint64_t>(End, INT64_MAX);
}

Operand checkCompositeLit(Typer &C, const syntax::CompositeLit *E,
                          Type *Elided) {
  static constexpr Diag<> MissingType{"missing type in composite literal"};
  static constexpr Diag<StringRef, Type *, StringRef> BadType{
      "invalid composite literal{0} type {1}{2}"};
  auto *Open = dyn_cast_or_null<syntax::ArrayType>(E->Type);
  if (Open && !Open->Length) {
    Type *Elem = C.varType(Open->Element);
    auto *T =
        C.Types.make<Array>(Elem, Elements(C, E, Elem).ofSequence(Elem, -1));
    C.record({Mode::Type, T, {}, Open});
    limitSize(C, Open, T);
    return Operand::value(T);
  }

  Type *T = E->Type ? C.type(E->Type) : Elided;
  if (!T) {
    C.error(E, MissingType);
    T = invalidType();
  }
  auto *ElidedAddress = E->Type ? nullptr : core<Pointer>(T);
  Type *Base = ElidedAddress ? ElidedAddress->Elem : T;
  Type *Core = coreType(Base);
  Elements List(C, E, Base);
  if (auto *S = dyn_cast_or_null<Struct>(Core)) {
    List.ofStruct(S);
  } else if (auto *A = dyn_cast_or_null<Array>(Core)) {
    List.ofSequence(A->Elem, A->Len);
  } else if (auto *Sliced = dyn_cast_or_null<Slice>(Core)) {
    int64_t Length = List.ofSequence(Sliced->Elem, -1);
    limitSize(C, E, C.Types.make<Array>(Sliced->Elem, Length));
  } else if (auto *M = dyn_cast_or_null<Map>(Core)) {
    List.ofMap(M);
  } else {
    C.discard(E->Elements);
    if (!Core || isValid(Core))
      C.error(E, BadType, E->Type ? "" : " element", T,
              Core ? "" : " (no common underlying type)");
    return {};
  }
  return Operand::value(T);
}

} // namespace glassgo::check
