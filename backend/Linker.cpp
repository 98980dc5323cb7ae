//===- Linker.cpp - Call lld ----------------------------------------------===//
// Linking is a third of the time from an edit to its result, so lld is asked
// for no more than a correct program with nothing unreachable in it.
//===----------------------------------------------------------------------===//

#include "backend/Linker.h"
#include "backend/DeadMethods.h"
#include "lld/Common/Driver.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/TimeProfiler.h"
#include <optional>
#include <sys/mman.h>
#include <unistd.h>

LLD_HAS_DRIVER(elf)

using namespace llvm;

namespace glassgo::backend {

/// The objects of the link, by the names that lld is given.
static StringMap<StringRef> Inputs;

/// lld takes only paths, and our objects are in memory. So CMakeLists.txt has
/// this stand in for lld::elf::readFile.
std::optional<MemoryBufferRef>
readInput(void *Context, StringRef Name) asm("__wrap_" GLASSGO_LLD_READ_FILE);
std::optional<MemoryBufferRef> readInput(void *, StringRef Name) {
  return MemoryBufferRef(Inputs.at(Name), Name);
}

void UndefinedSymbols::log(raw_ostream &OS) const {
  OS << "nothing defines " << join(Names, ", ");
}

/// lld maps its output file, and so dies of SIGBUS on a full disk. Its only
/// other way out is the standard output, which for that time is a memory file.
static ErrorOr<std::unique_ptr<MemoryBuffer>>
captureOutput(function_ref<void()> Write) {
  outs().flush();
  int Saved = dup(STDOUT_FILENO), Memory = memfd_create("program", 0);
  if (Memory < 0)
    return errnoAsErrorCode();
  scope_exit Restore([&] {
    outs().clear_error();
    close(STDOUT_FILENO); // As it may have been.
    dup2(Saved, STDOUT_FILENO);
    close(Saved);
    close(Memory);
  });
  dup2(Memory, STDOUT_FILENO);
  Write();
  if (outs().has_error())
    return outs().error();
  return MemoryBuffer::getOpenFile(Memory, "program", /*FileSize=*/-1,
                                   /*RequiresNullTerminator=*/false);
}

Expected<std::unique_ptr<MemoryBuffer>>
link(ArrayRef<MutableArrayRef<char>> Packages, StringRef Runtime) {
  TimeTraceScope Scope("Link");
  dropDeadMethods(Packages);
  std::vector<const char *> Arguments = {
      "ld.lld",        "--static",        "--gc-sections", "-O0",
      "--no-demangle", "--error-limit=0", "--output=-"};
  auto Add = [&](StringRef Name, StringRef Object) {
    Arguments.push_back(Inputs.try_emplace(Name, Object).first->getKeyData());
  };
  for (auto [Index, Object] : enumerate(Packages))
    Add("package" + utostr(Index) + ".o", toStringRef(Object));
  Add("runtime.o", Runtime);

  std::string Messages;
  raw_string_ostream OS(Messages);
  bool IsLinked = false;
  auto Program = captureOutput([&] {
    // lldMain would go on to free everything, to no purpose.
    IsLinked = lld::elf::link(Arguments, OS, OS, /*exitEarly=*/false,
                              /*disableOutput=*/false);
  });
  if (!Program)
    return createStringError("cannot link: " + Program.getError().message());
  if (IsLinked)
    return std::move(*Program);

  std::vector<std::string> Undefined;
  for (StringRef Line : split(Messages, '\n'))
    if (StringRef Name = Line.split("error: undefined symbol: ").second;
        !Name.empty())
      Undefined.push_back(Name.str());
  if (!Undefined.empty())
    return make_error<UndefinedSymbols>(std::move(Undefined));
  if (StringRef(Messages).contains(" out of range: "))
    return createStringError("cannot link: too much data (>2GB)");
  return createStringError("cannot link: " +
                           StringRef(Messages).split('\n').first);
}

Expected<StringSet<>> definedSymbols(MemoryBufferRef Object) {
  auto File = object::ObjectFile::createObjectFile(Object);
  if (!File)
    return createFileError(Object.getBufferIdentifier(), File.takeError());
  StringSet<> Names;
  for (object::SymbolRef Symbol : (*File)->symbols()) {
    uint32_t Flags = cantFail(Symbol.getFlags());
    if ((Flags & Symbol.SF_Global) && !(Flags & Symbol.SF_Undefined))
      Names.insert(cantFail(Symbol.getName()));
  }
  return Names;
}

} // namespace glassgo::backend
