//===- Signatures.cpp - Parameters, results and receivers -----------------===//
// Parameters are not visible in each other's types, so they are declared, which
// finds repeated names, only after all the types have been checked.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"

namespace glassgo::check {

static Var *createParam(Typer &C, const syntax::Field *Field, Type *T,
                        const char *Role) {
  Var *Param =
      Field->Ident
          ? C.create<Var>(Field->Ident, T)
          : C.Types.make<Var>(Object::Identity{"", &C.Pkg, Field->pos()}, T);
  Param->Role = Role;
  return Param;
}

/// Variadic is null where `...` is not allowed.
static ArrayRef<Var *> checkParams(Typer &C, ArrayRef<syntax::Field *> Fields,
                                   bool *Variadic) {
  SmallVector<Var *, 8> Params;
  const Expr *SharedSyntax = nullptr;
  Type *T = nullptr;
  for (const syntax::Field *Field : Fields) {
    auto *Dots = dyn_cast<syntax::DotsType>(Field->Type);
    if (Dots && Variadic && Field == Fields.back()) {
      T = C.Types.make<Slice>(C.varType(Dots->Element));
      C.record({Mode::Type, T, {}, Dots});
      *Variadic = true;
    } else if (std::exchange(SharedSyntax, Field->Type) != Field->Type) {
      // The parser has reported any other dots.
      T = C.varType(Dots ? Dots->Element : Field->Type);
    }
    Params.push_back(
        createParam(C, Field, T, Variadic ? "parameter" : "result variable"));
  }
  return C.Types.save(Params);
}

static void fillSignature(Typer &C, const syntax::FuncType *E, Signature *Sig) {
  Sig->Params = checkParams(C, E->Params, &Sig->Variadic);
  Sig->Results = checkParams(C, E->Results, nullptr);
  if (Sig->Recv)
    C.declare(Sig->Recv);
  for (Var *Param : llvm::concat<Var *const>(Sig->Params, Sig->Results))
    C.declare(Param);
}

Signature *checkFuncType(Typer &C, const syntax::FuncType *E) {
  Scopes::Block Params(C.Locals);
  auto *Sig = C.Types.make<Signature>();
  fillSignature(C, E, Sig);
  return Sig;
}

static void verifyReceiver(const Reporter &Report, const Expr *At, Var *Recv) {
  static constexpr Diag<Type *> NonLocalReceiver{
      "cannot define new methods on non-local type {0}"};
  static constexpr Diag<Type *, StringRef> BadReceiver{
      "invalid receiver type {0}{1}"};
  Type *Base = withoutPointer(Recv->type());
  auto *Defined = as<Named>(Base);
  if (!isValid(Base))
    return;
  if (as<Basic>(Base) || (Defined && Defined->Obj->Pkg != Recv->Pkg))
    Report.error(At, NonLocalReceiver, Base);
  else if (!Defined)
    Report.error(At, BadReceiver, Recv->type(), "");
  else if (is(Base, BasicKind::UnsafePointer))
    Report.error(At, BadReceiver, Base, " (unsafe.Pointer)");
  else if (isa<Pointer, Interface>(underlying(Base)))
    Report.error(At, BadReceiver, Base, " (pointer or interface type)");
}

static Type *plainReceiver(Typer &C, const Expr *Written, const Expr *Base) {
  static constexpr Diag<Type *> OfInstance{
      "cannot define new methods on instantiated type {0}"};
  Type *T = C.varType(Written);
  Type *Step = T;
  while (isa<Pointer>(Step) || (isa<Alias>(Step) && cast<Alias>(Step)->Target &&
                                cast<Alias>(Step)->TypeArgs.empty()))
    Step = isa<Pointer>(Step) ? cast<Pointer>(Step)->Elem
                              : cast<Alias>(Step)->Target;
  auto *Defined = dyn_cast<Named>(Step);
  auto *Aliased = dyn_cast<Alias>(Step);
  if ((Defined && !Defined->TypeArgs.empty()) ||
      (Aliased && !Aliased->TypeArgs.empty()))
    return C.error(Base, OfInstance, Step).T;
  return T;
}

/// `func (T[A, B]) ...` declares A and B, with the constraints that T gives.
static Type *genericReceiver(Typer &C, const ReceiverSyntax &Parts,
                             Signature *Sig) {
  static constexpr Diag<> TypeInstantiation{"type instantiation"};
  static constexpr Diag<const Expr *> NotAName{
      "receiver type parameter {0} must be an identifier"};
  static constexpr Diag<Type *> NotGeneric{"{0} is not a generic type"};
  static constexpr Diag<Type *> OfAlias{
      "cannot define new methods on generic alias type {0}"};
  static constexpr Diag<StringRef, int64_t> WrongCount{
      "receiver declares {0}, but receiver base type declares {1}"};
  Type *Base = C.genericType(Parts.Base);
  SmallVector<TypeParam *, 4> Params;
  for (const Expr *Written : Parts.Params) {
    if (!isa<Name, syntax::BadExpr>(Written))
      C.error(Written, NotAName, Written);
    Name Blank{syntax::NodeOf<syntax::Kind::Name, Expr>(Written->pos()), "_"};
    auto *Ident = dyn_cast<Name>(Written);
    Params.push_back(declareTypeParam(
        C, Ident ? Ident : C.Types.make<Name>(Blank), Params.size()));
    Params.back()->Constraint = invalidType();
  }
  C.TypeParams = Sig->RecvTypeParams = C.Types.save(Params);

  ArrayRef<TypeParam *> Declared = typeParamsOf(Base);
  if (!isValid(Base))
    return Base;
  if (Declared.empty() || isa<Alias>(Base))
    return C.error(Parts.Base, Declared.empty() ? NotGeneric : OfAlias, Base).T;
  if (Declared.size() != Params.size())
    return C
        .error(Parts.Base, WrongCount, counted(Params.size(), "type parameter"),
               Declared.size())
        .T;
  C.require(18, Parts.Base, TypeInstantiation);

  SmallVector<Type *, 4> Args(Params.begin(), Params.end());
  for (auto [Own, Original] : llvm::zip(Params, Declared)) {
    C.Pkg.DeclaredParams[Own] = Original;
    if (Original->Constraint)
      Own->Constraint =
          C.Types.substitute(Original->Constraint, {Declared, Args});
  }
  Type *T = C.Types.instantiate(cast<Named>(Base), {}, Args);
  return Parts.IsPointer ? C.Types.make<Pointer>(T) : T;
}

static void checkReceiver(Typer &C, const syntax::Field *Field,
                          Signature *Sig) {
  ReceiverSyntax Parts(Field->Type);
  Type *T = Parts.Params.empty() ? plainReceiver(C, Field->Type, Parts.Base)
                                 : genericReceiver(C, Parts, Sig);
  C.record({Mode::Type, T, {}, Field->Type});
  Sig->Recv = createParam(C, Field, T, "receiver");
  C.later([At = Parts.Base, Recv = Sig->Recv](const Reporter &Report) {
    verifyReceiver(Report, At, Recv);
  });
}

/// The rules for functions that are special by name or for having no body.
static void checkSpecialFunction(Typer &C, Func *Obj) {
  static constexpr Diag<StringRef> GenericEntry{
      "func {0} must have no type parameters"};
  static constexpr Diag<StringRef> EntryWithParams{
      "func {0} must have no arguments and no return values"};
  static constexpr Diag<> InitWithoutBody{"func init must have a body"};
  static constexpr Diag<> GenericWithoutBody{
      "generic function is missing function body"};
  static constexpr Diag<> TypeParameter{"type parameter"};
  const syntax::FuncDecl *Decl = Obj->declaration();
  bool IsInit = !Decl->Receiver && Obj->Name == "init";
  bool IsEntry = IsInit || (!Decl->Receiver && Obj->Name == "main" &&
                            C.Pkg.Name == "main");
  if (!Decl->TypeParams.empty()) {
    if (IsEntry)
      C.error(Decl->TypeParams.front(), GenericEntry, Obj->Name);
    else
      C.require(18, Decl->TypeParams.front(), TypeParameter);
    if (!Decl->hasBody())
      C.error(Decl->pos(), GenericWithoutBody);
  }
  if (IsEntry && (!Decl->Type->Params.empty() || !Decl->Type->Results.empty()))
    C.error(Obj, EntryWithParams, Obj->Name);
  if (IsInit && !Decl->hasBody())
    C.error(Obj, InitWithoutBody);
}

void defineFunc(Typer &C, Func *Obj) {
  const syntax::FuncDecl *Decl = Obj->declaration();
  auto *Sig = C.Types.make<Signature>();
  Obj->setType(Sig);
  Scopes::Block Params(C.Locals);
  if (Decl->Receiver)
    checkReceiver(C, Decl->Receiver, Sig);
  if (!Decl->TypeParams.empty())
    declareTypeParams(C, Decl->TypeParams, Sig->TypeParams);
  fillSignature(C, Decl->Type, Sig);
  checkSpecialFunction(C, Obj);
}

} // namespace glassgo::check
