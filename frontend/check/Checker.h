//===- Checker.h - Type-check packages ------------------------------------===//
// Hello world imports some sixty packages and depends on a few dozen of their
// declarations. So only the packages named to check() are checked whole. Any
// other is parsed when a name from it is first used, a declaration is resolved
// when it is first used, and a body waits for ensureBody().
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_CHECKER_H
#define GLASSGO_FRONTEND_CHECK_CHECKER_H

#include "frontend/check/Info.h"
#include "frontend/check/Relations.h"
#include "frontend/check/TypeContext.h"
#include <memory>

namespace glassgo::check {

class Program;

class Checker {
public:
  explicit Checker(syntax::Diagnostics &Diags);
  ~Checker();

  /// Checks all of a package, once. Null if there have been errors, in it or
  /// anywhere else. Check the user's packages in the order of the loader.
  /// Syntax errors do not stop it, but what it then reports may be their echo.
  Package *check(packages::Package &Source);
  /// Checks the body of F's origin, unless that has been done. False if there
  /// have been errors.
  bool ensureBody(Func *F);

  const Info &info() const;
  TypeContext &types();

private:
  std::unique_ptr<Program> Self;
};

/// Whether print takes a T. If not, reports that at the call, with T's Name.
/// Lowering asks too, since a type argument may be to blame.
bool checkPrintable(syntax::Diagnostics &Diags, const syntax::CallExpr *Call,
                    Type *T, llvm::function_ref<std::string()> Name);

} // namespace glassgo::check

#endif
