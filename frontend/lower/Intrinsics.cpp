//===- Intrinsics.cpp - Library functions that are one instruction --------===//

#include "frontend/lower/Intrinsics.h"
#include "llvm/ADT/StringSwitch.h"

using namespace glassgo;
using namespace glassgo::lower;
using Args = ArrayRef<Operand>;
using llvm::AtomicRMWInst;
namespace id = llvm::Intrinsic;

static constexpr auto Ordered = llvm::AtomicOrdering::SequentiallyConsistent;

//===--- sync/atomic ------------------------------------------------------===//

static Value *atomicAddress(Emitter &E, Args A) {
  return E.dereference(A[0]).Address;
}

static Words atomicLoad(Emitter &E, Args A) {
  llvm::LoadInst *Load =
      E.CreateLoad(A[0].Type->elem()->storage(), atomicAddress(E, A));
  Load->setAtomic(Ordered);
  return {Load};
}

static Words atomicStore(Emitter &E, Args A) {
  E.CreateStore(E.word(A[1]), atomicAddress(E, A))->setAtomic(Ordered);
  return {};
}

/// Gives the old value.
template <AtomicRMWInst::BinOp Op>
static Words atomicUpdate(Emitter &E, Args A) {
  return {
      E.CreateAtomicRMW(Op, atomicAddress(E, A), E.word(A[1]), {}, Ordered)};
}

static Words atomicAdd(Emitter &E, Args A) {
  return {E.CreateAdd(atomicUpdate<AtomicRMWInst::Add>(E, A)[0], E.word(A[1]))};
}

static Words compareAndSwap(Emitter &E, Args A) {
  Value *Pair = E.CreateAtomicCmpXchg(atomicAddress(E, A), E.word(A[1]),
                                      E.word(A[2]), {}, Ordered, Ordered);
  return {E.CreateExtractValue(Pair, 1)};
}

static Intrinsic atomicIntrinsic(StringRef Name) {
  return llvm::StringSwitch<Intrinsic>(Name)
      .StartsWith("Load", atomicLoad)
      .StartsWith("Store", atomicStore)
      .StartsWith("Swap", atomicUpdate<AtomicRMWInst::Xchg>)
      .StartsWith("And", atomicUpdate<AtomicRMWInst::And>)
      .StartsWith("Or", atomicUpdate<AtomicRMWInst::Or>)
      .StartsWith("Add", atomicAdd)
      .StartsWith("CompareAndSwap", compareAndSwap)
      .Default(nullptr);
}

//===--- math and math/bits -----------------------------------------------===//

/// The LLVM intrinsic that takes the same arguments.
template <id::ID Id> static Words same(Emitter &E, Args A) {
  Words Passed;
  for (const Operand &Arg : A)
    Passed.push_back(E.word(Arg));
  return {E.CreateIntrinsic(Id, {Passed[0]->getType()}, Passed)};
}

static Words reinterpret(Emitter &E, Args A) {
  unsigned Bits = 8 * A[0].Type->size();
  llvm::Type *Float = Bits == 32 ? E.getFloatTy() : E.getDoubleTy();
  return {E.CreateBitCast(
      E.word(A[0]), A[0].Type->is(check::Integer) ? Float : E.getIntNTy(Bits))};
}

static Intrinsic mathIntrinsic(StringRef Name) {
  return llvm::StringSwitch<Intrinsic>(Name)
      .Case("Abs", same<id::fabs>)
      .Case("Ceil", same<id::ceil>)
      .Case("Copysign", same<id::copysign>)
      .Case("FMA", same<id::fma>)
      .Case("Floor", same<id::floor>)
      .Case("Round", same<id::round>)
      .Case("RoundToEven", same<id::roundeven>)
      .Case("Sqrt", same<id::sqrt>)
      .Case("Trunc", same<id::trunc>)
      .Cases(
          {"Float32bits", "Float32frombits", "Float64bits", "Float64frombits"},
          reinterpret)
      .Default(nullptr);
}

template <id::ID Id> static Words countZeros(Emitter &E, Args A) {
  return {E.CreateZExt(E.CreateBinaryIntrinsic(Id, E.word(A[0]), E.getFalse()),
                       E.getInt64Ty())};
}

