//===- Descriptors.cpp - Emit type descriptors and itabs ------------------===//
// The layouts are those of runtime/abi/Descriptors.h. One global holds all that
// only its type needs, since each global is a section for the linker to place:
//
//   Type, the kind's fields, UncommonType, a list (parameters, fields or an
//   interface's methods), methods | pointer mask, names
//===----------------------------------------------------------------------===//

#include "frontend/lower/Descriptors.h"
#include "frontend/check/Relations.h"
#include "frontend/lower/Equality.h"
#include "frontend/lower/Maps.h"
#include "frontend/lower/MethodUses.h"
#include "frontend/lower/Methods.h"
#include "frontend/lower/Names.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"

using namespace glassgo;
using namespace glassgo::lower;
using abi::Kind;
using llvm::Constant;
using llvm::ConstantExpr;
using llvm::GlobalVariable;

static uint32_t hashOf(GoType *T) { return llvm::xxh3_64bits(T->symbol()); }

namespace {

/// Constant data, laid end to end.
class Record {
public:
  explicit Record(Unit &U) : U(U) {}

  uint64_t size() const { return Size; }
  void add(Constant *C) {
    Parts.push_back(C);
    Size += U.Module.getDataLayout().getTypeAllocSize(C->getType());
  }
  template <class Int> void number(uint64_t N) {
    add(llvm::ConstantInt::get(
        llvm::Type::getIntNTy(U.Context, 8 * sizeof(Int)), N));
  }
  void pointer(Constant *To) { To ? add(To) : number<uint64_t>(0); }
  void offset(Constant *To) {
    if (!To)
      return number<abi::Offset>(0);
    add(ConstantExpr::getPtrToInt(To, llvm::Type::getInt32Ty(U.Context)));
  }
  void bytes(StringRef Text) {
    add(llvm::ConstantDataArray::getString(U.Context, Text, /*AddNull=*/false));
  }

  /// Makes this, with what Tail holds, the value of G.
  void define(GlobalVariable *G, const Record *Tail = nullptr) {
    if (Tail)
      llvm::append_range(Parts, Tail->Parts);
    G->replaceInitializer(
        llvm::ConstantStruct::getAnon(Parts, /*Packed=*/true));
    G->setAlignment(llvm::Align(8));
  }

private:
  Unit &U;
  SmallVector<Constant *, 32> Parts;
  uint64_t Size = 0;
};

class DescriptorWriter {
public:
  DescriptorWriter(Unit &U, GoType *T, GlobalVariable *G)
      : U(U), T(T), G(G), Head(U), Tail(U) {}

  void writeBare() {
    HeadSize = sizeof(abi::Type);
    common(0, Kind::Invalid, nullptr);
    Head.offset(nullptr);
    Head.offset(nullptr);
    Head.define(G, &Tail);
  }

  void write() {
    if (!T->isInterface())
      Methods = check::methodSet(T->source());
    bool IsNamed = T->named() || isa<check::Basic>(T->source());
    bool IsUncommon = IsNamed || !Methods.empty();
    ListOffset = kindSize() + (IsUncommon ? sizeof(abi::UncommonType) : 0);
    HeadSize = ListOffset + listSize() + Methods.size() * sizeof(abi::Method);

    unsigned Flags = (IsUncommon ? abi::HasUncommon : 0) |
                     (IsNamed ? abi::IsNamed : 0) |
                     (T->isRegularMemory() ? abi::IsRegularMemory : 0) |
                     (T->isDirect() ? abi::IsDirectIface : 0);
    bool IsComparable = check::isComparable(T->source());
    common(Flags, T->kind(),
           IsComparable ? U.funcValue(equalFunction(U, T)) : nullptr);
    bool IsExported = base()->named() && base()->named()->Obj->isExported();
    Head.offset(name(reflectName(U.Types, T), IsExported * abi::IsExported));
    Head.offset(pointerToThis());
    kindFields();
    if (IsUncommon)
      uncommon();
    list();
    for (const check::Member &Method : Methods)
      method(cast<check::Func>(Method.Obj));
    assert(Head.size() == HeadSize);
    Head.define(G, &Tail);
  }

private:
  uint64_t kindSize() {
    switch (T->kind()) {
    case Kind::Array:
      return sizeof(abi::ArrayType);
    case Kind::Chan:
      return sizeof(abi::ChanType);
    case Kind::Func:
      return sizeof(abi::FuncType);
    case Kind::Interface:
      return sizeof(abi::InterfaceType);
    case Kind::Map:
      return sizeof(abi::MapType);
    case Kind::Pointer:
      return sizeof(abi::PtrType);
    case Kind::Slice:
      return sizeof(abi::SliceType);
    case Kind::Struct:
      return sizeof(abi::StructType);
    default:
      return sizeof(abi::Type);
    }
  }

