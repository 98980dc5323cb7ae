//===- Exit.cpp - How the command ends ------------------------------------===//
// `glassgo run` ends by becoming the program. Arguments, streams, signals and
// the exit status then need no passing on, and nothing is left to clean up.
//===----------------------------------------------------------------------===//

#include "driver/Exit.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <unistd.h>

using namespace llvm;

namespace glassgo::driver {

static std::function<void()> LastAct;

void beforeLeaving(std::function<void()> Last) { LastAct = std::move(Last); }

static void finishOutput() {
  if (LastAct)
    std::exchange(LastAct, nullptr)();
  outs().flush();
  std::error_code Lost = outs().error();
  outs().clear_error();
  orFail(Lost, "write the standard output");
}

void leave(Status Result) {
  finishOutput();
  _exit(int(Result));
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
  fail("cannot run " + Arguments[0] + ": " + Cause.message() +
       (Cause == std::errc::permission_denied
            ? "; set GLASSGO_CACHE to a folder where programs may run"
            : ""));
}

} // namespace glassgo::driver
