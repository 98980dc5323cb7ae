//===- Devirtualize.h - Guess the type behind an interface call -----------===//

#ifndef GLASSGO_MIDEND_DEVIRTUALIZE_H
#define GLASSGO_MIDEND_DEVIRTUALIZE_H

#include "llvm/IR/Module.h"

namespace glassgo::midend {

class Devirtualizer {
public:
  explicit Devirtualizer(llvm::Module &M);

  /// If Call is of an interface's method, adds direct calls for its likeliest
  /// types. CanInline must make a method ready to be measured.
  bool guess(llvm::CallBase &Call,
             llvm::function_ref<bool(llvm::Function &)> CanInline);

private:
  std::vector<llvm::GlobalVariable *> ITabs;
};

} // namespace glassgo::midend

#endif
