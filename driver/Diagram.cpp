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
static std::string bytesOf(const Row &R) {
  constexpr int64_t MostWords = 3;
  std::string Picture(R.Offset % Word, ' ');
  for (int64_t At = R.Offset; At != R.Offset + R.Size; ++At) {
    size_t Index = At / Word - R.Offset / Word;
    if (At != R.Offset && At % Word == 0)
      Picture += ' ';
    if (Index == MostWords)
      return Picture + "+" + itostr(R.Offset + R.Size - At);
    bool IsPointer = Index < R.Pointers.size() && R.Pointers[Index] == 'p';
    Picture += R.IsPadding ? '.' : IsPointer ? 'p' : '#';
  }
  return Picture;
}

std::vector<Row> withPadding(const Diagram &D) {
  std::vector<Row> Rows;
  auto PadTo = [&](int64_t Offset) {
    int64_t End = Rows.empty() ? 0 : Rows.back().Offset + Rows.back().Size;
    if (Offset != End)
      Rows.push_back({End, Offset - End, "(padding)", "", "", true});
  };
  for (const Row &R : D.Rows) {
    PadTo(R.Offset);
    Rows.push_back(R);
  }
  PadTo(D.Size);
  return Rows;
}

static void print(const Diagram &D) {
  outs() << formatv("{0}: {1} bytes, aligned to {2}", D.Title, D.Size, D.Align);
  std::vector<std::array<std::string, 5>> Table = {
      {"offset", "size", "bytes", "field", ""}};
  int64_t Padding = 0;
  for (const Row &R : withPadding(D)) {
    Table.push_back(
        {itostr(R.Offset), itostr(R.Size), bytesOf(R), R.Name, R.Type});
    Padding += R.IsPadding ? R.Size : 0;
  }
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
    for (const auto &[Column, Width, Cell] : enumerate(Widths, Cells)) {
      std::string Gap(Width - sys::locale::columnWidth(Cell), ' ');
      Line += "  " + (Column < 2 ? Gap + Cell : Cell + Gap);
    }
    outs() << StringRef(Line).rtrim() << '\n';
  }
}

void print(const Drawing &Parts) {
  for (const auto &Part : Parts)
    if (auto *D = std::get_if<Diagram>(&Part)) {
      outs() << (&Part == Parts.data() ? "" : "\n");
      print(*D);
    } else {
      outs() << std::get<std::string>(Part) << '\n';
    }
}

} // namespace glassgo::driver
