//===- Specializer.h - Clone a function for the code that it is given -----===//

#ifndef GLASSGO_MIDEND_SPECIALIZER_H
#define GLASSGO_MIDEND_SPECIALIZER_H

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/ValueHandle.h"

namespace glassgo::midend {

/// On a parameter that isCalled, so that its declarations elsewhere say so too.
constexpr char CalledAttribute[] = "go.called";

/// Whether Param is a func value that is called, or an itab that is called
/// through again and again, here or further down.
bool isCalled(llvm::Argument &Param);

class Specializer {
public:
  /// The code of the func value V, or V if it is an itab of the module's own
  /// methods. Otherwise null.
  llvm::GlobalValue *knownTarget(llvm::Value *V) const;

  /// Points Call at a copy of its callee that knows its arguments' targets, if
  /// any are known. Optimize is called on a copy that is new.
  bool specialize(llvm::CallBase &Call,
                  llvm::function_ref<void(llvm::Function &)> Optimize);

  /// While F is being optimised, replaces loads of the code that it knows.
  void substituteCode(llvm::Function &F) const;

  /// Whether a copy that is being optimised may yet come to call F.
  bool needs(const llvm::Function &F) const;

private:
  /// For the func values of those copies. Importing may replace a target.
  llvm::DenseMap<llvm::Value *, llvm::TrackingVH<llvm::GlobalValue>> Targets;
  unsigned Depth = 0;
};

} // namespace glassgo::midend

#endif
