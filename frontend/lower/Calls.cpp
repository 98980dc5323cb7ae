//===- Calls.cpp - Work out what a call calls, and with what --------------===//
// Evaluating a call's operands is apart from making it, because go and defer
// do the first here and the second in a function of their own.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Body.h"
#include "frontend/lower/Builtins.h"
#include "frontend/lower/Intrinsics.h"
#include "frontend/lower/MethodUses.h"
#include "frontend/lower/Methods.h"
#include "frontend/lower/Names.h"
#include "frontend/lower/Slices.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;
using check::BuiltinId;
using Args = ArrayRef<Operand>;

llvm::Function *Body::functionOf(const Expr *X) {
  X = unparen(X);
  if (auto *Selector = dyn_cast<SelectorExpr>(X)) {
    check::Selection Selected = Info.Selections.lookup(Selector);
    if (Selected.Is == check::Selection::Kind::MethodExpr) {
      auto *Method = cast<check::Func>(Selected.Obj);
      noteMethodUse(U, Method);
      return methodCode(U, typeOf(Selector->Base), Method);
    }
  }
  auto *Instantiation = dyn_cast<IndexExpr>(X);
  const Name *N = Source.nameOf(Instantiation ? Instantiation->Base : X);
  auto *F = N ? dyn_cast_or_null<check::Func>(Info.objectOf(N)) : nullptr;
  if (!F)
    return nullptr;
  SmallVector<check::Type *> TypeArgs;
  for (check::Type *T : Info.TypeArgs.lookup(N))
    TypeArgs.push_back(Source.typeOf(T)->source());
  return U.function(F, TypeArgs);
}

SmallVector<GoType *> Body::argumentTypes(const CallExpr *Call) {
  SmallVector<GoType *> Types;
  for (const Expr *X : Call->Args) {
    check::ExprInfo Known = Info.of(X);
    if (auto *Several = dyn_cast<check::Tuple>(Known.T))
      for (check::Type *T : Several->Elems)
        Types.push_back(Source.typeOf(T));
    else
      Types.push_back(Known.Is == check::Mode::Nil ? nullptr : typeOf(X));
  }
  return Types;
}

SmallVector<GoType *> Body::parameterTypes(const CallExpr *Call,
                                           GoType *Signature) {
  SmallVector<GoType *> Types(Signature->params());
  if (Signature->isVariadic() && !Call->HasDots) {
    GoType *Slice = Types.pop_back_val();
    Types.resize(argumentTypes(Call).size(), Slice->elem());
  }
  return Types;
}

Operands Body::arguments(const CallExpr *Call, GoType *Signature) {
  Operands Values = valuesFor(parameterTypes(Call, Signature), Call->Args);
  if (!Signature->isVariadic() || Call->HasDots)
    return Values;
  GoType *Slice = Signature->params().back();
  size_t Fixed = Signature->params().size() - 1;
  E.at(Call->pos());
  Operand Rest = Values.size() == Fixed
                     ? Operand::zero(Slice)
                     : packSlice(E, Slice, ArrayRef(Values).drop_front(Fixed),
                                 {"... argument"});
  Values.truncate(Fixed);
  Values.push_back(Rest);
  return Values;
}

/// Evaluates whatever comes before the arguments: a receiver or a func value.
Body::Prepared Body::prepareCallee(const Expr *Callee, GoType *Signature) {
  auto *Declared = dyn_cast_or_null<check::Func>(Source.objectOf(Callee));
  if (Intrinsic Code = Declared ? findIntrinsic(Declared) : nullptr)
    return {{}, [=](Emitter &E, Args All) {
              return callIntrinsic(E, Code, All, Signature->results());
            }};
  if (llvm::Function *Code = functionOf(Callee))
    return {{}, [=](Emitter &E, Args All) {
              return E.call(Code, CallLayout(Signature), All);
            }};

  if (auto *Literal = dyn_cast<FuncLit>(Callee)) {
    auto [Code, Closure] = closure(Literal);
    return {
        {Operand::of(Signature, Closure)},
        [=, HasContext = !isa<llvm::Constant>(Closure)](Emitter &E, Args All) {
          return E.call(Code, CallLayout(Signature), All.drop_front(),
                        HasContext ? E.word(All[0]) : nullptr);
        }};
  }

  auto *Selector = dyn_cast<SelectorExpr>(Callee);
  if (auto *Like =
          dyn_cast_or_null<check::Func>(Info.Selections.lookup(Selector).Obj)) {
    Operand Base = operand(Selector->Base);
    E.at(Selector->pos());
    BoundMethod Bound = bindMethod(E, Base, Like);
    return {{Bound.Receiver}, [Method = Bound.Method](Emitter &E, Args All) {
              return callMethod(E, Method, All);
            }};
  }
  return {{operand(Callee)}, [](Emitter &E, Args All) {
            return E.callFuncValue(All[0], All.drop_front());
          }};
}

