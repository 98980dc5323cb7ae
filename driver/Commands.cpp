//===- Commands.cpp - The subcommands that go also has --------------------===//
// Programs are made in the cache. `run` starts one there, and `build` copies it
// out, so an error leaves the user's files as they were.
//===----------------------------------------------------------------------===//

#include "driver/Commands.h"
#include "driver/Build.h"
#include "driver/Exit.h"
#include "driver/Output.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;

namespace glassgo::driver {

static Package &loadCommand(Workspace &Source) {
  Package &Main = Source.loadTarget();
  if (!isCommand(Main)) {
    Source.checkUsers(Source.closureOf(Main).getArrayRef());
    fail("package " + Main.Path +
         " is not a main package; a program needs `package main` and `func "
         "main()`");
  }
  return Main;
}

void runCommand(const Request &R) {
  Workspace Source(R, levelToRun());
  Package &Main = loadCommand(Source);
  Build B(Source, /*DebugInfo=*/false);
  B.Store.run(buildProgram(B, Main), R.Operands);
}

void buildCommand(const Request &R) {
  Workspace Source(R, levelToRun());
  Package &Target =
      R.Output.empty() ? Source.loadTarget() : loadCommand(Source);
  Build B(Source, /*DebugInfo=*/true);
  if (!isCommand(Target))
    return B.compile(Source.closureOf(Target).getArrayRef());
  Entry Program = buildProgram(B, Target);
  writeExecutable(outputPath(R, Target), Program.Binary);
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

std::string shellQuoted(StringRef Text) {
  return "'" + join(split(Text, '\''), R"('\'')") + "'";
}

void envCommand(const Request &R) {
  const std::pair<StringRef, std::string> Settings[] = {
      {"GLASSGO_CACHE", cacheFolder()},
      {"GLASSGO_GOROOT", goRoot()},
      {"GOAMD64", levelToRun().Name.str()},
      {"GOARCH", "amd64"},
      {"GOOS", "linux"}};
  if (R.Operands.empty())
    for (const auto &[Name, Value] : Settings)
      outs() << Name << '=' << shellQuoted(Value) << '\n';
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
