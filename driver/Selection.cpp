//===- Selection.cpp - Which functions a listing shows --------------------===//
// Go's names are full of regular expressions' operators, as in `main.(*T).M`,
// so a filter that is a function's whole name always matches it.
//===----------------------------------------------------------------------===//

#include "driver/Selection.h"
#include "driver/Exit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace glassgo::driver {

Selection::Selection(StringRef Filter) : Filter(Filter), Pattern(Filter) {}

bool Selection::matches(StringRef Name) const {
  return Name.contains(Filter) || (Pattern.isValid() && Pattern.match(Name));
}

static bool isWrittenIn(const Function &F, const Package &P) {
  const DISubprogram *Source = F.getSubprogram();
  return Source && !Source->isArtificial() &&
         F.getName().starts_with(P.Path + ".");
}

FunctionSet Selection::pick(const Module &M, const Package &P) const {
  FunctionSet Picked;
  std::vector<StringRef> Own;
  for (const Function &F : M) {
    if (F.isDeclarationForLinker())
      continue;
    if (isWrittenIn(F, P))
      Own.push_back(F.getName());
    if (Filter.empty() ? isWrittenIn(F, P) : matches(F.getName()))
      Picked.insert(&F);
  }
  if (Filter.empty() || !Picked.empty())
    return Picked;
  if (std::string Why; !Pattern.isValid(Why))
    fail("-f " + Filter + " is not a regular expression: " + Why +
         suggestNames(Filter, Own));
  fail("no function matches -f " + Filter + suggestNames(Filter, Own));
}

std::string describeSettings(const Workspace &Source) {
  return formatv("{0}, GOAMD64={1}", Source.Asked.Optimize ? "-O2" : "-O0",
                 Source.Processor.Name);
}

std::string suggestNames(StringRef Wanted, std::vector<StringRef> Names) {
  if (Names.empty())
    return "";
  // People leave out the package and the receiver.
  auto Distance = [&](StringRef Name) {
    return std::min(Wanted.edit_distance_insensitive(Name),
                    Wanted.edit_distance_insensitive(Name.rsplit('.').second));
  };
  sort(Names, [&](StringRef A, StringRef B) {
    return std::pair(Distance(A), A) < std::pair(Distance(B), B);
  });
  return "\n\tnearest: " + join(ArrayRef(Names).take_front(5), ", ");
}

} // namespace glassgo::driver
