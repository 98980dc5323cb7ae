//===- ShowAssembly.cpp - glassgo asm -------------------------------------===//
// Whatever is not an instruction, a label or data is a comment, so the output
// always assembles.
//===----------------------------------------------------------------------===//

#include "backend/Listing.h"
#include "driver/Build.h"
#include "driver/Commands.h"
#include "driver/Selection.h"

using namespace llvm;

namespace glassgo::driver {

static void print(const backend::ListingItem &Item) {
  outs() << '\n';
  for (const backend::ListingLine &Line : Item.Lines)
    if (Line.IsLabel)
      outs() << Line.Operation << ":\n";
    else if (Line.Operands.empty())
      outs() << "    " << Line.Operation << '\n';
    else
      outs() << formatv("    {0,-7} {1}\n", Line.Operation, Line.Operands);
}

void asmCommand(const Request &R) {
  Workspace Source(R, levelToShow());
  Package &Target = Source.loadTarget();
  Optimized Unit = Build(Source, R.Raw).optimizeToShow(Target);
  auto Dialect = R.Intel ? backend::Syntax::Intel : backend::Syntax::ATT;
  if (R.Raw) {
    std::string Text =
        Source.orStop(backend::emitAssembly(*Unit.IR, *Unit.Target, Dialect));
    outs() << "# " << describeSettings(Source) << '\n' << Text;
    return;
  }

  FunctionSet Shown = Selection(R.Filter).pick(*Unit.IR, Target);
  backend::Listing Whole =
      Source.orStop(backend::emitListing(*Unit.IR, *Unit.Target, Dialect));
  outs() << "# " << describeSettings(Source) << '\n';
  if (R.Intel)
    outs() << ".intel_syntax noprefix\n";
  for (const backend::ListingItem &Item : backend::excerpt(
           Whole, [&](const Function &F) { return Shown.contains(&F); }))
    print(Item);
}

} // namespace glassgo::driver
