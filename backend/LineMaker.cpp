//===- LineMaker.cpp - The assembler's objects as lines of a listing ------===//

#include "backend/LineMaker.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace glassgo::backend {

using Kind = ListingLine::Kind;

LineMaker::LineMaker(const TargetMachine &Target, Syntax Dialect)
    : Target(Target), Printer(Target.getTarget().createMCInstPrinter(
                          Target.getTargetTriple(), Dialect == Syntax::Intel,
                          *Target.getMCAsmInfo(), *Target.getMCInstrInfo(),
                          *Target.getMCRegisterInfo())) {}

ListingLine LineMaker::label(const MCSymbol &Symbol) const {
  ListingLine Line = {Kind::Label};
  raw_string_ostream OS(Line.Operation);
  Symbol.print(OS, Target.getMCAsmInfo());
  return Line;
}

static Kind kindOf(const MCInstrDesc &Opcode) {
  if (Opcode.isCall())
    return Kind::Call;
  if (Opcode.isReturn())
    return Kind::Return;
  if (Opcode.isBranch())
    return Opcode.isConditionalBranch() ? Kind::Branch : Kind::Jump;
  return Kind::Other;
}

ListingLine LineMaker::instruction(const MCInst &Instruction) const {
  std::string Text;
  raw_string_ostream OS(Text);
  Printer->printInst(&Instruction, 0, "", *Target.getMCSubtargetInfo(), OS);
  auto [Mnemonic, Operands] = StringRef(Text).trim().split('\t');
  // A static program has no procedure linkage table.
  Operands.consume_back("@PLT");
  return {kindOf(Target.getMCInstrInfo()->get(Instruction.getOpcode())),
          Mnemonic.str(), join(split(Operands.ltrim(), '\t'), " ")};
}

} // namespace glassgo::backend
