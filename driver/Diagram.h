//===- Diagram.h - A picture of a block of memory -------------------------===//
// A table with a row for each field, and a character for each of its bytes.
// The gaps between fields get rows of their own.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_DRIVER_DIAGRAM_H
#define GLASSGO_DRIVER_DIAGRAM_H

#include "frontend/check/Objects.h"
#include <string>
#include <vector>

namespace glassgo::driver {

constexpr int64_t Word = sizeof(void *);

struct Row {
  int64_t Offset, Size;
  std::string Name, Type;
  /// A `p` for each word that is a pointer and a `-` for any other, if any is.
  std::string Pointers;
};

struct Diagram {
  std::string Title;
  int64_t Size;
  unsigned Align;
  std::vector<Row> Rows; ///< In order of offset.
};

void print(const Diagram &D);

/// Prints T and, for the types that the runtime implements, what it points at.
void drawType(check::Type *T, check::Package &Home);

} // namespace glassgo::driver

#endif
