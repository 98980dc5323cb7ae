//===- DeadMethods.h - Drop the methods that nothing can call -------------===//
// A method must stay if its type does and some package may call it. lld can say
// only "or", and a package is compiled before the program is known. So an
// object ends with a summary: which methods it may call, and which relocations
// put methods in its descriptors. Before linking we cancel those that no object
// wants. The descriptor is left with a zero, and lld collects the code.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_BACKEND_DEADMETHODS_H
#define GLASSGO_BACKEND_DEADMETHODS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/Module.h"
#include <string>

namespace glassgo::backend {

/// Object is the ELF file made from M. Readers of one ignore what follows it.
void appendMethodSummary(const llvm::Module &M, std::string &Object);

/// Takes every Go object of a program.
void dropDeadMethods(llvm::ArrayRef<llvm::MutableArrayRef<char>> Objects);

} // namespace glassgo::backend

#endif
