#pragma once

#include <span>
#include <vector>

#include "magnetar/entity.hpp"
#include "reflect/migration.hpp"

namespace magnetar {

// A field whose authored value has changed. It may lie within structs, but is none itself.
struct ValueChange {
  std::vector<const FieldInfo*> path;
  Value before;
  Value after;
  bool wins = false;  // even over a value that the game has changed

  // `entities` are those that the entities in its values stand for, as in a plan. Gives whether the
  // value has followed.
  bool apply(void* instance, std::span<const Entity> entities) const;  // NOLINT(*-use-nodiscard)
  [[nodiscard]] bool is_like(const ValueChange& other) const;
};

// Between two values of one class, of which the first has been migrated.
std::vector<ValueChange> changes_between(const Value& before, const Value& after,
                                         Migration& migration);

}  // namespace magnetar
