//===- Branches.cpp - Match each branch with its target -------------------===//
// Labels have the whole function as their scope and need no types, so branches
// are settled as soon as a body is parsed. One walk gives every label and goto
// a place: a statement list and an index in it. A goto is legal if its label's
// list encloses it, and no variable is declared in that list between the two.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/FileParser.h"
#include "frontend/syntax/Printer.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"
#include <deque>

namespace glassgo::syntax {

namespace {

struct StmtList;

struct Place {
  const StmtList *List = nullptr;
  size_t Index = 0;
};

struct StmtList {
  ArrayRef<Stmt *> Stmts;
  Pos Start;
  Place Outer;
  /// Why `fallthrough` cannot end this list; null if it can.
  const Diag<> *NoFallthrough;
};

struct Label {
  LabeledStmt *Definition;
  Place Where;
  bool IsUsed = false;
};

constexpr Diag<> StrayFallthrough{"fallthrough statement out of place"};

class BranchResolver {
public:
  explicit BranchResolver(Diagnostics &Diags) : Diags(Diags) {}
  void run(BlockStmt *Body);

private:
  void visitList(ArrayRef<Stmt *> Stmts, Pos Start,
                 const Diag<> *NoFallthrough = &StrayFallthrough);
  void visit(Stmt *S);
  void visitLoop(Stmt *Loop, BlockStmt *Body);
  void visitSwitch(SwitchStmt *Switch);
  void define(LabeledStmt *Definition);
  void resolveUnlabeled(BranchStmt *Branch);
  void resolveGoto(BranchStmt *Goto, Place From);
  void resolveLabeled(BranchStmt *Branch, Place From);
  Label *use(const Name *N);

