//===- Objects.h - What names stand for -----------------------------------===//
// An Object is one declared thing. Those of a package are created together,
// knowing only their names and declarations, and each is resolved when its
// type is first asked for. Objects live in the arena of a TypeContext.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_OBJECTS_H
#define GLASSGO_FRONTEND_CHECK_OBJECTS_H

#include "frontend/check/Constant.h"
#include "frontend/check/Types.h"
#include "frontend/packages/Package.h"
#include "llvm/ADT/DenseMap.h"

namespace glassgo::check {

struct Package;

struct Object {
  enum class Kind : uint8_t {
    Const,
    Var,
    TypeName,
    Func,
    Import,
    Builtin,
    Nil
  };
  /// What a declaration consists of.
  struct Identity {
    StringRef Name; ///< Empty for an unnamed parameter.
    Package *Pkg = nullptr;
    syntax::Pos At;
  };

  const StringRef Name;
  Package *const Pkg; ///< Null if predeclared.
  const syntax::Pos At;
  /// Set on package-level objects and methods.
  const syntax::Decl *Decl = nullptr;
  /// The directive that names this function or variable, if any.
  const syntax::Linkname *Linkname = nullptr;

  enum class Progress : uint8_t { Waiting, Underway, Done };
  /// How far the checker is with its declaration.
  Progress State = Progress::Done;

  Kind kind() const { return TheKind; }
  bool isBlank() const { return Name == "_"; }
  bool isExported() const { return syntax::isExported(Name); }
  bool isPackageLevel() const { return Decl; }
  /// Whether code in package From means this member by Spelling.
  bool isCalled(StringRef Spelling, const Package *From) const {
    return Name == Spelling && (Pkg == From || isExported());
  }

  Type *type() {
    if (!TheType)
      resolve();
    return TheType;
  }
  /// Null until it is resolved.
  Type *knownType() const { return TheType; }
  void setType(Type *T) { TheType = T; }

protected:
  Object(Kind K, Identity Id, Type *T)
      : Name(Id.Name), Pkg(Id.Pkg), At(Id.At), TheKind(K), TheType(T) {}

private:
  void resolve();

  Kind TheKind;
  Type *TheType;
};

template <Object::Kind K> struct ObjectOfKind : Object {
  explicit ObjectOfKind(Identity Id, Type *T = nullptr) : Object(K, Id, T) {}
  static bool classof(const Object *O) { return O->kind() == K; }
};

struct Const final : ObjectOfKind<Object::Kind::Const> {
  using ObjectOfKind::ObjectOfKind;
  Constant Value; ///< Set together with the type.
};

/// A variable, parameter, result or struct field.
struct Var final : ObjectOfKind<Object::Kind::Var> {
  using ObjectOfKind::ObjectOfKind;
  bool IsField = false;
  bool IsEmbedded = false;
  bool IsUsed = false;
  StringRef Tag;                       ///< A field's, unquoted.
  const char *Role = "local variable"; ///< As messages call it.
};

/// Its type is a Named, an Alias, a TypeParam or a Basic.
struct TypeName final : ObjectOfKind<Object::Kind::TypeName> {
  using ObjectOfKind::ObjectOfKind;
  /// For a type defined inside a function, a number from 1 that no other has
  /// in the package, whichever bodies are checked and in whatever order.
  unsigned Serial = 0;
  /// For such a type, the type parameters of the enclosing declaration.
  ArrayRef<TypeParam *> OuterParams;
  ArrayRef<Func *> Methods; ///< In source order, without the blank ones.
};

/// A function, a declared method or an interface's method.
struct Func final : ObjectOfKind<Object::Kind::Func> {
  using ObjectOfKind::ObjectOfKind;
  /// For a method of an instance, the generic method and that instance. The
  /// origin's RecvTypeParams correspond to the instance's TypeArgs.
  Func *Origin = this;
  Named *Instance = nullptr;
  bool HasPointerReceiver = false;

  Signature *signature() { return cast<Signature>(type()); }
  /// With the body and the pragmas. Null for an interface's method.
  const syntax::FuncDecl *declaration() const {
    return llvm::cast_or_null<syntax::FuncDecl>(Origin->Decl);
  }
};

/// The name under which a file imports a package.
struct Import final : ObjectOfKind<Object::Kind::Import> {
  using ObjectOfKind::ObjectOfKind;
  Package *Target = nullptr;
  const syntax::ImportDecl *Source = nullptr;
  bool IsUsed = false;
};

enum class BuiltinId : uint8_t {
  // clang-format off
  Append, Cap, Clear, Close, Complex, Copy, Delete, Imag, Len, Make, Max, Min,
  New, Panic, Print, Println, Real, Recover,
  // Package unsafe.
  Add, Alignof, Offsetof, Sizeof, Slice, SliceData, String, StringData,
  // clang-format on
};

struct Builtin final : ObjectOfKind<Object::Kind::Builtin> {
  using ObjectOfKind::ObjectOfKind;
  BuiltinId Id = BuiltinId::Append;
};

struct Nil final : ObjectOfKind<Object::Kind::Nil> {
  using ObjectOfKind::ObjectOfKind;
};

/// `var Vars... = Value` at package level. Blank variables are included.
struct Initializer {
  ArrayRef<Var *> Vars;
  const syntax::Expr *Value;
};

struct Package {
  TypeContext &Context;
  packages::Package *Source; ///< Null for `unsafe`.
  StringRef Path, Name;

  /// Its constants, types, variables, functions and methods in source order,
  /// with `init` functions and blank ones.
  std::vector<Object *> Objects;
  llvm::DenseMap<StringRef, Object *> Scope{0};
  /// In the order they run. Filled by Checker::check.
  std::vector<Initializer> Initializers;
};

} // namespace glassgo::check

#endif
