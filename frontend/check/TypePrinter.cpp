//===- TypePrinter.cpp - Types as messages show them ----------------------===//

#include "frontend/check/Structure.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace glassgo::check {
namespace {

class TypePrinter {
public:
  TypePrinter(llvm::raw_ostream &OS, const Package *From)
      : OS(OS), From(From) {}
  void print(Type *T);

private:
  template <typename Range, typename Printer>
  void list(const Range &Items, StringRef Separator, Printer Print) {
    llvm::interleave(Items, OS, Print, Separator);
  }
  void types(ArrayRef<Type *> Types) {
    list(Types, ", ", [&](Type *T) { print(T); });
  }
  void name(TypeName *Obj, ArrayRef<TypeParam *> Params, ArrayRef<Type *> Args);
  void typeParams(ArrayRef<TypeParam *> Params);
  void params(ArrayRef<Var *> Params, bool Variadic);
  void signature(Signature *Sig);
  void field(Var *Field);
  void interface(Interface *Iface);
  void channel(Chan *C);

  llvm::raw_ostream &OS;
  const Package *From;
};

} // namespace

/// Whether From knows another package by the same name.
static bool isAmbiguous(const Package *Pkg, const Package *From) {
  if (!From || !From->Source)
    return false;
  return From->Name == Pkg->Name ||
         llvm::any_of(From->Source->Imports, [&](const packages::Import &I) {
           return I.Target != Pkg->Source && I.Target->Name == Pkg->Name;
         });
}

void TypePrinter::name(TypeName *Obj, ArrayRef<TypeParam *> Params,
                       ArrayRef<Type *> Args) {
  if (const Package *Pkg = Obj->Pkg; Pkg && Pkg != From)
    OS << (isAmbiguous(Pkg, From) ? syntax::quote(Pkg->Path) : Pkg->Name.str())
       << '.';
  OS << Obj->Name;
  typeParams(Params);
  if (!Args.empty()) {
    OS << '[';
    types(Args);
    OS << ']';
  }
}

// [K comparable, A, B any]
void TypePrinter::typeParams(ArrayRef<TypeParam *> Params) {
  for (auto [I, Param] : llvm::enumerate(Params)) {
    bool IsLast = I + 1 == Params.size();
    OS << (I ? ", " : "[") << Param->Obj->Name;
    if (Param->Constraint &&
        (IsLast || Params[I + 1]->Constraint != Param->Constraint)) {
      OS << ' ';
      print(Param->Constraint);
    }
    OS << (IsLast ? "]" : "");
  }
}

void TypePrinter::params(ArrayRef<Var *> Params, bool Variadic) {
  OS << '(';
  list(Params, ", ", [&](Var *Param) {
    OS << Param->Name << (Param->Name.empty() ? "" : " ");
    auto *Rest = dyn_cast<Slice>(Param->type());
    bool HasDots = Variadic && Param == Params.back() && Rest;
    OS << (HasDots ? "..." : "");
    print(HasDots ? Rest->Elem : Param->type());
  });
  OS << ')';
}

void TypePrinter::signature(Signature *Sig) {
  typeParams(Sig->TypeParams);
  params(Sig->Params, Sig->Variadic);
  if (Sig->Results.empty())
    return;
  OS << ' ';
  if (Sig->Results.size() == 1 && Sig->Results[0]->Name.empty())
    print(Sig->Results[0]->type());
  else
    params(Sig->Results, false);
}

void TypePrinter::field(Var *Field) {
  if (!Field->IsEmbedded)
    OS << Field->Name << ' ';
  print(Field->type());
  if (!Field->Tag.empty())
    OS << ' ' << syntax::quote(Field->Tag);
}

void TypePrinter::interface(Interface *Iface) {
  if (Iface->Implicit)
    return print(Iface->Embedded.front());
  OS << "interface{" << (Iface->IsComparable ? "comparable" : "");
  llvm::ListSeparator Separator("; ");
  for (Func *Method : Iface->Declared) {
    OS << Separator << Method->Name;
    signature(Method->signature());
  }
  for (Type *Element : Iface->Embedded) {
    OS << Separator;
    print(Element);
  }
  OS << '}';
}

void TypePrinter::channel(Chan *C) {
  auto *Inner = dyn_cast<Chan>(C->Elem);
  bool Parens = C->Dir == ChanDir::Both && Inner && Inner->Dir == ChanDir::Recv;
  OS << (C->Dir == ChanDir::Recv ? "<-chan" : "chan")
     << (C->Dir == ChanDir::Send ? "<- " : " ") << (Parens ? "(" : "");
  print(C->Elem);
  OS << (Parens ? ")" : "");
}

void TypePrinter::print(Type *T) {
  switch (T->kind()) {
  case Type::Kind::Basic:
    OS << cast<Basic>(T)->Name;
    return;
  case Type::Kind::Array:
    OS << '[' << cast<Array>(T)->Len << ']';
    return print(cast<Array>(T)->Elem);
  case Type::Kind::Slice:
    OS << "[]";
    return print(cast<Slice>(T)->Elem);
  case Type::Kind::Pointer:
    OS << '*';
    return print(cast<Pointer>(T)->Elem);
  case Type::Kind::Map:
    OS << "map[";
    print(cast<Map>(T)->Key);
    OS << ']';
    return print(cast<Map>(T)->Elem);
  case Type::Kind::Chan:
    return channel(cast<Chan>(T));
  case Type::Kind::Struct:
    OS << "struct{";
    list(cast<Struct>(T)->Fields, "; ", [&](Var *Field) { field(Field); });
    OS << '}';
    return;
  case Type::Kind::Tuple:
    if (!cast<Tuple>(T)->Results.empty())
      return params(cast<Tuple>(T)->Results, false);
    OS << '(';
    types(cast<Tuple>(T)->Elems);
    OS << ')';
    return;
  case Type::Kind::Signature:
    OS << "func";
    return signature(cast<Signature>(T));
  case Type::Kind::Interface:
    return interface(cast<Interface>(T));
  case Type::Kind::Union:
    return list(cast<Union>(T)->Terms, " | ", [&](Term Part) {
      OS << (Part.Tilde ? "~" : "");
      print(Part.T);
    });
  case Type::Kind::Named:
    return name(cast<Named>(T)->Obj, typeParamsOf(T), cast<Named>(T)->TypeArgs);
  case Type::Kind::Alias:
    return name(cast<Alias>(T)->Obj, typeParamsOf(T), cast<Alias>(T)->TypeArgs);
  case Type::Kind::TypeParam:
    OS << cast<TypeParam>(T)->Obj->Name;
    return;
  }
}

std::string toString(Type *T, const Package *From) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  TypePrinter(OS, From).print(T);
  return Text;
}

} // namespace glassgo::check
