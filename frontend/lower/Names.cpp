//===- Names.cpp - What the linker and reflect call things ----------------===//

#include "frontend/lower/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

using namespace glassgo;
using namespace glassgo::lower;

/// Nested types can double in length at each level. A longer symbol is cut, and
/// ends in a hash of the whole.
static constexpr size_t MaxTypeSymbol = 2000;
/// reflect's name for a type must be whole, so a longer one is an error.
static constexpr unsigned MaxNameMegabytes = 4;

std::string lower::qualify(StringRef Path, const llvm::Twine &Name) {
  // A dot in the last element would be taken for the end of the path.
  size_t Last = Path.rfind('/') + 1;
  std::string Symbol(Path.take_front(Last));
  for (char C : Path.drop_front(Last))
    Symbol += C == '.' ? "%2e" : StringRef(&C, 1);
  return (Symbol + "." + Name).str();
}

namespace {

/// Writes one type. A symbol names packages by path and tells local types
/// apart; reflect names them by name and does not.
class Speller {
public:
  Speller(TypeTable &Types, bool IsSymbol) : Types(Types), IsSymbol(IsSymbol) {}

  void type(check::Type *T) {
    if (auto *Basic = dyn_cast<check::Basic>(T)) {
      bool IsUnsafe = Basic->Which == check::BasicKind::UnsafePointer;
      Text += IsUnsafe ? "unsafe.Pointer" : Basic->Name;
    } else if (auto *Named = dyn_cast<check::Named>(T)) {
      named(Named);
    } else if (auto *Pointer = dyn_cast<check::Pointer>(T)) {
      part("*", Pointer->Elem);
    } else if (auto *Slice = dyn_cast<check::Slice>(T)) {
      part("[]", Slice->Elem);
    } else if (auto *Array = dyn_cast<check::Array>(T)) {
      part("[" + std::to_string(Array->Len) + "]", Array->Elem);
    } else if (auto *Map = dyn_cast<check::Map>(T)) {
      part("map[", Map->Key);
      part("]", Map->Elem);
    } else if (auto *Chan = dyn_cast<check::Chan>(T)) {
      channel(Chan);
    } else if (auto *Signature = dyn_cast<check::Signature>(T)) {
      Text += "func";
      signature(Signature);
    } else if (auto *Struct = dyn_cast<check::Struct>(T)) {
      braced("struct", Struct->Fields, [&](check::Var *F) { field(F); });
    } else {
      braced("interface", cast<check::Interface>(T)->methods(),
             [&](check::Func *Method) {
               Text += Method->isExported() ? Method->Name : qualified(Method);
               signature(Method->signature());
             });
    }
  }

  std::string Text;

private:
  void part(StringRef Prefix, check::Type *T) {
    static constexpr syntax::Diag<unsigned, std::string> TooLong{
        "type name too long (>{0}MB): {1}..."};
    Text += Prefix;
    if (IsSymbol)
      Text += Types.get(T)->symbol();
    else
      type(Types.get(T)->source());
    if (!IsSymbol && Text.size() > MaxNameMegabytes << 20)
      Types.giveUp(TooLong(MaxNameMegabytes, Text.substr(0, 60)));
  }

  std::string qualified(const check::Object *Obj) {
    if (!Obj->Pkg)
      return Obj->Name.str();
    return IsSymbol ? qualify(Obj->Pkg->Path, Obj->Name)
                    : (Obj->Pkg->Name + "." + Obj->Name).str();
  }

  void named(check::Named *Named) {
    Text += qualified(Named->Obj);
    std::string Outer = typeArgumentsSymbol(Types, Named->OuterArgs);
    std::string Own = typeArgumentsSymbol(Types, Named->TypeArgs);
    if (!Outer.empty() && !Own.empty()) {
      Outer.pop_back();
      Own[0] = ';';
    }
    Text += Outer + Own;
    if (IsSymbol && Named->Obj->Serial)
      Text += "·" + std::to_string(Named->Obj->Serial);
  }

