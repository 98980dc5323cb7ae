//===- SourceRoots.cpp - Library code that does not say where it lies -----===//
// Paths reach the IR only as debug information, where each file has one node.
//===----------------------------------------------------------------------===//

#include "driver/SourceRoots.h"
#include "driver/Environment.h"
#include "frontend/packages/Paths.h"
#include "runtime/abi/FrameTable.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace glassgo::driver {
namespace {

using Roots = SmallVector<std::string, 2>;

Roots marks() { return to_vector_of<std::string>(abi::SourceRootMarks); }
Roots folders() { return {overlayFolder(), goRoot()}; }

std::string moved(StringRef Path, const Roots &From, const Roots &To) {
  for (auto [Old, New] : zip_equal(From, To))
    if (packages::isWithin(Path, Old))
      return New + Path.drop_front(Old.size()).str();
  return Path.str();
}

void moveFiles(Module &M, const Roots &From, const Roots &To) {
  DebugInfoFinder Finder;
  Finder.processModule(M);
  SetVector<DIFile *> Files;
  for (DIScope *Scope : concat<DIScope *>(
           Finder.compile_units(), Finder.subprograms(), Finder.scopes()))
    if (Scope->getFile())
      Files.insert(Scope->getFile());
  constexpr unsigned DirectoryOperand = 1;
  for (DIFile *File : Files)
    if (std::string New = moved(File->getDirectory(), From, To);
        New != File->getDirectory())
      File->replaceOperandWith(DirectoryOperand,
                               MDString::get(M.getContext(), New));
}

} // namespace

std::string sourceRoots() {
  std::string List;
  for (const std::string &Folder : folders())
    List += Folder + '\0';
  return List;
}

void hideSourceRoots(Module &M) { moveFiles(M, folders(), marks()); }

void revealSourceRoots(Module &M, midend::Result &Findings) {
  Roots From = marks(), To = folders();
  moveFiles(M, From, To);
  auto Reveal = [&](midend::Position &At) {
    At.File = moved(At.File, From, To);
  };
  for (midend::Verdict &Allocation : Findings.Allocations) {
    Reveal(Allocation.Where);
    for (midend::EscapeStep &Step : Allocation.Reason)
      Reveal(Step.Where);
  }
  for (midend::InlinedCall &Call : Findings.Inlined)
    Reveal(Call.Where);
}

} // namespace glassgo::driver
