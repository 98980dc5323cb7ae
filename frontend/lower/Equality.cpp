//===- Equality.cpp - Compare and hash values of any type -----------------===//
// Arrays and structs go a part at a time, in order, and a comparison stops at
// the first difference: a later part may be an interface that would panic.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Equality.h"

using namespace glassgo;
using namespace glassgo::lower;
using abi::Kind;

/// Types that share this share their functions.
static std::string algorithmOf(GoType *T) {
  if (T->isRegularMemory())
    return "mem" + llvm::utostr(T->size());
  if (T->isInterface())
    return T->isEmptyInterface() ? "eface" : "iface";
  return T->underlying()->symbol().str();
}

/// Calls Visit on the corresponding parts of some arrays or structs.
static void forEachPart(Emitter &E, ArrayRef<Operand> Wholes,
                        llvm::function_ref<void(ArrayRef<Operand>)> Visit) {
  auto VisitEach = [&](auto Select) {
    Operands Parts;
    for (const Operand &Whole : Wholes)
      Parts.push_back(Select(Whole));
    Visit(Parts);
  };
  GoType *T = Wholes[0].Type;
  if (T->is(Kind::Array))
    return E.repeat(E.getInt64(T->length()), [&](Value *Index) {
      VisitEach([&](const Operand &Array) { return E.element(Array, Index); });
    });
  for (unsigned I = 0; I != T->fields().size(); ++I)
    if (!T->fields()[I].Decl->isBlank())
      VisitEach([&](const Operand &Struct) { return E.field(Struct, I); });
}

static Value *equalParts(Emitter &E, const Operand &A, const Operand &B) {
  BasicBlock *Done = E.block("compared");
  // Numbers and lengths are cheap, so those before any other part go first.
  for (auto [I, Field] : llvm::enumerate(A.Type->fields())) {
    bool IsText = Field.Type->is(Kind::String);
    if (Field.Decl->isBlank() || !(IsText || Field.Type->is(check::Integer)))
      break;
    unsigned Word = IsText ? LenWord : ArrayWord;
    Value *Ours = E.word(E.field(A, I), Word);
    E.proceedIf(E.CreateICmpEQ(Ours, E.word(E.field(B, I), Word)), Done);
  }
  forEachPart(E, {A, B}, [&](ArrayRef<Operand> Parts) {
    E.proceedIf(areEqual(E, Parts[0], Parts[1]), Done);
  });
  return E.join(Done);
}

static Value *equalBytes(Emitter &E, Value *P, Value *Q, Value *Size) {
  if (!isa<llvm::Constant>(Size))
    return E.call(entry::equalMemory, {P, Q, Size});
  // LLVM turns a short memcmp into loads.
  llvm::FunctionCallee Memcmp = E.U.Module.getOrInsertFunction(
      "memcmp", E.getInt32Ty(), E.getPtrTy(), E.getPtrTy(), E.getInt64Ty());
  return E.CreateIsNull(E.CreateCall(Memcmp, {P, Q, Size}));
}

static Value *equalStrings(Emitter &E, const Operand &A, const Operand &B) {
  Value *Len = E.word(A, LenWord), *OtherLen = E.word(B, LenWord);
  Value *SameLength = E.CreateICmpEQ(Len, OtherLen);
  if (isa<llvm::Constant>(OtherLen))
    Len = OtherLen;
  if (Len == E.getInt64(0))
    return SameLength;
  auto SameBytes = [&] -> Words {
    Value *First = E.word(A);
    return {equalBytes(E, First, E.word(B), Len)};
  };
  if (SameLength == E.getTrue())
    return SameBytes()[0];
  return E.choose(SameLength, SameBytes, E.getFalse())[0];
}

static Value *equalInterfaces(Emitter &E, const Operand &A, const Operand &B) {
  Value *Tab = E.word(A, TabWord);
  auto SameData = [&] -> Words {
    return {E.call(A.Type->isEmptyInterface() ? entry::equalEface
                                              : entry::equalIface,
                   {Tab, E.word(A, DataWord), E.word(B, DataWord)})};
  };
  return E.choose(E.CreateICmpEQ(Tab, E.word(B, TabWord)), SameData,
                  E.getFalse())[0];
}

