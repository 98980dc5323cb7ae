//===- Types.cpp - Read names and methods out of type descriptors ---------===//

#include "runtime/builtin/Types.h"
#include "runtime/memory/Heap.h"
#include "runtime/sched/Lock.h"
#include <algorithm>

namespace glassgo::rt {

const char ZeroVal[ZeroValSize] = {};

constexpr std::array<uint64_t, 256> SmallInts = [] {
  std::array<uint64_t, 256> Table;
  for (uint64_t I = 0; I < Table.size(); ++I)
    Table[I] = I;
  return Table;
}();

static std::string_view readText(const uint8_t *&P) {
  uint64_t Length = readVarint(P);
  P += Length;
  return {reinterpret_cast<const char *>(P - Length), Length};
}

std::string_view textOf(Name N) { return N ? readText(++N) : ""; }

std::string_view packageOf(Name N, Name Default) {
  uint8_t Flags = *N++;
  if (!(Flags & HasPkgPath))
    return textOf(Default);
  readText(N);
  if (Flags & HasTag)
    readText(N);
  return textOf(resolve<uint8_t>(load<Offset>(N)));
}

static uint64_t descriptorSize(Kind K) {
  switch (K) {
  case Kind::Array:
    return sizeof(ArrayType);
  case Kind::Chan:
    return sizeof(ChanType);
  case Kind::Func:
    return sizeof(FuncType);
  case Kind::Interface:
    return sizeof(InterfaceType);
  case Kind::Map:
    return sizeof(MapType);
  case Kind::Pointer:
    return sizeof(PtrType);
  case Kind::Slice:
    return sizeof(SliceType);
  case Kind::Struct:
    return sizeof(StructType);
  default:
    return sizeof(Type);
  }
}

const UncommonType *uncommonOf(const Type *T) {
  if (!(T->TFlag & HasUncommon))
    return nullptr;
  return reinterpret_cast<const UncommonType *>(
      reinterpret_cast<const char *>(T) + descriptorSize(T->Kind));
}

GO_DEFINE("runtime.typeString", String, typeString, const Type *T) {
  std::string_view Text = textOf(resolve<uint8_t>(T->Str));
  Text.remove_prefix(T->TFlag & HasExtraStar ? 1 : 0);
  return toString(Text);
}

GO_DEFINE("runtime.typePackage", String, typePackage, const Type *T) {
  Name Path = nullptr;
  if (const UncommonType *U = uncommonOf(T))
    Path = resolve<uint8_t>(U->PkgPath);
  else if (T->Kind == Kind::Struct)
    Path = static_cast<const StructType *>(T)->PkgPath;
  else if (T->Kind == Kind::Interface)
    Path = static_cast<const InterfaceType *>(T)->PkgPath;
  return toString(textOf(Path));
}

// What reflect makes at run time is on the heap, beyond the reach of 32 bits.
// The table that holds it grows by copying, so readers need no lock. Offset -1
// stays unused: to reflect it marks a method that the linker dropped.

static Lock RegistryLock;
static std::atomic<const void **> Registry;
static Offset Registered;
constexpr Offset FirstRegistered = -2;

const void *registeredAt(Offset At) { return Registry[FirstRegistered - At]; }

GO_DEFINE("reflect.addReflectOff", Offset, registerPointer, const void *P) {
  Guard Held(RegistryLock);
  if ((Registered & (Registered - 1)) == 0) {
    auto **Grown = allocateScanned<const void *>(2 * Registered + 1);
    std::copy_n(Registry.load(), Registered, Grown);
    Registry = Grown;
  }
  Registry[Registered] = P;
  return FirstRegistered - Registered++;
}

} // namespace glassgo::rt
