//===- Unit.h - The module being built, and its symbols -------------------===//
// Code asks here for the functions, variables and constants that it refers to.
// What no package owns, such as a generic instance or a wrapper, is declared on
// first use and defined later from a queue, so lowering never nests deeply.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_UNIT_H
#define GLASSGO_FRONTEND_LOWER_UNIT_H

#include "frontend/lower/CallLayout.h"
#include "frontend/lower/DebugInfo.h"
#include "frontend/lower/Entries.h"
#include "llvm/ADT/FunctionExtras.h"
#include <deque>

namespace glassgo::lower {

class Emitter;

class Unit {
public:
  Unit(check::Checker &Checker, check::Package &Package, const Options &Opts,
       llvm::Module &Module);

  /// A declared function or method, or an instance of one.
  llvm::Function *function(check::Func *F,
                           ArrayRef<check::Type *> TypeArgs = {});
  /// A declaration, until an Emitter gives it a body.
  llvm::Function *declare(const llvm::Twine &Symbol, const CallLayout &Layout,
                          bool HasContext = false);
  /// A link-once function that no source code stands behind.
  llvm::Function *generate(const llvm::Twine &Symbol, const CallLayout &Layout,
                           llvm::unique_function<void(Emitter &)> Body,
                           bool HasContext = false);
  llvm::FunctionCallee runtime(const Entry &E);
  /// The func value of a function that captures nothing.
  llvm::Constant *funcValue(llvm::Function *F);

  /// The address of a package-level variable.
  llvm::Constant *variable(check::Var *V);
  /// Memory for what a package-level variable's initial value points at.
  llvm::Constant *anonymousVariable(GoType *T, llvm::Constant *Initial);
  /// A variable of the runtime, or a constant of another package.
  llvm::GlobalVariable *external(StringRef Symbol, bool IsConstant = false);
  llvm::Constant *zerobase();

  llvm::Constant *readOnly(llvm::Constant *Data, llvm::Align Align);
  /// The bytes of a string: null if there are none.
  llvm::Constant *text(StringRef Bytes);

  /// Lets the linker keep one of all the copies of G.
  void linkOnce(llvm::GlobalObject *G);
  /// Lists G in a section for the runtime, if the linker keeps G.
  void enlist(llvm::GlobalVariable *G, StringRef Section);

  void later(llvm::unique_function<void()> Job) {
    Queue.push_back({std::move(Job), Types.InHand, InstanceDepth});
  }
  /// Defines all that has been asked for. False after errors.
  bool finish();

  check::Checker &Checker;
  const check::Info &Info;
  check::Package &Package;
  syntax::Diagnostics &Diags;
  const Options &Opts;
  llvm::Module &Module;
  llvm::LLVMContext &Context;
  TypeTable Types;
  DebugInfo Debug;

private:
  void noteLinkname(const check::Object *Obj, StringRef Symbol);

  struct Pending {
    llvm::unique_function<void()> Job;
    syntax::Pos InHand;
    unsigned InstanceDepth;
  };
  std::deque<Pending> Queue;
  unsigned InstanceDepth = 0; ///< Of instances that each asked for the next.
  llvm::DenseMap<check::Func *, unsigned> InstanceCounts;
  llvm::DenseMap<check::Object *, llvm::Constant *> Objects;
  llvm::DenseMap<const Entry *, llvm::FunctionCallee> Entries;
  llvm::DenseMap<llvm::Constant *, llvm::GlobalVariable *> ReadOnly;
  std::vector<llvm::GlobalValue *> Listed;
  unsigned InitFunctions = 0, AnonymousVariables = 0;
};

/// Whether a function's code depends on type arguments.
bool isGeneric(check::Func *F);

} // namespace glassgo::lower

#endif
