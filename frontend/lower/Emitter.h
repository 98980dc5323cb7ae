//===- Emitter.h - Write one function in terms of Go's values -------------===//
// IRBuilder with Go's types: it loads, stores, allocates, checks and calls, and
// knows nothing of syntax. Function bodies and generated code are built on it.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_EMITTER_H
#define GLASSGO_FRONTEND_LOWER_EMITTER_H

#include "frontend/lower/Unit.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"

namespace glassgo::lower {

using llvm::BasicBlock;
using llvm::Value;
using Words = SmallVector<Value *, 3>;

/// The words of a string or slice, and of an interface.
enum { ArrayWord, LenWord, CapWord };
enum { TabWord, DataWord };

/// A Go value, either as its words or where it lies in memory. Nothing is
/// loaded until it is needed, so `s == nil` and `p.x` each read one word. With
/// neither words nor an address, it is the zero value of a type that is not
/// flat.
struct Operand {
  GoType *Type = nullptr;
  Words Loaded;
  Value *Address = nullptr;
  bool MayChange = false; ///< The program can assign to that memory.

  static Operand of(GoType *T, ArrayRef<Value *> W) { return {T, Words(W)}; }
  static Operand variable(GoType *T, Value *At) { return {T, {}, At, true}; }
  static Operand temporary(GoType *T, Value *At) { return {T, {}, At, false}; }
  static Operand zero(GoType *T);

  bool isZero() const {
    return !Address && llvm::all_of(Loaded, [](Value *W) {
      return isa<llvm::Constant>(W) && cast<llvm::Constant>(W)->isNullValue();
    });
  }
  /// The same bits with another type.
  Operand as(GoType *T) const { return {T, Loaded, Address, MayChange}; }
};
using Operands = SmallVector<Operand, 2>;

/// What escape analysis calls an allocation in its report.
struct Purpose {
  std::string Text;
  bool IsVariable = false;
};

class Emitter : public llvm::IRBuilder<> {
public:
  Emitter(Unit &U, llvm::Function *F, const CallLayout &Layout, syntax::Pos At,
          bool IsArtificial);

  // The function itself.

  llvm::Function *function() const { return F; }
  ArrayRef<Operand> parameters() const { return Params; }
  /// The func value that this closure was called through.
  Value *context() const { return F->getArg(F->arg_size() - 1); }
  /// Where the caller wants a result, or null if it goes in registers.
  Value *resultAddress(unsigned Index);
  void ret(ArrayRef<Operand> Results);
  /// Moves the failure paths to the end, and drops what nothing uses.
  void finish();

  /// Gives the code that follows a position.
  void at(syntax::Pos Where);

  // Values.

  Value *word(const Operand &V, unsigned Index = 0);
  Words words(const Operand &V);
  /// V as it is now, whatever is assigned later.
  Operand snapshot(const Operand &V);
  void store(Value *Address, const Operand &V);
  /// An address to read V from.
  Value *spill(const Operand &V);
  Operand field(const Operand &Struct, unsigned Index);
  /// Index has been checked.
  Operand element(const Operand &Array, Value *Index);
  Operand dereference(const Operand &Pointer);

  // Memory.

  Value *offset(Value *Base, uint64_t Bytes);
  Value *elementAddress(GoType *Elem, Value *Base, Value *Index);
  Value *bytesOf(GoType *Elem, Value *Count);
  /// Copies values of type T, which may overlap.
  void move(GoType *T, Value *To, Value *From, Value *Bytes);
  /// Reads a field of a descriptor or an itab, which never changes.
  llvm::LoadInst *loadConstant(llvm::Type *T, Value *Base, uint64_t Offset);
  /// Room on the stack for the whole function.
  llvm::AllocaInst *slot(llvm::Type *T, llvm::Align Align, StringRef Name = "");
  /// Uninitialised room that lasts until the innermost Scope ends.
  Value *temporary(GoType *T);
  Value *temporaryBytes(uint64_t Size);
  /// Zeroed room on the heap.
  Value *allocate(GoType *T, const Purpose &Why);
  /// The same for a type of the compiler's own, which needs no real descriptor.
  Value *allocateRecord(GoType *T, const Purpose &Why);
  /// Tells escape analysis what an entry point allocates, and of what type.
  llvm::CallInst *describe(llvm::CallInst *Call, const Purpose &Why,
                           GoType *T = nullptr);

  /// Anything larger is on the heap, even if it does not escape.
  static constexpr uint64_t MaxStackBytes = 1 << 20;

  /// Lets later temporaries reuse the room of those made during its life.
  class Scope {
  public:
    explicit Scope(Emitter &E) : E(E), Outer(E.Temporaries.size()) {}
    ~Scope();

  private:
    Emitter &E;
    size_t Outer;
  };

  // Control flow.

  /// A block that is placed when it is entered.
  BasicBlock *block(const llvm::Twine &Name);
  /// Continues in Next, which the current block falls into if it is open.
  void enter(BasicBlock *Next);
  /// The same, and gives whether control came from the current block.
  Value *join(BasicBlock *Next);
  /// Ends the block with a jump, or as unreachable if To is null. Whatever
  /// follows is dead code.
  void leave(BasicBlock *To);
  /// Continues here if Condition holds, and in Otherwise if not.
  void proceedIf(Value *Condition, BasicBlock *Otherwise);
  /// What Then computes if Condition holds, else Otherwise.
  Words choose(Value *Condition, llvm::function_ref<Words()> Then,
               ArrayRef<Value *> Otherwise = {}, bool IsRare = false);
  void repeat(Value *Count, llvm::function_ref<void(Value *Index)> Body);

  // Calls.

  Operands call(Value *Code, const CallLayout &Layout, ArrayRef<Operand> Args,
                Value *Context = nullptr);
  Operands callFuncValue(const Operand &Func, ArrayRef<Operand> Args);
  llvm::CallInst *call(const Entry &Callee, ArrayRef<Value *> Args = {});
  /// The words that a call returned.
  Words resultsOf(llvm::CallInst *Call);
  /// Panics through Failure unless Condition holds.
  void check(Value *Condition, const Entry &Failure,
             ArrayRef<Value *> Args = {});
  void checkNotNil(Value *Pointer);
  /// Keeps what Pointer points at from the collector until here.
  void keepAlive(Value *Pointer);

  llvm::Constant *null() { return llvm::ConstantPointerNull::get(getPtrTy()); }

  Unit &U;
  TypeTable &Types;
  /// Decides which variables a debugger sees from the code that follows.
  llvm::DILocalScope *Visible;

private:
  llvm::CallInst *emitCall(llvm::FunctionCallee Callee, ArrayRef<Value *> Args);
  void pass(SmallVectorImpl<Value *> &Slots, Value *Frame,
            const CallLayout::Place &Place, const Operand &V);
  Operand receive(ArrayRef<Value *> &Slots, Value *Frame,
                  const CallLayout::Place &Place);
  Value *allocate(GoType *T, llvm::Constant *Descriptor, const Purpose &Why);
  Value *scoped(llvm::AllocaInst *Slot);
  static llvm::ConstantRange lengthRange();
  bool isOpen() { return !GetInsertBlock()->getTerminator(); }

  llvm::Function *F;
  CallLayout Layout;
  Operands Params;
  llvm::AllocaInst *LastSlot = nullptr;
  std::vector<llvm::AllocaInst *> Temporaries;
  std::vector<BasicBlock *> Failures;
};

} // namespace glassgo::lower

#endif