  void channel(check::Chan *Chan) {
    if (Chan->Dir != check::ChanDir::Both)
      return part(Chan->Dir == check::ChanDir::Send ? "chan<- " : "<-chan ",
                  Chan->Elem);
    auto *Inner = check::as<check::Chan>(Chan->Elem);
    if (!Inner || Inner->Dir != check::ChanDir::Recv)
      return part("chan ", Chan->Elem);
    part("chan (", Inner);
    Text += ")";
  }

  void tuple(ArrayRef<check::Var *> Vars, bool IsVariadic) {
    Text += "(";
    llvm::ListSeparator Comma;
    for (auto [I, V] : llvm::enumerate(Vars)) {
      Text += StringRef(Comma);
      if (IsVariadic && I + 1 == Vars.size())
        part("...", check::under<check::Slice>(V->type())->Elem);
      else
        part("", V->type());
    }
    Text += ")";
  }

  void signature(check::Signature *Signature) {
    tuple(Signature->Params, Signature->Variadic);
    if (Signature->Results.size() == 1) {
      part(" ", Signature->Results[0]->type());
    } else if (!Signature->Results.empty()) {
      Text += " ";
      tuple(Signature->Results, false);
    }
  }

  /// Whether an embedded field's type says all there is to say of its name.
  bool isNamedByType(check::Var *Field) {
    check::Type *T = check::unalias(Field->type());
    if (auto *Pointer = dyn_cast<check::Pointer>(T))
      T = check::unalias(Pointer->Elem);
    auto *Named = dyn_cast<check::Named>(T);
    return Named && Named->TypeArgs.empty() &&
           Named->Obj->isCalled(Field->Name, Field->Pkg);
  }

  void field(check::Var *Field) {
    if (!Field->IsEmbedded || (IsSymbol && !isNamedByType(Field))) {
      Text += IsSymbol && !Field->isExported() ? qualified(Field)
                                               : Field->Name.str();
      Text += Field->IsEmbedded ? " = " : " ";
    }
    part("", Field->type());
    if (!Field->Tag.empty())
      Text += " " + syntax::quote(Field->Tag);
  }

  template <class Member, class Writer>
  void braced(StringRef Keyword, ArrayRef<Member> Members, Writer Write) {
    Text += Keyword;
    Text += Members.empty() ? " {" : " { ";
    llvm::interleave(Members, Write, [&] { Text += "; "; });
    Text += Members.empty() ? "}" : " }";
  }

  TypeTable &Types;
  bool IsSymbol;
};

} // namespace

std::string lower::typeArgumentsSymbol(TypeTable &Types,
                                       ArrayRef<check::Type *> Args) {
  std::string Text;
  for (check::Type *Arg : Args)
    (Text += Text.empty() ? "[" : ",") += Types.get(Arg)->symbol();
  return Text.empty() ? Text : Text + "]";
}

std::string lower::typeSymbol(TypeTable &Types, check::Type *T) {
  Speller Symbol(Types, /*IsSymbol=*/true);
  Symbol.type(T);
  if (Symbol.Text.size() <= MaxTypeSymbol)
    return std::move(Symbol.Text);
  auto Hash = llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(Symbol.Text));
  return Symbol.Text.substr(0, MaxTypeSymbol / 2) + "..." + llvm::toHex(Hash);
}

std::string lower::methodSymbol(GoType *Receiver, const check::Func *Method) {
  bool IsPointer = Receiver->is(abi::Kind::Pointer) && !Receiver->named();
  GoType *Base = IsPointer ? Receiver->elem() : Receiver;
  const check::Package *Home =
      Base->named() ? Base->named()->Obj->Pkg : nullptr;
  std::string Prefix = Home ? qualify(Home->Path, "") : "go:";
  StringRef Type = Base->symbol();
  Type.consume_front(Prefix);
  // Embedding can give a type unexported methods of one name from two packages.
  std::string Name = Method->isExported() || Method->Pkg == Home
                         ? Method->Name.str()
                         : qualify(Method->Pkg->Path, Method->Name);
  return Prefix + (IsPointer ? "(*" + Type.str() + ")" : Type.str()) + "." +
         Name;
}

std::string lower::reflectName(TypeTable &Types, GoType *T) {
  Speller Name(Types, /*IsSymbol=*/false);
  Name.type(T->source());
  return std::move(Name.Text);
}
