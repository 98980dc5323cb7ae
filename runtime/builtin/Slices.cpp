//===- Slices.cpp - Make and grow slices, and box their headers -----------===//
// Programs can see the capacity that append gives, so the rule is exactly gc's.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Panic.h"
#include "runtime/builtin/Shaped.h"
#include "runtime/builtin/Types.h"
#include <bit>

namespace glassgo::rt {

static bool fitsInMemory(int64_t Count, const Type *Elem) {
  uint64_t Bytes;
  return Count >= 0 && !__builtin_mul_overflow(Count, Elem->Size, &Bytes) &&
         Bytes <= MaxAllocation;
}

void *rt::makeSlice(const Type *Elem, int64_t Len, int64_t Cap) {
  if (Len < 0 || Len > Cap || !fitsInMemory(Cap, Elem)) [[unlikely]]
    fitsInMemory(Len, Elem) ? panicMakeSliceCap() : panicMakeSliceLen();
  return allocate(Cap * Elem->Size, Elem);
}

/// Doubles a small slice, and eases towards a quarter more for a large one.
static uint64_t wantedCapacity(uint64_t Len, uint64_t OldCap) {
  constexpr uint64_t Small = 256;
  if (Len > 2 * OldCap)
    return Len;
  if (OldCap < Small)
    return 2 * OldCap;
  uint64_t Cap = OldCap;
  do
    Cap += (Cap + 3 * Small) / 4;
  while (Cap < Len);
  return Cap;
}

Slice rt::growSlice(void *Old, int64_t NewLen, int64_t OldCap, int64_t Added,
                    const Type *Elem) {
  uint64_t Size = Elem->Size;
  if (NewLen >= 0 && Size == 0)
    return {&Zerobase, NewLen, NewLen};
  int64_t Cap = NewLen < 0 ? NewLen : wantedCapacity(NewLen, OldCap);
  if (!fitsInMemory(Cap, Elem))
    panicRuntime("growslice: len out of range");

  uint64_t Room = roundUpSize(Cap * Size, Elem->PtrBytes);
  Cap = Size & (Size - 1) ? Room / Size : Room >> std::countr_zero(Size);

  // Most of a large array is about to be overwritten, so clear only the rest.
  bool ClearHere = Room > MaxBumpSize && !Elem->PtrBytes;
  auto *Array = static_cast<char *>(allocate(Cap * Size, Elem, !ClearHere));
  if (ClearHere)
    memset(Array + NewLen * Size, 0, (Cap - NewLen) * Size);
  copyBytes(Array, Old, (NewLen - Added) * Size);
  return {Array, NewLen, Cap};
}

/// Package math/big, for one, often copies a slice onto itself.
[[gnu::no_split_stack]] GO_DEFINE("runtime.memmove", void, moveMemory, void *To,
                                  const void *From, uint64_t Size) {
  if (To != From)
    copyBytes(To, From, Size);
}
GO_ALIAS("reflect.memmove", "runtime.memmove");

GO_DEFINE("internal/bytealg.MakeNoZero", Slice, makeUnzeroedBytes,
          int64_t Len) {
  if (uint64_t(Len) > MaxAllocation)
    panicMakeSliceLen();
  int64_t Cap = roundUpSize(Len, false);
  return {allocate(Cap, nullptr, /*NeedZero=*/false), Len, Cap};
}

template <class Header> static void *boxHeader(Header Value) {
  return &(*allocateShaped<Header, 0b1>() = Value);
}

void *rt::convTString(String V) {
  return V.len ? boxHeader(V) : const_cast<char *>(ZeroVal);
}

void *rt::convTSlice(Slice V) {
  return V.array ? boxHeader(V) : const_cast<char *>(ZeroVal);
}

} // namespace glassgo::rt
