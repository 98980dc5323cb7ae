//===- Closures.cpp - The layout of a func value --------------------------===//

#include "frontend/lower/Closures.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace glassgo;
using namespace glassgo::lower;

static GoType *closureType(TypeTable &Types, ArrayRef<GoType *> Captured) {
  SmallVector<GoType *> Fields{Types.basic(check::BasicKind::Uintptr)};
  llvm::append_range(Fields, Captured);
  return Types.structOf(Fields);
}

SmallVector<GoType *> lower::typesOf(ArrayRef<Operand> Values) {
  return llvm::map_to_vector(Values, [](const Operand &V) { return V.Type; });
}

Value *lower::makeClosure(Emitter &E, llvm::Function *Code,
                          ArrayRef<Operand> Captured, const Purpose &Why) {
  if (Captured.empty())
    return E.U.funcValue(Code);
  GoType *T = closureType(E.Types, typesOf(Captured));
  Value *Closure = E.allocateRecord(T, Why);
  E.CreateStore(Code, Closure);
  for (auto [I, V] : llvm::enumerate(Captured))
    E.store(E.offset(Closure, T->fields()[I + 1].Offset), V);
  return Closure;
}

Operands lower::captures(Emitter &E, ArrayRef<GoType *> Types) {
  if (Types.empty())
    return {};
  E.context()->setName("closure");
  Operand Closure =
      Operand::temporary(closureType(E.Types, Types), E.context());
  Operands Captured;
  for (unsigned I = 1; I <= Types.size(); ++I)
    Captured.push_back(E.snapshot(E.field(Closure, I)));
  return Captured;
}
