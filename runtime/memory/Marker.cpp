//===- Marker.cpp - Find every object that can be reached -----------------===//
// All that is left to scan, be it a root, an object or part of an array, is cut
// into pieces of at most 64 words with a mask. So one loop scans everything,
// fetching each piece well before it reads it, and threads can share any of it.
//
// A mark is a plain store of a byte. If two threads race to mark an object,
// both scan it, which costs less than an atomic instruction on every object.
//===----------------------------------------------------------------------===//

#include "runtime/memory/Collector.h"
#include "runtime/sched/Scheduler.h"
#include <bit>
#include <cstring>
#include <utility>

namespace glassgo::rt {
namespace {

constexpr uint64_t PieceWords = 64, PieceSize = PieceWords * WordSize;

/// How many pieces are on their way from memory at once.
constexpr unsigned PrefetchDepth = 16;
/// The state of an object this close to the one being scanned is probably in
/// cache. The others are put off and marked in batches, whose misses overlap.
constexpr uint64_t Nearby = 4 * KB;
constexpr unsigned BatchSize = 64;
/// How many pieces are scanned between two looks at the other threads. Waking
/// a helper takes about as long as one such round.
constexpr unsigned RoundLength = 2048;

struct alignas(64) {
  Lock Mutex;
  Vector<Marker::Work> Pieces;
  unsigned Busy; ///< The markers that have pieces of their own.
  std::atomic<bool> IsWanted;
} Shared;

uint8_t load(uint8_t &State) {
  return std::atomic_ref(State).load(std::memory_order_relaxed);
}
void store(uint8_t &State, SlotState New) {
  std::atomic_ref(State).store(New, std::memory_order_relaxed);
}

const uintptr_t *wordsAt(uintptr_t Address) {
  return reinterpret_cast<const uintptr_t *>(Address);
}

} // namespace

[[gnu::always_inline]] void Marker::markContents(Span &S, uint64_t Slot) {
  if (S.Mask)
    Pending.push({wordsAt(S.addressOf(Slot)), S.Mask});
  else if (S.Types)
    markValues(S.addressOf(Slot), S.SlotSize, S.Types[Slot]);
}

[[gnu::always_inline]] void Marker::mark(uintptr_t Address) {
  Span *S = spanOf(Address);
  if (!S)
    return;
  uint64_t Slot = S->slotOf(Address);
  if (load(S->states()[Slot]) != Allocated)
    return;
  store(S->states()[Slot], Marked);
  markContents(*S, Slot);
}

/// The slot holds values of type T, and zeros after the last of them.
[[gnu::noinline]] void Marker::markValues(uintptr_t Begin, uint64_t Size,
                                          const Type *T) {
  mark(T); // Package reflect makes types on the heap.
  while (T->Kind == Kind::Array &&
         (T->TFlag & HasMaskOnDemand || T->Size > PieceSize))
    T = static_cast<const ArrayType *>(T)->Elem;
  uintptr_t End = Begin + Size;
  auto Add = [&](uintptr_t At, uint64_t Mask) {
    if ((Mask &= lowBits((End - At) / WordSize)))
      Pending.push({wordsAt(At), Mask});
  };
  if (T->TFlag & HasMaskOnDemand)
    return markRange(Begin, End);
  if (T->Size <= PieceSize) {
    uint64_t Stride = PieceSize / T->Size * T->Size;
    uint64_t Mask = repeatedMask(*T) & lowBits(Stride / WordSize);
    for (uintptr_t At = Begin; At < End; At += Stride)
      Add(At, Mask);
    return;
  }
  for (uintptr_t Value = Begin; Value < End; Value += T->Size)
    for (uint64_t At = 0; At < T->PtrBytes && Value + At < End;
         At += PieceSize) {
      uint64_t Mask;
      memcpy(&Mask, T->GCData + At / PieceSize * sizeof Mask, sizeof Mask);
      Add(Value + At, Mask & lowBits((T->PtrBytes - At) / WordSize));
    }
}

void Marker::markRange(uintptr_t Begin, uintptr_t End) {
  for (uintptr_t At = alignUp(Begin, WordSize); At < End; At += PieceSize)
    Pending.push({wordsAt(At), lowBits((End - At) / WordSize)});
}

void Marker::markStack(uintptr_t Begin, uintptr_t End) {
  for (const uintptr_t *Word = wordsAt(Begin); Word < wordsAt(End); ++Word) {
    mark(*Word);
    // An optimised loop may keep only the end of its array. But every pointer
    // to an object would then keep its neighbour too, and a program that waits
    // for that one's finalizer would notice.
    if (Span *S = spanOf(*Word - 1); S && !S->Watches)
      mark(*Word - 1);
  }
}

/// Gives away the older half, which is nearer the roots and so leads to more.
void Marker::share() {
  if (std::exchange(MayRecruit, false))
    recruitMarkers();
  uint64_t Given = Pending.size() / 2, Kept = Pending.size() - Given;
  if (!Given || !Shared.IsWanted.load(std::memory_order_relaxed))
    return;
  Guard G(Shared.Mutex);
  std::copy_n(Pending.begin(), Given, Shared.Pieces.extend(Given));
  std::copy_n(Pending.begin() + Given, Kept, Pending.begin());
  Pending.truncate(Kept);
  Shared.IsWanted.store(false, std::memory_order_relaxed);
}

/// The same as mark on each, but in steps, and without branching on a state: a
/// wrong guess would throw away the loads that follow it.
void Marker::markBatch(std::span<uintptr_t> Addresses) {
  struct {
    Span *S;
    uint64_t Slot;
  } Found[BatchSize + PieceWords];
  unsigned Count = 0, NumNew = 0;
  for (uintptr_t Address : Addresses)
    if (Span *S = spanOf(Address)) {
      Found[Count++] = {S, S->slotOf(Address)};
      __builtin_prefetch(S->states() + S->slotOf(Address));
    }
  for (auto [S, Slot] : std::span(Found, Count)) {
    uint8_t Spare, *State = S->states() + Slot;
    bool IsNew = load(*State) == Allocated;
    store(*(__builtin_unpredictable(IsNew) ? State : &Spare), Marked);
    Found[NumNew] = {S, Slot};
    NumNew += IsNew & bool(S->Mask | uintptr_t(S->Types));
  }
  for (auto [S, Slot] : std::span(Found, NumNew)) {
    __builtin_prefetch(wordsAt(S->addressOf(Slot)));
    markContents(*S, Slot);
  }
}

void Marker::drain() {
  const uint64_t HeapSize = PageTable.size() * PageSize;
  Work Fetching[PrefetchDepth];
  uintptr_t Far[BatchSize + PieceWords];
  for (unsigned Started = 0, Scanned = 0, NumFar = 0;;) {
    while (Started - Scanned < PrefetchDepth && !Pending.empty()) {
      Work Piece = Pending.pop();
      __builtin_prefetch(Piece.Words);
      Fetching[Started++ % PrefetchDepth] = Piece;
    }
    if (Started == Scanned || NumFar >= BatchSize) {
      if (!NumFar)
        return;
      markBatch({Far, std::exchange(NumFar, 0)});
      continue;
    }
    auto [Words, Mask] = Fetching[Scanned++ % PrefetchDepth];
    for (; Mask; Mask &= Mask - 1) {
      uintptr_t Address = Words[std::countr_zero(Mask)];
      if (Address - uintptr_t(Words) + Nearby < 2 * Nearby) {
        mark(Address);
      } else {
        Far[NumFar] = Address;
        NumFar += Address - HeapBase < HeapSize;
      }
    }
    if (Scanned % RoundLength == 0)
      share();
  }
}

void Marker::help() {
  for (unsigned Attempt = 0;; backOff(Attempt++)) {
    Guard G(Shared.Mutex);
    while (!Shared.Pieces.empty()) {
      uint64_t Left = Shared.Pieces.size() / 2;
      uint64_t Taken = Shared.Pieces.size() - Left;
      std::copy_n(&Shared.Pieces[Left], Taken, Pending.extend(Taken));
      Shared.Pieces.truncate(Left);
      ++Shared.Busy;
      Shared.Mutex.unlock();
      drain();
      Shared.Mutex.lock();
      --Shared.Busy;
      Attempt = 0;
    }
    Shared.IsWanted.store(Shared.Busy, std::memory_order_relaxed);
    if (!Shared.Busy)
      return;
  }
}

void Marker::finish() {
  auto AddBusy = [](int Change) {
    Guard G(Shared.Mutex);
    Shared.Busy += Change;
  };
  AddBusy(1);
  MayRecruit = true;
  drain();
  AddBusy(-1);
  help();
}

} // namespace glassgo::rt
