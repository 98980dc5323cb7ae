//===- Map.h - Go's map: chains of buckets of eight -----------------------===//
// The low B bits of a key's hash choose a chain of buckets, and its top byte is
// kept beside each entry, so one vector comparison finds the slots worth
// looking at. Past 6.5 entries a chain, the map moves to a table of twice the
// size; if deletions have left too many overflow buckets, to one of the same
// size.
//
// The move is spread over later writes, a few chains each, in order. So one
// rule says where a key is: in the old table if its chain there is at or after
// nevacuate, and otherwise in the new one. A chain that has moved is left as it
// was, for the iterators that still walk it.
//
// The operations are templates over a key class, which gives the size of a slot
// and can hash, compare and store the key. Whatever is rare is out of line and
// reads the descriptor instead.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_BUILTIN_MAP_H
#define GLASSGO_RUNTIME_BUILTIN_MAP_H

#include "runtime/builtin/Hash.h"
#include "runtime/builtin/Panic.h"
#include "runtime/builtin/Types.h"
#include <bit>
#include <emmintrin.h>

namespace glassgo::rt {

enum HmapFlag : uint8_t { HashWriting = 4, SameSizeGrow = 8 };

enum Tophash : uint8_t {
  EmptyRest = 0, ///< Empty, as is every later slot of the chain.
  EmptyOne = 1,
  MinTophash = 5,
};

inline uint8_t tophashOf(uint64_t Hash) {
  uint8_t Top = Hash >> 56;
  return Top < MinTophash ? Top + MinTophash : Top;
}

/// A bit for each of a bucket's slots.
using SlotSet = unsigned;

/// The start of a bucket. Its BucketShape knows the rest.
struct Bucket {
  uint8_t tophash[BucketSlots];

  SlotSet slotsWith(uint8_t Top) const {
    return slotsWhere(_mm_cmpeq_epi8(tops(), _mm_set1_epi8(Top)));
  }
  SlotSet emptySlots() const {
    __m128i Excess = _mm_subs_epu8(tops(), _mm_set1_epi8(EmptyOne));
    return slotsWhere(_mm_cmpeq_epi8(Excess, _mm_setzero_si128()));
  }
  SlotSet fullSlots() const { return uint8_t(~emptySlots()); }

  /// If so, there is no need to fetch the overflow pointer's cache line.
  bool endsChain() const { return tophash[BucketSlots - 1] == EmptyRest; }

  /// Writes the whole word: reading it just after a write of one byte stalls.
  void setTophash(uint64_t Index, uint8_t Top) {
    uint64_t Others = load<uint64_t>(tophash) & ~(0xfful << 8 * Index);
    store(tophash, Others | uint64_t(Top) << 8 * Index);
  }

private:
  __m128i tops() const { return _mm_loadu_si64(tophash); }
  static SlotSet slotsWhere(__m128i Test) {
    return uint8_t(_mm_movemask_epi8(Test));
  }
};

/// A slot of a bucket, or none if the bucket is null.
struct Slot {
  Bucket *In;
  uint64_t Index;

  bool isFull() const { return In->tophash[Index] >= MinTophash; }
};

/// Where things are in the buckets of one map type.
struct BucketShape {
  uint64_t KeySize, ElemSize, Size;

  /// Reads no other descriptor, since one from another package would not fold.
  static BucketShape of(const MapType *T, uint64_t KeySize) {
    uint64_t Entries = T->BucketSize - sizeof(Bucket) - sizeof(Bucket *);
    return {KeySize, Entries / BucketSlots - KeySize, T->BucketSize};
  }
  static BucketShape of(const MapType *T) { return of(T, T->ElemOff); }

