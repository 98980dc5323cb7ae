//===- Allocation.h - A heap allocation that the frontend described -------===//

#ifndef GLASSGO_MIDEND_ALLOCATION_H
#define GLASSGO_MIDEND_ALLOCATION_H

#include "midend/EntryPoints.h"
#include "midend/Midend.h"

namespace glassgo::midend {

class Allocation {
public:
  static std::optional<Allocation> match(llvm::Value *V);

  llvm::CallInst &call() const { return *Call; }
  /// The variable's name or the expression's text.
  llvm::StringRef subject() const;
  bool isVariable() const;
  /// Whether the call's arguments are the contents of the new object.
  bool isBox() const;
  /// Why it must be on the heap wherever its address goes, or null.
  const char *obstacle() const;

  /// Gives it a stack slot, cleared each time it runs. There is no obstacle.
  void moveToStack() const;

  /// Whether it is a slice of unknown capacity, which may fit in a TmpBuf.
  bool mayBeSmall() const;
  /// Gives such a slice a stack slot for when it does.
  void useStackIfSmall() const;

private:
  Allocation(llvm::CallInst *Call, Entry Kind) : Call(Call), Kind(Kind) {}
  /// The bytes that it needs on the stack, if constant.
  std::optional<uint64_t> size() const;
  /// The argument through which the runtime accepts a stack slot, if any.
  llvm::Use *slotArgument() const;

  llvm::CallInst *Call;
  Entry Kind;
};

/// Room in F's frame, aligned for a word.
llvm::AllocaInst *newSlot(llvm::Function &F, uint64_t Size,
                          llvm::StringRef Name = "");

Position positionOf(const llvm::Instruction &I);

} // namespace glassgo::midend

#endif
