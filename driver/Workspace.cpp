//===- Workspace.cpp - The source of a build, and the frontend over it ----===//
// One checker serves all the packages that a process compiles, so a declaration
// that several of them use is parsed and resolved once.
//===----------------------------------------------------------------------===//

#include "driver/Workspace.h"
#include "backend/Backend.h"
#include "driver/Cache.h"
#include "driver/Exit.h"
#include "frontend/lower/Lower.h"
#include "frontend/packages/StartOrder.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace glassgo::driver {

namespace {
class StoredScans final : public packages::ScanCache {
  std::optional<std::string> find(StringRef Inputs) override {
    if (std::optional<Entry> Found = Store.find(nameOf(Inputs)))
      return Found->Exports.str();
    return std::nullopt;
  }
  void store(StringRef Inputs, StringRef Record) override {
    Store.store(nameOf(Inputs), "", Record);
  }
  std::string nameOf(StringRef Inputs) const {
    return (Key() << Compiler << Inputs).str();
  }

  Cache Store;
  std::string Compiler = compilerBuildID();
};
} // namespace

static packages::LoaderOptions loaderOptions(const Request &R, Level L) {
  goVersion(); // It refuses a tree of another release.
  static StoredScans Scans;
  packages::LoaderOptions Options = {goRoot(), overlayFolder(), R.Tags, &Scans};
  if (L.Name == "v3")
    append_values(Options.Tags, "amd64.v2", "amd64.v3");
  return Options;
}

Workspace::Workspace(const Request &R, Level Processor)
    : Asked(R), Processor(Processor), Diags(Sources),
      Loader(loaderOptions(R, Processor), Sources, Diags), Checker(Diags) {}

void Workspace::stopOnErrors() {
  if (!Diags.hasErrors())
    return;
  errs() << Heading;
  Diags.print(errs(), Asked.AllErrors);
  leave(Status::Failure);
}

Package &Workspace::loadTarget() {
  Package *P = Loader.loadTarget(Asked.Target);
  if (!P)
    stopOnErrors();
  return *P;
}

Package &Workspace::loadLibrary(StringRef ImportPath) {
  TimeTraceScope Scope("Load", ImportPath);
  Package *P = Loader.loadLibrary(ImportPath);
  if (!P)
    stopOnErrors();
  return *P;
}

SmallVector<Package *> Workspace::importsOf(Package &P) {
  SmallVector<Package *> Imports;
  if (isCommand(P))
    Imports.push_back(&loadLibrary("runtime"));
  for (const packages::Import &I : P.Imports)
    Imports.push_back(I.Target);
  return Imports;
}

PackageList Workspace::closureOf(Package &P) {
  PackageList Order;
  auto Visit = [&](this auto &Visit, Package *Next) -> void {
    if (Order.contains(Next))
      return;
    for (Package *Import : importsOf(*Next))
      Visit(Import);
    Order.insert(Next);
  };
  Visit(&P);
  return Order;
}

void Workspace::addFile(Package &P, StringRef Name, StringRef Text) {
  P.Sources.insert(P.Sources.end() - P.OverlayCount,
                   &Sources.add(Name, MemoryBuffer::getMemBufferCopy(Text)));
}

check::Package *Workspace::tryCheck(Package &P) {
  TimeTraceScope Scope("Check", P.Path);
  PrettyStackTraceFormat OnCrash("Checking package %s", P.Path.c_str());
  // As gc does, we spare the reader the echoes of a syntax error.
  return P.hasSyntaxErrors() && !Asked.KeepGoing ? nullptr : Checker.check(P);
}

check::Package &Workspace::check(Package &P) {
  check::Package *Checked = tryCheck(P);
  stopOnErrors();
  return *Checked;
}

void Workspace::checkUsers(ArrayRef<Package *> Packages) {
  for (Package *P : Packages)
    if (!P->IsLibrary)
      check(*P);
}

/// The runtime comes first, whoever imports it.
std::vector<std::string> Workspace::initializationOrder(Package &Main) {
  PackageList Done = closureOf(loadLibrary("runtime"));
  Done.insert_range(packages::startOrder(closureOf(Main).getArrayRef()));
  std::vector<std::string> Paths;
  for (Package *P : Done)
    Paths.push_back(P->Path);
  return Paths;
}

std::unique_ptr<Module> Workspace::lower(Package &P, bool Optimize,
                                         bool DebugInfo, LLVMContext &Context) {
  check::Package &Checked = check(P);
  TimeTraceScope Scope("Lower", P.Path);
  PrettyStackTraceFormat OnCrash("Lowering package %s", P.Path.c_str());
  lower::Options Options = {.Optimize = Optimize, .DebugInfo = DebugInfo};
  if (isCommand(P))
    Options.InitOrder = initializationOrder(P);
  std::unique_ptr<Module> M =
      lower::lowerPackage(Checker, Checked, Options, Context);
  stopOnErrors();
  verifyAfter("frontend", *M);
  return M;
}

/// The backend knows a function by its file and line alone.
syntax::Pos Workspace::functionAt(StringRef File, unsigned Line) {
  for (Package *P : Loader.packages())
    for (const syntax::SourceFile *Source : P->Sources) {
      StringRef Text = Source->text();
      for (size_t At = Text.find("func"); At != StringRef::npos;
           At = Text.find("func", At + 1)) {
        syntax::Location Place = Source->resolve(Source->start() + At);
        if (Place.File == File && Place.Line == Line)
          return Source->start() + At;
      }
    }
  return {};
}

void Workspace::stopWith(Error Errors) {
  handleAllErrors(std::move(Errors), [&](const backend::LimitError &E) {
    Diags.report(functionAt(E.File, E.Line), E.Message);
  });
  stopOnErrors();
}

void verifyAfter(StringRef Phase, const Module &M) {
  if (!shouldVerify() || !verifyModule(M, &errs()))
    return;
  std::string Culprit = "package " + M.getName().str();
  for (const Function &F : M)
    if (const DISubprogram *Source = F.getSubprogram();
        Source && verifyFunction(F))
      Culprit = formatv("{0} at {1}:{2}", F.getName(), Source->getFilename(),
                        Source->getLine());
  reportFatalInternalError("the " + Phase + " made invalid IR for " + Culprit);
}

} // namespace glassgo::driver
