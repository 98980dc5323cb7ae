//===- CallLayout.h - Where a call's arguments and results go -------------===//
// Applies the rule of runtime/abi/Convention.h to one signature.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_CALLLAYOUT_H
#define GLASSGO_FRONTEND_LOWER_CALLLAYOUT_H

#include "frontend/lower/GoType.h"
#include "llvm/IR/Attributes.h"

namespace glassgo::lower {

struct CallLayout {
  struct Place {
    GoType *Type;
    std::optional<uint64_t> FrameOffset; ///< Nothing if it is in slots.
  };

  /// Any receiver becomes the first parameter.
  explicit CallLayout(GoType *Signature, GoType *Receiver = nullptr);

  /// With a last parameter for the func value, if HasContext.
  llvm::FunctionType *type(llvm::LLVMContext &Context, bool HasContext) const;
  /// Marks the frame's address, in a declaration or a call.
  llvm::Attribute frameNote(llvm::LLVMContext &Context) const;

  SmallVector<Place, 4> Params, Results;
  uint64_t ResultsOffset = 0;
  uint64_t FrameSize = 0;
};

/// Several results are returned as a struct.
llvm::FunctionType *functionType(llvm::LLVMContext &Context,
                                 ArrayRef<llvm::Type *> In,
                                 ArrayRef<llvm::Type *> Out);

/// The type of a word outside SSA registers, where a bool is a whole byte.
inline llvm::Type *widened(llvm::Type *Word) {
  return Word->isIntegerTy(1) ? llvm::Type::getInt8Ty(Word->getContext())
                              : Word;
}

} // namespace glassgo::lower

#endif
