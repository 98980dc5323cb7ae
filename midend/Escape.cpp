//===- Escape.cpp - Decide what must be on the heap -----------------------===//
// The frontend puts every variable whose address is taken on the heap. One can
// live in its function's frame instead unless its address can be held by
//
//   - the heap, or an object that is on it,
//   - the function's results, or
//   - something that lasts from one turn of its loop to the next, because each
//     turn would reuse the slot.
//
// Each is a shortest-path search in the function's FlowGraph, from the holders
// back to the objects. A search that arrives at a parameter instead gives the
// function's Summary, which stands for its body in its callers' graphs.
//
//   func f(p *int) *int {       heap <-0- p       p leaks to the heap
//     x, y := 1, 2              result <-(-1)- x  x escapes
//     global = p                q <-(-1)- y       y stays
//     q := &y; *q++
//     return &x
//   }
//
// The analysis runs once on the frontend's code, where it gives the textbook
// verdicts, and again on each function as inlining shows it more.
//===----------------------------------------------------------------------===//

#include "midend/Allocation.h"
#include "midend/FlowGraph.h"
#include "midend/Passes.h"
#include "runtime/abi/Annotations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include <deque>

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

namespace {

using NodeId = FlowGraph::NodeId;

/// What the nodes in Holders can hold between them.
class Search {
public:
  Search(const FlowGraph &Graph, ArrayRef<NodeId> Holders);

  static constexpr int Unreached = INT_MAX;
  struct Step {
    int Derefs = Unreached;
    NodeId Toward = 0; ///< The next node on the way to a holder.
    const FlowGraph::Edge *Via = nullptr;
  };
  const Step &operator[](NodeId Id) const { return Steps[Id]; }
  /// How they come to hold the address of the object Id, or null.
  const Step *addressOf(NodeId Id) const {
    auto Found = Addresses.find(Id);
    return Found == Addresses.end() ? nullptr : &Found->second;
  }

private:
  std::vector<Step> Steps;
  DenseMap<NodeId, Step> Addresses;
};

class Analysis {
public:
  Analysis(Function &F, bool IsOptimized, bool Explain);

  const Summary &summary() const { return Leaks; }
  bool moveToStack(std::vector<Verdict> *Verdicts);
  void reportHeap(std::vector<Verdict> &Verdicts);

private:
  struct Site {
    Allocation What;
    bool OnHeap = false;
    /// It is on the heap only for its unknown size, and may be small.
    bool MayBeSmall = false;
    std::vector<EscapeStep> Reason;

    bool mayUseStack() const { return !OnHeap || MayBeSmall; }
  };

  void searchResults();
  void searchLoops();
  void searchHeap();
  void noteLeaks(const Search &Found, unsigned Place);
  void escape(NodeId Id, const Search *Found, const char *Conclusion);
  Verdict verdictOn(Site &S) const;

  Function &F;
  const bool Explain;
  const FlowGraph Graph;
  MapVector<NodeId, Site> Sites;
  SmallVector<NodeId> Params;
  Summary Leaks;
};

} // namespace

Search::Search(const FlowGraph &Graph, ArrayRef<NodeId> Holders)
    : Steps(Graph.nodes().size()) {
  std::deque<NodeId> Queue(Holders.begin(), Holders.end());
  for (NodeId Holder : Holders)
    Steps[Holder].Derefs = 0;
  for (; !Queue.empty(); Queue.pop_front()) {
    NodeId Id = Queue.front();
    for (const FlowGraph::Edge &E : Graph.nodes()[Id].Sources) {
      int Derefs = std::min<int>(Steps[Id].Derefs + E.Derefs, Leak::MaxDerefs);
      // Who holds an object's address holds its contents too.
      if (Derefs < 0)
        Addresses.try_emplace(E.Source, Step{++Derefs, Id, &E});
      if (Derefs < Steps[E.Source].Derefs) {
        Steps[E.Source] = {Derefs, Id, &E};
        Queue.push_back(E.Source);
      }
    }
  }
}

static std::string describeCall(CallBase &Call) {
  if (std::optional<Allocation> Box = Allocation::match(&Call);
      Box && Box->isBox())
    return "converted to an interface";
  switch (entryOf(Call)) {
  case Entry::chanSend:
  case Entry::selectGo:
    return "sent on a channel";
  case Entry::newProc:
    return "used by a go statement";
  case Entry::goPanic:
    return "passed to panic";
  case Entry::growSlice:
    return "copied by append";
  case Entry::mapAssign:
  case Entry::mapAssignPointer:
  case Entry::mapAssignString:
    return "used as a map key";
  default:
    break;
  }
  Value *Callee = Call.getCalledOperand();
  if (isa<Function>(Callee))
    return ("passed to " + Callee->getName()).str();
  auto *Method = dyn_cast<Instruction>(Callee);
  return Method && Method->hasMetadata(abi::note::ITabMethod)
             ? "passed to an interface method"
             : "passed to a func value";
}

