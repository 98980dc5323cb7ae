//===- Builtins.cpp - The built-in functions ------------------------------===//

#include "frontend/lower/Builtins.h"
#include "frontend/lower/Arithmetic.h"
#include "frontend/lower/Descriptors.h"
#include "frontend/lower/Maps.h"
#include "frontend/lower/Slices.h"

using namespace glassgo;
using namespace glassgo::lower;
using abi::Kind;
using check::BuiltinId;

static Value *measure(Emitter &E, const Operand &V, bool IsCap) {
  switch (V.Type->kind()) {
  case Kind::Array:
    return E.getInt64(V.Type->length());
  case Kind::Pointer:
    return E.getInt64(V.Type->elem()->length());
  case Kind::Map:
    return mapLength(E, V);
  case Kind::Chan:
    return E.call(IsCap ? entry::chanCap : entry::chanLen, E.word(V));
  default:
    return E.word(V, IsCap ? CapWord : LenWord);
  }
}

static Operand make(Emitter &E, const BuiltinCall &Call,
                    ArrayRef<Operand> Sizes) {
  GoType *T = Call.Result;
  Value *Size = Sizes.empty() ? E.getInt64(0) : toInt(E, Sizes[0]);
  if (T->is(Kind::Slice))
    return makeSlice(E, T, Size, Sizes.size() > 1 ? toInt(E, Sizes[1]) : Size,
                     Call.Why);
  if (T->is(Kind::Map))
    return makeMap(E, T, Size, Call.Why);
  return Operand::of(
      T, E.describe(E.call(entry::makeChan, {descriptor(E.U, T), Size}),
                    Call.Why));
}

static Operand newVariable(Emitter &E, const BuiltinCall &Call,
                           ArrayRef<Operand> Initial) {
  Value *Address = E.allocate(Call.Result->elem(), Call.Why);
  if (!Initial.empty())
    E.store(Address, Initial[0]);
  return Operand::of(Call.Result, Address);
}

static const Entry &printerOf(GoType *T) {
  switch (T->kind()) {
  case Kind::Bool:
    return entry::printBool;
  case Kind::Float32:
    return entry::printFloat32;
  case Kind::Float64:
    return entry::printFloat64;
  case Kind::Complex64:
    return entry::printComplex64;
  case Kind::Complex128:
    return entry::printComplex128;
  case Kind::String:
    return entry::printString;
  case Kind::Slice:
    return entry::printSlice;
  case Kind::Interface:
    return entry::printInterface;
  default:
    return T->is(check::Signed)     ? entry::printInt
           : T->is(check::Unsigned) ? entry::printUint
                                    : entry::printPointer;
  }
}

static void print(Emitter &E, ArrayRef<Operand> Args, bool IsLine) {
  // Loads come first: a fault must not leave the lock held.
  SmallVector<Words> Loaded;
  for (const Operand &Arg : Args)
    Loaded.push_back(Arg.Type->is(check::Integer) ? Words{toInt(E, Arg)}
                                                  : E.words(Arg));
  E.call(entry::printLock);
  for (auto [I, Arg] : llvm::enumerate(Args)) {
    if (I && IsLine)
      E.call(entry::printSpace);
    E.call(printerOf(Arg.Type), Loaded[I]);
  }
  if (IsLine)
    E.call(entry::printNewline);
  E.call(entry::printUnlock);
}

static Operand compute(Emitter &E, const BuiltinCall &Call,
                       ArrayRef<Operand> Args) {
  GoType *T = Call.Result;
  switch (Call.Id) {
  case BuiltinId::Append:
    return Call.HasDots ? appendSlice(E, Args[0], Args[1])
                        : appendElements(E, Args[0], Args.drop_front());
  case BuiltinId::Cap:
  case BuiltinId::Len:
    return Operand::of(T, measure(E, Args[0], Call.Id == BuiltinId::Cap));
  case BuiltinId::Complex:
    return Operand::of(T, {E.word(Args[0]), E.word(Args[1])});
  case BuiltinId::Copy:
    return Operand::of(T, copySlice(E, Args[0], Args[1]));
  case BuiltinId::Imag:
    return Operand::of(T, E.word(Args[0], 1));
  case BuiltinId::Real:
  case BuiltinId::SliceData:
  case BuiltinId::StringData:
    return Operand::of(T, E.word(Args[0], 0));
  case BuiltinId::Make:
    return make(E, Call, Args);
  case BuiltinId::Max:
  case BuiltinId::Min: {
    Operand Best = Args[0];
    for (const Operand &Arg : Args.drop_front())
      Best = extreme(E, Best, Arg, Call.Id == BuiltinId::Max);
    return Best;
  }
  case BuiltinId::New:
    return newVariable(E, Call, Args);
  case BuiltinId::Recover:
    // Which frame calls it decides what it does, so that frame stays.
    E.function()->addFnAttr(llvm::Attribute::NoInline);
    return Operand::of(T, E.resultsOf(E.call(entry::goRecover)));
  case BuiltinId::Add: {
    Value *Base = E.word(Args[0]);
    return Operand::of(T, E.CreatePtrAdd(Base, toInt(E, Args[1])));
  }
  case BuiltinId::Slice:
  case BuiltinId::String: {
    Value *First = E.word(Args[0]);
    return viewMemory(E, T, First, toInt(E, Args[1]));
  }
  default:
    llvm_unreachable("this built-in computes no value from its arguments");
  }
}

Operands lower::callBuiltin(Emitter &E, const BuiltinCall &Call,
                            ArrayRef<Operand> Args) {
  switch (Call.Id) {
  case BuiltinId::Clear:
    Args[0].Type->is(Kind::Map) ? mapClear(E, Args[0]) : clearSlice(E, Args[0]);
    return {};
  case BuiltinId::Close:
    E.call(entry::chanClose, E.word(Args[0]));
    return {};
  case BuiltinId::Delete:
    mapDelete(E, Args[0], Args[1]);
    return {};
  case BuiltinId::Panic:
    E.call(entry::goPanic, E.words(Args[0]));
    E.leave(nullptr);
    return {};
  case BuiltinId::Print:
  case BuiltinId::Println:
    print(E, Args, Call.Id == BuiltinId::Println);
    return {};
  default:
    return {E.snapshot(compute(E, Call, Args))};
  }
}
