//===- Diagram.cpp - A picture of a block of memory -----------------------===//
// A field's bytes are drawn where they fall in their word, so that alignment
// can be seen:
//
//   offset  size  bytes     field
//        0     1  #         ok         bool
//        1     7   .......  (padding)
//        8     8  pppppppp  next       *node
//===----------------------------------------------------------------------===//

#include "driver/Diagram.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Locale.h"

using namespace llvm;

namespace glassgo::driver {

/// A character to a byte, and a space between words.
static std::string bytesOf(const Row &R, bool IsPadding) {
  constexpr int64_t MostWords = 3;
  std::string Picture(R.Offset % Word, ' ');
  for (int64_t At = R.Offset; At != R.Offset + R.Size; ++At) {
    size_t Index = At / Word - R.Offset / Word;
    if (At != R.Offset && At % Word == 0)
      Picture += ' ';
    if (Index == MostWords)
      return Picture + "+" + itostr(R.Offset + R.Size - At);
    bool IsPointer = Index < R.Pointers.size() && R.Pointers[Index] == 'p';
    Picture += IsPadding ? '.' : IsPointer ? 'p' : '#';
  }
  return Picture;
}

void print(const Diagram &D) {
  outs() << formatv("{0}: {1} bytes, aligned to {2}", D.Title, D.Size, D.Align);
  std::vector<std::array<std::string, 5>> Table = {
      {"offset", "size", "bytes", "field", ""}};
  int64_t End = 0, Padding = 0;
  auto Add = [&](const Row &R, bool IsPadding) {
    Table.push_back({itostr(R.Offset), itostr(R.Size), bytesOf(R, IsPadding),
                     R.Name, R.Type});
    End = R.Offset + R.Size;
  };
  auto PadTo = [&](int64_t Offset) {
    Padding += Offset - End;
    if (Offset != End)
      Add({End, Offset - End, "(padding)"}, /*IsPadding=*/true);
  };
  for (const Row &R : D.Rows) {
    PadTo(R.Offset);
    Add(R, /*IsPadding=*/false);
  }
  PadTo(D.Size);
  outs() << (Padding ? formatv(", {0} of them padding", Padding).str() : "")
         << '\n';
  if (D.Rows.empty())
    return;

  std::array<int, 5> Widths = {};
  for (const auto &Cells : Table)
    for (auto [Width, Cell] : zip(Widths, Cells))
      Width = std::max(Width, sys::locale::columnWidth(Cell));
  for (const auto &Cells : Table) {
    std::string Line;
    for (auto [Column, Width, Cell] : enumerate(Widths, Cells)) {
      std::string Gap(Width - sys::locale::columnWidth(Cell), ' ');
      Line += "  " + (Column < 2 ? Gap + Cell : Cell + Gap);
    }
    outs() << StringRef(Line).rtrim() << '\n';
  }
}

} // namespace glassgo::driver
