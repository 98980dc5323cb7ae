//===- DebugTypes.h - Go's types for a debugger ---------------------------===//
// Each is described as what it is in memory, under Go's names: a slice is a
// struct of array, len and cap, and a map points at an hmap and its buckets.
//===----------------------------------------------------------------------===//

#ifndef GLASSGO_FRONTEND_LOWER_DEBUGTYPES_H
#define GLASSGO_FRONTEND_LOWER_DEBUGTYPES_H

#include "frontend/lower/GoType.h"
#include "llvm/IR/DIBuilder.h"

namespace glassgo::lower {

class DebugTypes {
public:
  DebugTypes(TypeTable &Types, llvm::DIBuilder &Builder)
      : Types(Types), Builder(Builder) {}

  llvm::DIType *get(GoType *T);

private:
  struct Member {
    StringRef Name;
    uint64_t Offset;
    llvm::DIType *Type;
    bool IsBuiltin = false; ///< The program cannot name it.
  };

  llvm::DIType *describe(GoType *T);
  llvm::DIType *basic(check::BasicKind Which) {
    return get(Types.basic(Which));
  }
  llvm::DIType *pointer(llvm::DIType *To);
  llvm::DIType *record(const llvm::Twine &Name, uint64_t Size,
                       ArrayRef<Member> Members);
  llvm::DIType *mapHeader(GoType *Map);
  llvm::DIType *channelHeader(GoType *Channel);

  TypeTable &Types;
  llvm::DIBuilder &Builder;
  llvm::DenseMap<GoType *, llvm::TypedTrackingMDRef<llvm::DIType>> Known;
};

} // namespace glassgo::lower

#endif
