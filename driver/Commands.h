//===- Commands.h - The subcommands ---------------------------------------===//
// Each returns only if it has succeeded.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_COMMANDS_H
#define GLASSGO_DRIVER_COMMANDS_H

#include "driver/CommandLine.h"
#include "llvm/ADT/StringRef.h"

namespace glassgo::driver {

void runCommand(const Request &R);
void buildCommand(const Request &R);
void testCommand(const Request &R);
void checkCommand(const Request &R);
void precompileCommand(const Request &R);
void cleanCommand(const Request &R);
void envCommand(const Request &R);
void completionCommand(const Request &R);
void versionCommand(const Request &R);

void asmCommand(const Request &R);
void irCommand(const Request &R);
void escapeCommand(const Request &R);
void layoutCommand(const Request &R);
void exploreCommand(const Request &R);
void filecheckCommand(const Request &R);

/// Text as one word of a shell's command.
std::string shellQuoted(llvm::StringRef Text);

} // namespace glassgo::driver

#endif
