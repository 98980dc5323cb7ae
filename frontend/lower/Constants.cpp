//===- Constants.cpp - Go's values as LLVM's constants --------------------===//

#include "frontend/lower/Constants.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace glassgo;
using namespace glassgo::lower;
using llvm::Constant;

static Value *lengthWord(Unit &U, uint64_t Length) {
  return llvm::ConstantInt::get(llvm::Type::getInt64Ty(U.Context), Length);
}

static Words textWords(Unit &U, StringRef Text) {
  return {U.text(Text), lengthWord(U, Text.size())};
}

Operand lower::constantOperand(Unit &U, GoType *T, const check::Constant &C) {
  llvm::Type *Word = T->words()[0].Type;
  auto Float = [&](const check::Constant &Part) {
    check::Constant Real = Part.toFloat();
    return llvm::ConstantFP::get(Word, Word->isFloatTy() ? Real.floatValue()
                                                         : Real.doubleValue());
  };
  if (T->is(check::Boolean))
    return Operand::of(T, llvm::ConstantInt::getBool(Word, C.boolValue()));
  if (T->is(check::Integer))
    return Operand::of(
        T, llvm::ConstantInt::get(Word, C.toInt().truncatedTo(8 * T->size())));
  if (T->is(check::Floating))
    return Operand::of(T, Float(C));
  if (T->is(check::Complex))
    return Operand::of(T, {Float(C.real()), Float(C.imag())});
  return Operand::of(T, textWords(U, C.stringValue()));
}

Constant *lower::staticWords(GoType *T, ArrayRef<Value *> All) {
  auto Parts =
      llvm::map_to_vector(All, [](Value *W) { return cast<Constant>(W); });
  if (T->is(check::Boolean))
    return llvm::ConstantInt::get(T->storage(), Parts[0]->isOneValue());
  return Parts.size() == 1 ? Parts[0] : llvm::ConstantStruct::getAnon(Parts);
}

Constant *lower::staticString(Unit &U, StringRef Text) {
  return staticWords(U.Types.stringType(), textWords(U, Text));
}

Constant *lower::staticArray(GoType *Elem, ArrayRef<Constant *> Elements) {
  std::vector<Constant *> Parts = Elements;
  llvm::replace(Parts, static_cast<Constant *>(nullptr),
                Constant::getNullValue(Elem->storage()));
  return llvm::ConstantArray::get(
      llvm::ArrayType::get(Elem->storage(), Parts.size()), Parts);
}

Constant *lower::staticStruct(GoType *T, ArrayRef<Constant *> Fields) {
  auto *Storage = cast<llvm::StructType>(T->storage());
  auto Parts = llvm::map_to_vector(Storage->elements(), Constant::getNullValue);
  for (auto [Given, Field] : llvm::zip_first(Fields, T->fields()))
    if (Given)
      Parts[Field.StorageIndex] = Given;
  return llvm::ConstantStruct::get(Storage, Parts);
}

Constant *lower::staticSlice(Unit &U, GoType *T, Constant *Array) {
  uint64_t Length = Array->getType()->getArrayNumElements();
  Value *First = U.anonymousVariable(U.Types.arrayOf(T->elem(), Length), Array);
  return staticWords(T, {First, lengthWord(U, Length), lengthWord(U, Length)});
}

Constant *lower::staticBytes(Unit &U, GoType *T, StringRef Text) {
  return staticSlice(
      U, T,
      llvm::ConstantDataArray::getString(U.Context, Text, /*AddNull=*/false));
}
