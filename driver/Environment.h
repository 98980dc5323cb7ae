//===- Environment.h - The installation and the user's settings -----------===//
// Everything that a build depends on besides the command line and the source:
// environment variables, the processor, and the files that ship with glassgo.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_ENVIRONMENT_H
#define GLASSGO_DRIVER_ENVIRONMENT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <string>

namespace glassgo::driver {

/// The instructions that code may use, as GOAMD64 names them.
struct Level {
  llvm::StringRef Name;
  llvm::StringRef Processor; ///< To LLVM.
};

/// For code that is to run: GOAMD64, or the best that this machine has.
Level levelToRun();
/// For code that is to be read: GOAMD64, or v3 on every machine.
Level levelToShow();

std::string goRoot();
/// Such as "go1.26.3". Fails unless the tree is one that glassgo can compile.
std::string goVersion();

std::string cacheFolder();
/// A file or folder that ships with glassgo.
std::string resource(const llvm::Twine &Name);
std::string overlayFolder();
/// Entries of the cache, made when glassgo was built.
std::string prebuiltFolder();
std::string runtimeBitcode(Level L);
/// All that the linker needs besides the Go packages, the C library included.
std::string runtimeObject(Level L);

/// Whether standard output is a terminal whose user has not set NO_COLOR.
bool wantsColor();
/// Whether to check each module after each phase, as the tests do.
bool shouldVerify();

std::string compilerPath();
/// Differs between any two builds of glassgo, unless a developer pins it.
std::string compilerBuildID();
/// Changes whenever the file is written.
std::string stampOf(llvm::StringRef Path);

} // namespace glassgo::driver

#endif
