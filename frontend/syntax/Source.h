//===- Source.h - Source text and positions in it -------------------------===//
// Every node and diagnostic needs a position, so a position is one integer:
// the files are laid end to end, and a Pos is an offset into the whole. Lines
// and columns are worked out only when asked for. Positions within a file
// order as the text does, and files order as they were added.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_SYNTAX_SOURCE_H
#define GLASSGO_FRONTEND_SYNTAX_SOURCE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/MemoryBuffer.h"
#include <compare>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace glassgo {

using llvm::ArrayRef;
using llvm::cast;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;
using llvm::isa;
using llvm::SmallVector;
using llvm::SmallVectorImpl;
using llvm::StringRef;

namespace syntax {

/// A byte in some file of a SourceMap. The default is no position.
struct Pos {
  uint32_t Offset = 0;

  bool isValid() const { return Offset != 0; }
  Pos operator+(size_t Bytes) const { return {Offset + uint32_t(Bytes)}; }
  friend auto operator<=>(Pos, Pos) = default;
};

/// A position as people read it. Lines and columns count from 1, columns in
/// bytes; 0 means unknown.
struct Location {
  StringRef File;
  unsigned Line = 0;
  unsigned Column = 0;
};

/// The most that there may be of a source file, and of a constant string.
inline constexpr uint64_t MaxTextMegabytes = 128;

inline constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

class SourceFile {
public:
  SourceFile(StringRef Path, Pos Start, size_t Size, uint64_t Hash)
      : Path(Path), Start(Start), Size(Size), Hash(Hash) {}

  StringRef path() const { return Path; }
  /// The contents, which a NUL follows.
  StringRef text() const { return (Buffer ? *Buffer : load()).getBuffer(); }
  uint64_t hash() const { return Hash; }
  Pos start() const { return Start; }
  Pos end() const { return Start + Size; }
  bool contains(Pos P) const { return start() <= P && P <= end(); }
  Pos posOf(const char *Byte) const { return Start + (Byte - text().data()); }
  const char *byteAt(Pos P) const {
    return text().data() + (P.Offset - Start.Offset);
  }

  /// Where P is in the file itself.
  Location physical(Pos P) const;
  /// Where P claims to be, after `//line` directives.
  Location resolve(Pos P) const;
  /// The line that holds P, without its ending.
  StringRef lineAt(Pos P) const;

  /// Makes the text at From, and what follows it, claim to be at Claimed.
  void addLineDirective(Pos From, Location Claimed);

private:
  friend class SourceMap;
  const llvm::MemoryBuffer &load() const;

  struct LineDirective {
    Pos From;
    std::string File;
    unsigned Line, Column;
  };

  std::string Path;
  Pos Start;
  size_t Size;
  uint64_t Hash;
  mutable std::unique_ptr<llvm::MemoryBuffer> Buffer; ///< Null until wanted.
  std::deque<LineDirective> Directives;               ///< In order of position.
  mutable std::vector<Pos> LineStarts;                ///< Filled on first use.
};

/// All the files of a compilation. Not safe to share between threads.
class SourceMap {
public:
  SourceFile &add(StringRef Path, std::unique_ptr<llvm::MemoryBuffer> Buffer);
  llvm::ErrorOr<SourceFile &> read(StringRef Path);
  /// A file that was seen before, to be read only if its text is wanted.
  SourceFile &addUnread(StringRef Path, size_t Size, uint64_t Hash);

  const SourceFile &fileOf(Pos P) const;
  Location resolve(Pos P) const {
    return P.isValid() ? fileOf(P).resolve(P) : Location();
  }
  /// `file:line:col`, as in a diagnostic.
  std::string describe(Pos P) const;

private:
  std::vector<std::unique_ptr<SourceFile>> Files;
};

/// Path relative to the working folder, where that is shorter: `./main.go`.
std::string displayPath(StringRef Path);

} // namespace syntax
} // namespace glassgo

#endif
