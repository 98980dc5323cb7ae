//===- CodeGen.cpp - Run LLVM's code generator ----------------------------===//
// LLVM and lld assume a C program: one that may be linked dynamically, unwinds
// through tables, and mixes split-stack code with code that needs a large
// stack. None of that holds for Go, and this file tells them so, by adjusting
// the module before code generation and the object file after it.
//===----------------------------------------------------------------------===//

#include "backend/CodeGen.h"
#include "backend/DeadMethods.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace glassgo::backend {

/// At 16, a short loop's speed changed by half with where it happened to fall.
constexpr unsigned CodeAlignment = 32;
/// LLVM would test before each division whether 32 bits will do. Processors
/// since 2019 gain nothing by that, and mispredict it when signs vary.
constexpr char Features[] = "-idivq-to-divl";

std::unique_ptr<TargetMachine> createTarget(StringRef Processor,
                                            bool Optimize) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeX86AsmParser(); // The runtime's bitcode has inline assembly.

  TargetOptions Options;
  Options.FunctionSections = Options.DataSections = true;
  Options.UniqueSectionNames = false; // They would repeat every symbol.
  Options.LoopAlignment = CodeAlignment;
  Options.AllowFPOpFusion = FPOpFusion::Strict;
  Options.MCOptions.MCUseDwarfDirectory = MCTargetOptions::EnableDwarfDirectory;

  Triple Linux("x86_64-unknown-linux-gnu");
  std::string Unknown;
  return std::unique_ptr<TargetMachine>(
      TargetRegistry::lookupTarget(Linux, Unknown)
          ->createTargetMachine(Linux, Processor, Features, Options,
                                Reloc::Static, CodeModel::Small,
                                Optimize ? CodeGenOptLevel::Default
                                         : CodeGenOptLevel::None));
}

std::string pathOf(const DIScope &Scope) {
  SmallString<128> Path = Scope.getFilename();
  sys::path::make_absolute(Scope.getDirectory(), Path);
  return std::string(Path);
}

// lld reads what follows an `@` as a version.
std::string objectSymbol(StringRef Name) {
  return join(split(Name, '@'), "%40");
}

static void escapeSymbols(Module &M) {
  for (GlobalValue &G : M.global_values()) {
    if (G.getName().contains('@'))
      G.setName(objectSymbol(G.getName()));
    auto *Object = dyn_cast<GlobalObject>(&G);
    if (const Comdat *Group = Object ? Object->getComdat() : nullptr;
        Group && Group->getName().contains('@'))
      Object->setComdat(M.getOrInsertComdat(objectSymbol(Group->getName())));
  }
}

static void assumeStaticProgram(Module &M) {
  for (GlobalValue &G : M.global_values())
    G.setDSOLocal(true);
  // A recovery jumps straight to its frame. With no unwinder to serve, LLVM
  // describes frames only where there is debug information.
  for (Function &F : M) {
    F.setDoesNotThrow();
    F.setAlignment(Align(CodeAlignment));
    F.setUWTableKind(UWTableKind::None);
  }
}

namespace {

Error checkFrame(const Function &F, uint64_t Size) {
  constexpr uint64_t Limit = 1 << 30; // As in gc.
  if (Size < Limit)
    return Error::success();
  const DISubprogram *Source = F.getSubprogram();
  return make_error<LimitError>(
      Source ? pathOf(*Source) : "", Source ? Source->getLine() : 0,
      formatv("stack frame too large (>1GB): {0} MB in {1}", Size >> 20,
              F.getName()));
}

/// Laying out a huge frame takes LLVM minutes. Unoptimised, no two slots share
/// room, so their sum tells in advance.
Error checkLiteralFrames(const Module &M) {
  Error Errors = Error::success();
  for (const Function &F : M) {
    uint64_t Size = 0;
    for (const Instruction &I : instructions(F))
      if (auto *Slot = dyn_cast<AllocaInst>(&I))
        Size += *Slot->getAllocationSize(M.getDataLayout());
    Errors = joinErrors(std::move(Errors), checkFrame(F, Size));
  }
  return Errors;
}

/// LLVM's stack check is silently wrong for a frame of over 2 GB.
class FrameLimit final : public AsmPrinterHandler {
public:
  explicit FrameLimit(Error &Errors) : Errors(Errors) {}

  void beginFunction(const MachineFunction *MF) override {
    Errors = joinErrors(
        std::move(Errors),
        checkFrame(MF->getFunction(), MF->getFrameInfo().getStackSize()));
  }
  void endFunction(const MachineFunction *) override {}
  void endModule() override {}

private:
  Error &Errors;
};

/// LLVM puts code with no position in file 1 of the line table, though DWARF 5
/// counts from 0 and a package may have only one file.
class SpareFile final : public AsmPrinterHandler {
public:
  explicit SpareFile(AsmPrinter &Printer) : Printer(Printer) {}