  uint64_t listSize() {
    return (T->params().size() + T->results().size()) * sizeof(void *) +
           T->fields().size() * sizeof(abi::StructField) +
           (T->isInterface() ? T->methods().size() : 0) * sizeof(abi::Imethod);
  }

  Constant *inside(uint64_t Offset) {
    return ConstantExpr::getGetElementPtr(
        llvm::Type::getInt8Ty(U.Context), G,
        llvm::ConstantInt::get(llvm::Type::getInt64Ty(U.Context), Offset));
  }

  /// The address of whatever goes in the tail next.
  Constant *next() { return inside(HeadSize + Tail.size()); }

  Constant *name(StringRef Text, unsigned Flags = 0, StringRef Tag = "",
                 Constant *Package = nullptr) {
    Constant *Address = next();
    std::string Bytes;
    llvm::raw_string_ostream OS(Bytes);
    OS << char(Flags | (Tag.empty() ? 0 : abi::HasTag) |
               (Package ? abi::HasPkgPath : 0));
    llvm::encodeULEB128(Text.size(), OS);
    OS << Text;
    if (!Tag.empty()) {
      llvm::encodeULEB128(Tag.size(), OS);
      OS << Tag;
    }
    Tail.bytes(Bytes);
    if (Package)
      Tail.offset(Package);
    return Address;
  }

  Constant *pathOf(const check::Package *Package) {
    if (!Package)
      return nullptr;
    Constant *&Path = Paths[Package];
    return Path ? Path : Path = name(Package->Path);
  }

  /// T, or what T points at if that is all that its name says.
  GoType *base() { return T->is(Kind::Pointer) && !T->named() ? T->elem() : T; }

  /// The package that the type's unexported methods are taken to be from.
  const check::Package *home() {
    if (base()->named())
      return base()->named()->Obj->Pkg;
    return T == U.Types.unsafePointer() ? &U.Types.Checked.unsafePackage()
                                        : nullptr;
  }

  Constant *methodName(check::Func *Method) {
    if (Method->isExported())
      return name(Method->Name, abi::IsExported);
    return name(Method->Name, 0, "",
                Method->Pkg == home() ? nullptr : pathOf(Method->Pkg));
  }

  Constant *mask() {
    if (!T->pointerBytes() || T->pointerBytes() > abi::MaxMaskedBytes)
      return nullptr;
    Constant *Address = next();
    llvm::BitVector Mask = T->pointerMask();
    Tail.add(llvm::ConstantDataArray::get(U.Context, Mask.getData()));
    return Address;
  }

  void common(unsigned Flags, Kind K, Constant *Equal) {
    if (T->pointerBytes() > abi::MaxMaskedBytes)
      Flags |= abi::HasMaskOnDemand;
    Head.number<uint64_t>(T->size());
    Head.number<uint64_t>(T->pointerBytes());
    Head.number<uint32_t>(K == Kind::Invalid ? 0 : hashOf(T));
    Head.number<uint8_t>(Flags);
    Head.number<uint8_t>(T->align().value());
    Head.number<uint8_t>(T->align().value());
    Head.number<uint8_t>(uint8_t(K));
    Head.pointer(Equal);
    Head.pointer(mask());
  }

  /// reflect can make a pointer type when it needs one, but not its methods.
  Constant *pointerToThis() {
    if (!T->named() && !T->is(Kind::Struct))
      return nullptr;
    GoType *Pointer = U.Types.pointerTo(T);
    return check::methodSet(Pointer->source()).empty() ? nullptr
                                                       : descriptor(U, Pointer);
  }

