//===- Selection.cpp - Which files belong to a build ----------------------===//
// We compile no assembly, so besides the platform's tags we set those by which
// the library picks its plain Go versions.
//===----------------------------------------------------------------------===//

#include "frontend/packages/Selection.h"
#include "frontend/packages/Package.h"
#include "frontend/packages/Paths.h"
#include "frontend/syntax/BuildConstraint.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace glassgo::packages {

using namespace syntax;

static constexpr StringRef Systems[] = {
    "aix",     "android", "darwin",  "dragonfly", "freebsd", "hurd",
    "illumos", "ios",     "js",      "linux",     "nacl",    "netbsd",
    "openbsd", "plan9",   "solaris", "wasip1",    "windows", "zos"};
static constexpr StringRef Processors[] = {
    "386",       "amd64",       "amd64p32", "arm",    "armbe",   "arm64",
    "arm64be",   "loong64",     "mips",     "mipsle", "mips64",  "mips64le",
    "mips64p32", "mips64p32le", "ppc",      "ppc64",  "ppc64le", "riscv",
    "riscv64",   "s390",        "s390x",    "sparc",  "sparc64", "wasm"};

BuildTags::BuildTags(ArrayRef<std::string> Extra)
    : Tags{"linux",
           "amd64",
           "unix",
           "gc",
           "amd64.v1",
           "purego",
           "math_big_pure_go",
           "netgo",
           "osusergo"} {
  Tags.insert_range(Extra);
}

BuildTags BuildTags::with(StringRef Tag) const {
  BuildTags More = *this;
  More.Tags.insert(Tag);
  return More;
}

bool BuildTags::isSet(StringRef Tag) const {
  if (std::optional<unsigned> Version = goVersionOfTag(Tag))
    return *Version <= LatestGoVersion;
  return Tags.contains(Tag);
}

bool BuildTags::allowsName(StringRef FileName) const {
  if (isHidden(FileName))
    return false;
  StringRef Stem = FileName.split('.').first;
  Stem.consume_back("_test");
  auto [Rest, Suffix] = Stem.rsplit('_');
  if (llvm::is_contained(Processors, Suffix)) {
    if (!isSet(Suffix))
      return false;
    Suffix = Rest.rsplit('_').second;
  }
  return !llvm::is_contained(Systems, Suffix) || isSet(Suffix);
}

/// `// +build a,!b c` means (a && !b) || c.
bool BuildTags::allowsOldConstraint(StringRef Options) const {
  SmallVector<StringRef> Alternatives;
  llvm::SplitString(Options, Alternatives);
  return llvm::any_of(Alternatives, [&](StringRef Terms) {
    return llvm::all_of(llvm::split(Terms, ','), [&](StringRef Tag) {
      return Tag.consume_front("!") ? !isSet(Tag) : isSet(Tag);
    });
  });
}

bool consumeWord(StringRef &Line, StringRef Word) {
  return Line.consume_front(Word) && (Line.empty() || llvm::isSpace(Line[0]));
}

SmallVector<StringRef> linesAbovePackage(const SourceFile &File) {
  SmallVector<StringRef> Lines;
  StringRef Text = File.text();
  Text.consume_front(ByteOrderMark);
  for (;;) {
    Text = Text.ltrim(" \t\r");
    if (Text.consume_front("/*"))
      Text = Text.split("*/").second;
    else if (Text.starts_with("//") || Text.starts_with("\n"))
      std::tie(Lines.emplace_back(), Text) = Text.split('\n');
    else
      return Lines;
  }
}

bool BuildTags::allowsContents(const SourceFile &File,
                               Diagnostics &Diags) const {
  static constexpr Diag<> Malformed{"malformed //go:build line"};

  // An old constraint counts only if a blank line parts it from the package's
  // own comment, and only if there is no new one.
  bool OldOnesHold = true, OldOnesSoFar = true;
  for (StringRef Line : linesAbovePackage(File)) {
    Pos At = File.posOf(Line.data());
    if (!Line.consume_front("//")) {
      OldOnesHold = OldOnesSoFar;
    } else if (consumeWord(Line, "go:build")) {
      std::optional<bool> Holds =
          evaluateConstraint(Line, [&](StringRef Tag) { return isSet(Tag); });
      if (!Holds)
        Diags.error(At, Malformed);
      return Holds.value_or(false);
    } else if (Line = Line.ltrim(); consumeWord(Line, "+build")) {
      OldOnesSoFar &= allowsOldConstraint(Line);
    }
  }
  return OldOnesHold;
}

} // namespace glassgo::packages
