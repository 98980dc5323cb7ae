//===- Declarations.cpp - Constants, variables and types ------------------===//
// The same rules serve at package level and inside functions. The difference is
// when they run: a package-level declaration on its first use, with a Typer of
// its own, and a local one in its turn.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"
#include "frontend/syntax/Activity.h"
#include "llvm/Support/SaveAndRestore.h"

namespace glassgo::check {

static constexpr Diag<const Expr *> ExtraValue{"extra init expr {0}"};
static constexpr Diag<StringRef> MissingValue{"missing init expr for {0}"};

static size_t indexOf(ArrayRef<Name *> Names, const Object *Obj) {
  auto Precedes = [&](const Name *Ident) { return Ident->pos() < Obj->At; };
  return llvm::partition_point(Names, Precedes) - Names.begin();
}

//===--- Constants --------------------------------------------------------===//

/// The declaration that has the type and values that Decl uses.
static const syntax::ConstDecl *sourceOf(const syntax::ConstDecl *Decl) {
  return Decl->Repeats ? Decl->Repeats : Decl;
}

static void checkValueCount(Typer &C, const syntax::ConstDecl *Decl) {
  static constexpr Diag<Pos> ExtraRepeated{"extra init expr at {0}"};

  ArrayRef<Expr *> Values = sourceOf(Decl)->Values;
  size_t Count = Decl->Names.size();
  if (Count > Values.size())
    C.error(Decl->Names[Values.size()], MissingValue,
            Decl->Names[Values.size()]->Text);
  else if (Count < Values.size() && Decl->Repeats)
    C.error(Decl, ExtraRepeated, Values[Count]->pos());
  else if (Count < Values.size())
    C.error(Values[Count], ExtraValue, Values[Count]);
}

static Operand constantValue(Typer &C, const syntax::ConstDecl *Source,
                             size_t Index) {
  static constexpr Diag<Type *> BadType{"invalid constant type {0}"};
  static constexpr Diag<Operand> NotConstant{"{0} is not constant"};
  Type *T = Source->Type ? C.type(Source->Type) : nullptr;
  if (T && !is(T, ConstantType))
    return isValid(underlying(T)) ? C.error(Source->Type, BadType, T)
                                  : Operand();
  if (Index >= Source->Values.size())
    return {};
  Operand X = C.value(Source->Values[Index]);
  if (X && !X.isConstant())
    return C.error(X, NotConstant, X);
  if (T && assign(C, X, T, "constant declaration"))
    X.T = T;
  return X;
}

static void defineConst(Typer &C, Const *Obj, const syntax::ConstDecl *Decl) {
  size_t Index = indexOf(Decl->Names, Obj);
  if (Index == 0)
    checkValueCount(C, Decl);
  llvm::SaveAndRestore Iota(C.Iota, std::optional<int64_t>(Decl->Iota));
  llvm::SaveAndRestore Blame(C.Blamed, Decl->Repeats ? Obj->At : Pos());
  Operand X = constantValue(C, sourceOf(Decl), Index);
  Obj->Value = X.Value;
  Obj->setType(X ? X.T : invalidType());
}

//===--- Variables --------------------------------------------------------===//

static void initialize(Typer &C, ArrayRef<Var *> Vars,
                       ArrayRef<Expr *> Values) {
  SmallVector<Destination, 2> To;
  for (Var *V : Vars)
    To.push_back(destinationOf(V));
  if (Values.size() == 1 && Vars.size() > 1)
    return storeAll(C, To, Values, Storing::Assignment);

  for (auto [I, Each] : llvm::enumerate(To))
    store(C, I < Values.size() ? C.value(Values[I], Each) : Operand(), Each,
          "variable declaration");
  if (Values.size() < Vars.size()) {
    C.error(Vars[Values.size()], MissingValue, Vars[Values.size()]->Name);
  } else if (Values.size() > Vars.size()) {
    C.error(Values[Vars.size()], ExtraValue, Values[Vars.size()]);
    C.discard(Values.drop_front(Vars.size()));
  }
}

static void setDeclaredType(Typer &C, ArrayRef<Var *> Vars,
                            const Expr *Written) {
  Type *T = Written ? C.varType(Written) : nullptr;
  for (Var *V : Vars)
    if (!V->knownType())
      V->setType(T);
}

/// With one value each, package-level variables are declared one at a time,
/// since any of them may refer to another.
static void defineGlobal(Typer &C, Var *Obj, const syntax::VarDecl *Decl) {
  limitVariable(C, Obj);
  ArrayRef<Expr *> Values = Decl->Values;
  SmallVector<Var *, 2> Vars;
  if (Values.empty() || Values.size() == Decl->Names.size()) {
    Vars = {Obj};
    if (!Values.empty())
      Values = Values.slice(indexOf(Decl->Names, Obj), 1);
  } else {
    for (const Name *Ident : Decl->Names)
      Vars.push_back(cast<Var>(C.Facts.objectOf(Ident)));
    C.Owner = Vars.front();
  }

  Program::Declaring Underway(
      C.Prog, SmallVector<Object *, 2>(Vars.begin(), Vars.end()));
  setDeclaredType(C, Vars, Decl->Type);
  if (Values.empty()) {
    if (!Obj->knownType())
      Obj->setType(invalidType());
    return;
  }
  if (!Decl->Type || C.Pkg.IsWhole)
    return initialize(C, Vars, Values);
  // Other packages need only the type.
  C.Pkg.Later.add([&Prog = C.Prog, &File = C.File, Vars, Values] {
    Typer Resumed(Prog, File, Vars.front());
    initialize(Resumed, Vars, Values);
  });
}

//===--- Types ------------------------------------------------------------===//

/// Numbers the local types of the whole package in source order, as gc does.
static unsigned serialOf(Unit &Pkg, const syntax::TypeDecl *Decl) {
  if (Pkg.Serials.empty())
    for (const FileScope &File : Pkg.Files)
      for (const syntax::Decl *Global : File.Syntax.Decls)
        syntax::walk(Global, [&](const syntax::Node *N) {
          auto *Local = dyn_cast<syntax::TypeDecl>(N);
          if (Local && Local != Global && !Local->IsAlias)
            Pkg.Serials.try_emplace(Local, Pkg.Serials.size() + 1);
          return true;
        });
  return Pkg.Serials.lookup(Decl);
}

static void defineAlias(Typer &C, TypeName *Obj, const syntax::TypeDecl *Decl) {
  static constexpr Diag<> TypeAlias{"type alias"};
  static constexpr Diag<> GenericAlias{"generic type alias"};
  static constexpr Diag<> AliasOfOwnParam{
      "cannot use type parameter declared in alias declaration as RHS"};
  auto *T = C.Types.make<Alias>(Obj);
  Obj->setType(T);
  if (Decl->TypeParams.empty()) {
    C.require(9, Decl, TypeAlias);
  } else {
    C.require(23, Decl->TypeParams.front(), GenericAlias);
    declareTypeParams(C, Decl->TypeParams, T->TypeParams);
  }
  Type *Target = C.type(Decl->Type);
  if (llvm::is_contained(T->TypeParams, Target))
    Target = C.error(Decl->Type, AliasOfOwnParam).T;
  if (!T->Target) // It is invalid already if it is part of a cycle.
    T->Target = Target;
  C.Types.limitAlias(T);
}

static void defineNamed(Typer &C, TypeName *Obj, const syntax::TypeDecl *Decl) {
  static constexpr Diag<> TypeParameter{"type parameter"};
  static constexpr Diag<> DefinedAsParam{
      "cannot use a type parameter as RHS in type declaration"};
  if (!Obj->knownType())
    Obj->setType(C.Types.make<Named>(C.Types, Obj));
  auto *T = cast<Named>(Obj->knownType());
  if (!Obj->isPackageLevel()) {
    Obj->Serial = serialOf(C.Pkg, Decl);
    Obj->OuterParams = C.TypeParams;
    T->OuterArgs = C.Types.save(
        SmallVector<Type *, 4>(C.TypeParams.begin(), C.TypeParams.end()));
  }
  if (!Decl->TypeParams.empty()) {
    C.require(18, Decl->TypeParams.front(), TypeParameter);
    declareTypeParams(C, Decl->TypeParams, T->TypeParams);
  }
  Type *Definition = C.type(Decl->Type);
  if (isTypeParam(Definition))
    Definition = C.error(Decl->Type, DefinedAsParam).T;
  if (!T->Definition) // It is invalid already if it is part of a cycle.
    T->Definition = Definition;
}

static void defineType(Typer &C, TypeName *Obj, const syntax::TypeDecl *Decl) {
  Scopes::Block Params(C.Locals);
  if (Program::Declaring Underway(C.Prog, Obj); Decl->IsAlias)
    defineAlias(C, Obj, Decl);
  else
    defineNamed(C, Obj, Decl);
  if (C.InFunction) {
    C.Prog.hasFiniteSize(Obj->type());
    C.Postponed.run();
  }
}

//===--- Entry points -----------------------------------------------------===//

void defineObject(Program &Prog, Object *Obj) {
  syntax::Activity Checking("Checking", Prog.Diags.sources(), Obj->At);
  Typer C(Prog, Unit::of(Obj).fileOf(Obj->At), Obj);
  if (auto *Variable = dyn_cast<Var>(Obj))
    return defineGlobal(C, Variable, cast<syntax::VarDecl>(Obj->Decl));
  if (auto *Defined = dyn_cast<TypeName>(Obj))
    return defineType(C, Defined, cast<syntax::TypeDecl>(Obj->Decl));
  Program::Declaring Underway(Prog, Obj);
  if (auto *Function = dyn_cast<Func>(Obj))
    return defineFunc(C, Function);
  defineConst(C, cast<Const>(Obj), cast<syntax::ConstDecl>(Obj->Decl));
}

void declareLocals(Typer &C, const syntax::Decl *Decl,
                   SmallVectorImpl<Var *> &Variables) {
  // A type is visible in its own declaration; the others only after theirs.
  if (auto *Defined = dyn_cast<syntax::TypeDecl>(Decl)) {
    auto *Obj = C.create<TypeName>(Defined->Ident);
    C.declare(Obj);
    defineType(C, Obj, Defined);
  } else if (auto *Consts = dyn_cast<syntax::ConstDecl>(Decl)) {
    SmallVector<Const *, 2> Objects;
    for (const Name *Ident : Consts->Names)
      defineConst(C, Objects.emplace_back(C.create<Const>(Ident)), Consts);
    for (Const *Obj : Objects)
      C.declare(Obj);
  } else {
    auto *Vars = cast<syntax::VarDecl>(Decl);
    SmallVector<Var *, 2> Objects;
    for (const Name *Ident : Vars->Names)
      Objects.push_back(C.create<Var>(Ident));
    setDeclaredType(C, Objects, Vars->Type);
    if (!Vars->Values.empty())
      initialize(C, Objects, Vars->Values);
    for (Var *Obj : Objects)
      declareVariable(C, Obj, Variables);
  }
}

void declareVariable(Typer &C, Var *Obj, SmallVectorImpl<Var *> &Variables) {
  if (!Obj->knownType())
    Obj->setType(invalidType());
  if (Object *Other = C.Locals.insert(Obj))
    reportRedeclaration(C, Obj, Other);
  else if (!Obj->isBlank())
    Variables.push_back(Obj);
}

} // namespace glassgo::check
