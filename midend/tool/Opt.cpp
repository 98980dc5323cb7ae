//===- Opt.cpp - Run the midend on a file of LLVM IR ----------------------===//
// The tests' way in: glassgo-opt runs the whole midend or one step of it, and
// prints the verified module.
//===----------------------------------------------------------------------===//

#include "midend/Midend.h"
#include "midend/Passes.h"
#include "midend/Pipeline.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace glassgo::midend;

static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("FILE"));
static cl::opt<unsigned> Level("O", cl::Prefix, cl::init(2),
                               cl::desc("0 or 2"));
static cl::opt<std::string>
    Step("step", cl::desc("Run only escape, reescape or these LLVM passes"));
static cl::opt<Purpose>
    Goal("purpose", cl::init(Purpose::Library),
         cl::values(clEnumValN(Purpose::Library, "library", ""),
                    clEnumValN(Purpose::Program, "program", ""),
                    clEnumValN(Purpose::Listing, "listing", "")));
static cl::list<std::string>
    Packages("package", cl::desc("IR of a package to compile and import"));
static cl::opt<std::string> Runtime("runtime", cl::desc("IR of the runtime"));
static cl::opt<bool> Explain("explain", cl::desc("Print verdicts, not IR"));

static std::unique_ptr<Module> load(StringRef Path, LLVMContext &Context,
                                    TargetMachine &Target) {
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseIRFile(Path, Error, Context);
  if (!M) {
    Error.print("glassgo-opt", errs());
    exit(1);
  }
  M->setTargetTriple(Target.getTargetTriple());
  M->setDataLayout(Target.createDataLayout());
  return M;
}

static void print(const Verdict &V) {
  outs() << formatv("{0}: {1}: {2}", V.Function, V.Subject,
                    V.OnHeap ? "heap" : "stack");
  for (const EscapeStep &S : V.Reason)
    outs() << "; " << S.What;
  outs() << '\n';
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  cl::ParseCommandLineOptions(Argc, Argv);
  Triple Linux("x86_64-unknown-linux-gnu");
  std::string Error;
  std::unique_ptr<TargetMachine> Target(
      TargetRegistry::lookupTarget(Linux, Error)
          ->createTargetMachine(Linux, "x86-64-v3", "", {}, Reloc::Static));

  LLVMContext Context;
  std::vector<std::string> Exports;
  if (!Runtime.empty()) {
    std::string Bitcode;
    raw_string_ostream OS(Bitcode);
    WriteBitcodeToFile(*load(Runtime, Context, *Target), OS);
    Exports.push_back(cantFail(exportRuntime({Bitcode, Runtime})));
  }
  for (const std::string &Path : Packages)
    Exports.push_back(run(*load(Path, Context, *Target), *Target,
                          {.Imports = {Exports.begin(), Exports.end()}})
                          .Exports);

  std::unique_ptr<Module> M = load(Input, Context, *Target);
  Result Out;
  if (Step == "escape") {
    analyzeEscapes(*M, nullptr);
  } else if (Step == "reescape") {
    for (Function &F : *M)
      if (!F.isDeclaration())
        reanalyzeEscapes(F, nullptr);
  } else if (!Step.empty()) {
    Pipeline(*Target).run(*M, Step);
  } else {
    Out = run(*M, *Target,
              {.Optimize = Level != 0,
               .Purpose = Goal,
               .Imports = {Exports.begin(), Exports.end()},
               .Explain = Explain});
  }
  if (Explain)
    for_each(Out.Allocations, print);
  else
    outs() << *M;
  return verifyModule(*M, &errs());
}
