//===- Parser.cpp - Consume tokens, report errors, recover ----------------===//
// What every production is built from. Recovery always ends at the end of the
// file, and errors there are dropped once one has been reported, so giving up
// is just skipping to the end.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/Advice.h"
#include "frontend/syntax/FileParser.h"

namespace glassgo::syntax {

File *parse(SourceFile &Source, Arena &Nodes, Diagnostics &Diags,
            ParseMode Mode) {
  auto *F =
      new (Nodes) File{.Source = &Source, .Nodes = &Nodes, .Diags = &Diags};
  F->HasSyntaxErrors =
      rejectUTF16(Source, Diags) ||
      !FileParser(Source, Source.start(), Nodes, Diags).parseFile(*F, Mode);
  return F;
}

BlockStmt *FuncDecl::body() const {
  if (hasBody() && !ParsedBody)
    ParsedBody =
        FileParser(*Parent->Source, LBrace, *Parent->Nodes, *Parent->Diags)
            .parseFuncBody();
  return ParsedBody;
}

Pos FileParser::advance() {
  if (!Pragmas.empty())
    (void)takePragmas(PragmaSite::Nowhere);
  Parsing.At = pos();
  return std::exchange(Ahead, Lex.next()).At;
}

bool FileParser::consume(Tok Kind) {
  if (!at(Kind))
    return false;
  advance();
  return true;
}

static std::string describe(Tok Kind) {
  if (Kind == Tok::Comma)
    return "comma";
  if (Kind == Tok::Semi)
    return "semicolon or newline";
  return (Kind >= Tok::Break ? "keyword " : "") + spelling(Kind).str();
}

static std::string describe(const Token &T) {
  if (T.Kind == Tok::Name || T.Kind == Tok::Literal)
    return (spelling(T.Kind) + " " + T.Text).str();
  if (T.Kind == Tok::Semi || T.Op != Operator::None)
    return T.Text.str();
  return describe(T.Kind);
}

void FileParser::expect(Tok Kind) {
  if (!at(Kind))
    expected(describe(Kind));
  advance();
}

void FileParser::skipTo(TokenSet Resume) {
  static constexpr TokenSet StartsStatement = {
      Tok::Break,  Tok::Const,  Tok::Continue, Tok::Defer, Tok::Fallthrough,
      Tok::For,    Tok::Go,     Tok::Goto,     Tok::If,    Tok::Return,
      Tok::Select, Tok::Switch, Tok::Type,     Tok::Var};
  while (!at(Resume) && !at(Tok::EndOfFile) &&
         !(InFunction && at(StartsStatement)))
    advance();
}

Pos FileParser::parseList(StringRef What, Tok Separator, Tok Close,
                          llvm::function_ref<bool()> Element) {
  for (bool More = true; More && !at({Close, Tok::EndOfFile});) {
    More = Element();
    if (consume(Separator) || at(Close))
      continue;
    unexpected(" in " + What + "; possibly missing " + describe(Separator) +
               " or " + describe(Close));
    skipTo({Tok::RParen, Tok::RBracket, Tok::RBrace});
    if (!at(Close))
      return pos();
  }
  Pos End = pos();
  expect(Close);
  return End;
}

void FileParser::lexicalError(Pos At, std::string Message) {
  static constexpr StringRef CurledClose =
      "the string ends in a smart quote; replace it with \"";
  bool IsCurled =
      Message == "newline in string" && Source.lineAt(At).contains("\u201D");
  error(At, Message, IsCurled ? CurledClose : "");
}

void FileParser::error(Pos At, const llvm::Twine &Message, StringRef Hint) {
  if (IsSpeculating)
    return;
  constexpr unsigned MaxHints = 100; // Each may read a very long line.
  if (++ErrorCount > MaxHints)
    return Diags.report(At, Message.str());
  if (Hint.empty())
    Hint = hintForHabit(Message.str(), Source, At);
  std::string Advice = adviceAt(Source, At);
  if (!Advice.empty() && Advice != LastAdvice)
    Hint = LastAdvice = Advice;
  Diags.report(At, Message.str(), Hint.str());
}

void FileParser::syntaxError(Pos At, const llvm::Twine &Message,
                             StringRef Hint) {
  if (IsSpeculating)
    return;
  HasSyntaxErrors = true;
  if (!at(Tok::EndOfFile) || ErrorCount == 0)
    error(At, "syntax error: " + Message, Hint);
}

void FileParser::unexpected(const llvm::Twine &Rest) {
  syntaxError(pos(), "unexpected " + describe(Ahead) + Rest);
}

void FileParser::Nesting::deepen(unsigned Cost) {
  constexpr unsigned MaxDepth = 10'000 * LevelCost;
  if ((P.Depth += Cost) <= MaxDepth)
    return;
  P.syntaxError(P.pos(), "exceeded max nesting depth");
  P.Lex.skipToEnd();
  while (!P.at(Tok::EndOfFile))
    P.advance();
}

} // namespace glassgo::syntax
