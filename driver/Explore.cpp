//===- Explore.cpp - glassgo explore --------------------------------------===//
// The page is driver/page with one JSON document inside it. The document holds
// what `ir`, `asm`, `escape` and `layout` print, from the same code, and for
// each row of IR or assembly the place in the source that it came from. Nothing
// of the user's reaches the page except as a string in that document.
//===----------------------------------------------------------------------===//

#include "driver/Build.h"
#include "driver/Commands.h"
#include "driver/Diagram.h"
#include "driver/Exit.h"
#include "driver/Output.h"
#include "driver/Remarks.h"
#include "driver/Selection.h"
#include "driver/SourceLines.h"
#include "driver/View.h"
#include "frontend/lower/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace glassgo::driver {
namespace {

/// Spelt as in the escape report, so that the page can match the two.
std::string fileName(StringRef Path) {
  return json::fixUTF8(syntax::displayPath(Path));
}

/// Numbers the debug locations of one module. Number 0 is nowhere.
class PlaceTable {
public:
  explicit PlaceTable(SourceLines &Lines) : Lines(Lines) {}

  unsigned numberOf(const DILocation *At) {
    while (At &&
           (!At->getLine() || At->getScope()->getSubprogram()->isArtificial()))
      At = At->getInlinedAt();
    if (!At)
      return 0;
    if (unsigned Known = Numbers.lookup(At))
      return Known;
    unsigned Caller = numberOf(At->getInlinedAt());
    Rows.push_back(json::Array{lineNumberOf(*At), At->getColumn(), Caller});
    return Numbers[At] = Rows.size() - 1;
  }

  /// Each is the number of a quoted line, a column, and its caller's number.
  json::Array Rows{nullptr};
  json::Array Quoted;

private:
  unsigned lineNumberOf(const DILocation &At) {
    const DISubprogram *Function = At.getScope()->getSubprogram();
    auto [Known, IsNew] = QuotedNumbers.try_emplace(
        {Function, At.getFile(), At.getLine()}, Quoted.size());
    if (IsNew) {
      std::string Path = backend::pathOf(*At.getScope());
      Quoted.push_back(
          json::Object{{"file", fileName(Path)},
                       {"line", At.getLine()},
                       {"func", json::fixUTF8(Function->getName())},
                       {"code", Lines.codeAt(Path, At.getLine())}});
    }
    return Known->second;
  }

