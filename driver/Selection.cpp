//===- Selection.cpp - Which functions a listing shows --------------------===//
// Go's names are full of regular expressions' operators, as in `main.(*T).M`,
// so a filter also matches any name that holds its very text. Only a pointer
// receiver excuses one that is no regular expression at all.
//===----------------------------------------------------------------------===//

#include "driver/Selection.h"
#include "driver/Exit.h"
#include "frontend/lower/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace glassgo::driver {

std::vector<Function *> ownFunctions(Module &M, const Package &P) {
  std::vector<Function *> Own;
  for (Function &F : M)
    if (const DISubprogram *Source = F.getSubprogram();
        Source && !Source->isArtificial() && !F.isDeclarationForLinker() &&
        Source->getName().starts_with(lower::qualify(P.Path, "")))
      Own.push_back(&F);
  auto Place = [](const Function *F) {
    return std::tuple(F->getSubprogram()->getFilename(),
                      F->getSubprogram()->getLine(), F->getName());
  };
  sort(Own, [&](Function *A, Function *B) { return Place(A) < Place(B); });
  return Own;
}

bool Filter::matches(StringRef Name) const {
  if (isEmpty() || Pattern.isValid())
    return Name.contains(Text) || Pattern.match(Name);
  return namesReceiver() && Name.contains(Text);
}

bool Filter::namesReceiver() const {
  return StringRef(Text).split("(*").second.contains(')');
}

std::vector<Function *> Filter::pick(Module &M, const Package &P) const {
  std::vector<Function *> Picked = ownFunctions(M, P);
  erase_if(Picked, [&](Function *F) { return !matches(F->getName()); });
  if (Picked.empty() && !isEmpty())
    for (Function &F : M)
      if (!F.isDeclarationForLinker() && matches(F.getName()))
        Picked.push_back(&F);
  return Picked;
}

void Filter::failToMatch(Module &M, const Package &P) const {
  std::vector<StringRef> Names;
  for (const Function *F : ownFunctions(M, P))
    Names.push_back(F->getName());
  std::string Nearest = suggestNames(Text, Names);
  if (std::string Why; !Pattern.isValid(Why) && !namesReceiver())
    fail("-f " + Text + " is not a regular expression: " + Why + Nearest);
  fail("no function matches -f " + Text + Nearest);
}

std::string suggestNames(StringRef Wanted, std::vector<StringRef> Names) {
  if (Names.empty())
    return "";
  // People leave out the package and the receiver.
  auto Rank = [&](StringRef Name) {
    StringRef Last = Name.substr(Name.rfind('.') + 1);
    return std::pair(std::min(Wanted.edit_distance_insensitive(Name),
                              Wanted.edit_distance_insensitive(Last)),
                     Name);
  };
  sort(Names, [&](StringRef A, StringRef B) { return Rank(A) < Rank(B); });
  return "\n\tnearest: " + join(ArrayRef(Names).take_front(5), ", ");
}

} // namespace glassgo::driver
