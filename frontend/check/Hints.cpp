//===- Hints.cpp - Guess what an undefined name was meant to be -----------===//
// A hint goes on a line of its own, so the message above it stays gc's. A wrong
// guess costs the reader more than none, so only a near miss is offered.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"

namespace glassgo::check {

/// The packages that small programs import most.
static constexpr StringRef CommonPackages[] = {"bufio",
                                               "bytes",
                                               "cmp",
                                               "container/heap",
                                               "container/list",
                                               "context",
                                               "encoding/binary",
                                               "encoding/hex",
                                               "encoding/json",
                                               "errors",
                                               "flag",
                                               "fmt",
                                               "io",
                                               "iter",
                                               "log",
                                               "maps",
                                               "math",
                                               "math/big",
                                               "math/bits",
                                               "math/rand",
                                               "net/http",
                                               "os",
                                               "path/filepath",
                                               "reflect",
                                               "regexp",
                                               "runtime",
                                               "slices",
                                               "sort",
                                               "strconv",
                                               "strings",
                                               "sync",
                                               "sync/atomic",
                                               "testing",
                                               "time",
                                               "unicode",
                                               "unicode/utf8",
                                               "unsafe"};

namespace {

/// Keeps the candidate with the fewest edits, and among equals the first in
/// alphabetical order.
class NearestName {
public:
  explicit NearestName(StringRef Wanted)
      : Wanted(Wanted), Distance(Wanted.size() / 3) {}

  void consider(StringRef Candidate) {
    unsigned Edits =
        Wanted.edit_distance_insensitive(Candidate, true, Distance + 1);
    if (Edits < Distance ||
        (Edits == Distance && (Best.empty() || Candidate < Best))) {
      Best = Candidate;
      Distance = Edits;
    }
  }

  std::string hint() const {
    static constexpr Diag<StringRef> DidYouMean{"did you mean {0}?"};
    return Best.empty() ? "" : DidYouMean(Best);
  }

private:
  StringRef Wanted, Best;
  unsigned Distance;
};

} // namespace

std::string hintForName(Typer &C, StringRef Name) {
  static constexpr Diag<StringRef> MissingImport{"add import \"{0}\""};
  // Only the first few errors are read, and each search visits every name.
  constexpr size_t MaxHints = 20;
  if (C.Prog.Diags.errorCount() > MaxHints)
    return "";
  for (StringRef Path : CommonPackages)
    if (Path.substr(Path.rfind('/') + 1) == Name)
      return MissingImport(Path);

  NearestName Nearest(Name);
  C.Locals.forEachName([&](StringRef Local) { Nearest.consider(Local); });
  for (StringRef Imported : C.File.Names.keys())
    Nearest.consider(Imported);
  for (StringRef Global : C.Pkg.Scope.keys())
    Nearest.consider(Global);
  for (StringRef Predeclared : C.Types.universe().keys())
    Nearest.consider(Predeclared);
  return Nearest.hint();
}

std::string hintForMember(const Package &Pkg, StringRef Name) {
  NearestName Nearest(Name);
  for (StringRef Member : Pkg.Scope.keys())
    if (syntax::isExported(Member))
      Nearest.consider(Member);
  return Nearest.hint();
}

} // namespace glassgo::check
