//===- EntryPoints.cpp - Recognise calls of the runtime -------------------===//

#include "midend/EntryPoints.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace glassgo;
using namespace glassgo::midend;

static constexpr struct {
  StringLiteral Symbol, Escapes;
} Table[] = {
    {"", ""},
#define GO_ENTRY(Name, Symbol, Signature, Facts, Escapes) {Symbol, Escapes},
#include "runtime/abi/EntryPoints.def"
};

Entry midend::entryOf(const Function &F) {
  static const StringMap<Entry> BySymbol = {
#define GO_ENTRY(Name, Symbol, Signature, Facts, Escapes) {Symbol, Entry::Name},
#include "runtime/abi/EntryPoints.def"
  };
  return F.getName().starts_with("runtime.") ? BySymbol.lookup(F.getName())
                                             : Entry::None;
}

Entry midend::entryOf(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Callee ? entryOf(*Callee) : Entry::None;
}

StringRef midend::symbolOf(Entry E) { return Table[unsigned(E)].Symbol; }

StringRef midend::escapesOf(Entry E) { return Table[unsigned(E)].Escapes; }

CallInst *midend::callRuntime(IRBuilderBase &Builder, StringRef Symbol,
                              Type *Result, ArrayRef<Value *> Args) {
  SmallVector<Type *> Params;
  for (Value *Arg : Args)
    Params.push_back(Arg->getType());
  FunctionCallee Callee =
      Builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          Symbol, FunctionType::get(Result, Params, false));
  if (auto *F = dyn_cast<Function>(Callee.getCallee())) {
    F->setCallingConv(CallingConv::Swift);
    F->setDoesNotThrow();
  }
  CallInst *Call = Builder.CreateCall(Callee, Args);
  Call->setCallingConv(CallingConv::Swift);
  Call->setCannotMerge();
  return Call;
}

std::optional<uint64_t> midend::numericNote(const CallBase &Call,
                                            StringRef Note) {
  uint64_t Number;
  if (Call.getFnAttr(Note).getValueAsString().getAsInteger(10, Number))
    return std::nullopt;
  return Number;
}