static Words bitLength(Emitter &E, Args A) {
  return {E.CreateSub(E.getInt64(8 * A[0].Type->size()),
                      countZeros<id::ctlz>(E, A)[0])};
}

static Words countOnes(Emitter &E, Args A) {
  return {E.CreateZExt(same<id::ctpop>(E, A)[0], E.getInt64Ty())};
}

static Words rotateLeft(Emitter &E, Args A) {
  Value *X = E.word(A[0]);
  return {E.CreateIntrinsic(id::fshl, {X->getType()},
                            {X, X, E.CreateTrunc(E.word(A[1]), X->getType())})};
}

/// Add64 or Sub64, as two steps of which at most one carries.
template <id::ID Id> static Words withCarry(Emitter &E, Args A) {
  Value *First = E.CreateBinaryIntrinsic(Id, E.word(A[0]), E.word(A[1]));
  Value *CarryIn =
      E.CreateZExt(E.CreateIsNotNull(E.word(A[2])), E.getInt64Ty());
  Value *Second =
      E.CreateBinaryIntrinsic(Id, E.CreateExtractValue(First, 0), CarryIn);
  Value *Carry = E.CreateOr(E.CreateExtractValue(First, 1),
                            E.CreateExtractValue(Second, 1));
  return {E.CreateExtractValue(Second, 0), E.CreateZExt(Carry, E.getInt64Ty())};
}

static Words multiplyWide(Emitter &E, Args A) {
  Value *X = E.CreateZExt(E.word(A[0]), E.getInt128Ty());
  Value *Product =
      E.CreateNUWMul(X, E.CreateZExt(E.word(A[1]), E.getInt128Ty()));
  return {E.CreateTrunc(E.CreateLShr(Product, 64), E.getInt64Ty()),
          E.CreateTrunc(Product, E.getInt64Ty())};
}

static Intrinsic bitsIntrinsic(StringRef Name) {
  return llvm::StringSwitch<Intrinsic>(Name)
      .StartsWith("LeadingZeros", countZeros<id::ctlz>)
      .StartsWith("TrailingZeros", countZeros<id::cttz>)
      .StartsWith("Len", bitLength)
      .StartsWith("OnesCount", countOnes)
      .StartsWith("RotateLeft", rotateLeft)
      .StartsWith("ReverseBytes", same<id::bswap>)
      .Cases({"Add", "Add64"}, withCarry<id::uadd_with_overflow>)
      .Cases({"Sub", "Sub64"}, withCarry<id::usub_with_overflow>)
      .Cases({"Mul", "Mul64"}, multiplyWide)
      .Default(nullptr);
}

//===--- What only a compiler can do --------------------------------------===//

static Words keepAlive(Emitter &E, Args A) {
  E.keepAlive(E.word(A[0], DataWord));
  return {};
}

static Words boolToByte(Emitter &E, Args A) {
  return {E.CreateZExt(E.word(A[0]), E.getInt8Ty())};
}

Intrinsic lower::findIntrinsic(const check::Func *F) {
  if (!F->Pkg->Source->IsLibrary || F->declaration()->Receiver)
    return nullptr;
  StringRef Path = F->Pkg->Path;
  if (Path == "sync/atomic")
    return atomicIntrinsic(F->Name);
  if (Path == "math")
    return mathIntrinsic(F->Name);
  if (Path == "math/bits")
    return bitsIntrinsic(F->Name);
  if (Path == "runtime" && F->Name == "KeepAlive")
    return keepAlive;
  if (Path == "crypto/internal/constanttime" && F->Name == "boolToUint8")
    return boolToByte;
  return nullptr;
}

Operands lower::callIntrinsic(Emitter &E, Intrinsic Code,
                              ArrayRef<Operand> Args,
                              ArrayRef<GoType *> Results) {
  Operands Loaded, Returned;
  for (const Operand &Arg : Args)
    Loaded.push_back(E.snapshot(Arg));
  for (auto [T, W] : llvm::zip_equal(Results, Code(E, Loaded)))
    Returned.push_back(Operand::of(T, W));
  return Returned;
}