  Bucket *at(void *Table, uint64_t Index) const {
    return reinterpret_cast<Bucket *>(static_cast<char *>(Table) +
                                      Index * Size);
  }
  char *key(Slot S) const { return bytes(S.In + 1) + S.Index * KeySize; }
  char *elem(Slot S) const {
    return key({S.In, BucketSlots}) + S.Index * ElemSize;
  }
  Bucket *&overflow(Bucket *B) const {
    return reinterpret_cast<Bucket **>(bytes(B) + Size)[-1];
  }
  /// In a large map the tophash, key and element would each miss in turn.
  void prefetch(Bucket *B) const {
    __builtin_prefetch(key({B, BucketSlots - 1}));
    __builtin_prefetch(&overflow(B));
    if (KeySize + ElemSize > 16)
      __builtin_prefetch(KeySize > 8 ? key({B, BucketSlots / 2 - 1})
                                     : elem({B, BucketSlots / 2 - 1}));
  }

private:
  static char *bytes(Bucket *B) { return reinterpret_cast<char *>(B); }
};

/// The key or element itself, given its slot.
inline void *contentOf(char *InSlot, bool IsIndirect) {
  return IsIndirect ? load<void *>(InSlot) : InSlot;
}

inline uint64_t maskOf(unsigned B) { return (uint64_t(1) << B) - 1; }

/// The base 2 logarithm of the old table's size.
inline unsigned oldB(const Hmap *H) {
  return H->flags & SameSizeGrow ? H->B : H->B - 1;
}

inline bool isOverloaded(uint64_t Count, unsigned B) {
  return Count > (uint64_t(13) << B) / 2 && Count > BucketSlots;
}

// Unsynchronised use is caught when one operation sees another's flag. These
// accesses are volatile so that the optimiser keeps them.

inline uint8_t flagsOf(const Hmap *H) {
  return static_cast<const volatile uint8_t &>(H->flags);
}
inline void setFlags(Hmap *H, uint8_t Flags) {
  static_cast<volatile uint8_t &>(H->flags) = Flags;
}
[[noreturn, gnu::cold]] void failConcurrentWrites();

inline void beginWrite(Hmap *H) {
  uint8_t Flags = flagsOf(H);
  if (Flags & HashWriting)
    failConcurrentWrites();
  setFlags(H, Flags | HashWriting);
}

inline void endWrite(Hmap *H) {
  uint8_t Flags = flagsOf(H);
  if (!(Flags & HashWriting))
    failConcurrentWrites();
  setFlags(H, Flags & ~HashWriting);
}

/// The chain for Hash in a map that is growing, or is being written.
Bucket *chainToRead(const MapType *T, const Hmap *H, uint64_t Hash);

/// The chain for Hash in a map that is growing or has no table yet, after doing
/// a write's share of the work.
Bucket *chainToWrite(const MapType *T, Hmap *H, uint64_t Hash);

/// An empty slot for Hash, found by growing the map or a chain if need be.
Slot makeRoom(const MapType *T, Hmap *H, uint64_t Hash);

/// Gives a new entry's slot the boxes for a key or element that is too large.
void allocateIndirect(const MapType *T, Slot S);

void eraseSlot(const MapType *T, Hmap *H, Slot S);

[[noreturn, gnu::cold]] void panicNilMap();

GO_FUNC(mapClone, "maps.clone", Eface(Eface Map));

/// A key of any type, by address.
struct AnyKey {
  const MapType *T;
  const void *Key;

