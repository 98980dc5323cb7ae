//===- Cache.cpp - Results kept from one build to the next ----------------===//
//   entry = binary, padding to a multiple of 8, exports, trailer
//
// The checksum covers the entry's name too, so that not even a whole entry in
// the wrong place can give a wrong program.
//===----------------------------------------------------------------------===//

#include "driver/Cache.h"
#include "driver/Environment.h"
#include "driver/Exit.h"
#include "driver/Files.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace glassgo::driver {
namespace {

/// pruneCache() touches only files whose names start so. Drafts have the prefix
/// too, or those of a killed build would stay for ever.
constexpr StringRef Prefix = "llvmcache-";
constexpr StringRef LastPruned = "llvmcache.timestamp";
constexpr uint64_t SizeLimit = 1 << 30;

/// pruneCache() acts every twenty minutes, in which a script can store tens of
/// gigabytes. So this file grows by a byte for each TallyUnit that is stored.
constexpr StringRef Tally = "llvmcache.tally";
constexpr uint64_t TallyUnit = 64 << 10, GrowthLimit = SizeLimit / 8;

constexpr Align ExportsAlignment = Align::Constant<8>();

struct Trailer {
  uint64_t BinarySize;
  uint64_t Checksum;
};

uint64_t checksum(StringRef Name, StringRef Binary, StringRef Exports) {
  uint64_t Parts[] = {xxh3_64bits(Name), xxh3_64bits(Binary),
                      xxh3_64bits(Exports)};
  return xxh3_64bits({reinterpret_cast<const uint8_t *>(Parts), sizeof(Parts)});
}

std::string pathOf(StringRef Folder, StringRef Name) {
  return (Folder + "/" + Prefix + Name).str();
}

/// A folder that cannot be locked is used all the same. At worst a build then
/// fails for want of an entry.
class FolderLock {
public:
  FolderLock(const std::string &Folder, int Kind)
      : File(open(Folder.c_str(), O_RDONLY | O_CLOEXEC)),
        IsBusy(sys::RetryAfterSignal(-1, ::flock, File, Kind) &&
               errno == EWOULDBLOCK) {}
  FolderLock(const FolderLock &) = delete;
  ~FolderLock() { close(File); }

  const int File;
  const bool IsBusy; ///< Only with LOCK_NB.
};

/// Anyone who can write a file can give it a checksum, so an entry must be the
/// user's own, or come with the compiler.
std::optional<Entry> read(StringRef Folder, StringRef Name, bool MustBeOwn) {
  std::string Path = pathOf(Folder, Name);
  int File;
  if (fs::openFileForRead(Path, File))
    return std::nullopt;
  scope_exit Close([&] { close(File); });
  fs::file_status Status;
  if (fs::status(File, Status) || Status.getSize() < sizeof(Trailer) ||
      (MustBeOwn && (Status.getUser() != geteuid() ||
                     !(Status.permissions() & fs::owner_exe))))
    return std::nullopt;
  std::error_code Code;
  fs::mapped_file_region Contents(File, fs::mapped_file_region::priv,
                                  Status.getSize(), /*offset=*/0, Code);
  if (Code)
    return std::nullopt;

  StringRef Body(Contents.data(), Contents.size() - sizeof(Trailer));
  Trailer End;
  memcpy(&End, Body.end(), sizeof(End));
  StringRef Binary = Body.take_front(End.BinarySize);
  StringRef Exports = Body.substr(alignTo(Binary.size(), ExportsAlignment));
  if (End.Checksum != checksum(Name, Binary, Exports))
    return std::nullopt;
  return Entry{Name.str(), Path, Binary, Exports, std::move(Contents)};
}

void addToTally(StringRef Folder, uint64_t Bytes) {
  std::error_code Code;
  raw_fd_ostream OS((Folder + "/" + Tally).str(), Code, fs::OF_Append);
  if (Code)
    return;
  OS.write_zeros(divideCeil(Bytes, TallyUnit)).flush();
  OS.clear_error();
}

} // namespace

