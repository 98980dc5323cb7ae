//===- Commands.cpp - The subcommands that go also has --------------------===//
// Programs are made in the cache. `run` starts one there, and `build` copies it
// out, so an error leaves the user's files as they were.
//===----------------------------------------------------------------------===//

#include "driver/Commands.h"
#include "driver/Build.h"
#include "driver/Exit.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileOutputBuffer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace glassgo::driver {

static Package &loadCommand(Workspace &Source) {
  Package &Main = Source.loadTarget();
  if (!isCommand(Main)) {
    Source.checkUsers(Source.closureOf(Main).getArrayRef());
    fail("package " + Main.Path + " is not a main package");
  }
  return Main;
}

void runCommand(const Request &R) {
  Workspace Source(R, levelToRun());
  Package &Main = loadCommand(Source);
  Build B(Source, /*DebugInfo=*/false);
  std::vector<std::string> Arguments = {buildProgram(B, Main).Path};
  append_range(Arguments, R.Operands);
  becomeProgram(Arguments);
}

/// As with go, a program is named after its first file or its folder.
static std::string outputPath(const Request &R, const Package &Main) {
  StringRef First = R.Target.front();
  StringRef Name = First.ends_with(".go") ? sys::path::stem(First)
                                          : sys::path::filename(Main.Folder);
  if (R.Output.empty())
    return Name.str();
  if (!R.Output.ends_with('/') && !sys::fs::is_directory(R.Output))
    return R.Output;
  orFail(sys::fs::create_directories(R.Output), "create " + R.Output);
  return (R.Output + "/" + Name).str();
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

static void writeExecutable(StringRef Path, StringRef Bytes) {
  auto File = FileOutputBuffer::create(Path, Bytes.size(),
                                       FileOutputBuffer::F_executable);
  if (File)
    copy(Bytes, (*File)->getBufferStart());
  if (Error E = File ? (*File)->commit() : File.takeError())
    fail("cannot write " + Path + ": " + toString(std::move(E)));
}

void buildCommand(const Request &R) {
  Workspace Source(R, levelToRun());
  Package &Target =
      R.Output.empty() ? Source.loadTarget() : loadCommand(Source);
  Build B(Source, /*DebugInfo=*/true);
  if (!isCommand(Target))
    return B.compile(Source.closureOf(Target).getArrayRef());
  Entry Program = buildProgram(B, Target);
  std::string Path = outputPath(R, Target);
  requireReplaceable(Path);
  writeExecutable(Path, Program.Binary);
}

void checkCommand(const Request &R) {
  Workspace Source(R, levelToShow());
  Package &Target = Source.loadTarget();
  Source.checkUsers(Source.loaded());
  Source.check(Target);
}

void precompileCommand(const Request &R) {
  Workspace Source(R, levelToRun());
  PackageList All = Source.closureOf(Source.loadLibrary("runtime"));
  for (const std::string &Path : R.Operands)
    All.insert_range(Source.closureOf(Source.loadLibrary(Path)));
  Build(Source, /*DebugInfo=*/false).compile(All.getArrayRef());
}

void cleanCommand(const Request &) { Cache().clear(); }

void envCommand(const Request &R) {
  const std::pair<StringRef, std::string> Settings[] = {
      {"GLASSGO_CACHE", cacheFolder()},
      {"GLASSGO_GOROOT", goRoot()},
      {"GOAMD64", levelToRun().Name.str()},
      {"GOARCH", "amd64"},
      {"GOOS", "linux"}};
  if (R.Operands.empty())
    for (const auto &[Name, Value] : Settings)
      outs() << Name << "='" << join(split(Value, '\''), R"('\'')") << "'\n";
  for (const std::string &Name : R.Operands) {
    auto *Found = find_if(Settings, [&](auto &S) { return S.first == Name; });
    if (Found == std::end(Settings))
      fail("unknown setting " + Name + "; `glassgo env` lists them all");
    outs() << Found->second << '\n';
  }
}

void versionCommand(const Request &) {
  std::string Go = goVersion();
  outs() << "glassgo " GLASSGO_VERSION " (" << Go
         << ", LLVM " LLVM_VERSION_STRING ") linux/amd64\n";
}

} // namespace glassgo::driver
