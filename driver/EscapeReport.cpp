//===- EscapeReport.cpp - glassgo escape ----------------------------------===//
// The midend gives a verdict on each allocation as it lowers it, so the report
// cannot disagree with the code. Inlining copies an allocation, and the copies
// may fare differently; the report then says where each verdict holds. Bounds
// checks are read from the finished IR.
//===----------------------------------------------------------------------===//

#include "driver/Build.h"
#include "driver/Commands.h"
#include "driver/Remarks.h"
#include "driver/Selection.h"
#include "driver/View.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/JSON.h"
#include <set>

using namespace llvm;

namespace glassgo::driver {
namespace {

/// What a line of the report is about.
struct Topic {
  bool IsImported; ///< It is in another package's source, and comes last.
  Place At;
  StringRef Kind;
  std::string Subject, Message;
  auto order() const { return std::tie(IsImported, At, Message); }
  bool operator<(const Topic &Other) const { return order() < Other.order(); }
};

struct Details {
  std::set<std::string> Functions; ///< Whose code it is true of.
  std::vector<midend::EscapeStep> Reason;
  bool NamesFunctions = false;
};

std::string describe(const Place &At) {
  auto &[File, Line, Column] = At;
  return formatv("{0}:{1}:{2}", syntax::displayPath(File), Line, Column);
}

class Report {
public:
  Report(Package &Target, Module &M) : Target(Target) {
    for (Function *F : ownFunctions(M, Target))
      Own[F->getName()] = F;
    for (const syntax::SourceFile *File : Target.Sources)
      Files.insert(File->path());
  }

  void addAllocations(ArrayRef<midend::Verdict> Verdicts);
  void addParameters(ArrayRef<midend::ParameterVerdict> Verdicts);
  void addInlinedCalls(ArrayRef<midend::InlinedCall> Calls);
  void addBoundsChecks(const Remarks &Notes);

  void printText() const;
  json::Array toJSON() const;

private:
  bool isImported(const Place &At) const {
    return !Files.contains(std::get<std::string>(At));
  }

  Details &add(const Place &At, StringRef Kind, StringRef Subject,
               const Twine &Message, StringRef Function) {
    Details &D =
        Findings[{isImported(At), At, Kind, Subject.str(), Message.str()}];
    D.Functions.insert(Function.str());
    D.NamesFunctions |= isImported(At);
    return D;
  }

