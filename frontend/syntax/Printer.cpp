//===- Printer.cpp - Expressions as error messages show them --------------===//
// The tree keeps the parentheses of expressions, so printing needs to know
// nothing of precedence. It adds only the few that types and `&` dropped.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/Printer.h"
#include "llvm/ADT/StringExtras.h"

namespace glassgo::syntax {

namespace {
class Printer {
public:
  template <typename... Parts> static std::string join(const Parts &...Each) {
    Printer P;
    P.print(Each...);
    return std::move(P.Out);
  }

private:
  template <typename... Parts> void print(const Parts &...Each) {
    (append(Each), ...);
  }
  void append(StringRef Text) { Out += Text; }
  void append(const Expr *E);
  void append(ArrayRef<Expr *> List);
  void appendEnclosedIf(bool Enclose, const Expr *E);
  void appendFields(ArrayRef<Field *> Fields, StringRef Separator);
  void appendSignature(const FuncType *Type);
  void appendInterface(const InterfaceType *Type);
  void appendChan(const ChanType *Type);

  std::string Out;
};
} // namespace

void Printer::append(ArrayRef<Expr *> List) {
  llvm::ListSeparator Comma;
  for (const Expr *E : List)
    print(StringRef(Comma), E);
}

void Printer::appendEnclosedIf(bool Enclose, const Expr *E) {
  print(Enclose ? "(" : "", E, Enclose ? ")" : "");
}

void Printer::appendFields(ArrayRef<Field *> Fields, StringRef Separator) {
  for (auto [I, F] : llvm::enumerate(Fields)) {
    bool IsLast = I + 1 == Fields.size();
    if (F->Ident && !IsLast && Fields[I + 1]->Type == F->Type) {
      print(F->Ident, ", ");
      continue;
    }
    print(F->Ident, F->Ident ? " " : "", F->Type, F->Tag ? " " : "", F->Tag,
          IsLast ? "" : Separator);
  }
}

void Printer::appendSignature(const FuncType *Type) {
  print("(");
  appendFields(Type->Params, ", ");
  print(")");
  if (Type->Results.empty())
    return;
  bool IsBare = Type->Results.size() == 1 && !Type->Results[0]->Ident;
  print(IsBare ? " " : " (");
  appendFields(Type->Results, ", ");
  print(IsBare ? "" : ")");
}

void Printer::appendInterface(const InterfaceType *Type) {
  print("interface{");
  llvm::ListSeparator Semicolon("; ");
  for (const Field *Element : Type->Elements) {
    print(StringRef(Semicolon), Element->Ident);
    if (Element->Ident)
      appendSignature(cast<FuncType>(Element->Type));
    else
      print(Element->Type);
  }
  print("}");
}

void Printer::appendChan(const ChanType *Type) {
  print(Type->Dir == ChanDir::Recv ? "<-" : "", "chan",
        Type->Dir == ChanDir::Send ? "<- " : " ");
  auto *Inner = dyn_cast<ChanType>(Type->Element);
  appendEnclosedIf(Inner && Inner->Dir == ChanDir::Recv, Type->Element);
}

/// A part that is left out is null, and prints as nothing.
void Printer::append(const Expr *E) {
  if (!E)
    return;
  if (auto *N = dyn_cast<Name>(E))
    return print(N->Text);
  if (auto *Literal = dyn_cast<BasicLit>(E))
    return print(Literal->Text);
  if (auto *Literal = dyn_cast<CompositeLit>(E))
    return print(Literal->Type, Literal->Elements.empty() ? "{}" : "{…}");
  if (auto *Pair = dyn_cast<KeyValueExpr>(E))
    return print(Pair->Key, ": ", Pair->Value);
  if (auto *Func = dyn_cast<FuncLit>(E))
    return print(Func->Type, Func->Body->Body.empty() ? " {}" : " {…}");
  if (auto *Paren = dyn_cast<ParenExpr>(E))
    return print("(", Paren->Inner, ")");
  if (auto *Selector = dyn_cast<SelectorExpr>(E))
    return print(Selector->Base, ".", Selector->Member);
  if (auto *Index = dyn_cast<IndexExpr>(E))
    return print(Index->Base, "[", Index->Indices, "]");
  if (auto *Slice = dyn_cast<SliceExpr>(E))
    return print(Slice->Base, "[", Slice->Low, ":", Slice->High,
                 Slice->Max ? ":" : "", Slice->Max, "]");
  if (auto *Assert = dyn_cast<AssertExpr>(E))
    return print(Assert->Base, ".(", Assert->Type, ")");
  if (auto *Guard = dyn_cast<TypeSwitchGuard>(E))
    return print(Guard->Binding, Guard->Binding ? " := " : "", Guard->Base,
                 ".(type)");
  if (auto *Unary = dyn_cast<UnaryExpr>(E)) {
    print(spelling(Unary->Op));
    return appendEnclosedIf(isa<BinaryExpr>(Unary->Operand), Unary->Operand);
  }
  if (auto *Binary = dyn_cast<BinaryExpr>(E))
    return print(Binary->Left, " ", spelling(Binary->Op), " ", Binary->Right);
  if (auto *Call = dyn_cast<CallExpr>(E))
    return print(Call->Callee, "(", Call->Args, Call->HasDots ? "...)" : ")");
  if (auto *Array = dyn_cast<ArrayType>(E))
    return print("[", Array->Length, Array->Length ? "]" : "...]",
                 Array->Element);
  if (auto *Slice = dyn_cast<SliceType>(E))
    return print("[]", Slice->Element);
  if (auto *Dots = dyn_cast<DotsType>(E))
    return print("...", Dots->Element);
  if (auto *Struct = dyn_cast<StructType>(E)) {
    print("struct{");
    appendFields(Struct->Fields, "; ");
    return print("}");
  }
  if (auto *Interface = dyn_cast<InterfaceType>(E))
    return appendInterface(Interface);
  if (auto *Func = dyn_cast<FuncType>(E)) {
    print("func");
    return appendSignature(Func);
  }
  if (auto *Map = dyn_cast<MapType>(E))
    return print("map[", Map->Key, "]", Map->Value);
  if (auto *Chan = dyn_cast<ChanType>(E))
    return appendChan(Chan);
  assert(isa<BadExpr>(E));
  print("<bad expr>");
}

std::string toString(const Expr *E) { return Printer::join(E); }
std::string toString(ArrayRef<Expr *> List) { return Printer::join(List); }

std::string toString(const Stmt *Simple) {
  if (auto *Send = dyn_cast<SendStmt>(Simple))
    return Printer::join(Send->Channel, " <- ", Send->Value);
  if (auto *Step = dyn_cast<IncDecStmt>(Simple))
    return Printer::join(Step->Operand, spelling(Step->Op), spelling(Step->Op));
  auto *Assign = cast<AssignStmt>(Simple);
  return Printer::join(Assign->Left, Assign->IsDefine ? " :" : " ",
                       spelling(Assign->Op), "= ", Assign->Right);
}

} // namespace glassgo::syntax
