//===- Exports.h - What one module tells the modules that use it ----------===//
// Exports are a hash table from symbols to a summary and, for a function worth
// inlining, a bitcode module that holds that function alone. They are used in
// place, so importing costs nothing for the functions that are not mentioned.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_MIDEND_EXPORTS_H
#define GLASSGO_MIDEND_EXPORTS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/IRMover.h"

namespace glassgo::midend {

/// Exports M's summaries, and the bodies that OffersBody picks. What those
/// bodies mention is made visible to the linker.
std::string writeExports(llvm::Module &M,
                         llvm::function_ref<bool(llvm::Function &)> OffersBody);

class Importer {
public:
  Importer(llvm::Module &M, llvm::ArrayRef<llvm::StringRef> Exports);
  ~Importer();

  /// Gives each declared function the summary that its package exported.
  void importSummaries();
  /// Defines Symbol, available_externally, if its body was exported. That
  /// deletes any declaration of it, whose uses pass to the result.
  llvm::Function *importBody(llvm::StringRef Symbol);
  /// The same, but only for a fast path of the runtime.
  llvm::Function *importFastPath(llvm::StringRef Symbol);

private:
  struct Tables;
  llvm::Function *import(llvm::StringRef Symbol, bool WantFastPath);

  llvm::Module &M;
  std::unique_ptr<Tables> Index;
  std::optional<llvm::IRMover> Mover;
};

} // namespace glassgo::midend

#endif
