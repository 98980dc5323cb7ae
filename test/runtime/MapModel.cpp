//===- MapModel.cpp - Check the map against std::map ----------------------===//
// Random operations, seeded, on each form of key. The map's own sources are
// linked in, with calloc for the heap, so a failure here is the map's alone.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Map.h"
#include "runtime/memory/Heap.h"
#include <asm/prctl.h>
#include <cstdio>
#include <map>
#include <random>
#include <set>
#include <string>

using namespace glassgo;
using namespace glassgo::rt;

void *rt::mallocgc(uint64_t Size, const Type *, bool) {
  return calloc(1, Size);
}
void *rt::newObject(const Type *T) { return calloc(1, T->Size); }
void rt::panicPlain(const char *Message) { fatal(Message); }
void rt::fatal(const char *Message) {
  fprintf(stderr, "%s\n", Message);
  exit(1);
}

static void require(bool Holds, const char *Fact) {
  if (!Holds)
    fatal(Fact);
}

namespace {

/// Too large to live in a bucket.
struct LargeKey {
  uint64_t Number, Padding[20];
};

template <class Key> Key keyFor(uint64_t N) { return Key{N}; }
template <> uint32_t keyFor(uint64_t N) { return N; }
template <> String keyFor(uint64_t N) {
  return toString(
      *new std::string(std::to_string(N) + std::string(N % 41, '.')));
}

template <class Key> uint64_t numberOf(const Key &K) {
  return load<uint32_t>(&K);
}
template <> uint64_t numberOf(const String &K) { return atol(K.str); }

/// A map from Key to uint64_t, and what it should hold.
template <class Key> class Trial {
  static constexpr bool IsLarge = sizeof(Key) > MaxInlineSlotBytes;

  static auto wrap(const MapType *T, const Key &K) {
    if constexpr (IsLarge)
      return AnyKey{T, &K};
    else
      return FastKey<Key>{T, K};
  }
  __attribute__((swiftcall)) static uint64_t hash(const Key *K, uint64_t Seed) {
    if constexpr (IsLarge)
      return hashWord(K->Number / 12, Seed); // Long chains.
    else
      return wrap(nullptr, *K).hash(Seed);
  }
  __attribute__((swiftcall)) static bool equal(const Key *A, const Key *B) {
    return numberOf(*A) == numberOf(*B);
  }

  FuncVal Hasher{(void *)hash}, Equal{(void *)equal};
  Type KeyType{.Size = sizeof(Key), .Equal = &Equal}, ElemType{.Size = 8};
  Type BucketType{.Size = 16 + 8 * (8 + (IsLarge ? 8 : sizeof(Key))),
                  .PtrBytes = 8};
  MapType T{{},
            &KeyType,
            &ElemType,
            &BucketType,
            &Hasher,
            BucketType.Size,
            0,
            IsLarge ? 8 : sizeof(Key),
            IsLarge ? IndirectKey : 0u};
  Hmap Header{}, *H = &Header;

  std::mt19937_64 Random;
  uint64_t Range, Base = 0;
  std::map<uint64_t, uint64_t> Model;
  std::set<uint64_t> Owed, Produced; ///< By the iteration in progress.

  void change() {
    // The keys in use drift, which leaves overflow buckets behind.
    if (Random() % 4 == 0)
      remove(Base++);
    uint64_t N = Base + Random() % Range;
    Key K = keyFor<Key>(N);
    Lookup Found = lookUp(wrap(&T, K), H);
    require(bool(Found.found) == Model.contains(N),
            "a look-up finds what is there");
    require(load<uint64_t>(Found.elem) == Model[N],
            "a look-up gives the value");
    if (Random() % 3 == 0)
      return remove(N);
    auto *Elem = static_cast<uint64_t *>(assign(wrap(&T, K), H));
    require(*Elem == Model[N], "a new element is zero");
    *Elem = Model[N] = Random();
  }

  void remove(uint64_t N) {
    erase(wrap(&T, keyFor<Key>(N)), H);
    Model.erase(N), Owed.erase(N), Produced.erase(N);
  }

  void clear() {
    mapClear(&T, H);
    Model.clear(), Owed.clear(), Produced.clear();
  }

  void iterate(unsigned ChangesPerStep) {
    Produced.clear();
    for (auto [N, Value] : Model)
      Owed.insert(N);
    MapIter It{};
    for (mapIterInit(&T, H, &It); It.key; mapIterNext(&It)) {
      uint64_t N = numberOf(*static_cast<Key *>(It.key));
      require(Model.contains(N), "iteration gives no deleted entry");
      require(load<uint64_t>(It.elem) == Model[N],
              "iteration gives the present value");
      require(Produced.insert(N).second, "iteration gives an entry once");
      Owed.erase(N);
      for (unsigned I = 0; I < ChangesPerStep; ++I)
        change();
      if (Random() % 20000 == 0)
        clear();
    }
    require(Owed.empty(), "iteration gives every entry that stays");
  }

public:
  explicit Trial(unsigned Seed) : Random(Seed), Range(4 << Seed % 11) {}

  void run() {
    makeMap(&T, Random() % 2 * Random() % 40, H);
    for (unsigned Step = 0; Step < 4000; ++Step) {
      change();
      require(uint64_t(H->count) == Model.size(), "the count is right");
      if (Random() % (H->oldbuckets ? 4 : 1000) != 0)
        continue;
      if (Random() % 2)
        H = static_cast<Hmap *>(mapClone({&T, H}).data);
      iterate(Random() % 3 * 2);
    }
  }
};

} // namespace

/// Keys in a regular pattern must spread as well as random ones, of which a
/// full table has 0.4 for each chain in overflow buckets.
static void checkSpread(uint64_t Stride) {
  constexpr unsigned B = 10;
  unsigned Lengths[1 << B] = {}, Overflows = 0;
  uint32_t Seed = cheapRandom();
  for (uint64_t I = 0; !isOverloaded(I, B); ++I)
    Overflows +=
        ++Lengths[hashWord(I * Stride, Seed) & maskOf(B)] > BucketSlots;
  require(Overflows < 1 << B, "regular keys spread over the chains");
}

int main() {
  static uint64_t Thread[1024];
  systemCall(SYS_arch_prctl, ARCH_SET_GS, Thread);
  for (unsigned Seed = 0; Seed < 22; ++Seed) {
    Trial<uint32_t>(Seed).run();
    Trial<uint64_t>(Seed).run();
    Trial<String>(Seed).run();
    Trial<LargeKey>(Seed).run();
  }
  for (unsigned Shift = 0; Shift <= 50; ++Shift)
    for (uint64_t Odd : {1, 3, 125})
      checkSpread(Odd << Shift);
}
