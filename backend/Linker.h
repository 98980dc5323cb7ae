//===- Linker.h - Objects to a static executable --------------------------===//
// lld runs inside the compiler. The only mistake in a Go program that reaches
// it is a symbol that nothing defines, and the caller can say where in the
// source that is, so those come back as data and nothing is printed.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_BACKEND_LINKER_H
#define GLASSGO_BACKEND_LINKER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <string>
#include <vector>

namespace glassgo::backend {

struct UndefinedSymbols : llvm::ErrorInfo<UndefinedSymbols> {
  inline static char ID;
  std::vector<std::string> Names; ///< As objectSymbol() gives them.

  explicit UndefinedSymbols(std::vector<std::string> Names)
      : Names(std::move(Names)) {}
  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

/// Returns the executable, given what emitObject() made of each package. Those
/// objects are changed. At most once in a process.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
link(llvm::ArrayRef<llvm::MutableArrayRef<char>> Packages,
     llvm::StringRef Runtime);

/// The global symbols that an object defines.
llvm::Expected<llvm::StringSet<>> definedSymbols(llvm::MemoryBufferRef Object);

} // namespace glassgo::backend

#endif
