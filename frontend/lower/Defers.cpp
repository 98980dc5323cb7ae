//===- Defers.cpp - Calls that are made later: defer and go ---------------===//
// A defer statement pushes a record on its function's DeferFrame, where a panic
// can find it. If every such statement is in the function's outermost block, we
// know at each return what the frame holds, and make those calls directly so
// that they can be inlined. If none of them can recover, as in `defer
// mu.Unlock()`, a panic never comes back, and the function is an ordinary one.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Body.h"
#include "frontend/lower/Closures.h"
#include "llvm/IR/MDBuilder.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;

Value *Body::delayed(const Expr *Delayed, StringRef Role) {
  auto *Call = cast<CallExpr>(unparen(Delayed));
  GoType *Plain = U.Types.funcOf({}, {});
  check::Selection Selected =
      Info.Selections.lookup(dyn_cast<SelectorExpr>(unparen(Call->Callee)));
  bool IsMethod = Selected.Is == check::Selection::Kind::MethodValue;
  if (!IsMethod && Info.of(Call->Callee).Is != check::Mode::Builtin &&
      typeOf(Call->Callee)->underlying() == Plain)
    return E.word(evaluate(Call->Callee));

  Prepared Ready = prepare(Call);
  if (IsMethod && Ready.Args[0].Type->isInterface())
    E.checkNotNil(E.word(Ready.Args[0], TabWord));
  CallLayout Layout(Plain);
  llvm::Function *Code = declareInner(Role, Layout, !Ready.Args.empty());
  Emitter Wrapper(U, Code, Layout, Call->pos(), /*IsArtificial=*/true);
  Ready.Make(Wrapper, captures(Wrapper, typesOf(Ready.Args)));
  Wrapper.ret({});
  Wrapper.finish();
  return makeClosure(E, Code, Ready.Args, purposeOf(Call));
}

void Body::deferStatement(const DeferStmt *Defer) {
  Value *Call = delayed(Defer->Call, ".deferwrap");
  E.at(Defer->pos());
  GoType *Record = U.Types.arrayOf(U.Types.unsafePointer(),
                                   sizeof(abi::Defer) / sizeof(void *));
  Value *Pushed = E.allocateRecord(Record, {"defer"});
  Value *Top = E.offset(DeferFrame, offsetof(abi::DeferFrame, top));
  Value *Earlier = E.CreateLoad(E.getPtrTy(), Top);
  if (KnownDefers)
    KnownDefers->push_back({Call, Earlier});
  E.CreateStore(Earlier, E.offset(Pushed, offsetof(abi::Defer, link)));
  E.CreateStore(Call, E.offset(Pushed, offsetof(abi::Defer, fn)));
  E.CreateStore(Pushed, Top);
}

/// Whether each defer statement runs once, before all that follows it.
static bool defersInOrder(const BlockStmt *Block) {
  bool InOrder = true;
  walk(Block, [&](const Node *N) {
    auto *Branch = dyn_cast<BranchStmt>(N);
    InOrder &= !Branch || Branch->Keyword != Tok::Goto;
    InOrder &= !isa<DeferStmt>(N) || llvm::is_contained(Block->Body, N);
    return !isa<FuncLit>(N);
  });
  return InOrder;
}

static bool mentionsRecover(const Node *Root) {
  bool Found = false;
  walk(Root, [&](const Node *N) {
    Found |= isa<Name>(N) && cast<Name>(N)->Text == "recover";
    return !Found;
  });
  return Found;
}

/// False only if the code of what Defer calls is at hand, and does not recover.
static bool mayRecover(Instance &Source, const DeferStmt *Defer) {
  const Expr *Callee = unparen(cast<CallExpr>(unparen(Defer->Call))->Callee);
  check::Object *Called = Source.objectOf(Callee);
  if (isa<FuncLit>(Callee) || llvm::isa_and_nonnull<check::Builtin>(Called))
    return mentionsRecover(Callee);
  if (!Called)
    Called = Source.Info.Selections.lookup(dyn_cast<SelectorExpr>(Callee)).Obj;
  auto *F = dyn_cast_or_null<check::Func>(Called);
  const FuncDecl *Decl = F ? F->declaration() : nullptr;
  return !Decl || !Decl->hasBody() || mentionsRecover(Decl->body());
}

void Body::enterDeferFrame(const BlockStmt *Block) {
  if (U.Opts.Optimize && defersInOrder(Block))
    KnownDefers.emplace();
  bool Resumes = false;
  walk(Block, [&](const Node *N) {
    Resumes |= isa<DeferStmt>(N) && mayRecover(Source, cast<DeferStmt>(N));
    return !isa<FuncLit>(N);
  });
  size_t Size =
      Resumes ? sizeof(abi::DeferFrame) : offsetof(abi::DeferFrame, resume);
  DeferFrame = E.slot(llvm::ArrayType::get(E.getInt8Ty(), Size), llvm::Align(8),
                      "defers");
  if (Resumes)
    awaitRecovery();
  else
    E.call(entry::deferLink, DeferFrame);
}

/// A recovery comes back here as from longjmp, when no register can be trusted
/// and no store can have been put off. So the addresses of the results wait in
/// volatile slots, apart from the frame: were they in it, escape analysis would
/// take the deferred calls to be returned too.
void Body::awaitRecovery() {
  E.function()->addFnAttr(llvm::Attribute::NoInline);
  Words Saved;
  for (auto *V : Results) {
    Saved.push_back(E.slot(E.getPtrTy(), llvm::Align(8), "result"));
    E.CreateStore(Variables[V].Address, Saved.back(), /*isVolatile=*/true);
  }

  BasicBlock *Recovered = E.block("recovered"), *Start = E.block("start");
  E.CreateCondBr(E.call(entry::deferEnter, DeferFrame), Recovered, Start,
                 llvm::MDBuilder(U.Context).createUnlikelyBranchWeights());
  E.enter(Recovered);
  E.call(entry::deferReturn, DeferFrame);
  Operands Final;
  for (auto [I, V] : llvm::enumerate(Results))
    Final.push_back(
        Operand::variable(Source.typeOf(V), E.CreateLoad(E.getPtrTy(), Saved[I],
                                                         /*isVolatile=*/true)));
  E.ret(Final);
  E.enter(Start);
}

void Body::runDeferred() {
  auto AskRuntime = [&] {
    E.call(entry::deferReturn, DeferFrame);
    return Words();
  };
  if (!U.Opts.Optimize) {
    AskRuntime();
    return;
  }
  Value *Top = E.offset(DeferFrame, offsetof(abi::DeferFrame, top));
  if (KnownDefers)
    for (auto [Call, Earlier] : llvm::reverse(*KnownDefers)) {
      E.CreateStore(Earlier, Top);
      E.callFuncValue(Operand::of(U.Types.funcOf({}, {}), Call), {});
    }
  else // A defer under an `if` has often not run.
    E.choose(E.CreateIsNotNull(E.CreateLoad(E.getPtrTy(), Top)), AskRuntime);
  E.call(entry::deferUnlink, DeferFrame);
}
