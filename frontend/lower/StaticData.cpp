//===- StaticData.cpp - Values that are known at compile time -------------===//
// A value that is made of constants and addresses can be laid out in the
// executable. That serves package-level variables, tables and boxed constants.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Body.h"
#include "frontend/lower/Constants.h"
#include "frontend/lower/Descriptors.h"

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
  if (Literal->Elements.empty())
    return Constant::getNullValue(T->storage());
  bool IsStruct = T->is(abi::Kind::Struct);
  std::vector<Constant *> Parts(IsStruct ? T->fields().size() : T->length());
  for (const Element &Each : elementsOf(Literal, T))
    Parts[Each.Index] = staticValue(Each.Value, Each.Type);
  return IsStruct ? staticStruct(T, Parts) : staticArray(T->elem(), Parts);
}

Constant *Body::staticLiteral(const CompositeLit *Literal, GoType *T) {
  if (T->is(abi::Kind::Pointer))
    return U.anonymousVariable(T->elem(), staticLiteral(Literal, T->elem()));
  if (!T->is(abi::Kind::Slice))
    return staticElements(Literal, T);
  return staticSlice(U, T, staticElements(Literal, backingArray(Literal, T)));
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
    return staticWords(T, {interfaceTab(U, T, Own), Data});
  }
  if (Known.Is == Mode::Constant && T->is(abi::Kind::Slice))
    return staticBytes(U, T, Known.Value.stringValue());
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
  return staticWords(Own, operand(X).Loaded);
}
