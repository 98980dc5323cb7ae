//===- Build.cpp - Compile packages, or find them compiled ----------------===//
// The user's packages are checked before anything is compiled, so that a typo
// is not reported after a minute's wait for net/http. Workers then fill the
// cache, and this process compiles whatever they have left.
//===----------------------------------------------------------------------===//

#include "driver/Build.h"
#include "backend/Backend.h"
#include "driver/BuildInfo.h"
#include "driver/Exit.h"
#include "driver/SourceRoots.h"
#include "driver/Workers.h"
#include "runtime/abi/Convention.h"
#include "runtime/abi/FrameTable.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace glassgo::driver {
namespace {

/// Says why the wait is long, on a terminal, and leaves no trace.
class ProgressLine {
public:
  explicit ProgressLine(ArrayRef<Package *> Missing)
      : Total(count_if(Missing, [](Package *P) { return P->IsLibrary; })) {}
  ~ProgressLine() {
    if (Started)
      errs() << Erase;
  }

  void starting(const Package &P) {
    if (P.IsLibrary && errs().is_displayed())
      errs() << formatv("{0}first use of the library, {1} of {2}: {3}", Erase,
                        ++Started, Total, P.Path)
                    .str();
  }

private:
  static constexpr StringRef Erase = "\r\033[K";
  size_t Started = 0, Total;
};

/// Whether P's code is the same wherever glassgo and the Go tree are.
bool isMovable(const Package &P) { return P.IsLibrary && !isCommand(P); }

/// Defines Symbol as a C string, for the runtime to read.
void defineText(Module &Command, StringRef Symbol, StringRef Text) {
  Constant *Bytes = ConstantDataArray::getString(Command.getContext(), Text);
  Command.insertGlobalVariable(
      new GlobalVariable(Bytes->getType(), /*isConstant=*/true,
                         GlobalValue::ExternalLinkage, Bytes, Symbol));
}

Entry exportsOfRuntime(Cache &Store, StringRef Compiler, Level Processor) {
  std::unique_ptr<MemoryBuffer> Bitcode = readFile(runtimeBitcode(Processor));
  std::string Name = (Key() << Compiler << Bitcode->getBuffer()).str();
  if (std::optional<Entry> Found = Store.find(Name))
    return std::move(*Found);
  return Store.store(Name, "", orFail(midend::exportRuntime(*Bitcode)));
}

} // namespace

std::vector<const syntax::Linkname *>
userAliases(ArrayRef<Package *> Packages) {
  std::vector<const syntax::Linkname *> Aliases;
  for (Package *P : Packages)
    if (!P->IsLibrary)
      for (const syntax::File *File : P->files())
        for (const syntax::Linkname &Directive : File->Linknames)
          if (!Directive.Target.empty())
            Aliases.push_back(&Directive);
  return Aliases;
}

Build::Build(Workspace &Source, bool DebugInfo)
    : Source(Source), DebugInfo(DebugInfo), Roots(sourceRoots()) {
  Store.trim();
  TimeTraceScope Scope("Identify the toolchain");
  std::string Compiler = compilerBuildID();
  Runtime = exportsOfRuntime(Store, Compiler, Source.Processor);
  Toolchain =
      (Key() << Compiler << Source.Processor.Name << Runtime.Exports).str();
}

std::string Build::keyOf(Package &P) {
  if (auto Known = Keys.find(&P); Known != Keys.end())
    return Known->second;
  Key K;
  K << Toolchain << P.fingerprint() << optimizes(P) << describes(P);
  if (!isMovable(P))
    K << Roots;
  // A developer pins the build ID to keep the library compiled while working on
  // the compiler. The program under test must still follow every change.
  if (!P.IsLibrary)
    K << stampOf(compilerPath()) << utostr(Source.Asked.Trace);
  if (isCommand(P))
    K << describeBuild(Source, P);
  for (Package *Import : Source.importsOf(P))
    K << keyOf(*Import);
  return Keys[&P] = K.str();
}

bool Build::isCompiled(Package &P) {
  std::optional<Entry> &Known = Compiled[&P];
  if (!Known)
    Known = Store.find(keyOf(P));
  return Known.has_value();
}

