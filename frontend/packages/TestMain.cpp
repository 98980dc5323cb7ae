//===- TestMain.cpp - The main package of a test program ------------------===//
// An example's expected output is the last comment in its body. The tree keeps
// no comments, so we lex that body again and listen for them.
//===----------------------------------------------------------------------===//

#include "frontend/packages/TestMain.h"
#include "frontend/packages/Selection.h"
#include "frontend/syntax/Lexer.h"
#include "frontend/syntax/Unicode.h"
#include "llvm/ADT/StringExtras.h"

namespace glassgo::packages {

using namespace syntax;

namespace {

/// Keeps the last run of comments that no token or blank line interrupts.
class LastComments final : Lexer::Listener {
public:
  explicit LastComments(const FuncDecl &F) : Source(*F.Parent->Source) {
    Pos End = F.body()->RBrace;
    for (Lexer Tokens(Source, F.LBrace, *this); Tokens.next().At < End;)
      continue;
  }

  /// Without the comments' marks, spaces at the ends of lines, or more than one
  /// blank line in a row.
  std::string text() const {
    std::string Text;
    for (StringRef Comment : Run) {
      if (Comment.consume_front("/*"))
        Comment.consume_back("*/");
      else if (!Comment.consume_front("// "))
        Comment.consume_front("//");
      for (StringRef Line : llvm::split(Comment, '\n'))
        if (Line = Line.rtrim(); !Line.empty() || !Text.ends_with("\n\n"))
          Text += Line.str() + '\n';
    }
    return Text;
  }

private:
  void lexicalError(Pos, std::string) override {}
  void directive(StringRef) override {}
  void comment(StringRef Text) override {
    if (!Run.empty() && !continuesRun(Text))
      Run.clear();
    Run.push_back(Text);
  }

  /// A run that starts after some code ends with that line.
  bool continuesRun(StringRef Next) const {
    StringRef Gap(Run.back().end(), Next.begin() - Run.back().end());
    StringRef Line = Source.lineAt(Source.posOf(Run[0].data()));
    bool HasOwnLine = Line.ltrim().data() == Run[0].data();
    return Gap.trim().empty() && Gap.count('\n') <= (HasOwnLine ? 1 : 0);
  }

  const SourceFile &Source;
  SmallVector<StringRef> Run;
};

/// The entries of each table, as Go text.
class Tables {
public:
  explicit Tables(Diagnostics &Diags) : Diags(Diags) {}

  /// Returns whether the text now refers to F, which it calls Callee.
  bool add(const FuncDecl &F, const std::string &Callee);

  std::string Tests, Benchmarks, FuzzTargets, Examples;
  std::string Main; ///< TestMain's callee, if there is one.

private:
  bool requireShape(const FuncDecl &F, StringRef Type);
  bool addExample(const FuncDecl &F, const std::string &Callee);

