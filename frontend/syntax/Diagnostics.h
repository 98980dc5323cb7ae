//===- Diagnostics.h - Errors in the program being compiled ---------------===//
// Phases find errors in the order that suits them, and people read them in the
// order of the text, so errors are collected and printed at the end. Each kind
// is a typed format, declared beside the code that reports it.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_SYNTAX_DIAGNOSTICS_H
#define GLASSGO_FRONTEND_SYNTAX_DIAGNOSTICS_H

#include "frontend/syntax/Source.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"
#include <type_traits>

namespace glassgo::syntax {

/// A message in formatv's notation: `{0}` is the first argument, `{{` a brace.
/// Further lines of a message start with "\n\t".
template <typename... Args> struct Diag {
  const char *Format;

  std::string operator()(const std::type_identity_t<Args> &...Values) const {
    return llvm::formatv(/*Validate=*/false, Format, Values...).str();
  }
};

struct Diagnostic {
  Pos At; ///< Invalid if the error is about no particular place.
  std::string Message;
  std::string Hint; ///< A guess at the remedy, or empty.

  bool isSyntaxError() const { return Message.starts_with("syntax error"); }
};

class Diagnostics {
public:
  explicit Diagnostics(const SourceMap &Sources) : Sources(Sources) {}

  template <typename... Args>
  void error(Pos At, const Diag<Args...> &Kind,
             const std::type_identity_t<Args> &...Values) {
    report(At, Kind(Values...));
  }

  /// Records a formatted message, unless it repeats the last one on its line
  /// or is a second syntax error there.
  void report(Pos At, std::string Message, std::string Hint = "");
  /// Prints the errors, and this one, and ends the process. It is for work that
  /// would never finish, and is too deep to be abandoned any other way.
  [[noreturn]] void giveUp(Pos At, std::string Message);
  /// If set, giveUp calls this first. The fuzzer jumps out from here.
  void (*OnGiveUp)() = nullptr;

  bool hasErrors() const { return !Errors.empty(); }
  size_t errorCount() const { return Errors.size(); }
  /// In the order reported.
  ArrayRef<Diagnostic> errors() const { return Errors; }
  const SourceMap &sources() const { return Sources; }

  /// Prints the first ten errors, or All of them, in order of position, each
  /// with its source line and a caret.
  void print(llvm::raw_ostream &OS, bool All = false) const;

private:
  const SourceMap &Sources;
  std::vector<Diagnostic> Errors;
  Diagnostic LastSyntaxError, LastOtherError;
};

} // namespace glassgo::syntax

#endif
