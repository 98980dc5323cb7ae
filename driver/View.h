//===- View.h - A package's code as text ----------------------------------===//
// `asm` and `ir` print a view, and `filecheck` checks the very same text. It is
// the same on every run, and wherever the source is kept.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_VIEW_H
#define GLASSGO_DRIVER_VIEW_H

#include "backend/Backend.h"
#include "driver/Workspace.h"
#include "midend/Midend.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace glassgo::driver {

struct FunctionText {
  unsigned Line; ///< Of its declaration, or 0.
  std::string Text;
};

struct View {
  std::string Text;
  std::vector<FunctionText> Functions; ///< The parts of Text, in order.
};

/// The form of a view is as Source.Asked says.
View assemblyView(Workspace &Source, Package &Target);
View irView(Workspace &Source, Package &Target);

/// Leaves in M only these functions and what they mention, as irView shows it.
void cutDown(llvm::Module &M, ArrayRef<llvm::Function *> Shown);

/// What `escape --json` prints, given Target's optimised module.
llvm::json::Array escapeFindings(Workspace &Source, Package &Target,
                                 llvm::Module &M, const midend::Result &Found);

inline backend::Syntax dialectOf(const Request &R) {
  return R.Intel ? backend::Syntax::Intel : backend::Syntax::ATT;
}

/// The first line of a view: how its code was compiled.
inline std::string describeSettings(const Workspace &Source) {
  return llvm::formatv("{0}, GOAMD64={1}",
                       Source.Asked.Optimize ? "-O2" : "-O0",
                       Source.Processor.Name);
}

} // namespace glassgo::driver

#endif
