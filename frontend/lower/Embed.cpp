//===- Embed.cpp - Variables that //go:embed fills ------------------------===//
// An embed.FS points at a slice with a name and contents for each file, and for
// each folder that leads to one. Package embed searches it by halves, and lists
// a folder as one run of it, so it is sorted by parent and then by name.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Embed.h"
#include "frontend/lower/Constants.h"
#include "llvm/Support/Path.h"

using namespace glassgo;
using namespace glassgo::lower;
using llvm::Constant;
namespace path = llvm::sys::path;

static Constant *asFileSystem(Unit &U, GoType *T,
                              const packages::Embedded &Found) {
  GoType *List = T->fields()[0].Type->elem(), *Entry = List->elem();
  std::map<std::pair<StringRef, StringRef>, Constant *> Sorted;
  auto Add = [&](StringRef Path, StringRef Suffix, StringRef Contents) {
    StringRef Parent = path::parent_path(Path);
    Sorted[{Parent.empty() ? "." : Parent, path::filename(Path)}] =
        staticStruct(Entry, {staticString(U, (Path + Suffix).str()),
                             staticString(U, Contents)});
  };
  for (const auto &[Name, Contents] : Found.Files) {
    Add(Name, "", Contents->getBuffer());
    for (StringRef Up = Name; Up = path::parent_path(Up), !Up.empty();)
      Add(Up, "/", "");
  }

  auto Entries = llvm::to_vector(llvm::make_second_range(Sorted));
  Constant *Files = staticSlice(U, List, staticArray(Entry, Entries));
  return staticStruct(T, U.anonymousVariable(List, Files));
}

static Constant *embeddedValue(Unit &U, GoType *T,
                               const packages::Embedded &Found) {
  if (T->is(abi::Kind::Struct))
    return asFileSystem(U, T, Found);
  StringRef Text = Found.Files.begin()->second->getBuffer();
  return T->is(check::Text) ? staticString(U, Text) : staticBytes(U, T, Text);
}

void lower::embedFiles(Unit &U, check::Var *V) {
  cast<llvm::GlobalVariable>(U.variable(V))
      ->setInitializer(embeddedValue(U, U.Types.get(V->type()),
                                     U.Package.Source->embedded(*V->Decl)));
}
