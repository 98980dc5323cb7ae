//===- Output.h - Write the user's files ----------------------------------===//
// A file gets all of its new contents at once, or keeps the old.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_OUTPUT_H
#define GLASSGO_DRIVER_OUTPUT_H

#include "driver/Workspace.h"

namespace glassgo::driver {

/// What `-o` asks for. As with go, the default is the name of the first file or
/// of the folder.
std::string outputPath(const Request &R, const Package &Target,
                       llvm::StringRef Suffix = "");
/// The same, with the default given.
std::string outputPath(const Request &R, const llvm::Twine &Name);
bool isOutputFolder(const Request &R);

/// Replaces no file but an executable.
void writeExecutable(llvm::StringRef Path, llvm::StringRef Bytes);
/// Replaces no file but one that starts with the same line as Text.
void writePage(llvm::StringRef Path, llvm::StringRef Text);
/// Times every phase from now to the end, for chrome://tracing or Perfetto.
/// Replaces no file but another trace.
void traceTimeTo(llvm::StringRef Path);
/// Keeps the file's permissions.
void rewriteSource(llvm::StringRef Path, llvm::StringRef Text);

} // namespace glassgo::driver

#endif
