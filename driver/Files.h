//===- Files.h - Write a file whole or not at all -------------------------===//
// The bytes go to a draft beside the file, which is then renamed. So whoever
// opens the path sees the old contents or the new, whatever becomes of us.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_FILES_H
#define GLASSGO_DRIVER_FILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/FileSystem.h"

namespace glassgo::driver {

/// The draft's name starts with Path. Only SIGKILL can leave it behind.
std::error_code replaceFile(llvm::StringRef Path,
                            llvm::ArrayRef<llvm::StringRef> Pieces,
                            llvm::sys::fs::perms Permissions);

/// For a path that the user chose: a symbolic link is followed, and a device or
/// a pipe is written into. `-` is the standard output.
std::error_code writeFile(llvm::StringRef Path, llvm::StringRef Bytes,
                          llvm::sys::fs::perms Permissions);

} // namespace glassgo::driver

#endif
