//===- Commands.cpp - The subcommands that build and run ------------------===//
// Programs are made in the cache. `run` starts one there, and `build` copies it
// out, so an error leaves the user's files as they were.
//===----------------------------------------------------------------------===//

#include "driver/Commands.h"
#include "driver/Build.h"
#include "driver/Exit.h"
#include "driver/Output.h"
#include "driver/Targets.h"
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

static void build(Workspace &Source, Package &Target, bool Write) {
  Build B(Source, /*DebugInfo=*/true);
  if (!isCommand(Target))
    return B.compile(Source.closureOf(Target).getArrayRef());
  Entry Program = buildProgram(B, Target);
  if (Write)
    writeExecutable(outputPath(Source.Asked, Target), Program.Binary);
}

void buildCommand(const Request &Asked) {
  TargetList Targets = targetsOf(Asked);
  requireRoomFor(Targets, Asked);
  // As with go, several programs are written only if `-o` asks for them.
  if (Targets.size() != 1)
    return forEachTarget(Asked, Targets, levelToRun(),
                         [&](Workspace &Source, Package &Target) {
                           build(Source, Target, !Asked.Output.empty());
                         });
  Request R = Asked;
  R.Target = Targets[0];
  Workspace Source(R, levelToRun());
  build(Source, R.Output.empty() ? Source.loadTarget() : loadCommand(Source),
        /*Write=*/true);
}

void checkCommand(const Request &R) {
  forEachTarget(R, targetsOf(R), levelToShow());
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
