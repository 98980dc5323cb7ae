//===- Output.cpp - Write the user's files --------------------------------===//
// LLVM writes a temporary file beside the real one, and renames it.
//===----------------------------------------------------------------------===//

#include "driver/Output.h"
#include "driver/Exit.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileOutputBuffer.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace glassgo::driver {

static void write(StringRef Path, StringRef Bytes, unsigned Flags) {
  auto File = FileOutputBuffer::create(Path, Bytes.size(), Flags);
  if (File)
    copy(Bytes, (*File)->getBufferStart());
  if (Error E = File ? (*File)->commit() : File.takeError())
    fail("cannot write " + Path + ": " + toString(std::move(E)));
}

/// A slip in `-o` must not cost anyone a source file, or any other text.
static void requireReplaceable(StringRef Path) {
  sys::fs::file_status Old;
  if (sys::fs::status(Path, Old))
    return;
  if (is_directory(Old))
    fail("build output " + Path + " already exists and is a directory");
  file_magic Kind;
  if (is_regular_file(Old) && Old.getSize() != 0 &&
      (identify_magic(Path, Kind) || (Kind != file_magic::elf_executable &&
                                      Kind != file_magic::elf_shared_object)))
    fail("build output " + Path + " already exists and is not an executable");
}

void writeExecutable(StringRef Path, StringRef Bytes) {
  requireReplaceable(Path);
  write(Path, Bytes, FileOutputBuffer::F_executable);
}

void rewriteSource(StringRef Path, StringRef Text) {
  SmallString<128> Real;
  orFail(sys::fs::real_path(Path, Real), "write " + Path);
  orFail(sys::fs::access(Real, sys::fs::AccessMode::Write), "write " + Path);
  ErrorOr<sys::fs::perms> Permissions = sys::fs::getPermissions(Real);
  orFail(Permissions.getError(), "write " + Path);
  write(Real, Text, /*Flags=*/0);
  orFail(sys::fs::setPermissions(Real, *Permissions), "write " + Path);
}

} // namespace glassgo::driver
