//===- CodeGen.h - The one pipeline behind objects and listings -----------===//
// What a listing shows must be what runs. So objects, assembly and listings all
// come from the same passes, and differ only in the streamer at the end.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_BACKEND_CODEGEN_H
#define GLASSGO_BACKEND_CODEGEN_H

#include "backend/Backend.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/MC/MCStreamer.h"

namespace glassgo::backend {

using MakeStreamer =
    llvm::function_ref<std::unique_ptr<llvm::MCStreamer>(llvm::MCContext &)>;
using AddHandlers = llvm::function_ref<void(llvm::AsmPrinter &)>;

llvm::Error generateCode(llvm::Module &M, llvm::TargetMachine &Target,
                         MakeStreamer Streamer, AddHandlers Handlers);

/// Has Printer write the table that runtime/abi/FrameTable.h describes.
void addFrameTable(llvm::AsmPrinter &Printer);

/// Call before Config's passes are added.
void clearDeadWordsBeforeCollections(llvm::Module &M,
                                     llvm::TargetPassConfig &Config);

} // namespace glassgo::backend

#endif
