//===- Exit.cpp - How the command ends ------------------------------------===//
// `glassgo run` ends by becoming the program. Arguments, streams, signals and
// the exit status then need no passing on, and nothing is left to clean up.
//===----------------------------------------------------------------------===//

#include "driver/Exit.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/raw_ostream.h"
#include <unistd.h>

using namespace llvm;

namespace glassgo::driver {

static std::string TracePath;

void traceTimeTo(StringRef Path) {
  TracePath = Path;
  timeTraceProfilerInitialize(/*TimeTraceGranularity=*/100, "glassgo");
}

/// False if some output was lost.
static bool finishOutput() {
  Error Lost = Error::success();
  if (timeTraceProfilerEnabled())
    Lost = timeTraceProfilerWrite(TracePath, "");
  outs().flush();
  if (outs().has_error())
    Lost = joinErrors(std::move(Lost),
                      createFileError("standard output", outs().error()));
  if (!Lost)
    return true;
  logAllUnhandledErrors(std::move(Lost), errs(), "glassgo: ");
  return false;
}

void leave(Status Result) {
  sys::RunInterruptHandlers();
  _exit(int(finishOutput() ? Result : Status::Failure));
}

void fail(const Twine &Message, Status Result) {
  errs() << "glassgo: " << Message << '\n';
  leave(Result);
}

void becomeProgram(ArrayRef<std::string> Arguments) {
  finishOutput();
  // A signal that our parent had us ignore must be ignored by the program too.
  sys::unregisterHandlers();
  std::vector<char *> Vector;
  for (const std::string &Argument : Arguments)
    Vector.push_back(const_cast<char *>(Argument.c_str()));
  Vector.push_back(nullptr);
  execv(Vector[0], Vector.data());
  std::error_code Cause = errnoAsErrorCode();
  fail("cannot run " + Arguments[0] + ": " + Cause.message());
}

} // namespace glassgo::driver