  void listHeader(const check::Package *Package, uint64_t Count) {
    Head.pointer(pathOf(Package));
    Head.pointer(inside(ListOffset));
    Head.number<int64_t>(Count);
    Head.number<int64_t>(Count);
  }

  void kindFields() {
    if (T->is(Kind::Map))
      return mapFields();
    if (T->elem() && !T->is(Kind::String))
      Head.pointer(descriptor(U, T->elem()));
    if (T->is(Kind::Array)) {
      Head.pointer(descriptor(U, U.Types.sliceOf(T->elem())));
      Head.number<uint64_t>(T->length());
    } else if (T->is(Kind::Chan)) {
      Head.number<abi::ChanDir>(
          unsigned(check::under<check::Chan>(T->source())->Dir));
    } else if (T->is(Kind::Func)) {
      Head.number<uint16_t>(T->params().size());
      Head.number<uint16_t>(T->results().size() |
                            (T->isVariadic() ? abi::FuncType::Variadic : 0));
      Head.number<uint32_t>(0);
    } else if (T->is(Kind::Interface)) {
      listHeader(home(), T->methods().size());
    } else if (T->is(Kind::Struct)) {
      const auto *Hidden = llvm::find_if(
          T->fields(), [](auto &Field) { return !Field.Decl->isExported(); });
      listHeader(Hidden == T->fields().end() ? nullptr : Hidden->Decl->Pkg,
                 T->fields().size());
    }
  }

  void mapFields() {
    GoType *Bucket = bucketType(U.Types, T);
    Head.pointer(descriptor(U, T->key()));
    Head.pointer(descriptor(U, T->elem()));
    Head.pointer(bareDescriptor(U, Bucket));
    Head.pointer(U.funcValue(hashFunction(U, T->key())));
    Head.number<uint64_t>(Bucket->size());
    Head.number<uint64_t>(0);
    Head.number<uint64_t>(mapFlags(T) & abi::IndirectKey ? sizeof(void *)
                                                         : T->key()->size());
    Head.number<uint64_t>(mapFlags(T));
  }

  void uncommon() {
    Head.offset(pathOf(home()));
    Head.number<uint16_t>(Methods.size());
    Head.number<uint16_t>(llvm::count_if(
        Methods, [](const check::Member &M) { return M.Obj->isExported(); }));
    Head.number<uint32_t>(sizeof(abi::UncommonType) + listSize());
    Head.number<uint32_t>(0);
  }

  void list() {
    for (ArrayRef<GoType *> Parts : {T->params(), T->results()})
      for (GoType *Part : Parts)
        Head.pointer(descriptor(U, Part));
    for (const GoType::Field &Field : T->fields()) {
      unsigned Flags = (Field.Decl->isExported() ? abi::IsExported : 0) |
                       (Field.Decl->IsEmbedded ? abi::IsEmbedded : 0);
      Head.pointer(name(Field.Decl->Name, Flags, Field.Decl->Tag));
      Head.pointer(descriptor(U, Field.Type));
      Head.number<uint64_t>(Field.Offset);
    }
    if (T->isInterface())
      for (check::Func *Method : T->methods())
        methodHeader(Method);
  }

  void methodHeader(check::Func *Method) {
    Head.offset(methodName(Method));
    Head.offset(descriptor(U, U.Types.get(Method->type())));
  }

  void method(check::Func *Method) {
    noteMethodSlot(U, G, Head.size(), Method);
    methodHeader(Method);
    Head.offset(interfaceMethodCode(U, T, Method));
    Head.offset(methodCode(U, T, Method));
  }

  Unit &U;
  GoType *T;
  GlobalVariable *G;
  Record Head, Tail;
  uint64_t ListOffset = 0, HeadSize = 0;
  std::vector<check::Member> Methods;
  llvm::SmallDenseMap<const check::Package *, Constant *> Paths;
};

} // namespace

/// The path of the package that emits T's descriptor, if there is one.
static std::optional<StringRef> ownerOf(GoType *T) {
  check::Type *Base = T->source();
  if (auto *Pointer = dyn_cast<check::Pointer>(Base))
    Base = check::unalias(Pointer->Elem);
  auto *Named = dyn_cast<check::Named>(Base);
  if (isa<check::Basic>(Base) || (Named && !Named->Obj->Pkg))
    return "runtime";
  if (Named && Named->Obj->isPackageLevel() && Named->TypeArgs.empty())
    return Named->Obj->Pkg->Path;
  return std::nullopt;
}

