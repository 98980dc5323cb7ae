//===- Target.h - What the fuzz targets share -----------------------------===//
// A target is one file that includes this and defines fuzz().
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_TEST_FUZZ_TARGET_H
#define GLASSGO_TEST_FUZZ_TARGET_H

#include "frontend/syntax/Diagnostics.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

/// Must survive any Input.
void fuzz(llvm::StringRef Input);
/// fuzz() clears this to keep its input out of the corpus.
inline bool IsWorthKeeping;

// NOLINTBEGIN(readability-identifier-naming): the sanitizers choose the names.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  IsWorthKeeping = true;
  fuzz({Data, Size});
  return IsWorthKeeping ? 0 : -1;
}

/// The compiler's arenas run no destructors. LLVM itself is not instrumented,
/// so it would not unpoison what it takes from an arena that we poisoned.
extern "C" const char *__asan_default_options() {
  return "detect_leaks=0:allow_user_poisoning=0:quarantine_size_mb=32";
}
// NOLINTEND(readability-identifier-naming)

inline glassgo::syntax::SourceFile &addFile(glassgo::syntax::SourceMap &Sources,
                                            llvm::StringRef Text) {
  return Sources.add("/fuzz/input.go",
                     llvm::MemoryBuffer::getMemBufferCopy(Text));
}

/// An empty Text removes the file.
inline void writeFile(llvm::StringRef Path, llvm::StringRef Text) {
  std::error_code Code = llvm::sys::fs::remove(Path);
  if (Text.empty())
    return;
  Code = llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path));
  llvm::raw_fd_ostream(Path, Code) << Text;
}

/// Printing an error finds its line, so it tests the position too.
inline void printAll(const glassgo::syntax::Diagnostics &Diags) {
  Diags.print(llvm::nulls(), /*All=*/true);
}

#endif
