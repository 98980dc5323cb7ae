//===- Slices.cpp - Index, slice, make, append and copy -------------------===//
// Bounds are compared as unsigned numbers, so one test also rejects negatives.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Slices.h"
#include "frontend/lower/Descriptors.h"

using namespace glassgo;
using namespace glassgo::lower;
using abi::Kind;

Value *lower::toInt(Emitter &E, const Operand &Integer) {
  return E.CreateIntCast(E.word(Integer), E.getInt64Ty(),
                         Integer.Type->is(check::Signed));
}

/// Checks that Bound is below Limit, or at most Limit if it bounds a slice.
static Value *checkBound(Emitter &E, const Operand &Bound, Value *Limit,
                         abi::BoundsKind Which) {
  Value *X = toInt(E, Bound);
  Value *Holds = Which == abi::BoundsIndex ? E.CreateICmpULT(X, Limit)
                                           : E.CreateICmpULE(X, Limit);
  bool IsUnsigned = Bound.Type->is(check::Unsigned) && Bound.Type->size() == 8;
  if (Which == abi::BoundsIndex && !IsUnsigned)
    E.check(Holds, entry::panicIndex, {X, Limit});
  else
    E.check(Holds, entry::panicBounds,
            {X, Limit, E.getInt64(Which + IsUnsigned * abi::BoundsUnsigned)});
  return X;
}

/// A slice, or a string if that is what T is.
static Operand header(GoType *T, Value *Array, Value *Len, Value *Cap) {
  return T->is(Kind::String) ? Operand::of(T, {Array, Len})
                             : Operand::of(T, {Array, Len, Cap});
}

Operand lower::index(Emitter &E, const Operand &Base, const Operand &Index) {
  GoType *T = Base.Type;
  if (T->is(Kind::Array))
    return E.element(
        Base, checkBound(E, Index, E.getInt64(T->length()), abi::BoundsIndex));
  Value *I = checkBound(E, Index, E.word(Base, LenWord), abi::BoundsIndex);
  return Operand::variable(T->elem(),
                           E.elementAddress(T->elem(), E.word(Base), I));
}

Operand lower::slice(Emitter &E, GoType *Result, const Operand &Base,
                     const SliceBounds &Bounds) {
  GoType *T = Base.Type;
  bool IsArray = T->is(Kind::Array), IsSlice = T->is(Kind::Slice);
  Value *Array = IsArray ? Base.Address : E.word(Base);
  Value *High = IsArray ? E.getInt64(T->length()) : E.word(Base, LenWord);
  Value *Max = IsSlice ? E.word(Base, CapWord) : High;

  if (Bounds.Max) {
    Max = checkBound(E, *Bounds.Max, Max,
                     IsSlice ? abi::BoundsSlice3Acap : abi::BoundsSlice3Alen);
    High = checkBound(E, *Bounds.High, Max, abi::BoundsSlice3B);
  } else if (Bounds.High) {
    High = checkBound(E, *Bounds.High, Max,
                      IsSlice ? abi::BoundsSliceAcap : abi::BoundsSliceAlen);
  }
  if (!Bounds.Low)
    return header(Result, Array, High, Max);

  Value *Low = checkBound(E, *Bounds.Low, High,
                          Bounds.Max ? abi::BoundsSlice3C : abi::BoundsSliceB);
  Value *Len = E.CreateSub(High, Low, "len", /*HasNUW=*/true, /*HasNSW=*/true);
  Value *Cap =
      T->is(Kind::String)
          ? Len
          : E.CreateSub(Max, Low, "cap", /*HasNUW=*/true, /*HasNSW=*/true);
  // With nothing left, a pointer past the end would keep the next object alive.
  Value *Skipped = E.CreateSelect(E.CreateIsNull(Cap), E.getInt64(0), Low);
  return header(Result, E.elementAddress(T->elem(), Array, Skipped), Len, Cap);
}

Value *lower::sliceAsArray(Emitter &E, const Operand &Slice, uint64_t Length) {
  checkBound(E, Operand::of(E.Types.intType(), E.getInt64(Length)),
             E.word(Slice, LenWord), abi::BoundsConvert);
  return E.word(Slice);
}

Operand lower::viewMemory(Emitter &E, GoType *Result, Value *Pointer,
                          Value *Len) {
  const Entry &Failure = Result->is(Kind::String) ? entry::panicUnsafeString
                                                  : entry::panicUnsafeSlice;
  // The elements must fit above the pointer, so a nil one leaves room for none.
  Value *Room = E.CreateNeg(E.CreatePtrToAddr(Pointer));
  uint64_t Size = Result->elem()->size();
  Value *Fits =
      Size ? E.CreateICmpULE(Len, E.CreateUDiv(Room, E.getInt64(Size)))
           : E.CreateOr(E.CreateIsNotNull(Pointer), E.CreateIsNull(Len));
  E.check(E.CreateAnd(E.CreateIsNotNeg(Len), Fits), Failure, {Pointer, Len});
  return header(Result, Pointer, Len, Len);
}

