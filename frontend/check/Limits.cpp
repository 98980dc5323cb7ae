//===- Limits.cpp - What is too large to compile --------------------------===//
// A few lines can describe a petabyte. The limits on sizes are gc's, and are
// tested last, when every type is finished. docs/limits.md lists them all.
//===----------------------------------------------------------------------===//

#include "frontend/check/Typer.h"

namespace glassgo::check {

bool hasVariableSize(Type *T) {
  if (isTypeParam(T))
    return true;
  // Only a type that is written with a type parameter can hold one.
  if (as<Named>(T) && !mentionsTypeParam(T, [](TypeParam *) { return true; }))
    return false;
  Type *Under = underlying(T);
  return isa<Array, Struct>(Under) && anyPart(Under, hasVariableSize);
}

/// Zero if it depends on a type argument.
static uint64_t knownSize(TypeContext &Types, Type *T) {
  return hasVariableSize(T) ? 0 : Types.sizeOf(T);
}

void limitSize(Typer &C, const Expr *E, Type *T) {
  static constexpr Diag<Type *> TooLarge{"type {0} larger than address space"};
  static constexpr Diag<> LargeElement{
      "channel element type too large (>64kB)"};
  constexpr uint64_t MaxSize = uint64_t(1) << 50, MaxElementSize = 1 << 16;
  C.last([&Types = C.Types, E, T](const Reporter &Report) {
    auto IsHuge = [&](Type *Part) { return knownSize(Types, Part) >= MaxSize; };
    if (anyPart(T, IsHuge))
      return; // Reported where that part is written.
    if (IsHuge(T))
      Report.error(E, TooLarge, T);
    else if (auto *Channel = dyn_cast<Chan>(T);
             Channel && knownSize(Types, Channel->Elem) >= MaxElementSize)
      Report.error(E, LargeElement);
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

} // namespace glassgo::check
