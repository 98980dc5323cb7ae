//===- Backend.h - LLVM IR to x86-64 --------------------------------------===//
// The backend turns a module from the midend into an object file or assembly
// text, and Linker.h joins objects into a program. Programs are static and not
// position-independent, so every address is a 32-bit constant. Each function
// and variable has its own section, so the linker keeps only what is reached.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_BACKEND_BACKEND_H
#define GLASSGO_BACKEND_BACKEND_H

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/Error.h"
#include "llvm/Target/TargetMachine.h"
#include <memory>
#include <string>

namespace glassgo::backend {

enum class Syntax { ATT, Intel };

/// Processor is LLVM's name for a level, such as "x86-64-v3".
std::unique_ptr<llvm::TargetMachine> createTarget(llvm::StringRef Processor,
                                                  bool Optimize);

/// A valid Go function that the machine cannot run.
struct LimitError : llvm::ErrorInfo<LimitError> {
  inline static char ID;
  std::string File;
  unsigned Line;
  std::string Message;

  LimitError(std::string File, unsigned Line, std::string Message)
      : File(std::move(File)), Line(Line), Message(std::move(Message)) {}
  void log(llvm::raw_ostream &OS) const override {
    OS << File << ':' << Line << ": " << Message;
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

// Code generation changes the module, so each module can be emitted only once.

llvm::Expected<std::string> emitObject(llvm::Module &M,
                                       llvm::TargetMachine &Target);
/// The text of the whole object file.
llvm::Expected<std::string>
emitAssembly(llvm::Module &M, llvm::TargetMachine &Target, Syntax Dialect);

/// The full path of the file that holds Scope.
std::string pathOf(const llvm::DIScope &Scope);

/// What a Go symbol is called in an object file.
std::string objectSymbol(llvm::StringRef Name);

} // namespace glassgo::backend

#endif
