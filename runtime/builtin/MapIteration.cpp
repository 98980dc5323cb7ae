//===- MapIteration.cpp - Range over a map that may change meanwhile ------===//
// The cursor walks the chains that held the entries when it started, so growth
// can make it neither miss an entry nor repeat one. A chain that has moved
// since still lists its keys, and each is looked up again for its present
// value.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Map.h"
#include "runtime/sched/Goroutine.h"

namespace glassgo::rt {

/// Leaves the cursor before the first entry.
GO_DEFINE("runtime.mapiterstart", void, mapIterStart, const MapType *T, Hmap *H,
          MapIter *It) {
  MapCursor &C = MapCursor::of(It) = {.T = T, .H = H};
  if (!H || !H->count)
    return;
  uint64_t Random = cheapRandom();
  C.Buckets = H->buckets;
  C.B = H->B;
  if ((C.OldBuckets = H->oldbuckets)) {
    C.OldB = oldB(H);
    C.Evacuated = H->nevacuate;
  }
  C.Seed = H->hash0;
  C.FirstSlot = Random % BucketSlots;
  C.Position = Random / BucketSlots;
  C.ChainsLeft = uint64_t(1) << C.B;
}

/// Moves to the next bucket, if there is one.
static bool nextBucket(MapCursor &C) {
  BucketShape Shape = BucketShape::of(C.T);
  Bucket *Next = C.Current && !C.Current->endsChain()
                     ? Shape.overflow(C.Current)
                     : nullptr;
  while (!Next) {
    if (!C.ChainsLeft)
      return false;
    --C.ChainsLeft;
    C.Position = (C.Position + 1) & maskOf(C.B);
    uint64_t OldIndex = C.Position & maskOf(C.OldB);
    if (!C.OldBuckets || OldIndex < C.Evacuated)
      Next = Shape.at(C.Table = C.Buckets, C.Position);
    else if (OldIndex == C.Position)
      Next = Shape.at(C.Table = C.OldBuckets, OldIndex);
  }
  C.Current = Next;
  C.Pending = std::rotr(uint8_t(Next->fullSlots()), C.FirstSlot);
  return true;
}

static bool hasMoved(const MapCursor &C) {
  return C.Table != C.H->buckets &&
         (C.Table != C.H->oldbuckets || C.Position < C.H->nevacuate);
}

/// Where the entry that was in S is now, if anywhere. A key that differs from
/// itself cannot be found, but neither can it have been changed or deleted.
[[gnu::noinline]] static Slot follow(const MapCursor &C, Slot S) {
  char *InSlot = BucketShape::of(C.T).key(S);
  AnyKey Key{C.T, contentOf(InSlot, C.T->Flags & IndirectKey)};
  return Key.equals(Key.Key) ? findSlot(Key, C.H) : S;
}

void MapCursor::advance() {
  Key = Elem = nullptr;
  if (!H || Seed != H->hash0)
    return;
  if (flagsOf(H) & HashWriting)
    fatal("concurrent map iteration and map write");
  for (;;) {
    while (!Pending)
      if (!nextBucket(*this))
        return;
    Slot S = firstPending();
    dropFirstPending();
    if (S.isFull() && (!hasMoved(*this) || (S = follow(*this, S)).In))
      return produce(S);
  }
}

void rt::mapIterInit(const MapType *T, Hmap *H, MapIter *It) {
  mapIterStart(T, H, It);
  MapCursor::of(It).advance();
}

} // namespace glassgo::rt
