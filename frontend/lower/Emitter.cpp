//===- Emitter.cpp - A function's blocks, calls and checks ----------------===//

#include "frontend/lower/Emitter.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace glassgo;
using namespace glassgo::lower;
using llvm::Attribute;
using llvm::CallInst;

Emitter::Emitter(Unit &U, llvm::Function *F, const CallLayout &Layout,
                 syntax::Pos At, bool IsArtificial)
    : IRBuilder(BasicBlock::Create(U.Context, "entry", F)), U(U),
      Types(U.Types), F(F), Layout(Layout) {
  F->addFnAttr("split-stack");
  // Tracebacks and recover follow frame pointers, and need every frame.
  F->addFnAttr("frame-pointer", "non-leaf");
  F->addFnAttr("disable-tail-calls", "true");
  U.Debug.describe(F, At, IsArtificial);
  Visible = F->getSubprogram();
  at(At);

  SmallVector<Value *> Args(llvm::make_pointer_range(F->args()));
  Value *Frame = Layout.FrameSize ? Args[0] : nullptr;
  if (Frame)
    Frame->setName("frame");
  ArrayRef<Value *> Slots = ArrayRef(Args).drop_front(Frame != nullptr);
  for (const CallLayout::Place &Place : Layout.Params) {
    Params.push_back(receive(Slots, Frame, Place));
    ArrayRef<GoType::Word> Shape = Place.Type->words();
    for (auto [W, Arg] : llvm::zip(Shape, Params.back().Loaded))
      if (W.IsLength)
        cast<llvm::Argument>(Arg)->addAttr(
            Attribute::get(U.Context, Attribute::Range, lengthRange()));
  }
}

void Emitter::at(syntax::Pos Where) {
  SetCurrentDebugLocation(U.Debug.location(Visible, Where));
}

void Emitter::finish() {
  if (isOpen())
    CreateUnreachable();
  for (BasicBlock *Failure : Failures)
    Failure->moveAfter(&F->back());
  llvm::EliminateUnreachableBlocks(*F);
  // Whole values are loaded where only some of their words are needed.
  for (BasicBlock &Block : llvm::reverse(*F))
    for (llvm::Instruction &I :
         llvm::make_early_inc_range(llvm::reverse(Block)))
      if (!isa<CallInst>(I) && llvm::isInstructionTriviallyDead(&I))
        I.eraseFromParent();
}

//===--- Control flow -----------------------------------------------------===//

BasicBlock *Emitter::block(const llvm::Twine &Name) {
  return BasicBlock::Create(U.Context, Name);
}

void Emitter::enter(BasicBlock *Next) {
  if (isOpen())
    CreateBr(Next);
  Next->insertInto(F);
  SetInsertPoint(Next);
}

Value *Emitter::join(BasicBlock *Next) {
  BasicBlock *Current = GetInsertBlock();
  enter(Next);
  llvm::PHINode *FellIn = CreatePHI(getInt1Ty(), 2);
  for (BasicBlock *From : llvm::predecessors(Next))
    FellIn->addIncoming(getInt1(From == Current), From);
  return FellIn;
}

void Emitter::leave(BasicBlock *To) {
  if (To)
    CreateBr(To);
  else if (isOpen())
    CreateUnreachable();
  enter(block("dead"));
}

void Emitter::proceedIf(Value *Condition, BasicBlock *Otherwise) {
  BasicBlock *Next = block("ok");
  CreateCondBr(Condition, Next, Otherwise);
  enter(Next);
}

Words Emitter::choose(Value *Condition, llvm::function_ref<Words()> Then,
                      ArrayRef<Value *> Otherwise, bool IsRare) {
  BasicBlock *Before = GetInsertBlock(), *Taken = block("then"),
             *After = block("join");
  CreateCondBr(Condition, Taken, After,
               IsRare ? llvm::MDBuilder(U.Context).createUnlikelyBranchWeights()
                      : nullptr);
  enter(Taken);
  Words Chosen = Then();
  Taken = GetInsertBlock();
  enter(After);
  for (auto [W, Default] : llvm::zip_equal(Chosen, Otherwise)) {
    llvm::PHINode *Phi = CreatePHI(W->getType(), 2);
    Phi->addIncoming(W, Taken);
    Phi->addIncoming(Default, Before);
    W = Phi;
  }
  return Chosen;
}

void Emitter::repeat(Value *Count, llvm::function_ref<void(Value *)> Body) {
  BasicBlock *Before = GetInsertBlock(), *Loop = block("each"),
             *Done = block("each.done");
  enter(Loop);
  llvm::PHINode *Index = CreatePHI(getInt64Ty(), 2);
  Index->addIncoming(getInt64(0), Before);
  proceedIf(CreateICmpULT(Index, Count), Done);
  Body(Index);
  Index->addIncoming(CreateNUWAdd(Index, getInt64(1)), GetInsertBlock());
  CreateBr(Loop);
  enter(Done);
}

