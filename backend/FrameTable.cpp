//===- FrameTable.cpp - Write the table that tracebacks read --------------===//
// A traceback sees only return addresses, so only calls need describing. As
// each function is printed we put a label after every call, and note its debug
// location, whose chain of inlined calls becomes a chain of scopes. The
// assembler works out the distances between the labels.
//
// runtime/abi/FrameTable.h defines the format.
//===----------------------------------------------------------------------===//

#include "runtime/abi/FrameTable.h"
#include "backend/CodeGen.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;

namespace glassgo::backend {
namespace {

/// `main.Map[int,string].func1` is `main.Map[...].func1` in a traceback.
std::string withoutTypeArguments(StringRef Name) {
  size_t Open = Name.find('['), Close = Name.rfind(']');
  if (Open == StringRef::npos || Close == StringRef::npos || Close < Open)
    return Name.str();
  return (Name.take_front(Open + 1) + "..." + Name.drop_front(Close)).str();
}

class FrameTableWriter final : public AsmPrinterHandler {
public:
  explicit FrameTableWriter(AsmPrinter &Printer)
      : Printer(Printer), Out(*Printer.OutStreamer),
        Context(Printer.OutContext) {}

  void beginFunction(const MachineFunction *MF) override {
    Function = MF->getFunction().getSubprogram();
    Rows.clear();
    Scopes.clear();
    ScopeOffsets.clear();
    if (!Function)
      return;
    scope(Function, Function, nullptr);
    // Not the function's own symbol, which may be weak and resolve elsewhere.
    Entry = Context.createTempSymbol();
    Out.emitLabel(Entry);
  }

  void beginInstruction(const MachineInstr *MI) override {
    Call = Function && MI->isCall() ? MI : nullptr;
  }

  void endInstruction() override {
    if (!Call)
      return;
    Row Next = {Context.createTempSymbol(), 0, Function->getLine()};
    if (const DILocation *At = Call->getDebugLoc()) {
      Next.Scope = scopeOf(At);
      Next.Line = lineOf(At);
    }
    Out.emitLabel(Next.End);
    if (!Rows.empty() && Rows.back().Scope == Next.Scope &&
        Rows.back().Line == Next.Line)
      Rows.pop_back();
    Rows.push_back(Next);
  }

  void endFunction(const MachineFunction *MF) override {
    if (Function)
      writeRecord(static_cast<MCSectionELF *>(MF->getSection()));
  }

  void endModule() override {
    if (!PoolStart)
      return;
    Out.switchSection(Context.getELFSection(".rodata.go_frame_names",
                                            ELF::SHT_PROGBITS, ELF::SHF_ALLOC));
    Out.emitLabel(PoolStart);
    Out.emitBytes(Pool);
  }

private:
  struct Row {
    MCSymbol *End;
    unsigned Scope, Line;
  };

  unsigned pooled(StringRef Text) {
    auto [It, IsNew] = PoolOffsets.try_emplace(Text, Pool.size());
    if (IsNew)
      (Pool += Text) += '\0';
    return It->second;
  }

  /// A call that the optimiser has merged from several lines has none.
  static unsigned lineOf(const DILocation *At) {
    return At->getLine() ? At->getLine()
                         : At->getScope()->getSubprogram()->getLine();
  }

  unsigned scopeOf(const DILocation *At) {
    return scope(At->getScope()->getSubprogram(), At->getScope(),
                 At->getInlinedAt());
  }

  /// The scope for the code of Callee in Block's file, inlined at Site.
  unsigned scope(const DISubprogram *Callee, const DIScope *Block,
                 const DILocation *Site) {
    ScopeKey Key = {Callee, Block->getFile(), Site};
    if (auto It = ScopeOffsets.find(Key); It != ScopeOffsets.end())
      return It->second;
    unsigned Caller = Site ? 1 + scopeOf(Site) : 0;
    unsigned Name = pooled(withoutTypeArguments(Callee->getName()));
    unsigned Offset = Scopes.size();
    raw_svector_ostream OS(Scopes);
    for (unsigned Field :
         {2 * Name + Callee->isArtificial(), pooled(pathOf(*Block)), Caller,
          Site ? lineOf(Site) : Callee->getLine()})
      encodeULEB128(Field, OS);
    return ScopeOffsets[Key] = Offset;
  }

  void writeRecord(MCSectionELF *Code) {
    if (!PoolStart)
      PoolStart = Context.createTempSymbol("frame_names");
    MCSymbol *CodeEnd = Context.createTempSymbol();
    MCSymbol *Start = Context.createTempSymbol();
    MCSymbol *End = Context.createTempSymbol();
    Out.pushSection();
    Out.switchSection(Code);
    Out.emitLabel(CodeEnd);

    const MCSymbolELF *Group = Code->getGroup();
    Out.switchSection(Context.getELFSection(
        abi::FrameTableSection, ELF::SHT_PROGBITS,
        ELF::SHF_ALLOC | ELF::SHF_LINK_ORDER | (Group ? ELF::SHF_GROUP : 0), 0,
        Group, Code->isComdat(), Code->getUniqueID(),
        static_cast<const MCSymbolELF *>(Printer.CurrentFnSym)));
    using Header = abi::FrameRecord;
    Out.emitLabel(Start);
    Out.emitSymbolValue(Entry, sizeof(Header::Entry));
    Out.emitSymbolValue(PoolStart, sizeof(Header::Strings));
    Printer.emitLabelDifference(CodeEnd, Entry, sizeof(Header::CodeSize));
    Printer.emitLabelDifference(End, Start, sizeof(Header::Size));
    Out.emitULEB128IntValue(Scopes.size());
    Out.emitBytes(Scopes);
    const MCSymbol *Previous = Entry;
    for (const Row &R : Rows) {
      Printer.emitLabelDifferenceAsULEB128(R.End, Previous);
      Out.emitULEB128IntValue(R.Scope);
      Out.emitULEB128IntValue(R.Line);
      Previous = R.End;
    }
    Out.emitLabel(End);
    Out.popSection();
  }

  AsmPrinter &Printer;
  MCStreamer &Out;
  MCContext &Context;

  MCSymbol *PoolStart = nullptr;
  std::string Pool;
  StringMap<unsigned> PoolOffsets;

  const DISubprogram *Function = nullptr; ///< Null if it is not Go.
  MCSymbol *Entry = nullptr;
  const MachineInstr *Call = nullptr; ///< If one is being printed.
  using ScopeKey =
      std::tuple<const DISubprogram *, const DIFile *, const DILocation *>;
  DenseMap<ScopeKey, unsigned> ScopeOffsets;
  SmallString<128> Scopes;
  SmallVector<Row> Rows;
};

} // namespace

void addFrameTable(AsmPrinter &Printer) {
  Printer.addAsmPrinterHandler(std::make_unique<FrameTableWriter>(Printer));
}

} // namespace glassgo::backend
