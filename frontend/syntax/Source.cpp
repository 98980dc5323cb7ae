//===- Source.cpp - Source text and positions in it -----------------------===//
// Turning a position into a line is a binary search for the file, then one for
// the line. Most files are never asked about, and never have their lines found.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/Source.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>

namespace glassgo::syntax {

Location SourceFile::physical(Pos P) const {
  if (LineStarts.empty()) {
    StringRef Text = text();
    // A byte order mark takes no column.
    LineStarts.push_back(Start + (Text.starts_with(ByteOrderMark) ? 3 : 0));
    for (size_t I = 0; (I = Text.find('\n', I)) != StringRef::npos;)
      LineStarts.push_back(Start + ++I);
  }
  P = std::max(P, LineStarts.front());
  unsigned Line = llvm::upper_bound(LineStarts, P) - LineStarts.begin();
  return {Path, Line, P.Offset - LineStarts[Line - 1].Offset + 1};
}

Location SourceFile::resolve(Pos P) const {
  Location Here = physical(P);
  auto After = llvm::partition_point(
      Directives, [&](const LineDirective &D) { return D.From <= P; });
  if (After == Directives.begin())
    return Here;

  const LineDirective &D = *std::prev(After);
  unsigned LinesDown = Here.Line - physical(D.From).Line;
  unsigned Column = Here.Column;
  if (D.Column == 0)
    Column = 0;
  else if (LinesDown == 0)
    Column = D.Column + (P.Offset - D.From.Offset);
  return {D.File, D.Line + LinesDown, Column};
}

StringRef SourceFile::lineAt(Pos P) const {
  unsigned Line = physical(P).Line;
  const char *Begin = byteAt(LineStarts[Line - 1]);
  return StringRef(Begin, text().end() - Begin).split('\n').first.rtrim('\r');
}

void SourceFile::addLineDirective(Pos From, Location Claimed) {
  // A file is read twice if its imports were wanted first.
  if (Directives.empty() || Directives.back().From < From)
    Directives.push_back(
        {From, Claimed.File.str(), Claimed.Line, Claimed.Column});
}

static llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
contentsOf(StringRef Path) {
  // Not mapped, since an editor may rewrite the file while we compile.
  return llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/true,
                                     /*IsVolatile=*/true);
}

const llvm::MemoryBuffer &SourceFile::load() const {
  auto Contents = contentsOf(Path);
  if (!Contents || llvm::xxh3_64bits((*Contents)->getBuffer()) != Hash)
    llvm::reportFatalUsageError(llvm::Twine(Path) +
                                " changed during the build");
  Buffer = std::move(*Contents);
  return *Buffer;
}

SourceFile &SourceMap::addUnread(StringRef Path, size_t Size, uint64_t Hash) {
  // The gap gives the end of each file a position of its own.
  Pos Start = (Files.empty() ? Pos() : Files.back()->end()) + 1;
  return *Files.emplace_back(
      std::make_unique<SourceFile>(Path, Start, Size, Hash));
}

SourceFile &SourceMap::add(StringRef Path,
                           std::unique_ptr<llvm::MemoryBuffer> Buffer) {
  SourceFile &File = addUnread(Path, Buffer->getBufferSize(),
                               llvm::xxh3_64bits(Buffer->getBuffer()));
  File.Buffer = std::move(Buffer);
  return File;
}

llvm::ErrorOr<SourceFile &> SourceMap::read(StringRef Path) {
  // The positions of all files share 32 bits.
  uint64_t Size = 0, Used = Files.empty() ? 0 : Files.back()->end().Offset;
  llvm::sys::fs::file_size(Path, Size);
  if (Size > MaxTextMegabytes << 20 || Used + Size > INT32_MAX)
    return std::errc::file_too_large;
  auto Contents = contentsOf(Path);
  if (!Contents)
    return Contents.getError();
  return add(Path, std::move(*Contents));
}

const SourceFile &SourceMap::fileOf(Pos P) const {
  assert(P.isValid());
  return **llvm::partition_point(
      Files, [&](const auto &File) { return File->end() < P; });
}

std::string SourceMap::describe(Pos P) const {
  Location Where = resolve(P);
  std::string Text = displayPath(Where.File) + ":" + std::to_string(Where.Line);
  if (Where.Column != 0)
    Text += ":" + std::to_string(Where.Column);
  return Text;
}

std::string displayPath(StringRef Path) {
  llvm::SmallString<128> Here;
  if (!llvm::sys::path::is_absolute(Path) || llvm::sys::fs::current_path(Here))
    return Path.str();
  std::string Relative =
      std::filesystem::path(Path.str()).lexically_relative(Here.c_str());
  if (Relative != "." && !llvm::sys::path::has_parent_path(Relative))
    Relative = "./" + Relative;
  return Relative.size() < Path.size() ? Relative : Path.str();
}

} // namespace glassgo::syntax