Key &Key::operator<<(StringRef Input) {
  Hash.update(utostr(Input.size()) + ':');
  Hash.update(Input);
  return *this;
}

std::string Key::str() { return toHex(Hash.final<16>(), /*LowerCase=*/true); }

Cache::Cache() : Folder(cacheFolder()), Prebuilt(prebuiltFolder()) {}

std::optional<Entry> Cache::find(StringRef Name) const {
  if (std::optional<Entry> Found = read(Prebuilt, Name, /*MustBeOwn=*/false))
    return Found;
  std::optional<Entry> Found = read(Folder, Name, /*MustBeOwn=*/true);
  // trim() goes by the time of last access, which reading seldom updates.
  constexpr timespec UsedNow[] = {{0, UTIME_NOW}, {0, UTIME_OMIT}};
  if (Found)
    utimensat(AT_FDCWD, Found->Path.c_str(), UsedNow, 0);
  return Found;
}

Entry Cache::store(StringRef Name, StringRef Binary, StringRef Exports) {
  auto Require = [&](std::error_code Code) {
    if (Code)
      fail("cannot write to the cache " + Folder + ": " + Code.message() +
           "; set GLASSGO_CACHE to another folder" +
           (Code == std::errc::no_space_on_device ? ", or run `glassgo clean`"
                                                  : ""));
  };
  Require(
      fs::create_directories(Folder, /*IgnoreExisting=*/true, fs::owner_all));
  FolderLock Lock(Folder, LOCK_SH);
  Trailer End = {Binary.size(), checksum(Name, Binary, Exports)};
  std::string Padding(offsetToAlignment(Binary.size(), ExportsAlignment), '\0');
  Require(replaceFile(pathOf(Folder, Name),
                      {Binary,
                       Padding,
                       Exports,
                       {reinterpret_cast<const char *>(&End), sizeof(End)}},
                      fs::owner_all));
  addToTally(Folder, Binary.size() + Exports.size());
  if (std::optional<Entry> Stored = read(Folder, Name, /*MustBeOwn=*/false))
    return std::move(*Stored);
  fail(pathOf(Folder, Name) + " was removed during the build");
}

void Cache::run(const Entry &Program, ArrayRef<std::string> Arguments) {
  // The lock goes once the kernel has the program open.
  FolderLock Lock(Folder, LOCK_SH);
  std::vector<std::string> Words = {
      fs::exists(Program.Path)
          ? Program.Path
          : store(Program.Name, Program.Binary, Program.Exports).Path};
  append_range(Words, Arguments);
  becomeProgram(Words);
}

void Cache::trim() {
  CachePruningPolicy Policy = {.Expiration = std::chrono::seconds(0),
                               .MaxSizePercentageOfAvailableSpace = 0,
                               .MaxSizeBytes = SizeLimit};
  uint64_t Units = 0;
  (void)fs::file_size(Folder + "/" + Tally, Units);
  bool IsUrgent = Units > GrowthLimit / TallyUnit;
  if (IsUrgent)
    Policy.Interval = std::chrono::seconds(0);
  FolderLock Lock(Folder, IsUrgent ? LOCK_EX : LOCK_EX | LOCK_NB);
  if (!Lock.IsBusy && pruneCache(Folder, Policy))
    (void)fs::remove(Folder + "/" + Tally);
}

void Cache::clear() {
  FolderLock Lock(Folder, LOCK_EX);
  std::error_code Code;
  for (fs::directory_iterator File(Folder, Code), End; !Code && File != End;
       File.increment(Code))
    if (StringRef Name = sys::path::filename(File->path());
        Name.starts_with(Prefix) || Name == LastPruned || Name == Tally)
      orFail(fs::remove(File->path()), "remove " + File->path());
  if (Code != std::errc::no_such_file_or_directory)
    orFail(Code, "read " + Folder);
}

} // namespace glassgo::driver
