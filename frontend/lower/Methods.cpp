//===- Methods.cpp - Reach a method's code from any receiver --------------===//

#include "frontend/lower/Methods.h"
#include "frontend/lower/Closures.h"
#include "frontend/lower/MethodUses.h"
#include "frontend/lower/Names.h"
#include "runtime/abi/Annotations.h"

using namespace glassgo;
using namespace glassgo::lower;
using abi::Kind;

static check::Member findMethod(GoType *T, const check::Func *Like) {
  check::Member Found = check::lookupMember(T->source(), Like->Pkg, Like->Name);
  assert(Found.Obj && "the checker saw this method");
  return Found;
}

Operand lower::selectPath(Emitter &E, Operand Base, ArrayRef<unsigned> Path) {
  for (unsigned Index : Path)
    Base = E.field(Base.Type->is(Kind::Pointer) ? E.dereference(Base) : Base,
                   Index);
  return Base;
}

BoundMethod lower::bindMethod(Emitter &E, const Operand &Base,
                              const check::Func *Like) {
  check::Member Found = findMethod(Base.Type, Like);
  auto *Method = cast<check::Func>(Found.Obj);
  Operand Receiver = selectPath(E, Base, Found.Path);
  bool IsPointer = Receiver.Type->is(Kind::Pointer);
  if (Method->HasPointerReceiver && !IsPointer)
    Receiver = Operand::of(E.Types.pointerTo(Receiver.Type), E.spill(Receiver));
  else if (!Method->HasPointerReceiver && IsPointer)
    Receiver = E.dereference(Receiver);
  return {Method, Receiver};
}

static Operands callInterfaceMethod(Emitter &E, check::Func *Method,
                                    ArrayRef<Operand> Args) {
  noteInterfaceCall(E.U, Method);
  GoType *Interface = Args[0].Type;
  ArrayRef<check::Func *> All = Interface->methods();
  auto IsIt = [&](check::Func *M) {
    return M->isCalled(Method->Name, Method->Pkg);
  };
  uint64_t Index = llvm::find_if(All, IsIt) - All.begin();
  Value *Tab = E.word(Args[0], TabWord);
  E.checkNotNil(Tab);
  llvm::LoadInst *Code = E.loadConstant(
      E.getPtrTy(), Tab, offsetof(abi::ITab, Fun) + Index * sizeof(void *));
  llvm::LLVMContext &Context = E.getContext();
  Code->setMetadata(
      abi::note::ITabMethod,
      llvm::MDTuple::get(Context,
                         {llvm::MDString::get(Context, Interface->symbol()),
                          llvm::MDString::get(Context, Method->Name)}));

  Operands Passed(Args);
  Passed[0] = Operand::of(E.Types.unsafePointer(), E.word(Args[0], DataWord));
  return E.call(Code, CallLayout(E.Types.get(Method->type()), Passed[0].Type),
                Passed);
}

Operands lower::callMethod(Emitter &E, check::Func *Method,
                           ArrayRef<Operand> Args) {
  noteMethodUse(E.U, Method);
  if (Args[0].Type->isInterface())
    return callInterfaceMethod(E, Method, Args);
  return E.call(E.U.function(Method),
                CallLayout(E.Types.get(Method->type()), Args[0].Type), Args);
}

/// Ends a wrapper: calls Base's method with Args, and returns its results.
static void forward(Emitter &E, const Operand &Base, const check::Func *Like,
                    ArrayRef<Operand> Args) {
  BoundMethod Bound = bindMethod(E, Base, Like);
  Operands Passed{Bound.Receiver};
  llvm::append_range(Passed, Args);
  E.ret(callMethod(E, Bound.Method, Passed));
}

llvm::Function *lower::methodCode(Unit &U, GoType *T, const check::Func *Like) {
  check::Member Found = findMethod(T, Like);
  auto *Method = cast<check::Func>(Found.Obj);
  bool IsOwn = Found.Path.empty() && !T->isInterface();
  if (IsOwn && Method->HasPointerReceiver == T->is(Kind::Pointer))
    return U.function(Method);
  auto Body = [=](Emitter &E) {
    const Operand &Receiver = E.parameters()[0];
    if (IsOwn)
      E.check(E.CreateIsNotNull(E.word(Receiver)), entry::panicWrap);
    forward(E, Receiver, Method, E.parameters().drop_front());
  };
  return U.generate(methodSymbol(T, Method),
                    CallLayout(U.Types.get(Method->type()), T), Body);
}

llvm::Function *lower::interfaceMethodCode(Unit &U, GoType *T,
                                           const check::Func *Like) {
  if (!T->isDirect())
    return methodCode(U, U.Types.pointerTo(T), Like);
  if (T->mayUseSlots())
    return methodCode(U, T, Like);
  // A pointer beside an empty array, which T's own method expects in the frame.
  auto *Method = cast<check::Func>(findMethod(T, Like).Obj);
  CallLayout Layout(U.Types.get(Method->type()), U.Types.unsafePointer());
  return U.generate(methodSymbol(T, Method) + "-direct", Layout,
                    [=](Emitter &E) {
                      forward(E, E.parameters()[0].as(T), Method,
                              E.parameters().drop_front());
                    });
}

Operand lower::methodValue(Emitter &E, const BoundMethod &Bound,
                           const Purpose &Why) {
  GoType *Receiver = Bound.Receiver.Type;
  GoType *Signature = E.Types.get(Bound.Method->type());
  if (Receiver->isInterface())
    E.checkNotNil(E.word(Bound.Receiver, TabWord));
  auto Body = [Receiver, Method = Bound.Method](Emitter &Wrapper) {
    forward(Wrapper, captures(Wrapper, Receiver)[0], Method,
            Wrapper.parameters());
  };
  llvm::Function *Code =
      E.U.generate(methodSymbol(Receiver, Bound.Method) + "-fm",
                   CallLayout(Signature), Body, /*HasContext=*/true);
  return Operand::of(Signature, makeClosure(E, Code, Bound.Receiver, Why));
}
