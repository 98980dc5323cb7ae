//===- Globals.cpp - Learn from variables whose address is never taken ----===//
// In a program we see every use of a package-level variable. If all of them are
// loads and stores, no pointer can reach it, unsafe or not: a store to a
// slice's element then cannot change it. If all are loads, it is a constant.
//
// LLVM's globalopt would go on to delete variables that are only written. But
// they hold objects for the collector, and people use them for just that.
//===----------------------------------------------------------------------===//

#include "midend/Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

/// False if Address is used for anything else.
static bool collectAccesses(Value &Address,
                            SmallVectorImpl<Instruction *> &Accesses) {
  return all_of(Address.uses(), [&](Use &U) {
    if (isa<GEPOperator>(U.getUser()))
      return collectAccesses(*U.getUser(), Accesses);
    if (!isPlainAccess(U.getUser()) ||
        U.getOperandNo() != U.getUser()->getNumOperands() - 1)
      return false;
    Accesses.push_back(cast<Instruction>(U.getUser()));
    return true;
  });
}

void midend::isolateGlobals(Module &M) {
  SmallPtrSet<Instruction *, 32> Isolated;
  for (GlobalVariable &G : M.globals()) {
    SmallVector<Instruction *> Accesses;
    G.removeDeadConstantUsers();
    if (!G.hasLocalLinkage() || G.isConstant() || !collectAccesses(G, Accesses))
      continue;
    // A large one would move its zeros into the executable.
    if (all_of(Accesses, IsaPred<LoadInst>) &&
        !G.getInitializer()->isNullValue())
      G.setConstant(true);
    else
      Isolated.insert_range(Accesses);
  }
  if (Isolated.empty())
    return;

  // These are alias classes in name only: they say nothing about types.
  MDBuilder Builder(M.getContext());
  auto Class = [&, Root = Builder.createTBAARoot("go")](StringRef Name) {
    MDNode *Type = Builder.createTBAAScalarTypeNode(Name, Root);
    return Builder.createTBAAStructTagNode(Type, Type, 0);
  };
  MDNode *Global = Class("isolated global"), *Other = Class("other memory");
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isPlainAccess(&I))
        I.setMetadata(LLVMContext::MD_tbaa,
                      Isolated.contains(&I) ? Global : Other);
}
