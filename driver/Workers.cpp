//===- Workers.cpp - Do jobs on every core --------------------------------===//
// Workers only save time. One that fails says nothing, and the caller does the
// job itself and meets the same error or crash. So messages come from one
// process, in the same order on every run.
//===----------------------------------------------------------------------===//

#include "driver/Workers.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Threading.h"
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace glassgo::driver {

static pid_t startWorker(const Jobs &All, size_t Job) {
  All.Starting(Job);
  if (pid_t Worker = fork())
    return Worker;
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
  All.Work(Job);
  _exit(0);
}

void runInWorkers(const Jobs &All) {
  unsigned Cores = hardware_concurrency().compute_thread_count();
  auto Waiting = to_vector(seq<size_t>(All.Count));
  DenseMap<pid_t, size_t> Running;
  while (true) {
    auto *Next = find_if(Waiting, All.IsReady);
    if (Next != Waiting.end() && Running.size() < Cores) {
      pid_t Worker = startWorker(All, *Next);
      if (Worker < 0) {
        Waiting.clear();
        continue;
      }
      Running[Worker] = *Next;
      Waiting.erase(Next);
      continue;
    }

    int Result;
    pid_t Ended =
        Running.empty() ? -1 : sys::RetryAfterSignal(-1, wait, &Result);
    if (Ended < 0)
      return;
    auto Worker = Running.find(Ended);
    if (Worker == Running.end())
      continue; // A child of whatever became glassgo.
    if (Result == 0)
      All.Succeeded(Worker->second);
    else
      Waiting.clear();
    Running.erase(Worker);
  }
}

} // namespace glassgo::driver
