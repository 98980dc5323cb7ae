//===- Devirtualize.h - Guess where an indirect call goes -----------------===//

#ifndef GLASSGO_MIDEND_DEVIRTUALIZE_H
#define GLASSGO_MIDEND_DEVIRTUALIZE_H

#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"

namespace glassgo::midend {

class Devirtualizer {
public:
  /// A library's func values mostly come from elsewhere, so are not guessed.
  Devirtualizer(llvm::Module &M, bool IsProgram);

  /// Guessing all of a call's targets can make a leaf of its function.
  enum Choice { All, Leaves };
  /// Adds direct calls of the likeliest targets of F's indirect ones.
  bool guess(llvm::Function &F, Choice Which);

private:
  struct Target {
    llvm::Function *Code;
    llvm::Constant *ITab; ///< Null for a func value.
  };
  llvm::SmallVector<Target> targetsOf(llvm::CallBase &Call) const;
  bool guess(llvm::CallBase &Call, Choice Which);

  bool IsProgram;
  std::vector<llvm::GlobalVariable *> ITabs;
  /// By the type of a call through them.
  llvm::DenseMap<llvm::FunctionType *, llvm::SmallVector<llvm::WeakVH>>
      FuncValues;
};

} // namespace glassgo::midend

#endif
