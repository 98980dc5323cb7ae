//===- Loops.cpp - For statements, with and without range -----------------===//

#include "frontend/lower/Body.h"
#include "frontend/lower/Maps.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;

void Body::loopBody(const Stmt *Loop, const BlockStmt *Block,
                    BasicBlock *Done) {
  BasicBlock *Next = E.block("for.next");
  Enclosing[Loop] = {Done, Next};
  statement(Block);
  E.at(Loop->pos());
  E.enter(Next);
}

/// Where something may keep a loop variable, each iteration declares its own,
/// and hands the value on through the stack. No pointer crosses the back edge,
/// so escape analysis can still put the variable there.
void Body::forStatement(const ForStmt *For) {
  statement(For->Init);
  SmallVector<std::pair<check::Var *, Operand>> Carried;
  auto *Init = dyn_cast_or_null<AssignStmt>(For->Init);
  if (Init && Init->IsDefine && Source.hasFreshVariables(For))
    for (const Expr *Declared : Init->Left)
      if (auto *V = dyn_cast_or_null<check::Var>(Source.objectOf(Declared));
          V && Uses.isShared(V))
        Carried.emplace_back(
            V,
            Operand::variable(Source.typeOf(V), E.temporary(Source.typeOf(V))));
  auto HandOn = [&] {
    for (auto &[V, Carrier] : Carried)
      E.store(Carrier.Address, Variables[V]);
  };

  BasicBlock *Before = E.GetInsertBlock(), *Head = E.block("for.head"),
             *Start = E.block("for.body"), *Done = E.block("for.done");
  HandOn();
  E.enter(Head);
  llvm::PHINode *IsLater = nullptr;
  if (!Carried.empty()) {
    IsLater = E.CreatePHI(E.getInt1Ty(), 2, "later");
    IsLater->addIncoming(E.getFalse(), Before);
    for (auto &[V, Carrier] : Carried)
      declare(V, Carrier);
    E.choose(IsLater, [&] { return statement(For->Post), Words(); });
  }
  if (For->Cond)
    branchOn(For->Cond, Start, Done);
  E.enter(Start);
  loopBody(For, For->Body, Done);
  HandOn();
  if (IsLater)
    IsLater->addIncoming(E.getTrue(), E.GetInsertBlock());
  else
    statement(For->Post);
  E.CreateBr(Head);
  E.enter(Done);
}

void Body::iteration(const RangeStmt *Range, ArrayRef<Operand> Values,
                     BasicBlock *Done) {
  hoistAll(Range->Vars);
  assignOperands(Range->Vars, [&] {
    Operands Wanted;
    for (auto [Target, V] : llvm::zip_first(Range->Vars, Values))
      Wanted.push_back(Range->IsDefine || !targetType(Target) ? V
                                                              : E.snapshot(V));
    return Wanted;
  });
  loopBody(Range, Range->Body, Done);
}

/// Counts from zero up to Count. Values may say what index comes Next.
void Body::rangeCounting(
    const RangeStmt *Range, GoType *Counter, Value *Count,
    llvm::function_ref<Operands(Value *, Value *&)> Values) {
  bool IsSigned = Counter->is(check::Signed);
  BasicBlock *Before = E.GetInsertBlock(), *Head = E.block("range.head"),
             *Done = E.block("range.done");
  E.enter(Head);
  llvm::PHINode *Index = E.CreatePHI(Count->getType(), 2, "index");
  Index->addIncoming(llvm::ConstantInt::get(Count->getType(), 0), Before);
  E.proceedIf(IsSigned ? E.CreateICmpSLT(Index, Count)
                       : E.CreateICmpULT(Index, Count),
              Done);
  Value *Next = nullptr;
  iteration(Range, Values(Index, Next), Done);
  if (!Next)
    Next = E.CreateAdd(Index, llvm::ConstantInt::get(Count->getType(), 1), "",
                       /*HasNUW=*/true, IsSigned);
  Index->addIncoming(Next, E.GetInsertBlock());
  E.CreateBr(Head);
  E.enter(Done);
}

