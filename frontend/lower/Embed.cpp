//===- Embed.cpp - Variables that //go:embed fills ------------------------===//
// An embed.FS points at a slice with a name and contents for each file, and for
// each folder that leads to one. Package embed searches it by halves, and lists
// a folder as one run of it, so it is sorted by parent and then by name.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Embed.h"
#include "llvm/Support/Path.h"

using namespace glassgo;
using namespace glassgo::lower;
using llvm::Constant;
namespace path = llvm::sys::path;

/// A string or a slice: a pointer, and Length in each word after it.
static Constant *header(GoType *T, Constant *Data, size_t Length) {
  SmallVector<Constant *, 3> Words{Data};
  for (const GoType::Word &Each : T->words().drop_front())
    Words.push_back(llvm::ConstantInt::get(Each.Type, Length));
  return llvm::ConstantStruct::getAnon(Words);
}

static Constant *asString(Unit &U, StringRef Text) {
  return header(U.Types.stringType(), U.text(Text), Text.size());
}

static Constant *asSlice(Unit &U, GoType *T, Constant *Elements,
                         size_t Length) {
  GoType *Array = U.Types.arrayOf(T->elem(), Length);
  return header(T, U.anonymousVariable(Array, Elements), Length);
}

/// A struct whose fields after these are zero.
static Constant *asStruct(GoType *T, ArrayRef<Constant *> Fields) {
  auto *Storage = cast<llvm::StructType>(T->storage());
  SmallVector<Constant *> Parts;
  for (llvm::Type *Part : Storage->elements())
    Parts.push_back(Constant::getNullValue(Part));
  for (auto [Value, Field] : llvm::zip_first(Fields, T->fields()))
    Parts[Field.StorageIndex] = Value;
  return llvm::ConstantStruct::get(Storage, Parts);
}

static Constant *asFileSystem(Unit &U, GoType *T,
                              const packages::Embedded &Found) {
  GoType *List = T->fields()[0].Type->elem(), *Entry = List->elem();
  std::map<std::pair<StringRef, StringRef>, Constant *> Sorted;
  auto Add = [&](StringRef Path, StringRef Suffix, StringRef Contents) {
    StringRef Parent = path::parent_path(Path);
    Sorted[{Parent.empty() ? "." : Parent, path::filename(Path)}] = asStruct(
        Entry, {asString(U, (Path + Suffix).str()), asString(U, Contents)});
  };
  for (const auto &[Name, Contents] : Found.Files) {
    Add(Name, "", Contents->getBuffer());
    for (StringRef Up = Name; Up = path::parent_path(Up), !Up.empty();)
      Add(Up, "/", "");
  }

  auto Entries = llvm::to_vector(llvm::make_second_range(Sorted));
  Constant *Array = llvm::ConstantArray::get(
      llvm::ArrayType::get(Entry->storage(), Entries.size()), Entries);
  return asStruct(
      T, U.anonymousVariable(List, asSlice(U, List, Array, Entries.size())));
}

static Constant *embeddedValue(Unit &U, GoType *T,
                               const packages::Embedded &Found) {
  if (T->is(abi::Kind::Struct))
    return asFileSystem(U, T, Found);
  StringRef Text = Found.Files.begin()->second->getBuffer();
  if (T->is(check::Text))
    return asString(U, Text);
  return asSlice(
      U, T,
      llvm::ConstantDataArray::getString(U.Context, Text, /*AddNull=*/false),
      Text.size());
}

void lower::embedFiles(Unit &U, check::Var *V) {
  cast<llvm::GlobalVariable>(U.variable(V))
      ->setInitializer(embeddedValue(U, U.Types.get(V->type()),
                                     U.Package.Source->embedded(*V->Decl)));
}