/// The constant called Symbol, which Define is to fill in if it is new here.
static Constant *
constant(Unit &U, const llvm::Twine &Symbol,
         llvm::unique_function<void(GlobalVariable *)> Define) {
  std::string Name = Symbol.str();
  if (GlobalVariable *Known = U.Module.getNamedGlobal(Name))
    return Known;
  GlobalVariable *G = U.external(Name, /*IsConstant=*/true);
  U.later([G, Define = std::move(Define)]() mutable { Define(G); });
  return G;
}

Constant *lower::descriptor(Unit &U, GoType *T) {
  return constant(U, "type:" + T->symbol(), [&U, T](GlobalVariable *G) {
    std::optional<StringRef> Owner = ownerOf(T);
    // Told its size, LLVM knows that a descriptor's address is no other's.
    if (Owner && *Owner != U.Package.Path) {
      G->replaceInitializer(Constant::getNullValue(llvm::ArrayType::get(
          llvm::Type::getInt8Ty(U.Context), sizeof(abi::Type))));
      return G->setInitializer(nullptr);
    }
    DescriptorWriter(U, T, G).write();
    if (!Owner)
      U.linkOnce(G);
    // reflect must find these, or it would make a second descriptor.
    if (!T->named() && !isa<check::Basic, check::Interface>(T->source()))
      U.enlist(G, abi::TypeLinksSection);
  });
}

Constant *lower::bareDescriptor(Unit &U, GoType *T) {
  if (T->pointerBytes() > abi::MaxMaskedBytes)
    return descriptor(U, T); // The collector will need to see its parts.
  std::string Shape =
      llvm::utostr(T->size()) + "." + llvm::utostr(T->align().value());
  llvm::BitVector Mask = T->pointerMask();
  if (!Mask.empty())
    for (uint64_t Bits : Mask.getData())
      Shape += "." + llvm::utohexstr(Bits);
  return constant(U, "type:.shape." + Shape, [&U, T](GlobalVariable *G) {
    DescriptorWriter(U, T, G).writeBare();
    U.linkOnce(G);
  });
}

Constant *lower::interfaceTab(Unit &U, GoType *Interface, GoType *T) {
  if (Interface->isEmptyInterface())
    return descriptor(U, T);
  auto Define = [&U, Interface, T](GlobalVariable *G) {
    Record Tab(U);
    Tab.pointer(descriptor(U, Interface));
    Tab.pointer(descriptor(U, T));
    Tab.number<uint64_t>(hashOf(T));
    for (check::Func *Method : Interface->methods())
      Tab.pointer(interfaceMethodCode(U, T, Method));
    Tab.define(G);
    U.linkOnce(G);
    U.enlist(G, abi::ITabLinksSection);
  };
  return constant(U, "go:itab." + T->symbol() + "," + Interface->symbol(),
                  Define);
}

void lower::emitOwnDescriptors(Unit &U) {
  auto Emit = [&](check::Type *Own) {
    GoType *T = U.Types.get(Own);
    descriptor(U, T);
    descriptor(U, U.Types.pointerTo(T));
  };
  for (check::Object *Obj : U.Package.Objects) {
    if (!isa<check::TypeName>(Obj) || Obj->isBlank())
      continue;
    auto *Named = dyn_cast<check::Named>(Obj->type());
    if (!Named || Named->Obj != Obj || Named->isGeneric())
      continue;
    U.Types.InHand = Obj->At;
    auto *Interface = check::under<check::Interface>(Named);
    if (!Interface || Interface->typeSet().isMethodSet())
      Emit(Named);
  }
  if (U.Package.Path != "runtime")
    return;
  using check::BasicKind;
  for (BasicKind Which :
       llvm::enum_seq_inclusive(BasicKind::Bool, BasicKind::UnsafePointer,
                                llvm::force_iteration_on_noniterable_enum))
    Emit(check::basic(Which));
  Emit(U.Types.Checked.errorType());
}
