//===- Types.h - Go's types as plain data ---------------------------------===//
// Types live in the arena of a TypeContext and are not interned: compare them
// with identical(), or take TypeContext::canonical() for a map key.
//
// A program uses little of the packages it imports, so whatever hangs off a
// name (a defined type's underlying type, an interface's type set) is worked
// out when first asked for. Callers never see the difference.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_TYPES_H
#define GLASSGO_FRONTEND_CHECK_TYPES_H

#include "frontend/syntax/Source.h"
#include <cstdint>

namespace glassgo::check {

class TypeContext;
struct Func;
struct TypeName;
struct TypeParam;
struct Var;

struct Type {
  enum class Kind : uint8_t {
    Basic,
    Array,
    Slice,
    Struct,
    Pointer,
    Tuple,
    Signature,
    Interface,
    Map,
    Chan,
    Named,
    Alias,
    TypeParam,
    Union,
  };
  Kind kind() const { return TheKind; }

protected:
  constexpr explicit Type(Kind K) : TheKind(K) {}

private:
  Kind TheKind;
};

/// Gives a kind of type its constructor and its support for dyn_cast.
template <Type::Kind K> struct TypeOfKind : Type {
  constexpr TypeOfKind() : Type(K) {}
  static bool classof(const Type *T) { return T->kind() == K; }
};

/// From Bool to Complex128 the values are those of reflect.Kind.
enum class BasicKind : uint8_t {
  Invalid, ///< Of whatever has been reported as wrong already.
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
  String,
  UnsafePointer,
  UntypedBool,
  UntypedInt,
  UntypedRune,
  UntypedFloat,
  UntypedComplex,
  UntypedString,
  UntypedNil,
};

/// Classes of basic types, as a bit set.
enum Traits : unsigned {
  Boolean = 1,
  Signed = 2,
  Unsigned = 4,
  Floating = 8,
  Complex = 16,
  Text = 32,
  Untyped = 64,
  Integer = Signed | Unsigned,
  Numeric = Integer | Floating | Complex,
  Ordered = Integer | Floating | Text,
  ConstantType = Boolean | Numeric | Text,
};

struct Basic final : TypeOfKind<Type::Kind::Basic> {
  BasicKind Which;
  unsigned Is;    ///< Its Traits.
  unsigned Size;  ///< In bytes; 0 if untyped.
  StringRef Name; ///< As the program spelled it: "byte" or "uint8".
  constexpr Basic(BasicKind Which, unsigned Is, unsigned Size, StringRef Name)
      : Which(Which), Is(Is), Size(Size), Name(Name) {}
};

Basic *basic(BasicKind Which);
/// Identical to uint8 and int32, but with their own names for messages.
Basic *byteType();
Basic *runeType();

struct Array final : TypeOfKind<Type::Kind::Array> {
  Type *Elem;
  int64_t Len; ///< Negative after an error.
  Array(Type *Elem, int64_t Len) : Elem(Elem), Len(Len) {}
};

struct Slice final : TypeOfKind<Type::Kind::Slice> {
  Type *Elem;
  explicit Slice(Type *Elem) : Elem(Elem) {}
};

struct Pointer final : TypeOfKind<Type::Kind::Pointer> {
  Type *Elem;
  explicit Pointer(Type *Elem) : Elem(Elem) {}
};

struct Map final : TypeOfKind<Type::Kind::Map> {
  Type *Key, *Elem;
  Map(Type *Key, Type *Elem) : Key(Key), Elem(Elem) {}
};

/// The values are those of reflect.ChanDir.
enum class ChanDir : uint8_t { Recv = 1, Send = 2, Both = 3 };

struct Chan final : TypeOfKind<Type::Kind::Chan> {
  Type *Elem;
  ChanDir Dir;
  Chan(Type *Elem, ChanDir Dir) : Elem(Elem), Dir(Dir) {}
};

struct Struct final : TypeOfKind<Type::Kind::Struct> {
  ArrayRef<Var *> Fields;
  explicit Struct(ArrayRef<Var *> Fields) : Fields(Fields) {}
};

/// The type of a call with no result or several.
struct Tuple final : TypeOfKind<Type::Kind::Tuple> {
  ArrayRef<Type *> Elems;
  ArrayRef<Var *> Results; ///< For their names in messages; may be empty.
  explicit Tuple(ArrayRef<Type *> Elems, ArrayRef<Var *> Results = {})
      : Elems(Elems), Results(Results) {}
};

/// In the signature of a declared function or a literal, the variables are the
/// ones that the body refers to. Identity ignores Recv and RecvTypeParams.
struct Signature final : TypeOfKind<Type::Kind::Signature> {
  Var *Recv = nullptr; ///< Null for an interface's methods.
  ArrayRef<Var *> Params, Results;
  bool Variadic = false; ///< The last parameter has a slice type then.
  ArrayRef<TypeParam *> TypeParams, RecvTypeParams;
  Signature() = default;
  Signature(ArrayRef<Var *> Params, ArrayRef<Var *> Results, bool Variadic)
      : Params(Params), Results(Results), Variadic(Variadic) {}
};

/// T, or with Tilde every type whose underlying type is T.
struct Term {
  Type *T;
  bool Tilde;
  friend bool operator==(Term, Term) = default;
};

struct Union final : TypeOfKind<Type::Kind::Union> {
  ArrayRef<Term> Terms;
  explicit Union(ArrayRef<Term> Terms) : Terms(Terms) {}
};

/// The types that implement an interface.
struct TypeSet {
  ArrayRef<Func *> Methods; ///< Embedded ones included, in itab order.
  bool Restricted = false;  ///< Whether only the types of Terms belong.
  bool Comparable = false;  ///< Whether only comparable types belong.
  ArrayRef<Term> Terms;     ///< Disjoint.

