#include "engine/reload/plan_changes.hpp"

#include <algorithm>

namespace magnetar {

PlanChanges::PlanChanges(const Plan& earlier, const Plan& later, Migration& migration)
    : before(earlier), after(later), has_other_items(earlier.items.size() != later.items.size()) {
  std::unordered_map<std::string_view, std::size_t> by_path;
  for (std::size_t i = 0; i < later.items.size(); ++i) by_path.emplace(later.items[i].path, i);
  std::vector<Entity> renumbered;
  for (const Plan::Item& item : earlier.items) {
    const auto found = by_path.find(item.path);
    const bool is_kept = found != by_path.end();
    successors.push_back(is_kept ? found->second : no_item);
    renumbered.push_back(is_kept ? Entity{found->second + 1} : Entity::none);
    has_other_items = has_other_items || successors.back() != successors.size() - 1;
  }

  for (std::size_t i = 0; i < earlier.items.size(); ++i) {
    const std::size_t item = successors[i];
    if (item == no_item) continue;
    const std::vector<Value>& now = later.items[item].components;
    std::vector<const TypeInfo*> had;
    for (Value was : earlier.items[i].components) {
      if (!migration.migrate(was)) continue;
      const TypeInfo* type = had.emplace_back(&was.type());
      const auto kept =
          std::ranges::find(now, type, [](const Value& value) { return &value.type(); });
      if (kept == now.end()) {
        components.push_back({.item = item, .type = type, .is_removed = true});
        continue;
      }
      resolve_entities(*type, was.data(), renumbered);
      if (std::vector<ValueChange> changes = changes_between(was, *kept, migration);
          !changes.empty())
        components.push_back({.item = item, .type = type, .changes = std::move(changes)});
    }
    for (const Value& value : now) {
      if (!std::ranges::contains(had, &value.type()))
        components.push_back({item, &value.type(), &value});
    }
  }
}

}  // namespace magnetar
