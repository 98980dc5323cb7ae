//===- Cache.h - Results kept from one build to the next ------------------===//
// An entry is one file, named by a hash of all that went into it, so it is
// never out of date. It is written under another name and then renamed, so any
// number of builds can share the folder, or be killed, without locks. It ends
// in a checksum, and a damaged entry counts as missing.
//
// An entry starts with an ELF file, and both lld and the kernel ignore what
// follows one. So objects are linked, and programs run, where they lie.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_CACHE_H
#define GLASSGO_DRIVER_CACHE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/MemoryBuffer.h"
#include <optional>
#include <string>

namespace glassgo::driver {

/// Makes the name of an entry from its inputs.
class Key {
public:
  Key &operator<<(llvm::StringRef Input);
  Key &operator<<(int Input) { return *this << std::to_string(Input); }
  std::string str();

private:
  llvm::BLAKE3 Hash;
};

struct Entry {
  std::string Name, Path;
  llvm::StringRef Binary;  ///< An object file or a program.
  llvm::StringRef Exports; ///< For the midend of an importing package.
  std::unique_ptr<llvm::MemoryBuffer> Storage;
};

class Cache {
public:
  std::optional<Entry> find(llvm::StringRef Name) const;
  Entry store(llvm::StringRef Name, llvm::StringRef Binary,
              llvm::StringRef Exports);
  /// Stores the program that Write leaves at the path that it is given.
  Entry storeProgram(llvm::StringRef Name,
                     llvm::function_ref<void(llvm::StringRef)> Write);

  /// Where another program can open E. If it has been removed since it was
  /// found, as another build may do, it is stored again.
  std::string pathFor(const Entry &E);

  /// Now and then, drops the least recently used entries beyond the size limit.
  void trim();
  /// Removes every entry, and nothing else that the folder may hold.
  void clear();

  Cache();

private:
  std::string beginEntry();
  Entry finishEntry(llvm::StringRef Draft, llvm::StringRef Name,
                    llvm::StringRef Exports);

  std::string Folder, Prebuilt;
};

} // namespace glassgo::driver

#endif
