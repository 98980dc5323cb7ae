//===- Collector.h - The parts of a collection ----------------------------===//

#ifndef GLASSGO_RUNTIME_MEMORY_COLLECTOR_H
#define GLASSGO_RUNTIME_MEMORY_COLLECTOR_H

#include "runtime/memory/Spans.h"
#include <span>

namespace glassgo::rt {

// Marker.cpp

/// One thread's share of marking: the objects it has found and not yet scanned.
class Marker {
public:
  /// Up to 64 words, with a bit for each that may be a pointer.
  struct Work {
    const uintptr_t *Words;
    uint64_t Mask;
  };

  Marker() = default;
  Marker(const Marker &) = delete;
  ~Marker() { Pending.release(); }

  /// Keeps the object that Address points into, if there is one.
  void mark(uintptr_t Address);
  void mark(const void *Pointer) { mark(uintptr_t(Pointer)); }
  /// Keeps what the object points at, though not the object itself.
  void markContents(Span &S, uint64_t Slot);
  /// Takes every word in the range for a possible pointer.
  void markRange(uintptr_t Begin, uintptr_t End);
  /// Likewise, and a word may also point just past the end of its object.
  void markStack(uintptr_t Begin, uintptr_t End);

  /// Marks all that can be reached from there, with the help of other threads
  /// if it takes long.
  void finish();
  /// Takes work from the thread that is in finish, until there is none left.
  void help();

private:
  Vector<Work> Pending{};
  bool MayRecruit = false;

  void markValues(uintptr_t Begin, uint64_t Size, const Type *T);
  void markBatch(std::span<uintptr_t> Addresses);
  void drain();
  void share();
};

// Collector.cpp

void initCollector();

/// Bytes that may be allocated before the next collection.
extern std::atomic<int64_t> Budget;

/// Collects if fewer than Size bytes are left, unless the caller holds a lock
/// or is on the system stack.
void collectIfDue(uint64_t Size);

/// A program that has stopped allocating must still give its garbage back. At
/// this time the monitor collects, if there is a processor to spare.
extern std::atomic<int64_t> IdleCollection;
void collectWhileIdle();

// Finalizers.cpp

/// Marks what finalizers, cleanups and weak pointers need in any case.
void markWatches(Marker &M);
/// After marking: clears the weak pointers to unmarked objects, and queues
/// their finalizers and cleanups.
void settleWatches();

} // namespace glassgo::rt

#endif
