//===- Exports.cpp - Write and read summaries and inlinable bodies --------===//
// An exported body will be compiled in another module, so everything that it
// mentions must be reachable from there. Nameless constants travel with it. For
// the rest, a Go package makes the symbol visible; the runtime, whose object is
// already built, has its private functions travel too.
//===----------------------------------------------------------------------===//

#include "midend/Exports.h"
#include "midend/Midend.h"
#include "midend/Summary.h"
#include "runtime/abi/Annotations.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/DJB.h"
#include "llvm/Support/OnDiskHashTable.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;
using namespace llvm::support;
using namespace glassgo;
using namespace glassgo::midend;

/// Stands in a record for the summary that a runtime function does not have.
static constexpr char FastPathMark[] = "fast";

namespace {

/// Tells OnDiskHashTable how to store a symbol and its record, which is the
/// summary, a newline and the bitcode. The names are the ones that it requires.
// NOLINTBEGIN(readability-identifier-naming)
struct RecordFormat {
  using key_type = StringRef;
  using key_type_ref = StringRef;
  using internal_key_type = StringRef;
  using external_key_type = StringRef;
  using data_type = StringRef;
  using data_type_ref = StringRef;
  using hash_value_type = uint32_t;
  using offset_type = uint32_t;
  using Lengths = std::pair<uint32_t, uint32_t>;

  static uint32_t ComputeHash(StringRef Key) { return djbHash(Key); }
  static bool EqualKey(StringRef A, StringRef B) { return A == B; }
  static StringRef GetInternalKey(StringRef Key) { return Key; }

  static Lengths EmitKeyDataLength(raw_ostream &OS, StringRef Key,
                                   StringRef Data) {
    endian::write<uint32_t>(OS, Key.size(), endianness::little);
    endian::write<uint32_t>(OS, Data.size(), endianness::little);
    return {Key.size(), Data.size()};
  }
  static void EmitKey(raw_ostream &OS, StringRef Key, uint32_t) { OS << Key; }
  static void EmitData(raw_ostream &OS, StringRef, StringRef Data, uint32_t) {
    OS << Data;
  }

  static Lengths ReadKeyDataLength(const uint8_t *&Bytes) {
    uint32_t Key = endian::readNext<uint32_t, endianness::little>(Bytes);
    return {Key, endian::readNext<uint32_t, endianness::little>(Bytes)};
  }
  static StringRef ReadKey(const uint8_t *Bytes, uint32_t Size) {
    return toStringRef(ArrayRef(Bytes, Size));
  }
  static StringRef ReadData(StringRef, const uint8_t *Bytes, uint32_t Size) {
    return ReadKey(Bytes, Size);
  }
};
// NOLINTEND(readability-identifier-naming)

/// Copies one function into a module of its own.
class Extractor final : public ValueMaterializer {
public:
  Extractor(const Module &Source, bool CanChangeSource)
      : CanChangeSource(CanChangeSource), Bundle("", Source.getContext()) {
    Bundle.setDataLayout(Source.getDataLayout());
    Bundle.setTargetTriple(Source.getTargetTriple());
  }

  /// The bitcode, or nothing if F cannot be compiled elsewhere.
  std::string extract(Function &F);

private:
  Value *materialize(Value *V) override;
  GlobalObject *declare(GlobalValue &G);
  void copyBody(Function &From, Function &To);
  void listCompileUnits();

  const bool CanChangeSource;
  Module Bundle;
  ValueToValueMapTy Copies;
  SmallVector<std::pair<GlobalObject *, GlobalObject *>> Undefined;
  bool IsPortable = true;
};

} // namespace

GlobalObject *Extractor::declare(GlobalValue &G) {
  GlobalObject *Copy;
  if (auto *Type = dyn_cast<FunctionType>(G.getValueType())) {
    auto *F = Function::Create(Type, GlobalValue::ExternalLinkage, G.getName(),
                               Bundle);
    if (auto *Original = dyn_cast<Function>(G.getAliaseeObject())) {
      F->setCallingConv(Original->getCallingConv());
      F->setAttributes(Original->getAttributes());
    }
    Copy = F;
  } else {
    auto *Original = cast<GlobalVariable>(G.getAliaseeObject());
    auto *Variable = new GlobalVariable(
        Bundle, G.getValueType(), Original->isConstant(),
        GlobalValue::ExternalLinkage, nullptr, G.getName(), nullptr,
        G.getThreadLocalMode(), G.getAddressSpace());
    Variable->setAlignment(Original->getAlign());
    Copy = Variable;
  }
  Copy->setDSOLocal(G.isDSOLocal());
  return Copy;
}

