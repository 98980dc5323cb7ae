//===- Dispatch.cpp - Jump to the constant that equals a value ------------===//
// An integer takes one LLVM switch. A string takes one on its length, and then
// one on each byte that it needs to leave only a few cases. Those are compared
// whole: for "key0000" to "key9999", three bytes leave ten.
//===----------------------------------------------------------------------===//

#include "frontend/lower/Dispatch.h"
#include "frontend/lower/Constants.h"
#include "frontend/lower/Equality.h"
#include "llvm/ADT/MapVector.h"
#include <bitset>

using namespace glassgo;
using namespace glassgo::lower;
using llvm::ConstantInt;
using Cases = ArrayRef<ConstantCase>;

/// A short string is compared in an instruction or two. Among 15 mnemonics of
/// three letters, taken at random, a switch on a byte was 16% slower.
static constexpr size_t MaxComparedInTurn = 16;

/// Switches on Key. Arm gives the block for the cases that share one of its
/// values.
static void split(Emitter &E, Value *Key, Cases All, BasicBlock *Default,
                  llvm::function_ref<Value *(check::Constant)> KeyOf,
                  llvm::function_ref<BasicBlock *(Cases)> Arm) {
  llvm::MapVector<Value *, SmallVector<ConstantCase, 1>> Groups;
  for (const ConstantCase &Case : All)
    Groups[KeyOf(Case.Value)].push_back(Case);
  llvm::SwitchInst *Switch = E.CreateSwitch(Key, Default);
  for (auto &[Shared, Group] : Groups)
    Switch->addCase(cast<ConstantInt>(Shared), Arm(Group));
}

/// Where strings of one length have the most different bytes, if they differ.
static std::optional<size_t> mostTellingByte(Cases All) {
  std::optional<size_t> Best;
  size_t Most = 1;
  for (size_t At = 0; At != All[0].Value.stringLength(); ++At) {
    std::bitset<256> Seen;
    for (const ConstantCase &Case : All)
      Seen.set(uint8_t(Case.Value.stringValue()[At]));
    if (Seen.count() > Most)
      Best = At, Most = Seen.count();
  }
  return Best;
}

/// New code that chooses among strings, which all have Tag's length.
static BasicBlock *matchText(Emitter &E, const Operand &Tag, Cases All,
                             BasicBlock *Default) {
  BasicBlock *Start = E.block("switch.text");
  E.enter(Start);
  Value *Bytes = E.word(Tag);
  if (std::optional<size_t> At = All.size() > MaxComparedInTurn
                                     ? mostTellingByte(All)
                                     : std::nullopt) {
    split(
        E, E.CreateLoad(E.getInt8Ty(), E.offset(Bytes, *At)), All, Default,
        [&](check::Constant C) { return E.getInt8(C.stringValue()[*At]); },
        [&](Cases Group) { return matchText(E, Tag, Group, Default); });
    return Start;
  }
  Operand Sized =
      Operand::of(Tag.Type, {Bytes, E.getInt64(All[0].Value.stringLength())});
  for (const ConstantCase &Case : All) {
    BasicBlock *Next = &Case == &All.back() ? Default : E.block("switch.next");
    E.CreateCondBr(
        areEqual(E, Sized, constantOperand(E.U, Tag.Type, Case.Value)),
        Case.Target, Next);
    if (Next != Default)
      E.enter(Next);
  }
  return Start;
}

void lower::dispatch(Emitter &E, const Operand &Tag, Cases All,
                     BasicBlock *Default) {
  if (Tag.Type->is(check::Text))
    return split(
        E, E.word(Tag, LenWord), All, Default,
        [&](check::Constant C) { return E.getInt64(C.stringLength()); },
        [&](Cases Group) { return matchText(E, Tag, Group, Default); });
  split(
      E, E.word(Tag), All, Default,
      [&](check::Constant C) {
        return E.word(constantOperand(E.U, Tag.Type, C));
      },
      [](Cases Group) { return Group[0].Target; });
}
