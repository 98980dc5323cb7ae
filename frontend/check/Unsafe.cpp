//===- Unsafe.cpp - The functions of package unsafe -----------------------===//
// A size is a constant unless it depends on a type argument.
//===----------------------------------------------------------------------===//

#include "frontend/check/BuiltinCall.h"

namespace glassgo::check {

/// A size or an offset within X, which Measure gives if it is a constant.
static Operand measured(BuiltinCall &B, const Operand &X, Type *T,
                        llvm::function_ref<int64_t()> Measure) {
  static constexpr Diag<Operand> TooLarge{"{0} is too large"};
  Type *Result = basic(BasicKind::Uintptr);
  if (!B.C.Prog.hasFiniteSize(T))
    return {};
  if (hasVariableSize(T))
    return Operand::value(Result);
  int64_t Bytes = Measure();
  return Bytes < 0 ? B.C.error(X, TooLarge, X)
                   : Operand::constant(Result, Constant::fromInt64(Bytes));
}

static Operand checkOffsetof(BuiltinCall &B) {
  static constexpr Diag<const Expr *> NotASelector{
      "invalid argument: {0} is not a selector expression"};
  static constexpr Diag<Type *, StringRef> NoField{
      "invalid argument: {0} has no single field {1}"};
  static constexpr Diag<const Expr *> IsMethod{
      "invalid argument: {0} is a method value"};
  static constexpr Diag<Type *, StringRef> BehindPointer{
      "invalid argument: field {1} is embedded via a pointer in {0}"};
  Typer &C = B.C;
  const Expr *E = B.Call->Args.front();
  auto *Selector = dyn_cast<syntax::SelectorExpr>(unparen(E));
  if (!Selector) {
    C.discard(B.Call->Args);
    return C.error(E, NotASelector, E);
  }
  Operand X = C.value(Selector->Base);
  if (!X)
    return X;
  auto *P = under<Pointer>(X.T);
  Type *Base = P && under<Struct>(P->Elem) ? P->Elem : X.T;
  StringRef Name = Selector->Member->Text;
  Member Found = lookupMember(Base, &C.Pkg, Name);
  if (!Found.Obj)
    return C.error(X, NoField, Base, Name);
  if (isa<Func>(Found.Obj))
    return C.error(E, IsMethod, E);
  if (Found.Indirect)
    return C.error(X, BehindPointer, Base, Name);

  C.Facts.Names[Selector->Member] = Found.Obj;
  C.Facts.Selections[Selector] = {Found, Selection::Kind::Field};
  C.record({Mode::Value, Found.Obj->type(), {}, Selector});
  return measured(B, X, Base, [&] {
    int64_t Offset = 0;
    Type *Holder = Base;
    for (unsigned Index : Found.Path) {
      int64_t Step = C.Types.layout(Holder).Offsets[Index];
      if (Step < 0 || llvm::AddOverflow(Offset, Step, Offset))
        return int64_t(-1);
      Holder = under<Struct>(Holder)->Fields[Index]->type();
    }
    return Offset;
  });
}

Operand checkUnsafeCall(BuiltinCall &B) {
  static constexpr Diag<StringRef> Function{"unsafe.{0}"};
  static constexpr Diag<Operand> NotAPointer{
      "invalid argument: {0} is not a pointer"};
  static constexpr Diag<Operand> NotASlice{
      "invalid argument: {0} is not a slice"};
  Typer &C = B.C;
  BuiltinId Id = B.Callee->Id;
  if (Id == BuiltinId::Offsetof)
    return checkOffsetof(B);
  Operand &X = B.Args.front();
  if (Id == BuiltinId::Sizeof || Id == BuiltinId::Alignof) {
    if (!B.pass(X, nullptr))
      return {};
    return measured(B, X, X.T, [&] {
      return Id == BuiltinId::Sizeof ? C.Types.sizeOf(X.T)
                                     : C.Types.alignOf(X.T);
    });
  }

  C.require(Id == BuiltinId::Add || Id == BuiltinId::Slice ? 17 : 20,
            B.Call->Callee, Function, B.Callee->Name);
  auto WithLength = [&](Type *Result) {
    return checkInteger(C, B.Args[1], "length", Id == BuiltinId::Add)
               ? Operand::value(Result)
               : Operand();
  };
  Type *String = basic(BasicKind::String);
  switch (Id) {
  case BuiltinId::Add:
    return B.pass(X, basic(BasicKind::UnsafePointer))
               ? WithLength(basic(BasicKind::UnsafePointer))
               : Operand();
  case BuiltinId::Slice:
    if (auto *P = core<Pointer>(X.T))
      return WithLength(C.Types.make<Slice>(P->Elem));
    return C.error(X, NotAPointer, X);
  case BuiltinId::SliceData:
    if (auto *S = core<Slice>(X.T))
      return Operand::value(C.Types.make<Pointer>(S->Elem));
    return C.error(X, NotASlice, X);
  case BuiltinId::String:
    return B.pass(X, C.Types.make<Pointer>(byteType())) ? WithLength(String)
                                                        : Operand();
  default:
    return B.pass(X, String) ? Operand::value(C.Types.make<Pointer>(byteType()))
                             : Operand();
  }
}

} // namespace glassgo::check
