//===- Allocation.cpp - Move one allocation to the stack ------------------===//
// Each kind of allocation has its own form on the stack:
//
//   newobject          a slot, cleared
//   makeslice          the same, after the length check that the call made
//   convT*             a slot that holds the call's arguments
//   makemap            a cleared hmap with its first bucket, passed to the call
//   string operations  a small buffer, which the call uses if the result fits
//===----------------------------------------------------------------------===//

#include "midend/Allocation.h"
#include "runtime/abi/Annotations.h"
#include "runtime/abi/Convention.h"
#include "runtime/abi/Layouts.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

// gc's limits.
static constexpr uint64_t MaxVariableBytes = 128 << 10;
static constexpr uint64_t MaxImplicitBytes = 64 << 10;

/// A bucket on the stack is cleared even if the map stays empty.
static constexpr uint64_t MaxBucketBytes = 512;

static constexpr Align WordAlign = Align::Constant<8>();

std::optional<Allocation> Allocation::match(Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  if (!Call)
    return std::nullopt;
  AttributeSet Notes = Call->getAttributes().getFnAttrs();
  if (!Notes.hasAttribute(abi::note::Variable) &&
      !Notes.hasAttribute(abi::note::Expression))
    return std::nullopt;
  Allocation Result(Call, entryOf(*Call));
  if (Use *Slot = Result.slotArgument(); Slot && !isa<Constant>(Slot))
    return std::nullopt;
  return Result;
}

bool Allocation::isVariable() const {
  return Call->hasFnAttr(abi::note::Variable);
}

StringRef Allocation::subject() const {
  return Call
      ->getFnAttr(isVariable() ? abi::note::Variable : abi::note::Expression)
      .getValueAsString();
}

bool Allocation::isBox() const {
  return is_contained({Entry::convT16, Entry::convT32, Entry::convT64,
                       Entry::convTString, Entry::convTSlice},
                      Kind);
}

Use *Allocation::slotArgument() const {
  if (Kind == Entry::makeMap)
    return &Call->getArgOperandUse(2);
  if (is_contained({Entry::concatString2, Entry::concatString3,
                    Entry::concatStrings, Entry::bytesToString,
                    Entry::stringToBytes, Entry::runesToString,
                    Entry::stringToRunes, Entry::runeToString},
                   Kind))
    return &Call->getArgOperandUse(0);
  return nullptr;
}

/// The room after the hmap that the makemap Call gets for its first bucket.
static uint64_t firstBucketSize(const CallInst &Call) {
  auto *Hint = dyn_cast<ConstantInt>(Call.getArgOperand(1));
  uint64_t Size = numericNote(Call, abi::note::Size).value_or(0);
  bool IsOutgrown = Hint && Hint->getZExtValue() > abi::BucketSlots;
  return IsOutgrown || Size > MaxBucketBytes ? 0 : Size;
}

std::optional<uint64_t> Allocation::size() const {
  if (isBox())
    return Call->arg_size() * WordAlign.value();
  if (Kind == Entry::makeMap)
    return sizeof(abi::Hmap) + firstBucketSize(*Call);
  if (slotArgument())
    return sizeof(abi::TmpBuf);
  std::optional<uint64_t> Size = numericNote(*Call, abi::note::Size);
  if (Kind == Entry::newObject)
    return Size;
  if (Kind == Entry::makeSlice && Size)
    if (auto *Capacity = dyn_cast<ConstantInt>(Call->getArgOperand(2));
        Capacity && !Capacity->isNegative())
      return SaturatingMultiply(*Size, Capacity->getZExtValue());
  return std::nullopt;
}

const char *Allocation::obstacle() const {
  if (Kind == Entry::growSlice)
    return "append grows slices on the heap";
  if (Kind == Entry::makeChan)
    return "channels live on the heap";
  std::optional<uint64_t> Size = size();
  if (!Size)
    return "size not constant";
  if (*Size > (isVariable() ? MaxVariableBytes : MaxImplicitBytes))
    return "too large for the stack";
  return nullptr;
}

/// Panics before the makeslice Call where it would have.
static void checkLength(CallInst &Call) {
  IRBuilder<> Builder(&Call);
  Value *Length = Call.getArgOperand(1);
  auto PanicIf = [&](Value *Condition, Entry Panic) {
    if (Condition == Builder.getFalse())
      return;
    Builder.SetInsertPoint(SplitBlockAndInsertIfThen(
        Condition, Call.getIterator(), /*Unreachable=*/true,
        MDBuilder(Call.getContext()).createUnlikelyBranchWeights()));
    Builder.SetCurrentDebugLocation(Call.getDebugLoc());
    callRuntime(Builder, symbolOf(Panic), Builder.getVoidTy(), {})
        ->setDoesNotReturn();
    Builder.SetInsertPoint(&Call);
  };
  PanicIf(Builder.CreateIsNeg(Length), Entry::panicMakeSliceLen);
  PanicIf(Builder.CreateICmpSGT(Length, Call.getArgOperand(2)),
          Entry::panicMakeSliceCap);
}