  BucketShape shape() const { return BucketShape::of(T); }
  uint32_t flags() const { return T->Flags; }
  uint64_t hash(uint64_t Seed) const {
    return callFunc<uint64_t>(T->Hasher, Key, Seed);
  }
  bool equals(const void *Other) const {
    return callFunc<bool>(T->Key->Equal, Key, Other);
  }
  void storeAt(void *To) const {
    copyBytes(To, Key, T->Flags & IndirectKey ? T->Key->Size : T->ElemOff);
  }
};

/// A word of regular memory, or a string, in a map whose elements are inline.
template <class Value> struct FastKey {
  static constexpr bool IsString = std::is_same_v<Value, String>;
  const MapType *T;
  Value Key;

  BucketShape shape() const { return BucketShape::of(T, sizeof(Key)); }
  uint32_t flags() const { return IsString ? NeedKeyUpdate : 0u; }
  [[gnu::always_inline]] uint64_t hash(uint64_t Seed) const {
    if constexpr (IsString)
      return hashBytes(Key.str, Key.len, Seed);
    else
      return hashWord(uint64_t(Key), Seed);
  }
  [[gnu::always_inline]] bool equals(const void *Other) const {
    Value Stored = load<Value>(Other);
    if constexpr (IsString)
      return Stored.len == Key.len && equalBytes(Stored.str, Key.str, Key.len);
    else
      return Stored == Key;
  }
  void storeAt(void *To) const { store(To, Key); }
};

template <class Key>
[[gnu::always_inline]] inline Slot searchChain(Key K, Bucket *B,
                                               uint64_t Hash) {
  BucketShape Shape = K.shape();
  do {
    Shape.prefetch(B);
    for (SlotSet Set = B->slotsWith(tophashOf(Hash)); Set; Set &= Set - 1) {
      Slot S{B, uint64_t(std::countr_zero(Set))};
      if (K.equals(contentOf(Shape.key(S), K.flags() & IndirectKey))) [[likely]]
        return S;
    }
  } while (!B->endsChain() && (B = Shape.overflow(B)));
  return {};
}

/// An unhashable key panics even when there is nothing to look it up in.
template <class Key>
[[gnu::always_inline]] inline bool isEmpty(Key K, const Hmap *H) {
  if (H && H->count) [[likely]]
    return false;
  if (K.flags() & HashMightPanic)
    K.hash(0);
  return true;
}

template <class Key>
[[gnu::always_inline]] inline Slot findSlot(Key K, const Hmap *H) {
  if (isEmpty(K, H))
    return {};
  uint64_t Hash = K.hash(H->hash0);
  Bucket *Chain = K.shape().at(H->buckets, Hash & maskOf(H->B));
  if (flagsOf(H) | uintptr_t(H->oldbuckets)) [[unlikely]]
    Chain = chainToRead(K.T, H, Hash);
  return searchChain(K, Chain, Hash);
}

template <class Key>
[[gnu::always_inline]] inline Lookup lookUp(Key K, const Hmap *H) {
  Slot S = findSlot(K, H);
  if (!S.In)
    return {const_cast<char *>(ZeroVal), false};
  return {contentOf(K.shape().elem(S), K.flags() & IndirectElem), true};
}

/// The hash comes first, since it may panic.
template <class Key>
[[gnu::always_inline]] inline Bucket *beginWrite(Key K, Hmap *H,
                                                 uint64_t Hash) {
  beginWrite(H);
  if (H->oldbuckets || !H->buckets) [[unlikely]]
    return chainToWrite(K.T, H, Hash);
  return K.shape().at(H->buckets, Hash & maskOf(H->B));
}

/// The address of the key's element, which is zero if the key is new.
template <class Key>
[[gnu::always_inline]] inline void *assign(Key K, Hmap *H) {
  if (!H)
    panicNilMap();
  uint64_t Hash = K.hash(H->hash0);
  Bucket *Chain = beginWrite(K, H, Hash);
  Slot S = searchChain(K, Chain, Hash);
  bool IsNew = !S.In;
  if (IsNew) {
    SlotSet Empty = Chain->emptySlots();
    if (Empty && !isOverloaded(H->count + 1, H->B)) [[likely]]
      S = {Chain, uint64_t(std::countr_zero(Empty))};
    else
      S = makeRoom(K.T, H, Hash);
    if (K.flags() & (IndirectKey | IndirectElem))
      allocateIndirect(K.T, S);
    S.In->setTophash(S.Index, tophashOf(Hash));
    ++H->count;
  }
  if (IsNew || K.flags() & NeedKeyUpdate)
    K.storeAt(contentOf(K.shape().key(S), K.flags() & IndirectKey));
  endWrite(H);
  return contentOf(K.shape().elem(S), K.flags() & IndirectElem);
}

template <class Key> [[gnu::always_inline]] inline void erase(Key K, Hmap *H) {
  if (isEmpty(K, H))
    return;
  uint64_t Hash = K.hash(H->hash0);
  if (Slot S = searchChain(K, beginWrite(K, H, Hash), Hash); S.In)
    eraseSlot(K.T, H, S);
  endWrite(H);
}

/// What a MapIter holds. It visits the chains that the map had when it started,
/// from a random one on, and each bucket's slots from a random one on.
struct MapCursor {
  void *Key, *Elem;
  const MapType *T;
  Hmap *H;
  void *Buckets, *OldBuckets; ///< The map's, at the start.
  void *Table;                ///< Whichever of those holds Current's chain.
  Bucket *Current;
  uint64_t Evacuated;  ///< nevacuate, at the start.
  uint64_t Position;   ///< Current's chain, in a table of 2^B.
  uint64_t ChainsLeft; ///< After that one.
  uint32_t Seed;       ///< It changes whenever the map becomes empty.
  uint8_t B, OldB;
  uint8_t FirstSlot;
  uint8_t Pending; ///< Current's slots still to visit, rotated by FirstSlot.

  Slot firstPending() const {
    return {Current,
            (std::countr_zero<SlotSet>(Pending) + FirstSlot) % BucketSlots};
  }
  void dropFirstPending() { Pending &= Pending - 1; }

  void produce(Slot S) {
    Key = contentOf(BucketShape::of(T).key(S), T->Flags & IndirectKey);
    Elem = contentOf(BucketShape::of(T).elem(S), T->Flags & IndirectElem);
  }

  /// Produces the next entry, or a null Key, whatever the map's state.
  void advance();

  static MapCursor &of(MapIter *It) {
    return *reinterpret_cast<MapCursor *>(It);
  }
};
static_assert(sizeof(MapCursor) == sizeof(MapIter));

} // namespace glassgo::rt

#endif
