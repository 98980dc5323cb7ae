//===- Syntax.cpp - Properties of the parser and its helpers --------------===//

#include "frontend/syntax/BuildConstraint.h"
#include "frontend/syntax/Parser.h"
#include "frontend/syntax/Printer.h"
#include "test/frontend/properties/Property.h"
#include <map>

using namespace glassgo;
using namespace syntax;
using namespace test;

namespace {
struct Parsed {
  Parsed(const std::string &Text, ParseMode Mode = ParseMode::Everything)
      : Tree(parse(
            Sources.add("x.go", llvm::MemoryBuffer::getMemBufferCopy(Text)),
            Nodes, Diags, Mode)) {}

  std::vector<const Node *> nodes() const {
    std::vector<const Node *> All;
    for (const Decl *D : Tree->Decls)
      walk(D, [&](const Node *N) { return All.push_back(N), true; });
    return All;
  }

  SourceMap Sources;
  Diagnostics Diags{Sources};
  Arena Nodes;
  File *Tree;
};
} // namespace

/// Picks a form of Symbol, and fills each of its holes: E is an expression, P a
/// primary one, T a type and S a statement. The first two forms have no holes.
static std::string generate(Random &R, char Symbol, unsigned Depth) {
  static const std::map<char, std::vector<StringRef>> Forms = {
      {'E',
       {"x", "1", "P", "P", "-P", "<-P", "*P", "E || E", "E && E", "E <= E",
        "E + E", "E | E", "E * E", "E &^ E", "E << E"}},
      {'P',
       {"y", "\"}\\\"\"", "'{'", "`}\\`", "(E)", "P.f", "P[E]", "P[E:]",
        "P[:E:E]", "P(E, x...)", "P.(T)", "g[t, T]", "[]t{}", "new(T)"}},
      {'T',
       {"int", "p.t", "*T", "[]T", "[E]T", "map[T]T", "chan<- T", "g[T, T]",
        "func(a, b T, c ...T) (r T)", "func(T, T) T", "func(a [E]T)",
        "struct{a, b T; g[T]; c [E]T `k`}", "interface{m(T) T; ~T | t}"}},
      {'S',
       {"x++ // }\n", "/* { */ return", "S; S", "{ S }", "x, y := E, E",
        "if x := E; x { S } else { S }", "for k := range E { S }",
        "switch v := P.(type) { case T: S; default: S }",
        "defer func() { S }()", "var v T = E"}}};
  const std::vector<StringRef> &Choices = Forms.at(Symbol);
  std::string Text;
  for (char C :
       R.pick(ArrayRef(Choices).take_front(Depth ? Choices.size() : 2)))
    Text += Forms.contains(C) ? generate(R, C, Depth - 1) : std::string{C};
  return Text;
}

static Property RoundTrip("round-trip", [](Random &R) {
  std::string Text = generate(R, 'E', 5);
  Parsed P("package p; var _ = " + Text);
  require(!P.Diags.hasErrors(), Text);
  const Expr *Value = cast<VarDecl>(P.Tree->Decls[0])->Values[0];
  require(toString(Value) == Text, Text + " printed as " + toString(Value));
  // As in gc, a slice expression starts at its bracket.
  if (llvm::none_of(P.nodes(), llvm::IsaPred<SliceExpr>))
    require(P.Tree->Source->byteAt(startPos(Value)) == Text, Text);
});

static Property Precedence("precedence", [](Random &R) {
  std::string Text = generate(R, 'E', 5);
  auto Binding = [](const Expr *E) {
    return isa<BinaryExpr>(E) ? precedence(cast<BinaryExpr>(E)->Op) : 6;
  };
  Parsed P("package p; var _ = " + Text);
  for (const Node *N : P.nodes())
    if (auto *Binary = dyn_cast<BinaryExpr>(N))
      require(Binding(Binary->Left) >= Binding(Binary) &&
                  Binding(Binary->Right) > Binding(Binary),
              Text);
});

