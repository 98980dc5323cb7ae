//===- Output.h - Write the user's files ----------------------------------===//
// A file gets all of its new contents at once, or keeps the old.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_OUTPUT_H
#define GLASSGO_DRIVER_OUTPUT_H

#include "llvm/ADT/StringRef.h"

namespace glassgo::driver {

/// Replaces no file but an executable. A device or a pipe is written into.
void writeExecutable(llvm::StringRef Path, llvm::StringRef Bytes);
/// Keeps the file's permissions, and any symbolic link to it.
void rewriteSource(llvm::StringRef Path, llvm::StringRef Text);

} // namespace glassgo::driver

#endif
