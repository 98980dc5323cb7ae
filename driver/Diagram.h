//===- Diagram.h - A picture of a block of memory -------------------------===//
// A table with a row for each field, and a character for each of its bytes.
// The gaps between fields get rows of their own.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_DIAGRAM_H
#define GLASSGO_DRIVER_DIAGRAM_H

#include "frontend/check/Objects.h"
#include "frontend/packages/Package.h"
#include <string>
#include <variant>
#include <vector>

namespace glassgo::driver {

constexpr int64_t Word = sizeof(void *);

struct Row {
  int64_t Offset, Size;
  std::string Name, Type;
  /// A `p` for each word that is a pointer and a `-` for any other, if any is.
  std::string Pointers;
  bool IsPadding = false;
};

struct Diagram {
  std::string Title;
  int64_t Size;
  unsigned Align;
  std::vector<Row> Rows; ///< In order of offset.
};

/// D's rows, and one for each gap that they leave.
std::vector<Row> withPadding(const Diagram &D);

/// Diagrams, and the sentences that go between them.
using Drawing = std::vector<std::variant<Diagram, std::string>>;

void print(const Drawing &Parts);

/// T and, for the types that the runtime implements, what it points at.
Drawing drawType(check::Type *T, check::Package &Home);

/// The types that P declares, except generic ones and constraints.
std::vector<check::Object *> drawableTypes(packages::Package &P,
                                           check::Package &Checked);

} // namespace glassgo::driver

#endif
