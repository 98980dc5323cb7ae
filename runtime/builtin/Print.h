//===- Print.h - Format text without allocating ---------------------------===//

#ifndef GLASSGO_RUNTIME_BUILTIN_PRINT_H
#define GLASSGO_RUNTIME_BUILTIN_PRINT_H

#include "runtime/builtin/Bytes.h"
#include "runtime/builtin/Panic.h"
#include "runtime/os/System.h"
#include <span>

namespace glassgo::rt {

struct Hex {
  uint64_t Value;
};

/// Fills a buffer. When that is full, it drains it or else drops the rest.
class Printer {
public:
  using Drain = void(const char *Text, uint64_t Length);

  constexpr explicit Printer(std::span<char> Buffer, Drain *Target = nullptr)
      : Buffer(Buffer), Target(Target) {}

  Printer &operator<<(std::string_view Text);
  Printer &operator<<(uint64_t Value);
  Printer &operator<<(Hex Number);

  void flush();
  uint64_t size() const { return Used; }

private:
  std::span<char> Buffer;
  Drain *Target;
  uint64_t Used = 0;
};

/// Ends the program as fatal does, after a line that is made of Details.
template <class... Parts>
[[noreturn]] void fatalAfter(const char *Message, Parts... Details) {
  char Buffer[80];
  Printer Out(Buffer, writeError);
  (Out << ... << Details) << "\n";
  Out.flush();
  fatal(Message);
}

} // namespace glassgo::rt

#endif
