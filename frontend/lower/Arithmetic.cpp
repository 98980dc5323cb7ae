//===- Arithmetic.cpp - Go's operators on numbers and strings -------------===//

#include "frontend/lower/Arithmetic.h"

using namespace glassgo;
using namespace glassgo::lower;
using llvm::CmpInst;
using llvm::ConstantInt;
using syntax::Operator;

Operand lower::unary(Emitter &E, Operator Op, const Operand &X) {
  Words Result = E.words(X);
  for (Value *&W : Result) {
    if (Op == Operator::Sub)
      W = X.Type->is(check::Integer) ? E.CreateNeg(W) : E.CreateFNeg(W);
    else if (Op != Operator::Add)
      W = E.CreateNot(W);
  }
  return Operand::of(X.Type, Result);
}

static Value *divide(Emitter &E, Value *X, Value *Y, bool IsSigned,
                     bool IsRemainder) {
  llvm::Type *T = X->getType();
  E.check(E.CreateIsNotNull(Y), entry::panicDivide);
  if (!IsSigned)
    return IsRemainder ? E.CreateURem(X, Y) : E.CreateUDiv(X, Y);
  auto Divide = [&] -> Words {
    return {IsRemainder ? E.CreateSRem(X, Y) : E.CreateSDiv(X, Y)};
  };
  // The processor traps on the least integer over -1.
  Value *IsSafe = E.CreateICmpNE(Y, ConstantInt::getAllOnesValue(T));
  if (IsSafe == E.getTrue())
    return Divide()[0];
  return E.choose(IsSafe, Divide,
                  IsRemainder ? ConstantInt::get(T, 0) : E.CreateNeg(X))[0];
}

static Value *shift(Emitter &E, const Operand &Shifted, Operator Op,
                    const Operand &By) {
  Value *X = E.word(Shifted), *Count = E.word(By);
  llvm::Type *T = X->getType();
  unsigned Width = T->getIntegerBitWidth();
  if (By.Type->is(check::Signed))
    E.check(E.CreateIsNotNeg(Count), entry::panicShift);
  Value *IsShort =
      E.CreateICmpULT(Count, ConstantInt::get(Count->getType(), Width));
  auto Limit = [&](Value *IfShort, uint64_t IfLong) {
    return IsShort == E.getTrue()
               ? IfShort
               : E.CreateSelect(IsShort, IfShort, ConstantInt::get(T, IfLong));
  };
  Count = E.CreateZExtOrTrunc(Count, T);
  if (Op == Operator::Shl)
    return Limit(E.CreateShl(X, Count), 0);
  if (Shifted.Type->is(check::Signed))
    return E.CreateAShr(X, Limit(Count, Width - 1));
  return Limit(E.CreateLShr(X, Count), 0);
}

static Value *integerArithmetic(Emitter &E, const Operand &Left, Operator Op,
                                const Operand &Right) {
  if (syntax::isShift(Op))
    return shift(E, Left, Op, Right);
  Value *X = E.word(Left), *Y = E.word(Right);
  switch (Op) {
  case Operator::Add:
    return E.CreateAdd(X, Y);
  case Operator::Sub:
    return E.CreateSub(X, Y);
  case Operator::Mul:
    return E.CreateMul(X, Y);
  case Operator::Div:
  case Operator::Rem:
    return divide(E, X, Y, Left.Type->is(check::Signed), Op == Operator::Rem);
  case Operator::And:
    return E.CreateAnd(X, Y);
  case Operator::AndNot:
    return E.CreateAnd(X, E.CreateNot(Y));
  case Operator::Or:
    return E.CreateOr(X, Y);
  case Operator::Xor:
    return E.CreateXor(X, Y);
  default:
    llvm_unreachable("not an operator on integers");
  }
}

static Value *floatArithmetic(Emitter &E, Value *X, Operator Op, Value *Y) {
  return Op == Operator::Add   ? E.CreateFAdd(X, Y)
         : Op == Operator::Sub ? E.CreateFSub(X, Y)
         : Op == Operator::Mul ? E.CreateFMul(X, Y)
                               : E.CreateFDiv(X, Y);
}

