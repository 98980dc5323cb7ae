//===- GoType.cpp - Types as the running program has them -----------------===//

#include "frontend/lower/GoType.h"
#include "frontend/check/Relations.h"
#include "frontend/lower/Names.h"
#include "runtime/abi/Convention.h"

using namespace glassgo;
using namespace glassgo::lower;
using abi::Kind;

/// Whatever a call can pass a word at a time is flat.
static constexpr unsigned MaxFlatWords = abi::IntArgSlots + abi::FloatArgSlots;

GoType *GoType::underlying() { return Table.get(check::underlying(Source)); }

/// Describes a value that is a row of scalars of one size.
void GoType::Parts::setWords(ArrayRef<llvm::Type *> Scalars) {
  for (auto [I, Scalar] : llvm::enumerate(Scalars)) {
    uint64_t Offset = I * Size / Scalars.size();
    Words.push_back({Scalar, Offset, I > 0 && Scalar->isIntegerTy()});
    if (Scalar->isPointerTy())
      PointerBytes = Offset + 8;
  }
  llvm::LLVMContext &Context = Scalars[0]->getContext();
  Storage = Scalars.size() > 1   ? llvm::StructType::get(Context, Scalars)
            : Kind == Kind::Bool ? llvm::Type::getInt8Ty(Context)
                                 : Scalars[0];
}

void GoType::Parts::addWordsOf(GoType *Part, uint64_t Offset) {
  IsFlat &=
      Part->isFlat() && Words.size() + Part->words().size() <= MaxFlatWords;
  HasLongArray |= Part->parts().HasLongArray;
  if (!IsFlat)
    return Words.clear();
  for (Word W : Part->words())
    Words.push_back({W.Type, Offset + W.Offset, W.IsLength});
}

void GoType::describeBasic(Parts &P, check::Basic *Basic) {
  llvm::LLVMContext &Context = Table.Context;
  llvm::Type *Pointer = llvm::PointerType::get(Context, 0);
  P.Traits = Basic->Is;
  if (Basic->Which == check::BasicKind::UnsafePointer) {
    P.Kind = Kind::UnsafePointer;
    P.IsRegularMemory = true;
    return P.setWords(Pointer);
  }
  if (P.Traits & check::Text) {
    P.Kind = Kind::String;
    P.Elem = Table.byteType();
    return P.setWords({Pointer, llvm::Type::getInt64Ty(Context)});
  }
  static_assert(Kind(check::BasicKind::Complex128) == Kind::Complex128);
  P.Kind = Kind(Basic->Which);
  P.IsRegularMemory = P.Traits & (check::Boolean | check::Integer);
  if (P.IsRegularMemory)
    return P.setWords(
        llvm::Type::getIntNTy(Context, P.Kind == Kind::Bool ? 1 : P.Size * 8));
  llvm::Type *Float = P.Align == 4 ? llvm::Type::getFloatTy(Context)
                                   : llvm::Type::getDoubleTy(Context);
  P.setWords(SmallVector<llvm::Type *>(P.Size / P.Align.value(), Float));
}

void GoType::describeArray(Parts &P, check::Array *Array) {
  P.Kind = Kind::Array;
  P.Elem = Table.get(Array->Elem);
  P.Length = Array->Len;
  P.Storage = llvm::ArrayType::get(P.Elem->storage(), P.Length);
  P.IsRegularMemory =
      P.Elem->isRegularMemory() || (!P.Length && check::isComparable(Source));
  if (P.Length && P.Elem->pointerBytes())
    P.PointerBytes = P.Size - P.Elem->size() + P.Elem->pointerBytes();
  P.HasLongArray = P.Length > 1;
  if (P.Length == 1)
    P.addWordsOf(P.Elem, 0);
  else
    P.IsFlat = P.Size == 0;
}

void GoType::describeStruct(Parts &P, check::Struct *Struct) {
  P.Kind = Kind::Struct;
  P.IsRegularMemory = true;
  // The storage is packed, with its padding spelled out: LLVM knows neither
  // that a trailing empty field takes room nor that some types are
  // over-aligned.
  SmallVector<llvm::Type *> Storage;
  uint64_t End = 0;
  auto PadTo = [&](uint64_t Offset) {
    if (Offset == End)
      return;
    P.IsRegularMemory = false;
    Storage.push_back(llvm::ArrayType::get(llvm::Type::getInt8Ty(Table.Context),
                                           Offset - End));
  };
  ArrayRef<int64_t> Offsets = Table.Checked.layout(Source).Offsets;
  for (auto [Decl, Offset] : llvm::zip(Struct->Fields, Offsets)) {
    GoType *T = Table.get(Decl->type());
    PadTo(Offset);
    P.Fields.push_back({Decl, T, uint64_t(Offset), unsigned(P.Words.size()),
                        unsigned(Storage.size())});
    P.addWordsOf(T, Offset);
    P.IsRegularMemory &=
        T->isRegularMemory() && !(Decl->isBlank() && T->size());
    if (T->pointerBytes())
      P.PointerBytes = Offset + T->pointerBytes();
    Storage.push_back(T->storage());
    End = Offset + T->size();
  }
  PadTo(P.Size);
  P.Storage = llvm::StructType::get(Table.Context, Storage, /*isPacked=*/true);
}

