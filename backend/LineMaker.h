//===- LineMaker.h - The assembler's objects as lines of a listing --------===//
// Code that is being generated and code that is read back from an object file
// both come as LLVM's MCInst, and are shown in the same way.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_BACKEND_LINEMAKER_H
#define GLASSGO_BACKEND_LINEMAKER_H

#include "backend/Listing.h"
#include "llvm/MC/MCInstPrinter.h"

namespace glassgo::backend {

/// The lines that it makes have no Mentions or Origin yet.
class LineMaker {
public:
  LineMaker(const llvm::TargetMachine &Target, Syntax Dialect);

  ListingLine label(const llvm::MCSymbol &Symbol) const;
  ListingLine instruction(const llvm::MCInst &Instruction) const;

private:
  const llvm::TargetMachine &Target;
  std::unique_ptr<llvm::MCInstPrinter> Printer;
};

/// Starts the names that stay within an object file.
constexpr llvm::StringRef LocalPrefix = ".L";

} // namespace glassgo::backend

#endif
