//===- Module.cpp - Fuzz the readers of go.mod and its kin ----------------===//
// The input is those files, parted by form feeds. They are written to the
// working folder, around a command that imports what they may provide.
//===----------------------------------------------------------------------===//

#include "frontend/packages/Loader.h"
#include "test/fuzz/Target.h"
#include "llvm/Support/FileSystem.h"

using namespace glassgo;
namespace fs = llvm::sys::fs;

void fuzz(StringRef Input) {
  for (StringRef Path :
       {"m/go.mod", "m/vendor/modules.txt", "m/go.work", "dep/go.mod"}) {
    auto [Text, Rest] = Input.split('\f');
    writeFile(Path, Text);
    Input = Rest;
  }
  if (!fs::exists("m/main.go")) {
    writeFile("m/main.go", R"(package main; import _ "example.com/dep")");
    writeFile("m/vendor/example.com/dep/dep.go", "package dep");
    writeFile("dep/dep.go", "package dep");
  }
  syntax::SourceMap Sources;
  syntax::Diagnostics Diags(Sources);
  packages::Loader Loader({GO_TREE, "/fuzz"}, Sources, Diags);
  if (packages::Package *Main = Loader.loadTarget({"./m"}))
    Main->fingerprint();
  printAll(Diags);
}