/// What Cause did to move a pointer into To, or nothing if it is a detail.
static std::string describe(Instruction &Cause, const FlowGraph::Node &To) {
  if (isa<ReturnInst>(Cause))
    return "returned";
  auto *Call = dyn_cast<CallBase>(&Cause);
  if (Call && !isa<IntrinsicInst>(Call))
    return describeCall(*Call);
  if (To.Value) {
    if (std::optional<Allocation> Holder = Allocation::match(To.Value))
      return ("stored in " + Holder->subject()).str();
    return isa<Argument>(To.Value) ? "returned" : "";
  }
  auto *Store = dyn_cast<StoreInst>(&Cause);
  if (Store && isa<Function>(Store->getValueOperand()))
    return ("leaked by " + Store->getValueOperand()->getName()).str();
  Value *Address = Cause.getOperand(Store ? 1 : 0)->stripInBoundsOffsets();
  if (isa<GlobalVariable>(Address))
    return ("stored in the global " + Address->getName()).str();
  auto *Lookup = dyn_cast<CallBase>(Address);
  return Lookup && symbolOf(entryOf(*Lookup)).starts_with("runtime.mapassign")
             ? "stored in a map"
             : "stored through a pointer";
}

Analysis::Analysis(Function &F, bool IsOptimized, bool Explain)
    : F(F), Explain(Explain), Graph(F, IsOptimized), Leaks(F.arg_size()) {
  for (auto [Id, Node] : enumerate(Graph.nodes())) {
    if (!Node.isObject()) {
      if (isa_and_nonnull<Argument>(Node.Value) &&
          Node.Value->getType()->isPointerTy())
        Params.push_back(Id);
    } else if (std::optional<Allocation> What = Allocation::match(Node.Value)) {
      Sites.try_emplace(Id, Site{*What});
      if (const char *Obstacle = What->obstacle())
        escape(Id, nullptr, Obstacle);
      Sites.back().second.MayBeSmall = IsOptimized && What->mayBeSmall();
    }
  }
  searchResults();
  searchLoops();
  searchHeap();
}

void Analysis::escape(NodeId Id, const Search *Found, const char *Conclusion) {
  Site &S = Sites.find(Id)->second;
  S.MayBeSmall = false;
  if (std::exchange(S.OnHeap, true) || !Explain)
    return;
  // The way through an object that points at itself can come back to it.
  SmallPtrSet<const Search::Step *, 8> Taken;
  for (const Search::Step *Step = Found ? Found->addressOf(Id) : nullptr;
       Step && Step->Via && Taken.insert(Step).second; Step = &(*Found)[Id]) {
    Instruction *Cause = Step->Via->Cause;
    Id = Step->Toward;
    std::string What = Cause ? describe(*Cause, Graph.nodes()[Id]) : "";
    if (!What.empty()) {
      // What LLVM has merged, such as two returns, has no line.
      Position Where = positionOf(*Cause);
      S.Reason.push_back(
          {Where.Line ? Where : positionOf(S.What.call()), std::move(What)});
    }
    auto Holder = Sites.find(Id);
    if (Holder != Sites.end() && &Holder->second != &S &&
        Holder->second.OnHeap) {
      append_range(S.Reason, Holder->second.Reason);
      return;
    }
  }
  if (Conclusion)
    S.Reason.push_back({positionOf(S.What.call()), Conclusion});
}

void Analysis::noteLeaks(const Search &Found, unsigned Place) {
  for (auto &[Id, S] : Sites)
    if (Found.addressOf(Id))
      escape(Id, &Found, nullptr);
  for (NodeId Id : Params)
    if (Found[Id].Derefs != Search::Unreached)
      Leaks[cast<Argument>(Graph.nodes()[Id].Value)->getArgNo()].Derefs[Place] =
          Found[Id].Derefs;
}

void Analysis::searchResults() {
  for (unsigned Place = Leak::Frame; Place < Leak::Places; ++Place)
    if (!Graph.nodes()[Place].Sources.empty())
      noteLeaks(Search(Graph, Place), Place);
}

void Analysis::searchHeap() {
  SmallVector<NodeId> Holders = {Leak::Heap};
  for (auto &[Id, S] : Sites)
    if (S.OnHeap)
      Holders.push_back(Id);
  noteLeaks(Search(Graph, Holders), Leak::Heap);
}

/// Whether Node can keep its value while control passes through Header.
static bool lastsAcross(const FlowGraph::Node &Node, const BasicBlock *Header,
                        const DominatorTree &Dominators) {
  auto *I = dyn_cast_or_null<Instruction>(Node.Value);
  if (!I)
    return false;
  if (!Node.isObject())
    return I->getParent() == Header
               ? isa<PHINode>(I)
               : Dominators.dominates(I->getParent(), Header);
  if (!isa<AllocaInst>(I))
    return !Dominators.dominates(Header, I->getParent());
  // Go initialises a variable where it is declared, so one that is older than
  // the loop is mentioned outside it.
  return any_of(I->users(), [&](const User *U) {
    return !Dominators.dominates(Header, cast<Instruction>(U)->getParent());
  });
}