Operand lower::makeSlice(Emitter &E, GoType *Slice, Value *Len, Value *Cap,
                         const Purpose &Why) {
  GoType *Elem = Slice->elem();
  llvm::CallInst *Array =
      E.call(entry::makeSlice, {descriptor(E.U, Elem), Len, Cap});
  Array->addRetAttr(llvm::Attribute::NonNull);
  return Operand::of(Slice, {E.describe(Array, Why, Elem), Len, Cap});
}

static void storeElements(Emitter &E, Value *First,
                          ArrayRef<Operand> Elements) {
  for (auto [I, Element] : llvm::enumerate(Elements))
    E.store(E.offset(First, I * Element.Type->size()), Element);
}

Operand lower::packSlice(Emitter &E, GoType *Slice, ArrayRef<Operand> Elements,
                         const Purpose &Why) {
  Value *Array =
      E.allocateRecord(E.Types.arrayOf(Slice->elem(), Elements.size()), Why);
  storeElements(E, Array, Elements);
  Value *Len = E.getInt64(Elements.size());
  return Operand::of(Slice, {Array, Len, Len});
}

/// Lengthens Slice by Added, and has Fill write the new elements.
static Operand append(Emitter &E, const Operand &Slice, Value *Added,
                      Into Result,
                      llvm::function_ref<void(Value *First)> Fill) {
  GoType *Elem = Slice.Type->elem();
  Words Old = E.words(Slice);
  Value *Len = E.CreateNUWAdd(Old[LenWord], Added, "len");
  auto Update = [&](unsigned Word, Value *W) {
    if (Result == Into::Variable)
      E.CreateStore(W,
                    E.offset(Slice.Address, Slice.Type->words()[Word].Offset));
  };
  auto Grow = [&] -> Words {
    llvm::CallInst *Call =
        E.call(entry::growSlice, {Old[ArrayWord], Len, Old[CapWord], Added,
                                  descriptor(E.U, Elem)});
    Words New = E.resultsOf(E.describe(Call, {"append"}, Elem));
    Update(ArrayWord, New[ArrayWord]);
    Update(CapWord, New[CapWord]);
    return {New[ArrayWord], New[CapWord]};
  };
  Words Room = E.choose(E.CreateICmpUGT(Len, Old[CapWord]), Grow,
                        {Old[ArrayWord], Old[CapWord]}, /*IsRare=*/true);
  Update(LenWord, Len);
  Fill(E.elementAddress(Elem, Room[0], Old[LenWord]));
  return Operand::of(Slice.Type, {Room[0], Len, Room[1]});
}

Operand lower::appendElements(Emitter &E, const Operand &Slice,
                              ArrayRef<Operand> Elements, Into Result) {
  if (Elements.empty())
    return Slice;
  return append(E, Slice, E.getInt64(Elements.size()), Result,
                [&](Value *First) { storeElements(E, First, Elements); });
}

static void moveElements(Emitter &E, GoType *Elem, Value *To, Value *From,
                         Value *Count) {
  E.move(Elem, To, From, E.bytesOf(Elem, Count));
}

static void zeroElements(Emitter &E, GoType *Elem, Value *First, Value *Count) {
  E.CreateMemSet(First, E.getInt8(0), E.bytesOf(Elem, Count), Elem->align());
}

Operand lower::appendSlice(Emitter &E, const Operand &Slice,
                           const Operand &More, Into Result) {
  Value *From = E.word(More), *Count = E.word(More, LenWord);
  return append(E, Slice, Count, Result, [&](Value *First) {
    moveElements(E, Slice.Type->elem(), First, From, Count);
  });
}

Operand lower::appendZeros(Emitter &E, const Operand &Slice, Value *Count) {
  E.check(E.CreateIsNotNeg(Count), entry::panicMakeSliceLen);
  return append(E, Slice, Count, Into::Value, [&](Value *First) {
    zeroElements(E, Slice.Type->elem(), First, Count);
  });
}

Value *lower::copySlice(Emitter &E, const Operand &To, const Operand &From) {
  Words Target = E.words(To), Source = E.words(From);
  Value *Count = E.CreateBinaryIntrinsic(llvm::Intrinsic::umin, Target[LenWord],
                                         Source[LenWord]);
  moveElements(E, To.Type->elem(), Target[ArrayWord], Source[ArrayWord], Count);
  return Count;
}

void lower::clearSlice(Emitter &E, const Operand &Slice) {
  Words Header = E.words(Slice);
  zeroElements(E, Slice.Type->elem(), Header[ArrayWord], Header[LenWord]);
}
