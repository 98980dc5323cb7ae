//===- Cache.cpp - Results kept from one build to the next ----------------===//
//   entry = binary, padding to a multiple of 8, exports, trailer
//
// The checksum covers the entry's name too, so that not even a whole entry in
// the wrong place can give a wrong program.
//===----------------------------------------------------------------------===//

#include "driver/Cache.h"
#include "driver/Environment.h"
#include "driver/Exit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/xxhash.h"
#include <fcntl.h>
#include <sys/stat.h>

using namespace llvm;

namespace glassgo::driver {
namespace {

/// pruneCache() touches only files whose names start so. Drafts have the prefix
/// too, or those of a killed build would stay for ever.
constexpr StringRef Prefix = "llvmcache-";
constexpr StringRef LastPruned = "llvmcache.timestamp";
constexpr uint64_t SizeLimit = 1 << 30;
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

ErrorOr<std::unique_ptr<MemoryBuffer>> map(const Twine &Path) {
  return MemoryBuffer::getFile(Path, /*IsText=*/false,
                               /*RequiresNullTerminator=*/false);
}

std::optional<Entry> read(StringRef Folder, StringRef Name, bool IsTrusted) {
  std::string Path = pathOf(Folder, Name);
  auto File = map(Path);
  if (!File || (*File)->getBufferSize() < sizeof(Trailer))
    return std::nullopt;
  StringRef Body = (*File)->getBuffer().drop_back(sizeof(Trailer));
  Trailer End;
  memcpy(&End, Body.end(), sizeof(End));
  StringRef Binary = Body.take_front(End.BinarySize);
  StringRef Exports = Body.substr(alignTo(Binary.size(), ExportsAlignment));
  if (!IsTrusted && End.Checksum != checksum(Name, Binary, Exports))
    return std::nullopt;
  return Entry{Name.str(), Path, Binary, Exports, std::move(*File)};
}

void append(StringRef Path, StringRef Bytes) {
  std::error_code Code;
  raw_fd_ostream OS(Path, Code, sys::fs::OF_Append);
  orFail(Code, "write " + Path);
  OS << Bytes;
  OS.close();
  orFail(OS.error(), "write " + Path);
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
  // What ships with the compiler is no likelier to be damaged than it is.
  if (std::optional<Entry> Found = read(Prebuilt, Name, /*IsTrusted=*/true))
    return Found;
  std::optional<Entry> Found = read(Folder, Name, /*IsTrusted=*/false);
  // trim() goes by the time of last access, which reading seldom updates.
  constexpr timespec UsedNow[] = {{0, UTIME_NOW}, {0, UTIME_OMIT}};
  if (Found)
    utimensat(AT_FDCWD, Found->Path.c_str(), UsedNow, 0);
  return Found;
}

std::string Cache::beginEntry() {
  SmallString<128> Draft;
  std::error_code Code = sys::fs::create_directories(
      Folder, /*IgnoreExisting=*/true, sys::fs::owner_all);
  if (!Code)
    Code = sys::fs::createUniqueFile(pathOf(Folder, "draft-%%%%%%%%"), Draft);
  if (Code)
    fail("cannot write to the cache " + Folder + ": " + Code.message() +
         "; set GLASSGO_CACHE to another folder");
  sys::RemoveFileOnSignal(Draft);
  return std::string(Draft);
}

Entry Cache::finishEntry(StringRef Draft, StringRef Name, StringRef Exports) {
  auto File = map(Draft);
  orFail(File.getError(), "read " + Draft);
  StringRef Binary = (*File)->getBuffer();
  Trailer End = {Binary.size(), checksum(Name, Binary, Exports)};
  std::string Rest(offsetToAlignment(Binary.size(), ExportsAlignment), '\0');
  Rest += Exports;
  Rest.append(reinterpret_cast<const char *>(&End), sizeof(End));
  append(Draft, Rest);

  std::string Path = pathOf(Folder, Name);
  orFail(sys::fs::setPermissions(Draft, sys::fs::owner_all), "write " + Path);
  orFail(sys::fs::rename(Draft, Path), "write " + Path);
  sys::DontRemoveFileOnSignal(Draft);
  if (std::optional<Entry> Stored = read(Folder, Name, /*IsTrusted=*/true))
    return std::move(*Stored);
  fail(Path + " was removed during the build");
}

Entry Cache::store(StringRef Name, StringRef Binary, StringRef Exports) {
  std::string Draft = beginEntry();
  append(Draft, Binary);
  return finishEntry(Draft, Name, Exports);
}

Entry Cache::storeProgram(StringRef Name, function_ref<void(StringRef)> Write) {
  std::string Draft = beginEntry();
  Write(Draft);
  return finishEntry(Draft, Name, "");
}

std::string Cache::pathFor(const Entry &E) {
  return sys::fs::exists(E.Path) ? E.Path
                                 : store(E.Name, E.Binary, E.Exports).Path;
}

void Cache::trim() {
  pruneCache(Folder, {.Expiration = std::chrono::seconds(0),
                      .MaxSizePercentageOfAvailableSpace = 0,
                      .MaxSizeBytes = SizeLimit});
}

void Cache::clear() {
  std::error_code Code;
  for (sys::fs::directory_iterator File(Folder, Code), End;
       !Code && File != End; File.increment(Code))
    if (StringRef Name = sys::path::filename(File->path());
        Name.starts_with(Prefix) || Name == LastPruned)
      orFail(sys::fs::remove(File->path()), "remove " + File->path());
  if (Code != std::errc::no_such_file_or_directory)
    orFail(Code, "read " + Folder);
}

} // namespace glassgo::driver
