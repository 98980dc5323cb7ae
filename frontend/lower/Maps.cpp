//===- Maps.cpp - Operations on an hmap -----------------------------------===//

#include "frontend/lower/Maps.h"
#include "frontend/lower/Descriptors.h"

using namespace glassgo;
using namespace glassgo::lower;
using abi::Kind;

static bool isInline(GoType *T) { return T->size() <= abi::MaxInlineSlotBytes; }

GoType *lower::bucketType(TypeTable &Types, GoType *Map) {
  auto Slots = [&](GoType *T) {
    return Types.arrayOf(isInline(T) ? T : Types.unsafePointer(),
                         abi::BucketSlots);
  };
  return Types.structOf({Slots(Types.byteType()), Slots(Map->key()),
                         Slots(Map->elem()), Types.unsafePointer()});
}

static uint32_t keyFlags(GoType *Key) {
  if (Key->is(Kind::Array))
    return keyFlags(Key->elem());
  if (Key->isInterface())
    return abi::NeedKeyUpdate | abi::HashMightPanic;
  // Equal keys can differ: +0 and -0, or a string that holds more memory.
  if (!Key->is(Kind::Struct) && !Key->isRegularMemory())
    return abi::NeedKeyUpdate;
  uint32_t Flags = 0;
  for (const GoType::Field &Field : Key->fields())
    Flags |= keyFlags(Field.Type);
  return Flags;
}

uint32_t lower::mapFlags(GoType *Map) {
  return keyFlags(Map->key()) | !isInline(Map->key()) * abi::IndirectKey |
         !isInline(Map->elem()) * abi::IndirectElem;
}

/// That of the unnamed map type, which is in this module for the optimiser to
/// read.
static Value *mapDescriptor(Emitter &E, GoType *Map) {
  return descriptor(E.U, Map->underlying());
}

namespace {
/// The entry points of one operation, by the kind of key.
struct Forms {
  const Entry &Any, &Bytes4, &Bytes8, &String;
  const Entry *Pointer = nullptr; ///< Where the key is kept.
};
} // namespace

static constexpr Forms Access{entry::mapAccess, entry::mapAccess32,
                              entry::mapAccess64, entry::mapAccessString};
static constexpr Forms Assign{entry::mapAssign, entry::mapAssign32,
                              entry::mapAssign64, entry::mapAssignString,
                              &entry::mapAssignPointer};
static constexpr Forms Delete{entry::mapDelete, entry::mapDelete32,
                              entry::mapDelete64, entry::mapDeleteString};

static llvm::CallInst *callWithKey(Emitter &E, const Forms &Operation,
                                   const Operand &Map, const Operand &Key) {
  GoType *T = Map.Type->key();
  auto Call = [&](const Entry &Form, ArrayRef<Value *> KeyWords) {
    SmallVector<Value *> Args{mapDescriptor(E, Map.Type), E.word(Map)};
    llvm::append_range(Args, KeyWords);
    return E.call(Form, Args);
  };
  bool IsWord = T->isRegularMemory() && (T->size() == 4 || T->size() == 8);
  if (!isInline(Map.Type->elem()) || !(IsWord || T->is(Kind::String)))
    return Call(Operation.Any, E.spill(Key));
  if (T->is(Kind::String))
    return Call(Operation.String, E.words(Key));
  if (T->isDirect() && Operation.Pointer)
    return Call(*Operation.Pointer, E.word(Key));
  llvm::Type *Int = E.getIntNTy(8 * T->size());
  Value *Bits = T->words().size() == 1
                    ? E.CreateBitOrPointerCast(E.word(Key), Int)
                    : E.CreateAlignedLoad(Int, E.spill(Key), T->align());
  return Call(T->size() == 4 ? Operation.Bytes4 : Operation.Bytes8, Bits);
}

Operand lower::makeMap(Emitter &E, GoType *Map, Value *Hint,
                       const Purpose &Why) {
  llvm::CallInst *Call =
      E.call(entry::makeMap, {mapDescriptor(E, Map), Hint, E.null()});
  Call->addRetAttr(llvm::Attribute::NonNull);
  return Operand::of(Map, E.describe(Call, Why, bucketType(E.Types, Map)));
}

Value *lower::mapLength(Emitter &E, const Operand &Map) {
  Value *Header = E.word(Map);
  auto Count = [&] -> Words {
    return {E.CreateLoad(
        E.getInt64Ty(), E.offset(Header, offsetof(abi::Hmap, count)), "count")};
  };
  return E.choose(E.CreateIsNotNull(Header), Count, E.getInt64(0))[0];
}

Operands lower::mapAccess(Emitter &E, const Operand &Map, const Operand &Key) {
  Words Results = E.resultsOf(callWithKey(E, Access, Map, Key));
  GoType *Elem = Map.Type->elem();
  Value *Address = Results[0], *Found = E.CreateIsNotNull(Results[1]);
  auto Zero = [&] -> Words { return {E.spill(Operand::zero(Elem))}; };
  if (Elem->size() > abi::ZeroValSize)
    Address = E.choose(E.CreateNot(Found), Zero, Address)[0];
  return {Operand::variable(Elem, Address),
          Operand::of(E.Types.boolType(), Found)};
}

Operand lower::mapAssign(Emitter &E, const Operand &Map, const Operand &Key) {
  return Operand::variable(Map.Type->elem(), callWithKey(E, Assign, Map, Key));
}

void lower::mapDelete(Emitter &E, const Operand &Map, const Operand &Key) {
  callWithKey(E, Delete, Map, Key);
}

void lower::mapClear(Emitter &E, const Operand &Map) {
  E.call(entry::mapClear, {mapDescriptor(E, Map.Type), E.word(Map)});
}

Value *lower::mapIterator(Emitter &E, const Operand &Map) {
  Value *Iterator = E.temporaryBytes(sizeof(abi::MapIter));
  E.CreateMemSet(Iterator, E.getInt8(0), sizeof(abi::MapIter), llvm::Align(8));
  E.call(entry::mapIterInit,
         {mapDescriptor(E, Map.Type), E.word(Map), Iterator});
  return Iterator;
}
