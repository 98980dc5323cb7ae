//===- Stacks.cpp - Goroutine stacks, which grow by segments --------------===//
// A function whose frame does not fit calls __morestack, which runs it on the
// next segment and comes back when it returns. Nothing moves, so any pointer
// may point into a stack. Segments grow geometrically and the next one is kept,
// which makes a crossing rare and worth about twenty instructions.
//
// The first goroutines get a large mapping each and never cross. The others
// start small, on segments that are heap objects for the collector to free.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Print.h"
#include "runtime/sched/Scheduler.h"
#include <algorithm>
#include <sys/mman.h>
#include <utility>

namespace glassgo::rt {
namespace {

/// With its record, a parked goroutine then takes what it takes under gc.
constexpr uint64_t SmallStackSize = 2688;
constexpr uint64_t LargeStackSize = MB, MaxLargeStacks = 64;
constexpr uint64_t MaxSegmentSize = 32 * MB;
constexpr unsigned MaxSpareStacks = 16;
/// Beyond a frame and its arguments: return addresses and alignment.
constexpr uint64_t FrameSlack = 64;
/// Left above a segment's top, because reflect's stubs read all the words that
/// could be stack arguments.
constexpr uint64_t TopMargin = 48;

std::atomic<int64_t> StackLimit = 1'000'000'000;

Lock LargeLock;
Relaxed<Segment *> FreeLargeStacks;
unsigned NumUnreleased; ///< Those at its head that still have their pages.
Relaxed<unsigned> NumLargeStacks;

Segment *makeSegment(void *Memory, uint64_t Size, Segment *Previous) {
  auto *S = static_cast<Segment *>(Memory);
  *S = {.Top = uintptr_t(S) + Size - TopMargin,
        .Previous = Previous,
        .Total = Size + (Previous ? Previous->Total : 0)};
  return S;
}

bool isLarge(const Segment &First) { return First.Total != SmallStackSize; }

Segment *takeLargeStack() {
  if (!FreeLargeStacks && NumLargeStacks == MaxLargeStacks)
    return nullptr;
  Guard G(LargeLock);
  if (Segment *S = FreeLargeStacks) {
    FreeLargeStacks = S->Previous;
    NumUnreleased -= NumUnreleased != 0;
    return S;
  }
  void *Memory =
      NumLargeStacks < MaxLargeStacks ? mapMemory(LargeStackSize) : nullptr;
  if (!Memory)
    return nullptr;
  NumLargeStacks = NumLargeStacks + 1;
  // Stagger the ends, so that they do not all fall in the same cache sets.
  uint64_t Margin = NumLargeStacks * 448 % 2048;
  return makeSegment(static_cast<char *>(Memory) + Margin,
                     LargeStackSize - 2 * Margin, nullptr);
}

void dropStack(Segment *S) {
  if (!isLarge(*S))
    return;
  Guard G(LargeLock);
  S->Previous = FreeLargeStacks;
  FreeLargeStacks = S;
  ++NumUnreleased;
}

Segment *takeSpareStack(Processor &P) {
  if (!P.SpareStacks)
    return nullptr;
  --P.NumSpareStacks;
  return std::exchange(P.SpareStacks, P.SpareStacks->Previous);
}

__attribute__((swiftcall)) void runGoroutine() {
  callFunc<void>(std::exchange(currentGoroutine()->Entry, nullptr));
  exitGoroutine();
}

} // namespace

Segment *nextSegment(Segment *Current, uint64_t FrameSize) {
  uint64_t Needed = Segment::Reserve + FrameSlack + FrameSize;
  if (Segment *S = Current->Next; S && S->Top - uintptr_t(S) >= Needed)
    return S;
  if (int64_t(Current->Total + FrameSize) > StackLimit)
    fatalAfter("stack overflow", "runtime: goroutine stack exceeds ",
               uint64_t(StackLimit), "-byte limit");
  uint64_t Size = roundUpSize(
      std::max(std::min(3 * Current->Total, MaxSegmentSize), Needed + 2 * KB),
      false);
  return Current->Next = makeSegment(allocateStack(Size), Size, Current);
}

// The functions in this section are never preempted.
#define SWITCHES_STACKS                                                        \
  [[gnu::naked, gnu::noinline, gnu::no_split_stack, gnu::section("go_switch")]]
extern const char SwitchBegin[] asm("__start_go_switch");
extern const char SwitchEnd[] asm("__stop_go_switch");

bool isSwitchingStacks(uintptr_t PC) {
  return uintptr_t(SwitchBegin) <= PC && PC < uintptr_t(SwitchEnd);
}

#define LAYOUT                                                                 \
  [Current] "i"(offsetof(ThreadLocals, Current)),                              \
      [Stack] "i"(offsetof(ThreadLocals, Stack)),                              \
      [SystemTop] "i"(offsetof(ThreadLocals, SystemStackTop)),                 \
      [Saved] "i"(offsetof(Goroutine, Saved)),                                 \
      [SavedStack] "i"(offsetof(Goroutine, Stack)),                            \
      [Top] "i"(offsetof(Segment, Top)),                                       \
      [Previous] "i"(offsetof(Segment, Previous)),                             \
      [Next] "i"(offsetof(Segment, Next)),                                     \
      [LeftAt] "i"(offsetof(Segment, LeftAt)),                                 \
      [Reserve] "i"(Segment::Reserve), [Slack] "i"(FrameSlack)

/// Makes the segment in Register the current one, and clobbers Register.
#define ENTER_SEGMENT(Register)                                                \
  "movq " Register ", %%gs:%c[Stack]\n"                                        \
  "addq %[Reserve], " Register "\n"                                            \
  "movq " Register ", %%fs:0x70\n"

#define ENTER_SYSTEM_STACK                                                     \
  "movq $0, %%gs:%c[Stack]\n"                                                  \
  "movq $0, %%fs:0x70\n"                                                       \
  "movq %%gs:%c[SystemTop], %%rsp\n"

// clang-format off

SWITCHES_STACKS void resume(Goroutine *) {
  asm("movq %%rdi, %%gs:%c[Current]\n"
      "movq %c[Saved](%%rdi), %%rsp\n"
      "movq %c[SavedStack](%%rdi), %%rax\n"
      ENTER_SEGMENT("%%rax")
      ".irp register, r15, r14, r13, r12, rbx, rbp\n"
      "popq %%\\register\n"
      ".endr\n"
      "retq" :: LAYOUT);
}

SWITCHES_STACKS void switchGoroutine(Goroutine *(*)(void *), void *) {
  asm("pushq %%rbp\n"
      "movq %%rsp, %%rbp\n"
      ".irp register, rbx, r12, r13, r14, r15\n"
      "pushq %%\\register\n"
      ".endr\n"
      "movq %%gs:%c[Current], %%rax\n"
      "movq %%gs:%c[Stack], %%rcx\n"
      "movq %%rsp, %c[Saved](%%rax)\n"
      "movq %%rcx, %c[SavedStack](%%rax)\n"
      ENTER_SYSTEM_STACK
      "xchgq %%rdi, %%rsi\n"
      "callq *%%rsi\n"
      "movq %%rax, %%rdi\n"
      "jmp %P[Resume]" :: LAYOUT, [Resume] "i"(resume));
}

/// Is called by a prologue with the frame's size in r10 and that of the stack
/// arguments in r11. The call is followed by a ret, and then by the body. Only
/// rax, r10 and r11 are free on the way in, and only the last two on the way
/// out.
SWITCHES_STACKS void moreStack() asm("__morestack");
void moreStack() {
  asm(// A frame record that leads to the function's caller.
      "pushq 8(%%rsp)\n"
      "pushq %%rbp\n"
      "movq %%rsp, %%rbp\n"
      "addq $15, %%r11\n"
      "andq $-16, %%r11\n"
      "addq %%r11, %%r10\n"
      "movq %%gs:%c[Stack], %%rax\n"
      "movq %%rbp, %c[LeftAt](%%rax)\n"
      "movq %c[Next](%%rax), %%rax\n"
      "testq %%rax, %%rax\n"
      "jz 4f\n"
      "leaq %c[Reserve]+%c[Slack](%%rax,%%r10), %%rsp\n"
      "cmpq %c[Top](%%rax), %%rsp\n"
      "ja 4f\n"

      "1: movq %c[Top](%%rax), %%rsp\n"
      ENTER_SEGMENT("%%rax")
      "testq %%r11, %%r11\n"
      "jz 3f\n"
      "2: pushq 24(%%rbp,%%r11)\n"
      "subq $8, %%r11\n"
      "jnz 2b\n"
      "3: movq 16(%%rbp), %%rax\n"
      "incq %%rax\n"
      "callq *%%rax\n"

      "movq %%gs:%c[Stack], %%r10\n"
      "movq %c[Previous](%%r10), %%r10\n"
      ENTER_SEGMENT("%%r10")
      "leave\n"
      "popq %%r10\n"
      "retq\n"

      // No segment is ready.
      "4: movq %%gs:%c[Stack], %%rax\n"
      ENTER_SYSTEM_STACK
      ".irp register, rdi, rsi, rdx, rcx, r8, r9, r11, r11\n"
      "pushq %%\\register\n"
      ".endr\n"
      "subq $128, %%rsp\n"
      ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
      "movaps %%xmm\\n, 16*\\n(%%rsp)\n"
      ".endr\n"
      "movq %%rax, %%rdi\n"
      "movq %%r10, %%rsi\n"
      "callq %P[NextSegment]\n"
      ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
      "movaps 16*\\n(%%rsp), %%xmm\\n\n"
      ".endr\n"
      "addq $128, %%rsp\n"
      ".irp register, r11, r11, r9, r8, rcx, rdx, rsi, rdi\n"
      "popq %%\\register\n"
      ".endr\n"
      "jmp 1b" :: LAYOUT, [NextSegment] "i"(nextSegment));
}

// clang-format on

void attachStack(Goroutine &G) {
  Segment *S = takeSpareStack(*currentThread().P);
  if (!S && !(S = takeLargeStack()))
    S = makeSegment(allocateStack(SmallStackSize), SmallStackSize, nullptr);
  S->Previous = nullptr;
  G.Stack = S;
  // As if runGoroutine had been called from address zero.
  auto *ReturnAddress = reinterpret_cast<uintptr_t *>(S->Top) - 1;
  *ReturnAddress = 0;
  G.Saved = reinterpret_cast<SavedRegisters *>(ReturnAddress) - 1;
  *G.Saved = {.PC = uintptr_t(runGoroutine)};
}

void detachStack(Goroutine &G) {
  Segment *S = std::exchange(G.Stack, nullptr);
  G.Saved = nullptr;
  while (S->Previous)
    S = S->Previous;
  // A large stack outlives a collection, which its later segments do not.
  if (isLarge(*S))
    S->Next = nullptr;
  Processor &P = *currentThread().P;
  if (P.NumSpareStacks == MaxSpareStacks)
    return dropStack(S);
  ++P.NumSpareStacks;
  S->Previous = std::exchange(P.SpareStacks, S);
}

void dropSpareStacks() {
  for (Processor &P : allProcessors())
    while (Segment *S = takeSpareStack(P))
      dropStack(S);
  // Few goroutines go deeper than this, so few have to fault their pages back.
  constexpr uint64_t Kept = 64 * KB, SystemPage = 4 * KB;
  for (Segment *S = FreeLargeStacks; NumUnreleased; S = S->Previous) {
    --NumUnreleased;
    uintptr_t Begin = alignUp(uintptr_t(S + 1), SystemPage);
    systemCall(SYS_madvise, Begin, S->Top - Kept - Begin, MADV_DONTNEED);
  }
}

GO_DEFINE("runtime/debug.setMaxStack", int64_t, setMaxStack, int64_t Bytes) {
  return StackLimit.exchange(Bytes);
}

} // namespace glassgo::rt
