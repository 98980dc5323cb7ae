//===- BuildConstraint.cpp - The expression on a //go:build line ----------===//
// Both questions are one calculation. Give each tag a cost, and its negation
// another; `a && b` costs the greater of the two and `a || b` the lesser. With
// 0 for true and 1 for false that is the expression's truth, and with N for
// go1.N it is the least version. No tree is needed.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/BuildConstraint.h"
#include "llvm/ADT/StringExtras.h"

namespace glassgo::syntax {

namespace {

struct Cost {
  unsigned ToHold = 0, ToFail = 0;
};

class Calculator {
public:
  Calculator(StringRef Text, llvm::function_ref<Cost(StringRef)> CostOfTag)
      : Text(Text), CostOfTag(CostOfTag) {}

  std::optional<unsigned> run() {
    Cost Whole = disjunction(0);
    if (IsMalformed || !Text.trim().empty())
      return std::nullopt;
    return Whole.ToHold;
  }

private:
  static constexpr unsigned MaxDepth = 1000;

  bool consume(StringRef Symbol) {
    Text = Text.ltrim();
    return Text.consume_front(Symbol);
  }

  Cost disjunction(unsigned Depth) {
    Cost A = conjunction(Depth);
    while (consume("||")) {
      Cost B = conjunction(Depth);
      A = {std::min(A.ToHold, B.ToHold), std::max(A.ToFail, B.ToFail)};
    }
    return A;
  }

  Cost conjunction(unsigned Depth) {
    Cost A = negation(Depth);
    while (consume("&&")) {
      Cost B = negation(Depth);
      A = {std::max(A.ToHold, B.ToHold), std::min(A.ToFail, B.ToFail)};
    }
    return A;
  }

  Cost negation(unsigned Depth) {
    if (!consume("!"))
      return atom(Depth);
    Cost A = atom(Depth);
    return {A.ToFail, A.ToHold};
  }

  Cost atom(unsigned Depth) {
    if (Depth < MaxDepth && consume("(")) {
      Cost Inner = disjunction(Depth + 1);
      IsMalformed |= !consume(")");
      return Inner;
    }
    StringRef Tag = Text.take_while([](char C) {
      return llvm::isAlnum(C) || C == '_' || C == '.' || !llvm::isASCII(C);
    });
    IsMalformed |= Tag.empty();
    Text = Text.drop_front(Tag.size());
    return CostOfTag(Tag);
  }

  StringRef Text;
  llvm::function_ref<Cost(StringRef)> CostOfTag;
  bool IsMalformed = false;
};

} // namespace

std::optional<bool>
evaluateConstraint(StringRef Expression,
                   llvm::function_ref<bool(StringRef)> IsSet) {
  auto CostOfTag = [&](StringRef Tag) {
    return IsSet(Tag) ? Cost{0, 1} : Cost{1, 0};
  };
  if (std::optional<unsigned> Total = Calculator(Expression, CostOfTag).run())
    return *Total == 0;
  return std::nullopt;
}

unsigned leastGoVersion(StringRef Expression) {
  auto CostOfTag = [](StringRef Tag) {
    return Cost{goVersionOfTag(Tag).value_or(0), 0};
  };
  return Calculator(Expression, CostOfTag).run().value_or(0);
}

std::optional<unsigned> goVersionOfTag(StringRef Tag) {
  unsigned Minor;
  if (!Tag.consume_front("go1.") || Tag.getAsInteger(10, Minor))
    return std::nullopt;
  return Minor;
}

} // namespace glassgo::syntax
