//===- Interfaces.cpp - Put values in interfaces and take them out --------===//

#include "frontend/lower/Interfaces.h"
#include "frontend/lower/Descriptors.h"
#include "runtime/abi/Convention.h"

using namespace glassgo;
using namespace glassgo::lower;
using abi::Kind;

/// The runtime's way to box V, which needs no memory for small or empty values.
static llvm::CallInst *boxInRuntime(Emitter &E, const Operand &V) {
  GoType *T = V.Type;
  if (T->is(Kind::String) || T->is(Kind::Slice))
    return E.call(T->is(Kind::String) ? entry::convTString : entry::convTSlice,
                  E.words(V));
  if (T->words().size() != 1 ||
      T->words()[0].Type->getScalarSizeInBits() != 8 * T->size())
    return nullptr;
  Value *Bits = E.CreateBitCast(E.word(V), E.getIntNTy(8 * T->size()));
  return E.call(T->size() == 2   ? entry::convT16
                : T->size() == 4 ? entry::convT32
                                 : entry::convT64,
                Bits);
}

static Value *box(Emitter &E, const Operand &V, const Purpose &Why) {
  GoType *T = V.Type;
  if (T->isDirect())
    return E.word(V);
  if (T->size() == 1 && T->words().size() == 1)
    return E.CreateGEP(E.getInt64Ty(),
                       E.U.external(abi::SmallIntsSymbol, /*IsConstant=*/true),
                       E.CreateZExt(E.word(V), E.getInt64Ty()));
  if (llvm::CallInst *Call = boxInRuntime(E, V)) {
    Call->addRetAttr(llvm::Attribute::NonNull);
    return E.describe(Call, Why);
  }
  Value *Copy = E.allocate(T, Why);
  E.store(Copy, V);
  return Copy;
}

Value *lower::dynamicType(Emitter &E, const Operand &Interface) {
  Value *Tab = E.word(Interface, TabWord);
  if (Interface.Type->isEmptyInterface())
    return Tab;
  auto Load = [&] -> Words {
    return {E.loadConstant(E.getPtrTy(), Tab, offsetof(abi::ITab, Type))};
  };
  return E.choose(E.CreateIsNotNull(Tab), Load, E.null())[0];
}

Operand lower::toInterface(Emitter &E, const Operand &V, GoType *To,
                           const Purpose &Why) {
  if (!V.Type->isInterface())
    return Operand::of(To, {interfaceTab(E.U, To, V.Type), box(E, V, Why)});
  // Comparison needs the itab that is To's own, even if the methods are the
  // same.
  if (To->isEmptyInterface() ? V.Type->isEmptyInterface() : V.Type == To)
    return V.as(To);
  return unpack(E, V, To, testType(E, dynamicType(E, V), To));
}

TypeTest lower::testType(Emitter &E, Value *Dynamic, GoType *T) {
  if (!T->isInterface())
    return {E.CreateICmpEQ(Dynamic, descriptor(E.U, T)), nullptr};
  Value *Tab = T->isEmptyInterface()
                   ? Dynamic
                   : E.call(entry::findITab, {descriptor(E.U, T), Dynamic});
  return {E.CreateIsNotNull(Tab), Tab};
}

Operand lower::unpack(Emitter &E, const Operand &Interface, GoType *T,
                      const TypeTest &Test) {
  Value *Data = E.word(Interface, DataWord);
  if (T->isInterface())
    return Operand::of(T, {Test.Tab, Data});
  return T->isDirect() ? Operand::of(T, Data) : Operand::temporary(T, Data);
}

Operand lower::assertType(Emitter &E, const Operand &Interface, GoType *T) {
  Value *Dynamic = dynamicType(E, Interface);
  // The runtime can say which method is missing.
  if (T->isInterface() && !T->isEmptyInterface())
    return unpack(E, Interface, T,
                  {E.getTrue(),
                   E.call(entry::assertITab, {descriptor(E.U, T), Dynamic})});
  TypeTest Test = testType(E, Dynamic, T);
  E.check(Test.Holds, entry::panicAssert,
          {Dynamic, descriptor(E.U, T), descriptor(E.U, Interface.Type)});
  return unpack(E, Interface, T, Test);
}

Operands lower::tryAssertType(Emitter &E, const Operand &Interface, GoType *T) {
  TypeTest Test = testType(E, dynamicType(E, Interface), T);
  Operand Result = Operand::zero(T);
  if (T->isFlat()) {
    auto Unpack = [&] { return E.words(unpack(E, Interface, T, Test)); };
    Result.Loaded = E.choose(Test.Holds, Unpack, Result.Loaded);
  } else {
    auto Zero = [&] -> Words { return {E.spill(Result)}; };
    Value *Data = E.word(Interface, DataWord);
    Result =
        Operand::temporary(T, E.choose(E.CreateNot(Test.Holds), Zero, Data)[0]);
  }
  return {Result, Operand::of(E.Types.boolType(), Test.Holds)};
}
