//===- Functions.cpp - Variables, closures and returning ------------------===//

#include "frontend/lower/Body.h"
#include "frontend/lower/Closures.h"
#include "frontend/lower/Intrinsics.h"
#include "frontend/syntax/Activity.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace glassgo;
using namespace glassgo::lower;
using namespace glassgo::syntax;

void lower::lowerFunction(Unit &U, check::Func *F, check::Substitution With,
                          llvm::Function *Code, const CallLayout &Layout) {
  const FuncDecl *Decl = F->declaration();
  Activity Lowering("Lowering", U.Diags.sources(), Decl->pos());
  if (Intrinsic Instruction = findIntrinsic(F)) {
    Emitter E(U, Code, Layout, Decl->pos(), /*IsArtificial=*/false);
    E.ret(callIntrinsic(E, Instruction, E.parameters(),
                        U.Types.get(F->type())->results()));
    return E.finish();
  }
  if (!Decl->hasBody())
    return;
  Instance Source(U, *F->Pkg, With);
  Usage Uses(Source);
  Uses.addFunction(Decl->body(), Pos(), F->signature());
  Body(Source, Uses, Code, Layout, Decl->pos())
      .function(F->signature(), Decl->body());
}

/// Names a value's words as Go's layouts do: `s.array`, `s.len`, `p.x`.
static void nameWords(ArrayRef<Value *> All, GoType *T,
                      const llvm::Twine &Name) {
  for (const GoType::Field &Field : T->fields())
    nameWords(All.slice(Field.FirstWord, Field.Type->words().size()),
              Field.Type, Name + "." + Field.Decl->Name);
  if (All.empty() || T->is(abi::Kind::Struct))
    return;
  if (T->is(abi::Kind::Array))
    return nameWords(All, T->elem(), Name + ".0");
  using Suffixes = std::array<const char *, 3>;
  Suffixes Parts = T->is(abi::Kind::Slice) ? Suffixes{".array", ".len", ".cap"}
                   : T->is(check::Text)    ? Suffixes{".str", ".len"}
                   : T->is(check::Complex) ? Suffixes{".real", ".imag"}
                   : T->isEmptyInterface() ? Suffixes{"._type", ".data"}
                   : T->isInterface()      ? Suffixes{".tab", ".data"}
                                           : Suffixes{""};
  for (auto [W, Part] : llvm::zip(All, Parts)) {
    auto *Bool = dyn_cast<llvm::TruncInst>(W);
    (Bool ? Bool->getOperand(0) : W)->setName(Name + Part);
  }
}

void Body::function(check::Signature *Signature, const BlockStmt *Block) {
  Params.assign(Signature->Params);
  if (Signature->Recv)
    Params.insert(Params.begin(), Signature->Recv);
  for (auto [V, Argument] : llvm::zip_equal(Params, E.parameters())) {
    if (V->Name.empty() || V->isBlank())
      continue;
    if (!Argument.Address)
      nameWords(Argument.Loaded, Argument.Type, V->Name);
    // What came in the frame is this call's own copy.
    if (Argument.Type->isFlat() || Uses.isShared(V))
      declare(V, Argument);
    else
      bind(V, Operand::variable(Argument.Type, Argument.Address));
  }
  Results = Signature->Results;
  declareResults(Uses.defers(Block));
  if (Uses.defers(Block))
    enterDeferFrame(Block);

  statements(Block->Body);
  E.at(Block->RBrace);
  if (Results.empty())
    returnResults();
  E.finish();
}

//===--- Variables --------------------------------------------------------===//

void Body::bind(check::Var *V, const Operand &Storage) {
  Variables[V] = Storage;
  const auto *Param = llvm::find(Params, V);
  unsigned Number = Param == Params.end() ? 0 : Param - Params.begin() + 1;
  if (U.Opts.Optimize || !Storage.Address)
    return;
  // A debugger finds a variable that is elsewhere through a slot, as under gc.
  Value *Slot = Storage.Address;
  bool IsElsewhere = !isa<llvm::AllocaInst>(Slot);
  if (IsElsewhere)
    E.CreateStore(Storage.Address, Slot = E.slot(E.getPtrTy(), llvm::Align(8),
                                                 ("&" + V->Name).str()));
  E.Visible = U.Debug.local(E.Visible, V, Storage.Type, Number, Slot,
                            IsElsewhere, E.GetInsertBlock());
}

