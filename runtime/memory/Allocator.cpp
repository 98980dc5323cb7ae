//===- Allocator.cpp - Turn spans into runs and objects -------------------===//
// A thread owns a span of each kind it uses, and moves through it once. Small
// objects are granted a run of free slots at a time, zeroed together, and then
// taken by bump. Larger ones are taken singly, and above MaxClassSize an object
// is a span of its own.
//
// A slot is Allocated from the moment it is granted. One that was never taken
// is simply not marked, so a collection can drop every run without looking.
//===----------------------------------------------------------------------===//

#include "runtime/memory/Collector.h"
#include "runtime/sched/Scheduler.h"
#include <algorithm>
#include <bit>
#include <cstring>
#include <emmintrin.h>
#include <utility>

namespace glassgo::rt {

uint64_t Zerobase;
const Type AnyPointers{
    .Size = WordSize, .PtrBytes = WordSize, .TFlag = HasMaskOnDemand};

[[gnu::weak]] extern KindCell FirstCell[] asm("__start_go_kinds");
[[gnu::weak]] extern KindCell LastCell[] asm("__stop_go_kinds");

namespace {

struct KindInfo {
  uint64_t Mask;
  uint64_t SlotSize;
  Span *Offered;
};

// Large and pointer-free, so kept out of the collector's roots.
[[gnu::model("large")]] KindInfo Kinds[MaxKinds];
unsigned NumKinds = FirstMaskedKind;

/// The masked kinds, by open addressing. Read without a lock.
constexpr unsigned KindTableBits = 13;
[[gnu::model("large")]] std::atomic<uint16_t> KindTable[1 << KindTableBits];

/// The entry that holds the kind, or else the empty one that would.
std::atomic<uint16_t> &findKind(uint64_t SlotSize, uint64_t Mask) {
  uint64_t Hash = (Mask * 1021 + SlotSize) * 0x9e3779b97f4a7c15;
  for (uint64_t I = Hash >> (64 - KindTableBits);; ++I) {
    auto &Entry = KindTable[I % std::size(KindTable)];
    unsigned Kind = Entry.load(std::memory_order_acquire);
    if (!Kind || (Kinds[Kind].Mask == Mask && Kinds[Kind].SlotSize == SlotSize))
      return Entry;
  }
}

[[gnu::noinline]] unsigned addKind(uint64_t SlotSize, uint64_t Mask) {
  unsigned Kind;
  onSystemStack([&] {
    Guard G(HeapLock);
    // The last kinds are kept for masks that take every word for a pointer.
    if (NumKinds + NumClasses >= MaxKinds)
      Mask = lowBits(SlotSize / WordSize);
    auto &Entry = findKind(SlotSize, Mask);
    if (!Entry) {
      Kinds[NumKinds] = {Mask, SlotSize};
      Entry = NumKinds++;
    }
    Kind = Entry;
  });
  return Kind;
}

unsigned maskedKind(uint64_t SlotSize, uint64_t Mask) {
  Mask &= lowBits(SlotSize / WordSize);
  unsigned Kind = findKind(SlotSize, Mask).load(std::memory_order_acquire);
  // The entry may have been filled with another kind since it was found empty.
  return Kinds[Kind].Mask == Mask && Kinds[Kind].SlotSize == SlotSize
             ? Kind
             : addKind(SlotSize, Mask);
}

/// Saves working out a mask: a type's address and a class, above their kind.
/// An entry is written once, so that threads do not fight over it.
[[gnu::model("large")]] std::atomic<uint64_t> KnownKinds[4096];

uint64_t kindKey(const Type *T, unsigned Class) {
  return uintptr_t(T) << 8 | Class;
}

std::atomic<uint64_t> &knownKind(const Type *T, unsigned Class) {
  return KnownKinds[(uintptr_t(T) / WordSize + Class) % std::size(KnownKinds)];
}

/// At least two pages, of which at most a sixteenth is left over.
uint64_t spanSizeFor(uint64_t SlotSize) {
  uint64_t Size = 2 * PageSize;
  while (Size % SlotSize > Size / 16)
    Size += PageSize;
  return Size;
}

Span *newSpan(unsigned Kind, uint64_t Size, uint64_t SlotSize, bool IsTyped) {
  uint64_t Slots = Size / SlotSize;
  uint64_t TypesAt =
      alignUp(sizeof(Span) + Slots + Span::StatePadding, WordSize);
  auto *Memory =
      orOutOfMemory<char>(calloc(TypesAt + IsTyped * Slots * WordSize, 1));
  Span *S = reinterpret_cast<Span *>(Memory);
  S->SlotSize = SlotSize;
  S->Mask = Kinds[Kind].Mask;
  if (IsTyped)
    S->Types = reinterpret_cast<const Type **>(Memory + TypesAt);
  S->Reciprocal = Slots > 1 ? divideUp(uint64_t(1) << 32, SlotSize) : 0;
  S->Pages = Size / PageSize;
  S->Kind = Kind;
  S->Slots = S->FreeSlots = Slots;
  return S;
}

/// The first slot from Slot on that is free, or is not; else S.Slots.
template <bool IsFree> unsigned findSlot(Span &S, unsigned Slot) {
  for (; Slot < S.Slots; Slot += 16) {
    __m128i States =
        _mm_loadu_si128(reinterpret_cast<__m128i *>(S.states() + Slot));
    unsigned Found = _mm_movemask_epi8(
        _mm_cmpeq_epi8(States, _mm_set1_epi8(IsFree ? Free : Allocated)));
    if (Found)
      return Slot + std::countr_zero(Found);
  }
  return S.Slots;
}

/// A thread's first object of a kind is often one that it keeps writing, such
/// as a sync.Pool's. It should not share a cache line with another thread's.
void skipCrowdedSlots(Span &S) {
  unsigned Gap = divideUp(64, S.SlotSize);
  for (unsigned First, End = 0; (First = findSlot<true>(S, End)) < S.Slots;)
    if (End = findSlot<false>(S, First); End - First > 2 * Gap) {
      S.Cursor = First + Gap;
      return;
    }
}

/// Replaces the thread's full span. Its slots are charged only now, so that a
/// program with many kinds does not spend its budget on barely used spans.
void nextSpan(ThreadHeap &Heap, unsigned Kind) {
  Span *&S = Heap.Spans[Kind];
  KindInfo &Info = Kinds[Kind];
  bool IsFirst = !S;
  if (!IsFirst)
    Budget.fetch_sub(S->FreeSlots * S->SlotSize, std::memory_order_relaxed);
  Guard G(HeapLock);
  if ((S = Info.Offered)) {
    Info.Offered = S->Next;
    if (IsFirst)
      skipCrowdedSlots(*S);
    return;
  }
  S = newSpan(Kind, spanSizeFor(Info.SlotSize), Info.SlotSize,
              Kind >= FirstTypedKind && Kind < GoroutineKind);
  S->IsZeroed = allocatePages(*S) == 0;
}

/// Moves the cursor to a free slot, if S has one.
bool seekFreeSlot(Span *S) {
  return S && (S->Cursor = findSlot<true>(*S, S->Cursor)) < S->Slots;
}

/// Grants the free slots at the cursor, and takes the first.
void *startRun(ThreadHeap &Heap, Span &S) {
  unsigned First = S.Cursor;
  S.Cursor = findSlot<false>(S, First);
  uint64_t Length = S.Cursor - First;
  uintptr_t Address = S.addressOf(First);
  memset(S.states() + First, Allocated, Length);
  if (!S.IsZeroed)
    memset(reinterpret_cast<void *>(Address), 0, Length * S.SlotSize);
  Heap.Runs[S.Kind] =
      (Address + S.SlotSize) << RunCountBits | uint16_t(1 - Length);
  if (S.Kind != GoroutineKind)
    Heap.Granted.add(Length, S.SlotSize);
  return reinterpret_cast<void *>(Address);
}

uint64_t remainingIn(uint64_t Run) { return std::max(-int16_t(Run), 0); }

AllocationCounts takenFrom(const ThreadHeap &Heap) {
  AllocationCounts Taken = Heap.Granted;
  for (unsigned Kind = 0; Kind < NumKinds; ++Kind)
    if (Kind != GoroutineKind)
      Taken.add(-remainingIn(Heap.Runs[Kind]), Kinds[Kind].SlotSize);
  return Taken;
}

[[gnu::noinline]] void *refill(unsigned Kind) {
  for (bool MayCollect = true;; MayCollect = false) {
    {
      NoPreempt Pinned;
      ThreadHeap &Heap = currentThread().Heap;
      // The goroutine may have come to another thread since it last tried.
      if (void *Object; remainingIn(Heap.Runs[Kind]) &&
                        bump(Kind, Kinds[Kind].SlotSize, Object))
        return Object;
      if (seekFreeSlot(Heap.Spans[Kind]))
        return startRun(Heap, *Heap.Spans[Kind]);
      if (!MayCollect || Budget.load(std::memory_order_relaxed) >= 0) {
        onSystemStack([&] { nextSpan(Heap, Kind); });
        seekFreeSlot(Heap.Spans[Kind]);
        return startRun(Heap, *Heap.Spans[Kind]);
      }
    }
    collectIfDue(0);
  }
}

void *allocateSmall(unsigned Kind, uint64_t SlotSize) {
  void *Object;
  return bump(Kind, SlotSize, Object) ? Object : refill(Kind);
}

[[gnu::noinline]] void *allocateOfUnknownKind(const Type *T, unsigned Class) {
  unsigned Kind = maskedKind(ClassSizes[Class], repeatedMask(*T));
  // A type that package reflect has made may give way to another.
  if (auto &Entry = knownKind(T, Class); !Entry && uintptr_t(T) < HeapBase)
    Entry = kindKey(T, Class) << 16 | Kind;
  return allocateSmall(Kind, ClassSizes[Class]);
}

/// Allocates above MaxBumpSize. Runs on the system stack, so that growing a
/// goroutine's stack, which comes here, never interrupts it.
void *allocateSingly(uint64_t Size, const Type *T, bool NeedZero) {
  Span *S;
  uint64_t DirtyBytes;
  if (Size > MaxClassSize) {
    Size = alignUp(Size, PageSize);
    if (Size / PageSize > UINT32_MAX)
      fatal("runtime: out of memory");
    Budget.fetch_sub(Size, std::memory_order_relaxed);
    S = newSpan(LargeKind, Size, Size, T);
    Guard G(HeapLock);
    DirtyBytes = allocatePages(*S);
  } else {
    ThreadHeap &Heap = currentThread().Heap;
    unsigned Kind = classOf(Size) + (T ? FirstTypedKind : 0);
    while (!seekFreeSlot(Heap.Spans[Kind]))
      nextSpan(Heap, Kind);
    S = Heap.Spans[Kind];
    DirtyBytes = S->IsZeroed ? 0 : S->SlotSize;
  }
  unsigned Slot = S->Cursor++;
  S->states()[Slot] = Allocated;
  if (T)
    S->Types[Slot] = T;
  void *Object = reinterpret_cast<void *>(S->addressOf(Slot));
  if (T || NeedZero)
    memset(Object, 0, DirtyBytes);
  return Object;
}

[[gnu::noinline]] void *allocateBig(uint64_t Size, const Type *T,
                                    bool NeedZero) {
  if (Size > MaxAllocation)
    fatal("runtime: out of memory");
  collectIfDue(Size > MaxClassSize ? Size : 0);
  void *Object;
  onSystemStack([&] {
    Object = allocateSingly(Size, T, NeedZero);
    currentThread().Heap.Granted.add(1, Size > MaxClassSize
                                            ? alignUp(Size, PageSize)
                                            : ClassSizes[classOf(Size)]);
  });
  return Object;
}

/// Has a bit at every multiple of its index.
constexpr auto Repeaters = [] {
  std::array<uint64_t, 65> Table{};
  for (unsigned Words = 1; Words <= 64; ++Words)
    for (unsigned Bit = 0; Bit < 64; Bit += Words)
      Table[Words] |= uint64_t(1) << Bit;
  return Table;
}();

} // namespace

uint64_t repeatedMask(const Type &T) {
  if (T.TFlag & HasMaskOnDemand)
    return ~uint64_t(0);
  uint64_t Mask;
  memcpy(&Mask, T.GCData, sizeof Mask);
  return (Mask & lowBits(T.PtrBytes / WordSize)) *
         Repeaters[std::min<uint64_t>(T.Size / WordSize, 64)];
}

void initAllocator() {
  for (unsigned Class = 0; Class < NumClasses; ++Class)
    Kinds[Class].SlotSize = Kinds[FirstTypedKind + Class].SlotSize =
        ClassSizes[Class];
  Kinds[GoroutineKind] = {lowBits(sizeof(Goroutine) / WordSize),
                          ClassSizes[classOf(sizeof(Goroutine))]};
  // A cell's kind must be the one that newobject refills.
  for (KindCell *Cell = FirstCell; Cell != LastCell; ++Cell)
    Cell->Kind = maskedKind(ClassSizes[classOf(Cell->Size)],
                            Cell->Mask * Repeaters[Cell->Size / WordSize]);
}

void *allocateScanned(uint64_t Size) {
  return mallocgc(Size, &AnyPointers, true);
}

Goroutine *allocateGoroutine() {
  return static_cast<Goroutine *>(
      allocateSmall(GoroutineKind, ClassSizes[classOf(sizeof(Goroutine))]));
}

void *allocateStack(uint64_t Size) {
  return allocateSingly(Size, nullptr, false);
}

AllocationCounts totalAllocated() {
  AllocationCounts Total{};
  for (Thread *T = AllThreads; T; T = T->Next) {
    AllocationCounts Taken = takenFrom(T->Heap);
    Total.Objects += Taken.Objects;
    Total.Bytes += Taken.Bytes;
  }
  return Total;
}

void resetAllocator() {
  for (Thread *T = AllThreads; T; T = T->Next) {
    T->Heap.Granted = takenFrom(T->Heap);
    std::fill_n(T->Heap.Runs, NumKinds, 0);
    std::fill_n(T->Heap.Spans, NumKinds, nullptr);
  }
  for (unsigned Kind = 0; Kind < NumKinds; ++Kind)
    Kinds[Kind].Offered = nullptr;
}

void offerSpan(Span &S) {
  S.Cursor = 0;
  S.IsZeroed = false;
  S.Next = std::exchange(Kinds[S.Kind].Offered, &S);
}

} // namespace glassgo::rt

using namespace glassgo;

void *rt::mallocgc(uint64_t Size, const Type *T, bool NeedZero) {
  if (T && !T->PtrBytes)
    T = nullptr;
  if (Size - 1 >= MaxBumpSize)
    return Size ? allocateBig(Size, T, NeedZero) : &Zerobase;
  unsigned Class = classOf(Size), Kind = Class;
  if (T) {
    uint64_t Entry = knownKind(T, Class);
    if (Entry >> 16 != kindKey(T, Class))
      return allocateOfUnknownKind(T, Class);
    Kind = uint16_t(Entry);
  }
  return allocateSmall(Kind, ClassSizes[Class]);
}

void *rt::newObject(const Type *T) { return mallocgc(T->Size, T, true); }
