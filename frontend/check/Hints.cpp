//===- Hints.cpp - Guess what the author meant ----------------------------===//
// A hint goes on a line of its own, so the message above it stays gc's. A wrong
// guess costs the reader more than none, so only a near miss is offered.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"
#include "llvm/ADT/StringExtras.h"

namespace glassgo::check {

/// The packages that programs import most. Of two with one name, the commoner.
static constexpr StringRef CommonPackages =
    "archive/tar archive/zip bufio bytes cmp compress/gzip container/heap "
    "container/list container/ring context crypto/aes crypto/cipher "
    "crypto/hmac crypto/md5 crypto/rsa crypto/sha1 crypto/sha256 crypto/sha512 "
    "crypto/tls crypto/x509 database/sql embed encoding/base64 encoding/binary "
    "encoding/csv encoding/gob encoding/hex encoding/json encoding/xml errors "
    "flag fmt go/ast go/parser go/token hash/crc32 hash/fnv hash/maphash html "
    "image image/color image/png io io/fs io/ioutil iter log log/slog maps "
    "math math/big math/bits math/cmplx math/rand net net/http "
    "net/http/httptest net/netip net/url os os/exec os/signal path "
    "path/filepath reflect regexp runtime runtime/debug slices sort strconv "
    "strings sync sync/atomic syscall testing text/tabwriter text/template "
    "time unicode unicode/utf16 unicode/utf8 unique unsafe weak";

/// What other languages call Go's predeclared names.
static constexpr std::pair<StringRef, StringRef> ForeignNames[] = {
    {"null", "nil"},          {"NULL", "nil"},       {"None", "nil"},
    {"float", "float64"},     {"double", "float64"}, {"long", "int64"},
    {"char", "byte or rune"}, {"boolean", "bool"}};

static constexpr Diag<StringRef> DidYouMean{"did you mean {0}?"};

/// Whether A becomes B when two neighbours change places.
static bool isSwapped(StringRef A, StringRef B) {
  auto [X, Y] = std::mismatch(A.begin(), A.end(), B.begin(), B.end());
  size_t At = X - A.begin();
  return A.size() == B.size() && At + 1 < A.size() && X[0] == Y[1] &&
         X[1] == Y[0] && A.substr(At + 2) == B.substr(At + 2);
}

namespace {

/// Keeps the candidate with the fewest edits. Among equals it prefers the
/// longest, since letters are more often dropped than added.
class NearestName {
public:
  explicit NearestName(StringRef Wanted)
      : Wanted(Wanted), Distance(Wanted.size() / 3) {}

  void consider(StringRef Candidate) {
    constexpr size_t MaxLength = 100; // Comparing takes quadratic time.
    if (Wanted.size() > MaxLength || Candidate.size() > MaxLength)
      return;
    unsigned Edits =
        isSwapped(Wanted, Candidate)
            ? 1
            : Wanted.edit_distance_insensitive(Candidate, true, Distance + 1);
    if (std::tuple(Edits, Best.size(), Candidate) <
        std::tuple(Distance, Candidate.size(), Best)) {
      Best = Candidate;
      Distance = Edits;
    }
  }

  /// Where the message names another case already, that is not repeated.
  std::string hint(bool OfCase = true) const {
    return Best.empty() || (!OfCase && Distance == 0) ? "" : DidYouMean(Best);
  }

private:
  StringRef Wanted, Best;
  unsigned Distance;
};

} // namespace

/// Only the first few errors are read, and each search visits every name.
static bool isWorthSearching(Typer &C) {
  constexpr size_t MaxHints = 20;
  return C.Prog.Diags.errorCount() <= MaxHints;
}

std::string hintForName(Typer &C, StringRef Name) {
  static constexpr Diag<StringRef, StringRef> LeftOut{
      "{0} is declared in {1}, which is not part of this build"};
  if (!isWorthSearching(C))
    return "";
  if (std::string File = C.Pkg.Source->leftOutFileDeclaring(Name);
      !File.empty())
    return LeftOut(Name, File);
  for (auto [Foreign, Own] : ForeignNames)
    if (Name == Foreign)
      return DidYouMean(Own);
  for (Import *Imported : C.File.Imports) {
    C.Prog.open(*Imported->Target);
    if (syntax::isExported(Name) && !Imported->isBlank() &&
        Imported->Target->Scope.contains(Name))
      return DidYouMean((Imported->Name + "." + Name).str());
  }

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

std::string hintForQualifier(Typer &C, StringRef Name) {
  static constexpr Diag<StringRef> MissingImport{"add import \"{0}\""};
  for (StringRef Path : llvm::split(CommonPackages, ' '))
    if (Path.substr(Path.rfind('/') + 1) == Name)
      return MissingImport(Path);
  return hintForName(C, Name);
}

std::string hintForMember(const Package &Pkg, StringRef Name) {
  NearestName Nearest(Name);
  for (StringRef Member : Pkg.Scope.keys())
    if (syntax::isExported(Member))
      Nearest.consider(Member);
  return Nearest.hint();
}

std::string hintForMember(Typer &C, Type *T, StringRef Name) {
  static constexpr Diag<> UseLen{"use the built-in function len"};
  if (isa<Slice, Array, Map>(unalias(T)) &&
      llvm::is_contained({"len", "length", "size"}, Name.lower()))
    return UseLen();
  NearestName Nearest(Name);
  if (isWorthSearching(C))
    forEachMember(T, [&](Object *Member) {
      if (Member->isExported() || Member->Pkg == &C.Pkg)
        Nearest.consider(Member->Name);
    });
  return Nearest.hint(/*OfCase=*/false);
}

std::string hintForAssignment(Typer &C, const Operand &X, Type *T) {
  static constexpr Diag<Type *, Type *, const Expr *> TakeAddress{
      "{0} implements {1}; write &{2}"};
  Pointer Address(X.T);
  bool HasAddress = X.Is == Mode::Variable ||
                    llvm::isa_and_present<syntax::CompositeLit>(X.E);
  if (HasAddress && isInterface(T) && implements(&Address, T))
    return C.text(TakeAddress, &Address, T, X.E);
  return "";
}

} // namespace glassgo::check
