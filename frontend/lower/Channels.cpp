//===- Channels.cpp - Send, receive and select ----------------------------===//
// The runtime copies elements from and to addresses on the caller's stack.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Body.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;

void Body::send(const SendStmt *Send) {
  hoistAll({Send->Channel, Send->Value});
  Operand Channel = operand(Send->Channel);
  // The variable may change while this goroutine waits.
  Operand Sent = E.snapshot(operand(Send->Value, Channel.Type->elem()));
  E.at(Send->pos());
  E.call(entry::chanSend, {E.word(Channel), E.spill(Sent)});
}

Operands Body::receive(const Operand &Channel) {
  GoType *Elem = Channel.Type->elem();
  Operand Received = Operand::temporary(Elem, E.temporary(Elem));
  Value *WasSent = E.call(entry::chanRecv, {E.word(Channel), Received.Address});
  return {E.snapshot(Received), Operand::of(U.Types.boolType(), WasSent)};
}

void Body::selectStatement(const SelectStmt *Select) {
  size_t Sends = 0, Count = 0;
  for (const CommClause *Clause : Select->Clauses) {
    Count += Clause->Comm != nullptr;
    Sends += llvm::isa_and_present<SendStmt>(Clause->Comm);
  }
  Value *Cases = E.temporaryBytes(Count * sizeof(abi::SelectCase));
  Value *Scratch = E.temporaryBytes(Count * 2 * sizeof(uint16_t));

  struct Case {
    int64_t Index = -1;
    Operand Received;
  };
  SmallVector<Case> Prepared;
  int64_t NextSend = 0, NextReceive = Sends;
  for (const CommClause *Clause : Select->Clauses) {
    Case &C = Prepared.emplace_back();
    if (!Clause->Comm)
      continue;
    Operand Channel;
    Value *Elem = E.null();
    if (auto *Send = dyn_cast<SendStmt>(Clause->Comm)) {
      C.Index = NextSend++;
      Channel = E.snapshot(evaluate(Send->Channel));
      hoist(Send->Value);
      Elem = E.spill(E.snapshot(operand(Send->Value, Channel.Type->elem())));
    } else {
      C.Index = NextReceive++;
      auto *Assign = dyn_cast<AssignStmt>(Clause->Comm);
      const Expr *Receive =
          Assign ? Assign->Right[0] : cast<ExprStmt>(Clause->Comm)->Value;
      Channel = evaluate(cast<UnaryExpr>(unparen(Receive))->Operand);
      if (Assign)
        C.Received = Operand::temporary(
            Channel.Type->elem(), Elem = E.temporary(Channel.Type->elem()));
    }
    Value *Entry = E.offset(Cases, C.Index * sizeof(abi::SelectCase));
    E.CreateStore(E.word(Channel),
                  E.offset(Entry, offsetof(abi::SelectCase, c)));
    E.CreateStore(Elem, E.offset(Entry, offsetof(abi::SelectCase, elem)));
  }

  E.at(Select->pos());
  Words Chosen = E.resultsOf(
      E.call(entry::selectGo,
             {Cases, Scratch, E.getInt64(Sends), E.getInt64(Count - Sends),
              E.getInt1(Count == Select->Clauses.size())}));
  Operand WasSent =
      Operand::of(U.Types.boolType(), E.CreateIsNotNull(Chosen[1]));
  BasicBlock *Never = E.block("select.never"), *Done = E.block("select.done");
  Enclosing[Select] = {Done, nullptr};
  llvm::SwitchInst *Dispatch = E.CreateSwitch(Chosen[0], Never);
  for (auto [Clause, C] : llvm::zip_equal(Select->Clauses, Prepared)) {
    E.enter(E.block("case"));
    E.at(Clause->pos());
    Dispatch->addCase(E.getInt64(C.Index), E.GetInsertBlock());
    if (auto *Assign = dyn_cast_or_null<AssignStmt>(Clause->Comm)) {
      hoistAll(Assign->Left);
      assignOperands(Assign->Left,
                     [&] { return Operands{C.Received, WasSent}; });
    }
    statements(Clause->Body);
    E.CreateBr(Done);
  }
  E.enter(Never);
  E.CreateUnreachable();
  E.enter(Done);
}