/// Every path from an allocation back to itself goes through the header of its
/// innermost loop, so the slot is free if nothing there can refer to it.
void Analysis::searchLoops() {
  if (none_of(Sites, [](auto &S) { return S.second.mayUseStack(); }))
    return;
  CycleInfo Cycles;
  Cycles.compute(F);
  MapVector<const Cycle *, SmallVector<NodeId>> SitesByLoop;
  for (auto &[Id, S] : Sites)
    if (const Cycle *Loop = Cycles.getCycle(S.What.call().getParent());
        Loop && S.mayUseStack())
      SitesByLoop[Loop].push_back(Id);
  if (SitesByLoop.empty())
    return;

  DominatorTree Dominators(F);
  for (auto &[Loop, Ids] : SitesByLoop) {
    SmallVector<NodeId> Holders;
    for (auto [Id, Node] : enumerate(Graph.nodes()))
      if (lastsAcross(Node, Loop->getHeader(), Dominators))
        Holders.push_back(Id);
    Search Found(Graph, Holders);
    for (NodeId Id : Ids) {
      if (!Loop->isReducible())
        escape(Id, nullptr, "in a loop that has several entries");
      else if (Found.addressOf(Id))
        escape(Id, &Found, "outlives its loop iteration");
    }
  }
}

Verdict Analysis::verdictOn(Site &S) const {
  return {.Where = positionOf(S.What.call()),
          .Function = F.getName().str(),
          .Subject = S.What.subject().str(),
          .IsVariable = S.What.isVariable(),
          .OnHeap = S.OnHeap,
          .Reason = S.Reason};
}

bool Analysis::moveToStack(std::vector<Verdict> *Verdicts) {
  bool Changed = false;
  for (auto &[Id, S] : Sites) {
    Changed |= S.mayUseStack();
    if (S.MayBeSmall)
      S.What.useStackIfSmall();
    if (S.OnHeap)
      continue;
    if (Verdicts)
      Verdicts->push_back(verdictOn(S));
    S.What.moveToStack();
  }
  return Changed;
}

void Analysis::reportHeap(std::vector<Verdict> &Verdicts) {
  for (auto &[Id, S] : Sites) {
    escape(Id, nullptr, "escaped until the last optimisations");
    Verdicts.push_back(verdictOn(S));
  }
}

static bool allocates(Function &F) {
  return any_of(instructions(F),
                [](Instruction &I) { return Allocation::match(&I); });
}

/// Appends F to Order after the functions that it calls or makes closures of.
static void orderCalleesFirst(Function &F, SmallPtrSetImpl<Function *> &Seen,
                              std::vector<Function *> &Order) {
  if (F.isDeclaration() || !Seen.insert(&F).second)
    return;
  for (Instruction &I : instructions(F))
    for (Value *Operand : I.operands())
      if (auto *Callee = dyn_cast<Function>(Operand))
        orderCalleesFirst(*Callee, Seen, Order);
  Order.push_back(&F);
}

void midend::analyzeEscapes(Module &M, std::vector<Verdict> *Verdicts) {
  SmallPtrSet<Function *, 32> Seen;
  std::vector<Function *> Order;
  for (Function &F : M)
    orderCalleesFirst(F, Seen, Order);

  // Recursion starts from the hope that nothing leaks. Summaries only get
  // worse, and each change sends the callers round again.
  for (Function *F : Order)
    setSummary(*F, Summary(F->arg_size()));
  SetVector<Function *> Pending(Order.rbegin(), Order.rend());
  while (!Pending.empty()) {
    Function &F = *Pending.pop_back_val();
    if (none_of(F.args(), [](Value &V) { return V.getType()->isPointerTy(); }))
      continue;
    Attribute Before = F.getFnAttribute(SummaryAttribute);
    setSummary(F, Analysis(F, false, false).summary());
    if (F.getFnAttribute(SummaryAttribute) != Before)
      for (User *U : F.users())
        if (auto *I = dyn_cast<Instruction>(U))
          Pending.insert(I->getFunction());
  }

  for (Function *F : Order)
    if (allocates(*F))
      Analysis(*F, false, false).moveToStack(Verdicts);
}

bool midend::reanalyzeEscapes(Function &F, std::vector<Verdict> *Verdicts) {
  Summary Leaks = summaryOf(F);
  auto ReachesHeap = [](const Leak &L) {
    return L.Derefs[Leak::Heap] != Leak::Never;
  };
  if (none_of(Leaks, ReachesHeap) && !allocates(F))
    return false;

  // Both summaries are true, so each parameter can have the better one.
  Analysis Result(F, true, false);
  for (auto [Old, New] : zip(Leaks, Result.summary()))
    if (New.Derefs[Leak::Heap] > Old.Derefs[Leak::Heap])
      Old = New;
  setSummary(F, Leaks);
  return Result.moveToStack(Verdicts);
}

void midend::explainEscapes(Function &F, bool IsOptimized,
                            std::vector<Verdict> &Verdicts) {
  if (allocates(F))
    Analysis(F, IsOptimized, true).reportHeap(Verdicts);
}