void Emitter::check(Value *Condition, const Entry &Failure,
                    ArrayRef<Value *> Args) {
  if (Condition == getTrue())
    return;
  BasicBlock *Failed = Failures.emplace_back(block("fail")),
             *Passed = block("ok");
  CreateCondBr(Condition, Passed, Failed);
  enter(Failed);
  call(Failure, Args);
  CreateUnreachable();
  enter(Passed);
}

void Emitter::checkNotNil(Value *Pointer) {
  auto *Call = dyn_cast<CallInst>(Pointer);
  if (!isa<llvm::GlobalValue, llvm::AllocaInst>(Pointer) &&
      !(Call && Call->isReturnNonNull()))
    check(CreateIsNotNull(Pointer), entry::panicNil);
}

//===--- Calls ------------------------------------------------------------===//

void Emitter::pass(SmallVectorImpl<Value *> &Slots, Value *Frame,
                   const CallLayout::Place &Place, const Operand &V) {
  if (Place.FrameOffset)
    return store(offset(Frame, *Place.FrameOffset), V);
  for (Value *W : words(V))
    Slots.push_back(CreateZExt(W, widened(W->getType())));
}

Operand Emitter::receive(ArrayRef<Value *> &Slots, Value *Frame,
                         const CallLayout::Place &Place) {
  if (Place.FrameOffset)
    return Operand::temporary(Place.Type, offset(Frame, *Place.FrameOffset));
  Operand V{Place.Type};
  for (GoType::Word W : Place.Type->words())
    V.Loaded.push_back(CreateTrunc(Slots.consume_front(), W.Type));
  return V;
}

Value *Emitter::resultAddress(unsigned Index) {
  std::optional<uint64_t> Offset = Layout.Results[Index].FrameOffset;
  return Offset ? offset(F->getArg(0), *Offset) : nullptr;
}

void Emitter::ret(ArrayRef<Operand> Results) {
  SmallVector<Value *> Slots;
  for (auto [Place, Result] : llvm::zip_equal(Layout.Results, Results))
    pass(Slots, Layout.FrameSize ? F->getArg(0) : nullptr, Place, Result);
  if (Slots.empty())
    CreateRetVoid();
  else if (Slots.size() == 1)
    CreateRet(Slots[0]);
  else
    CreateAggregateRet(Slots.data(), Slots.size());
  leave(nullptr);
}

CallInst *Emitter::emitCall(llvm::FunctionCallee Callee,
                            ArrayRef<Value *> Args) {
  CallInst *Call = CreateCall(Callee, Args);
  Call->setCallingConv(llvm::CallingConv::Swift);
  Call->setDoesNotThrow();
  // A call that stood for two would have no line to show in a traceback.
  Call->setCannotMerge();
  return Call;
}

Words Emitter::resultsOf(CallInst *Call) {
  auto *Several = dyn_cast<llvm::StructType>(Call->getType());
  if (!Several)
    return Call->getType()->isVoidTy() ? Words() : Words{Call};
  Words Results;
  for (unsigned I = 0; I != Several->getNumElements(); ++I)
    Results.push_back(CreateExtractValue(Call, I));
  return Results;
}

CallInst *Emitter::call(const Entry &Callee, ArrayRef<Value *> Args) {
  return emitCall(U.runtime(Callee), Args);
}

Operands Emitter::call(Value *Code, const CallLayout &Callee,
                       ArrayRef<Operand> Args, Value *Context) {
  SmallVector<Value *> Slots;
  Value *Frame = nullptr;
  if (Callee.FrameSize)
    Slots.push_back(Frame = temporaryBytes(Callee.FrameSize));
  for (auto [Place, Arg] : llvm::zip_equal(Callee.Params, Args))
    pass(Slots, Frame, Place, Arg);
  if (Context)
    Slots.push_back(Context);

  CallInst *Call = emitCall({Callee.type(U.Context, Context), Code}, Slots);
  if (Context)
    Call->addParamAttr(Slots.size() - 1, Attribute::SwiftSelf);
  if (Frame)
    Call->addParamAttr(0, Callee.frameNote(U.Context));
  // A pointer that is passed as a uintptr stays alive until the call returns.
  for (Value *Slot : Slots)
    if (auto *Hidden = dyn_cast<llvm::PtrToIntInst>(Slot))
      keepAlive(Hidden->getPointerOperand());

  Words Returned = resultsOf(Call);
  ArrayRef<Value *> Rest = Returned;
  Operands Results;
  for (const CallLayout::Place &Place : Callee.Results)
    Results.push_back(snapshot(receive(Rest, Frame, Place)));
  return Results;
}

Operands Emitter::callFuncValue(const Operand &Func, ArrayRef<Operand> Args) {
  Value *Closure = word(Func);
  checkNotNil(Closure);
  return call(CreateLoad(getPtrTy(), Closure, "code"), CallLayout(Func.Type),
              Args, Closure);
}

void Emitter::keepAlive(Value *Pointer) {
  // Unlike llvm.fake.use this may read the object, so its pointers stay in it.
  auto *Type = llvm::FunctionType::get(getVoidTy(), getPtrTy(), false);
  CreateCall(
      llvm::InlineAsm::get(Type, "", "r,~{memory}", /*hasSideEffects=*/true),
      Pointer)
      ->setDoesNotThrow();
}