void Body::rangeOverElements(const RangeStmt *Range) {
  GoType *T = typeOf(Range->Range), *Int = U.Types.intType();
  bool IsSlice = T->is(abi::Kind::Slice), IsPointer = T->is(abi::Kind::Pointer);
  bool WantsElements = Range->Vars.size() > 1 && targetType(Range->Vars[1]);
  // An array is not evaluated for its length, unless that takes a call.
  bool HasCall = false;
  walk(Range->Range, [&](const Node *N) {
    HasCall |= isa<CallExpr, UnaryExpr>(N) && Hoisted.contains(cast<Expr>(N));
    return !isa<FuncLit>(N);
  });
  Operand All;
  if (HasCall && !IsSlice && !WantsElements)
    operand(Range->Range);
  if (IsSlice || WantsElements)
    All = E.snapshot(operand(Range->Range));
  E.at(Range->pos());
  Value *Count = IsSlice ? E.word(All, LenWord)
                         : E.getInt64((IsPointer ? T->elem() : T)->length());
  rangeCounting(Range, Int, Count, [&](Value *Index, Value *&) -> Operands {
    Operand Element;
    if (IsSlice)
      Element = Operand::variable(
          T->elem(), E.elementAddress(T->elem(), E.word(All), Index));
    else if (WantsElements)
      Element = E.element(IsPointer ? E.dereference(All) : All, Index);
    return {Operand::of(Int, Index), Element};
  });
}

void Body::rangeOverString(const RangeStmt *Range, const Operand &Text) {
  GoType *Int = U.Types.intType();
  Value *Bytes = E.word(Text), *Len = E.word(Text, LenWord);
  rangeCounting(Range, Int, Len, [&](Value *Index, Value *&Next) -> Operands {
    Value *Byte = E.CreateLoad(
        E.getInt8Ty(), E.elementAddress(Text.Type->elem(), Bytes, Index));
    Words Ascii{E.CreateZExt(Byte, E.getInt64Ty()),
                E.CreateNUWAdd(Index, E.getInt64(1))};
    auto Decode = [&] {
      return E.resultsOf(E.call(entry::decodeRune, {Bytes, Len, Index}));
    };
    Words Decoded =
        E.choose(E.CreateIsNeg(Byte), Decode, Ascii, /*IsRare=*/true);
    Next = Decoded[1];
    return {Operand::of(Int, Index),
            Operand::of(U.Types.get(check::runeType()),
                        E.CreateTrunc(Decoded[0], E.getInt32Ty()))};
  });
}

void Body::rangeOverMap(const RangeStmt *Range, const Operand &Map) {
  Value *Iterator = mapIterator(E, Map);
  BasicBlock *Head = E.block("range.head"), *Done = E.block("range.done");
  E.enter(Head);
  Value *Key = E.CreateLoad(E.getPtrTy(),
                            E.offset(Iterator, offsetof(abi::MapIter, key)));
  E.proceedIf(E.CreateIsNotNull(Key), Done);
  Value *Elem = E.CreateLoad(E.getPtrTy(),
                             E.offset(Iterator, offsetof(abi::MapIter, elem)));
  iteration(Range,
            {Operand::variable(Map.Type->key(), Key),
             Operand::variable(Map.Type->elem(), Elem)},
            Done);
  E.call(entry::mapIterNext, Iterator);
  E.CreateBr(Head);
  E.enter(Done);
}

void Body::rangeOverChannel(const RangeStmt *Range, const Operand &Channel) {
  BasicBlock *Head = E.block("range.head"), *Done = E.block("range.done");
  E.enter(Head);
  Operands Received = receive(Channel);
  E.proceedIf(E.word(Received[1]), Done);
  iteration(Range, Received, Done);
  E.CreateBr(Head);
  E.enter(Done);
}

void Body::rangeStatement(const RangeStmt *Range) {
  GoType *T = typeOf(Range->Range);
  // The loop cannot change the copy that `[]byte(s)` would make, so it reads s.
  const Expr *Text = convertedText(Range->Range);
  if (Text && T->elem()->size() == 1) {
    Words Header = E.words(evaluate(Text));
    Hoisted[Range->Range] = {
        Operand::of(T, {Header[ArrayWord], Header[LenWord], Header[LenWord]})};
  }
  hoist(Range->Range);
  if (Range->IsDefine && !T->is(abi::Kind::Func) &&
      !Source.hasFreshVariables(Range))
    for (const Expr *Declared : Range->Vars)
      if (GoType *Own = targetType(Declared))
        declare(cast<check::Var>(Source.objectOf(Declared)),
                Operand::zero(Own));
  if (T->is(abi::Kind::Array) || T->is(abi::Kind::Pointer) ||
      T->is(abi::Kind::Slice))
    return rangeOverElements(Range);

  Operand Over = E.snapshot(operand(Range->Range));
  E.at(Range->pos());
  switch (T->kind()) {
  case abi::Kind::String:
    return rangeOverString(Range, Over);
  case abi::Kind::Map:
    return rangeOverMap(Range, Over);
  case abi::Kind::Chan:
    return rangeOverChannel(Range, Over);
  case abi::Kind::Func:
    return rangeOverFunction(Range, Over);
  default:
    return rangeCounting(Range, T, E.word(Over),
                         [&](Value *Index, Value *&) -> Operands {
                           return {Operand::of(T, Index)};
                         });
  }
}
