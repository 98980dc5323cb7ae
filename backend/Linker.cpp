//===- Linker.cpp - Call lld ----------------------------------------------===//
// Linking is a third of the time from an edit to its result, so lld is asked
// for no more than a correct program with nothing unreachable in it.
//===----------------------------------------------------------------------===//

#include "backend/Linker.h"
#include "lld/Common/Driver.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/TimeProfiler.h"

LLD_HAS_DRIVER(elf)

using namespace llvm;

namespace glassgo::backend {

void UndefinedSymbols::log(raw_ostream &OS) const {
  OS << "nothing defines " << join(Names, ", ");
}

Error link(ArrayRef<std::string> Inputs, StringRef Output) {
  TimeTraceScope Scope("Link");
  std::string OutputFlag = "--output=" + Output.str();
  std::vector<const char *> Arguments = {
      "ld.lld",        "--static",        "--gc-sections",   "-O0",
      "--no-demangle", "--error-limit=0", OutputFlag.c_str()};
  for (const std::string &Input : Inputs)
    Arguments.push_back(Input.c_str());

  std::string Messages;
  raw_string_ostream OS(Messages);
  // lldMain would go on to free everything, to no purpose.
  if (lld::elf::link(Arguments, OS, OS, /*exitEarly=*/false,
                     /*disableOutput=*/false))
    return Error::success();

  std::vector<std::string> Undefined;
  for (StringRef Line : split(Messages, '\n'))
    if (StringRef Name = Line.split("error: undefined symbol: ").second;
        !Name.empty())
      Undefined.push_back(Name.str());
  if (!Undefined.empty())
    return make_error<UndefinedSymbols>(std::move(Undefined));
  return createStringError("cannot link: " +
                           StringRef(Messages).split('\n').first);
}

Expected<StringSet<>> definedSymbols(StringRef Path) {
  auto File = object::ObjectFile::createObjectFile(Path);
  if (!File)
    return createFileError(Path, File.takeError());
  StringSet<> Names;
  for (object::SymbolRef Symbol : File->getBinary()->symbols()) {
    uint32_t Flags = cantFail(Symbol.getFlags());
    if ((Flags & Symbol.SF_Global) && !(Flags & Symbol.SF_Undefined))
      Names.insert(cantFail(Symbol.getName()));
  }
  return Names;
}

} // namespace glassgo::backend
