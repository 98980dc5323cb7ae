//===- Summary.h - What a function does with its pointers -----------------===//
// A caller need not see a body to know where its arguments go. For each
// parameter and each place, a summary holds the fewest dereferences between the
// argument and a value that reaches that place: 0 for the pointer itself, 1 for
// what it points at, and so on.
//
// It is kept in the function's "go.leaks" attribute: a comma after each
// parameter, and in each a digit or a dot for the heap, the caller's frame and
// the results in turn. So "0,,..1," is the summary of
//
//   func f(p, q *int, r **int) *int { global = p; return *r }
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_MIDEND_SUMMARY_H
#define GLASSGO_MIDEND_SUMMARY_H

#include "midend/Midend.h"
#include "runtime/abi/Convention.h"
#include "llvm/IR/Function.h"
#include <array>

namespace glassgo::midend {

constexpr char SummaryAttribute[] = "go.leaks";

/// Where one parameter goes.
struct Leak {
  enum Place : unsigned { Heap, Frame, FirstResult };
  static constexpr unsigned Places =
      FirstResult + abi::IntResultSlots + abi::FloatResultSlots;
  /// Counting stops here, which errs towards escaping.
  static constexpr uint8_t MaxDerefs = 9;
  static constexpr uint8_t Never = UINT8_MAX;

  std::array<uint8_t, Places> Derefs;

  Leak() { Derefs.fill(Never); }
  static Leak toHeap(uint8_t Derefs);
  /// The fewest dereferences to From or any place after it.
  uint8_t nearest(Place From) const;
  bool operator==(const Leak &) const = default;
};

using Summary = llvm::SmallVector<Leak, 6>;

/// Assumes the worst of a function about which nothing is known.
Summary summaryOf(const llvm::Function &F);
void setSummary(llvm::Function &F, const Summary &Leaks);
void explainParameters(const llvm::Function &F,
                       std::vector<ParameterVerdict> &Verdicts);

} // namespace glassgo::midend

#endif
