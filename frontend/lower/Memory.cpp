//===- Memory.cpp - Load, store and make room for Go's values -------------===//

#include "frontend/lower/Descriptors.h"
#include "frontend/lower/Emitter.h"
#include "runtime/abi/Annotations.h"
#include "llvm/IR/MDBuilder.h"

using namespace glassgo;
using namespace glassgo::lower;
using llvm::AllocaInst;
using llvm::Attribute;
using llvm::CallInst;
using llvm::LLVMContext;

Operand Operand::zero(GoType *T) {
  Operand Zero{T};
  for (GoType::Word W : T->words())
    Zero.Loaded.push_back(llvm::Constant::getNullValue(W.Type));
  return Zero;
}

llvm::ConstantRange Emitter::lengthRange() {
  return {llvm::APInt::getZero(64), llvm::APInt::getSignMask(64)};
}

Value *Emitter::word(const Operand &V, unsigned Index) {
  if (!V.Address)
    return V.Loaded[Index];
  GoType::Word W = V.Type->words()[Index];
  llvm::LoadInst *Load =
      CreateLoad(widened(W.Type), offset(V.Address, W.Offset));
  if (W.IsLength)
    Load->setMetadata(LLVMContext::MD_range,
                      llvm::MDBuilder(U.Context).createRange(
                          lengthRange().getLower(), lengthRange().getUpper()));
  return CreateTrunc(Load, W.Type);
}

Words Emitter::words(const Operand &V) {
  assert(V.Type->isFlat());
  Words All;
  for (unsigned I = 0; I != V.Type->words().size(); ++I)
    All.push_back(word(V, I));
  return All;
}

Operand Emitter::snapshot(const Operand &V) {
  if (V.Type->isFlat())
    return Operand::of(V.Type, words(V));
  if (!V.MayChange)
    return V;
  Value *Copy = temporary(V.Type);
  store(Copy, V);
  return Operand::temporary(V.Type, Copy);
}

void Emitter::store(Value *Address, const Operand &V) {
  GoType *T = V.Type;
  if (T->isFlat()) {
    for (auto [I, W] : llvm::enumerate(words(V)))
      CreateStore(CreateZExt(W, widened(W->getType())),
                  offset(Address, T->words()[I].Offset));
  } else if (!V.Address) {
    CreateMemSet(Address, getInt8(0), T->size(), T->align());
  } else if (V.Address != Address) {
    move(T, Address, V.Address, getInt64(T->size()));
  }
}

void Emitter::move(GoType *T, Value *To, Value *From, Value *Bytes) {
  CallInst *Call = CreateMemMove(To, T->align(), From, T->align(), Bytes);
  if (!T->pointerBytes())
    Call->addFnAttr(Attribute::get(U.Context, abi::note::PointerMask, "0"));
}

Value *Emitter::spill(const Operand &V) {
  if (V.Address)
    return V.Address;
  Value *Copy = temporary(V.Type);
  store(Copy, V);
  return Copy;
}

Operand Emitter::field(const Operand &Struct, unsigned Index) {
  const GoType::Field &Field = Struct.Type->fields()[Index];
  if (Struct.Address)
    return {
        Field.Type, {}, offset(Struct.Address, Field.Offset), Struct.MayChange};
  if (!Struct.Type->isFlat())
    return Operand::zero(Field.Type);
  return Operand::of(Field.Type,
                     ArrayRef(Struct.Loaded)
                         .slice(Field.FirstWord, Field.Type->words().size()));
}

Operand Emitter::element(const Operand &Array, Value *Index) {
  GoType *Elem = Array.Type->elem();
  if (Array.Address)
    return {
        Elem, {}, elementAddress(Elem, Array.Address, Index), Array.MayChange};
  return Array.Loaded.empty() ? Operand::zero(Elem) : Array.as(Elem);
}

Operand Emitter::dereference(const Operand &Pointer) {
  Value *Address = word(Pointer);
  checkNotNil(Address);
  return Operand::variable(Pointer.Type->elem(), Address);
}

Value *Emitter::offset(Value *Base, uint64_t Bytes) {
  return Bytes ? CreateInBoundsPtrAdd(Base, getInt64(Bytes)) : Base;
}

