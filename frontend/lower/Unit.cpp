//===- Unit.cpp - The module being built, and its symbols -----------------===//

#include "frontend/lower/Unit.h"
#include "frontend/lower/Body.h"
#include "frontend/lower/MethodUses.h"
#include "frontend/lower/Names.h"
#include "runtime/abi/Annotations.h"
#include "runtime/abi/Convention.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace glassgo;
using namespace glassgo::lower;
using llvm::Attribute;
using llvm::GlobalValue;
using llvm::GlobalVariable;

/// A variable this large without pointers goes where the collector does not
/// look, and where it cannot push others out of the reach of 32-bit addresses.
static constexpr uint64_t MinUnscannedBytes = 4096;

bool lower::isGeneric(check::Func *F) {
  check::Signature *Signature = F->Origin->signature();
  return !Signature->TypeParams.empty() || !Signature->RecvTypeParams.empty();
}

Unit::Unit(check::Checker &Checker, check::Package &Package,
           const Options &Opts, llvm::Module &Module)
    : Checker(Checker), Info(Checker.info()), Package(Package),
      Diags(Checker.types().Diags), Opts(Opts), Module(Module),
      Context(Module.getContext()), Types(Checker.types(), Context),
      Debug(Module, Package, Diags.sources(), Opts, Types) {}

llvm::Function *Unit::declare(const llvm::Twine &Symbol,
                              const CallLayout &Layout, bool HasContext) {
  llvm::FunctionType *Type = Layout.type(Context, HasContext);
  auto *F = llvm::Function::Create(Type, GlobalValue::ExternalLinkage, Symbol,
                                   Module);
  assert(F->getName() == Symbol.str() && "two functions have one symbol");
  F->setCallingConv(llvm::CallingConv::Swift);
  F->setDSOLocal(true);
  F->setDoesNotThrow();
  if (Layout.FrameSize)
    F->addParamAttrs(0, llvm::AttrBuilder(Context)
                            .addAttribute(Attribute::NoAlias)
                            .addDereferenceableAttr(Layout.FrameSize)
                            .addAttribute(Layout.frameNote(Context)));
  if (HasContext)
    F->addParamAttr(F->arg_size() - 1, Attribute::SwiftSelf);
  return F;
}

void Unit::noteLinkname(const check::Object *Obj, StringRef Symbol) {
  if (!Obj->Linkname || Obj->Linkname->Target.empty() ||
      Obj->Linkname->Target == Symbol)
    return;
  noteLinknameUse(*this, Obj->Linkname->Target);
  Module.getOrInsertNamedMetadata(abi::note::Linknames)
      ->addOperand(llvm::MDTuple::get(
          Context, {llvm::MDString::get(Context, Symbol),
                    llvm::MDString::get(Context, Obj->Linkname->Target)}));
}

static void applyPragmas(llvm::Function *F, const syntax::FuncDecl *Decl) {
  if (Decl->hasPragma("noinline"))
    F->addFnAttr(Attribute::NoInline);
  if (Decl->hasPragma("noescape"))
    F->addFnAttr(abi::note::NoEscape);
  if (Decl->hasPragma("uintptrescapes"))
    F->addFnAttr(abi::note::UintptrEscapes);
}