  SourceLines &Lines;
  DenseMap<const DILocation *, unsigned> Numbers;
  DenseMap<std::tuple<const DISubprogram *, const DIFile *, unsigned>, unsigned>
      QuotedNumbers;
};

/// Notes the line of text on which each instruction is printed.
struct LineRecorder final : AssemblyAnnotationWriter {
  void emitInstructionAnnot(const Instruction *I,
                            formatted_raw_ostream &OS) override {
    Printed[OS.getLine()] = I;
  }
  DenseMap<unsigned, const Instruction *> Printed;
};

/// The rows of each of the package's functions, in order. It works on a copy,
/// as the backend needs the debug information that the text goes without.
std::vector<json::Array> irRows(const Module &Whole, Package &Target,
                                PlaceTable &Places) {
  std::unique_ptr<Module> M = CloneModule(Whole);
  std::vector<Function *> Shown = ownFunctions(*M, Target);
  DenseMap<const Instruction *, unsigned> Origins;
  for (const Function *F : Shown)
    for (const Instruction &I : instructions(F))
      Origins[&I] = Places.numberOf(I.getDebugLoc());
  cutDown(*M, Shown);

  std::string Text;
  raw_string_ostream OS(Text);
  LineRecorder Recorder;
  M->print(OS, &Recorder);
  std::vector<json::Array> Functions;
  bool IsInside = false;
  unsigned Number = 0;
  for (StringRef Line : split(Text, '\n')) {
    unsigned Origin = Origins.lookup(Recorder.Printed.lookup(Number++));
    if (Line.starts_with("define ")) {
      Functions.emplace_back();
      IsInside = true;
    }
    if (IsInside && !Line.empty())
      Functions.back().push_back(json::Array{Line.str(), Origin});
    IsInside &= Line != "}";
  }
  return Functions;
}

json::Array assemblyRows(const backend::ListingItem &Item, const Remarks &Notes,
                         PlaceTable &Places) {
  constexpr StringRef Kinds[] = {"label",  "data",   "call", "jump",
                                 "branch", "return", "other"};
  json::Array Rows;
  for (auto [Line, Remark] : zip_equal(Item.Lines, Notes.on(Item)))
    Rows.push_back(json::Array{
        json::fixUTF8(Line.Operation), Places.numberOf(Line.Origin),
        Kinds[size_t(Line.Is)], json::fixUTF8(Line.Operands), Remark});
  return Rows;
}

/// The package's code at the level that Source.Asked says.
json::Object describeCode(Workspace &Source, Package &Target,
                          SourceLines &Lines) {
  Optimized Unit = Build(Source, /*DebugInfo=*/false)
                       .optimizeToShow(Target, /*Explain=*/true);
  json::Array Findings =
      escapeFindings(Source, Target, *Unit.IR, Unit.Findings);
  PlaceTable Places(Lines);
  std::vector<json::Array> IR = irRows(*Unit.IR, Target, Places);

  backend::Syntax Dialect = dialectOf(Source.Asked);
  std::vector<Function *> Shown = ownFunctions(*Unit.IR, Target);
  backend::Listing Items = Source.orStop(
      backend::emitListing(*Unit.IR, Shown, *Unit.Target, Dialect));
  Remarks Notes(Source, Target, Unit.Findings.Allocations, Dialect);

  json::Array Functions, Data;
  for (auto [F, Rows, Item] : zip(Shown, IR, Items))
    Functions.push_back(
        json::Object{{"name", json::fixUTF8(F->getName())},
                     {"file", fileName(backend::pathOf(*F->getSubprogram()))},
                     {"line", F->getSubprogram()->getLine()},
                     {"ir", std::move(Rows)},
                     {"asm", assemblyRows(Item, Notes, Places)}});
  for (const backend::ListingItem &Item : drop_begin(Items, Shown.size()))
    Data.push_back(assemblyRows(Item, Notes, Places));
  return json::Object{{"functions", std::move(Functions)},
                      {"data", std::move(Data)},
                      {"findings", std::move(Findings)},
                      {"lines", std::move(Places.Quoted)},
                      {"places", std::move(Places.Rows)}};
}

json::Value describe(const std::string &Sentence) {
  return StringRef(Sentence).trim().str();
}

json::Value describe(const Diagram &D) {
  json::Array Rows;
  for (const Row &R : withPadding(D))
    Rows.push_back(json::Object{{"offset", R.Offset},
                                {"size", R.Size},
                                {"name", R.Name},
                                {"type", R.Type},
                                {"pointers", R.Pointers},
                                {"isPadding", R.IsPadding}});
  return json::Object{{"title", D.Title},
                      {"size", D.Size},
                      {"align", D.Align},
                      {"rows", std::move(Rows)}};
}

/// Whether the runtime decides what a value of T points at.
bool isHeader(check::Type *T) {
  return check::is(T, check::Text) ||
         (check::hasNil(T) && !check::under<check::Pointer>(T));
}

/// The declared types, then the headers that functions take as parameters.
json::Array describeTypes(Workspace &Source, Package &Target) {
  check::Package &Checked = Source.check(Target);
  json::Array Types;
  StringSet<> Seen;
  auto Add = [&](check::Type *T, syntax::Pos Where) {
    std::string Name = check::toString(T, &Checked);
    if (!Seen.insert(Name).second)
      return;
    json::Array Parts;
    for (const auto &Part : drawType(T, Checked))
      Parts.push_back(std::visit([](auto &P) { return describe(P); }, Part));
    syntax::Location At =
        Source.diagnostics().sources().fileOf(Where).physical(Where);
    Types.push_back(json::Object{{"name", Name},
                                 {"file", fileName(At.File)},
                                 {"line", At.Line},
                                 {"parts", std::move(Parts)}});
  };
  for (check::Object *Declared : drawableTypes(Target, Checked))
    Add(Declared->type(), Declared->At);
  for (const syntax::File *File : Target.files())
    for (const syntax::Decl *D : File->Decls)
      if (auto *F = dyn_cast<syntax::FuncDecl>(D);
          F && !F->Receiver && F->TypeParams.empty())
        for (const syntax::Field *Parameter : F->Type->Params)
          if (check::Type *T = Source.info().typeOf(Parameter->Type);
              T && isHeader(T))
            Add(T, Parameter->pos());
  return Types;
}

std::string readPart(const Twine &Name) {
  return readFile(resource("page/" + Name))->getBuffer().str();
}

/// Replaces each {{NAME}} in the template by the file of that name, and
/// {{document}} by Document, with no `<` left in it to end its element.
std::string fillTemplate(const json::Value &Document) {
  std::string Template = readPart("page.html"), Page;
  for (StringRef Rest = Template; !Rest.empty();) {
    StringRef Text, Name;
    std::tie(Text, Rest) = Rest.split("{{");
    std::tie(Name, Rest) = Rest.split("}}");
    Page += Text;
    if (Name == "document")
      Page += join(split(formatv("{0}", Document).str(), '<'), "\\u003c");
    else if (!Name.empty())
      Page += readPart(Name);
  }
  return Page;
}

} // namespace

void exploreCommand(const Request &Asked) {
  if (StringRef(Asked.Output).ends_with(".go"))
    fail("-o names the page to write, and " + Asked.Output +
             " is the name of a Go file",
         Status::Usage);
  Request R = Asked;
  R.Bounds = true;
  Workspace Source(R, levelToShow());
  Package &Target = Source.loadTarget();
  SourceLines Lines(Source.closureOf(Target).getArrayRef());

  json::Object Levels;
  for (bool Optimize : {false, true}) {
    R.Optimize = Optimize;
    Levels[Optimize ? "-O2" : "-O0"] = describeCode(Source, Target, Lines);
  }
  json::Array Files;
  for (const syntax::SourceFile *File : Target.Sources)
    Files.push_back(
        json::Object{{"name", fileName(File->path())}, {"text", File->text()}});

  std::string Page = fillTemplate(json::Object{
      {"path", json::fixUTF8(Target.Path)},
      {"qualifier", json::fixUTF8(lower::qualify(Target.Path, ""))},
      {"processor", Source.Processor.Name},
      {"files", std::move(Files)},
      {"levels", std::move(Levels)},
      {"types", describeTypes(Source, Target)}});
  std::string Path = outputPath(R, Target, ".html");
  writePage(Path, Page);
  if (Path != R.Output)
    outs() << Path << '\n';
}

} // namespace glassgo::driver
