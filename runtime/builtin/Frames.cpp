//===- Frames.cpp - Read the frame table ----------------------------------===//
// Records vary in length, so the first look-up walks them once and notes a
// fixed number, evenly spaced, for a binary search to start from. That needs
// neither memory nor a lock: threads that race write the same values.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Frames.h"
#include "runtime/builtin/Types.h"
#include "runtime/sched/Goroutine.h"
#include <algorithm>

namespace glassgo::rt {

[[gnu::weak]] extern const uint8_t TableBegin[] asm("__start_go_frames");
[[gnu::weak]] extern const uint8_t TableEnd[] asm("__stop_go_frames");

static const FrameRecord *recordAt(uint32_t At) {
  return reinterpret_cast<const FrameRecord *>(TableBegin + At);
}

static const FrameRecord *findRecord(uint32_t PC) {
  struct Signpost {
    uint32_t Entry, At;
  };
  constexpr uint32_t MaxSignposts = 1024;
  static Signpost Signposts[MaxSignposts];
  static std::atomic<uint32_t> NumSignposts;

  uint32_t Size = TableEnd - TableBegin;
  if (!NumSignposts) {
    uint32_t Count = 0, Spacing = Size / MaxSignposts + 1;
    for (uint32_t At = 0; At < Size; At += recordAt(At)->Size)
      if (At >= Count * Spacing)
        Signposts[Count++] = {recordAt(At)->Entry, At};
    NumSignposts = Count;
  }

  Signpost *After = std::ranges::upper_bound(
      Signposts, Signposts + NumSignposts, PC, {}, &Signpost::Entry);
  if (After == Signposts)
    return nullptr;
  for (uint32_t At = After[-1].At; At < Size && recordAt(At)->Entry <= PC;
       At += recordAt(At)->Size)
    if (PC - recordAt(At)->Entry < recordAt(At)->CodeSize)
      return recordAt(At);
  return nullptr;
}

constexpr unsigned InlineDepthShift = 32;

void Call::readScope(uint64_t At) {
  const uint8_t *P = Scopes + At;
  for (uint32_t *Field : {&Function, &File, &Caller, &CallerLine})
    *Field = readVarint(P);
}

extern const char SourceRoots[] asm(GO_SOURCE_ROOTS);

Call::Path Call::file() const {
  std::string_view Name = string(File);
  const char *Root = SourceRoots;
  for (std::string_view Mark : abi::SourceRootMarks) {
    if (Name.starts_with(Mark))
      return {Root, Name.data() + Mark.size()};
    Root += std::string_view(Root).size() + 1;
  }
  return {"", Name.data()};
}

Call Call::at(uintptr_t PC) {
  Call C;
  C.PC = uint32_t(PC);
  if (!(C.Record = findRecord(C.PC)))
    return C;
  auto *Start = reinterpret_cast<const uint8_t *>(C.Record);
  const uint8_t *P = Start + sizeof(FrameRecord);
  uint64_t ScopesSize = readVarint(P);
  C.Scopes = P;

  // The entry, and the code after the last call, belong to the declaration. A
  // row includes its end, where FuncForPC is often asked about.
  uint64_t End = C.entry(), Scope = 0;
  for (P += ScopesSize; End < C.PC && P < Start + C.Record->Size;) {
    End += readVarint(P);
    Scope = readVarint(P);
    C.Line = readVarint(P);
  }
  bool InRow = C.entry() < C.PC && C.PC <= End;
  C.readScope(InRow ? Scope : 0);
  if (!InRow)
    C.Line = C.CallerLine;

  for (uint64_t Depth = PC >> InlineDepthShift; Depth && C; --Depth)
    C = C.outer();
  return C;
}

Call Call::outer() const {
  if (!isInlined())
    return {};
  Call C = *this;
  C.PC += uint64_t(1) << InlineDepthShift;
  C.Line = CallerLine;
  C.readScope(Caller - 1);
  return C;
}

bool Call::isArtificial() const {
  const char *Name = function();
  return Function % 2 ||
         (Name[0] == 'r' && (std::string_view(Name) == "reflect.callReflect" ||
                             std::string_view(Name) == "reflect.callMethod"));
}

// For package runtime.

GO_FUNC(goexitPC, "runtime.goexitPC", uintptr_t());

static int64_t listCalls(const void *Frame, int64_t Skip,
                         std::span<uintptr_t> PCs) {
  uint64_t Count = 0;
  auto Add = [&](uintptr_t PC) {
    if (Skip-- <= 0 && Count < PCs.size())
      PCs[Count++] = PC;
    return Count < PCs.size();
  };
  forEachCall(Frame, nullptr, [&](const Call &C) {
    return C.isArtificial() || Add(C.returnAddress());
  });
  Add(goexitPC());
  return Count;
}

GO_DEFINE("runtime.callers", int64_t, callers, int64_t Skip, Slice PCs) {
  return listCalls(__builtin_frame_address(0), Skip,
                   {static_cast<uintptr_t *>(PCs.array), size_t(PCs.len)});
}

GO_DEFINE("runtime.recordStacks", int64_t, recordStacks, Slice Records) {
  using StackRecord = std::array<uintptr_t, 32>;
  int64_t Count = 0;
  withWorldStopped([&] {
    forEachGoroutine([&](Goroutine &G) {
      if (G.IsSystem || Count++ >= Records.len)
        return;
      StackRecord &PCs = static_cast<StackRecord *>(Records.array)[Count - 1];
      PCs = {};
      listCalls(G.Saved ? &G.Saved->RBP : nullptr, 0, PCs);
    });
  });
  return Count;
}

/// Package runtime's place.
struct Place {
  String Function, Root, File;
  int64_t Line;
  uintptr_t Entry;
  bool IsInlined;
};

GO_DEFINE("runtime.locate", bool, locate, uintptr_t PC, Place *At) {
  Call C = Call::at(PC);
  if (!C)
    return false;
  auto [Root, File] = C.file();
  *At = {toString(C.function()),
         toString(Root),
         toString(File),
         C.line(),
         C.entry(),
         C.isInlined()};
  return true;
}

GO_DEFINE("runtime.wrapperName", String, wrapperName) {
  const char *Name = "";
  forEachCall(__builtin_frame_address(0), nullptr, [&](const Call &C) {
    Name = C.function();
    return !C.isArtificial();
  });
  return toString(Name);
}

} // namespace glassgo::rt