  void beginFunction(const MachineFunction *) override {
    if (Printer.hasDebugInfo())
      Printer.OutStreamer->emitDwarfFileDirective(0, "", "<autogenerated>");
  }
  void endFunction(const MachineFunction *) override {}
  void endModule() override {}

private:
  AsmPrinter &Printer;
};

/// After a crash, names the Go function in hand. It is the one that has machine
/// code, which is freed as soon as it has been printed.
struct Generating final : PrettyStackTraceEntry {
  Generating(const Module &M, const MachineModuleInfo &Machine)
      : M(M), Machine(Machine) {}

  void print(raw_ostream &OS) const override {
    OS << "Generating code for ";
    auto F = find_if(M, [&](const Function &F) {
      return F.getSubprogram() && Machine.getMachineFunction(F);
    });
    if (F == M.end())
      OS << "package " << M.getName() << '\n';
    else
      OS << F->getName() << " at " << F->getSubprogram()->getFilename() << ':'
         << F->getSubprogram()->getLine() << '\n';
  }

  const Module &M;
  const MachineModuleInfo &Machine;
};

} // namespace

Error generateCode(Module &M, TargetMachine &Target, MakeStreamer Streamer,
                   AddHandlers Handlers) {
  if (Target.getOptLevel() == CodeGenOptLevel::None)
    if (Error Errors = checkLiteralFrames(M))
      return Errors;
  TimeTraceScope Scope("Generate code");
  escapeSymbols(M);
  assumeStaticProgram(M);

  legacy::PassManager Passes;
  Passes.add(new TargetLibraryInfoWrapperPass(Target.getTargetTriple()));
  // Without this one, LLVM turns memmove and its like into loops over bytes.
  Passes.add(new RuntimeLibraryInfoWrapper(Target.getTargetTriple()));
  TargetPassConfig *Config = Target.createPassConfig(Passes);
  auto *Machine = new MachineModuleInfoWrapperPass(&Target);
  Config->setDisableVerify(true);
  Passes.add(Config);
  Passes.add(Machine);
  clearDeadWordsBeforeCollections(M, *Config);
  Config->addISelPasses();
  Config->addMachinePasses();
  Config->setInitialized();

  Error Errors = Error::success();
  AsmPrinter *Printer = Target.getTarget().createAsmPrinter(
      Target, Streamer(Machine->getMMI().getContext()));
  Printer->addAsmPrinterHandler(std::make_unique<FrameLimit>(Errors));
  Handlers(*Printer);
  Passes.add(Printer);
  Passes.add(createFreeMachineFunctionPass());
  Generating OnCrash(M, Machine->getMMI());
  Passes.run(M);
  return Errors;
}

static Expected<std::string> emitFile(Module &M, TargetMachine &Target,
                                      CodeGenFileType Kind) {
  SmallString<0> Bytes;
  raw_svector_ostream OS(Bytes);
  auto Streamer = [&](MCContext &Context) {
    return cantFail(Target.createMCStreamer(OS, nullptr, Kind, Context));
  };
  auto Handlers = [](AsmPrinter &Printer) {
    addFrameTable(Printer);
    Printer.addAsmPrinterHandler(std::make_unique<SpareFile>(Printer));
  };
  if (Error E = generateCode(M, Target, Streamer, Handlers))
    return E;
  return std::string(Bytes);
}

/// Where it finds these notes, lld makes every function that calls the C
/// library ask for a new stack segment on each call. The runtime sees to that.
static bool namesSplitStackNote(StringRef Text) {
  return Text.starts_with(".note.GNU-split-stack") ||
         Text.starts_with(".note.GNU-no-split-stack");
}

Expected<std::string> emitObject(Module &M, TargetMachine &Target) {
  Expected<std::string> Object =
      emitFile(M, Target, CodeGenFileType::ObjectFile);
  if (!Object)
    return Object;
  auto File = cantFail(object::ELF64LEFile::create(*Object));
  for (const object::ELF64LE::Shdr &Section : cantFail(File.sections()))
    if (namesSplitStackNote(cantFail(File.getSectionName(Section))))
      const_cast<object::ELF64LE::Shdr &>(Section) = {};
  appendMethodSummary(M, *Object);
  return Object;
}

Expected<std::string> emitAssembly(Module &M, TargetMachine &Target,
                                   Syntax Dialect) {
  Target.Options.MCOptions.OutputAsmVariant = Dialect == Syntax::Intel;
  Expected<std::string> Text =
      emitFile(M, Target, CodeGenFileType::AssemblyFile);
  if (!Text)
    return Text;
  std::string Kept;
  for (StringRef Line : split(StringRef(*Text).rtrim(), '\n')) {
    StringRef Operand = Line;
    if (Operand.consume_front("\t.section\t") &&
        namesSplitStackNote(Operand.ltrim('"')))
      continue;
    (Kept += Line) += '\n';
  }
  return Kept;
}

} // namespace glassgo::backend
