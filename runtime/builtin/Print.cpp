//===- Print.cpp - The print and println built-ins ------------------------===//
// One statement's output is gathered and written at once, so that the lines of
// different goroutines do not mix.
//===----------------------------------------------------------------------===//

#include "runtime/builtin/Print.h"
#include <algorithm>
#include <charconv>

namespace glassgo::rt {

Printer &Printer::operator<<(std::string_view Text) {
  for (;;) {
    uint64_t Fits = std::min(Text.size(), Buffer.size() - Used);
    std::copy_n(Text.data(), Fits, Buffer.data() + Used);
    Used += Fits;
    Text.remove_prefix(Fits);
    if (Text.empty() || !Target)
      return *this;
    flush();
  }
}

static Printer &printDigits(Printer &Out, uint64_t Value, int Base) {
  char Digits[20];
  return Out << std::string_view(
             Digits, std::to_chars(Digits, std::end(Digits), Value, Base).ptr);
}

Printer &Printer::operator<<(uint64_t Value) {
  return printDigits(*this, Value, 10);
}

Printer &Printer::operator<<(Hex Number) {
  return printDigits(*this << "0x", Number.Value, 16);
}

void Printer::flush() {
  Target(Buffer.data(), Used);
  Used = 0;
}

GO_FUNC(yield, "runtime.Gosched", void());

static char Line[1024];
static constinit Printer Out(Line, writeError);

/// Not a Lock: its holder runs Go code to format a float, and may be preempted.
static std::atomic_flag IsPrinting;

void rt::printLock() {
  while (IsPrinting.test_and_set())
    yield();
}

void rt::printUnlock() {
  Out.flush();
  IsPrinting.clear();
}

void rt::printSpace() { Out << " "; }
void rt::printNewline() { Out << "\n"; }
void rt::printBool(bool V) { Out << (V ? "true" : "false"); }
void rt::printUint(uint64_t V) { Out << V; }
void rt::printString(String V) { Out << toView(V); }
void rt::printPointer(const void *V) { Out << Hex{uintptr_t(V)}; }

void rt::printInt(int64_t V) {
  Out << (V < 0 ? "-" : "") << (V < 0 ? -uint64_t(V) : V);
}

void rt::printSlice(Slice V) {
  Out << "[" << V.len << "/" << V.cap << "]" << Hex{uintptr_t(V.array)};
}

void rt::printInterface(Eface V) {
  Out << "(" << Hex{uintptr_t(V._type)} << "," << Hex{uintptr_t(V.data)} << ")";
}

} // namespace glassgo::rt
