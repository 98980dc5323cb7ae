//===- Embed.h - The files that a //go:embed directive names --------------===//
// A variable's patterns are matched against its package's folder, and may
// reach only what would be published with the module. The files are read once,
// so the bytes that go into the fingerprint are the bytes that are compiled.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_PACKAGES_EMBED_H
#define GLASSGO_FRONTEND_PACKAGES_EMBED_H

#include "frontend/syntax/Diagnostics.h"
#include "frontend/syntax/Nodes.h"
#include <map>
#include <optional>

namespace glassgo::packages {

struct Embedded {
  /// By path from the package's folder.
  std::map<std::string, std::unique_ptr<llvm::MemoryBuffer>> Files;
  /// For the checker to report, if it finds no fault with the variable itself.
  std::optional<syntax::Diagnostic> Error;
};

Embedded readEmbedded(StringRef Folder, const syntax::Decl &Variable);

} // namespace glassgo::packages

#endif
