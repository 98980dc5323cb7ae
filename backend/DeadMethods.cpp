//===- DeadMethods.cpp - Drop the methods that nothing can call -----------===//
//   object = ELF file, slots, uses, counts
//
// A method is known by a hash of its name and signature, so a collision can
// only keep one too many.
//===----------------------------------------------------------------------===//

#include "backend/DeadMethods.h"
#include "runtime/abi/Annotations.h"
#include "runtime/abi/Descriptors.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::object;

namespace glassgo::backend {
namespace {

using Hash = uint32_t;
constexpr Hash Never = 0;

/// DenseSet reserves the highest values.
Hash hashOf(StringRef Key) { return 1 + (xxh3_64bits(Key) >> 33); }

/// One address of code in a descriptor.
struct Slot {
  uint64_t Relocation; ///< Its offset in the file.
  Hash KeptBy[2];      ///< Either of these uses.
};

struct Counts {
  uint32_t Uses, Slots;
};

Hash keyIn(const MDOperand &Note) {
  return hashOf(cast<MDString>(Note)->getString());
}

uint64_t numberIn(const MDOperand &Note) {
  return mdconst::extract<ConstantInt>(Note)->getZExtValue();
}

std::vector<Slot> findSlots(const Module &M, StringRef Object) {
  auto File = cantFail(ELF64LEObjectFile::create({Object, ""}));
  // By the index of a section, and an offset in it.
  DenseMap<std::pair<uint64_t, uint64_t>, Slot> Noted;
  for (ELFSymbolRef Symbol : File.symbols()) {
    const GlobalVariable *G = M.getNamedGlobal(cantFail(Symbol.getName()));
    if (!G || Symbol.getELFType() != ELF::STT_OBJECT)
      continue;
    SmallVector<MDNode *> Methods;
    G->getMetadata(abi::note::MethodSlot, Methods);
    for (const MDNode *Method : Methods) {
      uint64_t Section = cantFail(Symbol.getSection())->getIndex();
      uint64_t At =
          cantFail(Symbol.getValue()) + numberIn(Method->getOperand(0));
      Hash Lookup = numberIn(Method->getOperand(2))
                        ? hashOf(abi::note::AnyExportedMethod)
                        : Never;
      Noted[{Section, At + offsetof(abi::Method, Ifn)}] = {
          .KeptBy = {Lookup, keyIn(Method->getOperand(1))}};
      Noted[{Section, At + offsetof(abi::Method, Tfn)}] = {
          .KeptBy = {Lookup, Never}};
    }
  }

  std::vector<Slot> Slots;
  const ELF64LEFile &Raw = File.getELFFile();
  for (const ELF64LE::Shdr &Table : cantFail(Raw.sections()))
    if (Table.sh_type == ELF::SHT_RELA)
      for (const ELF64LE::Rela &R : cantFail(Raw.relas(Table)))
        if (auto It = Noted.find({Table.sh_info, R.r_offset});
            It != Noted.end())
          Slots.emplace_back(It->second).Relocation =
              reinterpret_cast<const char *>(&R) - Object.data();
  return Slots;
}

template <typename T> void append(std::string &Object, ArrayRef<T> Items) {
  Object.append(reinterpret_cast<const char *>(Items.begin()),
                reinterpret_cast<const char *>(Items.end()));
}

/// Takes Count items off the end of Bytes.
template <typename T>
ArrayRef<T> takeBack(ArrayRef<char> &Bytes, size_t Count) {
  Bytes = Bytes.drop_back(Count * sizeof(T));
  return {reinterpret_cast<const T *>(Bytes.end()), Count};
}

} // namespace

void appendMethodSummary(const Module &M, std::string &Object) {
  SetVector<Hash> Uses;
  if (const NamedMDNode *List = M.getNamedMetadata(abi::note::MethodUses))
    for (const MDNode *Use : List->operands())
      Uses.insert(keyIn(Use->getOperand(0)));
  std::vector<Slot> Slots = findSlots(M, Object);
  Object.resize(alignTo(Object.size(), alignof(Slot)));
  append<Slot>(Object, Slots);
  append(Object, Uses.getArrayRef());
  append<Counts>(Object, Counts{uint32_t(Uses.size()), uint32_t(Slots.size())});
}

void dropDeadMethods(ArrayRef<MutableArrayRef<char>> Objects) {
  TimeTraceScope Scope("Drop dead methods");
  DenseSet<Hash> Used;
  SmallVector<ArrayRef<Slot>> SlotsOf;
  for (ArrayRef<char> Rest : Objects) {
    Counts Count = takeBack<Counts>(Rest, 1).front();
    Used.insert_range(takeBack<Hash>(Rest, Count.Uses));
    SlotsOf.push_back(takeBack<Slot>(Rest, Count.Slots));
  }
  for (auto [Object, Slots] : zip_equal(Objects, SlotsOf))
    for (const Slot &S : Slots)
      if (none_of(S.KeptBy, [&](Hash Use) { return Used.contains(Use); }))
        reinterpret_cast<ELF64LE::Rela &>(Object[S.Relocation])
            .setSymbolAndType(0, ELF::R_X86_64_NONE, /*IsMips64EL=*/false);
}

} // namespace glassgo::backend