  Diagnostics &Diags;
};

} // namespace

/// `TestX` and `Test_x` are tests, and `Testify` is not.
static bool isNamed(const FuncDecl &F, StringRef Prefix) {
  StringRef Rest = F.Ident->Text;
  return Rest.consume_front(Prefix) &&
         (Rest.empty() || !isLower(*consumeRune(Rest)));
}

/// Package testing may be imported under any name, so only Type is compared.
static bool takesOnly(const FuncDecl &F, StringRef Type) {
  if (F.Type->Params.size() != 1 || !F.Type->Results.empty())
    return false;
  auto *Pointer = dyn_cast<UnaryExpr>(F.Type->Params[0]->Type);
  if (!Pointer)
    return false;
  auto *Qualified = dyn_cast<SelectorExpr>(Pointer->Operand);
  auto *Base = Qualified ? Qualified->Member : dyn_cast<Name>(Pointer->Operand);
  return Base && Base->Text == Type;
}

bool Tables::requireShape(const FuncDecl &F, StringRef Type) {
  static constexpr Diag<StringRef> Generic{
      "wrong signature for {0}, test functions cannot have type parameters"};
  static constexpr Diag<StringRef, std::string, StringRef> Wrong{
      "wrong signature for {0}, must be: func {0}({1} *testing.{2})"};
  if (!F.TypeParams.empty())
    Diags.error(F.Ident->pos(), Generic, F.Ident->Text);
  else if (!takesOnly(F, Type))
    Diags.error(F.Ident->pos(), Wrong, F.Ident->Text, Type.lower(), Type);
  else
    return true;
  return false;
}

/// An example that states no output is compiled but not run.
bool Tables::addExample(const FuncDecl &F, const std::string &Callee) {
  if (!F.hasBody() || !F.TypeParams.empty() || !F.Type->Params.empty() ||
      !F.Type->Results.empty())
    return false;
  std::string Comment = LastComments(F).text();
  StringRef Output = StringRef(Comment).ltrim();
  bool IsUnordered = Output.consume_front_insensitive("unordered ");
  if (!Output.consume_front_insensitive("output:"))
    return false;
  Examples +=
      llvm::formatv("{{{0}, {1}, {2}, {3}},\n", quote(F.Ident->Text), Callee,
                    quote(Output.trim().str() + '\n'), IsUnordered);
  return true;
}

bool Tables::add(const FuncDecl &F, const std::string &Callee) {
  static constexpr Diag<> TwoMains{"multiple definitions of TestMain"};

  if (F.Ident->Text == "TestMain" && !takesOnly(F, "T")) {
    if (!std::exchange(Main, Callee).empty())
      Diags.error(F.Ident->pos(), TwoMains);
    return requireShape(F, "M");
  }
  for (auto [Prefix, Type, Table] : {std::tuple("Test", "T", &Tests),
                                     {"Benchmark", "B", &Benchmarks},
                                     {"Fuzz", "F", &FuzzTargets}})
    if (isNamed(F, Prefix)) {
      *Table += "{" + quote(F.Ident->Text) + ", " + Callee + "},\n";
      return requireShape(F, Type);
    }
  return isNamed(F, "Example") && addExample(F, Callee);
}

std::string writeTestMain(StringRef ImportPath, ArrayRef<Package *> Tested,
                          Diagnostics &Diags) {
  // A TestMain that returns leaves the status of its m.Run in a private field.
  static constexpr char Program[] = R"(package main

import (
	"os"
	"reflect"
	"testing"
	"testing/internal/testdeps"
{0})

func init() {{ testdeps.ImportPath = {1} }

func main() {{
	m := testing.MainStart(testdeps.TestDeps{{},
		[]testing.InternalTest{{{2}},
		[]testing.InternalBenchmark{{{3}},
		[]testing.InternalFuzzTarget{{{4}},
		[]testing.InternalExample{{{5}})
	{6}(m)
	os.Exit(int(reflect.ValueOf(m).Elem().FieldByName("exitCode").Int()))
}
)";

  Tables Found(Diags);
  std::string Imports;
  for (auto [Index, P] : llvm::enumerate(Tested)) {
    if (P->hasSyntaxErrors())
      return "";
    std::string Alias = "tested" + std::to_string(Index);
    bool IsUsed = false;
    for (const File *Each : P->files())
      for (const Decl *D : Each->Decls)
        if (auto *F = dyn_cast<FuncDecl>(D);
            F && !F->Receiver && isTestFile(Each->Source->path()))
          IsUsed |= Found.add(*F, Alias + "." + F->Ident->Text.str());
    Imports += "\t" + (IsUsed ? Alias : "_") + " " + quote(P->Path) + "\n";
  }
  return llvm::formatv(Program, Imports, quote(ImportPath), Found.Tests,
                       Found.Benchmarks, Found.FuzzTargets, Found.Examples,
                       Found.Main.empty() ? "(*testing.M).Run" : Found.Main);
}

} // namespace glassgo::packages
