//===- Substitute.cpp - Put type arguments in place of parameters ---------===//
// Substitution rebuilds a type from the leaves up and shares whatever did not
// change. It stops at defined types, replacing only their arguments: the
// instance works out its own underlying type when asked. A type declared inside
// generic code counts the enclosing type parameters among its arguments.
//===----------------------------------------------------------------------===//

#include "frontend/check/Structure.h"
#include "frontend/check/TypeContext.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"

namespace glassgo::check {
namespace {

class Substituter {
public:
  Substituter(TypeContext &Context, Substitution With)
      : Context(Context), With(With) {}

  Type *apply(Type *T);

private:
  Term apply(Term Old) { return {apply(Old.T), Old.Tilde}; }
  template <typename Member>
    requires std::is_base_of_v<Object, Member>
  Member *apply(Member *Old) {
    return with(Old, Old->type(),
                [](Member *New, Type *T) { New->setType(T); });
  }

  /// Old, or a copy that Set has given a new Part.
  template <typename Whole, typename Setter>
  Whole *with(Whole *Old, Type *Part, Setter Set) {
    Type *NewPart = apply(Part);
    if (NewPart == Part)
      return Old;
    auto *New = Context.make<Whole>(*Old);
    Set(New, NewPart);
    return New;
  }
  template <typename Container> Container *withElem(Container *Old) {
    return with(Old, Old->Elem, [](Container *New, Type *T) { New->Elem = T; });
  }

  /// Replaces List, and says so, if any item changes.
  template <typename Item> bool update(ArrayRef<Item> &List) {
    SmallVector<Item, 8> New;
    for (Item Old : List)
      New.push_back(apply(Old));
    if (llvm::equal(List, New))
      return false;
    List = Context.save(New);
    return true;
  }

  Type *applyToSignature(Signature *Old);
  Type *applyToInterface(Interface *Old);
  Type *applyToAlias(Alias *Old);

  TypeContext &Context;
  Substitution With;
};

} // namespace

Type *Substituter::applyToSignature(Signature *Old) {
  Signature New = *Old;
  bool ParamsChanged = update(New.Params);
  bool ResultsChanged = update(New.Results);
  return ParamsChanged || ResultsChanged ? Context.make<Signature>(New) : Old;
}

Type *Substituter::applyToInterface(Interface *Old) {
  Interface New(Context);
  New.Declared = Old->Declared;
  New.Embedded = Old->Embedded;
  New.Implicit = Old->Implicit;
  bool MethodsChanged = update(New.Declared);
  bool EmbeddedChanged = update(New.Embedded);
  return MethodsChanged || EmbeddedChanged ? Context.make<Interface>(New) : Old;
}

Type *Substituter::applyToAlias(Alias *Old) {
  if (Old->Obj->isPackageLevel() || !Old->Obj->Pkg) {
    Alias New(Old->Obj);
    New.TypeArgs = Old->TypeArgs;
    return update(New.TypeArgs) ? Context.make<Alias>(New) : Old;
  }
  // A local alias may mention parameters that its name does not show.
  Type *Target = unalias(Old);
  Type *New = isa<Alias>(Target) ? Target : apply(Target);
  return New == Target ? Old : New;
}

Type *Substituter::apply(Type *T) {
  switch (T->kind()) {
  case Type::Kind::Basic:
    return T;
  case Type::Kind::TypeParam: {
    size_t Index = llvm::find(With.Params, T) - With.Params.begin();
    return Index < With.Args.size() && With.Args[Index] ? With.Args[Index] : T;
  }
  case Type::Kind::Array:
    return withElem(cast<Array>(T));
  case Type::Kind::Slice:
    return withElem(cast<Slice>(T));
  case Type::Kind::Pointer:
    return withElem(cast<Pointer>(T));
  case Type::Kind::Chan:
    return withElem(cast<Chan>(T));
  case Type::Kind::Map:
    return with(withElem(cast<Map>(T)), cast<Map>(T)->Key,
                [](Map *New, Type *Key) { New->Key = Key; });
  case Type::Kind::Struct: {
    ArrayRef<Var *> Fields = cast<Struct>(T)->Fields;
    return update(Fields) ? Context.make<Struct>(Fields) : T;
  }
  case Type::Kind::Tuple: {
    ArrayRef<Type *> Elems = cast<Tuple>(T)->Elems;
    return update(Elems) ? Context.make<Tuple>(Elems) : T;
  }
  case Type::Kind::Union: {
    ArrayRef<Term> Terms = cast<Union>(T)->Terms;
    return update(Terms) ? Context.make<Union>(Terms) : T;
  }
  case Type::Kind::Signature:
    return applyToSignature(cast<Signature>(T));
  case Type::Kind::Interface:
    return applyToInterface(cast<Interface>(T));
  case Type::Kind::Alias:
    return applyToAlias(cast<Alias>(T));
  case Type::Kind::Named: {
    auto *N = cast<Named>(T);
    ArrayRef<Type *> Outer = N->OuterArgs, Own = N->TypeArgs;
    bool OuterChanged = update(Outer);
    bool OwnChanged = update(Own);
    return OuterChanged || OwnChanged
               ? Context.instantiate(N->Origin, Outer, Own)
               : T;
  }
  }
  llvm_unreachable("unknown kind of type");
}

Type *TypeContext::substitute(Type *T, Substitution With) {
  return With.Params.empty() ? T : Substituter(*this, With).apply(T);
}

Named *TypeContext::instantiate(Named *Origin, ArrayRef<Type *> OuterArgs,
                                ArrayRef<Type *> TypeArgs) {
  Named Wanted(*this, Origin->Obj);
  Wanted.Origin = Origin;
  Wanted.OuterArgs = OuterArgs;
  Wanted.TypeArgs = TypeArgs;
  if (spelledAlike(Origin, &Wanted))
    return Origin;
  uint64_t Hash = hashType(&Wanted);
  for (Named *Known : Instances.lookup(Hash))
    if (spelledAlike(Known, &Wanted))
      return Known;
  countInstance(Origin->Obj, InstanceCounts[Origin]);
  Wanted.OuterArgs = save(OuterArgs);
  Wanted.TypeArgs = save(TypeArgs);
  return Instances[Hash].emplace_back(make<Named>(Wanted));
}

Signature *TypeContext::instantiate(Signature *Generic,
                                    ArrayRef<Type *> TypeArgs) {
  Type *Instance = substitute(Generic, {Generic->TypeParams, TypeArgs});
  auto *Sig = make<Signature>(*cast<Signature>(Instance));
  Sig->TypeParams = {};
  return Sig;
}

} // namespace glassgo::check
