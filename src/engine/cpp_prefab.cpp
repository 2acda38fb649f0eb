#include "engine/cpp_prefab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "core/exception_text.hpp"
#include "magnetar/prefab.hpp"

namespace magnetar {

struct detail::PrefabDraft {
  const Types& types;
  Plan plan;
};

void* Prefab::add_component(std::string_view cpp_name) {
  const TypeInfo* type = draft_->types.component_by_cpp_name(cpp_name);
  if (type == nullptr)
    throw std::invalid_argument(fmt::format("{} is no declared component", cpp_name));
  return draft_->plan.items[item_].component(*type).data();
}

Prefab Prefab::child(std::string_view name) {
  if (!can_name_entity(name)) {
    throw std::invalid_argument(fmt::format("'{}' cannot name an entity", name));
  }
  std::vector<Plan::Item>& items = draft_->plan.items;
  const std::string path = path_below(items[item_].path, name);
  const auto item =
      static_cast<std::size_t>(std::ranges::find(items, path, &Plan::Item::path) - items.begin());
  if (item == items.size())
    items.push_back({path, item_, {Value(draft_->types.transform_component)}});
  return {*draft_, item};
}

Outcome<Plan> plan_of(const detail::PrefabDeclaration& prefab, const Types& types) try {
  detail::PrefabDraft draft{
      types,
      {{{"", Plan::no_parent, {Value(types.transform_component)}}}, prefab.header, prefab.name}};
  Prefab root(draft, 0);
  prefab.define(root);
  for (const Plan::Item& item : draft.plan.items) {
    for (const Value& component : item.components) {
      const std::string fault = fault_in(component);
      if (fault.empty()) continue;
      return problem(fmt::format("entity '{}': {}", path_below(prefab.name, item.path), fault), "");
    }
  }
  return std::move(draft.plan);
} catch (...) {
  return problem(fmt::format("prefab '{}': {}", prefab.name, current_exception_text()), "");
}

}  // namespace magnetar
