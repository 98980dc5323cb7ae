//===- Listing.cpp - Record the code generator's output -------------------===//
// The code generator hands each label, instruction and datum to a streamer.
// Ours writes them down, so nothing has to be parsed back out of assembly text.
// Every function has a section to itself, so a label starts a new item unless
// it continues a section of code.
//===----------------------------------------------------------------------===//

#include "backend/Listing.h"
#include "backend/CodeGen.h"
#include "backend/LineMaker.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"

using namespace llvm;

namespace glassgo::backend {

using Kind = ListingLine::Kind;

namespace {

class Recorder final : public MCStreamer {
public:
  Recorder(MCContext &Context, const LineMaker &Make, Listing &Items)
      : MCStreamer(Context), Make(Make), Items(Items) {
    Context.setUseNamesOnTempLabels(true);
  }

  /// Where the instructions that follow come from.
  const DILocation *Origin = nullptr;

  void emitLabel(MCSymbol *Symbol, SMLoc At) override {
    MCStreamer::emitLabel(Symbol, At);
    const MCSection *Section = getCurrentSectionOnly();
    if (Section != ItemSection || !Section->isText())
      Items.push_back({Symbol->getName().str()});
    ItemSection = Section;
    add(Make.label(*Symbol));
  }

  void emitInstruction(const MCInst &Instruction,
                       const MCSubtargetInfo &Subtarget) override {
    MCStreamer::emitInstruction(Instruction, Subtarget);
    add(Make.instruction(Instruction));
  }

  void emitBytes(StringRef Data) override {
    constexpr size_t BytesPerLine = 64;
    for (; !Data.empty(); Data = Data.substr(BytesPerLine)) {
      std::string Text;
      raw_string_ostream(Text).write_escaped(Data.take_front(BytesPerLine));
      add({Kind::Data, ".ascii", '"' + Text + '"'});
    }
  }

  void emitIntValue(uint64_t Value, unsigned Size) override {
    addWord(Size, itostr(SignExtend64(Value, 8 * Size)));
  }

  void emitIntValueInHexWithPadding(uint64_t Value, unsigned Size) override {
    addWord(Size, "0x" + utohexstr(Value, /*LowerCase=*/true));
  }

  void emitValueImpl(const MCExpr *Value, unsigned Size, SMLoc) override {
    visitUsedExpr(*Value);
    addWord(Size, textOf(*Value));
  }

  using MCStreamer::emitFill;
  void emitFill(const MCExpr &Count, uint64_t Byte, SMLoc) override {
    if (std::string Text = textOf(Count); Text != "0")
      add({Kind::Data, ".zero", Byte ? Text + ", " + utostr(Byte) : Text});
  }

  void visitUsedSymbol(const MCSymbol &Symbol) override {
    Mentions.push_back(Symbol.getName().str());
  }

  void emitAssignment(MCSymbol *, const MCExpr *) override {}
  void emitCommonSymbol(MCSymbol *, uint64_t, Align) override {}
  bool emitSymbolAttribute(MCSymbol *, MCSymbolAttr) override { return true; }

private:
  std::string textOf(const MCExpr &Value) {
    std::string Text;
    raw_string_ostream OS(Text);
    getContext().getAsmInfo()->printExpr(OS, Value);
    return Text;
  }

  void addWord(unsigned Size, std::string Value) {
    constexpr const char *Directives[] = {".byte", ".short", ".long", ".quad"};
    add({Kind::Data, Directives[Log2_32(Size)], std::move(Value)});
  }

  void add(ListingLine Line) {
    Line.Mentions = std::exchange(Mentions, {});
    Line.Origin = Origin;
    if (getCurrentSectionOnly() == ItemSection)
      Items.back().Lines.push_back(std::move(Line));
  }

  const LineMaker &Make;
  Listing &Items;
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

/// An assembler insists that local symbols be defined.
bool isShownAsData(const ListingItem &Item, bool IsMentionedByCode) {
  auto *Variable = dyn_cast_or_null<GlobalVariable>(Item.Source);
  return StringRef(Item.Name).starts_with(LocalPrefix) ||
         (IsMentionedByCode && Variable && !isTable(*Variable));
}

Listing excerpt(const Listing &Whole, ArrayRef<Function *> Functions) {
  StringMap<const ListingItem *> ByName;
  for (const ListingItem &Item : Whole)
    ByName[Item.Name] = &Item;
  SetVector<const ListingItem *> Shown;
  for (const Function *F : Functions)
    Shown.insert(ByName.at(
        ((F->hasPrivateLinkage() ? LocalPrefix : "") + F->getName()).str()));

  StringSet<> Mentioned;
  for (size_t I = 0; I != Shown.size(); ++I)
    for (const ListingLine &Line : Shown[I]->Lines)
      for (const std::string &Name : Line.Mentions) {
        Mentioned.insert(Name);
        const ListingItem *Item = ByName.lookup(Name);
        if (Item && isShownAsData(*Item, I < Functions.size()))
          Shown.insert(Item);
      }

  Listing Part;
  for (const ListingItem *Item : Shown) {
    ListingItem &Copy = Part.emplace_back(Item->Name, Item->Source);
    for (const ListingLine &Line : Item->Lines)
      if (Line.Is != Kind::Label || Copy.Lines.empty() ||
          Mentioned.contains(Line.Operation))
        Copy.Lines.push_back(Line);
  }
  return Part;
}

} // namespace

bool isTable(const GlobalVariable &V) {
  return !V.hasPrivateLinkage() &&
         (V.isConstant() || V.hasComdat() || V.hasSection());
}

Expected<Listing> emitListing(Module &M, ArrayRef<Function *> Functions,
                              TargetMachine &Target, Syntax Dialect) {
  // The code generator passes over functions that it need not emit.
  SmallPtrSet<Function *, 32> Wanted(from_range, Functions);
  for (Function &F : M)
    if (!F.isDeclaration() && !Wanted.contains(&F))
      F.setLinkage(GlobalValue::AvailableExternallyLinkage);

  Listing Whole;
  LineMaker Make(Target, Dialect);
  auto Streamer = [&](MCContext &Context) {
    return std::make_unique<Recorder>(Context, Make, Whole);
  };
  auto Handlers = [](AsmPrinter &Printer) {
    Printer.addAsmPrinterHandler(std::make_unique<OriginTracker>(
        static_cast<Recorder &>(*Printer.OutStreamer)));
  };
  if (Error E = generateCode(M, Target, Streamer, Handlers))
    return E;
  for (ListingItem &Item : Whole)
    Item.Source = M.getNamedValue(Item.Name);
  return excerpt(Whole, Functions);
}

std::vector<std::string> argumentPlaces(const Function &F, Syntax Dialect) {
  constexpr StringRef Integers[] = {"rdi", "rsi", "rdx", "rcx", "r8", "r9"};
  constexpr unsigned Floats = 8;
  std::string Sigil = Dialect == Syntax::ATT ? "%" : "";
  std::vector<std::string> Places;
  unsigned NextInteger = 0, NextFloat = 0;
  for (const Argument &A : F.args())
    if (A.hasSwiftSelfAttr())
      Places.push_back(Sigil + "r13");
    else if (A.getType()->isFloatingPointTy() && NextFloat < Floats)
      Places.push_back(Sigil + "xmm" + utostr(NextFloat++));
    else if (A.getType()->isIntOrPtrTy() && NextInteger < std::size(Integers))
      Places.push_back(Sigil + Integers[NextInteger++].str());
    else
      Places.push_back("stack");
  return Places;
}

} // namespace glassgo::backend
