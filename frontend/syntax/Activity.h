//===- Activity.h - Where the compiler is, should it crash ----------------===//

#ifndef GLASSGO_FRONTEND_SYNTAX_ACTIVITY_H
#define GLASSGO_FRONTEND_SYNTAX_ACTIVITY_H

#include "frontend/syntax/Source.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/raw_ostream.h"

namespace glassgo::syntax {

/// While it lives, the report of an internal error has a line such as
/// `Checking ./main.go:3:2`.
class Activity final : llvm::PrettyStackTraceEntry {
public:
  Activity(const char *Verb, const SourceMap &Sources, Pos At)
      : At(At), Verb(Verb), Sources(Sources) {}

  Pos At;

private:
  void print(llvm::raw_ostream &OS) const override {
    OS << Verb << ' '
       << (At.isValid() ? Sources.describe(At) : "generated code") << '\n';
  }

  const char *Verb;
  const SourceMap &Sources;
};

} // namespace glassgo::syntax

#endif
