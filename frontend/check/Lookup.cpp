//===- Lookup.cpp - Find fields and methods through embedding -------------===//
// `x.f` is the f at the shallowest depth of embedding, and must be alone there.
// So we search one depth at a time. A defined type met again further down is
// skipped, since its first appearance hides all its members; met twice at one
// depth, it makes them all ambiguous.
//===----------------------------------------------------------------------===//

#include "frontend/check/Lookup.h"
#include "frontend/check/Structure.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace glassgo::check {
namespace {

/// A type that is embedded, directly or not, and the way to it.
struct Embedding {
  Type *T;
  Member Route;
};

using Level = SmallVector<Embedding, 4>;

/// Visits the members of a type, one depth of embedding at a time.
class MemberWalk {
public:
  using Visitor = llvm::function_ref<void(Object *, const Member &Route)>;

  explicit MemberWalk(Type *T);
  /// Visits the members at the next depth. False if there was none.
  bool visitLevel(Visitor Visit);

private:
  void enqueue(Type *T, Member Route);
  void visit(Embedding &Here, Visitor Visit);

  Level Next;
  llvm::SmallPtrSet<Type *, 8> Seen;
};

} // namespace

/// All instances of a generic type have the same member names.
static Type *declarationOf(Type *T) {
  auto *N = as<Named>(T);
  return N ? N->Origin : unalias(T);
}

MemberWalk::MemberWalk(Type *T) {
  // A pointer to an interface or a type parameter has no methods.
  if (!as<Pointer>(T) || !under<Interface>(withoutPointer(T)))
    enqueue(T, {});
}

void MemberWalk::enqueue(Type *T, Member Route) {
  Route.Indirect |= as<Pointer>(T) != nullptr;
  T = withoutPointer(T);
  Type *Key = declarationOf(T);
  if (Seen.insert(Key).second) {
    Next.push_back({T, std::move(Route)});
    return;
  }
  for (Embedding &Twin : Next)
    Twin.Route.IsAmbiguous |= declarationOf(Twin.T) == Key;
}

void MemberWalk::visit(Embedding &Here, Visitor Visit) {
  if (auto *N = as<Named>(Here.T))
    for (Func *Method : N->methods())
      Visit(Method, Here.Route);
  Type *Under = underlying(Here.T);
  if (auto *Iface = dyn_cast<Interface>(Under))
    for (Func *Method : Iface->methods())
      Visit(Method, Here.Route);
  if (auto *S = dyn_cast<Struct>(Under)) {
    Here.Route.Path.push_back(0);
    for (Var *Field : S->Fields) {
      Visit(Field, Here.Route);
      if (Field->IsEmbedded)
        enqueue(Field->type(), Here.Route);
      ++Here.Route.Path.back();
    }
  }
}

bool MemberWalk::visitLevel(Visitor Visit) {
  Level Current = std::exchange(Next, {});
  for (Embedding &Here : Current)
    visit(Here, Visit);
  return !Current.empty();
}

template <typename Predicate> static Member findMember(Type *T, Predicate Is) {
  // A defined pointer type has its base's fields, but not its methods.
  if (auto *P = under<Pointer>(T); P && as<Named>(T)) {
    Member Found = findMember(P, Is);
    return llvm::isa_and_present<Func>(Found.Obj) ? Member() : Found;
  }
  Member Found;
  ArrayRef<unsigned> Owner;
  auto Consider = [&](Object *Candidate, const Member &Route) {
    if (!Is(Candidate))
      return;
    if (!Found.Obj) {
      Found = Route;
      Found.Obj = Candidate;
      Owner = ArrayRef(Found.Path).drop_back(isa<Var>(Candidate));
    } else if (Owner != ArrayRef(Route.Path).drop_back(isa<Var>(Candidate))) {
      // A clash within one type has been reported at its declaration.
      Found.IsAmbiguous = true;
    }
  };
  MemberWalk Walk(T);
  while (!Found.Obj && Walk.visitLevel(Consider)) {
  }
  if (Found.IsAmbiguous)
    Found.Obj = nullptr;
  return Found;
}

Member lookupMember(Type *T, const Package *From, StringRef Name) {
  if (Name == "_")
    return {};
  return findMember(T, [&](Object *Obj) { return Obj->isCalled(Name, From); });
}

Member lookupSimilarMember(Type *T, StringRef Name) {
  return findMember(T, [&](Object *Obj) {
    return Obj->Name.equals_insensitive(Name) && !Obj->isBlank();
  });
}

bool methodPrecedes(const Func *A, const Func *B) {
  auto Key = [](const Func *F) {
    bool IsPrivate = !F->isExported();
    return std::tuple(IsPrivate, F->Name, IsPrivate ? F->Pkg->Path : "", F->At);
  };
  return Key(A) < Key(B);
}

void forEachMember(Type *T, llvm::function_ref<void(Object *)> Visit) {
  MemberWalk Walk(T);
  while (Walk.visitLevel([&](Object *Obj, const Member &) { Visit(Obj); })) {
  }
}

std::vector<Member> methodSet(Type *T) {
  SmallVector<Func *> Candidates;
  forEachMember(T, [&](Object *Obj) {
    if (auto *Method = dyn_cast<Func>(Obj))
      Candidates.push_back(Method);
  });
  llvm::sort(Candidates, methodPrecedes);

  std::vector<Member> Methods;
  for (Func *Candidate : Candidates) {
    Member Found = lookupMember(T, Candidate->Pkg, Candidate->Name);
    bool IsRepeat = !Methods.empty() && Methods.back().Obj == Found.Obj;
    if (Found.Obj == Candidate && !Found.needsAddress() && !IsRepeat)
      Methods.push_back(std::move(Found));
  }
  return Methods;
}

} // namespace glassgo::check
