//===- Assignments.cpp - Assign to variables and declare them -------------===//
// An assignment has two phases. The first evaluates the values, and the pointer
// and index operands on the left. The second stores, from left to right, and
// only then finds that a pointer is nil or an index is out of range.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Arithmetic.h"
#include "frontend/lower/Body.h"
#include "frontend/lower/Constants.h"
#include "frontend/lower/Maps.h"
#include "frontend/lower/Slices.h"
#include "frontend/syntax/Printer.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;

Body::Place Body::indexPlace(const IndexExpr *Index) {
  GoType *T = typeOf(Index->Base);
  if (T->is(abi::Kind::Map)) {
    Operand Map = E.snapshot(operand(Index->Base));
    Operand Key = E.snapshot(operand(Index->Indices[0], T->key()));
    return [=, this] {
      E.at(Index->pos());
      return mapAssign(E, Map, Key);
    };
  }
  Place Base;
  if (T->is(abi::Kind::Array))
    Base = place(Index->Base);
  else
    Base = [this, Held = E.snapshot(operand(Index->Base))] {
      return Held.Type->is(abi::Kind::Pointer) ? E.dereference(Held) : Held;
    };
  return [=, this, I = E.snapshot(integer(Index->Indices[0]))] {
    E.at(Index->pos());
    return index(E, Base(), I);
  };
}

Body::Place Body::fieldPlace(const SelectorExpr *Selector) {
  GoType *T = typeOf(Selector->Base);
  Place Base;
  if (Info.of(Selector->Base).Is == check::Mode::Variable &&
      !T->is(abi::Kind::Pointer))
    Base = place(Selector->Base);
  else
    Base = [Held = operand(Selector->Base)] { return Held; };
  for (unsigned Index : Info.Selections.lookup(Selector).Path) {
    if (T->is(abi::Kind::Pointer)) {
      Base = [=, this, Pointer = E.snapshot(Base())] {
        E.at(Selector->pos());
        return E.dereference(Pointer);
      };
      T = T->elem();
    }
    Base = [=, this] { return E.field(Base(), Index); };
    T = T->fields()[Index].Type;
  }
  return Base;
}

Body::Place Body::place(const Expr *Target) {
  Target = unparen(Target);
  if (Source.nameOf(Target))
    return [Variable = named(Target)] { return Variable; };
  if (auto *Index = dyn_cast<IndexExpr>(Target))
    return indexPlace(Index);
  if (auto *Selector = dyn_cast<SelectorExpr>(Target))
    return fieldPlace(Selector);
  return [=, this,
          Pointer = E.snapshot(operand(cast<UnaryExpr>(Target)->Operand))] {
    E.at(Target->pos());
    return E.dereference(Pointer);
  };
}

Operands Body::valuesFor(ArrayRef<GoType *> Types, ArrayRef<Expr *> Values) {
  if (Types.size() == 1)
    return {operand(Values[0], Types[0])};
  Operands All;
  if (Values.size() == 1)
    for (auto [T, Result] : llvm::zip_equal(Types, results(Values[0])))
      All.push_back(E.snapshot(convertAt(Result, T, Values[0])));
  else
    for (auto [T, X] : llvm::zip_equal(Types, Values))
      All.push_back(E.snapshot(operand(X, T)));
  return All;
}

GoType *Body::targetType(const Expr *Target) {
  auto *N = dyn_cast<Name>(unparen(Target));
  if (!N)
    return typeOf(Target);
  return N->isBlank() ? nullptr : Source.typeOf(Info.objectOf(N)->type());
}

void Body::assignOperands(ArrayRef<Expr *> Targets,
                          llvm::function_ref<Operands()> Values) {
  // With one target, gc finds what is wrong with the value first.
  Operands Ready;
  if (Targets.size() == 1)
    Ready = Values();
  SmallVector<Place, 2> Places;
  for (const Expr *Target : Targets) {
    auto *N = dyn_cast<Name>(unparen(Target));
    // Before Go 1.22, a range loop declares its variables ahead of the loop.
    bool IsNew =
        N && (N->isBlank() ||
              (Info.declares(N) &&
               !Variables.contains(cast<check::Var>(Info.objectOf(N)))));
    Places.push_back(IsNew ? nullptr : place(Target));
  }
  if (Targets.size() > 1)
    Ready = Values();

  for (auto [Target, Where, Given] : llvm::zip(Targets, Places, Ready)) {
    GoType *T = targetType(Target);
    if (!T)
      continue;
    Operand V = convertAt(Given, T, Target);
    if (!Where) {
      declare(cast<check::Var>(Source.objectOf(Target)), V);
      continue;
    }
    // Adding a key can move the element that V is.
    if (Info.of(Target).Is == check::Mode::MapIndex)
      V = E.snapshot(V);
    E.store(Where().Address, V);
  }
}