  Package &Target;
  StringMap<Function *> Own;
  StringSet<> Files;
  std::map<Topic, Details> Findings;
};

void Report::addAllocations(ArrayRef<midend::Verdict> Verdicts) {
  std::set<std::tuple<Place, std::string, bool>> Outcomes;
  for (const midend::Verdict &V : Verdicts)
    Outcomes.emplace(placeOf(V.Where), V.Subject, V.OnHeap);
  for (const midend::Verdict &V : Verdicts) {
    Place At = placeOf(V.Where);
    // Other packages' code matters where it allocates in one of our functions.
    if (isImported(At) && !(V.OnHeap && Own.contains(V.Function)))
      continue;
    std::string Message = !V.OnHeap      ? V.Subject + " does not escape"
                          : V.IsVariable ? "moved to heap: " + V.Subject
                                         : V.Subject + " escapes to heap";
    Details &D =
        add(At, V.OnHeap ? "heap" : "stack", V.Subject, Message, V.Function);
    D.NamesFunctions |= Outcomes.contains({At, V.Subject, !V.OnHeap});
    if (D.Reason.empty())
      D.Reason = V.Reason;
  }
}

/// By the file and line of their function, and their name.
using ParameterPlaces =
    std::map<std::tuple<std::string, unsigned, std::string>, Place>;

ParameterPlaces findParameters(Package &P) {
  ParameterPlaces Places;
  for (const syntax::File *File : P.files()) {
    auto Add = [&](const syntax::Node *Function, const syntax::Field *F) {
      if (!F || !F->Ident)
        return;
      syntax::Location Start = File->Source->resolve(Function->pos());
      syntax::Location At = File->Source->resolve(F->Ident->pos());
      Places.try_emplace({Start.File.str(), Start.Line, F->Ident->Text.str()},
                         At.File, At.Line, At.Column);
    };
    for (const syntax::Decl *D : File->Decls)
      syntax::walk(D, [&](const syntax::Node *N) {
        const syntax::FuncType *Type = nullptr;
        if (auto *Literal = dyn_cast<syntax::FuncLit>(N))
          Type = Literal->Type;
        if (auto *Declared = dyn_cast<syntax::FuncDecl>(N)) {
          Type = Declared->Type;
          Add(N, Declared->Receiver);
        }
        if (Type)
          for (const syntax::Field *F : Type->Params)
            Add(N, F);
        return true;
      });
  }
  return Places;
}

void Report::addParameters(ArrayRef<midend::ParameterVerdict> Verdicts) {
  ParameterPlaces Places = findParameters(Target);
  for (const midend::ParameterVerdict &V : Verdicts) {
    const Function *F = Own.lookup(V.Function);
    if (!F)
      continue;
    // Each word of a parameter has a verdict: `s.array`, `i.data`.
    StringRef Name = StringRef(V.Name).split('.').first;
    auto At = Places.find({backend::pathOf(*F->getSubprogram()),
                           F->getSubprogram()->getLine(), Name.str()});
    if (At == Places.end())
      continue;
    auto Say = [&](const Twine &Message) {
      add(At->second, "parameter", Name, Message, V.Function);
    };
    if (V.ToHeap)
      Say((*V.ToHeap ? "leaking param content: " : "leaking param: ") + Name);
    if (V.ToResult && V.ToHeap != 0u)
      Say("leaking param: " + Name + " to result level=" + Twine(*V.ToResult));
    auto LeaksToo = [&](const midend::ParameterVerdict &Other) {
      return Other.Function == V.Function && (Other.ToHeap || Other.ToResult) &&
             StringRef(Other.Name).split('.').first == Name;
    };
    if (none_of(Verdicts, LeaksToo))
      Say(Name + " does not escape");
  }
}

void Report::addInlinedCalls(ArrayRef<midend::InlinedCall> Calls) {
  for (const midend::InlinedCall &Call : Calls)
    if (Place At = placeOf(Call.Where); !isImported(At))
      add(At, "inlined", Call.Callee, "inlining call to " + Call.Callee,
          Call.Caller);
}

void Report::addBoundsChecks(const Remarks &Notes) {
  for (const auto &[Name, F] : Own)
    for (const Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || !I.getDebugLoc())
        continue;
      std::string Check = Notes.checkFailedBy(
          Call->getCalledOperand()->getName(), I.getDebugLoc());
      if (StringRef(Check).starts_with("bounds check"))
        add(placeOf(*I.getDebugLoc()), "bounds",
            StringRef(Check).split(": ").second, Check, Name);
    }
}

void Report::printText() const {
  for (const auto &[T, D] : Findings) {
    outs() << describe(T.At) << ": " << T.Message;
    if (D.NamesFunctions)
      outs() << " (in " << join(D.Functions, ", ") << ')';
    outs() << '\n';
    for (const midend::EscapeStep &Step : D.Reason) {
      Place At = placeOf(Step.Where);
      outs() << '\t' << Step.What << (At == T.At ? "" : " at " + describe(At))
             << '\n';
    }
  }
}

json::Object objectFor(const Place &At, const std::string &Message) {
  auto &[File, Line, Column] = At;
  return json::Object{{"file", json::fixUTF8(syntax::displayPath(File))},
                      {"line", Line},
                      {"column", Column},
                      {"message", Message}};
}

json::Array Report::toJSON() const {
  json::Array All;
  for (const auto &[T, D] : Findings) {
    json::Object Finding = objectFor(T.At, T.Message);
    Finding["kind"] = T.Kind;
    Finding["subject"] = T.Subject;
    Finding["functions"] = json::Array(D.Functions);
    json::Array Reason;
    for (const midend::EscapeStep &Step : D.Reason)
      Reason.push_back(objectFor(placeOf(Step.Where), Step.What));
    Finding["reason"] = std::move(Reason);
    All.push_back(std::move(Finding));
  }
  return All;
}

Report reportOn(Workspace &Source, Package &Target, Module &M,
                const midend::Result &Findings) {
  Report Found(Target, M);
  Found.addAllocations(Findings.Allocations);
  Found.addParameters(Findings.Parameters);
  if (Source.Asked.Inlining)
    Found.addInlinedCalls(Findings.Inlined);
  if (Source.Asked.Bounds)
    Found.addBoundsChecks(Remarks(Source, Target, {}, backend::Syntax::ATT));
  return Found;
}

} // namespace

json::Array escapeFindings(Workspace &Source, Package &Target, Module &M,
                           const midend::Result &Found) {
  return reportOn(Source, Target, M, Found).toJSON();
}

void escapeCommand(const Request &R) {
  Workspace Source(R, levelToShow());
  Package &Target = Source.loadTarget();
  Optimized Unit = Build(Source, /*DebugInfo=*/false)
                       .optimizeToShow(Target, /*Explain=*/true);
  Report Found = reportOn(Source, Target, *Unit.IR, Unit.Findings);
  if (R.JSON)
    outs() << formatv("{0:2}\n", json::Value(Found.toJSON()));
  else
    Found.printText();
}

} // namespace glassgo::driver
