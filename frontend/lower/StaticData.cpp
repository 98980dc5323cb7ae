//===- StaticData.cpp - Values that are known at compile time -------------===//
// A package-level variable whose value is made of constants and addresses is in
// the executable's data, so it costs nothing at start-up and the linker can
// drop it. The others are set by the package's init function, in the checker's
// order.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Body.h"
#include "frontend/lower/Descriptors.h"
#include "frontend/syntax/Activity.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;
using check::Mode;
using llvm::Constant;

/// An array with more gaps than this is cheaper to fill in at run time.
static constexpr uint64_t MaxZeroElements = 1 << 16;

static bool isAggregate(GoType *T) {
  return T->is(abi::Kind::Struct) || T->is(abi::Kind::Array);
}

/// Whether a value keeps its bits when it is converted.
static bool hasSameBits(GoType *From, GoType *To) {
  return From == To || (From->kind() == To->kind() && !To->isInterface()) ||
         (From->is(abi::Kind::Pointer) && To->is(abi::Kind::UnsafePointer));
}

bool Body::hasStaticElements(const CompositeLit *Literal, GoType *T,
                             bool Once) {
  return T->length() <= Literal->Elements.size() + MaxZeroElements &&
         llvm::all_of(elementsOf(Literal, T), [&](const Element &Each) {
           return isStatic(Each.Value, Each.Type, Once);
         });
}

bool Body::isStatic(const Expr *X, GoType *T, bool Once) {
  X = unparen(X);
  Mode Is = Info.of(X).Is;
  if (Is == Mode::Nil)
    return true;
  GoType *Own = typeOf(X);
  if (T->isInterface() && !Own->isInterface())
    return !(Own->isDirect() && isAggregate(Own)) && isStatic(X, Own, Once);
  if (Is == Mode::Constant && Own->is(check::Text) && T->is(abi::Kind::Slice))
    return Once && T->elem()->size() == 1;
  if (!hasSameBits(Own, T))
    return false;
  if (Is == Mode::Constant)
    return isPlainConstant(X);
  if (const CallExpr *Conversion = Source.asConversion(X))
    return isStatic(Conversion->Args[0], Own, Once);
  if (isa<FuncLit>(X))
    return Once;

  auto *Address = dyn_cast<UnaryExpr>(X);
  if (Address && Address->Op == Operator::And) {
    X = unparen(Address->Operand);
    if (check::Object *Target = Source.objectOf(X))
      return Target->isPackageLevel();
  }
  auto *Literal = dyn_cast<CompositeLit>(X);
  if (!Literal)
    return !Address &&
           (Untouched.contains(Source.objectOf(X)) || functionOf(X));
  if (!isAggregate(Own) && !Once)
    return false;
  if (Own->is(abi::Kind::Pointer))
    Own = Own->elem();
  if (Own->is(abi::Kind::Slice))
    Own = backingArray(Literal, Own);
  return isAggregate(Own) && hasStaticElements(Literal, Own, Once);
}

Constant *Body::staticElements(const CompositeLit *Literal, GoType *T) {
  llvm::Type *Storage = T->storage();
  if (Literal->Elements.empty())
    return Constant::getNullValue(Storage);
  std::vector<Constant *> Parts;
  if (auto *Array = dyn_cast<llvm::ArrayType>(Storage)) {
    Parts.resize(T->length(), Constant::getNullValue(Array->getElementType()));
    for (const Element &Each : elementsOf(Literal, T))
      Parts[Each.Index] = staticValue(Each.Value, Each.Type);
    return llvm::ConstantArray::get(Array, Parts);
  }
  auto *Struct = cast<llvm::StructType>(Storage);
  for (llvm::Type *Part : Struct->elements())
    Parts.push_back(Constant::getNullValue(Part));
  for (const Element &Each : elementsOf(Literal, T))
    Parts[T->fields()[Each.Index].StorageIndex] =
        staticValue(Each.Value, Each.Type);
  return llvm::ConstantStruct::get(Struct, Parts);
}

static Constant *fromWords(GoType *T, ArrayRef<Value *> All) {
  auto Parts =
      llvm::map_to_vector(All, [](Value *W) { return cast<Constant>(W); });
  if (T->is(check::Boolean))
    return llvm::ConstantInt::get(T->storage(), Parts[0]->isOneValue());
  return Parts.size() == 1 ? Parts[0] : llvm::ConstantStruct::getAnon(Parts);
}

