//===- Finalizers.cpp - Finalizers, cleanups and weak pointers ------------===//
// Each is a watch on one object, listed in the object's span. Watches come from
// malloc, so their pointer to the object does not keep it.
//
// What a finalizer's object points at is kept as if it were a root. So objects
// are finalized from the outside in, and a cycle of them never is, as under gc.
//===----------------------------------------------------------------------===//

#include "runtime/memory/Collector.h"
#include "runtime/sched/Scheduler.h"
#include <utility>

namespace glassgo::rt {

struct Watch {
  enum Purpose : uint8_t { Finalizer, Cleanup, Weak };

  Watch *Next;
  uintptr_t Target;
  /// A func(unsafe.Pointer), or for a weak pointer the word that holds Target.
  void *Value;
  uint64_t Id; ///< Tells the cleanups of one object apart.
  Purpose For;
};

namespace {

bool HasWatches;

/// The watches whose functions are still to be called, under HeapLock.
Watch *Due;
Goroutine *IdleRunner;

/// Calls Fn with the link to the watch that is described, or the null one at
/// the list's end. Does nothing if Target is not in the heap.
template <class Callable>
void withWatch(uintptr_t Target, Watch::Purpose For, uint64_t Id, Callable Fn) {
  onSystemStack([&] {
    Guard G(HeapLock);
    Span *S = spanOf(Target);
    if (!S)
      return;
    Watch **Link = &S->Watches;
    for (Watch *W; (W = *Link); Link = &W->Next)
      if (W->Target == Target && W->For == For && W->Id == Id)
        break;
    Fn(*Link);
  });
}

/// Returns the Value of the watch, which is an earlier one's if there is any.
void *addWatch(Watch New) {
  withWatch(New.Target, New.For, New.Id, [&](Watch *&W) {
    if (!W)
      *(W = orOutOfMemory<Watch>(malloc(sizeof(Watch)))) = New;
    New.Value = W->Value;
    HasWatches = true;
  });
  return New.Value;
}

void removeWatch(uintptr_t Target, Watch::Purpose For, uint64_t Id) {
  withWatch(Target, For, Id, [](Watch *&W) {
    if (W)
      free(std::exchange(W, W->Next));
  });
}

/// Not inlined, so that no object lingers in the frame of the waiting runner.
[[gnu::noinline]] bool runOneDue() {
  Watch Taken{};
  onSystemStack([&] {
    Guard G(HeapLock);
    if (Due) {
      Taken = *Due;
      free(std::exchange(Due, Due->Next));
    }
  });
  if (Taken.Value)
    callFunc<void>(static_cast<FuncVal *>(Taken.Value), Taken.Target);
  return Taken.Value;
}

__attribute__((swiftcall)) void runDue() {
  for (;;) {
    while (runOneDue()) {
    }
    // Only a collection adds to Due, and none starts during this.
    switchGoroutine([] {
      if (Due)
        return currentGoroutine();
      IdleRunner = currentGoroutine();
      IdleRunner->WaitReason = "finalizer wait";
      return schedule();
    });
  }
}

void startRunner() {
  static std::atomic<bool> IsStarted;
  static const FuncVal Entry{reinterpret_cast<void *>(runDue)};
  if (!IsStarted.exchange(true))
    startSystemGoroutine(&Entry);
}

bool isMarked(Span &S, uintptr_t Address) {
  return S.states()[S.slotOf(Address)] == Marked;
}

/// Takes out the watches for a purpose whose objects are not marked.
template <class Callable>
void takeDead(Span &S, Watch::Purpose For, Callable Fn) {
  for (Watch **Link = &S.Watches; Watch *W = *Link;) {
    if (W->For != For || isMarked(S, W->Target)) {
      Link = &W->Next;
      continue;
    }
    *Link = W->Next;
    Fn(W);
  }
}

} // namespace

void markWatches(Marker &M) {
  if (!HasWatches)
    return;
  for (Watch *W = Due; W; W = W->Next) {
    M.mark(W->Value);
    M.mark(W->Target);
  }
  forEachSpan([&](Span &S) {
    for (Watch *W = S.Watches; W; W = W->Next) {
      M.mark(W->Value);
      if (W->For == Watch::Finalizer)
        M.markContents(S, S.slotOf(W->Target));
    }
  });
}

void settleWatches() {
  if (!HasWatches)
    return;
  forEachSpan([&](Span &S) {
    takeDead(S, Watch::Weak, [](Watch *W) {
      *static_cast<uintptr_t *>(W->Value) = 0;
      free(W);
    });
    // The object's contents are marked already.
    takeDead(S, Watch::Finalizer, [&](Watch *W) {
      S.states()[S.slotOf(W->Target)] = Marked;
      W->Next = std::exchange(Due, W);
    });
    takeDead(S, Watch::Cleanup, [](Watch *W) {
      W->Target = 0;
      W->Next = std::exchange(Due, W);
    });
  });
  if (Due && IdleRunner)
    ready(std::exchange(IdleRunner, nullptr));
}

/// The start of the heap object that P points into, or zero.
GO_DEFINE("runtime.objectStart", uintptr_t, objectStart, void *P) {
  uintptr_t Start = 0;
  onSystemStack([&] {
    Guard G(HeapLock);
    if (Span *S = spanOf(uintptr_t(P)))
      Start = S->addressOf(S->slotOf(uintptr_t(P)));
  });
  return Start;
}

GO_DEFINE("runtime.addFinalizer", bool, addFinalizer, void *P, FuncVal *Fn) {
  startRunner();
  return addWatch(
             {.Target = uintptr_t(P), .Value = Fn, .For = Watch::Finalizer}) ==
         Fn;
}

GO_DEFINE("runtime.removeFinalizer", void, removeFinalizer, void *P) {
  removeWatch(uintptr_t(P), Watch::Finalizer, 0);
}

GO_DEFINE("runtime.addCleanup", uint64_t, addCleanup, void *P, FuncVal *Fn) {
  static std::atomic<uint64_t> LastId;
  startRunner();
  uint64_t Id = ++LastId;
  addWatch(
      {.Target = uintptr_t(P), .Value = Fn, .Id = Id, .For = Watch::Cleanup});
  return Id;
}

GO_DEFINE("runtime.removeCleanup", void, removeCleanup, uintptr_t Target,
          uint64_t Id) {
  removeWatch(Target, Watch::Cleanup, Id);
}

GO_DEFINE("runtime.cleanupsAreDone", bool, cleanupsAreDone) {
  startRunner();
  return std::atomic_ref(IdleRunner).load();
}

/// Weak pointers are compared by their words, so an address has only one. A
/// global's is made once too, and kept.
GO_DEFINE("weak.runtime_registerWeakPointer", void *, makeWeak, void *P) {
  if (objectStart(P)) {
    auto *Word = static_cast<void **>(allocate(sizeof P, nullptr));
    *Word = P;
    return addWatch(
        {.Target = uintptr_t(P), .Value = Word, .For = Watch::Weak});
  }
  struct GlobalWord {
    void *Target;
    GlobalWord *Next;
  };
  static Lock Mutex;
  static GlobalWord *Words;
  Guard G(Mutex);
  for (GlobalWord *Word = Words; Word; Word = Word->Next)
    if (Word->Target == P)
      return Word;
  GlobalWord *Word = allocateScanned<GlobalWord>();
  *Word = {P, Words};
  return Words = Word;
}

GO_DEFINE("weak.runtime_makeStrongFromWeak", void *, makeStrong, void **Word) {
  return *Word;
}

} // namespace glassgo::rt
