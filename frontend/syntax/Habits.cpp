//===- Habits.cpp - Syntax that people bring from other languages ---------===//
// gc's message names the symptom. The hint gives Go's way of saying the thing.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/FileParser.h"

namespace glassgo::syntax {

namespace {
/// It applies if the message has Symptom in it, and the line has Sign.
struct Habit {
  StringRef Symptom, Sign, Hint;
};
} // namespace

static constexpr Habit Habits[] = {
    {"more than one character in rune", "", "a string takes double quotes"},
    {"invalid character U+003F", "", "Go has no ?: operator; use an if"},
    {"unexpected keyword else", "", "else goes on the line of the } before it"},
    {"unexpected newline, expected {", "", "the { goes on this line"},
    {"unexpected semicolon or newline before {", "",
     "the { goes on the line before"},
    {"at end of statement", "while ", "Go spells while as for"},
    {"unexpected ++", "", "x++ is a statement, and there is no ++x"},
    {"unexpected --", "", "x-- is a statement, and there is no --x"}};

StringRef hintForHabit(StringRef Message, const SourceFile &Source, Pos At) {
  for (const Habit &H : Habits)
    if (Message.contains(H.Symptom) && Source.lineAt(At).contains(H.Sign))
      return H.Hint;
  return "";
}

} // namespace glassgo::syntax
