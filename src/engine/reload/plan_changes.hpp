#pragma once

#include <cstddef>
#include <vector>

#include "engine/plan.hpp"
#include "engine/reload/value_changes.hpp"
#include "reflect/migration.hpp"

namespace magnetar {

// How two versions of a scene or prefab differ. Items are matched by their paths.
struct PlanChanges {
  static constexpr std::size_t no_item = SIZE_MAX;

  struct Component {
    std::size_t item;  // of the later plan
    const TypeInfo* type;
    const Value* added = nullptr;
    bool is_removed = false;
    std::vector<ValueChange> changes;
  };

  // `earlier` is of the old types, and `later` of the new.
  PlanChanges(const Plan& earlier, const Plan& later, Migration& migration);
  [[nodiscard]] bool is_empty() const { return components.empty() && !has_other_items; }

  const Plan& before;
  const Plan& after;
  std::vector<std::size_t> successors;  // of the earlier items
  std::vector<Component> components;    // those that differ
  bool has_other_items = false;         // or has them in another order
};

}  // namespace magnetar
