//===- Reporter.cpp - Put types and operands into messages ----------------===//

#include "frontend/check/Reporter.h"
#include "frontend/syntax/Printer.h"
#include "llvm/ADT/StringExtras.h"

namespace glassgo::check {

bool Reporter::allows(unsigned Minor) const {
  return !File || Pkg->Source->languageVersion(*File) >= Minor;
}

std::string Reporter::tooNew(StringRef Feature, unsigned Minor) const {
  static constexpr Diag<StringRef, int64_t, int64_t> SetByFile{
      "{0} requires go1.{1} or later (file declares //go:build go1.{2})"};
  static constexpr Diag<StringRef, int64_t, int64_t> SetByModule{
      "{0} requires go1.{1} or later (-lang was set to go1.{2}; check go.mod)"};
  return text(File->GoVersion ? SetByFile : SetByModule, Feature, Minor,
              Pkg->Source->languageVersion(*File));
}

void Reporter::report(Place At, std::string Message, std::string Hint) const {
  // A message about something invalid only echoes the error that made it so.
  StringRef Rest = StringRef(Message).drop_front();
  if (Diags->hasErrors() &&
      (Rest.contains("invalid type") || Rest.contains("invalid operand")))
    return;
  Diags->report(Blamed.isValid() ? Blamed : At.pos(), std::move(Message),
                std::move(Hint));
}

std::string Reporter::show(const Expr *E) const { return syntax::toString(E); }

std::string Reporter::show(const Object *Obj) const {
  return (Obj->Pkg == Pkg ? "" : Obj->Pkg->Name.str() + ".") + Obj->Name.str();
}

std::string Reporter::show(Purpose For) const {
  return For.Words.str() + (For.Subject ? show(For.Subject) : "");
}

std::string Reporter::show(const Cause &Why) const {
  return Why.Text.empty() ? "" : ": " + Why.Text;
}

StringRef kindName(Type *T) {
  T = underlying(T);
  switch (T->kind()) {
  case Type::Kind::Basic:
    return is(T, BasicKind::UnsafePointer) ? "Pointer" : cast<Basic>(T)->Name;
  case Type::Kind::Array:
    return "array";
  case Type::Kind::Slice:
    return "slice";
  case Type::Kind::Struct:
    return "struct";
  case Type::Kind::Pointer:
    return "pointer";
  case Type::Kind::Tuple:
    return "tuple";
  case Type::Kind::Signature:
    return "func";
  case Type::Kind::Interface:
    return "interface";
  case Type::Kind::Map:
    return "map";
  case Type::Kind::Chan:
    return "chan";
  case Type::Kind::Union:
    return "union";
  case Type::Kind::Named:
  case Type::Kind::Alias:
  case Type::Kind::TypeParam:
    break;
  }
  llvm_unreachable("not an underlying type");
}

static StringRef modeName(Mode Is) {
  switch (Is) {
  case Mode::Invalid:
    return "invalid operand";
  case Mode::NoValue:
    return "no value";
  case Mode::Builtin:
    return "built-in";
  case Mode::Type:
    return "type";
  case Mode::Constant:
    return "constant";
  case Mode::Nil:
    return "nil";
  case Mode::Variable:
    return "variable";
  case Mode::MapIndex:
    return "map index expression";
  case Mode::CommaOk:
    return "comma, ok expression";
  case Mode::Value:
    return "value";
  }
  llvm_unreachable("unknown mode");
}

/// " of struct type T", " of type P constrained by any".
static std::string typeClause(const Reporter &Words, Type *T) {
  if (!isValid(T))
    return " with invalid type";
  std::string Clause = isGenericType(T) ? " of generic " : " of ";
  auto *Param = as<TypeParam>(T);
  if (!Param && isa<Named, Alias>(T))
    Clause += kindName(T).str() + " ";
  Clause += "type " + Words.show(T);
  if (Param && Param->Constraint) {
    Clause += " constrained by " + Words.show(Param->Constraint);
    if (Param->typeSet().isEmpty())
      Clause += " with empty type set";
  }
  return Clause;
}

// x (variable of type int), 1 << 3 (untyped int constant 8)
std::string Reporter::show(const Operand &X) const {
  if (X.isNil())
    return isUntyped(X.T) ? "nil" : "nil (of type " + show(X.T) + ")";
  std::string Source = X.E ? show(X.E) : X.isConstant() ? show(X.Value) : "";
  std::string What = modeName(X.Is).str();
  if (X.isConstant() && show(X.Value) != Source)
    What += " " + show(X.Value);
  if (X.Is >= Mode::Constant)
    What =
        isUntyped(X.T) ? show(X.T) + " " + What : What + typeClause(*this, X.T);
  return Source.empty() ? What : Source + " (" + What + ")";
}

std::string counted(size_t Count, StringRef Noun) {
  return llvm::utostr(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

} // namespace glassgo::check
