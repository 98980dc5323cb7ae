//===- Main.cpp - Run the properties that are named -----------------------===//

#include "test/frontend/properties/Property.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/raw_ostream.h"

using namespace glassgo::test;

static llvm::StringMap<void (*)(Random &)> &trials() {
  static llvm::StringMap<void (*)(Random &)> ByName;
  return ByName;
}

Property::Property(llvm::StringRef Name, void (*Trial)(Random &)) {
  trials()[Name] = Trial;
}

void glassgo::test::require(bool Holds, const llvm::Twine &Input) {
  if (Holds)
    return;
  llvm::errs() << "fails for: " << Input << '\n';
  std::exit(1);
}

int main(int Count, char **Names) {
  for (llvm::StringRef Name : llvm::ArrayRef(Names + 1, Count - 1)) {
    require(trials().contains(Name), "the unknown property " + Name);
    Random Source;
    for (unsigned I = 0; I < 5000; ++I)
      trials()[Name](Source);
  }
}
