//===- SourceLines.cpp - Quote the source in a listing --------------------===//
// The text has been through the parser, so its literals and comments all end.
//===----------------------------------------------------------------------===//

#include "driver/SourceLines.h"

using namespace llvm;

namespace glassgo::driver {

SourceLines::SourceLines(ArrayRef<Package *> Packages) {
  for (const Package *P : Packages)
    for (const syntax::SourceFile *Source : P->Sources)
      Files[Source->path()].Source = Source;
}

/// The size of the literal or comment that starts Text, or else 1.
static size_t sizeOfPiece(StringRef Text) {
  if (Text.starts_with("//"))
    return Text.find('\n');
  if (Text.starts_with("/*"))
    return Text.find("*/", 2) + 2;
  char Quote = Text.front();
  if (Quote != '"' && Quote != '\'' && Quote != '`')
    return 1;
  size_t End = 1;
  while (End < Text.size() && Text[End] != Quote)
    End += Text[End] == '\\' && Quote != '`' ? 2 : 1;
  return End + 1;
}

static std::vector<std::string> linesOfCode(StringRef Text) {
  std::vector<std::string> Lines(1);
  while (!Text.empty()) {
    StringRef Piece = Text.take_front(sizeOfPiece(Text));
    Text = Text.drop_front(Piece.size());
    bool IsComment = Piece.starts_with("//") || Piece.starts_with("/*");
    for (char C : Piece)
      if (C == '\n')
        Lines.emplace_back();
      else if (!IsComment)
        Lines.back() += C;
  }
  return Lines;
}

StringRef SourceLines::codeAt(StringRef Path, unsigned Line) {
  File &F = Files[Path];
  if (F.Source && F.Lines.empty())
    F.Lines = linesOfCode(F.Source->text());
  return Line <= F.Lines.size() ? StringRef(F.Lines[Line - 1]).trim() : "";
}

} // namespace glassgo::driver
