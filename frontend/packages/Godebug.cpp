//===- Godebug.cpp - The GODEBUG settings that a program starts with ------===//
// When a release of Go changes what a library does, a setting brings the old
// behaviour back. A module that says `go 1.21` gets the old value of every
// setting that has changed since. go.mod's godebug lines overrule that, and the
// command's //go:debug lines overrule those. The list of settings is the
// library's own, so a patch release that adds one needs no change here.
//===----------------------------------------------------------------------===//

#include "frontend/packages/Godebug.h"
#include "frontend/packages/Selection.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace glassgo::packages {

using namespace syntax;

namespace {

struct Change {
  unsigned Version = 0; ///< The first with the new behaviour, if any.
  StringRef Old;
};

/// Each row of the table is a line such as
/// `{Name: "panicnil", Package: "runtime", Changed: 21, Old: "1"},`.
std::map<StringRef, Change> readSettings(StringRef Table) {
  std::map<StringRef, Change> Settings;
  for (StringRef Row : llvm::split(Table, '\n')) {
    if (!Row.consume_front("\t{Name: \"") || !Row.contains("Package:"))
      continue;
    Change &C = Settings[Row.split('"').first];
    Row.split("Changed: ").second.consumeInteger(10, C.Version);
    C.Old = Row.split("Old: \"").second.split('"').first;
  }
  return Settings;
}

} // namespace

std::string defaultGodebug(const ModFile *Governor, ArrayRef<Package *> Own,
                           StringRef LibraryFolder, SourceMap &Sources,
                           Diagnostics &Diags) {
  static constexpr Diag<StringRef> Malformed{
      "malformed GODEBUG setting \"{0}\": want key=value"};
  static constexpr Diag<StringRef> Unknown{"unknown GODEBUG setting \"{0}\""};
  static constexpr Diag<unsigned> BadDefault{
      "value for default= must be a version of Go, up to go1.{0}"};

  unsigned Version = Governor ? Governor->GoVersion : LatestGoVersion;
  std::vector<Setting> Lines;
  if (Governor)
    Lines = Governor->Godebug;
  for (Package *P : Own)
    for (const SourceFile *File : P->Sources)
      for (StringRef Line : linesAbovePackage(*File))
        if (Pos At = File->posOf(Line.data()); consumeWord(Line, "//go:debug"))
          Lines.push_back({Line.trim(), At});
  if (Lines.empty() && Version == LatestGoVersion)
    return "";

  auto Table =
      Sources.read(LibraryFolder.str() + "/internal/godebugs/table.go");
  auto Settings = readSettings(Table ? Table->text() : "");
  std::map<StringRef, StringRef> Values;
  for (auto [Text, At] : Lines) {
    auto [Name, Value] = Text.split('=');
    if (Name == Text || Text.find_first_of(" \t,") != StringRef::npos)
      Diags.error(At, Malformed, Text);
    else if (Settings.contains(Name))
      Values[Name] = Value;
    else if (Name != "default")
      Diags.error(At, Unknown, Name);
    else if (!Value.consume_front("go1.") ||
             Value.consumeInteger(10, Version) || Version > LatestGoVersion)
      Diags.error(At, BadDefault, LatestGoVersion);
  }

  // The promise to keep old behaviour was first made to Go 1.20.
  for (auto [Name, Changed] : Settings)
    if (std::max(Version, 20u) < Changed.Version)
      Values.try_emplace(Name, Changed.Old);
  SmallVector<std::string> Pairs;
  for (auto [Name, Value] : Values)
    Pairs.push_back((Name + "=" + Value).str());
  return llvm::join(Pairs, ",");
}

} // namespace glassgo::packages