  bool isEmpty() const { return Restricted && Terms.empty(); }
  /// Whether the interface can be the type of a value, not only a constraint.
  bool isMethodSet() const { return !Restricted && !Comparable; }
  bool isAll() const { return isMethodSet() && Methods.empty(); }
};

struct Interface final : TypeOfKind<Type::Kind::Interface> {
  TypeContext &Context;
  ArrayRef<Func *> Declared;
  ArrayRef<Type *> Embedded;
  bool Implicit = false;     ///< Written as a bare constraint: [T ~int].
  bool IsComparable = false; ///< The predeclared one.
  explicit Interface(TypeContext &Context) : Context(Context) {}

  const TypeSet &typeSet();
  ArrayRef<Func *> methods() { return typeSet().Methods; }

private:
  const TypeSet *Set = nullptr;
};

/// A defined type, or an instance of one. A type declared inside generic code
/// has an instance for each list of the enclosing function's type arguments.
struct Named final : TypeOfKind<Type::Kind::Named> {
  TypeContext &Context;
  TypeName *Obj;
  Named *Origin = this;
  ArrayRef<TypeParam *> TypeParams; ///< Set on the origin only.
  ArrayRef<Type *> TypeArgs;
  /// For Obj->OuterParams. On the origin, those parameters themselves.
  ArrayRef<Type *> OuterArgs;
  /// On the origin, the right-hand side. Null while that is being checked.
  Type *Definition = nullptr;
  Named(TypeContext &Context, TypeName *Obj) : Context(Context), Obj(Obj) {}

  /// Whether it still needs type arguments.
  bool isGeneric() const { return !TypeParams.empty(); }
  Type *underlying();
  /// The methods declared with this receiver, in source order.
  ArrayRef<Func *> methods();

private:
  Type *Underlying = nullptr;
  bool IsUnfolding = false;
  ArrayRef<Func *> InstanceMethods;
};

/// Another name for a type, kept so that messages use the program's words.
struct Alias final : TypeOfKind<Type::Kind::Alias> {
  TypeName *Obj;
  ArrayRef<TypeParam *> TypeParams;
  ArrayRef<Type *> TypeArgs;
  Type *Target = nullptr; ///< Filled late: use unalias().
  explicit Alias(TypeName *Obj) : Obj(Obj) {}
};

struct TypeParam final : TypeOfKind<Type::Kind::TypeParam> {
  TypeContext &Context;
  TypeName *Obj;
  unsigned Index;
  Type *Constraint = nullptr;
  TypeParam(TypeContext &Context, TypeName *Obj, unsigned Index)
      : Context(Context), Obj(Obj), Index(Index) {}

  /// The interface that underlies the constraint.
  Interface *bound();
  const TypeSet &typeSet() { return bound()->typeSet(); }
};

/// An Alias only while that alias is being declared.
Type *unalias(Type *T);
/// Never a Named or an Alias. For a type parameter, its constraint interface.
Type *underlying(Type *T);
/// The underlying type, or for a type parameter the one that all its types
/// share. Null if there is none.
Type *coreType(Type *T);

/// T as a K, looking through aliases, or null.
template <typename K> K *as(Type *T) { return dyn_cast<K>(unalias(T)); }
/// T's underlying type as a K, or null.
template <typename K> K *under(Type *T) { return dyn_cast<K>(underlying(T)); }
/// T's core type as a K, or null.
template <typename K> K *core(Type *T) {
  return dyn_cast_or_null<K>(coreType(T));
}

/// Whether T's underlying type is basic and has one of the Traits.
bool is(Type *T, unsigned Traits);
bool is(Type *T, BasicKind Which);
inline bool isValid(Type *T) { return unalias(T) != basic(BasicKind::Invalid); }
inline bool isTypeParam(Type *T) { return as<TypeParam>(T); }
/// False for a type parameter.
inline bool isInterface(Type *T) {
  return !isTypeParam(T) && under<Interface>(T);
}
inline bool isUntyped(Type *T) {
  auto *B = dyn_cast<Basic>(T);
  return B && (B->Is & Untyped);
}
/// The type that an untyped value takes where nothing else decides.
Type *defaultType(Type *T);

} // namespace glassgo::check

#endif
