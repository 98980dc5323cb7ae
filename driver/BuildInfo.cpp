//===- BuildInfo.cpp - What a program knows of how it was built -----------===//
// One text lists the command's modules and the settings of its build. It serves
// debug.ReadBuildInfo, and the runtime takes its GODEBUG defaults from it too.
// Only the command's own object holds it, so the library is compiled once for
// modules of every age.
//===----------------------------------------------------------------------===//

#include "driver/BuildInfo.h"
#include "frontend/packages/Module.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace glassgo::driver {

static void describeModules(Workspace &Source, Package &Main, raw_ostream &OS) {
  constexpr StringRef Unreleased = "(devel)";
  std::map<StringRef, const packages::Module *> Used;
  for (Package *P : Source.closureOf(Main))
    if (P != &Main && P->Owner && P->Owner->HasGoMod)
      Used[P->Owner->Path] = P->Owner;
  // A list of files is in no module, though it may import from one.
  if (Main.Owner && Main.Owner->HasGoMod &&
      !Main.CommandPath.starts_with(packages::FileListPath)) {
    OS << "mod\t" << Main.Owner->Path << '\t' << Unreleased << "\t\n";
    Used.erase(Main.Owner->Path);
  }
  for (auto [Path, M] : Used) {
    OS << "dep\t" << Path << '\t';
    if (!M->ReplacedBy.empty())
      OS << M->RequiredVersion << "\n=>\t" << M->ReplacedBy << '\t';
    OS << (M->Version.empty() ? Unreleased : M->Version) << "\t\n";
  }
}

std::string describeBuild(Workspace &Source, Package &Main) {
  std::string Text = "path\t" + Main.CommandPath + "\n";
  raw_string_ostream OS(Text);
  describeModules(Source, Main, OS);
  std::pair<StringRef, std::string> Settings[] = {
      {"-buildmode", "exe"},
      {"-compiler", "gc"},
      {"-tags", join(Source.Asked.Tags, ",")},
      {"DefaultGODEBUG", Main.Godebug},
      {"CGO_ENABLED", "0"},
      {"GOARCH", "amd64"},
      {"GOOS", "linux"},
      {"GOAMD64", Source.Processor.Name.str()}};
  for (auto &[Name, Value] : Settings)
    if (!Value.empty())
      OS << "build\t" << Name << '=' << Value << '\n';
  return Text;
}

} // namespace glassgo::driver