/// Whether A and B name the same variable, or the same part of one.
static bool isSamePlace(Instance &Source, const Expr *A, const Expr *B) {
  A = unparen(A);
  B = unparen(B);
  if (check::Object *Named = Source.objectOf(A))
    return Named == Source.objectOf(B);
  if (A->kind() != B->kind())
    return false;
  if (auto *X = dyn_cast<SelectorExpr>(A))
    return X->Member->Text == cast<SelectorExpr>(B)->Member->Text &&
           isSamePlace(Source, X->Base, cast<SelectorExpr>(B)->Base);
  if (auto *X = dyn_cast<IndexExpr>(A))
    return isSamePlace(Source, X->Base, cast<IndexExpr>(B)->Base) &&
           isSamePlace(Source, X->Indices[0], cast<IndexExpr>(B)->Indices[0]);
  auto *X = dyn_cast<UnaryExpr>(A), *Y = dyn_cast<UnaryExpr>(B);
  return X && X->Op == Operator::Mul && Y->Op == Operator::Mul &&
         isSamePlace(Source, X->Operand, Y->Operand);
}

/// Lowers `s = append(s, ...)`, if that is what this is, finding s only once.
bool Body::appendInPlace(const Expr *Target, const Expr *Value) {
  const CallExpr *Append =
      Source.asBuiltinCall(Value, check::BuiltinId::Append);
  if (!Append || Append->Args.size() < 2 ||
      !isSamePlace(Source, Target, Append->Args[0]) ||
      (Append->HasDots &&
       Source.asBuiltinCall(Append->Args[1], check::BuiltinId::Make)))
    return false;
  ArrayRef<Expr *> Rest = Append->Args.drop_front();
  hoistAll(Rest);
  // A key is added to a map only once nothing else can panic.
  bool IsInMap = Info.of(Target).Is == check::Mode::MapIndex;
  Operand Slice = IsInMap ? Operand() : place(Target)();
  GoType *T = typeOf(Target);
  Operands Added;
  for (const Expr *X : Rest) {
    // What is spread may be a string, and has its own type unless it is nil.
    GoType *Wanted = !Append->HasDots                    ? T->elem()
                     : Info.of(X).Is == check::Mode::Nil ? T
                                                         : nullptr;
    Added.push_back(E.snapshot(operand(X, Wanted)));
  }
  if (IsInMap)
    Slice = place(Target)();
  E.at(Append->pos());
  if (Append->HasDots)
    appendSlice(E, Slice, Added[0], Into::Variable);
  else
    appendElements(E, Slice, Added, Into::Variable);
  return true;
}

void Body::assign(ArrayRef<Expr *> Targets, ArrayRef<Expr *> Values) {
  if (Targets.size() == 1 && appendInPlace(Targets[0], Values[0]))
    return;
  hoistAll(Targets);
  hoistValues(Targets.size(), Values);
  auto Types = llvm::map_to_vector(
      Targets, [&](const Expr *X) { return targetType(X); });
  assignOperands(Targets, [&] { return valuesFor(Types, Values); });
}

/// `Target op= By`, or a step of one if By is null.
void Body::update(const Expr *Target, Operator Op, const Expr *By, Pos At) {
  GoType *T = typeOf(Target);
  hoist(Target);
  if (By)
    hoist(By);
  // gc finds what is wrong with the target first, unless that would add a key.
  bool InMap = Info.of(Target).Is == check::Mode::MapIndex;
  Operand Variable = InMap ? Operand() : place(Target)();
  Operand Y =
      E.snapshot(!By ? constantOperand(U, T, check::Constant::fromInt64(1))
                 : isShift(Op) ? integer(By)
                               : operand(By, T));
  auto Apply = [&](const Operand &X) {
    E.at(At);
    if (T->is(check::Text))
      return concatenate(E, {X, Y}, {toString(Target) + " + " + toString(By)});
    return arithmetic(E, X, Op, Y);
  };
  if (!InMap)
    return E.store(Variable.Address, Apply(Variable));

  // One look-up serves a map, unless the operator may panic: then the key must
  // not have been added.
  Place Where = place(Target);
  if (Op == Operator::Div || Op == Operator::Rem || isShift(Op)) {
    Operand Result = Apply(operand(Target));
    return E.store(Where().Address, Result);
  }
  Variable = Where();
  E.store(Variable.Address, Apply(Variable));
}

void Body::declarations(const DeclStmt *Group) {
  for (const Decl *D : Group->Decls) {
    auto *Spec = dyn_cast<VarDecl>(D);
    if (!Spec)
      continue;
    E.at(Spec->pos());
    if (!Spec->Values.empty()) {
      assign(SmallVector<Expr *>(Spec->Names), Spec->Values);
      continue;
    }
    for (const Name *N : Spec->Names)
      if (GoType *T = targetType(N))
        declare(cast<check::Var>(Info.objectOf(N)), Operand::zero(T));
  }
}
