//===- Usage.cpp - How a function uses its variables ----------------------===//

#include "frontend/lower/Usage.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;

/// A closure points at a larger variable rather than copy it, as under gc.
static constexpr uint64_t MaxCopiedBytes = 128;

bool Usage::isShared(check::Var *V) const {
  Facts Known = Variables.lookup(V);
  return Known.IsAddressed ||
         (Known.IsCaptured && (Known.ChangesForClosures ||
                               Source.typeOf(V)->size() > MaxCopiedBytes));
}

check::Var *Usage::nameOf(const FuncLit *Literal) const {
  check::Var *V = Names.lookup(Literal);
  return Variables.lookup(V).Assignments == 1 ? V : nullptr;
}

ArrayRef<check::Var *> Usage::captures(const BlockStmt *Body) const {
  auto Found = Captures.find(Body);
  return Found == Captures.end() ? ArrayRef<check::Var *>()
                                 : Found->second.getArrayRef();
}

void Usage::addFunction(const BlockStmt *Body, Pos Start,
                        check::Signature *Signature) {
  for (check::Var *Result : Signature->Results)
    Variables[Result] = {.Changes = true, .ChangesForClosures = true};
  Open.push_back({Body, Start, Signature});
  visit(Body);
  Open.pop_back();
}

void Usage::capture(check::Var *V, const Closure &By) {
  Variables[V].IsCaptured = true;
  Captures[By.Body].insert(V);
}

void Usage::mention(check::Var *V) {
  if (!V || V->isPackageLevel() || V->IsField)
    return;
  // What a closure uses and does not declare was declared before it.
  for (const Closure &Inner : llvm::reverse(ArrayRef(Open))) {
    if (V->At >= Inner.Start)
      break;
    capture(V, Inner);
  }
}

/// A return or a defer belongs to the function around any loops.
void Usage::leaveLoops(bool IsReturn) {
  auto Inward = llvm::reverse(Open);
  auto Function =
      llvm::find_if(Inward, [](const Closure &C) { return C.Signature; });
  if (!IsReturn)
    Deferring.insert(Function->Body);
  for (const Closure &Loop : llvm::make_range(Inward.begin(), Function)) {
    if (!IsReturn)
      Deferring.insert(Loop.Body);
    else
      for (check::Var *Result : Function->Signature->Results)
        capture(Result, Loop);
  }
}

/// The variable whose own memory Place is, or is part of.
check::Var *Usage::holderOf(const Expr *Place) {
  Place = unparen(Place);
  if (auto *N = dyn_cast<Name>(Place))
    return Source.Info.declares(N)
               ? nullptr
               : dyn_cast_or_null<check::Var>(Source.Info.objectOf(N));
  if (auto *Index = dyn_cast<IndexExpr>(Place))
    return Source.typeOf(Index->Base)->is(abi::Kind::Array)
               ? holderOf(Index->Base)
               : nullptr;
  auto *Selector = dyn_cast<SelectorExpr>(Place);
  auto Selection = Source.Info.Selections.find(Selector);
  if (Selection == Source.Info.Selections.end() || Selection->second.Indirect)
    return nullptr;
  return holderOf(Selector->Base);
}

void Usage::assign(const Expr *Place, bool IsAddressed) {
  check::Var *V = holderOf(Place);
  if (!V)
    return;
  Facts &Known = Variables[V];
  ++Known.Assignments;
  Known.Changes = true;
  Known.ChangesForClosures |= !Stepping || V->At < *Stepping;
  Known.IsAddressed |= IsAddressed;
}

