//===- Exit.h - How the command ends --------------------------------------===//
// When a file cannot be read or written there is nothing to do but say so, so
// the driver stops on the spot. It frees nothing on the way out, which would
// take longer than compiling a small program.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_EXIT_H
#define GLASSGO_DRIVER_EXIT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <functional>
#include <string>

namespace glassgo::driver {

enum class Status { Success = 0, Failure = 1, Usage = 2 };

/// Flushes the output first.
[[noreturn]] void leave(Status Result);
[[noreturn]] void fail(const llvm::Twine &Message,
                       Status Result = Status::Failure);
/// Replaces this process with the program Arguments[0].
[[noreturn]] void becomeProgram(llvm::ArrayRef<std::string> Arguments);

/// Runs Last once, however the command ends.
void beforeLeaving(std::function<void()> Last);

inline void orFail(llvm::Error E) {
  if (E)
    fail(llvm::toString(std::move(E)));
}

template <typename T> T orFail(llvm::Expected<T> Value) {
  orFail(Value.takeError());
  return std::move(*Value);
}

/// Action completes "cannot ...".
inline void orFail(std::error_code Code, const llvm::Twine &Action) {
  if (Code)
    fail("cannot " + Action + ": " + Code.message());
}

inline std::unique_ptr<llvm::MemoryBuffer> readFile(const llvm::Twine &Path) {
  auto Contents = llvm::MemoryBuffer::getFile(Path);
  orFail(Contents.getError(), "read " + Path);
  return std::move(*Contents);
}

} // namespace glassgo::driver

#endif
