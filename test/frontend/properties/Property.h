//===- Property.h - Facts that hold for random inputs ---------------------===//
// A property makes one random input and checks one fact about it. The harness
// repeats it with the same seeds on every run, so a failure can be replayed.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_TEST_FRONTEND_PROPERTIES_PROPERTY_H
#define GLASSGO_TEST_FRONTEND_PROPERTIES_PROPERTY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include <random>

namespace glassgo::test {

class Random {
public:
  uint64_t word() { return Engine(); }
  unsigned below(unsigned Limit) { return word() % Limit; }
  std::string pick(llvm::ArrayRef<llvm::StringRef> Choices) {
    return Choices[below(Choices.size())].str();
  }

private:
  std::mt19937_64 Engine;
};

/// Constructing one makes it runnable by name.
struct Property {
  Property(llvm::StringRef Name, void (*Trial)(Random &));
};

/// Ends the run, showing Input, unless the fact Holds.
void require(bool Holds, const llvm::Twine &Input);

} // namespace glassgo::test

#endif
