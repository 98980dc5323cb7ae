//===- Summary.cpp - What a function does with its pointers ---------------===//

#include "midend/Summary.h"
#include "midend/EntryPoints.h"
#include "runtime/abi/Annotations.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

Leak Leak::toHeap(uint8_t Derefs) {
  Leak Result;
  Result.Derefs[Heap] = Derefs;
  return Result;
}

uint8_t Leak::nearest(Place From) const {
  return *std::min_element(Derefs.begin() + From, Derefs.end());
}

static Summary summaryOfEntry(Entry E, size_t Params) {
  Summary Leaks(Params);
  for (auto [Param, Effect] : zip(Leaks, escapesOf(E))) {
    if (Effect == 'r')
      Param.Derefs[Leak::FirstResult] = 0;
    else if (isDigit(Effect))
      Param = Leak::toHeap(Effect - '0');
  }
  return Leaks;
}

Summary midend::summaryOf(const Function &F) {
  if (Entry E = entryOf(F); E != Entry::None)
    return summaryOfEntry(E, F.arg_size());
  // Strings are compared with memcmp, which LLVM may turn into bcmp.
  if (F.hasFnAttribute(abi::note::NoEscape) || F.getName() == "memcmp" ||
      F.getName() == "bcmp")
    return Summary(F.arg_size());

  // Across a linkname, the two sides may disagree about the parameters.
  StringRef Text = F.getFnAttribute(SummaryAttribute).getValueAsString();
  if (Text.count(',') != F.arg_size())
    return Summary(F.arg_size(), Leak::toHeap(0));
  Summary Leaks(F.arg_size());
  for (Leak &Param : Leaks) {
    StringRef Digits;
    std::tie(Digits, Text) = Text.split(',');
    for (auto [Derefs, Digit] : zip(Param.Derefs, Digits))
      if (isDigit(Digit))
        Derefs = Digit - '0';
  }
  return Leaks;
}

void midend::setSummary(Function &F, const Summary &Leaks) {
  SmallString<64> Text;
  for (const Leak &Param : Leaks) {
    for (uint8_t Derefs : Param.Derefs)
      Text.push_back(Derefs == Leak::Never ? '.' : '0' + Derefs);
    Text.truncate(Text.str().rtrim('.').size());
    Text.push_back(',');
  }
  F.addFnAttr(SummaryAttribute, Text);
}

void midend::explainParameters(const Function &F,
                               std::vector<ParameterVerdict> &Verdicts) {
  auto Count = [](uint8_t Derefs) {
    return Derefs == Leak::Never ? std::nullopt
                                 : std::optional<unsigned>(Derefs);
  };
  for (auto [Param, Goes] : zip(F.args(), summaryOf(F)))
    if (Param.getType()->isPointerTy())
      Verdicts.push_back({F.getName().str(), Param.getName().str(),
                          Count(Goes.Derefs[Leak::Heap]),
                          Count(Goes.nearest(Leak::Frame))});
}
