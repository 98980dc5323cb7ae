//===- Processor.cpp - What package internal/cpu asks of the processor ----===//

#include "runtime/os/System.h"
#include <cpuid.h>
#include <immintrin.h>

namespace glassgo::rt {

GO_DEFINE("internal/cpu.identify", void, identifyProcessor, uint32_t Leaf,
          uint32_t Subleaf, uint32_t *Out) {
  __cpuid_count(Leaf, Subleaf, Out[0], Out[1], Out[2], Out[3]);
}

[[gnu::target("xsave")]] GO_DEFINE("internal/cpu.savedState", uint64_t,
                                   savedState) {
  return _xgetbv(0);
}

} // namespace glassgo::rt
