//===- Trace.cpp - Narrate a program's operations -------------------------===//
// See abi/Trace.h. Each line is one write to standard error, so the lines of
// goroutines do not mix, and it starts with the position of the operation.
//===----------------------------------------------------------------------===//

#include "runtime/abi/Trace.h"
#include "runtime/builtin/Frames.h"
#include "runtime/builtin/Map.h"
#include "runtime/builtin/Print.h"
#include "runtime/builtin/Types.h"
#include "runtime/memory/Spans.h"
#include "runtime/sched/Scheduler.h"
#include <algorithm>

namespace glassgo::rt {
namespace {

/// An event, and what we keep in it from one call to the next.
struct Story {
  TraceEvent &Event;

  struct Notes {
    uintptr_t ReturnAddress;
    uint64_t Evacuated, Buckets, OldBuckets;
    uint16_t Overflows;
    bool Parked;
  };
  static_assert(sizeof(Notes) <= sizeof(TraceEvent::Scratch));
  Notes &notes() const { return *reinterpret_cast<Notes *>(Event.Scratch); }

  template <class T> T *argument(unsigned I) const {
    return reinterpret_cast<T *>(Event.Arguments[I]);
  }
  template <class T> T *result() const {
    return reinterpret_cast<T *>(Event.Results[0]);
  }

  template <class... Parts> void tell(const Parts &...Words) const {
    Call Where = Call::returningTo(notes().ReturnAddress);
    std::string_view File = Where.file().Rest;
    File.remove_prefix(File.rfind('/') + 1);
    char Line[256];
    Printer Out(Line, writeError);
    ((Out << File << ":" << uint64_t(Where.line()) << " ") << ... << Words)
        << "\n";
    Out.flush();
  }
};

std::string_view nameOf(const Type *T) {
  return textOf(resolve<uint8_t>(T->Str));
}

uint64_t oldBucketsOf(const Hmap *H) {
  return H->oldbuckets ? uint64_t(1) << oldB(H) : 0;
}

void tellAllocation(const Story &S) {
  // The result may be a constant, a buffer on the stack, or one of the
  // operands.
  Span *Home = spanOf(S.Event.Results[0]);
  if (Home && std::ranges::count(S.Event.Arguments, S.Event.Results[0]) == 0)
    S.tell(S.Event.Name, " ", S.Event.Subject, ": ", Home->SlotSize, " bytes");
}

void tellMapWrite(const Story &S) {
  const Story::Notes &Before = S.notes();
  const Hmap *H = S.argument<Hmap>(1);
  if (!H)
    return;
  std::string_view Map = nameOf(S.argument<Type>(0));
  uint64_t Buckets = uint64_t(1) << H->B, Old = Before.OldBuckets,
           First = Before.Evacuated;
  bool Rehashed = H->noverflow < Before.Overflows;
  if (Buckets != Before.Buckets || Rehashed) {
    S.tell("hashGrow ", Map, " count ", H->count, " buckets ", Before.Buckets,
           "->", Buckets);
    Old = Before.Buckets;
    First = 0;
  } else if (H->noverflow != Before.Overflows) {
    S.tell("newoverflow ", Map, " count ", H->count, " overflow buckets ",
           H->noverflow);
  }
  if (Old)
    S.tell("evacuate ", Map, " old buckets ", First, "-", H->nevacuate - 1,
           " of ", Old);
}

void tellChannel(const Story &S) {
  Goroutine *G = currentGoroutine();
  const char *How = S.notes().Parked ? " wakes: " : " ";
  auto Tell = [&](const char *Verb, Hchan *C) {
    S.tell("goroutine ", G->Id, How, Verb, " chan ", nameOf(C->elemtype),
           " len ", chanLen(C), " cap ", chanCap(C));
  };
  if (S.Event.Operation == TraceOperation::Select) {
    int64_t Index = S.Event.Results[0];
    if (Index < 0)
      return S.tell("goroutine ", G->Id, " select default");
    return Tell(Index < int64_t(S.Event.Arguments[2]) ? "select send"
                                                      : "select receive",
                S.argument<SelectCase>(0)[Index].c);
  }
  Tell(S.Event.Operation == TraceOperation::Send    ? "send"
       : S.Event.Operation == TraceOperation::Close ? "close"
       : S.Event.Results[0]                         ? "receive"
                                                    : "receive from closed",
       S.argument<Hchan>(0));
}

} // namespace

void tellParking(TraceEvent &Event, const char *Reason) {
  Story S{Event};
  S.notes().Parked = true;
  S.tell("goroutine ", currentGoroutine()->Id, " parks: ", Reason);
}

GO_DEFINE("runtime.tracebefore", void, traceBefore, TraceEvent *Event) {
  Story S{*Event};
  // This function may have moved to another stack segment.
  forEachCall(__builtin_frame_address(0), nullptr, [&](Call Caller) {
    S.notes().ReturnAddress = Caller.returnAddress();
    return false;
  });
  if (Event->Operation >= TraceOperation::Send &&
      Event->Operation != TraceOperation::Close)
    currentGoroutine()->Traced = Event;
  if (const Hmap *H = S.argument<Hmap>(1);
      Event->Operation == TraceOperation::WriteMap && H) {
    S.notes().Evacuated = H->nevacuate;
    S.notes().Buckets = uint64_t(1) << H->B;
    S.notes().OldBuckets = oldBucketsOf(H);
    S.notes().Overflows = H->noverflow;
  }
}

GO_DEFINE("runtime.traceafter", void, traceAfter, TraceEvent *Event) {
  Story S{*Event};
  const uint64_t *Arguments = Event->Arguments;
  currentGoroutine()->Traced = nullptr;
  switch (Event->Operation) {
  case TraceOperation::Allocate:
    return tellAllocation(S);
  case TraceOperation::MakeSlice:
    return S.tell("makeslice []", nameOf(S.argument<Type>(0)), " len ",
                  Arguments[1], " cap ", Arguments[2]);
  case TraceOperation::GrowSlice:
    return S.tell("growslice []", nameOf(S.argument<Type>(4)), " len ",
                  Arguments[1] - Arguments[3], "->", Arguments[1], " cap ",
                  Arguments[2], "->", Event->Results[2]);
  case TraceOperation::MakeMap:
    return S.tell("makemap ", nameOf(S.argument<Type>(0)), " hint ",
                  Arguments[1], " buckets ",
                  uint64_t(1) << S.result<Hmap>()->B);
  case TraceOperation::WriteMap:
    return tellMapWrite(S);
  case TraceOperation::MakeChan:
    return S.tell("makechan ", nameOf(S.argument<Type>(0)), " cap ",
                  Arguments[1]);
  case TraceOperation::Send:
  case TraceOperation::Receive:
  case TraceOperation::Close:
  case TraceOperation::Select:
    return tellChannel(S);
  }
}

} // namespace glassgo::rt