void Allocation::moveToStack() const {
  uint64_t Size = *size();
  if (Kind == Entry::makeSlice)
    checkLength(*Call);

  Function &F = *Call->getFunction();
  IRBuilder<> Builder(Call);
  Value *Slot =
      Size ? cast<Value>(newSlot(F, Size, isVariable() ? subject() : ""))
           : F.getParent()->getOrInsertGlobal(abi::ZerobaseSymbol,
                                              Builder.getInt64Ty());
  Use *SlotArgument = slotArgument();
  if (isBox()) {
    for (auto [Index, Word] : enumerate(Call->args()))
      Builder.CreateStore(Word, Builder.CreateConstInBoundsGEP1_64(
                                    Builder.getInt64Ty(), Slot, Index));
  } else if (Size != 0 && (!SlotArgument || Kind == Entry::makeMap)) {
    Builder.CreateMemSet(Slot, Builder.getInt8(0), Size, WordAlign);
  }
  if (Kind == Entry::makeMap && Size > sizeof(abi::Hmap)) {
    auto At = [&](uint64_t Offset) {
      return Builder.CreateInBoundsPtrAdd(Slot, Builder.getInt64(Offset));
    };
    Value *Bucket = At(sizeof(abi::Hmap));
    Builder.CreateStore(Bucket, At(offsetof(abi::Hmap, buckets)));
  }

  if (SlotArgument)
    return SlotArgument->set(Slot);
  Call->replaceAllUsesWith(Slot);
  Call->eraseFromParent();
}

/// On a makeslice that is called only for what its stack slot cannot hold.
static constexpr char NotSmall[] = "go.notsmall";

bool Allocation::mayBeSmall() const {
  uint64_t ElemSize = numericNote(*Call, abi::note::Size).value_or(0);
  return Kind == Entry::makeSlice && !size() && !Call->hasFnAttr(NotSmall) &&
         ElemSize && ElemSize <= sizeof(abi::TmpBuf);
}

void Allocation::useStackIfSmall() const {
  Value *Slot = newSlot(*Call->getFunction(), sizeof(abi::TmpBuf));
  IRBuilder<> Builder(Call);
  Value *Length = Call->getArgOperand(1), *Capacity = Call->getArgOperand(2);
  uint64_t Most = sizeof(abi::TmpBuf) / *numericNote(*Call, abi::note::Size);
  // An empty slice is left to the runtime, which puts it at zerobase.
  Value *Fits = Builder.CreateICmpULT(
      Builder.CreateSub(Capacity, Builder.getInt64(1)), Builder.getInt64(Most));
  Instruction *Small, *Large;
  SplitBlockAndInsertIfThenElse(
      Builder.CreateAnd(Fits, Builder.CreateICmpULE(Length, Capacity)),
      Call->getIterator(), &Small, &Large);
  Builder.SetInsertPoint(Call);
  PHINode *Array = Builder.CreatePHI(Call->getType(), 2);
  Call->replaceAllUsesWith(Array);
  Call->moveBefore(Large->getIterator());
  Call->addFnAttr(Attribute::get(Call->getContext(), NotSmall));
  Array->addIncoming(Slot, Small->getParent());
  Array->addIncoming(Call, Large->getParent());
  Builder.SetInsertPoint(Small);
  Builder.CreateMemSet(Slot, Builder.getInt8(0), sizeof(abi::TmpBuf),
                       WordAlign);
}

AllocaInst *midend::newSlot(Function &F, uint64_t Size, StringRef Name) {
  Type *Bytes = ArrayType::get(Type::getInt8Ty(F.getContext()), Size);
  return new AllocaInst(Bytes, 0, nullptr, WordAlign, Name,
                        F.getEntryBlock().begin());
}

Position midend::positionOf(const Instruction &I) {
  const DILocation *Where = I.getDebugLoc();
  if (!Where)
    return {};
  SmallString<128> Path = Where->getFilename();
  sys::path::make_absolute(Where->getDirectory(), Path);
  return {std::string(Path), Where->getLine(), Where->getColumn()};
}
