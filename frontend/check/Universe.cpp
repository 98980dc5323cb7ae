//===- Universe.cpp - The predeclared names and package unsafe ------------===//

#include "frontend/check/Structure.h"
#include "frontend/check/TypeContext.h"
#include "llvm/ADT/Sequence.h"

namespace glassgo::check {

/// In the order of BuiltinId.
static constexpr StringRef BuiltinNames[] = {
    "append", "cap",       "clear",    "close",   "complex", "copy",
    "delete", "imag",      "len",      "make",    "max",     "min",
    "new",    "panic",     "print",    "println", "real",    "recover",
    "Add",    "Alignof",   "Offsetof", "Sizeof",  "Slice",   "SliceData",
    "String", "StringData"};

TypeContext::TypeContext(Resolver &Declarations, syntax::Diagnostics &Diags)
    : Declarations(Declarations), Diags(Diags),
      Unsafe{*this, nullptr, "unsafe", "unsafe"} {
  auto Declare = [&]<typename Kind>(StringRef Name, Type *T,
                                    Package *Pkg = nullptr) {
    auto *Obj = make<Kind>(Object::Identity{Name, Pkg}, T);
    (Pkg ? Pkg->Scope : Universe)[Name] = Obj;
    return Obj;
  };
  auto DeclareType = [&](StringRef Name, Type *T, Package *Pkg = nullptr) {
    return Declare.operator()<TypeName>(Name, T, Pkg);
  };
  auto DeclareConst = [&](StringRef Name, BasicKind Which, Constant Value) {
    Declare.operator()<Const>(Name, basic(Which))->Value = Value;
  };
  auto DefineInterface = [&](StringRef Name) {
    auto *Defined = make<Named>(*this, DeclareType(Name, nullptr));
    Defined->Obj->setType(Defined);
    Defined->Definition = make<Interface>(*this);
    return Defined;
  };

  for (unsigned Which : llvm::seq_inclusive(unsigned(BasicKind::Bool),
                                            unsigned(BasicKind::String)))
    DeclareType(basic(BasicKind(Which))->Name, basic(BasicKind(Which)));
  DeclareType("byte", byteType());
  DeclareType("rune", runeType());
  DeclareType("Pointer", basic(BasicKind::UnsafePointer), &Unsafe);

  Empty = make<Interface>(*this);
  auto *AnyAlias = make<Alias>(DeclareType("any", nullptr));
  AnyAlias->Obj->setType(AnyAlias);
  AnyAlias->Target = Empty;
  Any = AnyAlias;

  under<Interface>(DefineInterface("comparable"))->IsComparable = true;

  Error = DefineInterface("error");
  auto *Message = make<Var>(Object::Identity{}, basic(BasicKind::String));
  auto *Sig = make<Signature>();
  Sig->Results = save(ArrayRef(Message));
  auto *Method = make<Func>(Object::Identity{"Error"}, Sig);
  under<Interface>(Error)->Declared = save(ArrayRef(Method));

  DeclareConst("true", BasicKind::UntypedBool, Constant::fromBool(true));
  DeclareConst("false", BasicKind::UntypedBool, Constant::fromBool(false));
  DeclareConst("iota", BasicKind::UntypedInt, Constant::fromInt64(0));
  Declare.operator()<Nil>("nil", basic(BasicKind::UntypedNil));

  for (unsigned I : llvm::seq(std::size(BuiltinNames))) {
    Package *Pkg = BuiltinId(I) >= BuiltinId::Add ? &Unsafe : nullptr;
    Declare.operator()<Builtin>(BuiltinNames[I], invalidType(), Pkg)->Id =
        BuiltinId(I);
  }
}

} // namespace glassgo::check
