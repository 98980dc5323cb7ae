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
    Prog.Underway.pop_back_val().Obj->State = Progress::Done;
}

ArrayRef<CycleStep> Program::cycleThrough(Object *Obj) const {
  auto Start = llvm::find_if(llvm::reverse(Underway),
                             [&](CycleStep Step) { return Step.Obj == Obj; });
  return {&*Start, Underway.end()};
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

std::string describeCycle(const Reporter &Report, ArrayRef<CycleStep> Path) {
  static constexpr Diag<Pos, Object *, Object *> Step{
      "\n\t{0}: {1} refers to {2}"};
  std::string Steps;
  for (auto [I, From] : llvm::enumerate(Path))
    Steps +=
        Report.text(Step, From.At, From.Obj, Path[(I + 1) % Path.size()].Obj);
  return Steps;
}

/// Reports the cycle that Closing completes, and invalidates enough of it.
void Program::breakCycle(CycleStep Closing) {
  static constexpr Diag<StringRef> TypeRefersToItself{
      "invalid recursive type: {0} refers to itself"};
  static constexpr Diag<StringRef, StringRef> RecursiveType{
      "invalid recursive type {0}{1}"};
  static constexpr Diag<StringRef, StringRef> RecursiveDeclaration{
      "invalid cycle in declaration of {0}{1}"};

  SmallVector<CycleStep> Path(cycleThrough(Closing.Obj));
  Path.front() = Closing;
  invalidate(Closing.Obj);
  // `type B A` may have taken A's underlying type already.
  for (CycleStep Step : Path)
    if (auto *Defined = dyn_cast_or_null<Named>(Step.Obj->knownType());
        isa<TypeName>(Step.Obj) && Defined && Defined->Definition &&
        as<Named>(Defined->Definition))
      invalidate(Step.Obj);

  auto Earlier = [](CycleStep A, CycleStep B) { return A.At < B.At; };
  std::rotate(Path.begin(), llvm::min_element(Path, Earlier), Path.end());
  auto [First, At] = Path.front();
  Reporter Report(Diags, *Closing.Obj->Pkg);

  if (Path.size() == 1)
    Report.error(At, TypeRefersToItself, First->Name);
  else
    Report.error(At,
                 isa<TypeName>(First) ? RecursiveType : RecursiveDeclaration,
                 First->Name, describeCycle(Report, Path));
}

void Program::resolve(Object *Obj) {
  if (Obj->State == Progress::Waiting)
    defineObject(*this, Obj);
  else if (Obj->State == Progress::Underway)
    breakCycle(Obj);
}

void Program::mention(Object *Obj, bool InConstraint) {
  // A dependency's defined type can stay a bare name until someone looks in.
  if (Obj->State == Progress::Waiting &&
      (!Obj->knownType() || Unit::of(Obj).IsWhole))
    return resolve(Obj);
  if (Obj->State != Progress::Underway ||
      (Obj->knownType() && !isa<TypeName>(Obj)))
    return;

  ArrayRef<CycleStep> Cycle = cycleThrough(Obj);
  auto IsValue = [](CycleStep Step) { return isa<Const, Var>(Step.Obj); };
  auto IsDefinedType = [](CycleStep Step) {
    return isa<TypeName>(Step.Obj) && isa<Named>(Step.Obj->knownType());
  };
  auto IsGeneric = [](CycleStep Step) {
    return isa<TypeName>(Step.Obj) && isGenericType(Step.Obj->knownType());
  };
  bool IsAmongTypes =
      llvm::none_of(Cycle, IsValue) && llvm::any_of(Cycle, IsDefinedType);
  bool IsSelfConstraint =
      isa<TypeName>(Obj) && InConstraint && llvm::any_of(Cycle, IsGeneric);
  if (llvm::all_of(Cycle, IsValue))
    invalidate(Obj); // Ordering the initializers will report it.
  else if (!IsAmongTypes && !IsSelfConstraint)
    breakCycle(Obj);
}

bool Program::hasFiniteDefinition(Named *Origin, Pos At) {
  TypeName *Obj = Origin->Obj;
  if (!Obj->Pkg || (!Unit::of(Obj).IsWhole && !Origin->isGeneric()))
    return true;
  if (Examined.contains(Origin) || Origin->Definition == invalidType())
    return true;
  if (Obj->State == Progress::Underway) {
    breakCycle({Obj, Origin->Definition ? At : Obj->At});
    return false;
  }
  resolve(Obj);
  Declaring Examining(*this, Obj);
  Underway.back().At = At;
  bool IsFinite = hasFiniteSize(Origin->Definition);
  Examined.insert(Origin);
  return IsFinite;
}

bool Program::hasFiniteSize(Type *T) {
  bool IsFinite = true;
  auto Examine = [&](Type *Part) {
    IsFinite &= hasFiniteSize(Part);
    return false;
  };
  T = unalias(T);
  if (isa<Array, Struct, Union>(T)) {
    anyPart(T, Examine);
  } else if (auto *Iface = dyn_cast<Interface>(T)) {
    llvm::for_each(Iface->Embedded, Examine);
  } else if (auto *Param = dyn_cast<TypeParam>(T)) {
    Contained.insert(Param);
  } else if (auto *N = dyn_cast<Named>(T)) {
    Pos At = InstancePositions.lookup_or(N, N->Obj->At);
    if (!hasFiniteDefinition(N->Origin, At))
      return false;
    Underway.emplace_back(N->Obj, At);
    for (auto [Param, Argument] : llvm::zip(N->Origin->TypeParams, N->TypeArgs))
      if (Contained.contains(Param))
        Examine(Argument);
    Underway.pop_back();
  }
  return IsFinite;
}

} // namespace glassgo::check