static std::string generateFile(Random &R) {
  return "package p\nfunc f() { " + generate(R, 'S', 4) + " }\ntype t[k any] " +
         generate(R, 'T', 2) + "\nfunc (r t) g() { " + generate(R, 'S', 2) +
         " }";
}

static Property SkippedBodies("skipped-bodies", [](Random &R) {
  std::string Text = generateFile(R);
  Parsed Eager(Text), Lazy(Text, ParseMode::Declarations);
  require(!cast<FuncDecl>(Lazy.Tree->Decls[0])->ParsedBody, Text);
  require(llvm::equal(Eager.nodes(), Lazy.nodes(),
                      [](const Node *A, const Node *B) {
                        return A->kind() == B->kind() && A->pos() == B->pos();
                      }),
          Text);
  require(!Eager.Diags.hasErrors() && !Lazy.Diags.hasErrors(), Text);
});

static Property Damage("damage", [](Random &R) {
  std::string Text = generateFile(R);
  for (unsigned Edits = 1 + R.below(4); Edits > 0; --Edits)
    Text.replace(
        R.below(Text.size() + 1), R.below(6),
        R.pick({"", "(", "]", "}", "{", "\"", "'", "\\", "/*", "\n", ",", "...",
                ":", " func ", " case ", "\xff", "0x", "\n//line :1:"}));
  Parsed P(Text);
  require(!P.Tree->HasSyntaxErrors || P.Diags.hasErrors(), Text);
  for (const Diagnostic &D : P.Diags.errors())
    require(D.At.isValid() && D.At <= P.Tree->Source->end(), Text);
  for (const Node *N : P.nodes())
    require(startPos(N) <= N->pos() && N->pos() <= P.Tree->Source->end(), Text);
  P.Diags.print(llvm::nulls());
});

static Property Quoting("quoting", [](Random &R) {
  std::string Bytes;
  for (unsigned Count = R.below(12); Count > 0; --Count)
    Bytes +=
        R.below(2)
            ? std::string{char(R.word())}
            : R.pick({"é", "世", "😀", "\\", "\"", "\uFEFF", "\U000E0001"});
  std::string Literal = quote(Bytes);
  require(!Parsed("package p; const _ = " + Literal).Diags.hasErrors(),
          Literal);
  require(unquote(Literal) == Bytes, Literal);
});

/// A constraint, and whether it holds when `on` is the only tag.
static std::pair<std::string, bool> generateConstraint(Random &R,
                                                       unsigned Depth) {
  std::string Text;
  bool AnyHolds = false;
  for (unsigned Or = 1 + R.below(3); Or > 0; --Or) {
    bool AllHold = true;
    for (unsigned And = 1 + R.below(2); And > 0; --And) {
      bool IsNegated = R.below(2), Holds = R.below(2);
      std::string Term = Holds ? "on" : "off";
      if (Depth > 0 && R.below(2)) {
        std::tie(Term, Holds) = generateConstraint(R, Depth - 1);
        Term = "(" + Term + ")";
      }
      Text += (IsNegated ? "!" : "") + Term + (And > 1 ? " && " : "");
      AllHold &= Holds != IsNegated;
    }
    Text += Or > 1 ? "||" : "";
    AnyHolds |= AllHold;
  }
  return {Text, AnyHolds};
}

static Property Constraints("constraints", [](Random &R) {
  auto IsSet = [](StringRef Tag) { return Tag == "on"; };
  auto [Text, Holds] = generateConstraint(R, 3);
  require(evaluateConstraint(Text, IsSet) == Holds, Text);
  require(!evaluateConstraint(Text + R.pick({"&&", ")", " on", "|"}), IsSet),
          Text);

  unsigned A = 1 + R.below(30), B = 1 + R.below(30);
  std::string First = "go1." + std::to_string(A),
              Second = "go1." + std::to_string(B);
  require(leastGoVersion("(" + Text + ") && " + First + " && " + Second) ==
                  std::max(A, B) &&
              leastGoVersion("!(!" + First + " && !" + Second + ")") ==
                  std::min(A, B),
          Text + " with " + First + " and " + Second);
});
