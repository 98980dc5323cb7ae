//===- Overlay.cpp - Our changes to the standard library ------------------===//

#include "frontend/packages/Overlay.h"
#include "llvm/ADT/StringExtras.h"

namespace glassgo::packages {

using namespace syntax;

llvm::StringMap<OverlayRules> parseOverlayRules(const SourceFile &File,
                                                Diagnostics &Diags) {
  static constexpr Diag<> Malformed{"expected replace PACKAGE, drop PACKAGE "
                                    "FILE... or force PACKAGE FILE..."};

  llvm::StringMap<OverlayRules> Rules;
  for (StringRef Line : llvm::split(File.text(), '\n')) {
    SmallVector<StringRef> Words;
    llvm::SplitString(Line.split('#').first, Words);
    if (Words.size() == 2 && Words[0] == "replace")
      Rules[Words[1]].IsReplaced = true;
    else if (Words.size() > 2 && Words[0] == "drop")
      Rules[Words[1]].Dropped.insert_range(llvm::drop_begin(Words, 2));
    else if (Words.size() > 2 && Words[0] == "force")
      Rules[Words[1]].Forced.insert_range(llvm::drop_begin(Words, 2));
    else if (!Words.empty())
      Diags.error(File.posOf(Words[0].data()), Malformed);
  }
  return Rules;
}

} // namespace glassgo::packages