Value *Extractor::materialize(Value *V) {
  auto *G = dyn_cast<GlobalValue>(V);
  if (!G)
    return nullptr;
  GlobalObject *Copy = declare(*G);
  // With its methods in view, the importer can call them directly.
  if (G->getName().starts_with(abi::note::ITabPrefix) && !G->isDeclaration()) {
    Copy->setLinkage(GlobalValue::AvailableExternallyLinkage);
    Undefined.push_back({cast<GlobalObject>(G), Copy});
  }
  if (!G->isDiscardableIfUnused() || G->hasAvailableExternallyLinkage())
    return Copy;

  auto *Variable = dyn_cast<GlobalVariable>(G);
  bool IsConstant = Variable && Variable->isConstant();
  if (CanChangeSource && !G->hasPrivateLinkage()) {
    // Another package's copy of the comdat would not have made it visible.
    if (G->hasInternalLinkage())
      cast<GlobalObject>(G)->setComdat(nullptr);
    G->setLinkage(GlobalValue::WeakODRLinkage);
  } else if (isa<Function>(G) ||
             (IsConstant && (!CanChangeSource || G->hasGlobalUnnamedAddr()))) {
    Copy->setLinkage(GlobalValue::PrivateLinkage);
    Copy->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    Undefined.push_back({cast<GlobalObject>(G), Copy});
  } else {
    IsPortable = false;
  }
  return Copy;
}

/// Both modules are in one context, so the copy shares the original's metadata.
void Extractor::copyBody(Function &From, Function &To) {
  To.setSubprogram(From.getSubprogram());
  for (auto [Old, New] : zip(From.args(), To.args()))
    Copies[&Old] = &New;
  for (BasicBlock &Old : From) {
    auto *New = BasicBlock::Create(To.getContext(), "", &To);
    Copies[&Old] = New;
    for (Instruction &I : Old) {
      Instruction *Copy = I.clone();
      Copy->insertInto(New, New->end());
      Copies[&I] = Copy;
    }
  }
  for (Instruction &I : instructions(To))
    RemapInstruction(&I, Copies, RF_NoModuleLevelChanges, nullptr, this);
}

void Extractor::listCompileUnits() {
  DebugInfoFinder Finder;
  Finder.processModule(Bundle);
  for (DICompileUnit *Unit : Finder.compile_units())
    Bundle.getOrInsertNamedMetadata("llvm.dbg.cu")->addOperand(Unit);
  Bundle.addModuleFlag(Module::Warning, "Debug Info Version",
                       DEBUG_METADATA_VERSION);
}

std::string Extractor::extract(Function &F) {
  GlobalObject *Root = declare(F);
  Root->setLinkage(GlobalValue::AvailableExternallyLinkage);
  Copies[&F] = Root;
  Undefined.push_back({&F, Root});
  while (!Undefined.empty()) {
    auto [From, To] = Undefined.pop_back_val();
    if (auto *Variable = dyn_cast<GlobalVariable>(From))
      cast<GlobalVariable>(To)->setInitializer(
          MapValue(Variable->getInitializer(), Copies, RF_NoModuleLevelChanges,
                   nullptr, this));
    else
      copyBody(cast<Function>(*From), cast<Function>(*To));
  }
  if (!IsPortable)
    return "";

  listCompileUnits();
  SmallString<0> Bitcode;
  BitcodeWriter Writer(Bitcode);
  Writer.writeModule(Bundle);
  Writer.writeStrtab();
  return std::string(Bitcode);
}

/// The bytes are the offset of the table's buckets, the records, the buckets.
static std::string
writeTable(const MapVector<StringRef, std::string> &Records) {
  OnDiskChainedHashTableGenerator<RecordFormat> Table;
  for (const auto &[Symbol, Record] : Records)
    Table.insert(Symbol, Record);
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  OS.write_zeros(sizeof(uint32_t));
  uint32_t Buckets = Table.Emit(OS);
  endian::write32le(Bytes.data(), Buckets);
  return Bytes;
}