Body::Prepared Body::prepareBuiltin(const CallExpr *Call, BuiltinId Id) {
  bool HasResult = Info.of(Call).Is != check::Mode::NoValue;
  BuiltinCall What{Id, HasResult ? typeOf(Call) : nullptr, Call->HasDots};
  Prepared Ready;
  if (Id == BuiltinId::Make || Id == BuiltinId::New) {
    What.Why = purposeOf(Call);
    for (const Expr *X : Call->Args)
      if (Info.of(X).Is != check::Mode::Type)
        Ready.Args.push_back(Id == BuiltinId::New
                                 ? operand(X, What.Result->elem())
                                 : integer(X));
  } else if (Id == BuiltinId::Len && Source.asConversion(Call->Args[0])) {
    Ready.Args = {borrowed(Call->Args[0])};
  } else {
    SmallVector<GoType *> Types = argumentTypes(Call);
    if (Id == BuiltinId::Panic)
      Types[0] = U.Types.anyType();
    else if (Id == BuiltinId::Delete)
      Types[1] = Types[0]->key();
    else if (Id == BuiltinId::Append && !Call->HasDots)
      std::fill(Types.begin() + 1, Types.end(), What.Result->elem());
    // Only append and unsafe.Add take a nil, of the type that they return.
    llvm::replace(Types, static_cast<GoType *>(nullptr), What.Result);
    Ready.Args = valuesFor(Types, Call->Args);
  }
  if (Id == BuiltinId::Print || Id == BuiltinId::Println)
    llvm::erase_if(Ready.Args, [&](const Operand &V) {
      return !check::checkPrintable(U.Diags, Call, V.Type->source(), [&] {
        return reflectName(U.Types, V.Type);
      });
    });
  Ready.Make = [What](Emitter &E, Args All) {
    return callBuiltin(E, What, All);
  };
  return Ready;
}

Body::Prepared Body::prepare(const CallExpr *Call) {
  const Expr *Callee = unparen(Call->Callee);
  hoist(Callee);
  Prepared Ready;
  if (auto *Builtin =
          dyn_cast_or_null<check::Builtin>(Source.objectOf(Callee))) {
    hoistAll(Call->Args);
    Ready = prepareBuiltin(Call, Builtin->Id);
  } else {
    GoType *Signature = typeOf(Callee);
    for (auto [X, T] : llvm::zip(Call->Args, parameterTypes(Call, Signature)))
      hoistAs(X, T);
    Ready = prepareCallee(Callee, Signature);
    Ready.Args.append(arguments(Call, Signature));
  }
  E.at(Call->pos());
  return Ready;
}

/// Sizeof, Alignof and Offsetof, which in generic code are not constants.
std::optional<Operand> Body::sizeQuery(const CallExpr *Call, BuiltinId Id) {
  uint64_t Answer = 0;
  if (Id == BuiltinId::Sizeof) {
    Answer = typeOf(Call->Args[0])->size();
  } else if (Id == BuiltinId::Alignof) {
    Answer = typeOf(Call->Args[0])->align().value();
  } else if (Id == BuiltinId::Offsetof) {
    auto *Selector = cast<SelectorExpr>(unparen(Call->Args[0]));
    GoType *T = typeOf(Selector->Base);
    for (unsigned Index : Info.Selections.lookup(Selector).Path) {
      const GoType::Field &Field =
          (T->is(abi::Kind::Pointer) ? T->elem() : T)->fields()[Index];
      Answer += Field.Offset;
      T = Field.Type;
    }
  } else {
    return std::nullopt;
  }
  return Operand::of(typeOf(Call), E.getInt64(Answer));
}

/// `append(s, make([]T, n)...)` is how Go says "n more zeros".
std::optional<Operand> Body::appendOfMake(const CallExpr *Call) {
  const CallExpr *Make =
      Call->HasDots ? Source.asBuiltinCall(Call->Args[1], BuiltinId::Make)
                    : nullptr;
  if (!Make || Make->Args.size() != 2)
    return std::nullopt;
  hoistAll({Call->Args[0], Make->Args[1]});
  Operand Slice = operand(Call->Args[0]), Count = integer(Make->Args[1]);
  E.at(Call->pos());
  return appendZeros(E, Slice, toInt(E, Count));
}

/// `len([]rune(s))` is how Go says "count the runes".
std::optional<Operand> Body::lengthOfRunes(const CallExpr *Call) {
  const Expr *Text = convertedText(Call->Args[0]);
  if (!Text || typeOf(Call->Args[0])->elem()->size() == 1)
    return std::nullopt;
  Words Header = E.words(evaluate(Text));
  E.at(Call->pos());
  return Operand::of(typeOf(Call), E.call(entry::countRunes, Header));
}

Operands Body::call(const CallExpr *Call) {
  if (auto *Builtin =
          dyn_cast_or_null<check::Builtin>(Source.objectOf(Call->Callee))) {
    BuiltinId Id = Builtin->Id;
    if (std::optional<Operand> Result =
            Id == BuiltinId::Append ? appendOfMake(Call)
            : Id == BuiltinId::Len  ? lengthOfRunes(Call)
                                    : sizeQuery(Call, Id))
      return {*Result};
  }
  Prepared Ready = prepare(Call);
  if (OwnName && Source.objectOf(Call->Callee) == OwnName)
    return E.call(E.function(), CallLayout(typeOf(Call->Callee)),
                  ArrayRef(Ready.Args).drop_front(), E.context());
  return Ready.Make(E, Ready.Args);
}