llvm::Function *Unit::function(check::Func *F,
                               ArrayRef<check::Type *> TypeArgs) {
  static constexpr syntax::Diag<StringRef, unsigned> TooDeep{
      "{0} is instantiated too deeply (>{1} levels)"};
  constexpr unsigned MaxInstanceDepth = 500;
  bool IsInstance = isGeneric(F);
  if (llvm::Constant *Known = IsInstance ? nullptr : Objects.lookup(F))
    return cast<llvm::Function>(Known);

  check::Signature *Generic = F->Origin->signature();
  check::Substitution With{Generic->TypeParams, Types.Checked.save(TypeArgs)};
  if (F->Instance)
    With = {Generic->RecvTypeParams, F->Instance->TypeArgs};
  GoType *Receiver = nullptr;
  if (Generic->Recv)
    Receiver = Types.get(Types.Checked.substitute(Generic->Recv->type(), With));

  std::string Symbol = Receiver ? methodSymbol(Receiver, F)
                                : qualify(F->Pkg->Path, F->Name) +
                                      typeArgumentsSymbol(Types, TypeArgs);
  if (!Receiver && F->Name == "init")
    Symbol += "." + llvm::utostr(InitFunctions++);
  // Besides an instance, it may be an entry point that has been called already.
  if (llvm::Function *Known = Module.getFunction(Symbol))
    return Known;

  check::Signature *Signature =
      TypeArgs.empty() ? F->signature()
                       : Types.Checked.instantiate(Generic, With.Args);
  CallLayout Layout(Types.get(Signature), Receiver);
  llvm::Function *Code = declare(Symbol, Layout);
  applyPragmas(Code, F->declaration());
  noteLinkname(F, Symbol);
  if (IsInstance)
    Types.Checked.countInstance(F->Origin, InstanceCounts[F->Origin]);
  else
    Objects[F] = Code;
  if (IsInstance || F->Pkg == &Package)
    later([=, this] {
      if (!Checker.ensureBody(F))
        return;
      Types.InHand = F->At;
      InstanceDepth = IsInstance ? InstanceDepth + 1 : 0;
      if (InstanceDepth > MaxInstanceDepth)
        Types.giveUp(TooDeep(F->Name, MaxInstanceDepth));
      if (IsInstance)
        linkOnce(Code);
      lowerFunction(*this, F->Origin, With, Code, Layout);
    });
  return Code;
}

llvm::Function *Unit::generate(const llvm::Twine &Symbol,
                               const CallLayout &Layout,
                               llvm::unique_function<void(Emitter &)> Body,
                               bool HasContext) {
  if (llvm::Function *Known = Module.getFunction(Symbol.str()))
    return Known;
  llvm::Function *Code = declare(Symbol, Layout, HasContext);
  later([=, this, Body = std::move(Body)]() mutable {
    Emitter E(*this, Code, Layout, syntax::Pos(), /*IsArtificial=*/true);
    Body(E);
    E.finish();
    linkOnce(Code);
  });
  return Code;
}

static llvm::Type *wordType(llvm::LLVMContext &Context, char Letter) {
  switch (Letter) {
  case 'p':
    return llvm::PointerType::get(Context, 0);
  case 'f':
    return llvm::Type::getFloatTy(Context);
  case 'd':
    return llvm::Type::getDoubleTy(Context);
  case 'b':
    return llvm::Type::getInt1Ty(Context);
  default:
    return llvm::Type::getIntNTy(Context, 8 * (Letter - '0'));
  }
}

static void applyFacts(llvm::Function *F, unsigned Facts) {
  F->setCallingConv(llvm::CallingConv::Swift);
  F->setDSOLocal(true);
  F->setDoesNotThrow();
  if (Facts & (abi::Private | abi::Reads))
    F->setWillReturn();
  if (Facts & abi::Private)
    F->setOnlyAccessesInaccessibleMemory();
  if (Facts & abi::Reads)
    F->setOnlyReadsMemory();
  if (Facts & abi::Panics) {
    F->setDoesNotReturn();
    F->addFnAttr(Attribute::Cold);
  }
  if (Facts & abi::ReturnsTwice)
    F->addFnAttr(Attribute::ReturnsTwice);
}

llvm::FunctionCallee Unit::runtime(const Entry &E) {
  llvm::FunctionCallee &Callee = Entries[&E];
  if (Callee)
    return Callee;
  SmallVector<llvm::Type *> Results, Params, *Words = &Results;
  for (char Letter : E.Words()) {
    if (Letter == ':')
      Words = &Params;
    else
      Words->push_back(wordType(Context, Letter));
  }
  // Package runtime defines some entry points itself.
  bool IsNew = !Module.getNamedValue(E.Symbol);
  Callee = Module.getOrInsertFunction(E.Symbol,
                                      functionType(Context, Params, Results));
  if (IsNew)
    applyFacts(cast<llvm::Function>(Callee.getCallee()), E.Facts);
  return Callee;
}

llvm::Constant *Unit::funcValue(llvm::Function *F) {
  std::string Symbol = (F->getName() + "·f").str();
  if (GlobalVariable *Known = Module.getNamedGlobal(Symbol))
    return Known;
  auto *G = new GlobalVariable(Module, F->getType(), /*isConstant=*/true,
                               GlobalValue::ExternalLinkage, F, Symbol);
  linkOnce(G);
  return G;
}

