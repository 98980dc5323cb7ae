//===- Overlay.h - Our changes to the standard library --------------------===//
// The overlay is a folder laid out like GOROOT/src, whose files join the
// packages of the same path. Its overlay.txt says which upstream files to use:
//
//   replace PACKAGE        none of them
//   drop PACKAGE FILE...   not these
//   force PACKAGE FILE...  these too, whatever their names and constraints say
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_PACKAGES_OVERLAY_H
#define GLASSGO_FRONTEND_PACKAGES_OVERLAY_H

#include "frontend/syntax/Diagnostics.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace glassgo::packages {

struct OverlayRules {
  bool IsReplaced = false;
  llvm::StringSet<> Dropped, Forced;
};

/// The rules for each import path that has any.
llvm::StringMap<OverlayRules> parseOverlayRules(const syntax::SourceFile &File,
                                                syntax::Diagnostics &Diags);

} // namespace glassgo::packages

#endif
