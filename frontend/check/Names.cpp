//===- Names.cpp - What a name or a selector refers to --------------------===//

#include "frontend/check/Typer.h"
#include "frontend/syntax/Unicode.h"

namespace glassgo::check {

void reportRedeclaration(const Reporter &Report, Place At,
                         const Object *Other) {
  static constexpr Diag<StringRef, Pos> Redeclared{
      "{0} redeclared in this block\n\t{1}: other declaration of {0}"};
  Report.error(At, Redeclared, Other->Name, Other->At);
}

void Typer::declare(Object *Obj) {
  if (Object *Other = Locals.insert(Obj))
    reportRedeclaration(*this, Obj, Other);
}

Object *Typer::lookup(StringRef Name) {
  if (Object *Local = Locals.lookup(Name))
    return Local;
  if (Import *Imported = File.Names.lookup(Name))
    return Imported;
  for (Import *Dot : File.Imports) {
    if (Dot->Name != "." || !syntax::isExported(Name))
      continue;
    Prog.open(*Dot->Target);
    if (Object *Imported = Dot->Target->Scope.lookup(Name)) {
      Dot->IsUsed = true;
      return Imported;
    }
  }
  Object *Global = Pkg.Scope.lookup(Name);
  return Global ? Global : Types.predeclared(Name);
}

void Typer::mention(Object *Obj) {
  Prog.mention(Obj, InConstraint);
  if (Obj->isPackageLevel() && Obj->Pkg == &Pkg && !isa<TypeName>(Obj))
    Pkg.Mentions[Owner].insert(Obj);
}

static Operand operandOf(Typer &C, const Name *Ident, Object *Obj) {
  static constexpr Diag<StringRef> BarePackage{
      "use of package {0} not in selector"};
  static constexpr Diag<> StrayIota{
      "cannot use iota outside constant declaration"};
  C.Facts.Names[Ident] = Obj;
  C.mention(Obj);
  Type *T = Obj->type();
  switch (Obj->kind()) {
  case Object::Kind::Const:
    if (Obj->Pkg || Obj->Name != "iota")
      return isValid(T) ? Operand::constant(T, cast<Const>(Obj)->Value)
                        : Operand();
    return C.Iota ? Operand::constant(T, Constant::fromInt64(*C.Iota))
                  : C.error(Ident, StrayIota);
  case Object::Kind::Var:
    cast<Var>(Obj)->IsUsed = true;
    return isValid(T) ? Operand{Mode::Variable, T} : Operand();
  case Object::Kind::TypeName:
    return {Mode::Type, T};
  case Object::Kind::Func:
    return Operand::value(T);
  case Object::Kind::Import:
    return C.error(Ident, BarePackage, Obj->Name);
  case Object::Kind::Builtin:
    return {Mode::Builtin};
  case Object::Kind::Nil:
    return {Mode::Nil, T};
  }
  llvm_unreachable("unknown kind of object");
}

static StringRef describe(Object *Obj) {
  switch (Obj->kind()) {
  case Object::Kind::Const:
    return "constant";
  case Object::Kind::Var:
    return Obj->isPackageLevel() ? "package-level variable"
                                 : cast<Var>(Obj)->Role;
  case Object::Kind::TypeName:
    return "type";
  case Object::Kind::Func:
    return "function";
  case Object::Kind::Import:
    return "package name";
  case Object::Kind::Builtin:
    return "built-in function";
  case Object::Kind::Nil:
    return "untyped nil";
  }
  llvm_unreachable("unknown kind of object");
}

static Operand reportUndefined(Typer &C, const Name *Ident, std::string Hint) {
  static constexpr Diag<StringRef> Undefined{"undefined: {0}"};
  if (syntax::isWellFormedName(Ident->Text))
    C.report(Ident, C.text(Undefined, Ident->Text), std::move(Hint));
  return {};
}

Operand checkName(Typer &C, const Name *Ident, bool WantType) {
  static constexpr Diag<> BlankValue{"cannot use _ as value or type"};
  static constexpr Diag<StringRef> Predeclared{"predeclared {0}"};
  static constexpr Diag<StringRef, StringRef> NotAType{
      "{0} ({1}) is not a type"};
  StringRef Text = Ident->Text;
  if (Ident->isBlank())
    return C.error(Ident, BlankValue);
  Object *Obj = C.lookup(Text);
  if (!Obj)
    return reportUndefined(C, Ident, hintForName(C, Text));
  if (!Obj->Pkg && (Text == "any" || Text == "comparable") &&
      !C.require(18, Ident, Predeclared, Text))
    return {};
  if (!WantType || isa<TypeName>(Obj))
    return operandOf(C, Ident, Obj);
  if (auto *Variable = dyn_cast<Var>(Obj))
    Variable->IsUsed = true;
  return C.error(Ident, NotAType, Text, describe(Obj));
}

static Operand checkQualified(Typer &C, const syntax::SelectorExpr *E,
                              Import *Imported) {
  static constexpr Diag<const Expr *> Undefined{"undefined: {0}"};
  static constexpr Diag<const Expr *, StringRef> WrongCase{
      "undefined: {0} (but have {1})"};
  static constexpr Diag<StringRef, StringRef> NotExported{
      "name {0} not exported by package {1}"};
  C.Facts.Names[cast<Name>(E->Base)] = Imported;
  Imported->IsUsed = true;
  Package &Pkg = *Imported->Target;
  C.Prog.open(Pkg);
  StringRef Text = E->Member->Text;
  Object *Obj = Pkg.Scope.lookup(Text);
  if (Obj && Obj->isExported())
    return operandOf(C, E->Member, Obj);

  if (Obj)
    return C.error(E->Member, NotExported, Text, Pkg.Name);
  SmallVector<StringRef> Similar;
  for (auto [Other, Candidate] : Pkg.Scope)
    if (Candidate->isExported() && Other.equals_insensitive(Text))
      Similar.push_back(Other);
  if (!Similar.empty())
    return C.error(E->Member, WrongCase, E, *llvm::min_element(Similar));
  if (syntax::isWellFormedName(Text))
    C.report(E->Member, C.text(Undefined, E), hintForMember(Pkg, Text));
  return {};
}

std::string explainMissingMember(Typer &C, Type *T, StringRef Name,
                                 bool InLiteral) {
  static constexpr Diag<StringRef, Type *> UnknownField{
      "unknown field {0} in struct literal of type {1}"};
  static constexpr Diag<StringRef, Type *> NoMember{
      "type {1} has no field or method {0}"};
  static constexpr Diag<StringRef, Type *> HiddenField{
      "cannot refer to unexported field {0} in struct literal of type {1}"};
  static constexpr Diag<StringRef, StringRef> HiddenMember{
      "cannot refer to unexported {0}{1}"};
  static constexpr Diag<StringRef, StringRef, StringRef> DoesHave{
      ", but does have {0}{1}{2}"};
  std::string Text = C.text(InLiteral ? UnknownField : NoMember, Name, T);
  Member Found = lookupSimilarMember(T, Name);
  Object *Similar = Found.Obj;
  if (!Similar || (InLiteral && (!isa<Var>(Similar) || Found.Path.size() > 1)))
    return Text;

  StringRef What = InLiteral ? "" : isa<Var>(Similar) ? "field " : "method ";
  bool IsHidden = Similar->Pkg != &C.Pkg && !Similar->isExported();
  if (IsHidden && Similar->Name == Name)
    return InLiteral ? C.text(HiddenField, Name, T)
                     : C.text(HiddenMember, What, Name);
  // Another package's member is suggested only for a slip in the first letter,
  // or between two exported names.
  bool IsLikely = Similar->Pkg == &C.Pkg ||
                  Similar->Name.drop_front() == Name.drop_front() ||
                  (Similar->isExported() && syntax::isExported(Name));
  if (IsLikely)
    Text +=
        C.text(DoesHave, IsHidden ? "unexported " : "", What, Similar->Name);
  return Text;
}

static Operand reportBadSelector(Typer &C, const syntax::SelectorExpr *E,
                                 const Operand &X, const Member &Found) {
  static constexpr Diag<const Expr *> Ambiguous{"ambiguous selector {0}"};
  static constexpr Diag<Type *, StringRef> NeedsPointer{
      "invalid method expression {0}.{1} (needs pointer receiver (*{0}).{1})"};
  static constexpr Diag<Type *, StringRef> NotAddressable{
      "cannot call pointer method {1} on {0}"};
  static constexpr Diag<const Expr *, StringRef> NoAddress{
      "{1} needs an address, and {0} has none; put it in a variable first"};
  static constexpr Diag<const Expr *, StringRef> Undefined{
      "{0} undefined ({1})"};
  StringRef Text = E->Member->Text;
  if (Found.IsAmbiguous)
    return C.error(E->Member, Ambiguous, E);
  if (Found.Obj && X.Is == Mode::Type)
    return C.error(E->Member, NeedsPointer, X.T, Text);
  if (Found.Obj) {
    C.report(E->Member, C.text(NotAddressable, X.T, Text),
             C.text(NoAddress, E->Base, Text));
    return {};
  }
  if (hasInvalidEmbedding(X.T))
    return {};
  Cause Why{C};
  if (!isPointerToInterface(X.T, &Why))
    Why.Text = explainMissingMember(C, X.T, Text, false);
  C.report(E->Member, C.text(Undefined, E, Why.Text),
           hintForMember(C, X.T, Text));
  return {};
}

/// The type of `x.M` or, given the receiver's type, of `T.M`.
static Signature *methodType(Typer &C, Func *Method, Type *Receiver) {
  Signature *Declared = Method->signature();
  SmallVector<Var *> Params(Declared->Params);
  if (Receiver) {
    // Either all parameters have names or none has.
    StringRef Name;
    if (!Params.empty() && !Params.front()->Name.empty())
      Name = Declared->Recv && !Declared->Recv->Name.empty()
                 ? Declared->Recv->Name
                 : "_";
    Params.insert(Params.begin(),
                  C.Types.make<Var>(Object::Identity{Name, &C.Pkg}, Receiver));
  }
  return C.Types.make<Signature>(Receiver ? C.Types.save(Params)
                                          : Declared->Params,
                                 Declared->Results, Declared->Variadic);
}

Operand checkSelector(Typer &C, const syntax::SelectorExpr *E, bool WantType) {
  static constexpr Diag<Operand> OfBuiltin{
      "invalid use of {0} in selector expression"};
  static constexpr Diag<const Expr *> NotAType{"{0} is not a type"};
  static constexpr Diag<const Expr *, Type *, StringRef> FieldOfType{
      "{0} undefined (type {1} has no method {2})"};
  if (auto *Ident = dyn_cast<Name>(E->Base); Ident && !Ident->isBlank()) {
    Object *Obj = C.lookup(Ident->Text);
    if (!Obj)
      return reportUndefined(C, Ident, hintForQualifier(C, Ident->Text));
    if (auto *Imported = dyn_cast<Import>(Obj))
      return checkQualified(C, E, Imported);
  }

  Operand X = C.check(E->Base);
  if (X.Is == Mode::Builtin)
    return C.error(E->pos(), OfBuiltin, X);
  if (X.Is != Mode::Type)
    X = C.single(X);
  if (!X)
    return X;
  if (WantType)
    return C.error(E->Member, NotAType, E);

  Member Found = lookupMember(X.T, &C.Pkg, E->Member->Text);
  if (!Found.Obj || (Found.needsAddress() && X.Is != Mode::Variable))
    return reportBadSelector(C, E, X, Found);
  C.Facts.Names[E->Member] = Found.Obj;
  auto *Method = dyn_cast<Func>(Found.Obj);
  bool OnType = X.Is == Mode::Type;
  if (!Method) {
    if (OnType)
      return C.error(E->Member, FieldOfType, E, X.T, E->Member->Text);
    bool IsVariable = X.Is == Mode::Variable || Found.Indirect;
    C.Facts.Selections[E] = {Found, Selection::Kind::Field};
    return {IsVariable ? Mode::Variable : Mode::Value, Found.Obj->type()};
  }
  C.mention(Method->Origin);
  C.Facts.Selections[E] = {Found, OnType ? Selection::Kind::MethodExpr
                                         : Selection::Kind::MethodValue};
  return Operand::value(methodType(C, Method, OnType ? X.T : nullptr));
}

} // namespace glassgo::check
