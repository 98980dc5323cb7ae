//===- Listing.h - Machine code for people to read ------------------------===//
// An assembly file is mostly directives and tables. A listing holds the rest:
// the labels, instructions and data, each still tied to the symbols it mentions
// and to the Go source it came from, so that a reader can be shown any part.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_BACKEND_LISTING_H
#define GLASSGO_BACKEND_LISTING_H

#include "backend/Backend.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include <vector>

namespace glassgo::backend {

struct ListingLine {
  bool IsLabel = false;
  std::string Operation; ///< The label, mnemonic or directive.
  std::string Operands;
  std::vector<std::string> Mentions; ///< Symbols, as ListingItem::Name.
  const llvm::DILocation *Origin = nullptr;
};

/// A function, a variable or a constant. Its first line is its label.
struct ListingItem {
  std::string Name;
  /// Null for what the code generator made, such as a jump table.
  const llvm::GlobalValue *Source = nullptr;
  std::vector<ListingLine> Lines;
};

/// In the order of the object file. It points into the module.
using Listing = std::vector<ListingItem>;

llvm::Expected<Listing>
emitListing(llvm::Module &M, llvm::TargetMachine &Target, Syntax Dialect);

/// The Wanted functions, then the data that they refer to, less the labels that
/// nothing mentions. Type descriptors and itabs are left out: their names say
/// more than their bytes. The result still assembles.
Listing excerpt(const Listing &Whole,
                llvm::function_ref<bool(const llvm::Function &)> Wanted);

} // namespace glassgo::backend

#endif
