//===- Remarks.cpp - What an instruction does, in Go's terms --------------===//
// Debug locations point where Node::pos() does: at an operator, a bracket or a
// parenthesis, which no two expressions share.
//===----------------------------------------------------------------------===//

#include "driver/Remarks.h"
#include "frontend/lower/Entries.h"
#include "frontend/syntax/Printer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace glassgo::driver {
namespace {

namespace entry = lower::entry;

constexpr std::pair<lower::Entry, StringRef> Checks[] = {
    {entry::panicIndex, "bounds check"}, {entry::panicBounds, "bounds check"},
    {entry::panicNil, "nil check"},      {entry::panicDivide, "zero check"},
    {entry::panicShift, "shift check"},  {entry::panicAssert, "type check"}};

using Kind = backend::ListingLine::Kind;

/// LLVM's split-stack prologue keeps the limit in the thread's control block.
bool readsStackLimit(const backend::ListingLine &L) {
  return StringRef(L.Operands).contains("fs:112") ||
         StringRef(L.Operands).contains("fs:[112]");
}

} // namespace

Place placeOf(const DILocation &At) {
  return {backend::pathOf(*At.getScope()), At.getLine(), At.getColumn()};
}

Place placeOf(const midend::Position &At) {
  return {At.File, At.Line, At.Column};
}

StringRef nilWordOf(check::Type *T) {
  if (check::core<check::Slice>(T))
    return ".array";
  if (check::isInterface(T))
    return check::under<check::Interface>(T)->methods().empty() ? "._type"
                                                                : ".tab";
  return "";
}

Remarks::Remarks(Workspace &Source, Package &Target,
                 ArrayRef<midend::Verdict> Allocations, backend::Syntax Dialect)
    : Info(Source.info()), Checked(Source.check(Target)), Dialect(Dialect) {
  for (const syntax::File *File : Target.files())
    for (const syntax::Decl *D : File->Decls)
      syntax::walk(D, [&](const syntax::Node *N) {
        if (auto *E = dyn_cast<syntax::Expr>(N)) {
          syntax::Location At = File->Source->resolve(E->pos());
          Expressions.try_emplace({At.File.str(), At.Line, At.Column}, E);
        }
        return true;
      });
  for (const midend::Verdict &V : Allocations)
    if (V.OnHeap)
      HeapVerdicts.emplace(placeOf(V.Where), &V);
}

const syntax::Expr *Remarks::expressionAt(const DILocation *At) const {
  auto Found = At ? Expressions.find(placeOf(*At)) : Expressions.end();
  return Found == Expressions.end() ? nullptr : Found->second;
}

std::string Remarks::checkFailedBy(StringRef Callee,
                                   const DILocation *At) const {
  for (auto [Panic, Check] : Checks)
    if (Panic.Symbol == Callee) {
      const syntax::Expr *E = expressionAt(At);
      return Check.str() + (E ? ": " + syntax::toString(E) : "");
    }
  return "";
}

std::string Remarks::onEntry(const Function &F) const {
  SmallVector<std::string> Parts;
  for (auto [A, Place] : zip(F.args(), backend::argumentPlaces(F, Dialect)))
    if (A.hasName())
      Parts.push_back(A.getName().str() + "=" + Place);
  return join(Parts, " ");
}

/// A branch is a check if one of its ways runs straight into a panic.
std::string Remarks::onBranch(ArrayRef<Line> Taken,
                              ArrayRef<Line> NotTaken) const {
  for (ArrayRef<Line> Way : {Taken, NotTaken}) {
    Way = Way.drop_while([](const Line &L) {
      return L.Is == Kind::Other || L.Is == Kind::Label;
    });
    if (Way.empty() || Way[0].Is != Kind::Call || Way[0].Mentions.empty())
      continue;
    if (std::string Check = checkFailedBy(Way[0].Mentions[0], Way[0].Origin);
        !Check.empty())
      return Check;
  }
  return "";
}

std::string Remarks::onNilTest(const Line &L) const {
  auto *Test = dyn_cast_or_null<syntax::BinaryExpr>(expressionAt(L.Origin));
  if (!Test ||
      !(L.Operation.starts_with("test") || L.Operation.starts_with("cmp")))
    return "";
  const syntax::Expr *Value = Test->Left, *Nil = Test->Right;
  if (Info.of(Value).Is == check::Mode::Nil)
    std::swap(Value, Nil);
  if (Info.of(Nil).Is != check::Mode::Nil)
    return "";
  StringRef Word = nilWordOf(Info.typeOf(Value));
  return formatv("nil test: {0}{1}{2}", syntax::toString(Value), Word,
                 Word.empty() ? "" : " (word 0)");
}

/// The allocator is called, or inlined as an xadd on the thread's cursor.
std::string Remarks::onAllocation(const Line &L, StringRef Function) const {
  bool Allocates = L.Is == Kind::Call ? L.Operands.starts_with("runtime.")
                                      : L.Operation.starts_with("xadd");
  if (!Allocates || !L.Origin)
    return "";
  for (auto &[At, V] : make_range(HeapVerdicts.equal_range(placeOf(*L.Origin))))
    if (V->Function == Function)
      return "heap: " + V->Subject +
             (V->Reason.empty() ? "" : " (" + V->Reason.back().What + ")");
  return "";
}

std::string Remarks::onCall(const Line &L) const {
  if (!L.Mentions.empty()) {
    if (L.Mentions[0] == "__morestack")
      return "grow the stack";
    std::string Readable = demangle(L.Mentions[0]);
    return Readable == L.Mentions[0] ? "" : Readable;
  }
  auto *Call = dyn_cast_or_null<syntax::CallExpr>(expressionAt(L.Origin));
  if (!Call)
    return "";
  auto *Selector = dyn_cast<syntax::SelectorExpr>(Call->Callee);
  if (Selector &&
      isa_and_present<check::Func>(Info.Selections.lookup(Selector).Obj))
    return formatv("itab call: {0}.{1}",
                   check::toString(Info.typeOf(Selector->Base), &Checked),
                   Selector->Member->Text);
  return "func value call: " + syntax::toString(Call->Callee);
}

std::vector<std::string> Remarks::on(const backend::ListingItem &Item) const {
  ArrayRef<Line> Lines = Item.Lines;
  StringMap<ArrayRef<Line>> AfterLabel;
  for (auto [I, L] : enumerate(Lines))
    if (L.Is == Kind::Label)
      AfterLabel[L.Operation] = Lines.drop_front(I);

  auto Remark = [&](const Line &L, ArrayRef<Line> Rest) -> std::string {
    if (auto *F = dyn_cast_or_null<Function>(Item.Source);
        F && &L == Lines.data())
      return onEntry(*F);
    if (readsStackLimit(L))
      return "stack check";
    if (std::string Heap = onAllocation(L, Item.Name); !Heap.empty())
      return Heap;
    if (L.Is == Kind::Branch)
      return onBranch(AfterLabel.lookup(L.Operands), Rest);
    return L.Is == Kind::Call ? onCall(L) : onNilTest(L);
  };
  std::vector<std::string> All;
  for (auto [I, L] : enumerate(Lines))
    // A raw string in an expression must not end the comment.
    All.push_back(join(split(Remark(L, Lines.drop_front(I + 1)), '\n'), " "));
  return All;
}

} // namespace glassgo::driver
