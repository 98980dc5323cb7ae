//===- Scopes.h - The names declared in the enclosing blocks --------------===//
// One table holds the innermost meaning of each name, so a lookup costs the
// same at any depth. Leaving a block puts back the meanings that it hid.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_SCOPES_H
#define GLASSGO_FRONTEND_CHECK_SCOPES_H

#include "frontend/check/Objects.h"

namespace glassgo::check {

class Scopes {
public:
  /// A block, for as long as it lives.
  class Block {
  public:
    explicit Block(Scopes &S) : S(S), Start(S.Hidden.size()) { ++S.Depth; }
    Block(const Block &) = delete;
    ~Block() {
      --S.Depth;
      while (S.Hidden.size() > Start) {
        auto [Name, Outer] = S.Hidden.pop_back_val();
        S.Visible[Name] = Outer;
      }
    }

  private:
    Scopes &S;
    size_t Start;
  };

  Object *lookup(StringRef Name) const { return Visible.lookup(Name).Obj; }
  Object *lookupInBlock(StringRef Name) const {
    Binding Found = Visible.lookup(Name);
    return Found.Depth == Depth ? Found.Obj : nullptr;
  }

  /// Adds Obj to the innermost block, unless another object there has its
  /// name: returns that one. Blank and unnamed objects are never visible.
  Object *insert(Object *Obj) {
    if (Obj->Name.empty() || Obj->isBlank())
      return nullptr;
    Binding &Slot = Visible[Obj->Name];
    if (Slot.Obj && Slot.Depth == Depth)
      return Slot.Obj;
    Hidden.emplace_back(Obj->Name, std::exchange(Slot, {Obj, Depth}));
    return nullptr;
  }

  template <typename Visitor> void forEachName(Visitor Visit) const {
    for (const auto &Entry : Hidden)
      Visit(Entry.first);
  }

private:
  struct Binding {
    Object *Obj = nullptr;
    unsigned Depth = 0;
  };

  llvm::SmallDenseMap<StringRef, Binding, 8> Visible;
  SmallVector<std::pair<StringRef, Binding>, 8> Hidden;
  unsigned Depth = 0;
};

} // namespace glassgo::check

#endif
