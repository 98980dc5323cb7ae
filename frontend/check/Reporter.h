//===- Reporter.h - Put types and operands into messages ------------------===//
// How a type is written depends on the package that the message is about, so
// the checker's diagnostics take types, operands and expressions as they are,
// and a Reporter turns them into text only when there is an error to report.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_REPORTER_H
#define GLASSGO_FRONTEND_CHECK_REPORTER_H

#include "frontend/check/Operand.h"

namespace glassgo::check {

using syntax::Diag;
template <typename T> using Arg = const std::type_identity_t<T> &;

/// Where an error goes: at the first token of whatever it is about.
class Place {
public:
  Place(Pos At) : At(At) {}
  Place(const Object *Obj) : At(Obj->At) {}
  Place(const syntax::Node *N) : N(N) {}
  Place(const Operand &X) : N(X.E) {}
  Pos pos() const { return N ? syntax::startPos(N) : At; }

private:
  const syntax::Node *N = nullptr;
  Pos At;
};

/// What a value is wanted for: "assignment", or "argument to " and a callee.
struct Purpose {
  StringRef Words;
  const Expr *Subject;
  Purpose(const char *Words, const Expr *Subject = nullptr)
      : Words(Words), Subject(Subject) {}
  explicit Purpose(StringRef Words) : Words(Words), Subject(nullptr) {}
};

struct Cause;

class Reporter {
public:
  Reporter(syntax::Diagnostics &Diags, const Package &Pkg,
           const syntax::File *File = nullptr)
      : Diags(&Diags), Pkg(&Pkg), File(File) {}

  /// Returns an invalid operand, for the caller to pass on.
  template <typename... Args>
  Operand error(Place At, const Diag<Args...> &Kind,
                Arg<Args>... Values) const {
    report(At, text(Kind, Values...));
    return {};
  }
  template <typename... Args>
  std::string text(const Diag<Args...> &Kind, Arg<Args>... Values) const {
    return llvm::formatv(/*Validate=*/false, Kind.Format, show(Values)...);
  }
  void report(Place At, std::string Message, std::string Hint = "") const;

  /// Whether the file's language version is at least Go 1.Minor.
  bool allows(unsigned Minor) const;
  /// The same, but reports that Feature needs it if not.
  template <typename... Args>
  bool require(unsigned Minor, Place At, const Diag<Args...> &Feature,
               Arg<Args>... Values) const {
    if (!allows(Minor))
      report(At, tooNew(text(Feature, Values...), Minor));
    return allows(Minor);
  }
  /// "Feature requires go1.N or later", and what set the version.
  std::string tooNew(StringRef Feature, unsigned Minor) const;

  std::string show(Type *T) const { return toString(T, Pkg); }
  std::string show(const Object *Obj) const;
  std::string show(const Operand &X) const;
  std::string show(const Expr *E) const;
  std::string show(Pos At) const { return Diags->sources().describe(At); }
  std::string show(const Constant &Value) const { return Value.toString(); }
  std::string show(Operator Op) const { return spelling(Op).str(); }
  std::string show(Purpose For) const;
  /// ": " and the reason, or nothing if none was given.
  std::string show(const Cause &Why) const;
  std::string show(StringRef Text) const { return Text.str(); }
  std::string show(int64_t Number) const { return std::to_string(Number); }

  /// If valid, all errors go here: a constant that repeats an earlier line's
  /// expression gets the errors at its own name.
  Pos Blamed;

private:
  syntax::Diagnostics *Diags;
  const Package *Pkg;
  const syntax::File *File;
};

/// Receives the reason for a "no", where there is more to say than the asker's
/// own message does. An asker that will not report anything passes null.
struct Cause {
  const Reporter &Words;
  std::string Text;
};

/// Gives the reason, and returns false.
template <typename... Args>
bool refuse(Cause *Why, const Diag<Args...> &Reason, Arg<Args>... Values) {
  if (Why)
    Why->Text = Why->Words.text(Reason, Values...);
  return false;
}

/// "slice", "struct" and so on for T's underlying type, or its basic name.
StringRef kindName(Type *T);
/// "1 variable", "2 variables".
std::string counted(size_t Count, StringRef Noun);

} // namespace glassgo::check

#endif
