//===- Types.cpp - Basic types, and what lies under a name ----------------===//
// A defined type starts as a bare name. Its underlying type comes from its
// definition, which the resolver checks on demand; an instance's comes from its
// origin's by substitution, one level at a time, so recursive generic types
// unfold only as far as someone looks.
//===----------------------------------------------------------------------===//

#include "frontend/check/Structure.h"
#include "frontend/check/TypeContext.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace glassgo::check {

Basic *basic(BasicKind Which) {
  using K = BasicKind;
  static constinit Basic Table[] = {
      {K::Invalid, 0, 0, "invalid type"},
      {K::Bool, Boolean, 1, "bool"},
      {K::Int, Signed, 8, "int"},
      {K::Int8, Signed, 1, "int8"},
      {K::Int16, Signed, 2, "int16"},
      {K::Int32, Signed, 4, "int32"},
      {K::Int64, Signed, 8, "int64"},
      {K::Uint, Unsigned, 8, "uint"},
      {K::Uint8, Unsigned, 1, "uint8"},
      {K::Uint16, Unsigned, 2, "uint16"},
      {K::Uint32, Unsigned, 4, "uint32"},
      {K::Uint64, Unsigned, 8, "uint64"},
      {K::Uintptr, Unsigned, 8, "uintptr"},
      {K::Float32, Floating, 4, "float32"},
      {K::Float64, Floating, 8, "float64"},
      {K::Complex64, Complex, 8, "complex64"},
      {K::Complex128, Complex, 16, "complex128"},
      {K::String, Text, 16, "string"},
      {K::UnsafePointer, 0, 8, "unsafe.Pointer"},
      {K::UntypedBool, Untyped | Boolean, 0, "untyped bool"},
      {K::UntypedInt, Untyped | Signed, 0, "untyped int"},
      {K::UntypedRune, Untyped | Signed, 0, "untyped rune"},
      {K::UntypedFloat, Untyped | Floating, 0, "untyped float"},
      {K::UntypedComplex, Untyped | Complex, 0, "untyped complex"},
      {K::UntypedString, Untyped | Text, 0, "untyped string"},
      {K::UntypedNil, Untyped, 0, "untyped nil"},
  };
  return &Table[unsigned(Which)];
}

Basic *byteType() {
  static constinit Basic Byte(BasicKind::Uint8, Unsigned, 1, "byte");
  return &Byte;
}

Basic *runeType() {
  static constinit Basic Rune(BasicKind::Int32, Signed, 4, "rune");
  return &Rune;
}

Type *defaultType(Type *T) {
  if (!isUntyped(T))
    return T;
  switch (cast<Basic>(T)->Which) {
  case BasicKind::UntypedBool:
    return basic(BasicKind::Bool);
  case BasicKind::UntypedInt:
    return basic(BasicKind::Int);
  case BasicKind::UntypedRune:
    return runeType();
  case BasicKind::UntypedFloat:
    return basic(BasicKind::Float64);
  case BasicKind::UntypedComplex:
    return basic(BasicKind::Complex128);
  case BasicKind::UntypedString:
    return basic(BasicKind::String);
  default:
    return T;
  }
}

bool is(Type *T, unsigned Traits) {
  auto *B = under<Basic>(T);
  return B && (B->Is & Traits);
}

bool is(Type *T, BasicKind Which) {
  auto *B = under<Basic>(T);
  return B && B->Which == Which;
}

Type *unalias(Type *T) {
  while (auto *A = dyn_cast<Alias>(T)) {
    if (!A->Target) {
      auto *Origin = dyn_cast<Alias>(A->Obj->type());
      if (!Origin)
        return invalidType();
      if (!Origin->Target)
        break;
      A->Target = A->Obj->Pkg->Context.substitute(
          Origin->Target, {Origin->TypeParams, A->TypeArgs});
    }
    T = A->Target;
  }
  return T;
}

Type *underlying(Type *T) {
  T = unalias(T);
  if (auto *N = dyn_cast<Named>(T))
    return N->underlying();
  if (auto *Param = dyn_cast<TypeParam>(T))
    return Param->bound();
  if (auto *Unfinished = dyn_cast<Alias>(T)) {
    Unfinished->Obj->Pkg->Context.Declarations.resolve(Unfinished->Obj);
    return invalidType();
  }
  return T;
}

Type *Named::underlying() {
  if (!Origin->Definition)
    Context.Declarations.resolve(Obj);
  // A definition turns invalid when it is found to contain itself.
  if (!Origin->Definition || Origin->Definition == invalidType() || IsUnfolding)
    return invalidType();
  if (Underlying)
    return Underlying;

  llvm::SaveAndRestore Guard(IsUnfolding, true);
  if (Origin == this)
    return Underlying = check::underlying(Definition);
  SmallVector<TypeParam *> Params(Obj->OuterParams);
  SmallVector<Type *> Args(OuterArgs);
  llvm::append_range(Params, Origin->TypeParams);
  llvm::append_range(Args, TypeArgs);
  return Underlying = Context.substitute(Origin->underlying(), {Params, Args});
}

ArrayRef<Func *> Named::methods() {
  if (Origin == this)
    return Obj->Methods;
  if (InstanceMethods.size() != Obj->Methods.size()) {
    SmallVector<Func *> Methods;
    for (Func *Generic : Obj->Methods) {
      auto *Method = Context.make<Func>(
          Object::Identity{Generic->Name, Generic->Pkg, Generic->At});
      Method->Origin = Generic;
      Method->Instance = this;
      Method->HasPointerReceiver = Generic->HasPointerReceiver;
      Methods.push_back(Method);
    }
    InstanceMethods = Context.save(Methods);
  }
  return InstanceMethods;
}

void Object::resolve() {
  TypeContext &Context = Pkg->Context;
  auto *Method = dyn_cast<Func>(this);
  if (!Method || !Method->Instance)
    return Context.Declarations.resolve(this);

  Signature *Generic = Method->Origin->signature();
  Substitution With{Generic->RecvTypeParams, Method->Instance->TypeArgs};
  if (With.Params.size() != With.Args.size())
    With = {}; // The receiver has been reported.
  auto *Sig = Context.make<Signature>(
      *cast<Signature>(Context.substitute(Generic, With)));
  Type *Receiver = Method->Instance;
  if (Method->HasPointerReceiver)
    Receiver = Context.make<Pointer>(Receiver);
  Sig->Recv = Context.make<Var>(Identity{"", Pkg, At}, Receiver);
  Sig->RecvTypeParams = {};
  TheType = Sig;
}

Interface *TypeParam::bound() {
  if (!Constraint)
    return Context.emptyInterface();
  Type *Under = check::underlying(Constraint);
  if (auto *Bound = dyn_cast<Interface>(Under))
    return Bound;
  if (!isValid(Under))
    return Context.emptyInterface();
  Constraint = Context.implicitInterface(Constraint);
  return cast<Interface>(Constraint);
}

Interface *TypeContext::implicitInterface(Type *Element) {
  auto *Iface = make<Interface>(*this);
  Iface->Implicit = true;
  Iface->Embedded = save(ArrayRef(Element));
  return Iface;
}

ArrayRef<TypeParam *> typeParamsOf(Type *T) {
  if (auto *A = dyn_cast<Alias>(T))
    return A->TypeParams;
  if (auto *N = dyn_cast<Named>(T))
    return N->TypeParams;
  return {};
}

bool isGenericType(Type *T) { return !typeParamsOf(T).empty(); }

} // namespace glassgo::check
