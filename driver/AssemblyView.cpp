//===- AssemblyView.cpp - glassgo asm -------------------------------------===//
// Whatever is not a label, an instruction or data is a comment, so the text
// always assembles. Remarks share a line with what they describe, so they never
// come between a CHECK and its CHECK-NEXT.
//===----------------------------------------------------------------------===//

#include "driver/Build.h"
#include "driver/Commands.h"
#include "driver/Exit.h"
#include "driver/Remarks.h"
#include "driver/Selection.h"
#include "driver/SourceLines.h"
#include "driver/View.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace glassgo::driver {
namespace {

using backend::ListingItem;
using backend::ListingLine;

class AssemblyPrinter {
public:
  AssemblyPrinter(Workspace &Source, std::string &Text)
      : Asked(Source.Asked), Lines(Source.loaded()), OS(Text) {
    OS.enable_colors(Asked.Color);
  }

  void print(const ListingItem &Item, ArrayRef<std::string> Remarks) {
    Quoted = {};
    for (auto [Line, Remark] : zip_equal(Item.Lines, Remarks)) {
      if (Asked.Source)
        quoteSource(Line.Origin);
      size_t Width = printCode(Line, /*IsFirst=*/&Line == Item.Lines.data());
      if (!Remark.empty())
        paint(raw_ostream::GREEN)
            << indent(Width < RemarkColumn ? RemarkColumn - Width : 1) << "# "
            << Remark;
      OS << '\n';
    }
  }

private:
  static constexpr size_t RemarkColumn = 40;

  WithColor paint(raw_ostream::Colors Color, bool Bold = false) {
    return WithColor(OS, Color, Bold, /*BG=*/false,
                     Asked.Color ? ColorMode::Enable : ColorMode::Disable);
  }

  /// Returns how many columns it took.
  size_t printCode(const ListingLine &Line, bool IsFirst) {
    if (Line.Is == ListingLine::Kind::Label) {
      paint(raw_ostream::MAGENTA, IsFirst) << Line.Operation << ':';
      return Line.Operation.size() + 1;
    }
    std::string Code = formatv("    {0,-7} {1}", Line.Operation, Line.Operands);
    Code.resize(StringRef(Code).rtrim().size());
    OS << Code;
    return Code.size();
  }

  void quoteSource(const DILocation *At) {
    if (!At || !At->getLine() ||
        At->getScope()->getSubprogram()->isArtificial())
      return;
    Place Here = {At->getFile(), At->getLine(), At->getInlinedAt()};
    if (std::exchange(Quoted, Here) == Here)
      return;
    std::string Inlined;
    if (At->getInlinedAt())
      Inlined =
          formatv(" (inlined {0})", At->getScope()->getSubprogram()->getName());
    paint(raw_ostream::CYAN) << formatv(
        "# {0}:{1}{2}: {3}", sys::path::filename(At->getFilename()),
        At->getLine(), Inlined,
        Lines.codeAt(backend::pathOf(*At->getScope()), At->getLine()));
    OS << '\n';
  }

  const Request &Asked;
  SourceLines Lines;
  raw_string_ostream OS;
  using Place = std::tuple<const DIFile *, unsigned, const DILocation *>;
  Place Quoted;
};

/// The functions that match among those that Target would be linked with.
backend::Listing searchImports(Build &B, Package &Target, const Filter &Names,
                               const TargetMachine &Machine,
                               backend::Syntax Dialect) {
  auto Runtime = readFile(runtimeObject(B.Source.Processor));
  std::vector<StringRef> Objects = {Runtime->getBuffer()};
  PackageList Closure = B.Source.closureOf(Target);
  for (Package *P : Closure.getArrayRef().drop_back())
    Objects.push_back(B.compiled(*P).Binary);

  // Go's names have a dot, unlike the C library's. Generic code is in many
  // objects.
  StringSet<> Seen;
  auto Wanted = [&](StringRef Name) {
    return Name.contains('.') && Names.matches(Name) &&
           Seen.insert(Name).second;
  };
  backend::Listing Found;
  for (StringRef Object : Objects)
    append_range(Found,
                 backend::disassemble({Object, ""}, Wanted, Machine, Dialect));
  return Found;
}

} // namespace

View assemblyView(Workspace &Source, Package &Target) {
  const Request &R = Source.Asked;
  Build B(Source, /*DebugInfo=*/R.Raw);
  Optimized Unit = B.optimizeToShow(Target, /*Explain=*/!R.Raw);
  backend::Syntax Dialect = dialectOf(R);
  View V = {"# " + describeSettings(Source) + '\n'};
  if (R.Intel)
    V.Text += ".intel_syntax noprefix\n";
  if (R.Raw) {
    V.Text +=
        Source.orStop(backend::emitAssembly(*Unit.IR, *Unit.Target, Dialect));
    return V;
  }

  Filter Names(R.Filter);
  std::vector<Function *> Shown = Names.pick(*Unit.IR, Target);
  backend::Listing Items =
      Shown.empty() && !Names.isEmpty()
          ? searchImports(B, Target, Names, *Unit.Target, Dialect)
          : Source.orStop(
                backend::emitListing(*Unit.IR, Shown, *Unit.Target, Dialect));
  if (Items.empty() && !Names.isEmpty())
    Names.failToMatch(*Unit.IR, Target);

  Remarks Notes(Source, Target, Unit.Findings.Allocations, Dialect);
  AssemblyPrinter Printer(Source, V.Text);
  for (const ListingItem &Item : Items) {
    size_t Start = (V.Text += '\n').size();
    Printer.print(Item, Notes.on(Item));
    auto *F = dyn_cast_or_null<Function>(Item.Source);
    if (F && F->getSubprogram())
      V.Functions.push_back(
          {F->getSubprogram()->getLine(), V.Text.substr(Start)});
  }
  return V;
}

void asmCommand(const Request &Asked) {
  Request R = Asked;
  R.Source |= outs().is_displayed();
  R.Color = wantsColor();
  Workspace Source(R, levelToShow());
  outs() << assemblyView(Source, Source.loadTarget()).Text;
}

} // namespace glassgo::driver