void Build::compile(ArrayRef<Package *> Packages) {
  SmallVector<Package *> Missing;
  {
    TimeTraceScope Scope("Search the cache");
    copy_if(Packages, std::back_inserter(Missing),
            [&](Package *P) { return !isCompiled(*P); });
  }
  Source.checkUsers(Missing);
  if (Missing.size() > 1 || (!Missing.empty() && Missing[0]->IsLibrary))
    compileInWorkers(Missing);
  for (Package *P : Missing)
    if (!isCompiled(*P))
      compileHere(*P);
}

void Build::compileInWorkers(ArrayRef<Package *> Missing) {
  TimeTraceScope Scope("Wait for workers");
  ProgressLine Progress(Missing);
  auto IsReady = [&](size_t Job) {
    return all_of(Source.importsOf(*Missing[Job]),
                  [&](Package *P) { return Compiled[P].has_value(); });
  };
  auto Starting = [&](size_t Job) { Progress.starting(*Missing[Job]); };
  auto Work = [&](size_t Job) {
    if (!isCompiled(*Missing[Job])) // Another build may have got there first.
      compileHere(*Missing[Job]);
  };
  auto Succeeded = [&](size_t Job) { isCompiled(*Missing[Job]); };
  runInWorkers({Missing.size(), IsReady, Starting, Work, Succeeded});
}

void Build::compileHere(Package &P) {
  Optimized Unit =
      optimize(P, {.Optimize = optimizes(P),
                   .Purpose = isCommand(P) ? midend::Purpose::Program
                                           : midend::Purpose::Library});
  if (isCommand(P)) {
    defineText(*Unit.IR, GO_SOURCE_ROOTS, Roots);
    defineText(*Unit.IR, abi::BuildInfoSymbol, describeBuild(Source, P));
  }
  std::string Object =
      Source.orStop(backend::emitObject(*Unit.IR, *Unit.Target));
  Compiled[&P] = Store.store(keyOf(P), Object, Unit.Findings.Exports);
}

Optimized Build::optimizeToShow(Package &P, bool Explain) {
  PackageList Closure = Source.closureOf(P);
  Source.checkUsers(Closure.getArrayRef());
  compile(Closure.getArrayRef().drop_back());
  return optimize(P, {.Optimize = Source.Asked.Optimize,
                      .Purpose = midend::Purpose::Listing,
                      .Explain = Explain});
}

Optimized Build::optimize(Package &P, midend::Options Options) {
  Optimized Unit = {.Context = std::make_unique<LLVMContext>()};
  bool IsShown = Options.Purpose == midend::Purpose::Listing;
  Unit.Context->setDiscardValueNames(!IsShown);
  Unit.IR = Source.lower(P, Options.Optimize, describes(P), *Unit.Context);
  if (isMovable(P) && !IsShown)
    hideSourceRoots(*Unit.IR);

  TimeTraceScope Scope("Optimise", P.Path);
  PrettyStackTraceFormat OnCrash("Optimising package %s", P.Path.c_str());
  PackageList Closure = Source.closureOf(P);
  Options.Imports.push_back(Runtime.Exports);
  for (Package *Import : Closure.getArrayRef().drop_back())
    Options.Imports.push_back(compiled(*Import).Exports);
  for (const syntax::Linkname *Alias : userAliases(Closure.getArrayRef()))
    Options.Preserved.push_back(Alias->Target.str());

  if (!P.IsLibrary)
    Options.Trace.Kinds = Source.Asked.Trace;
  for (Package *Traced : Closure)
    if (!Traced->IsLibrary)
      Options.Trace.Folders.push_back(Traced->Folder);

  Unit.Target =
      backend::createTarget(Source.Processor.Processor, Options.Optimize);
  Unit.Findings = midend::run(*Unit.IR, *Unit.Target, Options);
  if (describes(P) || IsShown)
    revealSourceRoots(*Unit.IR, Unit.Findings);
  verifyAfter("midend", *Unit.IR);
  return Unit;
}

} // namespace glassgo::driver
