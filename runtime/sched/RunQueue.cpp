//===- RunQueue.cpp - The rarer operations on run queues ------------------===//

#include "runtime/sched/RunQueue.h"
#include "runtime/os/Vector.h"
#include <algorithm>
#include <iterator>

namespace glassgo::rt {

void RunQueue::grow() {
  onSystemStack([&] {
    uint64_t Larger = std::max<uint64_t>(2 * Capacity, 256);
    auto *New = orOutOfMemory<Goroutine *>(malloc(Larger * sizeof(void *)));
    for (uint64_t I = Head; I != Tail; ++I)
      New[I & (Larger - 1)] = at(I);
    free(Ring);
    Ring = New;
    Capacity = Larger;
  });
}

void RunQueue::stealFrom(RunQueue &Victim) {
  Goroutine *Loot[512];
  uint64_t Count;
  {
    Guard Held(Victim.Mutex);
    Count = std::min((Victim.Tail - Victim.Head + 1) / 2, std::size(Loot));
    for (uint64_t I = 0; I < Count; ++I)
      Loot[I] = Victim.at(Victim.Head + I);
    Victim.Head = Victim.Head + Count;
  }
  Guard Held(Mutex);
  for (uint64_t I = 0; I < Count; ++I)
    append(Loot[I]);
}

} // namespace glassgo::rt
