//===- Cache.h - Results kept from one build to the next ------------------===//
// An entry is one file, named by a hash of all that went into it, so it is
// never out of date. It appears whole or not at all, so builds can share the
// folder, or be killed. It ends in a checksum, and a damaged entry counts as
// missing.
//
// An entry starts with an ELF file, and the kernel ignores what follows one. So
// programs run where they lie. For that moment a build holds a shared lock on
// the folder, and whoever removes entries holds it alone.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_CACHE_H
#define GLASSGO_DRIVER_CACHE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FileSystem.h"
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
  llvm::sys::fs::mapped_file_region Storage;

  /// A change is this process's alone, and never reaches the file.
  llvm::MutableArrayRef<char> editBinary() const {
    return {Storage.data(), Binary.size()};
  }
};

class Cache {
public:
  Cache();

  std::optional<Entry> find(llvm::StringRef Name) const;
  Entry store(llvm::StringRef Name, llvm::StringRef Binary,
              llvm::StringRef Exports);

  /// Replaces this process with a program in the cache. If that has been
  /// removed since it was found, it is stored again.
  [[noreturn]] void run(const Entry &Program,
                        llvm::ArrayRef<std::string> Arguments);

  /// Now and then, drops the least recently used entries beyond the size limit.
  void trim();
  /// Removes every entry, and nothing else that the folder may hold.
  void clear();

private:
  std::string Folder, Prebuilt;
};

} // namespace glassgo::driver

#endif
