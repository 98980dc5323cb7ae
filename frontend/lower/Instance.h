//===- Instance.h - A declaration, read with its type arguments -----------===//
// Generic code is checked once and compiled for each list of type arguments.
// Lowering asks here for every type, so it never meets a type parameter.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_INSTANCE_H
#define GLASSGO_FRONTEND_LOWER_INSTANCE_H

#include "frontend/lower/Unit.h"

namespace glassgo::lower {

class Instance {
public:
  Instance(Unit &U, const check::Package &Package, check::Substitution With)
      : U(U), Info(U.Info), Package(Package), With(With) {}

  GoType *typeOf(check::Type *Generic) {
    if (With.Params.empty())
      return U.Types.get(Generic);
    GoType *&Known = Substituted[Generic];
    return Known
               ? Known
               : Known = U.Types.get(U.Types.Checked.substitute(Generic, With));
  }
  GoType *typeOf(const syntax::Expr *E) { return typeOf(Info.typeOf(E)); }
  GoType *typeOf(check::Var *V) { return typeOf(V->type()); }

  /// What `x` or `pkg.x` refers to. Null for any other expression.
  check::Object *objectOf(const syntax::Expr *E) const {
    const syntax::Name *N = nameOf(E);
    return N ? Info.objectOf(N) : nullptr;
  }
  const syntax::Name *nameOf(const syntax::Expr *E) const {
    E = syntax::unparen(E);
    auto *Selector = dyn_cast<syntax::SelectorExpr>(E);
    return Selector && !Info.Selections.contains(Selector)
               ? Selector->Member
               : dyn_cast<syntax::Name>(E);
  }

  /// The call, if E is a conversion.
  const syntax::CallExpr *asConversion(const syntax::Expr *E) const {
    auto *Call = dyn_cast<syntax::CallExpr>(syntax::unparen(E));
    return Call && Info.of(Call->Callee).Is == check::Mode::Type ? Call
                                                                 : nullptr;
  }

  /// The call, if E calls that built-in function.
  const syntax::CallExpr *asBuiltinCall(const syntax::Expr *E,
                                        check::BuiltinId Id) const {
    auto *Call = dyn_cast<syntax::CallExpr>(syntax::unparen(E));
    auto *Builtin =
        Call ? dyn_cast_or_null<check::Builtin>(objectOf(Call->Callee))
             : nullptr;
    return Builtin && Builtin->Id == Id ? Call : nullptr;
  }

  /// Whether each iteration of this loop has its own variables, as from
  /// Go 1.22.
  bool hasFreshVariables(const syntax::Stmt *Loop) const {
    for (const syntax::File *File : Package.Source->files())
      if (File->Source->contains(Loop->pos()))
        return Package.Source->languageVersion(*File) >= 22;
    llvm_unreachable("the loop is in none of its package's files");
  }

  Unit &U;
  const check::Info &Info;

private:
  const check::Package &Package;
  check::Substitution With;
  llvm::DenseMap<check::Type *, GoType *> Substituted;
};

} // namespace glassgo::lower

#endif
