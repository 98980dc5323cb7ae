//===- Reflect.cpp - What package reflect asks of the runtime -------------===//
// Mostly the operations of compiled code, under other names. The channel hooks
// and the layouts are in go/reflect.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Map.h"
#include "runtime/memory/Heap.h"
#include <algorithm>

namespace glassgo::rt {

// Types.

[[gnu::weak]] extern const Offset TypesBegin[] asm("__start_go_typelinks");
[[gnu::weak]] extern const Offset TypesEnd[] asm("__stop_go_typelinks");

GO_DEFINE("reflect.linkedTypes", Slice, linkedTypes) {
  return {const_cast<Offset *>(TypesBegin), TypesEnd - TypesBegin,
          TypesEnd - TypesBegin};
}

GO_DEFINE("reflect.ifaceE2I", void, convertEface, const InterfaceType *I,
          Eface Value, Iface *Result) {
  *Result = {assertITab(I, Value._type), Value.data};
}

GO_DEFINE("runtime.getStaticuint64s", const void *, smallInts) {
  return &SmallInts;
}

// Memory.

GO_DEFINE("reflect.unsafe_New", void *, newValue, const Type *T) {
  return allocate(T->Size, T);
}

GO_DEFINE("reflect.unsafe_NewArray", void *, newArray, const Type *T,
          int64_t Len) {
  if (Len < 0 || (T->Size && uint64_t(Len) > MaxAllocation / T->Size))
    panicPlain("runtime: allocation size out of range");
  return allocate(T->Size * Len, T);
}

GO_DEFINE("reflect.typedmemclr", void, clearValue, const Type *T, void *P) {
  memset(P, 0, T->Size);
}

GO_DEFINE("reflect.typedmemclrpartial", void, clearPart, const Type *, void *P,
          uint64_t, uint64_t Size) {
  memset(P, 0, Size);
}

GO_DEFINE("reflect.typedarrayclear", void, clearArray, const Type *Elem,
          void *P, int64_t Len) {
  memset(P, 0, Elem->Size * Len);
}

GO_DEFINE("reflect.typedslicecopy", int64_t, copySlice, const Type *Elem,
          Slice To, Slice From) {
  int64_t Len = std::min(To.len, From.len);
  copyBytes(To.array, From.array, Elem->Size * Len);
  return Len;
}

/// Unlike append's, this keeps the whole old array, and the length.
GO_DEFINE("reflect.growslice", Slice, reserve, const Type *Elem, Slice Old,
          int64_t Room) {
  int64_t Added = Old.len + Room - Old.cap;
  Slice New = growSlice(Old.array, Old.len + Room, Old.cap, Added, Elem);
  if (!Elem->PtrBytes)
    clearArray(Elem, static_cast<char *>(New.array) + Old.cap * Elem->Size,
               Added);
  return {New.array, Old.len, New.cap};
}

GO_DEFINE("reflect.unsafeslice", void, checkSlice, const Type *Elem,
          const void *P, int64_t Len) {
  uint64_t Size;
  if (Len < 0 || (!P && Len) ||
      __builtin_mul_overflow(Elem->Size, Len, &Size) || Size > -uintptr_t(P))
    panicUnsafeSlice(P, Len);
}

/// Only cgo's types are kept out of the heap, so no pointer fails this check.
GO_DEFINE("reflect.verifyNotInHeapPtr", bool, isOutsideHeap, uintptr_t) {
  return true;
}

// Maps.

GO_DEFINE("reflect.makemap", Hmap *, newMap, const MapType *T, int64_t Hint) {
  return makeMap(T, Hint, nullptr);
}

GO_DEFINE("reflect.maplen", int64_t, mapLength, const Hmap *H) {
  return H ? H->count : 0;
}

static void *elemOrNull(Lookup L) { return L.found ? L.elem : nullptr; }

GO_DEFINE("reflect.mapaccess", void *, getEntry, const MapType *T, Hmap *H,
          const void *Key) {
  return elemOrNull(mapAccess(T, H, Key));
}

GO_DEFINE("reflect.mapaccess_faststr", void *, getStringEntry, const MapType *T,
          Hmap *H, String Key) {
  return elemOrNull(mapAccessString(T, H, Key));
}

GO_DEFINE("reflect.mapassign0", void, setEntry, const MapType *T, Hmap *H,
          const void *Key, const void *Elem) {
  copyBytes(mapAssign(T, H, Key), Elem, T->Elem->Size);
}

GO_DEFINE("reflect.mapassign_faststr0", void, setStringEntry, const MapType *T,
          Hmap *H, String Key, const void *Elem) {
  copyBytes(mapAssignString(T, H, Key), Elem, T->Elem->Size);
}

} // namespace glassgo::rt