GlobalVariable *Unit::external(StringRef Symbol, bool IsConstant) {
  if (GlobalVariable *Known = Module.getNamedGlobal(Symbol))
    return Known;
  // An empty array tells LLVM nothing of the real size.
  auto *Opaque = llvm::ArrayType::get(llvm::Type::getInt8Ty(Context), 0);
  auto *G = new GlobalVariable(Module, Opaque, IsConstant,
                               GlobalValue::ExternalLinkage, nullptr, Symbol);
  G->setDSOLocal(true);
  return G;
}

llvm::Constant *Unit::zerobase() { return external(abi::ZerobaseSymbol); }

static GlobalVariable *declareVariable(llvm::Module &Module, GoType *T,
                                       const llvm::Twine &Symbol) {
  auto *G = new GlobalVariable(Module, T->storage(), /*isConstant=*/false,
                               GlobalValue::ExternalLinkage, nullptr, Symbol);
  G->setDSOLocal(true);
  G->setAlignment(T->align());
  if (!T->pointerBytes() && T->size() >= MinUnscannedBytes)
    G->setCodeModel(llvm::CodeModel::Large);
  return G;
}

llvm::Constant *Unit::variable(check::Var *V) {
  if (llvm::Constant *Known = Objects.lookup(V))
    return Known;
  GoType *T = Types.get(V->type());
  if (!T->size() && !V->Linkname)
    return zerobase();
  std::string Symbol = qualify(V->Pkg->Path, V->Name);
  GlobalVariable *G = Module.getNamedGlobal(Symbol);
  if (!G)
    G = declareVariable(Module, T, Symbol);
  if (V->Pkg == &Package) {
    G->replaceInitializer(llvm::Constant::getNullValue(T->storage()));
    Debug.global(G, V, T);
  }
  noteLinkname(V, Symbol);
  return Objects[V] = G;
}

llvm::Constant *Unit::anonymousVariable(GoType *T, llvm::Constant *Initial) {
  if (!T->size())
    return zerobase();
  GlobalVariable *G = declareVariable(
      Module, T,
      qualify(Package.Path, ".stmp_" + llvm::Twine(AnonymousVariables++)));
  G->setInitializer(Initial);
  return G;
}

llvm::Constant *Unit::readOnly(llvm::Constant *Data, llvm::Align Align) {
  GlobalVariable *&G = ReadOnly[Data];
  if (!G) {
    G = new GlobalVariable(Module, Data->getType(), /*isConstant=*/true,
                           GlobalValue::PrivateLinkage, Data, "const");
    G->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  }
  G->setAlignment(std::max(Align, G->getAlign().valueOrOne()));
  return G;
}

llvm::Constant *Unit::text(StringRef Bytes) {
  if (Bytes.empty())
    return llvm::ConstantPointerNull::get(llvm::PointerType::get(Context, 0));
  // With a NUL at the end, strings share one section, which the linker merges.
  return readOnly(llvm::ConstantDataArray::getString(Context, Bytes),
                  llvm::Align(1));
}

void Unit::linkOnce(llvm::GlobalObject *G) {
  G->setLinkage(GlobalValue::LinkOnceODRLinkage);
  G->setDSOLocal(true);
  G->setComdat(Module.getOrInsertComdat(G->getName()));
}

void Unit::enlist(GlobalVariable *G, StringRef Section) {
  llvm::Type *Offset = llvm::Type::getInt32Ty(Context);
  auto *Link = new GlobalVariable(
      Module, Offset, /*isConstant=*/true, GlobalValue::PrivateLinkage,
      llvm::ConstantExpr::getPtrToInt(G, Offset), "link");
  Link->setSection(Section);
  Link->setComdat(G->getComdat());
  Link->setMetadata(llvm::LLVMContext::MD_associated,
                    llvm::MDNode::get(Context, llvm::ValueAsMetadata::get(G)));
  Listed.push_back(Link);
}

bool Unit::finish() {
  while (!Queue.empty()) {
    Pending Next = std::move(Queue.front());
    Queue.pop_front();
    Types.InHand = Next.InHand;
    InstanceDepth = Next.InstanceDepth;
    Next.Job();
  }
  llvm::appendToCompilerUsed(Module, Listed);
  Debug.finish();
  return !Diags.hasErrors();
}