static Value *equalWords(Emitter &E, const Operand &A, const Operand &B) {
  Value *All = nullptr;
  for (auto [X, Y] : llvm::zip_equal(E.words(A), E.words(B))) {
    Value *Same = X->getType()->isFloatingPointTy() ? E.CreateFCmpOEQ(X, Y)
                                                    : E.CreateICmpEQ(X, Y);
    All = All ? E.CreateAnd(All, Same) : Same;
  }
  return All ? All : E.getTrue();
}

static CallLayout equalLayout(TypeTable &Types) {
  return CallLayout(Types.funcOf({Types.unsafePointer(), Types.unsafePointer()},
                                 Types.boolType()));
}

Value *lower::areEqual(Emitter &E, const Operand &A, const Operand &B) {
  GoType *T = A.Type;
  if (T->is(Kind::String))
    return equalStrings(E, A, B);
  if (T->isInterface())
    return equalInterfaces(E, A, B);
  if (T->isFlat())
    return T->isRegularMemory() || T->is(check::Numeric) || !T->size()
               ? equalWords(E, A, B)
               : equalParts(E, A, B);

  Value *P = E.spill(A), *Q = E.spill(B);
  if (T->isRegularMemory())
    return equalBytes(E, P, Q, E.getInt64(T->size()));
  GoType *Pointer = E.Types.unsafePointer();
  return E.word(E.call(equalFunction(E.U, T), equalLayout(E.Types),
                       {Operand::of(Pointer, P), Operand::of(Pointer, Q)})[0]);
}

Value *lower::isNil(Emitter &E, const Operand &V) {
  return E.CreateIsNull(E.word(V, 0), "nil");
}

llvm::Function *lower::equalFunction(Unit &U, GoType *T) {
  auto Body = [T](Emitter &E) {
    Value *P = E.word(E.parameters()[0]), *Q = E.word(E.parameters()[1]);
    Operand A = Operand::variable(T, P), B = Operand::variable(T, Q);
    // Regular memory is compared as bytes, whichever type asked for it first.
    Value *Same = T->isRegularMemory()
                      ? equalBytes(E, P, Q, E.getInt64(T->size()))
                  : T->isFlat() ? areEqual(E, A, B)
                                : equalParts(E, A, B);
    E.ret(Operand::of(E.Types.boolType(), Same));
  };
  return U.generate("type:.eq." + algorithmOf(T), equalLayout(U.Types), Body);
}

/// The runtime's hash function for T, if it has one.
static const Entry *hashEntry(GoType *T) {
  if (T->isRegularMemory())
    return T->size() == 8   ? &entry::hash64
           : T->size() == 4 ? &entry::hash32
                            : nullptr;
  switch (T->kind()) {
  case Kind::String:
    return &entry::hashString;
  case Kind::Float32:
    return &entry::hashFloat32;
  case Kind::Float64:
    return &entry::hashFloat64;
  case Kind::Complex64:
    return &entry::hashComplex64;
  case Kind::Complex128:
    return &entry::hashComplex128;
  case Kind::Interface:
    return T->isEmptyInterface() ? &entry::hashEface : &entry::hashIface;
  default:
    return nullptr;
  }
}

/// Mixes V, which is in memory, into the hash at State.
static void hash(Emitter &E, const Operand &V, Value *State) {
  const Entry *Whole = hashEntry(V.Type);
  if (!Whole && !V.Type->isRegularMemory())
    return forEachPart(
        E, V, [&](ArrayRef<Operand> Part) { hash(E, Part[0], State); });
  Value *Seed = E.CreateLoad(E.getInt64Ty(), State);
  E.CreateStore(Whole ? E.call(*Whole, {V.Address, Seed})
                      : E.call(entry::hashMemory,
                               {V.Address, Seed, E.getInt64(V.Type->size())}),
                State);
}

llvm::Function *lower::hashFunction(Unit &U, GoType *T) {
  GoType *Word = U.Types.basic(check::BasicKind::Uintptr);
  CallLayout Layout(U.Types.funcOf({U.Types.unsafePointer(), Word}, Word));
  return U.generate("type:.hash." + algorithmOf(T), Layout, [=](Emitter &E) {
    Value *State = E.spill(E.parameters()[1]);
    hash(E, Operand::variable(T, E.word(E.parameters()[0])), State);
    E.ret(Operand::variable(Word, State));
  });
}
