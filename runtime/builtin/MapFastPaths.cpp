//===- MapFastPaths.cpp - The map operations that are inlined -------------===//
// Where these land, the descriptor is a constant: the bucket's shape folds, and
// so do the calls of the key's Hasher and Equal. A string key has nothing to
// gain that is worth its hash's code, so those forms are in Map.cpp.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Map.h"

using namespace glassgo;
using namespace glassgo::rt;

[[gnu::always_inline]] Lookup rt::mapAccess(const MapType *T, Hmap *H,
                                            const void *Key) {
  return lookUp(AnyKey{T, Key}, H);
}

[[gnu::always_inline]] Lookup rt::mapAccess32(const MapType *T, Hmap *H,
                                              uint32_t Key) {
  return lookUp(FastKey<uint32_t>{T, Key}, H);
}

[[gnu::always_inline]] Lookup rt::mapAccess64(const MapType *T, Hmap *H,
                                              uint64_t Key) {
  return lookUp(FastKey<uint64_t>{T, Key}, H);
}

[[gnu::always_inline]] void *rt::mapAssign(const MapType *T, Hmap *H,
                                           const void *Key) {
  return assign(AnyKey{T, Key}, H);
}

[[gnu::always_inline]] void *rt::mapAssign32(const MapType *T, Hmap *H,
                                             uint32_t Key) {
  return assign(FastKey<uint32_t>{T, Key}, H);
}

[[gnu::always_inline]] void *rt::mapAssign64(const MapType *T, Hmap *H,
                                             uint64_t Key) {
  return assign(FastKey<uint64_t>{T, Key}, H);
}

[[gnu::always_inline]] void *rt::mapAssignPointer(const MapType *T, Hmap *H,
                                                  void *Key) {
  return assign(FastKey<void *>{T, Key}, H);
}

/// The usual step is to another slot of the same bucket, in an untouched map.
[[gnu::always_inline]] void rt::mapIterNext(MapIter *It) {
  MapCursor &C = MapCursor::of(It);
  if (!C.Pending || C.Table != C.H->buckets || C.Seed != C.H->hash0 ||
      flagsOf(C.H) & HashWriting || !C.firstPending().isFull())
    return C.advance();
  C.produce(C.firstPending());
  C.dropFirstPending();
}
