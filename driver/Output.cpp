//===- Output.cpp - Write the user's files --------------------------------===//
// LLVM writes a temporary file beside the real one, and renames it.
//===----------------------------------------------------------------------===//

#include "driver/Output.h"
#include "driver/Exit.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileOutputBuffer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace glassgo::driver {

static void write(StringRef Path, StringRef Bytes, unsigned Flags) {
  auto File = FileOutputBuffer::create(Path, Bytes.size(), Flags);
  if (File)
    copy(Bytes, (*File)->getBufferStart());
  if (Error E = File ? (*File)->commit() : File.takeError())
    fail("cannot write " + Path + ": " + toString(std::move(E)));
}

std::string outputPath(const Request &R, const Package &Target,
                       StringRef Suffix) {
  StringRef First = R.Target.front();
  StringRef Name = First.ends_with(".go") ? sys::path::stem(First)
                                          : sys::path::filename(Target.Folder);
  return outputPath(R, Name + Suffix);
}

bool isOutputFolder(const Request &R) {
  return R.Output.ends_with('/') || sys::fs::is_directory(R.Output);
}

std::string outputPath(const Request &R, const Twine &Name) {
  if (R.Output.empty())
    return Name.str();
  if (!isOutputFolder(R))
    return R.Output;
  orFail(sys::fs::create_directories(R.Output), "create " + R.Output);
  return (R.Output + "/" + Name).str();
}

/// A slip in `-o` must not cost anyone a source file, or any other text.
static void requireReplaceable(StringRef Path, StringRef Kind,
                               function_ref<bool(StringRef)> IsOfKind) {
  sys::fs::file_status Old;
  if (sys::fs::status(Path, Old))
    return;
  if (is_directory(Old))
    fail("build output " + Path + " already exists and is a directory");
  if (!is_regular_file(Old) || Old.getSize() == 0)
    return;
  auto Contents = MemoryBuffer::getFile(Path);
  if (!Contents || !IsOfKind((*Contents)->getBuffer()))
    fail("build output " + Path + " already exists and is not " + Kind);
}

void writeExecutable(StringRef Path, StringRef Bytes) {
  requireReplaceable(Path, "an executable", [](StringRef Old) {
    return identify_magic(Old) == file_magic::elf_executable ||
           identify_magic(Old) == file_magic::elf_shared_object;
  });
  write(Path, Bytes, FileOutputBuffer::F_executable);
}

void writePage(StringRef Path, StringRef Text) {
  requireReplaceable(Path, "a page that glassgo wrote", [&](StringRef Old) {
    return Old.starts_with(Text.split('\n').first);
  });
  write(Path, Text, /*Flags=*/0);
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