static Words complexArithmetic(Emitter &E, Words X, Operator Op, Words Y) {
  if (Op == Operator::Add || Op == Operator::Sub)
    return {floatArithmetic(E, X[0], Op, Y[0]),
            floatArithmetic(E, X[1], Op, Y[1])};
  // gc multiplies and divides in double precision, whatever the type.
  llvm::Type *Part = X[0]->getType();
  for (Value *&W : llvm::concat<Value *>(X, Y))
    W = E.CreateFPCast(W, E.getDoubleTy());
  Words Z;
  if (Op == Operator::Div) {
    Z = E.resultsOf(E.call(entry::divideComplex, {X[0], X[1], Y[0], Y[1]}));
  } else {
    Words P{E.CreateFMul(X[0], Y[0]), E.CreateFMul(X[1], Y[1]),
            E.CreateFMul(X[0], Y[1]), E.CreateFMul(X[1], Y[0])};
    Z = {E.CreateFSub(P[0], P[1]), E.CreateFAdd(P[2], P[3])};
  }
  return {E.CreateFPCast(Z[0], Part), E.CreateFPCast(Z[1], Part)};
}

Operand lower::arithmetic(Emitter &E, const Operand &X, Operator Op,
                          const Operand &Y) {
  if (X.Type->is(check::Integer))
    return Operand::of(X.Type, integerArithmetic(E, X, Op, Y));
  Words Left = E.words(X), Right = E.words(Y);
  if (X.Type->is(check::Floating))
    return Operand::of(X.Type, floatArithmetic(E, Left[0], Op, Right[0]));
  return Operand::of(X.Type, complexArithmetic(E, Left, Op, Right));
}

static std::pair<CmpInst::Predicate, CmpInst::Predicate>
signedAndFloatPredicates(Operator Op) {
  switch (Op) {
  case Operator::Lss:
    return {CmpInst::ICMP_SLT, CmpInst::FCMP_OLT};
  case Operator::Leq:
    return {CmpInst::ICMP_SLE, CmpInst::FCMP_OLE};
  case Operator::Gtr:
    return {CmpInst::ICMP_SGT, CmpInst::FCMP_OGT};
  default:
    return {CmpInst::ICMP_SGE, CmpInst::FCMP_OGE};
  }
}

Value *lower::order(Emitter &E, const Operand &X, Operator Op,
                    const Operand &Y) {
  auto [Signed, Float] = signedAndFloatPredicates(Op);
  Words A = E.words(X), B = E.words(Y);
  if (X.Type->is(check::Text))
    return E.CreateICmp(Signed,
                        E.call(entry::compareStrings, {A[0], A[1], B[0], B[1]}),
                        E.getInt64(0));
  if (X.Type->is(check::Floating))
    return E.CreateFCmp(Float, A[0], B[0]);
  return E.CreateICmp(X.Type->is(check::Signed)
                          ? Signed
                          : llvm::ICmpInst::getUnsignedPredicate(Signed),
                      A[0], B[0]);
}

Operand lower::extreme(Emitter &E, const Operand &X, const Operand &Y,
                       bool IsMax) {
  Words A = E.words(X), B = E.words(Y);
  // These give NaN if either is one, and put -0 below +0, as Go does.
  if (X.Type->is(check::Floating))
    return Operand::of(X.Type, IsMax ? E.CreateMaximum(A[0], B[0])
                                     : E.CreateMinimum(A[0], B[0]));
  Value *TakeSecond =
      order(E, Operand::of(X.Type, B), IsMax ? Operator::Gtr : Operator::Lss,
            Operand::of(X.Type, A));
  for (auto [First, Second] : llvm::zip(A, B))
    First = E.CreateSelect(TakeSecond, Second, First);
  return Operand::of(X.Type, A);
}

Operand lower::concatenate(Emitter &E, ArrayRef<Operand> Parts,
                           const Purpose &Why) {
  GoType *T = Parts[0].Type;
  SmallVector<Value *> Args{E.null()};
  if (Parts.size() <= 3) {
    for (const Operand &Part : Parts)
      llvm::append_range(Args, E.words(Part));
  } else {
    Value *List = E.temporary(E.Types.arrayOf(T, Parts.size()));
    for (auto [I, Part] : llvm::enumerate(Parts))
      E.store(E.offset(List, I * T->size()), Part);
    Args.append({List, E.getInt64(Parts.size())});
  }
  const Entry &Join = Parts.size() == 2   ? entry::concatString2
                      : Parts.size() == 3 ? entry::concatString3
                                          : entry::concatStrings;
  return Operand::of(T, E.resultsOf(E.describe(E.call(Join, Args), Why)));
}
