//===- DebugTypes.cpp - Go's types for a debugger -------------------------===//

#include "frontend/lower/DebugTypes.h"
#include "frontend/lower/Maps.h"
#include "runtime/abi/Layouts.h"

using namespace glassgo;
using namespace glassgo::lower;
using abi::Kind;
using check::BasicKind;
using llvm::DIType;
namespace dwarf = llvm::dwarf;

/// A field of one of the runtime's layouts.
#define FIELD(Layout, Name, Type)                                              \
  {#Name, offsetof(abi::Layout, Name), Type, true}

DIType *DebugTypes::pointer(DIType *To) {
  return Builder.createPointerType(To, 64);
}

DIType *DebugTypes::record(const llvm::Twine &Name, uint64_t Size,
                           ArrayRef<Member> Members) {
  SmallVector<llvm::Metadata *> Elements;
  for (const Member &M : Members)
    Elements.push_back(Builder.createMemberType(
        nullptr, M.Name, nullptr, 0, 0, 0, 8 * M.Offset,
        M.IsBuiltin ? llvm::DINode::FlagArtificial : llvm::DINode::FlagZero,
        M.Type));
  return Builder.createStructType(nullptr, Name.str(), nullptr, 0, 8 * Size, 0,
                                  llvm::DINode::FlagZero, nullptr,
                                  Builder.getOrCreateArray(Elements));
}

DIType *DebugTypes::mapHeader(GoType *Map) {
  GoType *Bucket = bucketType(Types, Map);
  std::string Arguments =
      ("<" + Map->key()->symbol() + "," + Map->elem()->symbol() + ">").str();
  SmallVector<Member> Parts;
  for (auto [Name, Field] :
       llvm::zip(std::array{"tophash", "keys", "elems", "overflow"},
                 Bucket->fields()))
    Parts.push_back({Name, Field.Offset, get(Field.Type)});
  DIType *Buckets =
      pointer(record("bucket" + Arguments, Bucket->size(), Parts));
  return record("hmap" + Arguments, sizeof(abi::Hmap),
                {FIELD(Hmap, count, basic(BasicKind::Int)),
                 FIELD(Hmap, flags, basic(BasicKind::Uint8)),
                 FIELD(Hmap, B, basic(BasicKind::Uint8)),
                 FIELD(Hmap, noverflow, basic(BasicKind::Uint16)),
                 FIELD(Hmap, hash0, basic(BasicKind::Uint32)),
                 FIELD(Hmap, buckets, Buckets),
                 FIELD(Hmap, oldbuckets, Buckets),
                 FIELD(Hmap, nevacuate, basic(BasicKind::Uintptr))});
}

DIType *DebugTypes::channelHeader(GoType *Channel) {
  DIType *Uint = basic(BasicKind::Uint);
  return record("hchan<" + Channel->elem()->symbol() + ">", sizeof(abi::Hchan),
                {FIELD(Hchan, qcount, Uint), FIELD(Hchan, dataqsiz, Uint),
                 FIELD(Hchan, buf, pointer(get(Channel->elem()))),
                 FIELD(Hchan, closed, basic(BasicKind::Uint32)),
                 FIELD(Hchan, sendx, Uint), FIELD(Hchan, recvx, Uint)});
}

DIType *DebugTypes::describe(GoType *T) {
  StringRef Name = T->symbol();
  auto Scalar = [&](unsigned Encoding) {
    return Builder.createBasicType(Name, 8 * T->size(), Encoding);
  };
  auto Int = [&] { return basic(BasicKind::Int); };
  switch (T->kind()) {
  case Kind::Bool:
    return Scalar(dwarf::DW_ATE_boolean);
  case Kind::Float32:
  case Kind::Float64:
    return Scalar(dwarf::DW_ATE_float);
  case Kind::Complex64:
  case Kind::Complex128:
    return Scalar(dwarf::DW_ATE_complex_float);
  case Kind::Pointer:
    return pointer(get(T->elem()));
  case Kind::UnsafePointer:
    return pointer(nullptr);
  case Kind::Func:
    return pointer(pointer(
        Builder.createSubroutineType(Builder.getOrCreateTypeArray({nullptr}))));
  case Kind::Map:
    return pointer(mapHeader(T));
  case Kind::Chan:
    return pointer(channelHeader(T));
  case Kind::Array:
    return Builder.createArrayType(
        8 * T->size(), 0, get(T->elem()),
        Builder.getOrCreateArray(Builder.getOrCreateSubrange(0, T->length())));
  case Kind::String:
    return record(Name, T->size(),
                  {FIELD(String, str, pointer(get(T->elem()))),
                   FIELD(String, len, Int())});
  case Kind::Slice:
    return record(Name, T->size(),
                  {FIELD(Slice, array, pointer(get(T->elem()))),
                   FIELD(Slice, len, Int()), FIELD(Slice, cap, Int())});
  case Kind::Interface: {
    DIType *Any = pointer(nullptr);
    return record(Name, T->size(),
                  {T->isEmptyInterface() ? Member FIELD(Eface, _type, Any)
                                         : Member FIELD(Iface, tab, Any),
                   FIELD(Iface, data, Any)});
  }
  case Kind::Struct: {
    SmallVector<Member> Members;
    for (const GoType::Field &Field : T->fields())
      Members.push_back({Field.Decl->Name, Field.Offset, get(Field.Type)});
    return record(Name, T->size(), Members);
  }
  default:
    return Scalar(T->is(check::Signed) ? dwarf::DW_ATE_signed
                                       : dwarf::DW_ATE_unsigned);
  }
}

DIType *DebugTypes::get(GoType *T) {
  if (auto Found = Known.find(T); Found != Known.end())
    return Found->second;
  // A type may lead back to itself, so a stand-in comes first.
  llvm::TempDIType StandIn(Builder.createReplaceableCompositeType(
      dwarf::DW_TAG_structure_type, T->symbol(), nullptr, nullptr, 0, 0,
      8 * T->size()));
  Known[T].reset(StandIn.get());
  DIType *Described = describe(T);
  // gdb finds a struct by name, and sees a pointer's name, only through this.
  if (!isa<llvm::DIBasicType>(Described))
    Described =
        Builder.createTypedef(Described, T->symbol(), nullptr, 0, nullptr);
  Builder.replaceTemporary(std::move(StandIn), Described);
  return Known[T];
}