/// Finds each `f = func...` that runs only once for each time f is declared:
/// the two are in one block, with no label between them.
void Usage::findNamedLiterals(const BlockStmt *Block) {
  Pos Since = Block->pos();
  for (const Stmt *S : Block->Body) {
    if (isa<LabeledStmt>(S))
      Since = S->pos();
    auto *Assign = dyn_cast<AssignStmt>(S);
    auto *Literal = Assign ? dyn_cast<FuncLit>(Assign->Right[0]) : nullptr;
    if (!Literal || Assign->Left.size() != 1 || !isa<Name>(Assign->Left[0]))
      continue;
    if (check::Var *V = holderOf(Assign->Left[0]);
        V && !V->isPackageLevel() && V->At >= Since)
      Names[Literal] = V;
  }
}

void Usage::visitChildren(const Node *N) {
  forEachChild(N, [&](const Node *Child) { visit(Child); });
}

void Usage::visitFor(const ForStmt *For) {
  bool IsPlainStep = For->Post && Source.hasFreshVariables(For);
  if (IsPlainStep)
    walk(For->Post,
         [&](const Node *N) { return IsPlainStep &= !isa<FuncLit>(N); });
  forEachChild(For, [&](const Node *Child) {
    llvm::SaveAndRestore InPost(Stepping, Child == For->Post && IsPlainStep
                                              ? std::optional(For->pos())
                                              : std::nullopt);
    visit(Child);
  });
}

void Usage::visitRange(const RangeStmt *Range) {
  visit(Range->Range);
  bool IsClosure = Source.typeOf(Range->Range)->is(abi::Kind::Func);
  if (IsClosure)
    Open.push_back({Range->Body, Range->pos(), nullptr});
  for (const Expr *Target : Range->Vars) {
    visit(Target);
    assign(Target);
    auto *Declared = Range->IsDefine ? Source.objectOf(Target) : nullptr;
    if (Declared && !IsClosure && !Source.hasFreshVariables(Range))
      Variables[cast<check::Var>(Declared)] = {.Changes = true,
                                               .ChangesForClosures = true};
  }
  visit(Range->Body);
  if (IsClosure)
    Open.pop_back();
}

void Usage::visit(const Node *N) {
  if (auto *E = dyn_cast<Expr>(N)) {
    check::Mode Is = Source.Info.of(E).Is;
    if (Is == check::Mode::Constant || Is == check::Mode::Type)
      return;
  }

  if (auto *Ident = dyn_cast<Name>(N))
    return mention(dyn_cast_or_null<check::Var>(Source.Info.objectOf(Ident)));
  if (auto *Literal = dyn_cast<FuncLit>(N))
    return addFunction(Literal->Body, Literal->pos(),
                       cast<check::Signature>(Source.Info.typeOf(Literal)));
  if (auto *For = dyn_cast<ForStmt>(N))
    return visitFor(For);
  if (auto *Range = dyn_cast<RangeStmt>(N))
    return visitRange(Range);
  if (isa<ConstDecl, TypeDecl>(N))
    return;

  if (auto *Block = dyn_cast<BlockStmt>(N)) {
    findNamedLiterals(Block);
  } else if (auto *Assign = dyn_cast<AssignStmt>(N)) {
    for (const Expr *Target : Assign->Left)
      assign(Target);
  } else if (auto *Step = dyn_cast<IncDecStmt>(N)) {
    assign(Step->Operand);
  } else if (auto *Unary = dyn_cast<UnaryExpr>(N)) {
    if (Unary->Op == Operator::And)
      assign(Unary->Operand, /*IsAddressed=*/true);
  } else if (auto *Slice = dyn_cast<SliceExpr>(N)) {
    if (Source.typeOf(Slice->Base)->is(abi::Kind::Array))
      assign(Slice->Base, /*IsAddressed=*/true);
  } else if (auto *Selector = dyn_cast<SelectorExpr>(N)) {
    if (Source.Info.Selections.lookup(Selector).needsAddress())
      assign(Selector->Base, /*IsAddressed=*/true);
    return visit(Selector->Base);
  } else if (isa<ReturnStmt, DeferStmt>(N)) {
    leaveLoops(isa<ReturnStmt>(N));
  }
  visitChildren(N);
}
