//===- DebugInfo.h - Source positions and variables as LLVM metadata ------===//
// Every function has positions, because tracebacks and the midend's reports are
// made from them. Types and variables are described only for a debugger.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_DEBUGINFO_H
#define GLASSGO_FRONTEND_LOWER_DEBUGINFO_H

#include "frontend/lower/DebugTypes.h"
#include "frontend/lower/Lower.h"
#include "llvm/IR/DIBuilder.h"

namespace glassgo::lower {

class DebugInfo {
public:
  DebugInfo(llvm::Module &Module, const check::Package &Package,
            const syntax::SourceMap &Sources, const Options &Opts,
            TypeTable &Types);

  /// Gives F its subprogram. Without a position it is in no file.
  void describe(llvm::Function *F, syntax::Pos At, bool IsArtificial);
  llvm::DILocation *location(llvm::DILocalScope *Scope, syntax::Pos At);

  /// Says that from the end of Block on, Slot holds a local variable, or its
  /// address if IsElsewhere. Number counts parameters from 1. Returns the scope
  /// of the code that can see it.
  llvm::DILocalScope *local(llvm::DILocalScope *Outer, const check::Var *V,
                            GoType *T, unsigned Number, llvm::Value *Slot,
                            bool IsElsewhere, llvm::BasicBlock *Block);
  void global(llvm::GlobalVariable *G, const check::Var *V, GoType *T);

  void finish() { Builder.finalize(); }

private:
  llvm::DIFile *file(StringRef Path);

  const syntax::SourceMap &Sources;
  llvm::DIBuilder Builder;
  DebugTypes Types;
  llvm::DICompileUnit *Unit;
  /// Optimised code would lose most variables, and be slower to compile.
  bool HasVariables;
  llvm::StringMap<llvm::DIFile *> Files;
};

} // namespace glassgo::lower

#endif
