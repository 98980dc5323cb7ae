//===- Switches.cpp - Switches on values and on types ---------------------===//

#include "frontend/lower/Body.h"
#include "frontend/lower/Dispatch.h"
#include "frontend/lower/Equality.h"
#include "frontend/lower/Interfaces.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;

void Body::matchConstants(const SwitchStmt *Switch, const Operand &Tag,
                          ArrayRef<BasicBlock *> Clauses, BasicBlock *Default) {
  SmallVector<ConstantCase> Cases;
  for (auto [Clause, Block] : llvm::zip_equal(Switch->Clauses, Clauses))
    for (const Expr *X : Clause->Values)
      Cases.push_back({Info.of(X).Value, Block});
  dispatch(E, Tag, Cases, Default);
}

void Body::matchValues(const SwitchStmt *Switch, ArrayRef<BasicBlock *> Clauses,
                       BasicBlock *Default) {
  Operand Tag;
  if (Switch->Tag) {
    hoist(Switch->Tag);
    bool AllConstant =
        llvm::all_of(Switch->Clauses, [&](const CaseClause *Clause) {
          return llvm::all_of(Clause->Values, [&](const Expr *X) {
            return Info.of(X).Is == check::Mode::Constant;
          });
        });
    Tag =
        E.snapshot(AllConstant ? borrowed(Switch->Tag) : operand(Switch->Tag));
    if (AllConstant &&
        (Tag.Type->is(check::Integer) || Tag.Type->is(check::Text)))
      return matchConstants(Switch, Tag, Clauses, Default);
  }
  for (auto [Clause, Block] : llvm::zip_equal(Switch->Clauses, Clauses))
    for (const Expr *X : Clause->Values) {
      BasicBlock *Next = E.block("switch.next");
      if (Switch->Tag) {
        hoist(X);
        E.CreateCondBr(equals(Tag, X, startPos(X)), Block, Next);
      } else if (typeOf(X)->isInterface()) {
        hoist(X);
        E.CreateCondBr(equals(Operand::of(U.Types.boolType(), E.getTrue()), X,
                              startPos(X)),
                       Block, Next);
      } else {
        branchOn(X, Block, Next);
      }
      E.enter(Next);
    }
  E.CreateBr(Default);
}

void Body::switchStatement(const SwitchStmt *Switch) {
  statement(Switch->Init);
  if (auto *Guard = dyn_cast_or_null<TypeSwitchGuard>(Switch->Tag))
    return typeSwitch(Switch, Guard);

  BasicBlock *Done = E.block("switch.done"), *Default = Done;
  Enclosing[Switch] = {Done, nullptr};
  SmallVector<BasicBlock *> Blocks;
  for (const CaseClause *Clause : Switch->Clauses) {
    Blocks.push_back(E.block(Clause->Values.empty() ? "default" : "case"));
    if (Clause->Values.empty())
      Default = Blocks.back();
  }
  matchValues(Switch, Blocks, Default);

  for (auto [I, Clause] : llvm::enumerate(Switch->Clauses)) {
    llvm::SaveAndRestore FallsInto(
        NextClause, I + 1 < Blocks.size() ? Blocks[I + 1] : nullptr);
    E.enter(Blocks[I]);
    statements(Clause->Body);
    E.CreateBr(Done);
  }
  E.enter(Done);
}

void Body::typeSwitch(const SwitchStmt *Switch, const TypeSwitchGuard *Guard) {
  Operand Subject = E.snapshot(evaluate(Guard->Base));
  E.at(Guard->pos());
  Value *Dynamic = dynamicType(E, Subject);
  BasicBlock *Done = E.block("switch.done"), *Default = Done;
  Enclosing[Switch] = {Done, nullptr};

  // All the tests come first, so that they stay together in the code.
  struct Match {
    BasicBlock *Block;
    GoType *Only = nullptr; ///< The clause's type, if it has just one.
    TypeTest Test;
  };
  SmallVector<Match> Matches;
  for (const CaseClause *Clause : Switch->Clauses) {
    Match &M = Matches.emplace_back(
        Match{E.block(Clause->Values.empty() ? "default" : "case")});
    if (Clause->Values.empty())
      Default = M.Block;
    for (const Expr *X : Clause->Values) {
      GoType *T = Info.of(X).Is == check::Mode::Type ? typeOf(X) : nullptr;
      E.at(startPos(X));
      M.Test = T ? testType(E, Dynamic, T) : TypeTest{isNil(E, Subject)};
      M.Only = Clause->Values.size() == 1 ? T : nullptr;
      BasicBlock *Next = E.block("switch.next");
      E.CreateCondBr(M.Test.Holds, M.Block, Next);
      E.enter(Next);
    }
  }
  E.CreateBr(Default);

  for (auto [Clause, M] : llvm::zip_equal(Switch->Clauses, Matches)) {
    llvm::SaveAndRestore Outer(E.Visible);
    E.enter(M.Block);
    E.at(Clause->pos());
    if (check::Var *V = Info.ClauseVars.lookup(Clause))
      declare(V, M.Only ? unpack(E, Subject, M.Only, M.Test) : Subject);
    statements(Clause->Body);
    E.CreateBr(Done);
  }
  E.enter(Done);
}
