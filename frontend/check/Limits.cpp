//===- Limits.cpp - What is too large to compile --------------------------===//
// A few lines can describe a petabyte. The limits on sizes are gc's, and are
// tested last, when every type is finished. docs/limits.md lists them all.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"

namespace glassgo::check {

constexpr uint64_t MaxTypeSize = uint64_t(1) << 50;

static bool holdsTypeParam(Type *T, llvm::SmallPtrSetImpl<Type *> &Seen) {
  if (isTypeParam(T))
    return true;
  // Only a type that is written with a type parameter can hold one.
  if (as<Named>(T) && !mentionsTypeParam(T, [](TypeParam *) { return true; }))
    return false;
  Type *Under = underlying(T);
  return isa<Array, Struct>(Under) && Seen.insert(Under).second &&
         anyPart(Under, [&](Type *Part) { return holdsTypeParam(Part, Seen); });
}

bool hasVariableSize(Type *T) {
  llvm::SmallPtrSet<Type *, 8> Seen;
  return holdsTypeParam(T, Seen);
}

/// Takes one from Left for each part of T, until none is left.
static bool exhausts(Type *T, unsigned &Left) {
  return !Left-- ||
         anyPart(T, [&](Type *Part) { return exhausts(Part, Left); });
}

void TypeContext::limitAlias(Alias *T) {
  static constexpr Diag<StringRef, unsigned> TooLarge{
      "alias {0} has too many parts when spelled out (>{1})"};
  constexpr unsigned MaxParts = 100'000;
  if (unsigned Left = MaxParts; exhausts(T, Left))
    Diags.giveUp(T->Obj->At, TooLarge(T->Obj->Name, MaxParts));
}

/// Zero if it depends on a type argument.
static uint64_t knownSize(TypeContext &Types, Type *T) {
  return hasVariableSize(T) ? 0 : Types.sizeOf(T);
}

std::string TypeContext::excessOf(Type *T,
                                  llvm::function_ref<std::string()> Name) {
  static constexpr Diag<std::string> TooLarge{
      "type {0} larger than address space"};
  static constexpr Diag<> LargeElement{
      "channel element type too large (>64kB)"};
  constexpr uint64_t MaxElementSize = 1 << 16;
  if (auto *Channel = dyn_cast<Chan>(T))
    return knownSize(*this, Channel->Elem) < MaxElementSize ? ""
                                                            : LargeElement();
  return knownSize(*this, T) < MaxTypeSize ? "" : TooLarge(Name());
}

void limitSize(Typer &C, const Expr *E, Type *T) {
  C.last([&Types = C.Types, E, T](const Reporter &Report) {
    auto IsHuge = [&](Type *Part) {
      return knownSize(Types, Part) >= MaxTypeSize;
    };
    if (anyPart(T, IsHuge))
      return; // Reported where that part is written.
    std::string Flaw = Types.excessOf(T, [&] { return Report.show(T); });
    if (!Flaw.empty())
      Report.report(E, Flaw);
  });
}

void limitVariable(Typer &C, Var *Global) {
  static constexpr Diag<StringRef> TooLarge{"{0}: symbol too large (>2GB)"};
  constexpr uint64_t MaxSize = 2'000'000'000;
  C.last([&Types = C.Types, Global](const Reporter &Report) {
    uint64_t Size = knownSize(Types, Global->type());
    if (!Global->isBlank() && Size > MaxSize && Size < MaxTypeSize)
      Report.error(Global, TooLarge, Global->Name);
  });
}

void limitFrame(Typer &C, ArrayRef<Type *> Held) {
  static constexpr Diag<int64_t, StringRef> TooLarge{
      "stack frame too large (>1GB): {0} MB in {1}"};
  constexpr uint64_t MaxSize = 1 << 30;
  if (C.Owner->isBlank()) // It is never compiled.
    return;
  C.last([&Types = C.Types, Owner = C.Owner,
          Held = C.Types.save(Held)](const Reporter &Report) {
    uint64_t Size = 0;
    for (Type *T : Held)
      Size += knownSize(Types, T);
    if (Size >= MaxSize)
      Report.error(Owner->Decl->pos(), TooLarge, Size >> 20, Owner->Name);
  });
}

void TypeContext::countInstance(const Object *Generic, unsigned &Count) {
  static constexpr Diag<StringRef, unsigned> TooMany{
      "{0} has too many instances (>{1})"};
  constexpr unsigned MaxInstances = 20'000;
  if (++Count > MaxInstances)
    Diags.giveUp(Generic->At, TooMany(Generic->Name, MaxInstances));
}

} // namespace glassgo::check