Value *Emitter::elementAddress(GoType *Elem, Value *Base, Value *Index) {
  if (!Elem->size())
    return Base;
  return CreateGEP(Elem->storage(), Base, Index, "",
                   llvm::GEPNoWrapFlags::inBounds() |
                       llvm::GEPNoWrapFlags::noUnsignedWrap());
}

Value *Emitter::bytesOf(GoType *Elem, Value *Count) {
  return Elem->size() == 1 ? Count : CreateMul(Count, getInt64(Elem->size()));
}

llvm::LoadInst *Emitter::loadConstant(llvm::Type *T, Value *Base,
                                      uint64_t Offset) {
  llvm::LoadInst *Load = CreateLoad(T, offset(Base, Offset));
  Load->setMetadata(LLVMContext::MD_invariant_load,
                    llvm::MDNode::get(U.Context, {}));
  return Load;
}

AllocaInst *Emitter::slot(llvm::Type *T, llvm::Align Align, StringRef Name) {
  BasicBlock &Entry = F->getEntryBlock();
  auto *Slot = new AllocaInst(T, 0, nullptr, Align, Name);
  Slot->insertInto(&Entry, LastSlot ? std::next(LastSlot->getIterator())
                                    : Entry.begin());
  return LastSlot = Slot;
}

Value *Emitter::scoped(AllocaInst *Slot) {
  CreateLifetimeStart(Temporaries.emplace_back(Slot));
  return Slot;
}

Emitter::Scope::~Scope() {
  for (; E.Temporaries.size() > Outer; E.Temporaries.pop_back())
    E.CreateLifetimeEnd(E.Temporaries.back());
}

Value *Emitter::temporary(GoType *T) {
  if (!T->size() || T->size() > MaxStackBytes)
    return allocateRecord(T, {"temporary"});
  return scoped(slot(T->storage(), T->align()));
}

Value *Emitter::temporaryBytes(uint64_t Size) {
  return scoped(slot(llvm::ArrayType::get(getInt8Ty(), Size), llvm::Align(8)));
}

CallInst *Emitter::describe(CallInst *Call, const Purpose &Why, GoType *T) {
  llvm::AttrBuilder Notes(U.Context);
  Notes.addAttribute(
      Why.IsVariable ? abi::note::Variable : abi::note::Expression, Why.Text);
  if (T)
    Notes.addAttribute(abi::note::Size, llvm::utostr(T->size()));
  if (T && (T->size() <= 64 * sizeof(void *) || !T->pointerBytes())) {
    uint64_t Mask = T->pointerBytes() ? T->pointerMask().getData()[0] : 0;
    Notes.addAttribute(abi::note::PointerMask, llvm::utostr(Mask));
  }
  Call->setAttributes(Call->getAttributes().addFnAttributes(U.Context, Notes));
  return Call;
}

Value *Emitter::allocate(GoType *T, llvm::Constant *Descriptor,
                         const Purpose &Why) {
  CallInst *Call = describe(call(entry::newObject, {Descriptor}), Why, T);
  Call->addRetAttrs(llvm::AttrBuilder(U.Context)
                        .addAttribute(Attribute::NoAlias)
                        .addAttribute(Attribute::NonNull)
                        .addAlignmentAttr(T->align())
                        .addDereferenceableAttr(T->size()));
  // LLVM may then drop it if it is unused, and knows that it holds zeros. A
  // large one is missed by those who watch the heap.
  if (T->size() <= MaxStackBytes)
    Call->addFnAttr(Attribute::getWithAllocKind(
        U.Context, llvm::AllocFnKind::Alloc | llvm::AllocFnKind::Zeroed));
  if (Why.IsVariable)
    Call->setName(Why.Text);
  return Call;
}

Value *Emitter::allocate(GoType *T, const Purpose &Why) {
  return T->size() ? allocate(T, descriptor(U, T), Why) : U.zerobase();
}

Value *Emitter::allocateRecord(GoType *T, const Purpose &Why) {
  return T->size() ? allocate(T, bareDescriptor(U, T), Why) : U.zerobase();
}
