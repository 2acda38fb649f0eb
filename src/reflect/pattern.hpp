#pragma once

#include <array>

#include "reflect/types.hpp"

namespace magnetar {

// What the variables of a generic node's patterns, A to Z, stand for on one node.
class Bindings {
 public:
  const TypeInfo*& operator[](const TypeInfo& variable) { return types_[variable.name[0] - 'A']; }

  // Whether the type fits the pattern. Binds the variables that were still free.
  bool match(const TypeInfo& pattern, const TypeInfo& type);
  // The pattern with its variables replaced; free ones are bound to `otherwise` first.
  Outcome<const TypeInfo*> apply(const TypeInfo& pattern, const TypeInfo& otherwise, Types& types);
  [[nodiscard]] bool binds_all_of(const TypeInfo& pattern);

 private:
  std::array<const TypeInfo*, 26> types_{};
};

// Whether values of the two types are held alike, so that one can stand for the other.
inline bool interchangeable(const TypeInfo& a, const TypeInfo& b) {
  return &a == &b || (a.kind == TypeKind::entity && b.kind == TypeKind::entity);
}

}  // namespace magnetar
