//===- Unicode.cpp - The classes of character that Go cares about ---------===//
// A general category is a sorted list of ranges with strides. The lists come
// from UnicodeCategories.inc, which cmake/GoTree.cmake writes.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"

namespace glassgo::syntax {

namespace {
struct Range {
  uint32_t First, Last, Stride;
};
#include "UnicodeCategories.inc"
} // namespace

static bool contains(ArrayRef<Range> Category, uint32_t Rune) {
  const Range *R = llvm::partition_point(
      Category, [&](const Range &R) { return R.Last < Rune; });
  return R != Category.end() && R->First <= Rune &&
         (Rune - R->First) % R->Stride == 0;
}

bool isLetter(uint32_t Rune) { return contains(CategoryL, Rune); }
bool isUpper(uint32_t Rune) { return contains(CategoryLu, Rune); }
bool isLower(uint32_t Rune) { return contains(CategoryLl, Rune); }
bool isDigit(uint32_t Rune) { return contains(CategoryNd, Rune); }

bool isPrintable(uint32_t Rune) {
  return Rune == ' ' || isLetter(Rune) || contains(CategoryM, Rune) ||
         contains(CategoryN, Rune) || contains(CategoryP, Rune) ||
         contains(CategoryS, Rune);
}

bool isValidRune(uint32_t Rune) {
  return Rune < 0xD800 || (Rune > 0xDFFF && Rune <= 0x10FFFF);
}

std::optional<uint32_t> consumeRune(StringRef &Text) {
  const llvm::UTF8 *Next = Text.bytes_begin();
  llvm::UTF32 Rune;
  if (llvm::convertUTF8Sequence(&Next, Text.bytes_end(), &Rune,
                                llvm::strictConversion) != llvm::conversionOK) {
    Text = Text.drop_front();
    return std::nullopt;
  }
  Text = Text.drop_front(Next - Text.bytes_begin());
  return Rune;
}

bool isWellFormedName(StringRef Name) {
  while (!Name.empty())
    if (uint32_t Rune = consumeRune(Name).value_or(ReplacementRune);
        Rune >= 0x80 && !isLetter(Rune) && !isDigit(Rune))
      return false;
  return true;
}

void appendRune(std::string &Text, uint32_t Rune) {
  char Bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *End = Bytes;
  llvm::ConvertCodePointToUTF8(Rune, End);
  Text.append(Bytes, End);
}

std::string describeRune(uint32_t Rune) {
  std::string Text = llvm::formatv("U+{0:X-4}", Rune);
  if (isPrintable(Rune)) {
    Text += " '";
    appendRune(Text, Rune);
    Text += '\'';
  }
  return Text;
}

} // namespace glassgo::syntax
