//===- Environment.cpp - The installation and the user's settings ---------===//
// Resources are found relative to the executable, so an installation can move.
// A variable that is set but empty counts as not set.
//===----------------------------------------------------------------------===//

#include "driver/Environment.h"
#include "driver/Exit.h"
#include "frontend/packages/Package.h"
#include "frontend/packages/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace glassgo::driver {

static std::string variable(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

constexpr Level V1 = {"v1", "x86-64"}, V3 = {"v3", "x86-64-v3"};

/// GOAMD64 is a limit, and the runtime ships at two levels.
static Level levelOr(Level Default) {
  std::string Name = variable("GOAMD64");
  if (Name.empty())
    return Default;
  if (Name == "v1" || Name == "v2")
    return V1;
  if (Name == "v3" || Name == "v4")
    return V3;
  fail("invalid GOAMD64=" + Name + ": must be v1, v2, v3 or v4", Status::Usage);
}

Level levelToRun() {
  return levelOr(__builtin_cpu_supports("x86-64-v3") ? V3 : V1);
}

Level levelToShow() { return levelOr(V3); }

std::string goRoot() {
  if (std::string Chosen = variable("GLASSGO_GOROOT"); !Chosen.empty())
    return packages::absolutePath(Chosen);
  // An installation has a copy, and a build tree a link.
  SmallString<128> Real;
  return sys::fs::real_path(resource("goroot"), Real) ? resource("goroot")
                                                      : std::string(Real);
}

std::string goVersion() {
  std::string Wanted = "go1." + utostr(packages::LatestGoVersion);
  std::string Advice =
      "; set GLASSGO_GOROOT to a folder with the sources of " + Wanted;
  auto File = MemoryBuffer::getFile(goRoot() + "/VERSION");
  if (!File)
    fail(goRoot() + " is not a Go tree: it has no VERSION file" + Advice);
  StringRef Found = getToken((*File)->getBuffer()).first;
  if (Found != Wanted && !Found.starts_with(Wanted + "."))
    fail(goRoot() + " holds " + Found + Advice);
  return Found.str();
}

std::string cacheFolder() {
  if (std::string Chosen = variable("GLASSGO_CACHE"); !Chosen.empty())
    return packages::absolutePath(Chosen);
  SmallString<128> Folder;
  if (!sys::path::cache_directory(Folder) || !sys::path::is_absolute(Folder))
    fail("cannot find your cache folder; set GLASSGO_CACHE");
  return (Folder + "/glassgo").str();
}

std::string compilerPath() {
  static const std::string Path =
      sys::fs::getMainExecutable("glassgo", nullptr);
  return Path;
}

std::string resource(const Twine &Name) {
  std::string Compiler = compilerPath();
  StringRef Prefix = sys::path::parent_path(sys::path::parent_path(Compiler));
  return (Prefix + "/lib/glassgo/" + Name).str();
}

std::string overlayFolder() { return resource("go"); }
std::string prebuiltFolder() { return resource("prebuilt"); }

std::string runtimeBitcode(Level L) { return resource(L.Name + "/runtime.bc"); }
std::string runtimeObject(Level L) { return resource(L.Name + "/runtime.o"); }

bool wantsColor() {
  return outs().has_colors() && variable("NO_COLOR").empty();
}

bool shouldVerify() { return !variable("GLASSGO_VERIFY").empty(); }

std::string compilerBuildID() {
  auto Self = orFail(object::ObjectFile::createObjectFile(compilerPath()));
  return toHex(object::getBuildID(Self.getBinary()));
}

std::string stampOf(StringRef Path) {
  sys::fs::file_status File;
  orFail(sys::fs::status(Path, File), "read " + Path);
  return formatv("{0} {1}", File.getSize(),
                 File.getLastModificationTime().time_since_epoch().count());
}

} // namespace glassgo::driver
