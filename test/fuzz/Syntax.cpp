//===- Syntax.cpp - Fuzz the lexer and the parser -------------------------===//
// A file that parses must also print, and give the same tree when its bodies
// are skipped and parsed later, as the library's are.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/Parser.h"
#include "frontend/syntax/Printer.h"
#include "test/fuzz/Target.h"

using namespace glassgo;
using namespace syntax;

/// The kind and position of every node. Nothing after an error.
static std::optional<std::vector<std::pair<Kind, Pos>>>
outline(StringRef Text, ParseMode Mode) {
  SourceMap Sources;
  Diagnostics Diags(Sources);
  Arena Nodes;
  File *Tree = parse(addFile(Sources, Text), Nodes, Diags, Mode);
  std::vector<std::pair<Kind, Pos>> All;
  if (!Tree->HasSyntaxErrors)
    for (const Decl *D : Tree->Decls)
      walk(D, [&](const Node *N) {
        All.emplace_back(N->kind(), N->pos());
        if (auto *Variable = dyn_cast<VarDecl>(N))
          for (const Expr *Value : Variable->Values)
            toString(Value);
        return true;
      });
  printAll(Diags);
  return Diags.hasErrors() ? std::nullopt : std::optional(All);
}

void fuzz(StringRef Input) {
  outline(Input, ParseMode::Imports);
  auto Lazy = outline(Input, ParseMode::Declarations);
  if (auto Whole = outline(Input, ParseMode::Everything);
      Whole && Whole != Lazy)
    llvm::reportFatalInternalError("skipping bodies changed the tree");
}
