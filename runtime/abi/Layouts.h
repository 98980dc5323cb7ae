//===- Layouts.h - Go's values as compiled code and the runtime see them --===//
// The compiler takes sizes and offsets from these structs, and the runtime
// works on them. Where a value can be nil, its first word alone says so.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_ABI_LAYOUTS_H
#define GLASSGO_RUNTIME_ABI_LAYOUTS_H

#include "runtime/abi/Descriptors.h"

namespace glassgo::abi {

struct String {
  const char *str;
  int64_t len;
};

struct Complex {
  double real, imag;
};

struct Slice {
  void *array;
  int64_t len;
  int64_t cap;
};

struct Eface {
  const Type *_type;
  void *data;
};

struct Iface {
  const ITab *tab;
  void *data;
};

/// A bucket is 8 tophash bytes, 8 keys, 8 elements and an overflow pointer,
/// which its descriptor always marks as a pointer.
constexpr unsigned BucketSlots = 8;
/// A larger key or element lives outside the bucket, which points at it.
constexpr unsigned MaxInlineSlotBytes = 128;

struct Hmap {
  int64_t count;
  uint8_t flags;
  uint8_t B; ///< There are 2^B buckets.
  uint16_t noverflow;
  uint32_t hash0;
  void *buckets;
  void *oldbuckets; ///< Not null while the map grows.
  uint64_t nevacuate;
  void *extra;
};
static_assert(sizeof(Hmap) == 48);

/// The state of a range loop over a map, zeroed on the loop's stack.
struct MapIter {
  void *key; ///< Null at the end.
  void *elem;
  void *state[10];
};

struct Sudog;
struct WaitQueue {
  Sudog *first;
  Sudog *last;
};

struct Hchan {
  uint64_t qcount;
  uint64_t dataqsiz;
  void *buf;
  uint16_t elemsize;
  uint32_t closed;
  void *timer;
  const Type *elemtype;
  uint64_t sendx;
  uint64_t recvx;
  WaitQueue recvq;
  WaitQueue sendq;
  uintptr_t lock;
};
static_assert(sizeof(Hchan) == 104);

struct SelectCase {
  Hchan *c;
  void *elem; ///< Null for a receive that drops its value.
};

/// A deferred call. A defer statement pushes one on its function's DeferFrame.
struct Defer {
  Defer *link;
  const FuncVal *fn;
};

/// On the stack of every function that has a defer statement.
struct DeferFrame {
  Defer *top;
  DeferFrame *link;     ///< The next such function up the goroutine's stack.
  uintptr_t resume[10]; ///< Only if a recovery may continue the function.
};

/// Room on the caller's stack for a short string or slice that does not escape.
struct TmpBuf {
  char bytes[32];
};

// The results of entry points that have two.

struct Lookup {
  void *elem;
  int64_t found;
};

struct Decoded {
  int64_t rune;
  int64_t next;
};

struct Selected {
  int64_t index; ///< -1 for the default case.
  int64_t received;
};

/// The comparison that failed in an index or slice expression.
enum BoundsKind : int64_t {
  BoundsIndex,         ///< s[x], against the length
  BoundsSliceAlen,     ///< s[:x], against the length
  BoundsSliceAcap,     ///< s[:x], against the capacity
  BoundsSliceB,        ///< s[x:y]
  BoundsSlice3Alen,    ///< s[::x], against the length
  BoundsSlice3Acap,    ///< s[::x], against the capacity
  BoundsSlice3B,       ///< s[:x:y]
  BoundsSlice3C,       ///< s[x:y:]
  BoundsConvert,       ///< [x]T(s), with y the length
  BoundsUnsigned = 16, ///< Added when x has an unsigned type.
};

/// Where the body of a loop over a function stands.
enum RangeState : int64_t {
  RangeDone,         ///< It left the loop.
  RangeReady,        ///< It may be called.
  RangePanic,        ///< It is running, or it panicked.
  RangeExhausted,    ///< The iterator has returned.
  RangeMissingPanic, ///< The iterator swallowed its panic.
};

/// The bytes of runtime.zeroVal.
constexpr unsigned ZeroValSize = 1024;

} // namespace glassgo::abi

#endif
