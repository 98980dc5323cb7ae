//===- Program.h - The packages being checked, and the order of work ------===//
// Declarations may refer to each other in any order, so each is checked when it
// is first mentioned, in the middle of whichever mentions it. The declarations
// under way form a stack, and meeting one of them again is a cycle. Whatever
// would have to look inside an unfinished type waits in a queue instead.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_PROGRAM_H
#define GLASSGO_FRONTEND_CHECK_PROGRAM_H

#include "frontend/check/Reporter.h"
#include "frontend/check/TypeContext.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace glassgo::check {

struct Unit;

/// A declaration on the way round a cycle. A generic type is placed where it
/// is instantiated.
struct CycleStep {
  Object *Obj;
  Pos At;
  CycleStep(Object *Obj) : Obj(Obj), At(Obj->At) {}
  CycleStep(Object *Obj, Pos At) : Obj(Obj), At(At) {}
};

struct FileScope {
  Unit &Pkg;
  const syntax::File &Syntax;
  SmallVector<Import *> Imports; ///< Dot and blank ones too.
  llvm::SmallDenseMap<StringRef, Import *, 8> Names;
};

/// From, or a type built from it, is an argument for To.
struct TypeFlow {
  TypeParam *From, *To;
  Type *Argument;
  Pos At;
};

/// Work that has been put off.
class TaskQueue {
public:
  void add(llvm::unique_function<void()> Task) {
    Tasks.push_back(std::move(Task));
  }
  /// Runs the tasks in order, and then any that they add.
  void run() {
    while (!Tasks.empty())
      for (auto &Task : std::exchange(Tasks, {}))
        Task();
  }

private:
  std::vector<llvm::unique_function<void()>> Tasks;
};

/// A package, with what the checker needs while it works on it.
struct Unit final : Package {
  bool IsOpen = false;  ///< Its objects have been declared.
  bool IsWhole = false; ///< All of it is being checked, not only what is used.
  std::deque<FileScope> Files;

  /// Checks that wait until all declarations are finished. The queues are run
  /// only if the package is checked whole.
  TaskQueue Later;
  /// Checks that need a package that is otherwise correct.
  TaskQueue Last;

  /// The package-level objects that each one's declaration or body mentions.
  llvm::DenseMap<Object *, llvm::SmallSetVector<Object *, 4>> Mentions;
  std::vector<TypeFlow> Flows;
  /// For the type parameters of receivers, those of the type declarations.
  llvm::DenseMap<TypeParam *, TypeParam *> DeclaredParams;
  llvm::DenseMap<const syntax::TypeDecl *, unsigned> Serials;
  llvm::DenseMap<Interface *, bool> SearchedInterfaces;

  FileScope &fileOf(Pos At);
  static Unit &of(const Object *Obj) { return *static_cast<Unit *>(Obj->Pkg); }
};

class Program final : public Resolver {
public:
  explicit Program(syntax::Diagnostics &Diags)
      : Diags(Diags), Types(*this, Diags) {}

  /// Does not parse it.
  Unit &unitOf(packages::Package &Source);
  void open(Package &Pkg);
  void checkWhole(Unit &Pkg);
  void checkBody(Func *F);

  Reporter reporter(const FileScope &File) {
    return {Diags, File.Pkg, &File.Syntax};
  }

  void resolve(Object *Obj) override;
  /// Makes Obj ready for a declaration that names it. InConstraint is whether
  /// the name is in a list of type parameters.
  void mention(Object *Obj, bool InConstraint = false);
  /// If T contains itself, or a type that is still being declared, reports
  /// that, invalidates the culprit and returns false.
  bool hasFiniteSize(Type *T);
  bool isDeclaring() const { return !Underway.empty(); }

  /// Marks objects as under way for as long as it lives.
  class Declaring {
  public:
    Declaring(Program &Prog, ArrayRef<Object *> Objects);
    ~Declaring();

  private:
    Program &Prog;
    size_t Count;
  };

  syntax::Diagnostics &Diags;
  TypeContext Types;
  Info Facts;
  /// Where each instance of a generic type was first written.
  llvm::DenseMap<Named *, Pos> InstancePositions;

private:
  ArrayRef<CycleStep> cycleThrough(Object *Obj) const;
  void breakCycle(CycleStep Closing);
  bool hasFiniteDefinition(Named *Origin, Pos At);

  std::deque<Unit> Units;
  llvm::DenseMap<const packages::Package *, Unit *> UnitsBySource;
  llvm::DenseSet<Func *> CheckedBodies;
  SmallVector<CycleStep, 16> Underway;
  llvm::DenseSet<Named *> Examined;
  /// Type parameters that their generic type contains, not just points to.
  llvm::DenseSet<TypeParam *> Contained;
};

/// Creates the objects of a package's files (Collect.cpp).
void collectObjects(Program &Prog, Unit &Pkg);
/// Reports clashes between names, and unused imports (PackageNames.cpp).
void checkPackageNames(Program &Prog, Unit &Pkg);
/// Checks the declaration of a package-level object (Declarations.cpp).
void defineObject(Program &Prog, Object *Obj);
/// Checks the body of a declared function (Statements.cpp).
void checkFunctionBody(Program &Prog, Func *F);
/// Fills Pkg.Initializers, or reports a cycle (InitOrder.cpp).
void orderInitializers(Program &Prog, Unit &Pkg);
/// Reports generic code that needs endless instances (Instantiation.cpp).
void checkInstantiationCycles(Program &Prog, Unit &Pkg);
/// Attaches linkname directives to their objects (Directives.cpp).
void bindLinknames(Unit &Pkg);
/// Reports misused directives and missing bodies (Directives.cpp).
void checkDirectives(Program &Prog, Unit &Pkg);

/// A line for each step around a cycle, for the end of a message.
std::string describeCycle(const Reporter &Report, ArrayRef<CycleStep> Path);

/// The parts of a receiver type, `*Base[Params...]`.
struct ReceiverSyntax {
  explicit ReceiverSyntax(const Expr *Type);
  bool IsPointer = false;
  const Expr *Base;
  ArrayRef<Expr *> Params;
};

} // namespace glassgo::check

#endif
