//===- Trace.cpp - Have the runtime narrate a program's operations --------===//
// This runs when escape analysis is over, so that it changes no verdict and
// reports only the allocations that are really made. The program's own
// operations are told from the library's, inlined or not, by their files.
//===----------------------------------------------------------------------===//

#include "runtime/abi/Trace.h"
#include "midend/Allocation.h"
#include "midend/Passes.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;
using Operation = abi::TraceOperation;

/// How Call is told under its own kind of trace.
static std::optional<std::pair<abi::TraceKind, Operation>>
classify(CallInst &Call) {
  switch (entryOf(Call)) {
  case Entry::makeSlice:
    return {{abi::TraceSlice, Operation::MakeSlice}};
  case Entry::growSlice:
    return {{abi::TraceSlice, Operation::GrowSlice}};
  case Entry::makeMap:
    return {{abi::TraceMap, Operation::MakeMap}};
  case Entry::mapAssign:
  case Entry::mapAssign32:
  case Entry::mapAssign64:
  case Entry::mapAssignPointer:
  case Entry::mapAssignString:
  case Entry::mapDelete:
  case Entry::mapDelete32:
  case Entry::mapDelete64:
  case Entry::mapDeleteString:
    return {{abi::TraceMap, Operation::WriteMap}};
  case Entry::makeChan:
    return {{abi::TraceChan, Operation::MakeChan}};
  case Entry::chanSend:
    return {{abi::TraceChan, Operation::Send}};
  case Entry::chanRecv:
    return {{abi::TraceChan, Operation::Receive}};
  case Entry::chanClose:
    return {{abi::TraceChan, Operation::Close}};
  case Entry::selectGo:
    return {{abi::TraceChan, Operation::Select}};
  default:
    return std::nullopt;
  }
}

static void narrate(CallInst &Call, Operation What) {
  Value *Event = newSlot(*Call.getFunction(), sizeof(abi::TraceEvent));
  IRBuilder<> Builder(&Call);
  auto Set = [&](size_t Offset, Value *Word) {
    if (Word->getType()->isIntegerTy())
      Word = Builder.CreateZExt(Word, Builder.getInt64Ty());
    Builder.CreateStore(Word,
                        Builder.CreatePtrAdd(Event, Builder.getInt64(Offset)));
  };

  Builder.CreateLifetimeStart(Event);
  Builder.CreateMemSet(Event, Builder.getInt8(0), sizeof(abi::TraceEvent),
                       Align(8));
  std::optional<Allocation> Site = Allocation::match(&Call);
  Set(offsetof(abi::TraceEvent, Operation), Builder.getInt64(uint64_t(What)));
  Set(offsetof(abi::TraceEvent, Name),
      Builder.CreateGlobalString(symbolOf(entryOf(Call)).split('.').second));
  Set(offsetof(abi::TraceEvent, Subject),
      Builder.CreateGlobalString(Site ? Site->subject() : ""));
  for (Use &Arg : Call.args())
    Set(offsetof(abi::TraceEvent, Arguments) + 8 * Arg.getOperandNo(), Arg);
  callRuntime(Builder, abi::TraceBeforeSymbol, Builder.getVoidTy(), Event);

  Builder.SetInsertPoint(Call.getNextNode());
  Builder.SetCurrentDebugLocation(Call.getDebugLoc());
  Type *Result = Call.getType();
  if (Result->isSingleValueType())
    Set(offsetof(abi::TraceEvent, Results), &Call);
  for (unsigned I = 0; I != Result->getNumContainedTypes(); ++I)
    Set(offsetof(abi::TraceEvent, Results) + 8 * I,
        Builder.CreateExtractValue(&Call, I));
  callRuntime(Builder, abi::TraceAfterSymbol, Builder.getVoidTy(), Event);
  Builder.CreateLifetimeEnd(Event);
}

void midend::traceOperations(Function &F, const Tracing &Trace) {
  SmallVector<std::pair<CallInst *, Operation>> Traced;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !I.getDebugLoc() ||
        !is_contained(Trace.Folders, I.getDebugLoc()->getDirectory()))
      continue;
    if (auto Own = classify(*Call); Own && Trace.Kinds & Own->first)
      Traced.emplace_back(Call, Own->second);
    else if (Trace.Kinds & abi::TraceAlloc && Allocation::match(Call))
      Traced.emplace_back(Call, Operation::Allocate);
  }
  for (auto [Call, What] : Traced)
    narrate(*Call, What);
}
