//===- Output.cpp - Write the user's files --------------------------------===//
// A slip in `-o` must not cost anyone a source file, or any other text. So an
// output replaces only an earlier one of its kind, or an empty file.
//===----------------------------------------------------------------------===//

#include "driver/Output.h"
#include "driver/Exit.h"
#include "driver/Files.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace glassgo::driver {

static void write(StringRef Path, StringRef Bytes, unsigned Permissions) {
  auto Allowed = sys::fs::perms(Permissions & ~sys::fs::getUmask());
  orFail(writeFile(Path, Bytes, Allowed), "write " + Path);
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
  SmallString<128> Path(R.Output);
  sys::path::append(Path, Name);
  return std::string(Path);
}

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
  write(Path, Bytes, sys::fs::all_all);
}

void writePage(StringRef Path, StringRef Text) {
  requireReplaceable(Path, "a page that glassgo wrote", [&](StringRef Old) {
    return Old.starts_with(Text.split('\n').first);
  });
  write(Path, Text, sys::fs::all_read | sys::fs::all_write);
}

void traceTimeTo(StringRef Path) {
  requireReplaceable(Path, "a trace", [](StringRef Old) {
    return Old.starts_with(R"({"traceEvents")");
  });
  timeTraceProfilerInitialize(/*TimeTraceGranularity=*/100, "glassgo");
  beforeLeaving([Path] {
    SmallString<0> Text;
    raw_svector_ostream OS(Text);
    timeTraceProfilerWrite(OS);
    write(Path, Text, sys::fs::all_read | sys::fs::all_write);
  });
}

void rewriteSource(StringRef Path, StringRef Text) {
  std::string Action = "write " + syntax::displayPath(Path);
  orFail(sys::fs::access(Path, sys::fs::AccessMode::Write), Action);
  ErrorOr<sys::fs::perms> Permissions = sys::fs::getPermissions(Path);
  orFail(Permissions.getError(), Action);
  orFail(writeFile(Path, Text, *Permissions), Action);
}

} // namespace glassgo::driver
