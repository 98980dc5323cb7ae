//===- Entries.h - The runtime's entry points, as the compiler sees them --===//
// Expands runtime/abi/EntryPoints.def into constants such as entry::growSlice,
// whose IR types follow from their C++ signatures.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_ENTRIES_H
#define GLASSGO_FRONTEND_LOWER_ENTRIES_H

#include "runtime/abi/EntryPoints.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace glassgo::lower {

struct Entry {
  llvm::StringRef Symbol;
  unsigned Facts;
  /// The words of the results, a colon and those of the parameters, each as a
  /// letter: p pointer, f float, d double, b bool, else an integer's size.
  std::string (*Words)();
};

namespace entry {
using namespace abi;

template <class T> constexpr const char *wordsOf() {
  using std::is_same_v;
  if constexpr (std::is_void_v<T>)
    return "";
  else if constexpr (std::is_pointer_v<T>)
    return "p";
  else if constexpr (is_same_v<T, bool>)
    return "b";
  else if constexpr (std::is_floating_point_v<T>)
    return sizeof(T) == 4 ? "f" : "d";
  else if constexpr (std::is_scalar_v<T>)
    return sizeof(T) == 8 ? "8" : sizeof(T) == 4 ? "4" : "2";
  else if constexpr (is_same_v<T, String> || is_same_v<T, Lookup>)
    return "p8";
  else if constexpr (is_same_v<T, Decoded> || is_same_v<T, Selected>)
    return "88";
  else if constexpr (is_same_v<T, Slice>)
    return "p88";
  else if constexpr (is_same_v<T, Eface>)
    return "pp";
  else if constexpr (is_same_v<T, Complex>)
    return "dd";
}

template <class Signature> struct Spelled;
template <class Result, class... Params> struct Spelled<Result(Params...)> {
  static std::string words() {
    return ((std::string(wordsOf<Result>()) + ":") + ... + wordsOf<Params>());
  }
};

// NOLINTBEGIN(readability-identifier-naming): they stand for functions.
#define GO_ENTRY(Name, Symbol, Signature, Facts, Escapes)                      \
  inline constexpr Entry Name{Symbol, Facts, Spelled<Signature>::words};
#include "runtime/abi/EntryPoints.def"
// NOLINTEND(readability-identifier-naming)

} // namespace entry
} // namespace glassgo::lower

#endif