  Diagnostics &Diags;
  std::deque<StmtList> Lists;
  llvm::MapVector<StringRef, Label> Labels;
  SmallVector<std::pair<BranchStmt *, Place>> LabeledBranches;
  Place Here;
  Stmt *BreakTarget = nullptr, *ContinueTarget = nullptr;
};

} // namespace

static Stmt *withoutLabels(Stmt *S) {
  while (auto *Labeled = dyn_cast<LabeledStmt>(S))
    S = Labeled->Body;
  return S;
}

void BranchResolver::run(BlockStmt *Body) {
  static constexpr Diag<StringRef> Unused{"label {0} defined and not used"};

  visit(Body);
  for (auto [Branch, From] : LabeledBranches) {
    if (Branch->Keyword == Tok::Goto)
      resolveGoto(Branch, From);
    else
      resolveLabeled(Branch, From);
  }
  for (const auto &[Text, L] : Labels)
    if (!L.IsUsed)
      Diags.error(L.Definition->Label->pos(), Unused, Text);
}

void BranchResolver::visitList(ArrayRef<Stmt *> Stmts, Pos Start,
                               const Diag<> *NoFallthrough) {
  Lists.push_back({Stmts, Start, Here, NoFallthrough});
  llvm::SaveAndRestore Inside(Here, Place{&Lists.back()});
  for (; Here.Index < Stmts.size(); ++Here.Index)
    visit(Stmts[Here.Index]);
}

void BranchResolver::visit(Stmt *S) {
  if (auto *Labeled = dyn_cast<LabeledStmt>(S)) {
    define(Labeled);
    visit(Labeled->Body);
  } else if (auto *Branch = dyn_cast<BranchStmt>(S)) {
    if (Branch->Label)
      LabeledBranches.emplace_back(Branch, Here);
    else
      resolveUnlabeled(Branch);
  } else if (auto *Block = dyn_cast<BlockStmt>(S)) {
    visitList(Block->Body, Block->pos());
  } else if (auto *If = dyn_cast<IfStmt>(S)) {
    visit(If->Then);
    if (If->Else)
      visit(If->Else);
  } else if (auto *For = dyn_cast<ForStmt>(S)) {
    visitLoop(For, For->Body);
  } else if (auto *Range = dyn_cast<RangeStmt>(S)) {
    visitLoop(Range, Range->Body);
  } else if (auto *Switch = dyn_cast<SwitchStmt>(S)) {
    visitSwitch(Switch);
  } else if (auto *Select = dyn_cast<SelectStmt>(S)) {
    llvm::SaveAndRestore<Stmt *> Breakable(BreakTarget, Select);
    for (CommClause *Clause : Select->Clauses)
      visitList(Clause->Body, Clause->pos());
  }
}

void BranchResolver::visitLoop(Stmt *Loop, BlockStmt *Body) {
  llvm::SaveAndRestore Breakable(BreakTarget, Loop);
  llvm::SaveAndRestore Continuable(ContinueTarget, Loop);
  visit(Body);
}

void BranchResolver::visitSwitch(SwitchStmt *Switch) {
  static constexpr Diag<> InTypeSwitch{"cannot fallthrough in type switch"};
  static constexpr Diag<> InLastCase{"cannot fallthrough final case in switch"};

  llvm::SaveAndRestore<Stmt *> Breakable(BreakTarget, Switch);
  bool IsTypeSwitch = llvm::isa_and_nonnull<TypeSwitchGuard>(Switch->Tag);
  for (CaseClause *Clause : Switch->Clauses)
    visitList(Clause->Body, Clause->pos(),
              IsTypeSwitch                       ? &InTypeSwitch
              : Clause == Switch->Clauses.back() ? &InLastCase
                                                 : nullptr);
}

void BranchResolver::define(LabeledStmt *Definition) {
  static constexpr Diag<StringRef, std::string> Redefined{
      "label {0} already defined at {1}"};

  const Name *N = Definition->Label;
  if (N->isBlank())
    return;
  auto [Entry, IsNew] = Labels.insert({N->Text, {Definition, Here}});
  if (!IsNew)
    Diags.error(
        N->pos(), Redefined, N->Text,
        Diags.sources().describe(Entry->second.Definition->Label->pos()));
}

void BranchResolver::resolveUnlabeled(BranchStmt *Branch) {
  static constexpr Diag<> StrayBreak{
      "break is not in a loop, switch, or select"};
  static constexpr Diag<> StrayContinue{"continue is not in a loop"};

  if (Branch->Keyword == Tok::Fallthrough) {
    bool IsLast = llvm::all_of(Here.List->Stmts.drop_front(Here.Index + 1),
                               llvm::IsaPred<EmptyStmt>);
    if (auto *Problem = IsLast ? Here.List->NoFallthrough : &StrayFallthrough)
      Diags.error(Branch->pos(), *Problem);
    return;
  }
  bool IsBreak = Branch->Keyword == Tok::Break;
  Branch->Target = IsBreak ? BreakTarget : ContinueTarget;
  if (!Branch->Target)
    Diags.error(Branch->pos(), IsBreak ? StrayBreak : StrayContinue);
}

Label *BranchResolver::use(const Name *N) {
  auto *Entry = Labels.find(N->Text);
  if (Entry == Labels.end())
    return nullptr;
  Entry->second.IsUsed = true;
  return &Entry->second;
}

/// The index of the statement of List that holds Inner, if one does.
static std::optional<size_t> indexWithin(const StmtList *List, Place Inner) {
  for (; Inner.List; Inner = Inner.List->Outer)
    if (Inner.List == List)
      return Inner.Index;
  return std::nullopt;
}

/// The first variable that S declares, if any.
static const Expr *declaredVariable(const Stmt *S) {
  if (auto *Assign = dyn_cast<AssignStmt>(S); Assign && Assign->IsDefine)
    return Assign->Left.front();
  if (auto *Group = dyn_cast<DeclStmt>(S); Group && !Group->Decls.empty())
    if (auto *Var = dyn_cast<VarDecl>(Group->Decls.front()))
      return Var->Names.front();
  return nullptr;
}

void BranchResolver::resolveGoto(BranchStmt *Goto, Place From) {
  static constexpr Diag<StringRef> Undefined{"label {0} not defined"};
  static constexpr Diag<StringRef, std::string> IntoBlock{
      "goto {0} jumps into block starting at {1}"};
  static constexpr Diag<StringRef, std::string, std::string> OverVariable{
      "goto {0} jumps over declaration of {1} at {2}"};

  const Name *N = Goto->Label;
  Label *L = use(N);
  if (!L)
    return Diags.error(N->pos(), Undefined, N->Text);
  const StmtList *List = L->Where.List;
  std::optional<size_t> Start = indexWithin(List, From);
  if (!Start)
    return Diags.error(N->pos(), IntoBlock, N->Text,
                       Diags.sources().describe(List->Start));

  for (size_t I = L->Where.Index; I > *Start + 1; --I) {
    const Stmt *Skipped = withoutLabels(List->Stmts[I - 1]);
    if (const Expr *Variable = declaredVariable(Skipped))
      return Diags.error(N->pos(), OverVariable, N->Text, toString(Variable),
                         Diags.sources().describe(isa<AssignStmt>(Skipped)
                                                      ? Skipped->pos()
                                                      : Variable->pos()));
  }
  Goto->Target = L->Definition;
}

void BranchResolver::resolveLabeled(BranchStmt *Branch, Place From) {
  static constexpr Diag<StringRef, StringRef> Undefined{
      "{0} label not defined: {1}"};
  static constexpr Diag<StringRef, StringRef> Invalid{"invalid {0} label {1}"};

  const Name *N = Branch->Label;
  StringRef Keyword = spelling(Branch->Keyword);
  Label *L = use(N);
  if (!L)
    return Diags.error(N->pos(), Undefined, Keyword, N->Text);

  Stmt *Target = L->Definition->Body;
  bool Fits =
      isa<ForStmt, RangeStmt>(Target) ||
      (Branch->Keyword == Tok::Break && isa<SwitchStmt, SelectStmt>(Target));
  if (!Fits || indexWithin(L->Where.List, From) != L->Where.Index)
    return Diags.error(N->pos(), Invalid, Keyword, N->Text);
  Branch->Target = Target;
}

void resolveBranches(BlockStmt *Body, Diagnostics &Diags) {
  BranchResolver(Diags).run(Body);
}

} // namespace glassgo::syntax
