//===- Disassembler.cpp - Read compiled code back as a listing ------------===//
// The runtime and the library are at hand only as the objects that programs
// link, so those are what a listing of them shows. An operand with a relocation
// gets its symbol back, and any other branch gets a label.
//===----------------------------------------------------------------------===//

#include "backend/LineMaker.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCDisassembler/MCSymbolizer.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/TargetSelect.h"
#include <map>

using namespace llvm;
using namespace llvm::object;

namespace glassgo::backend {
namespace {

/// Names the operands of one function. Addresses are offsets in its section.
class Namer final : public MCSymbolizer {
public:
  Namer(MCContext &Context, const ObjectFile &File, SectionRef Code,
        StringRef FunctionName)
      : MCSymbolizer(Context, nullptr), FunctionName(FunctionName) {
    for (SectionRef Table : File.sections())
      if (cantFail(Table.getRelocatedSection()) == section_iterator(Code))
        for (ELFRelocationRef R : Table.relocations())
          Relocations.emplace(R.getOffset(), R);
  }

  bool tryAddingSymbolicOperand(MCInst &Instruction, raw_ostream &,
                                int64_t Value, uint64_t Address, bool IsBranch,
                                uint64_t Offset, uint64_t OperandSize,
                                uint64_t Size) override {
    auto Found = Relocations.find(Address + Offset);
    const MCExpr *Operand;
    if (Found != Relocations.end() && OperandSize)
      Operand = relocated(Found->second, Size - Offset);
    else if (IsBranch)
      Operand = mention(labelAt(Value));
    else
      return false;
    Instruction.addOperand(MCOperand::createExpr(Operand));
    return true;
  }

  void tryAddingPcLoadReferenceComment(raw_ostream &, int64_t,
                                       uint64_t) override {}

  std::map<uint64_t, MCSymbol *> Labels;
  std::vector<std::string> Mentions; ///< By the instruction being read.

private:
  MCSymbol *labelAt(uint64_t Address) {
    return Labels[Address] = Ctx.getOrCreateSymbol(LocalPrefix + FunctionName +
                                                   "." + Twine(Address));
  }

  const MCExpr *mention(const MCSymbol *Symbol) {
    Mentions.push_back(Symbol->getName().str());
    return MCSymbolRefExpr::create(Symbol, Ctx);
  }

  /// A relative operand counts from the end of its instruction, ToEnd away.
  const MCExpr *relocated(ELFRelocationRef R, uint64_t ToEnd) {
    StringRef Name = cantFail(R.getSymbol()->getName());
    Name.consume_front(LocalPrefix); // The listing does not define it.
    int64_t Addend = cantFail(R.getAddend());
    if (R.getType() == ELF::R_X86_64_PC32 || R.getType() == ELF::R_X86_64_PLT32)
      Addend += ToEnd;
    const MCExpr *Symbol = mention(Ctx.getOrCreateSymbol(Name));
    return Addend ? MCBinaryExpr::createAdd(
                        Symbol, MCConstantExpr::create(Addend, Ctx), Ctx)
                  : Symbol;
  }

  StringRef FunctionName;
  std::map<uint64_t, ELFRelocationRef> Relocations;
};

ListingItem readFunction(ELFSymbolRef Symbol, const TargetMachine &Target,
                         const LineMaker &Make) {
  MCContext Context(Target.getTargetTriple(), Target.getMCAsmInfo(),
                    Target.getMCRegisterInfo(), Target.getMCSubtargetInfo());
  std::unique_ptr<MCDisassembler> Decoder(
      Target.getTarget().createMCDisassembler(*Target.getMCSubtargetInfo(),
                                              Context));
  StringRef Name = cantFail(Symbol.getName());
  SectionRef Code = *cantFail(Symbol.getSection());
  auto *Names = new Namer(Context, *Symbol.getObject(), Code, Name);
  Decoder->setSymbolizer(std::unique_ptr<MCSymbolizer>(Names));

  ArrayRef<uint8_t> Bytes = arrayRefFromStringRef(cantFail(Code.getContents()));
  uint64_t Start = cantFail(Symbol.getValue()), End = Start + Symbol.getSize();
  std::map<uint64_t, ListingLine> Instructions;
  for (uint64_t At = Start, Size; At < End; At += Size) {
    MCInst Instruction;
    if (!Decoder->getInstruction(Instruction, Size, Bytes.slice(At), At,
                                 nulls()))
      break;
    Instructions[At] = Make.instruction(Instruction);
    Instructions[At].Mentions = std::exchange(Names->Mentions, {});
  }

  ListingItem Item = {
      Name.str(), nullptr, {Make.label(*Context.getOrCreateSymbol(Name))}};
  auto AddLabel = [&](uint64_t At) {
    if (Names->Labels.contains(At))
      Item.Lines.push_back(Make.label(*Names->Labels[At]));
  };
  for (auto &[At, Line] : Instructions) {
    AddLabel(At);
    if (!StringRef(Line.Operation).starts_with("nop")) // It aligns a loop.
      Item.Lines.push_back(std::move(Line));
  }
  AddLabel(End);
  return Item;
}

} // namespace

Listing disassemble(MemoryBufferRef Object,
                    function_ref<bool(StringRef)> Wanted,
                    const TargetMachine &Target, Syntax Dialect) {
  LLVMInitializeX86Disassembler();
  LineMaker Make(Target, Dialect);
  auto File = cantFail(ELF64LEObjectFile::create(Object));
  Listing Items;
  for (ELFSymbolRef Symbol : File.symbols())
    if (Symbol.getELFType() == ELF::STT_FUNC && Symbol.getSize() &&
        Wanted(cantFail(Symbol.getName())))
      Items.push_back(readFunction(Symbol, Target, Make));
  return Items;
}

} // namespace glassgo::backend
