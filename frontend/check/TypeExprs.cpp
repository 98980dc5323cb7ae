//===- TypeExprs.cpp - Types as the program writes them -------------------===//
// A type may mention others that are still being declared, so building one
// never looks inside its parts. Rules that have to, such as that a map's key
// can be compared, are checked later.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"

namespace glassgo::check {

void requireVarType(Typer &C, const Expr *E, Type *T) {
  static constexpr Diag<Type *, StringRef> OnlyAConstraint{
      "cannot use type {0} outside a type constraint: interface {1}"};
  if (!isa<Named, Alias, Interface>(T))
    return;
  C.later([E, T](const Reporter &Report) {
    if (!isInterface(T))
      return;
    const TypeSet &Set = under<Interface>(T)->typeSet();
    if (!Set.isMethodSet())
      Report.error(E, OnlyAConstraint, T,
                   Set.Comparable ? "is (or embeds) comparable"
                                  : "contains type constraints");
  });
}

/// Negative after an error.
static int64_t arrayLength(Typer &C, const Expr *E) {
  static constexpr Diag<StringRef> Undefined{
      "undefined array length {0} or missing type constraint"};
  static constexpr Diag<StringRef> InvalidName{"invalid array length {0}"};
  static constexpr Diag<Operand> Invalid{"invalid array length {0}"};
  static constexpr Diag<Operand> NotConstant{
      "array length {0} must be constant"};
  static constexpr Diag<Operand> NotInteger{"array length {0} must be integer"};
  // `type T[P] ...` may be meant to be generic.
  if (auto *Ident = dyn_cast<Name>(E)) {
    Object *Obj = C.lookup(Ident->Text);
    if (!llvm::isa_and_present<Const>(Obj)) {
      C.error(E, Obj ? InvalidName : Undefined, Ident->Text);
      return -1;
    }
  }
  Operand X = C.value(E);
  if (X.isConstant() && (isUntyped(X.T) || is(X.T, Integer)))
    if (int64_t Length = X.Value.toInt().int64Value().value_or(-1); Length >= 0)
      return Length;
  if (X)
    C.error(X,
            !X.isConstant()    ? NotConstant
            : is(X.T, Integer) ? Invalid
                               : NotInteger,
            X);
  return -1;
}

static Type *checkArray(Typer &C, const syntax::ArrayType *E) {
  static constexpr Diag<> OpenLength{
      "invalid use of [...] array (outside a composite literal)"};
  if (!E->Length)
    C.error(E, OpenLength);
  int64_t Length = E->Length ? arrayLength(C, E->Length) : -1;
  Type *Elem = C.varType(E->Element);
  if (Length < 0)
    return invalidType();
  auto *T = C.Types.make<Array>(Elem, Length);
  limitSize(C, E, T);
  return T;
}

static Type *checkMap(Typer &C, const syntax::MapType *E) {
  static constexpr Diag<Type *, StringRef> BadKey{
      "invalid map key type {0}{1}"};
  Type *Key = C.varType(E->Key);
  C.later([E, Key](const Reporter &Report) {
    if (!isComparable(Key))
      Report.error(E->Key, BadKey, Key,
                   isTypeParam(Key) ? " (missing comparable constraint)" : "");
  });
  return C.Types.make<Map>(Key, C.varType(E->Value));
}

static Type *checkChan(Typer &C, const syntax::ChanType *E) {
  ChanDir Dir = E->Dir == syntax::ChanDir::Send   ? ChanDir::Send
                : E->Dir == syntax::ChanDir::Recv ? ChanDir::Recv
                                                  : ChanDir::Both;
  auto *T = C.Types.make<Chan>(C.varType(E->Element), Dir);
  limitSize(C, E, T);
  return T;
}

/// The T of `*pkg.T[int]`, or null.
static const Name *embeddedName(const Expr *E) {
  E = ReceiverSyntax(E).Base;
  auto *Qualified = dyn_cast<syntax::SelectorExpr>(E);
  return Qualified ? Qualified->Member : dyn_cast<Name>(E);
}

static void checkEmbedded(const Reporter &Report, const Expr *E, Type *T) {
  static constexpr Diag<StringRef> CannotEmbed{
      "embedded field type cannot be {0}"};
  Type *Base = withoutPointer(T);
  StringRef What;
  if (is(Base, BasicKind::UnsafePointer))
    What = "unsafe.Pointer";
  else if (under<Pointer>(Base))
    What = "a pointer";
  else if (isTypeParam(Base))
    What = "a (pointer to a) type parameter";
  else if (isInterface(Base) && Base != T)
    What = "a pointer to an interface";
  if (!What.empty())
    Report.error(E, CannotEmbed, What);
}

static Type *checkStruct(Typer &C, const syntax::StructType *E) {
  static constexpr Diag<StringRef, Pos> Redeclared{
      "{0} redeclared\n\t{1}: other declaration of {0}"};

  SmallVector<Var *, 8> Fields;
  llvm::SmallDenseMap<StringRef, Var *, 8> Seen;
  const Expr *SharedSyntax = nullptr;
  Type *T = nullptr;
  for (const syntax::Field *Written : E->Fields) {
    if (std::exchange(SharedSyntax, Written->Type) != Written->Type)
      T = C.varType(Written->Type);
    const Name *Ident =
        Written->Ident ? Written->Ident : embeddedName(Written->Type);
    if (!Ident)
      continue; // The parser has reported it.
    auto *Field = C.Types.make<Var>(
        Object::Identity{Ident->Text, &C.Pkg, Ident->pos()}, T);
    Field->IsField = true;
    Field->IsEmbedded = !Written->Ident;
    if (Written->Tag && !Written->Tag->IsMalformed &&
        Written->Tag->Literal == syntax::LiteralKind::String)
      Field->Tag = C.Types.saveText(syntax::unquote(Written->Tag->Text));
    if (Field->IsEmbedded)
      C.later([E = Written->Type, T](const Reporter &Report) {
        checkEmbedded(Report, E, T);
      });
    else
      C.Facts.Names[Ident] = Field;

    auto [Slot, IsNew] = Seen.try_emplace(Field->Name, Field);
    if (IsNew || Field->isBlank())
      Fields.push_back(Field);
    else
      C.error(Field, Redeclared, Field->Name, Slot->second->At);
  }
  auto *Result = C.Types.make<Struct>(C.Types.save(Fields));
  limitSize(C, E, Result);
  return Result;
}

static Type *namedType(Typer &C, const Expr *E, Operand X) {
  static constexpr Diag<Operand> NotAType{"{0} is not a type"};
  X.E = E;
  if (X && X.Is != Mode::Type)
    C.error(E, NotAType, X);
  return X.Is == Mode::Type ? X.T : invalidType();
}

static Type *dispatch(Typer &C, const Expr *E) {
  static constexpr Diag<const Expr *> NotAType{"{0} is not a type"};
  static constexpr Diag<> StrayDots{"invalid use of ..."};
  using syntax::Kind;
  switch (E->kind()) {
  case Kind::Bad:
    return invalidType();
  case Kind::Name:
    return namedType(C, E, checkName(C, cast<Name>(E), true));
  case Kind::Selector:
    return namedType(C, E,
                     checkSelector(C, cast<syntax::SelectorExpr>(E), true));
  case Kind::Paren:
    return C.type(cast<syntax::ParenExpr>(E)->Inner);
  case Kind::Index:
    return instantiateType(C, cast<syntax::IndexExpr>(E));
  case Kind::ArrayType:
    return checkArray(C, cast<syntax::ArrayType>(E));
  case Kind::SliceType:
    return C.Types.make<Slice>(C.varType(cast<syntax::SliceType>(E)->Element));
  case Kind::DotsType:
    C.error(E, StrayDots);
    return invalidType();
  case Kind::StructType:
    return checkStruct(C, cast<syntax::StructType>(E));
  case Kind::InterfaceType:
    return checkInterface(C, cast<syntax::InterfaceType>(E));
  case Kind::FuncType:
    return checkFuncType(C, cast<syntax::FuncType>(E));
  case Kind::MapType:
    return checkMap(C, cast<syntax::MapType>(E));
  case Kind::ChanType:
    return checkChan(C, cast<syntax::ChanType>(E));
  default:
    break;
  }
  if (auto *Star = dyn_cast<syntax::UnaryExpr>(E);
      Star && Star->Op == Operator::Mul) {
    Type *Elem = C.varType(Star->Operand);
    return isValid(Elem) ? C.Types.make<Pointer>(Elem) : Elem;
  }
  C.error(E, NotAType, E);
  C.checkGeneric(E);
  return invalidType();
}

Type *Typer::genericType(const Expr *E) {
  Type *T = dispatch(*this, E);
  record({Mode::Type, T, {}, E});
  return T;
}

Type *Typer::type(const Expr *E) {
  static constexpr Diag<Type *> NotInstantiated{
      "cannot use generic type {0} without instantiation"};
  Type *T = genericType(E);
  if (!isGenericType(T))
    return T;
  error(E, NotInstantiated, T);
  return invalidType();
}

Type *Typer::varType(const Expr *E) {
  Type *T = type(E);
  requireVarType(*this, E, T);
  return T;
}

} // namespace glassgo::check
