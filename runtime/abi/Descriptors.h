//===- Descriptors.h - What a running program knows about its types -------===//
// These are the layouts of Go's internal/abi, so package reflect reads them
// unchanged. Types are compared by address: each has one descriptor.
//
// Programs are not position independent, so the 32-bit "offsets" of names,
// types and code are absolute addresses. Zero is none, and a negative value
// indexes the table of what reflect made at run time.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_RUNTIME_ABI_DESCRIPTORS_H
#define GLASSGO_RUNTIME_ABI_DESCRIPTORS_H

#include <cstddef>
#include <cstdint>

namespace glassgo::abi {

using Offset = int32_t;

/// What a func value points at. The captured values follow the code address.
struct FuncVal {
  void *fn;
};

enum class Kind : uint8_t {
  Invalid,
  Bool,
  Int,
  Int8,
  Int16,
  Int32,
  Int64,
  Uint,
  Uint8,
  Uint16,
  Uint32,
  Uint64,
  Uintptr,
  Float32,
  Float64,
  Complex64,
  Complex128,
  Array,
  Chan,
  Func,
  Interface,
  Map,
  Pointer,
  Slice,
  String,
  Struct,
  UnsafePointer,
};

enum TypeFlag : uint8_t {
  HasUncommon = 1,
  HasExtraStar = 2,
  IsNamed = 4,
  IsRegularMemory = 8, ///< Equality and hashing may treat it as bytes.
  HasMaskOnDemand = 16,
  IsDirectIface = 32, ///< An interface holds the value, not its address.
};

/// Above this many pointer bytes a type has HasMaskOnDemand, and no mask.
constexpr uint64_t MaxMaskedBytes = 128 << 10;

struct Type {
  uint64_t Size;
  uint64_t PtrBytes; ///< The prefix of a value that can hold pointers.
  uint32_t Hash;
  uint8_t TFlag;
  uint8_t Align;
  uint8_t FieldAlign;
  abi::Kind Kind;
  const FuncVal *Equal;  ///< func(p, q unsafe.Pointer) bool; null if none.
  const uint8_t *GCData; ///< A bit per word, padded to a whole word.
  Offset Str;
  Offset PtrToThis;
};
static_assert(sizeof(Type) == 48);

/// A name is these flags, a varint length and the text, then the tag in the
/// same form and the Offset of its package's path, where flagged.
enum NameFlag : uint8_t {
  IsExported = 1,
  HasTag = 2,
  HasPkgPath = 4,
  IsEmbedded = 8,
};
using Name = const uint8_t *;

template <class T> struct List {
  const T *Array;
  int64_t Len, Cap;
  const T *begin() const { return Array; }
  const T *end() const { return Array + Len; }
};

/// The code offsets are zero if the linker found that nothing can call them.
struct Method {
  Offset Name;
  Offset Mtyp; ///< The signature, without the receiver.
  Offset Ifn;  ///< Takes an interface's data word as its receiver.
  Offset Tfn;
};

/// Follows the kind's own fields when the type has HasUncommon.
struct UncommonType {
  Offset PkgPath;
  uint16_t Mcount;
  uint16_t Xcount; ///< The exported methods, which come first.
  uint32_t Moff;   ///< From here to the methods.
  uint32_t Unused;
};

struct ArrayType : Type {
  const Type *Elem;
  const Type *Slice;
  uint64_t Len;
};

enum ChanDir : int64_t { RecvDir = 1, SendDir = 2, BothDir = 3 };

struct ChanType : Type {
  const Type *Elem;
  ChanDir Dir;
};

/// The parameter and result types follow, after any UncommonType.
struct FuncType : Type {
  static constexpr uint16_t Variadic = 1 << 15; ///< Set in OutCount.
  uint16_t InCount;
  uint16_t OutCount;
};

struct Imethod {
  Offset Name;
  Offset Typ;
};

struct InterfaceType : Type {
  Name PkgPath;
  List<Imethod> Methods;
};

enum MapFlag : uint32_t {
  NeedKeyUpdate = 1,
  HashMightPanic = 2,
  IndirectKey = 4,
  IndirectElem = 8,
};

/// Go 1.26's MapType, whose group is our bucket.
struct MapType : Type {
  const Type *Key;
  const Type *Elem;
  const Type *Bucket;
  const FuncVal *Hasher; ///< func(key unsafe.Pointer, seed uintptr) uintptr
  uint64_t BucketSize;
  uint64_t SlotSize; ///< Serves Swiss tables only.
  uint64_t ElemOff;  ///< The room that a key takes in a bucket.
  uint32_t Flags;
};

struct PtrType : Type {
  const Type *Elem;
};

struct SliceType : Type {
  const Type *Elem;
};

struct StructField {
  abi::Name Name;
  const Type *Typ;
  uint64_t Offset;
};

struct StructType : Type {
  Name PkgPath;
  List<StructField> Fields;
};

struct ITab {
  const InterfaceType *Inter;
  const abi::Type *Type;
  uint32_t Hash;
  void *Fun[1]; ///< One for each of Inter's methods.
};

/// The linker gathers in these sections the Offset of every unnamed composite
/// type, and of every itab, that the program kept.
constexpr char TypeLinksSection[] = "go_typelinks";
constexpr char ITabLinksSection[] = "go_itablinks";

} // namespace glassgo::abi

#endif