static Constant *newSlice(Unit &U, GoType *Slice, GoType *Array,
                          Constant *Elements) {
  Value *Len =
      llvm::ConstantInt::get(Slice->words()[LenWord].Type, Array->length());
  return fromWords(Slice, {U.anonymousVariable(Array, Elements), Len, Len});
}

Constant *Body::staticLiteral(const CompositeLit *Literal, GoType *T) {
  if (T->is(abi::Kind::Pointer))
    return U.anonymousVariable(T->elem(), staticLiteral(Literal, T->elem()));
  if (!T->is(abi::Kind::Slice))
    return staticElements(Literal, T);
  GoType *Array = backingArray(Literal, T);
  return newSlice(U, T, Array, staticElements(Literal, Array));
}

Constant *Body::staticValue(const Expr *X, GoType *T) {
  X = unparen(X);
  check::ExprInfo Known = Info.of(X);
  if (Known.Is == Mode::Nil)
    return Constant::getNullValue(T->storage());
  GoType *Own = typeOf(X);
  if (T->isInterface() && !Own->isInterface()) {
    Constant *Data = staticValue(X, Own);
    if (!Own->isDirect())
      Data = Own->size() ? U.readOnly(Data, Own->align()) : U.zerobase();
    return fromWords(T, {interfaceTab(U, T, Own), Data});
  }
  if (Known.Is == Mode::Constant && T->is(abi::Kind::Slice)) {
    StringRef Text = Known.Value.stringValue();
    return newSlice(
        U, T, U.Types.arrayOf(T->elem(), Text.size()),
        llvm::ConstantDataArray::getString(U.Context, Text, /*AddNull=*/false));
  }
  if (const CallExpr *Conversion = Source.asConversion(X);
      Conversion && Known.Is != Mode::Constant)
    return staticValue(Conversion->Args[0], Own);
  auto *Address = dyn_cast<UnaryExpr>(X);
  if (auto *Literal =
          dyn_cast<CompositeLit>(Address ? unparen(Address->Operand) : X))
    return staticLiteral(Literal, Own);
  if (Constant *Copied = Untouched.lookup(Source.objectOf(X)))
    return Copied;
  // A constant, a function or a variable's address, none of which needs code.
  return fromWords(Own, operand(X).Loaded);
}

void Body::initializers() {
  RunsOnce = true;
  for (const check::Initializer &Each : U.Package.Initializers) {
    check::Var *First = Each.Vars[0];
    Activity Lowering("Lowering", U.Diags.sources(), First->At);
    U.Types.InHand = First->At;
    if (Each.Vars.size() == 1 && !First->isBlank() && !First->Linkname) {
      GoType *T = Source.typeOf(First);
      if (T->size() && isStatic(Each.Value, T, /*Once=*/true)) {
        Constant *Initial = staticValue(Each.Value, T);
        cast<llvm::GlobalVariable>(U.variable(First))
            ->setInitializer(Untouched[First] = Initial);
        continue;
      }
    }

    Emitter::Scope Temporaries(E);
    E.at(First->At);
    walk(Each.Value, [&](const Node *N) {
      if (auto *Call = dyn_cast<CallExpr>(N);
          Call && !Source.asConversion(Call))
        Untouched.clear();
      return !isa<FuncLit>(N);
    });
    Expr *Values[] = {const_cast<Expr *>(Each.Value)};
    hoistValues(Each.Vars.size(), Values);
    auto Types = llvm::map_to_vector(
        Each.Vars, [&](check::Var *V) { return Source.typeOf(V); });
    for (auto [V, Initial] :
         llvm::zip_equal(Each.Vars, valuesFor(Types, Values)))
      if (!V->isBlank())
        E.store(U.variable(V), Initial);
  }

  CallLayout Plain(U.Types.funcOf({}, {}));
  for (check::Object *Obj : U.Package.Objects)
    if (auto *F = dyn_cast<check::Func>(Obj);
        F && F->Name == "init" && !F->declaration()->Receiver) {
      E.at(F->At);
      E.call(U.function(F), Plain, {});
    }
  E.ret({});
  E.finish();
}

void lower::lowerInitializers(Unit &U, llvm::Function *Code,
                              const CallLayout &Layout) {
  Instance Source(U, U.Package, {});
  Usage Uses(Source);
  for (const check::Initializer &Each : U.Package.Initializers)
    Uses.addInitializer(Each.Value);
  // It is the program's own code only if the program wrote some of it.
  Pos At = U.Package.Initializers.empty()
               ? Pos()
               : U.Package.Initializers[0].Vars[0]->At;
  Body(Source, Uses, Code, Layout, At).initializers();
}
