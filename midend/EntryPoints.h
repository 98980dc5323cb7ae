//===- EntryPoints.h - Recognise calls of the runtime ---------------------===//

#ifndef GLASSGO_MIDEND_ENTRYPOINTS_H
#define GLASSGO_MIDEND_ENTRYPOINTS_H

#include "llvm/IR/IRBuilder.h"

namespace glassgo::midend {

enum class Entry {
  None,
#define GO_ENTRY(Name, Symbol, Signature, Facts, Escapes) Name,
#include "runtime/abi/EntryPoints.def"
};

Entry entryOf(const llvm::Function &F);
Entry entryOf(const llvm::CallBase &Call);
llvm::StringRef symbolOf(Entry E);
/// The entry point's effect on its arguments, in EntryPoints.def's notation.
llvm::StringRef escapesOf(Entry E);

/// Calls the runtime function Symbol, declaring it if the module has not.
llvm::CallInst *callRuntime(llvm::IRBuilderBase &Builder,
                            llvm::StringRef Symbol, llvm::Type *Result,
                            llvm::ArrayRef<llvm::Value *> Args);

/// The number that the frontend attached to Call under the name Note.
std::optional<uint64_t> numericNote(const llvm::CallBase &Call,
                                    llvm::StringRef Note);

} // namespace glassgo::midend

#endif
