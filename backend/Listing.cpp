//===- Listing.cpp - Record the code generator's output -------------------===//
// The code generator hands each label, instruction and datum to a streamer.
// Ours writes them down, so nothing has to be parsed back out of assembly text.
// Every function has a section to itself, so a label starts a new item unless
// it continues a section of code.
//===----------------------------------------------------------------------===//

#include "backend/Listing.h"
#include "backend/CodeGen.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace glassgo::backend {
namespace {

class Recorder final : public MCStreamer {
public:
  Recorder(MCContext &Context, const TargetMachine &Target, Syntax Dialect,
           Listing &Items)
      : MCStreamer(Context), Assembler(*Target.getMCAsmInfo()), Items(Items),
        Printer(Target.getTarget().createMCInstPrinter(
            Target.getTargetTriple(), Dialect == Syntax::Intel, Assembler,
            *Target.getMCInstrInfo(), *Target.getMCRegisterInfo())) {}

  /// Where the instructions that follow come from.
  const DILocation *Origin = nullptr;

  void emitLabel(MCSymbol *Symbol, SMLoc At) override {
    MCStreamer::emitLabel(Symbol, At);
    const MCSection *Section = getCurrentSectionOnly();
    if (Section != ItemSection || !Section->isText())
      Items.push_back({Symbol->getName().str()});
    ItemSection = Section;
    std::string Text;
    raw_string_ostream OS(Text);
    Symbol->print(OS, &Assembler);
    add(Text, "", /*IsLabel=*/true);
  }

  void emitInstruction(const MCInst &Instruction,
                       const MCSubtargetInfo &Subtarget) override {
    MCStreamer::emitInstruction(Instruction, Subtarget);
    std::string Text;
    raw_string_ostream OS(Text);
    Printer->printInst(&Instruction, 0, "", Subtarget, OS);
    auto [Mnemonic, Operands] = StringRef(Text).trim().split('\t');
    // A static program has no procedure linkage table.
    Operands.consume_back("@PLT");
    add(Mnemonic, join(split(Operands, '\t'), " "));
  }

  void emitBytes(StringRef Data) override {
    constexpr size_t BytesPerLine = 64;
    for (; !Data.empty(); Data = Data.substr(BytesPerLine)) {
      std::string Text;
      raw_string_ostream(Text).write_escaped(Data.take_front(BytesPerLine));
      add(".ascii", '"' + Text + '"');
    }
  }

  void emitIntValue(uint64_t Value, unsigned Size) override {
    add(directiveFor(Size), itostr(SignExtend64(Value, 8 * Size)));
  }

  void emitIntValueInHexWithPadding(uint64_t Value, unsigned Size) override {
    add(directiveFor(Size), "0x" + utohexstr(Value, /*LowerCase=*/true));
  }

  void emitValueImpl(const MCExpr *Value, unsigned Size, SMLoc) override {
    visitUsedExpr(*Value);
    add(directiveFor(Size), textOf(*Value));
  }

  using MCStreamer::emitFill;
  void emitFill(const MCExpr &Count, uint64_t Byte, SMLoc) override {
    if (textOf(Count) != "0")
      add(".zero", textOf(Count) + (Byte ? ", " + utostr(Byte) : ""));
  }

  void emitCommonSymbol(MCSymbol *, uint64_t, Align) override {}
  bool emitSymbolAttribute(MCSymbol *, MCSymbolAttr) override { return true; }
  void visitUsedSymbol(const MCSymbol &Symbol) override {
    Mentions.push_back(Symbol.getName().str());
  }
  // This is a directive, and what it mentions would be put down to the next
  // line.
  void emitAssignment(MCSymbol *, const MCExpr *) override {}

private:
  static StringRef directiveFor(unsigned Size) {
    constexpr StringRef Names[] = {".byte", ".short", ".long", ".quad"};
    return Names[Log2_32(Size)];
  }

  std::string textOf(const MCExpr &Value) const {
    std::string Text;
    raw_string_ostream OS(Text);
    Assembler.printExpr(OS, Value);
    return Text;
  }

  void add(StringRef Operation, StringRef Operands, bool IsLabel = false) {
    std::vector<std::string> Mentioned = std::exchange(Mentions, {});
    if (getCurrentSectionOnly() == ItemSection)
      Items.back().Lines.push_back({IsLabel, Operation.str(), Operands.str(),
                                    std::move(Mentioned), Origin});
  }

  const MCAsmInfo &Assembler;
  Listing &Items;
  std::unique_ptr<MCInstPrinter> Printer;
  const MCSection *ItemSection = nullptr;
  std::vector<std::string> Mentions; ///< By the line being recorded.
};

/// Tells the recorder what it cannot see in the assembler's instructions.
class OriginTracker final : public AsmPrinterHandler {
public:
  explicit OriginTracker(Recorder &Out) : Out(Out) {}

  void beginInstruction(const MachineInstr *MI) override {
    Out.Origin = MI->getDebugLoc();
  }
  void endInstruction() override { Out.Origin = nullptr; }
  void beginFunction(const MachineFunction *) override {}
  void endFunction(const MachineFunction *) override {}
  void endModule() override {}

private:
  Recorder &Out;
};

constexpr StringRef LocalPrefix = ".L";

/// An assembler insists that local symbols be defined.
bool isShownAsData(const ListingItem &Item, bool IsMentionedByCode) {
  return StringRef(Item.Name).starts_with(LocalPrefix) ||
         (IsMentionedByCode && isa_and_present<GlobalVariable>(Item.Source) &&
          !Item.Source->hasComdat());
}

} // namespace

Expected<Listing> emitListing(Module &M, TargetMachine &Target,
                              Syntax Dialect) {
  Listing Items;
  auto Streamer = [&](MCContext &Context) {
    return std::make_unique<Recorder>(Context, Target, Dialect, Items);
  };
  auto Handlers = [](AsmPrinter &Printer) {
    Printer.addAsmPrinterHandler(std::make_unique<OriginTracker>(
        static_cast<Recorder &>(*Printer.OutStreamer)));
  };
  if (Error E = generateCode(M, Target, Streamer, Handlers))
    return E;
  for (ListingItem &Item : Items)
    Item.Source = M.getNamedValue(Item.Name);
  return Items;
}

Listing excerpt(const Listing &Whole,
                function_ref<bool(const Function &)> Wanted) {
  StringMap<const ListingItem *> ByName;
  SetVector<const ListingItem *> Shown;
  for (const ListingItem &Item : Whole) {
    ByName[Item.Name] = &Item;
    if (auto *F = dyn_cast_or_null<Function>(Item.Source); F && Wanted(*F))
      Shown.insert(&Item);
  }

  StringSet<> Mentioned;
  for (size_t I = 0, Functions = Shown.size(); I != Shown.size(); ++I)
    for (const ListingLine &Line : Shown[I]->Lines)
      for (const std::string &Name : Line.Mentions) {
        Mentioned.insert(Name);
        const ListingItem *Item = ByName.lookup(Name);
        if (Item && isShownAsData(*Item, I < Functions))
          Shown.insert(Item);
      }

  Listing Part;
  for (const ListingItem *Item : Shown) {
    ListingItem &Copy = Part.emplace_back(Item->Name, Item->Source);
    for (const ListingLine &Line : Item->Lines)
      if (!Line.IsLabel || Copy.Lines.empty() ||
          Mentioned.contains(Line.Operation))
        Copy.Lines.push_back(Line);
  }
  return Part;
}

} // namespace glassgo::backend
