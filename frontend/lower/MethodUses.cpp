//===- MethodUses.cpp - Tell the linker which methods can be called -------===//

#include "frontend/lower/MethodUses.h"
#include "runtime/abi/Annotations.h"
#include "llvm/IR/MDBuilder.h"

using namespace glassgo;
using namespace glassgo::lower;

/// Equal for any two methods that the runtime would match.
static llvm::MDString *keyOf(Unit &U, check::Func *Method) {
  return llvm::MDString::get(
      U.Context,
      (Method->Name + " " + U.Types.get(Method->type())->symbol()).str());
}

static void addUse(Unit &U, llvm::MDString *Key) {
  U.Module.getOrInsertNamedMetadata(abi::note::MethodUses)
      ->addOperand(llvm::MDTuple::get(U.Context, Key));
}

void lower::noteMethodSlot(Unit &U, llvm::GlobalVariable *Descriptor,
                           uint64_t Offset, check::Func *Method) {
  llvm::MDBuilder Notes(U.Context);
  llvm::Metadata *Parts[] = {Notes.createConstant(llvm::ConstantInt::get(
                                 U.Context, llvm::APInt(64, Offset))),
                             keyOf(U, Method),
                             Notes.createConstant(llvm::ConstantInt::getBool(
                                 U.Context, Method->isExported()))};
  Descriptor->addMetadata(abi::note::MethodSlot,
                          *llvm::MDTuple::get(U.Context, Parts));
}

void lower::noteInterfaceCall(Unit &U, check::Func *Method) {
  addUse(U, keyOf(U, Method));
}

/// Within reflect, only these three call each other.
static void noteIfLookup(Unit &U, StringRef Name) {
  if ((Name == "Method" || Name == "MethodByName" || Name == "Methods") &&
      U.Package.Path != "reflect")
    addUse(U, llvm::MDString::get(U.Context, abi::note::AnyExportedMethod));
}

void lower::noteMethodUse(Unit &U, const check::Func *Method) {
  // A reflect.Value can hide behind anyone's interface.
  if (!Method->declaration() || Method->Pkg->Path == "reflect")
    noteIfLookup(U, Method->Name);
}

void lower::noteLinknameUse(Unit &U, StringRef Target) {
  if (Target.starts_with("reflect."))
    noteIfLookup(U, Target.rsplit('.').second);
}
