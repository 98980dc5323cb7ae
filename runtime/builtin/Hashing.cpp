//===- Hashing.cpp - Hash and compare values by their descriptors ---------===//
// The compiler writes a Hasher and an Equal for each type that it sees. These
// are the parts it calls, and the same rules again for the types that turn up
// only at run time: inside interfaces, and from reflect.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Hash.h"
#include "runtime/builtin/Panic.h"
#include "runtime/builtin/Types.h"
#include "runtime/sched/Goroutine.h"

namespace glassgo::rt {

GO_FUNC(panicUnhashable, "runtime.panicUnhashable", void(const Type *T));
GO_FUNC(panicUncomparable, "runtime.panicUncomparable", void(const Type *T));

uint64_t hashLongBytes(const char *P, uint64_t Size, uint64_t Seed) {
  // Two lanes, so that one's multiplication runs while the other's finishes.
  uint64_t Mask = (Seed + 1) * HashFactor;
  uint64_t Even = Seed ^ HashOffset, Odd = Seed ^ HashFactor;
  auto Absorb = [Mask](uint64_t &Lane, const char *At) {
    Lane =
        foldedProduct(load<uint64_t>(At) ^ Lane, load<uint64_t>(At + 8) ^ Mask);
  };
  const char *End = P + Size;
  for (; End - P > 32; P += 32) {
    Absorb(Even, P);
    Absorb(Odd, P + 16);
  }
  Absorb(Even, Size > 32 ? End - 32 : P);
  Absorb(Odd, End - 16);
  return stir(Even ^ Odd ^ Size);
}

uint64_t rt::hashString(const void *P, uint64_t Seed) {
  String S = load<String>(P);
  return hashBytes(S.str, S.len, Seed);
}

/// Both zeros are one key. No NaN equals another, so they may as well spread.
static uint64_t hashFloat(double Value, uint64_t Seed) {
  if (Value != Value)
    return cheapRandom();
  return hashWord(Value == 0 ? 0 : load<uint64_t>(&Value), Seed);
}

uint64_t rt::hashFloat32(const void *P, uint64_t Seed) {
  return hashFloat(load<float>(P), Seed);
}
uint64_t rt::hashFloat64(const void *P, uint64_t Seed) {
  return hashFloat(load<double>(P), Seed);
}
uint64_t rt::hashComplex64(const void *P, uint64_t Seed) {
  return hashFloat32(static_cast<const float *>(P) + 1, hashFloat32(P, Seed));
}
uint64_t rt::hashComplex128(const void *P, uint64_t Seed) {
  return hashFloat64(static_cast<const double *>(P) + 1, hashFloat64(P, Seed));
}

static uint64_t hashBoxed(const Type *T, void *const &Data, uint64_t Seed) {
  if (!T)
    return hashWord(0, Seed);
  if (!T->Equal)
    panicUnhashable(T);
  return hashValue(T, T->TFlag & IsDirectIface ? &Data : Data, Seed + T->Hash);
}

uint64_t rt::hashEface(const void *P, uint64_t Seed) {
  auto *Value = static_cast<const Eface *>(P);
  return hashBoxed(Value->_type, Value->data, Seed);
}
uint64_t rt::hashIface(const void *P, uint64_t Seed) {
  auto *Value = static_cast<const Iface *>(P);
  return hashBoxed(Value->tab ? Value->tab->Type : nullptr, Value->data, Seed);
}

uint64_t hashValue(const Type *T, const void *P, uint64_t Seed) {
  auto *Bytes = static_cast<const char *>(P);
  if (T->TFlag & IsRegularMemory) {
    if (T->Size == 8)
      return hash64(P, Seed);
    return T->Size == 4 ? hash32(P, Seed) : hashBytes(Bytes, T->Size, Seed);
  }
  switch (T->Kind) {
  case Kind::String:
    return hashString(P, Seed);
  case Kind::Float32:
    return hashFloat32(P, Seed);
  case Kind::Float64:
    return hashFloat64(P, Seed);
  case Kind::Complex64:
    return hashComplex64(P, Seed);
  case Kind::Complex128:
    return hashComplex128(P, Seed);
  case Kind::Interface:
    return static_cast<const InterfaceType *>(T)->Methods.Len
               ? hashIface(P, Seed)
               : hashEface(P, Seed);
  case Kind::Array: {
    auto *Array = static_cast<const ArrayType *>(T);
    for (uint64_t I = 0; I < Array->Len; ++I)
      Seed = hashValue(Array->Elem, Bytes + I * Array->Elem->Size, Seed);
    return Seed;
  }
  case Kind::Struct:
    for (const StructField &Field : static_cast<const StructType *>(T)->Fields)
      if (textOf(Field.Name) != "_")
        Seed = hashValue(Field.Typ, Bytes + Field.Offset, Seed);
    return Seed;
  default:
    panicUnhashable(T);
    std::unreachable();
  }
}

bool rt::equalEface(const Type *T, void *X, void *Y) {
  if (!T)
    return true;
  if (!T->Equal)
    panicUncomparable(T);
  return T->TFlag & IsDirectIface ? X == Y : callFunc<bool>(T->Equal, X, Y);
}

bool rt::equalIface(const ITab *Tab, void *X, void *Y) {
  return !Tab || equalEface(Tab->Type, X, Y);
}

} // namespace glassgo::rt