std::string midend::writeExports(Module &M,
                                 function_ref<bool(Function &)> OffersBody) {
  MapVector<StringRef, std::string> Records;
  // Exporting a body can make more functions visible, such as its closures.
  for (size_t Known = -1; std::exchange(Known, Records.size()) != Known;) {
    for (GlobalValue &G : concat<GlobalValue>(M.functions(), M.aliases())) {
      auto *F = dyn_cast<Function>(G.getAliaseeObject());
      if (!F || G.isDeclaration() || G.isDiscardableIfUnused() ||
          Records.contains(G.getName()))
        continue;
      std::string &Record = Records[G.getName()];
      Record = F->getFnAttribute(SummaryAttribute).getValueAsString();
      Record += '\n';
      if (F == &G && OffersBody(*F))
        Record += Extractor(M, /*CanChangeSource=*/true).extract(*F);
    }
  }
  return writeTable(Records);
}

Expected<std::string> midend::exportRuntime(MemoryBufferRef Bitcode) {
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = parseBitcodeFile(Bitcode, Context);
  if (!M)
    return M.takeError();
  // A traceback shows inlined runtime code as the Go line that it serves.
  StripDebugInfo(**M);
  MapVector<StringRef, std::string> Records;
  for (Function &F : **M)
    if (!F.isDeclaration() && F.hasExternalLinkage() &&
        F.hasFnAttribute(Attribute::AlwaysInline))
      Records[F.getName()] =
          FastPathMark +
          ("\n" + Extractor(**M, /*CanChangeSource=*/false).extract(F));
  return writeTable(Records);
}

struct Importer::Tables {
  using Table = OnDiskChainedHashTable<RecordFormat>;
  std::vector<std::unique_ptr<Table>> All;

  /// The summary and the bitcode. Either may be empty.
  std::pair<StringRef, StringRef> find(StringRef Symbol) {
    uint32_t Hash = RecordFormat::ComputeHash(Symbol);
    for (std::unique_ptr<Table> &T : All)
      if (auto It = T->find_hashed(Symbol, Hash); It != T->end())
        return (*It).split('\n');
    return {};
  }
};

Importer::Importer(Module &M, ArrayRef<StringRef> Exports)
    : M(M), Index(std::make_unique<Tables>()) {
  for (StringRef Bytes : Exports)
    if (!Bytes.empty())
      Index->All.emplace_back(Tables::Table::Create(
          Bytes.bytes_begin() + endian::read32le(Bytes.data()),
          Bytes.bytes_begin()));
}

Importer::~Importer() = default;

void Importer::importSummaries() {
  for (Function &F : M)
    if (F.isDeclaration() && !F.isIntrinsic())
      if (StringRef Text = Index->find(F.getName()).first; Text.ends_with(","))
        F.addFnAttr(SummaryAttribute, Text);
}

Function *Importer::importBody(StringRef Symbol) {
  return import(Symbol, /*WantFastPath=*/false);
}

Function *Importer::importFastPath(StringRef Symbol) {
  return import(Symbol, /*WantFastPath=*/true);
}

Function *Importer::import(StringRef Name, bool WantFastPath) {
  auto [Summary, Bitcode] = Index->find(Name);
  if (Bitcode.empty() || (Summary == FastPathMark) != WantFastPath)
    return nullptr;
  std::string Symbol = Name.str(); // Name may be the declaration's own.
  ExitOnError Check("damaged exports: ");
  std::unique_ptr<Module> Bundle =
      Check(parseBitcodeFile({Bitcode, Symbol}, M.getContext()));
  Bundle->setTargetTriple(M.getTargetTriple());
  GlobalValue *Body = Bundle->getFunction(Symbol);
  if (!Mover)
    Mover.emplace(M);
  auto AddITab = [&](GlobalValue &ITab, IRMover::ValueAdder Add) {
    if (!M.getNamedValue(ITab.getName()))
      Add(ITab);
  };
  Check(Mover->move(std::move(Bundle), Body, AddITab,
                    /*IsPerformingImport=*/false));
  return M.getFunction(Symbol);
}
