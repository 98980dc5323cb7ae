//===- Unifier.h - Solve equations between types --------------------------===//

#ifndef GLASSGO_FRONTEND_CHECK_UNIFIER_H
#define GLASSGO_FRONTEND_CHECK_UNIFIER_H

#include "frontend/check/Structure.h"

namespace glassgo::check {

/// The unknowns are the given type parameters. Any other is a type like int.
class Unifier {
public:
  /// How closely two types must agree.
  enum class Match : uint8_t {
    Exact,      ///< As for identity.
    Assignable, ///< Loosely at the top, and exactly in their parts.
    Loose,      ///< Names and channel directions may differ at every level.
  };

  /// Known has a type, or null, for each unknown. ByMethods is whether an
  /// interface unifies with what implements it, as since Go 1.21.
  Unifier(ArrayRef<TypeParam *> Unknowns, ArrayRef<Type *> Known,
          bool ByMethods);

  bool unify(Type *A, Type *B, Match How);

  /// The index of the unknown that T is, if it is one.
  std::optional<unsigned> unknown(Type *T) const;
  /// What the unknown with this index stands for so far, or null.
  Type *&solution(unsigned Index) { return Solutions[Leaders[Index]]; }

private:
  bool unifyUnknowns(unsigned A, unsigned B, Match How);
  bool unifyUnknown(unsigned Index, Type *T, Match How);
  bool unifyByMethods(Interface *Iface, Type *T);
  bool unifyKnown(Type *A, Type *B, Match How);

  ArrayRef<TypeParam *> Unknowns;
  /// Unknowns that must be equal share the solution of one of them.
  SmallVector<unsigned, 4> Leaders;
  SmallVector<Type *, 4> Solutions;
  bool ByMethods;
  /// The pairs being unified, outermost first.
  SmallVector<std::pair<Type *, Type *>, 8> Open;
};

} // namespace glassgo::check

#endif
