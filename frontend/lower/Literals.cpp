//===- Literals.cpp - Composite literals ----------------------------------===//
// A literal of constants is copied from read-only data, so that a large table
// costs no code.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Body.h"
#include "frontend/lower/Constants.h"
#include "frontend/lower/Maps.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;

/// Fewer elements than this are stored one by one, where LLVM can see them.
static constexpr size_t MinTableElements = 8;

SmallVector<Body::Element> Body::elementsOf(const CompositeLit *Literal,
                                            GoType *T) {
  SmallVector<Element> Elements;
  bool IsStruct = T->is(abi::Kind::Struct);
  uint64_t Index = 0;
  for (const Expr *X : Literal->Elements) {
    if (auto *Pair = dyn_cast<KeyValueExpr>(X)) {
      X = Pair->Value;
      auto IsKey = [&](const GoType::Field &Field) {
        return Field.Decl->Name == cast<Name>(Pair->Key)->Text;
      };
      Index = IsStruct ? llvm::find_if(T->fields(), IsKey) - T->fields().begin()
                       : *Info.of(Pair->Key).Value.toInt().int64Value();
    }
    // A blank field stays zero. Any calls in its value have been hoisted.
    if (!IsStruct || !T->fields()[Index].Decl->isBlank())
      Elements.push_back(
          {Index, IsStruct ? T->fields()[Index].Type : T->elem(), X});
    ++Index;
  }
  return Elements;
}

GoType *Body::backingArray(const CompositeLit *Literal, GoType *Slice) {
  uint64_t Length = 0;
  for (const Element &Each : elementsOf(Literal, Slice))
    Length = std::max(Length, Each.Index + 1);
  return U.Types.arrayOf(Slice->elem(), Length);
}

void Body::fill(Value *Address, const CompositeLit *Literal, GoType *T) {
  if (Literal->Elements.size() >= MinTableElements &&
      hasStaticElements(Literal, T, /*Once=*/false))
    return E.store(Address,
                   Operand::temporary(
                       T, U.readOnly(staticElements(Literal, T), T->align())));
  bool IsStruct = T->is(abi::Kind::Struct);
  for (const Element &Each : elementsOf(Literal, T)) {
    uint64_t Offset = IsStruct ? T->fields()[Each.Index].Offset
                               : Each.Index * Each.Type->size();
    auto *Inner = dyn_cast<CompositeLit>(unparen(Each.Value));
    if (Inner && !Each.Type->isFlat()) {
      fill(E.offset(Address, Offset), Inner, Each.Type);
      continue;
    }
    Operand V = operand(Each.Value, Each.Type);
    if (!V.isZero())
      E.store(E.offset(Address, Offset), V);
  }
}

Operand Body::mapLiteral(const CompositeLit *Literal, GoType *T) {
  Value *Count = E.getInt64(Literal->Elements.size());
  E.at(Literal->pos());
  Operand Map = makeMap(E, T, Count, purposeOf(Literal));
  auto Pairs = llvm::map_range(
      Literal->Elements, [](const Expr *X) { return cast<KeyValueExpr>(X); });
  auto IsStatic = [&](const KeyValueExpr *Pair) {
    return isStatic(Pair->Key, T->key(), RunsOnce) &&
           isStatic(Pair->Value, T->elem(), RunsOnce);
  };
  if (Literal->Elements.size() < MinTableElements ||
      !llvm::all_of(Pairs, IsStatic)) {
    for (const KeyValueExpr *Pair : Pairs) {
      Emitter::Scope Temporaries(E);
      Operand Key = operand(Pair->Key, T->key()),
              Elem = operand(Pair->Value, T->elem());
      E.at(Pair->pos());
      E.store(mapAssign(E, Map, Key).Address, Elem);
    }
    return Map;
  }

  auto Table = [&](Expr *KeyValueExpr::*Part, GoType *Elem) {
    SmallVector<llvm::Constant *> All;
    for (const KeyValueExpr *Pair : Pairs)
      All.push_back(staticValue(Pair->*Part, Elem));
    return Operand::temporary(
        U.Types.arrayOf(Elem, All.size()),
        U.readOnly(staticArray(Elem, All), Elem->align()));
  };
  Operand Keys = Table(&KeyValueExpr::Key, T->key()),
          Elems = Table(&KeyValueExpr::Value, T->elem());
  E.repeat(Count, [&](Value *I) {
    Value *Slot = mapAssign(E, Map, E.element(Keys, I)).Address;
    E.store(Slot, E.element(Elems, I));
  });
  return Map;
}

Operand Body::newLiteral(const CompositeLit *Literal, GoType *Pointer,
                         const Expr *Whole) {
  GoType *T = Pointer->elem();
  E.at(Whole->pos());
  Value *Address = E.allocate(T, purposeOf(Whole));
  if (T->is(abi::Kind::Struct) || T->is(abi::Kind::Array))
    fill(Address, Literal, T);
  else
    E.store(Address, literal(Literal, T));
  return Operand::of(Pointer, Address);
}

Operand Body::literal(const CompositeLit *Literal, GoType *T) {
  if (T->is(abi::Kind::Pointer))
    return newLiteral(Literal, T, Literal);
  if (T->is(abi::Kind::Map))
    return mapLiteral(Literal, T);
  if (T->is(abi::Kind::Slice)) {
    GoType *Array = backingArray(Literal, T);
    E.at(Literal->pos());
    Value *Address = E.allocateRecord(Array, purposeOf(Literal)),
          *Len = E.getInt64(Array->length());
    fill(Address, Literal, Array);
    return Operand::of(T, {Address, Len, Len});
  }

  Operand Whole = Operand::zero(T);
  if (T->isFlat()) {
    for (const Element &Each : elementsOf(Literal, T)) {
      unsigned First =
          T->is(abi::Kind::Struct) ? T->fields()[Each.Index].FirstWord : 0;
      llvm::copy(E.words(operand(Each.Value, Each.Type)),
                 Whole.Loaded.begin() + First);
    }
  } else if (!Literal->Elements.empty()) {
    Whole.Address = E.spill(Whole);
    fill(Whole.Address, Literal, T);
  }
  return Whole;
}
