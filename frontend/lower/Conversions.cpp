//===- Conversions.cpp - Give a value another type ------------------------===//

#include "frontend/lower/Conversions.h"
#include "frontend/lower/Interfaces.h"
#include "frontend/lower/Slices.h"
#include "llvm/IR/IntrinsicsX86.h"

using namespace glassgo;
using namespace glassgo::lower;
using abi::Kind;

/// The processor's own conversion, which gives the least integer if X is out of
/// range. LLVM's would give poison, and programs expect what gc gives.
static Value *truncateFloat(Emitter &E, Value *X, unsigned Bits) {
  using namespace llvm::Intrinsic;
  bool IsDouble = X->getType()->isDoubleTy();
  ID Convert = IsDouble
                   ? (Bits == 64 ? x86_sse2_cvttsd2si64 : x86_sse2_cvttsd2si)
                   : (Bits == 64 ? x86_sse_cvttss2si64 : x86_sse_cvttss2si);
  auto *Vector = llvm::FixedVectorType::get(X->getType(), IsDouble ? 2 : 4);
  return E.CreateIntrinsic(Convert, {},
                           {E.CreateInsertElement(Vector, X, uint64_t(0))});
}

static Value *floatToInteger(Emitter &E, Value *X, GoType *To) {
  bool IsUnsigned = To->is(check::Unsigned);
  if (To->size() < 8 || !IsUnsigned)
    return E.CreateTrunc(
        truncateFloat(E, X, To->size() + IsUnsigned > 4 ? 64 : 32),
        To->storage());
  Value *Half = llvm::ConstantFP::get(X->getType(), 0x1p63);
  Value *Lower = truncateFloat(E, X, 64);
  Value *Upper = E.CreateOr(truncateFloat(E, E.CreateFSub(X, Half), 64),
                            uint64_t(1) << 63);
  return E.CreateSelect(E.CreateFCmpOLT(X, Half), Lower, Upper);
}

static Value *convertNumber(Emitter &E, Value *X, GoType *From, GoType *To) {
  llvm::Type *T = To->words()[0].Type;
  bool IsSigned = From->is(check::Signed);
  if (!From->is(check::Integer))
    return To->is(check::Integer) ? floatToInteger(E, X, To)
                                  : E.CreateFPCast(X, T);
  if (To->is(check::Integer))
    return E.CreateIntCast(X, T, IsSigned);
  return IsSigned ? E.CreateSIToFP(X, T) : E.CreateUIToFP(X, T);
}

/// A conversion to or from a string, which copies.
static llvm::CallInst *convertText(Emitter &E, const Operand &V, GoType *To) {
  GoType *From = V.Type;
  if (From->is(check::Integer))
    return E.call(entry::runeToString, {E.null(), toInt(E, V)});
  Words W = E.words(V);
  if (From->is(Kind::String))
    return E.call(To->elem()->size() == 1 ? entry::stringToBytes
                                          : entry::stringToRunes,
                  {E.null(), W[ArrayWord], W[LenWord]});
  if (From->elem()->size() == 1)
    return E.call(entry::bytesToString, {E.null(), W[ArrayWord], W[LenWord]});
  return E.call(entry::runesToString,
                {E.null(), W[ArrayWord], W[LenWord], W[CapWord]});
}

Operand lower::convert(Emitter &E, const Operand &V, GoType *To,
                       llvm::function_ref<Purpose()> Describe) {
  GoType *From = V.Type;
  if (From == To)
    return V;
  if (To->isInterface())
    return toInterface(E, V, To, Describe());
  if (From->is(check::Numeric) && To->is(check::Numeric)) {
    Words Parts = E.words(V);
    for (Value *&Part : Parts)
      Part = convertNumber(E, Part, From, To);
    return Operand::of(To, Parts);
  }
  if (From->is(Kind::String) != To->is(Kind::String))
    return Operand::of(
        To, E.resultsOf(E.describe(convertText(E, V, To), Describe())));
  if (From->is(Kind::Slice) && To->is(Kind::Array))
    return Operand::variable(To, sliceAsArray(E, V, To->length()));
  if (From->is(Kind::Slice) && To->is(Kind::Pointer))
    return Operand::of(To, sliceAsArray(E, V, To->elem()->length()));
  if (From->is(Kind::Uintptr) || To->is(Kind::Uintptr))
    return Operand::of(To, E.CreateBitOrPointerCast(E.word(V), To->storage()));
  return V.as(To);
}
