//===- CallLayout.cpp - Where a call's arguments and results go -----------===//

#include "frontend/lower/CallLayout.h"
#include "runtime/abi/Annotations.h"
#include "runtime/abi/Convention.h"

using namespace glassgo;
using namespace glassgo::lower;

CallLayout::CallLayout(GoType *Signature, GoType *Receiver) {
  unsigned IntsLeft = abi::IntArgSlots, FloatsLeft = abi::FloatArgSlots;
  auto Assign = [&](GoType *T) -> Place {
    unsigned Floats = llvm::count_if(
        T->words(), [](GoType::Word W) { return W.Type->isFloatingPointTy(); });
    unsigned Ints = T->words().size() - Floats;
    if (T->size() && T->mayUseSlots() && Ints <= IntsLeft &&
        Floats <= FloatsLeft) {
      IntsLeft -= Ints;
      FloatsLeft -= Floats;
      return {T, std::nullopt};
    }
    // An empty value takes no room, but still aligns the frame.
    uint64_t Offset = llvm::alignTo(FrameSize, T->align());
    FrameSize = Offset + T->size();
    return {T, T->size() ? std::optional(Offset) : std::nullopt};
  };

  if (Receiver)
    Params.push_back(Assign(Receiver));
  for (GoType *T : Signature->params())
    Params.push_back(Assign(T));

  FrameSize = ResultsOffset = llvm::alignTo(FrameSize, 8);
  IntsLeft = abi::IntResultSlots;
  FloatsLeft = abi::FloatResultSlots;
  for (GoType *T : Signature->results())
    Results.push_back(Assign(T));
}

llvm::Attribute CallLayout::frameNote(llvm::LLVMContext &Context) const {
  return llvm::Attribute::get(Context, abi::note::Frame,
                              std::to_string(ResultsOffset));
}

static void addSlots(SmallVectorImpl<llvm::Type *> &Slots,
                     ArrayRef<CallLayout::Place> Places) {
  for (const CallLayout::Place &P : Places)
    if (!P.FrameOffset)
      for (GoType::Word W : P.Type->words())
        Slots.push_back(widened(W.Type));
}

llvm::FunctionType *CallLayout::type(llvm::LLVMContext &Context,
                                     bool HasContext) const {
  llvm::Type *Pointer = llvm::PointerType::get(Context, 0);
  SmallVector<llvm::Type *> In, Out;
  if (FrameSize)
    In.push_back(Pointer);
  addSlots(In, Params);
  if (HasContext)
    In.push_back(Pointer);
  addSlots(Out, Results);
  return functionType(Context, In, Out);
}

llvm::FunctionType *lower::functionType(llvm::LLVMContext &Context,
                                        ArrayRef<llvm::Type *> In,
                                        ArrayRef<llvm::Type *> Out) {
  llvm::Type *Result = Out.empty()       ? llvm::Type::getVoidTy(Context)
                       : Out.size() == 1 ? Out[0]
                                         : llvm::StructType::get(Context, Out);
  return llvm::FunctionType::get(Result, In, /*isVarArg=*/false);
}
