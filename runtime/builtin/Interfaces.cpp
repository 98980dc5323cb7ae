//===- Interfaces.cpp - Find the itab of an interface and a type ----------===//
// Interfaces are compared by their itabs' addresses, so each pair of types must
// have only one: the compiler's if the program has it, or else one made here.
// Every answer, a refusal too, is remembered in a hash table whose lists only
// ever gain a head, so that reading takes no lock.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Panic.h"
#include "runtime/builtin/Types.h"
#include "runtime/memory/Heap.h"

namespace glassgo::rt {

GO_FUNC(panicMissingMethod, "runtime.panicMissingMethod",
        void(const Type *Have, const Type *Want, String Method));

[[gnu::weak]] extern const Offset ITabsBegin[] asm("__start_go_itablinks");
[[gnu::weak]] extern const Offset ITabsEnd[] asm("__stop_go_itablinks");

/// T's method of the same name, package and signature as Wanted, or null.
static const Method *findMethod(const Type *T, const InterfaceType *I,
                                const Imethod &Wanted) {
  const UncommonType *U = uncommonOf(T);
  if (!U)
    return nullptr;
  Name WantedName = resolve<uint8_t>(Wanted.Name);
  for (const Method &M : methodsOf(U)) {
    if (resolve<Type>(M.Mtyp) != resolve<Type>(Wanted.Typ))
      continue;
    Name Has = resolve<uint8_t>(M.Name);
    if (textOf(Has) == textOf(WantedName) &&
        (*Has & IsExported || packageOf(Has, resolve<uint8_t>(U->PkgPath)) ==
                                  packageOf(WantedName, I->PkgPath)))
      return &M;
  }
  return nullptr;
}

static const Imethod *firstMissing(const InterfaceType *I, const Type *T) {
  for (const Imethod &Wanted : I->Methods)
    if (!findMethod(T, I, Wanted))
      return &Wanted;
  return nullptr;
}

/// Only through unsafe can a program get here.
static void unreachableMethod() {
  fatal("unreachable method called: the linker dropped it");
}

GO_DEFINE("runtime.resolveTextOff", const void *, methodCode, const void *,
          Offset At) {
  return At ? resolve<void>(At) : reinterpret_cast<void *>(unreachableMethod);
}

static const ITab *makeITab(const InterfaceType *I, const Type *T) {
  if (firstMissing(I, T))
    return nullptr;
  for (Offset At : std::span(ITabsBegin, ITabsEnd))
    if (const ITab *Tab = resolve<ITab>(At); Tab->Type == T && Tab->Inter == I)
      return Tab;
  auto *Tab = static_cast<ITab *>(
      allocateScanned(sizeof(ITab) + I->Methods.Len * sizeof(void *)));
  *Tab = {I, T, T->Hash};
  void **Fun = Tab->Fun;
  for (const Imethod &Wanted : I->Methods)
    *Fun++ = const_cast<void *>(methodCode(T, findMethod(T, I, Wanted)->Ifn));
  return Tab;
}

namespace {
struct Answer {
  const InterfaceType *I;
  const Type *T;
  const ITab *Tab;
  const Answer *Next;
};
using AnswerList = std::atomic<const Answer *>;
} // namespace

static const Answer *recall(const Answer *A, const InterfaceType *I,
                            const Type *T) {
  while (A && (A->T != T || A->I != I))
    A = A->Next;
  return A;
}

[[gnu::noinline]] static const ITab *
learn(AnswerList &List, const InterfaceType *I, const Type *T) {
  auto *New = allocateScanned<Answer>();
  *New = {I, T, makeITab(I, T), List};
  do
    if (const Answer *Earlier = recall(New->Next, I, T))
      return Earlier->Tab;
  while (!List.compare_exchange_weak(New->Next, New));
  return New->Tab;
}

const ITab *rt::findITab(const InterfaceType *I, const Type *T) {
  constexpr unsigned NumLists = 1024;
  static AnswerList Answers[NumLists];
  if (!T)
    return nullptr;
  AnswerList &List = Answers[(I->Hash ^ T->Hash) % NumLists];
  const Answer *Known = recall(List, I, T);
  return Known ? Known->Tab : learn(List, I, T);
}

const ITab *rt::assertITab(const InterfaceType *I, const Type *T) {
  if (const ITab *Tab = findITab(I, T)) [[likely]]
    return Tab;
  if (!T)
    panicAssert(nullptr, I, nullptr);
  Name Missing = resolve<uint8_t>(firstMissing(I, T)->Name);
  panicMissingMethod(T, I, toString(textOf(Missing)));
  std::unreachable();
}

} // namespace glassgo::rt