const GoType::Parts &GoType::findParts() {
  if (named()) {
    GoType *Underlying = underlying();
    Underlying->parts();
    return *(Known = Underlying->Known);
  }

  auto Shared = std::make_shared<Parts>();
  Parts &P = *Shared;
  check::Layout Layout = Table.Checked.layout(Source);
  if (std::string Flaw =
          Table.Checked.excessOf(Source, [&] { return Symbol.str(); });
      !Flaw.empty())
    Table.giveUp(Flaw);
  P.Size = Layout.Size;
  P.Align = llvm::Align(Layout.Align);
  llvm::Type *Pointer = llvm::PointerType::get(Table.Context, 0);
  llvm::Type *Int = llvm::Type::getInt64Ty(Table.Context);
  auto Refer = [&](Kind K, check::Type *Elem, ArrayRef<llvm::Type *> Words) {
    P.Kind = K;
    P.Elem = Elem ? Table.get(Elem) : nullptr;
    P.IsRegularMemory = K == Kind::Pointer || K == Kind::Chan;
    P.setWords(Words);
  };

  if (auto *Basic = dyn_cast<check::Basic>(Source)) {
    describeBasic(P, Basic);
  } else if (auto *Array = dyn_cast<check::Array>(Source)) {
    describeArray(P, Array);
  } else if (auto *Struct = dyn_cast<check::Struct>(Source)) {
    describeStruct(P, Struct);
  } else if (auto *To = dyn_cast<check::Pointer>(Source)) {
    Refer(Kind::Pointer, To->Elem, Pointer);
  } else if (auto *Slice = dyn_cast<check::Slice>(Source)) {
    Refer(Kind::Slice, Slice->Elem, {Pointer, Int, Int});
  } else if (auto *Chan = dyn_cast<check::Chan>(Source)) {
    Refer(Kind::Chan, Chan->Elem, Pointer);
  } else if (auto *Map = dyn_cast<check::Map>(Source)) {
    Refer(Kind::Map, Map->Elem, Pointer);
    P.Key = Table.get(Map->Key);
  } else if (auto *Signature = dyn_cast<check::Signature>(Source)) {
    Refer(Kind::Func, nullptr, Pointer);
    for (check::Var *Param : Signature->Params)
      P.Params.push_back(Table.get(Param->type()));
    for (check::Var *Result : Signature->Results)
      P.Results.push_back(Table.get(Result->type()));
  } else {
    assert(isa<check::Interface>(Source) && "not the type of a value");
    Refer(Kind::Interface, nullptr, {Pointer, Pointer});
  }
  return *(Known = std::move(Shared));
}

void GoType::markPointers(llvm::BitVector &Mask, uint64_t Offset) {
  if (!pointerBytes())
    return;
  if (is(Kind::Array)) {
    for (uint64_t I = 0; I != length(); ++I)
      elem()->markPointers(Mask, Offset + I * elem()->size());
  } else if (is(Kind::Struct)) {
    for (const Field &F : fields())
      F.Type->markPointers(Mask, Offset + F.Offset);
  } else {
    // An interface's first word is not marked: types and itabs never die.
    Mask.set((Offset + pointerBytes()) / 8 - 1);
  }
}

llvm::BitVector GoType::pointerMask() {
  llvm::BitVector Mask(pointerBytes() / 8);
  markPointers(Mask, 0);
  return Mask;
}

GoType *TypeTable::get(check::Type *T) {
  if (GoType *Known = BySource.lookup(T))
    return Known;
  check::Type *Plain = check::unalias(check::defaultType(T));
  if (auto *Basic = dyn_cast<check::Basic>(Plain))
    Plain = check::basic(Basic->Which); // Not byte or rune.
  auto &Entry = *BySymbol.try_emplace(typeSymbol(*this, Plain)).first;
  if (!Entry.second)
    Entry.second = std::make_unique<GoType>(*this, Plain, Entry.first());
  return BySource[T] = Entry.second.get();
}

GoType *TypeTable::pointerTo(GoType *Elem) {
  return get(Checked.make<check::Pointer>(Elem->source()));
}

GoType *TypeTable::sliceOf(GoType *Elem) {
  return get(Checked.make<check::Slice>(Elem->source()));
}

GoType *TypeTable::arrayOf(GoType *Elem, uint64_t Length) {
  return get(Checked.make<check::Array>(Elem->source(), Length));
}

ArrayRef<check::Var *> TypeTable::variables(ArrayRef<GoType *> Types) {
  SmallVector<check::Var *> Variables;
  for (auto [I, T] : llvm::enumerate(Types))
    Variables.push_back(Checked.make<check::Var>(
        check::Object::Identity{Checked.saveText("X" + std::to_string(I))},
        T->source()));
  return Checked.save(Variables);
}

GoType *TypeTable::structOf(ArrayRef<GoType *> Fields) {
  return get(Checked.make<check::Struct>(variables(Fields)));
}

GoType *TypeTable::funcOf(ArrayRef<GoType *> Params,
                          ArrayRef<GoType *> Results) {
  return get(Checked.make<check::Signature>(variables(Params),
                                            variables(Results), false));
}
