//===- Constraint.cpp - Fuzz the choice of files --------------------------===//
// The input is the head of a file. Its first line also serves as a file's name.
//===----------------------------------------------------------------------===//

#include "frontend/packages/Selection.h"
#include "frontend/syntax/BuildConstraint.h"
#include "test/fuzz/Target.h"

using namespace glassgo;

void fuzz(StringRef Input) {
  static const packages::BuildTags Tags({"extra"});
  syntax::SourceMap Sources;
  syntax::Diagnostics Diags(Sources);
  Tags.allowsContents(addFile(Sources, Input), Diags);
  printAll(Diags);
  StringRef Line = Input.split('\n').first;
  Tags.allowsName(Line);
  Line.consume_front("//go:build");
  syntax::leastGoVersion(Line);
}
