//===- Files.cpp - Write a file whole or not at all -----------------------===//
// LLVM's own ways will not do. FileOutputBuffer maps the file, so a full disk
// is SIGBUS, and TempFile takes each `%` in the folder's name for a wildcard.
//===----------------------------------------------------------------------===//

#include "driver/Files.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace glassgo::driver {

static std::error_code writeAll(raw_fd_ostream &OS,
                                ArrayRef<StringRef> Pieces) {
  for (StringRef Piece : Pieces)
    OS << Piece;
  OS.flush();
  std::error_code Code = OS.error();
  OS.clear_error();
  return Code;
}

std::error_code replaceFile(StringRef Path, ArrayRef<StringRef> Pieces,
                            fs::perms Permissions) {
  std::string Draft =
      formatv("{0}.draft-{1}-{2}", Path, sys::Process::getProcessId(),
              std::chrono::steady_clock::now().time_since_epoch().count());
  sys::RemoveFileOnSignal(Draft);
  scope_exit Done([&] { sys::DontRemoveFileOnSignal(Draft); });
  int File;
  if (std::error_code Code = fs::openFileForWrite(Draft, File, fs::CD_CreateNew,
                                                  fs::OF_None, fs::owner_all))
    return Code;
  // Some file systems have no permissions, and refuse any.
  (void)fs::setPermissions(File, Permissions);
  raw_fd_ostream OS(File, /*shouldClose=*/false);
  std::error_code Code = writeAll(OS, Pieces);
  // The kernel will not run a program that is open for writing.
  if (std::error_code Late = fs::closeFile(File); !Code)
    Code = Late;
  if (!Code)
    Code = fs::rename(Draft, Path);
  if (Code)
    (void)fs::remove(Draft);
  return Code;
}

std::error_code writeFile(StringRef Path, StringRef Bytes,
                          fs::perms Permissions) {
  if (Path != "-" && !fs::exists(Path))
    return replaceFile(Path, Bytes, Permissions);
  if (SmallString<128> Real;
      Path != "-" && fs::is_regular_file(Path) && !fs::real_path(Path, Real))
    return replaceFile(Real, Bytes, Permissions);
  std::error_code Code;
  raw_fd_ostream OS(Path, Code);
  return Code ? Code : writeAll(OS, Bytes);
}

} // namespace glassgo::driver
