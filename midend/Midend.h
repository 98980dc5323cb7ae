//===- Midend.h - LLVM IR to better IR ------------------------------------===//
// The midend takes a module from the frontend and leaves it ready for code
// generation: linknames resolved, what need not be on the heap moved to the
// stack, and at -O2 optimised.
//
// Packages help each other through their exports: opaque bytes that hold each
// function's escape summary and the bodies worth inlining. They are indexed, so
// a module pays only for the functions that it mentions.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_MIDEND_MIDEND_H
#define GLASSGO_MIDEND_MIDEND_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace glassgo::midend {

/// What becomes of the module.
enum class Purpose {
  Library, ///< Other packages link against it and read its exports.
  Program, ///< It holds package main, and nothing imports it.
  Listing, ///< People read it: unused functions stay.
};

struct Tracing {
  unsigned Kinds = 0; ///< Of abi::TraceKind.
  /// Where the source of the code to trace is.
  std::vector<llvm::StringRef> Folders;
};

struct Options {
  bool Optimize = true;
  midend::Purpose Purpose = Purpose::Library;
  /// The exports of the runtime and of every package that the module imports,
  /// directly or not. Few of the bytes are read, so map the files. Leaving one
  /// out costs speed, never correctness.
  std::vector<llvm::StringRef> Imports;
  /// For a Program: its symbols that other packages name by linkname.
  std::vector<std::string> Preserved;
  /// Whether to fill in the Result's verdicts.
  bool Explain = false;
  Tracing Trace;
};

struct Position {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
};

/// One link in the chain that takes an address to the heap.
struct EscapeStep {
  Position Where;
  std::string What; ///< "returned", "passed to fmt.Println", ...
};

/// What became of one allocation. Inlining makes a verdict for each copy.
struct Verdict {
  Position Where;
  std::string Function; ///< The symbol whose code holds the allocation.
  std::string Subject;  ///< A variable's name or an expression's text.
  bool IsVariable = false;
  bool OnHeap = false;
  std::vector<EscapeStep> Reason; ///< Empty unless OnHeap.
};

/// Where a pointer parameter goes. Each number is the fewest dereferences: 0
/// for the pointer itself, 1 for what it points at, and so on.
struct ParameterVerdict {
  std::string Function;
  std::string Name; ///< Of the IR argument.
  std::optional<unsigned> ToHeap, ToResult;
};

struct InlinedCall {
  Position Where;
  std::string Caller, Callee;
};

struct Result {
  std::string Exports; ///< For a Library.
  std::vector<Verdict> Allocations;
  std::vector<ParameterVerdict> Parameters;
  std::vector<InlinedCall> Inlined;
};

/// Transforms M in place. Modules in different contexts, each with its own
/// target machine, may be transformed at the same time.
Result run(llvm::Module &M, llvm::TargetMachine &Target, const Options &Opts);

/// Makes the exports of runtime.bc. This reads all of it, so cache the result.
llvm::Expected<std::string> exportRuntime(llvm::MemoryBufferRef Bitcode);

} // namespace glassgo::midend

#endif
