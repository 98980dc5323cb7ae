//===- DebugInfo.h - Source positions and variables as LLVM metadata ------===//
// Every function has positions, because tracebacks and the midend's reports are
// made from them. Types and variables are described only for a debugger.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_DEBUGINFO_H
#define GLASSGO_FRONTEND_LOWER_DEBUGINFO_H

#include "frontend/lower/GoType.h"
#include "frontend/lower/Lower.h"
#include "llvm/IR/DIBuilder.h"

namespace glassgo::lower {

class DebugInfo {
public:
  DebugInfo(llvm::Module &Module, const check::Package &Package,
            const syntax::SourceMap &Sources, const Options &Opts);

  /// Gives F its subprogram. Without a position it is in no file.
  void describe(llvm::Function *F, syntax::Pos At, bool IsArtificial);
  llvm::DILocation *location(llvm::DILocalScope *Scope, syntax::Pos At);

  void finish() { Builder.finalize(); }

private:
  llvm::DIFile *file(StringRef Path);

  const syntax::SourceMap &Sources;
  llvm::DIBuilder Builder;
  llvm::DICompileUnit *Unit;
  llvm::StringMap<llvm::DIFile *> Files;
};

} // namespace glassgo::lower

#endif
