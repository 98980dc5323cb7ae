//===- FlowGraph.h - Where a function's pointers can go -------------------===//
// A node is an SSA value or the contents of an object: an alloca, an allocation
// or the caller's frame. An edge is an assignment, weighted by dereferences:
//
//   p = &x   -1        p = q   0        p = *q   1
//
// Summing weights back from a node says what it can hold. Where the sum comes
// to -1 at an object, the node can hold that object's address.
//
// Order, fields and indices are ignored, and a store through a pointer whose
// object is not plain to see counts as a store to the heap.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_MIDEND_FLOWGRAPH_H
#define GLASSGO_MIDEND_FLOWGRAPH_H

#include "midend/Summary.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Instructions.h"

namespace glassgo::midend {

class FlowGraph {
public:
  /// Nodes are indices. The first are the places of a Leak.
  using NodeId = unsigned;

  struct Edge {
    NodeId Source;
    int Derefs;
    llvm::Instruction *Cause; ///< Null if it is not worth telling the user.
  };

  struct Node {
    llvm::Value *Value = nullptr;
    unsigned Field = 0; ///< Of a struct value; or Whole, or Contents.
    llvm::SmallVector<Edge, 2> Sources;
    bool isObject() const { return Field == Contents; }
  };

  /// The frontend keeps pointers in pointer types, but LLVM is free to copy
  /// them as integers. So in optimised code, integers are followed too.
  FlowGraph(llvm::Function &F, bool IsOptimized);

  llvm::ArrayRef<Node> nodes() const { return Nodes; }

private:
  static constexpr unsigned Whole = ~0U, Contents = ~1U;

  NodeId node(llvm::Value *V, unsigned Field);
  bool canHoldPointer(llvm::Type *T) const;
  void flow(NodeId To, llvm::Value *From, int Derefs,
            llvm::Instruction *Cause = nullptr, unsigned Field = Whole);
  void store(llvm::Value *Address, llvm::Value *From, int Derefs,
             llvm::Instruction &Cause);
  void addSources(NodeId Id);
  void addCallResult(NodeId Id, llvm::CallBase &Call, unsigned Field);
  void addEffects(llvm::Instruction &I);
  void addCallEffects(llvm::CallBase &Call);
  void addClosureEffects(llvm::StoreInst &Store);

  const bool IsOptimized;
  std::vector<Node> Nodes;
  llvm::DenseMap<std::pair<llvm::Value *, unsigned>, NodeId> Ids;
};

/// The parameter through which closure code gets its func value, or null.
llvm::Argument *contextOf(llvm::Function &F);

} // namespace glassgo::midend

#endif
