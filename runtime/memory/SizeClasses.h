//===- SizeClasses.h - The sizes that objects are rounded up to -----------===//
// These are Go's, because programs see them in the capacities append gives.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_MEMORY_SIZECLASSES_H
#define GLASSGO_RUNTIME_MEMORY_SIZECLASSES_H

#include "runtime/abi/Allocation.h"
#include <array>

namespace glassgo::rt {

inline constexpr uint16_t ClassSizes[] = {
    0,     8,     16,    24,    32,    48,    64,    80,    96,    112,
    128,   144,   160,   176,   192,   208,   224,   240,   256,   288,
    320,   352,   384,   416,   448,   480,   512,   576,   640,   704,
    768,   896,   1024,  1152,  1280,  1408,  1536,  1792,  2048,  2304,
    2688,  3072,  3200,  3456,  4096,  4864,  5376,  6144,  6528,  6784,
    6912,  8192,  9472,  9728,  10240, 10880, 12288, 13568, 14336, 16384,
    18432, 19072, 20480, 21760, 24576, 27264, 28672, 32768};
constexpr unsigned NumClasses = std::size(ClassSizes);
constexpr uint64_t MaxClassSize = ClassSizes[NumClasses - 1];

/// A larger object takes whole pages.
constexpr uint64_t PageSize = 8192;

constexpr uint64_t divideUp(uint64_t N, uint64_t Unit) {
  return (N + Unit - 1) / Unit;
}
constexpr uint64_t alignUp(uint64_t N, uint64_t Unit) {
  return divideUp(N, Unit) * Unit;
}

/// The class of every multiple of Step up to Limit.
template <unsigned Step, unsigned Limit>
inline constexpr auto ClassTable = [] {
  std::array<uint8_t, Limit / Step + 1> Table{};
  for (unsigned I = 0, Class = 0; I < Table.size(); Table[I++] = Class)
    while (ClassSizes[Class] < I * Step)
      ++Class;
  return Table;
}();

constexpr unsigned classOf(uint64_t Size) {
  return Size <= 1024 ? ClassTable<8, 1024>[divideUp(Size, 8)]
                      : ClassTable<128, MaxClassSize>[divideUp(Size, 128)];
}

/// The bytes that gc's allocator would give for a request. It keeps a word of
/// the larger objects with pointers for a header, though ours needs none.
constexpr uint64_t roundUpSize(uint64_t Size, bool HasPointers) {
  if (Size > MaxClassSize - 8)
    return Size + PageSize < Size ? Size : alignUp(Size, PageSize);
  uint64_t Header = HasPointers && Size > abi::MaxBumpSize ? 8 : 0;
  return ClassSizes[classOf(Size + Header)] - Header;
}

} // namespace glassgo::rt

#endif
