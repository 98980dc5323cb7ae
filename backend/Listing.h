//===- Listing.h - Machine code for people to read ------------------------===//
// An assembly file is mostly directives and tables. A listing holds the rest:
// the labels, instructions and data, each still tied to the symbols it mentions
// and to the Go source it came from, so that a reader can be shown any part.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_BACKEND_LISTING_H
#define GLASSGO_BACKEND_LISTING_H

#include "backend/Backend.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <vector>

namespace glassgo::backend {

struct ListingLine {
  enum class Kind { Label, Data, Call, Jump, Branch, Return, Other };

  Kind Is;               ///< A Branch is conditional, and a Jump is not.
  std::string Operation; ///< The label, mnemonic or directive.
  std::string Operands;
  std::vector<std::string> Mentions; ///< Symbols, as ListingItem::Name.
  const llvm::DILocation *Origin = nullptr;
};

/// A function, a variable or a constant. Its first line is its label.
struct ListingItem {
  std::string Name;
  /// Null if it is not in the module, as a jump table is not.
  const llvm::GlobalValue *Source = nullptr;
  std::vector<ListingLine> Lines;
};

using Listing = std::vector<ListingItem>;

/// Whether V is a type descriptor, an itab or the like, whose name says more
/// than its bytes.
bool isTable(const llvm::GlobalVariable &V);

/// These functions of M, then the data that they refer to, less the tables and
/// the labels that nothing mentions. The result assembles, and points into M.
llvm::Expected<Listing> emitListing(llvm::Module &M,
                                    llvm::ArrayRef<llvm::Function *> Functions,
                                    llvm::TargetMachine &Target,
                                    Syntax Dialect);

/// The functions of an object file whose names are Wanted.
Listing disassemble(llvm::MemoryBufferRef Object,
                    llvm::function_ref<bool(llvm::StringRef)> Wanted,
                    const llvm::TargetMachine &Target, Syntax Dialect);

/// Where each of F's arguments is on entry: a register, or "stack".
std::vector<std::string> argumentPlaces(const llvm::Function &F,
                                        Syntax Dialect);

} // namespace glassgo::backend

#endif
