//===- InitOrder.cpp - Order the initializers of package variables --------===//
// Given `var a = f(); var b = g(); func f() int { return b }`, b is set first,
// though a never names it. We draw an edge per mention and merge each set of
// mutually recursive functions into one node. Then we keep taking a node with
// no edge left: a function or constant if there is one, else the earliest
// variable. A cycle with anything but functions in it is the user's error.
//===----------------------------------------------------------------------===//

#include "frontend/check/Program.h"
#include "llvm/ADT/GraphTraits.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <queue>

namespace glassgo::check {
namespace {

struct Node {
  Object *Obj = nullptr;
  SmallVector<Node *, 4> Mentions;
  /// The node that stands for all in its cycle. Only that one has the rest.
  Node *Leader = nullptr;
  SmallVector<Node *, 4> Waiters;
  unsigned Awaited = 0;
};

} // namespace
} // namespace glassgo::check

template <> struct llvm::GraphTraits<glassgo::check::Node *> {
  using NodeRef = glassgo::check::Node *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef Root) { return Root; }
  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef *child_begin(NodeRef N) { return N->Mentions.begin(); }
  static NodeRef *child_end(NodeRef N) { return N->Mentions.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace glassgo::check {

/// A node for each of Pkg.Objects, in that order, and last a root above them.
static std::vector<Node> buildGraph(const Info &Facts, Unit &Pkg) {
  std::vector<Node> Graph(Pkg.Objects.size() + 1);
  llvm::DenseMap<Object *, Node *> Nodes;
  for (auto [N, Obj] : llvm::zip(Graph, Pkg.Objects)) {
    N.Obj = Obj;
    Nodes[Obj] = &N;
    Graph.back().Mentions.push_back(&N);
  }
  for (Node *N : Graph.back().Mentions) {
    // The first of `var a, b = f()` has the mentions for all.
    Object *Owner = N->Obj;
    if (auto *Decl = dyn_cast<syntax::VarDecl>(Owner->Decl);
        Decl && Decl->Values.size() == 1)
      Owner = Facts.objectOf(Decl->Names.front());
    if (auto Found = Pkg.Mentions.find(Owner);
        Found != Pkg.Mentions.end() && !isa<TypeName>(Owner))
      for (Object *Mentioned : Found->second)
        N->Mentions.push_back(Nodes[Mentioned]);
    llvm::sort(N->Mentions);
  }
  return Graph;
}

/// Extends Path, within one strongly connected set, until it leads to its
/// start.
static bool closePath(SmallVectorImpl<Node *> &Path,
                      llvm::SmallPtrSetImpl<Node *> &Seen) {
  for (Node *Next : Path.back()->Mentions) {
    if (Next == Path.front())
      return true;
    if (Next->Leader != Path.front()->Leader || !Seen.insert(Next).second)
      continue;
    Path.push_back(Next);
    if (closePath(Path, Seen))
      return true;
    Path.pop_back();
  }
  return false;
}

/// Reports a cycle through Start, if one is left, and takes Start out of it.
static void reportCycle(const Reporter &Report, Node *Start) {
  static constexpr Diag<StringRef> RefersToItself{
      "initialization cycle: {0} refers to itself"};
  static constexpr Diag<StringRef, StringRef> Cycle{
      "initialization cycle for {0}{1}"};
  SmallVector<Node *> Path{Start};
  llvm::SmallPtrSet<Node *, 8> Seen;
  bool IsCyclic = closePath(Path, Seen);
  Start->Leader = nullptr;
  if (!IsCyclic)
    return;
  SmallVector<CycleStep> Objects;
  for (Node *N : Path)
    Objects.push_back(N->Obj);
  if (Path.size() == 1)
    Report.error(Start->Obj, RefersToItself, Start->Obj->Name);
  else
    Report.error(Start->Obj, Cycle, Start->Obj->Name,
                 describeCycle(Report, Objects));
}

/// Gives each node its leader. False if a cycle has been reported.
static bool mergeCycles(const Reporter &Report, Node *Root) {
  bool AllLegal = true;
  for (auto Set = llvm::scc_begin(Root); !Set.isAtEnd(); ++Set) {
    SmallVector<Node *> Values;
    for (Node *N : *Set) {
      N->Leader = Set->front();
      if (Set.hasCycle() && !isa<Func>(N->Obj))
        Values.push_back(N);
    }
    llvm::sort(Values);
    for (Node *N : Values)
      reportCycle(Report, N);
    AllLegal &= Values.empty();
  }
  return AllLegal;
}

static void addInitializer(Program &Prog, Unit &Pkg, Var *V) {
  auto *Decl = cast<syntax::VarDecl>(V->Decl);
  SmallVector<Var *, 2> Vars;
  for (const Name *Ident : Decl->Names)
    Vars.push_back(cast<Var>(Prog.Facts.objectOf(Ident)));
  size_t Index = llvm::find(Vars, V) - Vars.begin();
  if (Decl->Values.size() == Vars.size())
    Pkg.Initializers.push_back(
        {Prog.Types.save(ArrayRef(V)), Decl->Values[Index]});
  else if (!Decl->Values.empty() && Index == 0)
    Pkg.Initializers.push_back({Prog.Types.save(Vars), Decl->Values.front()});
}

void orderInitializers(Program &Prog, Unit &Pkg) {
  std::vector<Node> Graph = buildGraph(Prog.Facts, Pkg);
  Node &Root = Graph.back();
  if (!mergeCycles(Reporter(Prog.Diags, Pkg), &Root))
    return;
  for (Node *N : Root.Mentions)
    for (Node *Mentioned : N->Mentions)
      if (Mentioned->Leader != N->Leader) {
        Mentioned->Leader->Waiters.push_back(N->Leader);
        ++N->Leader->Awaited;
      }

  // Nodes lie in source order, so their addresses order them.
  using Entry = std::pair<bool, Node *>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> Ready;
  auto AddIfReady = [&](Node *N) {
    if (N->Leader == N && N->Awaited == 0)
      Ready.emplace(isa<Var>(N->Obj), N);
  };
  llvm::for_each(Root.Mentions, AddIfReady);
  while (!Ready.empty()) {
    Node *N = Ready.top().second;
    Ready.pop();
    if (auto *V = dyn_cast<Var>(N->Obj))
      addInitializer(Prog, Pkg, V);
    for (Node *Waiter : N->Waiters) {
      --Waiter->Awaited;
      AddIfReady(Waiter);
    }
  }
}

} // namespace glassgo::check
