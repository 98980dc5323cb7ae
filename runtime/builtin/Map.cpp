//===- Map.cpp - Make, grow, empty and copy maps --------------------------===//
// Everything that Map.h leaves out of line.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Map.h"
#include "runtime/builtin/Shaped.h"
#include <algorithm>
#include <utility>

namespace glassgo::rt {

void failConcurrentWrites() { fatal("concurrent map writes"); }
void panicNilMap() { panicPlain("assignment to entry in nil map"); }

static Bucket *newBuckets(const MapType *T, unsigned B) {
  return static_cast<Bucket *>(allocate(T->BucketSize << B, T->Bucket));
}

Hmap *rt::makeMap(const MapType *T, int64_t Hint, Hmap *H) {
  if (!H)
    H = allocateShaped<Hmap, 0b101100>();
  H->hash0 = cheapRandom();
  if (Hint <= BucketSlots || uint64_t(Hint) > MaxAllocation / T->BucketSize)
    return H;
  while (isOverloaded(Hint, H->B))
    ++H->B;
  H->buckets = newBuckets(T, H->B);
  return H;
}

// Growing.

/// With more chains than this many bits count, noverflow counts a sample.
constexpr unsigned MaxExactB = 15;
constexpr unsigned MaxBatchB = 8;

/// Overflow buckets are made a batch at a time, and a fifth of the chains need
/// one before the table grows. `extra` is the list of those to spare.
static Bucket *takeSpareBucket(const MapType *T, Hmap *H) {
  BucketShape Shape = BucketShape::of(T);
  if (!H->extra) {
    unsigned BatchB = std::min(H->B - std::min<unsigned>(H->B, 2), MaxBatchB);
    Bucket *Batch = newBuckets(T, BatchB);
    for (uint64_t I = 0; I < maskOf(BatchB); ++I)
      Shape.overflow(Shape.at(Batch, I)) = Shape.at(Batch, I + 1);
    H->extra = Batch;
  }
  auto *Spare = static_cast<Bucket *>(H->extra);
  H->extra = std::exchange(Shape.overflow(Spare), nullptr);
  return Spare;
}

static Bucket *addOverflow(const MapType *T, Hmap *H, Bucket *Last) {
  if (H->B <= MaxExactB || !(cheapRandom() & maskOf(H->B - MaxExactB)))
    ++H->noverflow;
  return BucketShape::of(T).overflow(Last) = takeSpareBucket(T, H);
}

static bool hasTooManyOverflows(const Hmap *H) {
  return H->noverflow >> std::min<unsigned>(H->B, MaxExactB);
}

static void startGrowing(const MapType *T, Hmap *H, bool SameSize) {
  H->oldbuckets = H->buckets;
  H->extra = nullptr; // A spare bucket would keep its whole batch alive.
  H->buckets = newBuckets(T, H->B + !SameSize);
  H->B += !SameSize;
  H->flags |= SameSize ? SameSizeGrow : 0;
  H->nevacuate = H->noverflow = 0;
}

static void stopGrowing(Hmap *H) {
  H->oldbuckets = nullptr;
  H->flags &= ~SameSizeGrow;
}

/// Divides old chain Index between the two new chains that it maps to.
static void evacuateChain(const MapType *T, Hmap *H, uint64_t Index) {
  BucketShape Shape = BucketShape::of(T);
  uint64_t NewBit = maskOf(H->B) ^ maskOf(oldB(H));
  Slot Ends[2] = {{Shape.at(H->buckets, Index), 0},
                  {Shape.at(H->buckets, Index | NewBit), 0}};
  for (Bucket *B = Shape.at(H->oldbuckets, Index); B; B = Shape.overflow(B))
    for (SlotSet Set = B->fullSlots(); Set; Set &= Set - 1) {
      Slot From{B, uint64_t(std::countr_zero(Set))};
      AnyKey Key{T, contentOf(Shape.key(From), T->Flags & IndirectKey)};
      Slot &End = Ends[(Key.hash(H->hash0) & NewBit) != 0];
      if (End.Index == BucketSlots) [[unlikely]]
        End = {addOverflow(T, H, End.In), 0};
      Slot To{End.In, End.Index++};
      To.In->tophash[To.Index] = B->tophash[From.Index];
      copyBytes(Shape.key(To), Shape.key(From), Shape.KeySize);
      copyBytes(Shape.elem(To), Shape.elem(From), Shape.ElemSize);
    }
}

static Bucket *chainOf(const MapType *T, const Hmap *H, uint64_t Hash) {
  BucketShape Shape = BucketShape::of(T);
  if (H->oldbuckets)
    if (uint64_t Index = Hash & maskOf(oldB(H)); Index >= H->nevacuate)
      return Shape.at(H->oldbuckets, Index);
  return Shape.at(H->buckets, Hash & maskOf(H->B));
}

Bucket *chainToRead(const MapType *T, const Hmap *H, uint64_t Hash) {
  if (flagsOf(H) & HashWriting)
    fatal("concurrent map read and map write");
  return chainOf(T, H, Hash);
}

Bucket *chainToWrite(const MapType *T, Hmap *H, uint64_t Hash) {
  // A write waits for about 50 entries to move, and the map is growing during
  // one insertion in 50.
  constexpr unsigned ChainsPerWrite = 8;
  if (!H->buckets)
    H->buckets = newBuckets(T, 0);
  for (unsigned I = 0; I < ChainsPerWrite && H->oldbuckets; ++I) {
    evacuateChain(T, H, H->nevacuate);
    if (++H->nevacuate >> oldB(H))
      stopGrowing(H);
  }
  return chainOf(T, H, Hash);
}

Slot makeRoom(const MapType *T, Hmap *H, uint64_t Hash) {
  bool Overloaded = isOverloaded(H->count + 1, H->B);
  Bucket *B;
  if (!H->oldbuckets && (Overloaded || hasTooManyOverflows(H))) {
    startGrowing(T, H, /*SameSize=*/!Overloaded);
    B = chainToWrite(T, H, Hash);
  } else {
    B = chainOf(T, H, Hash);
  }
  while (!B->emptySlots()) {
    Bucket *Next = BucketShape::of(T).overflow(B);
    B = Next ? Next : addOverflow(T, H, B);
  }
  return {B, uint64_t(std::countr_zero(B->emptySlots()))};
}

void allocateIndirect(const MapType *T, Slot S) {
  BucketShape Shape = BucketShape::of(T);
  if (T->Flags & IndirectKey)
    store(Shape.key(S), newObject(T->Key));
  if (T->Flags & IndirectElem)
    store(Shape.elem(S), newObject(T->Elem));
}

// Removing.

/// A new seed denies an attacker the collisions found so far, and tells the
/// iterators that everything they had yet to visit is gone.
static void reseed(Hmap *H) { H->hash0 += cheapRandom() | 1; }

void eraseSlot(const MapType *T, Hmap *H, Slot S) {
  BucketShape Shape = BucketShape::of(T);
  copyBytes(Shape.key(S), ZeroVal, Shape.KeySize);
  copyBytes(Shape.elem(S), ZeroVal, Shape.ElemSize);
  S.In->setTophash(S.Index, EmptyOne);
  if (S.In->endsChain() || !Shape.overflow(S.In)) {
    // Keep the bytes up to the last entry; those after it become EmptyRest.
    unsigned Kept = std::bit_width(S.In->fullSlots());
    if (Kept < BucketSlots)
      store(S.In, load<uint64_t>(S.In) & maskOf(8 * Kept));
  }
  if (--H->count == 0)
    reseed(H);
}

void rt::mapClear(const MapType *T, Hmap *H) {
  if (!H || !H->count)
    return;
  beginWrite(H);
  stopGrowing(H);
  memset(H->buckets, 0, T->BucketSize << H->B);
  H->count = H->nevacuate = H->noverflow = 0;
  H->extra = nullptr;
  reseed(H);
  endWrite(H);
}

// Copying.

static void *duplicate(const void *Values, uint64_t Size, const Type *T) {
  return memcpy(allocate(Size, T, /*NeedZero=*/false), Values, Size);
}

static void *cloneTable(const MapType *T, void *Table, unsigned B) {
  BucketShape Shape = BucketShape::of(T);
  auto Unshare = [](char *InSlot, const Type *Boxed) {
    store(InSlot, duplicate(load<void *>(InSlot), Boxed->Size, Boxed));
  };
  void *Copy = duplicate(Table, Shape.Size << B, T->Bucket);
  for (uint64_t I = 0; I <= maskOf(B); ++I)
    for (Bucket *In = Shape.at(Copy, I); In; In = Shape.overflow(In)) {
      if (Bucket *&Next = Shape.overflow(In))
        Next = static_cast<Bucket *>(duplicate(Next, Shape.Size, T->Bucket));
      if (!(T->Flags & (IndirectKey | IndirectElem)))
        continue;
      for (SlotSet Set = In->fullSlots(); Set; Set &= Set - 1) {
        Slot S{In, uint64_t(std::countr_zero(Set))};
        if (T->Flags & IndirectKey)
          Unshare(Shape.key(S), T->Key);
        if (T->Flags & IndirectElem)
          Unshare(Shape.elem(S), T->Elem);
      }
    }
  return Copy;
}

Eface mapClone(Eface Map) {
  auto *T = static_cast<const MapType *>(Map._type);
  auto *H = static_cast<const Hmap *>(Map.data);
  Hmap *Copy = makeMap(T, 0, nullptr);
  if (flagsOf(H) & HashWriting)
    fatal("concurrent map clone and map write");
  if (H->count) {
    *Copy = *H;
    Copy->extra = nullptr;
    Copy->buckets = cloneTable(T, H->buckets, H->B);
    if (H->oldbuckets)
      Copy->oldbuckets = cloneTable(T, H->oldbuckets, oldB(H));
  }
  return {T, Copy};
}

// The entry points that are not inlined.

// A short key is hashed and compared without a call, and so gets code apart.

[[gnu::noinline]] static Lookup lookUpLong(const MapType *T, Hmap *H,
                                           String Key) {
  return lookUp(FastKey<String>{T, Key}, H);
}
[[gnu::noinline]] static void *assignLong(const MapType *T, Hmap *H,
                                          String Key) {
  return assign(FastKey<String>{T, Key}, H);
}

Lookup rt::mapAccessString(const MapType *T, Hmap *H, String Key) {
  FastKey<String> K{T, Key};
  return uint64_t(Key.len) > MaxShortBytes ? lookUpLong(T, H, Key)
                                           : lookUp(K, H);
}
void *rt::mapAssignString(const MapType *T, Hmap *H, String Key) {
  FastKey<String> K{T, Key};
  return uint64_t(Key.len) > MaxShortBytes ? assignLong(T, H, Key)
                                           : assign(K, H);
}

void rt::mapDeleteString(const MapType *T, Hmap *H, String Key) {
  erase(FastKey<String>{T, Key}, H);
}
void rt::mapDelete(const MapType *T, Hmap *H, const void *Key) {
  erase(AnyKey{T, Key}, H);
}
void rt::mapDelete32(const MapType *T, Hmap *H, uint32_t Key) {
  erase(FastKey<uint32_t>{T, Key}, H);
}
void rt::mapDelete64(const MapType *T, Hmap *H, uint64_t Key) {
  erase(FastKey<uint64_t>{T, Key}, H);
}

GO_ALIAS("reflect.mapclear", "runtime.mapclear");
GO_ALIAS("reflect.mapdelete", "runtime.mapdelete");
GO_ALIAS("reflect.mapdelete_faststr", "runtime.mapdelete_faststr");

} // namespace glassgo::rt
