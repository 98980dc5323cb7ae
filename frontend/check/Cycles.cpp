//===- Cycles.cpp - Declarations that depend on themselves ----------------===//
// `type T struct{ next *T }` names itself and is fine. `type T [len(T{})]int`
// needs itself to be finished, and `type T struct{ self T }` contains itself.
// The second kind shows as a loop in the stack of declarations under way, and
// the third as a loop through what types hold by value.
//
// A generic type is examined once, which also tells which of its parameters it
// holds by value. An instance then contains the arguments for just those, so no
// instance is ever unfolded and the search always ends.
//===----------------------------------------------------------------------===//

#include "frontend/check/Program.h"
#include "llvm/ADT/STLExtras.h"

namespace glassgo::check {

using Progress = Object::Progress;

Program::Declaring::Declaring(Program &Prog, ArrayRef<Object *> Objects)
    : Prog(Prog), Count(Objects.size()) {
  for (Object *Obj : Objects) {
    Obj->State = Progress::Underway;
    Prog.Underway.push_back(Obj);
  }
}

Program::Declaring::~Declaring() {
  while (Count--)
    Prog.Underway.pop_back_val()->State = Progress::Done;
}

ArrayRef<Object *> Program::cycleThrough(Object *Obj) const {
  return {llvm::find(Underway, Obj), Underway.end()};
}

/// Makes a type's name stand for nothing, so that no one follows it again.
static void invalidate(Object *Obj) {
  if (auto *Defined = dyn_cast_or_null<Named>(Obj->knownType());
      Defined && Defined->Obj == Obj)
    Defined->Definition = invalidType();
  else if (isa<TypeName>(Obj))
    cast<Alias>(Obj->knownType())->Target = invalidType();
  else if (!isa<Func>(Obj))
    Obj->setType(invalidType());
}

std::string describeCycle(const Reporter &Report, ArrayRef<Object *> Path) {
  static constexpr Diag<Pos, StringRef, StringRef> Step{
      "\n\t{0}: {1} refers to {2}"};
  std::string Steps;
  for (auto [I, Obj] : llvm::enumerate(Path))
    Steps += Report.text(Step, Obj->At, Obj->Name,
                         Path[(I + 1) % Path.size()]->Name);
  return Steps;
}

void Program::reportCycle(ArrayRef<Object *> Cycle) {
  static constexpr Diag<StringRef> TypeRefersToItself{
      "invalid recursive type: {0} refers to itself"};
  static constexpr Diag<StringRef> RefersToItself{
      "invalid cycle in declaration: {0} refers to itself"};
  static constexpr Diag<StringRef, StringRef> RecursiveType{
      "invalid recursive type {0}{1}"};
  static constexpr Diag<StringRef, StringRef> RecursiveDeclaration{
      "invalid cycle in declaration of {0}{1}"};

  SmallVector<Object *> Path(Cycle);
  auto Earlier = [](Object *A, Object *B) { return A->At < B->At; };
  std::rotate(Path.begin(), llvm::min_element(Path, Earlier), Path.end());
  Object *First = Path.front();
  Reporter Report = reporter(First);
  bool IsType = isa<TypeName>(First);
  if (Path.size() == 1) {
    Report.error(First, IsType ? TypeRefersToItself : RefersToItself,
                 First->Name);
    return;
  }
  Report.error(First, IsType ? RecursiveType : RecursiveDeclaration,
               First->Name, describeCycle(Report, Path));
}

void Program::resolve(Object *Obj) {
  if (Obj->State == Progress::Waiting)
    return defineObject(*this, Obj);
  if (Obj->State == Progress::Underway) {
    reportCycle(cycleThrough(Obj));
    invalidate(Obj);
  }
}

void Program::mention(Object *Obj, bool InConstraint) {
  // A dependency's defined type can stay a bare name until someone looks in.
  if (Obj->State == Progress::Waiting &&
      (!Obj->knownType() || Unit::of(Obj).IsWhole))
    return resolve(Obj);
  if (Obj->State != Progress::Underway)
    return;

  ArrayRef<Object *> Cycle = cycleThrough(Obj);
  auto IsValue = [](Object *Step) { return isa<Const, Var>(Step); };
  auto IsDefinedType = [](Object *Step) {
    return isa<TypeName>(Step) && isa<Named>(Step->knownType());
  };
  auto IsGeneric = [](Object *Step) {
    return isa<TypeName>(Step) && isGenericType(Step->knownType());
  };
  if (llvm::all_of(Cycle, IsValue)) {
    // Ordering the initializers will report it.
    if (!Obj->knownType())
      invalidate(Obj);
    return;
  }
  bool IsAmongTypes =
      llvm::none_of(Cycle, IsValue) && llvm::any_of(Cycle, IsDefinedType);
  bool IsSelfConstraint = InConstraint && llvm::any_of(Cycle, IsGeneric);
  if (!IsAmongTypes && !IsSelfConstraint)
    resolve(Obj);
  else if (!Obj->knownType())
    invalidate(Obj);
}

bool Program::hasFiniteDefinition(Named *Origin) {
  TypeName *Obj = Origin->Obj;
  if (KnownFinite.contains(Origin))
    return true;
  if (!Obj->Pkg || (!Unit::of(Obj).IsWhole && !Origin->isGeneric()))
    return true;
  if (Origin->Definition == invalidType())
    return false;
  if (Obj->State == Progress::Underway) {
    resolve(Obj);
    return false;
  }
  resolve(Obj);
  Declaring Examined(*this, Obj);
  if (!hasFiniteSize(Origin->Definition)) {
    invalidate(Obj);
    return false;
  }
  KnownFinite.insert(Origin);
  return true;
}

bool Program::hasFiniteSize(Type *T) {
  auto IsInfinite = [&](Type *Part) { return !hasFiniteSize(Part); };
  T = unalias(T);
  if (isa<Array, Struct, Union>(T))
    return !anyPart(T, IsInfinite);
  if (auto *Iface = dyn_cast<Interface>(T))
    return llvm::none_of(Iface->Embedded, IsInfinite);
  if (auto *Param = dyn_cast<TypeParam>(T))
    Contained.insert(Param);
  auto *N = dyn_cast<Named>(T);
  if (!N)
    return true;
  if (!hasFiniteDefinition(N->Origin))
    return false;
  for (auto [Param, Argument] : llvm::zip(N->Origin->TypeParams, N->TypeArgs))
    if (Contained.contains(Param) && IsInfinite(Argument))
      return false;
  return true;
}

} // namespace glassgo::check