void Body::declare(check::Var *V, const Operand &Initial) {
  GoType *T = Initial.Type;
  bool IsShared = Uses.isShared(V);
  if (T->isFlat() && !IsShared && !Uses.changes(V) && U.Opts.Optimize)
    return bind(V, E.snapshot(Initial));

  Value *Address;
  if (IsShared || !T->size() || T->size() > Emitter::MaxStackBytes) {
    llvm::DebugLoc Here = E.getCurrentDebugLocation();
    if (V->At.isValid())
      E.at(V->At);
    Address = E.allocate(
        T, {V->Name.empty() ? "~r" : V->Name.str(), /*IsVariable=*/true});
    E.SetCurrentDebugLocation(Here);
    if (!Initial.isZero())
      E.store(Address, Initial);
  } else {
    Address = E.slot(T->storage(), T->align(),
                     V->Name.empty() ? "result" : (V->Name + ".addr").str());
    if (!T->isFlat())
      E.CreateLifetimeStart(Address);
    E.store(Address, Initial);
  }
  bind(V, {T, {}, Address, /*MayChange=*/IsShared || Uses.changes(V)});
}

/// A result needs a variable only if something can see it before the return.
void Body::declareResults(bool Defers) {
  auto IsSeen = [&](check::Var *V) {
    return !V->Name.empty() || Uses.isCaptured(V);
  };
  if (!Defers && llvm::none_of(Results, IsSeen))
    return;
  for (auto [I, V] : llvm::enumerate(Results)) {
    GoType *T = Source.typeOf(V);
    if (T->isFlat() || Uses.isShared(V)) {
      declare(V, Operand::zero(T));
      continue;
    }
    bind(V, Operand::variable(T, E.resultAddress(I)));
    E.store(Variables[V].Address, Operand::zero(T));
  }
}

//===--- Returning --------------------------------------------------------===//

void Body::returnStatement(const ReturnStmt *Return) {
  if (!Return->Results.empty()) {
    auto Types = llvm::map_to_vector(
        Results, [&](check::Var *V) { return Source.typeOf(V); });
    for (auto [X, T] : llvm::zip(Return->Results, Types))
      hoistAs(X, T);
    Operands Values = valuesFor(Types, Return->Results);
    E.at(Return->pos());
    if (!Variables.contains(Results[0]))
      return E.ret(Values);
    for (auto [V, Result] : llvm::zip_equal(Results, Values))
      E.store(Variables[V].Address, Result);
  }
  returnResults();
}

void Body::returnResults() {
  if (Yielding)
    return leaveYield(abi::RangeDone, Yielding->Loop);
  if (DeferFrame)
    runDeferred();
  E.ret(llvm::map_to_vector(Results,
                            [&](check::Var *V) { return Variables[V]; }));
}

//===--- Closures ---------------------------------------------------------===//

llvm::Function *Body::declareInner(StringRef Role, const CallLayout &Layout,
                                   bool HasContext) {
  llvm::Function *Outer = Namer->E.function();
  StringRef Infix = Namer->IsLiteral && Role == ".func" ? "." : Role;
  llvm::Function *Inner = U.declare(Outer->getName() + Infix +
                                        llvm::Twine(++Namer->InnerCounts[Role]),
                                    Layout, HasContext);
  if (Outer->hasLinkOnceLinkage())
    U.linkOnce(Inner);
  return Inner;
}

Operands Body::capture(const BlockStmt *Block) {
  Operands Captured;
  for (check::Var *V : Uses.captures(Block)) {
    const Operand &Variable = Variables.at(V);
    Captured.push_back(Uses.isShared(V) ? Operand::of(U.Types.unsafePointer(),
                                                      Variable.Address)
                                        : Variable);
  }
  return Captured;
}

void Body::bindCaptures(const BlockStmt *Block, ArrayRef<Operand> Captured) {
  for (auto [V, Held] : llvm::zip_first(Uses.captures(Block), Captured))
    if (Uses.isShared(V))
      bind(V, Operand::variable(Source.typeOf(V), E.word(Held)));
    else if (Held.Type->isFlat())
      declare(V, Held);
    else
      bind(V, Held);
}

std::pair<llvm::Function *, Value *> Body::closure(const FuncLit *Literal) {
  Operands Captured = capture(Literal->Body);
  CallLayout Layout(typeOf(Literal));
  llvm::Function *Code = declareInner(".func", Layout, !Captured.empty());

  Body Inner(Source, Uses, Code, Layout, Literal->pos());
  Inner.IsLiteral = true;
  if (U.Opts.Optimize)
    Inner.OwnName = Uses.nameOf(Literal);
  Inner.bindCaptures(Literal->Body, captures(Inner.E, typesOf(Captured)));
  Inner.function(cast<check::Signature>(Info.typeOf(Literal)), Literal->Body);

  E.at(Literal->pos());
  return {Code, makeClosure(E, Code, Captured, {"func literal"})};
}
