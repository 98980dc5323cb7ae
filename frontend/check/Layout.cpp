//===- Layout.cpp - Sizes, alignments and offsets -------------------------===//
// These are gc's for x86-64, since the library and users' unsafe code count on
// them. A size that does not fit in 63 bits is -1, and so is all that follows
// from it.
//===----------------------------------------------------------------------===//

#include "frontend/check/TypeContext.h"
#include "llvm/Support/MathExtras.h"

namespace glassgo::check {

constexpr unsigned Word = 8;

static int64_t add(int64_t A, int64_t B) {
  int64_t Sum;
  return A < 0 || B < 0 || llvm::AddOverflow(A, B, Sum) ? -1 : Sum;
}

static int64_t alignUp(int64_t Offset, unsigned Align) {
  int64_t End = add(Offset, Align - 1);
  return End < 0 ? -1 : End - End % Align;
}

/// The library marks a struct that needs 8-byte alignment with this field type.
static bool isAlign64(Type *T) {
  auto *N = as<Named>(T);
  return N && N->Obj->Name == "align64" &&
         (N->Obj->Pkg->Path == "sync/atomic" ||
          N->Obj->Pkg->Path == "internal/runtime/atomic");
}

Layout TypeContext::structLayout(Struct *S) {
  if (auto Known = Layouts.find(S); Known != Layouts.end())
    return Known->second;
  Layout Result;
  SmallVector<int64_t> Offsets;
  for (Var *Field : S->Fields) {
    Layout Part = layout(Field->type());
    Offsets.push_back(alignUp(Result.Size, Part.Align));
    Result.Size = add(Offsets.back(), Part.Size);
    Result.Align = std::max(Result.Align, Part.Align);
  }
  // A pointer to an empty last field must not point at the next object.
  if (Result.Size > 0 && Offsets.back() == Result.Size)
    Result.Size = add(Result.Size, 1);
  Result.Size = alignUp(Result.Size, Result.Align);
  Result.Offsets = save(Offsets);
  return Layouts[S] = Result;
}

Layout TypeContext::layout(Type *T) {
  if (isAlign64(T))
    return {0, Word};
  T = underlying(defaultType(T));
  if (auto *B = dyn_cast<Basic>(T)) {
    unsigned Part = B->Is & Complex ? B->Size / 2 : B->Size;
    return {B->Size, std::clamp(Part, 1U, Word)};
  }
  if (auto *A = dyn_cast<Array>(T)) {
    Layout Elem = layout(A->Elem);
    int64_t Size = 0;
    if (A->Len > 0 &&
        (Elem.Size < 0 || llvm::MulOverflow(Elem.Size, A->Len, Size)))
      Size = -1;
    return {Size, Elem.Align};
  }
  if (auto *S = dyn_cast<Struct>(T))
    return structLayout(S);
  unsigned Words = isa<Slice>(T) ? 3 : isa<Interface>(T) ? 2 : 1;
  return {int64_t(Words) * Word, Word};
}

} // namespace glassgo::check
