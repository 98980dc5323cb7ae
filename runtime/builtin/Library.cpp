//===- Library.cpp - Small things that the library asks of the runtime ----===//

#include "runtime/builtin/Bytes.h"
#include "runtime/sched/Goroutine.h"
#include <algorithm>

namespace glassgo::rt {

GO_DEFINE("runtime.rand", uint64_t, randomWord) { return cheapRandom(); }
GO_ALIAS("runtime.fastrand", "runtime.rand");
GO_ALIAS("runtime.fastrand64", "runtime.rand");

GO_DEFINE("runtime.randn", uint32_t, randomBelow, uint32_t N) {
  return cheapRandomBelow(N);
}
GO_ALIAS("runtime.fastrandn", "runtime.randn");

GO_DEFINE("runtime.startingEnv", String, startingEnv, String Name) {
  char Terminated[32] = {};
  memcpy(Terminated, Name.str,
         std::min<size_t>(Name.len, sizeof(Terminated) - 1));
  const char *Value = startupVariable(Terminated);
  return Value ? toString(Value) : String{};
}

GO_DEFINE("runtime.Breakpoint", void, breakpoint) { __builtin_debugtrap(); }

// The cryptographic packages keep two facts for each goroutine.

GO_DEFINE("crypto/internal/fips140.getIndicator", uint8_t, fipsIndicator) {
  return currentGoroutine()->FipsIndicator;
}

GO_DEFINE("crypto/internal/fips140.setIndicator", void, setFipsIndicator,
          uint8_t Indicator) {
  currentGoroutine()->FipsIndicator = Indicator;
}

GO_DEFINE("crypto/fips140.isBypassed", bool, isFipsBypassed) {
  return currentGoroutine()->FipsBypass;
}

GO_DEFINE("crypto/fips140.setBypass", void, setFipsBypass) {
  currentGoroutine()->FipsBypass = true;
}

GO_DEFINE("crypto/fips140.unsetBypass", void, unsetFipsBypass) {
  currentGoroutine()->FipsBypass = false;
}

} // namespace glassgo::rt
