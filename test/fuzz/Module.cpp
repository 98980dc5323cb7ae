//===- Module.cpp - Fuzz the readers of go.mod and its kin ----------------===//
// The input is those files, parted by form feeds. They are written to the
// working folder, around a command that imports what they may provide.
//===----------------------------------------------------------------------===//

#include "frontend/packages/Loader.h"
#include "test/fuzz/Target.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace glassgo;
namespace fs = llvm::sys::fs;

/// An empty Text removes the file.
static void write(StringRef Path, StringRef Text) {
  std::error_code Code = fs::remove(Path);
  if (Text.empty())
    return;
  Code = fs::create_directories(llvm::sys::path::parent_path(Path));
  llvm::raw_fd_ostream(Path, Code) << Text;
}

void fuzz(StringRef Input) {
  for (StringRef Path :
       {"m/go.mod", "m/vendor/modules.txt", "m/go.work", "dep/go.mod"}) {
    auto [Text, Rest] = Input.split('\f');
    write(Path, Text);
    Input = Rest;
  }
  if (!fs::exists("m/main.go")) {
    write("m/main.go", R"(package main; import _ "example.com/dep")");
    write("m/vendor/example.com/dep/dep.go", "package dep");
    write("dep/dep.go", "package dep");
  }
  syntax::SourceMap Sources;
  syntax::Diagnostics Diags(Sources);
  packages::Loader Loader({GO_TREE, "/fuzz"}, Sources, Diags);
  if (packages::Package *Main = Loader.loadTarget({"./m"}))
    Main->fingerprint();
  printAll(Diags);
}
