#include "host/session/properties.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/session/live_values.hpp"

namespace magnetar::host {

live::Entities list_entities(GameWorld& world, const live::AskEntities& order) {
  live::Entities listed{.component = order.component};
  const TypeInfo* wanted = world.catalogue.types.find_component(order.component).value_or(nullptr);
  const auto is_wanted = [&](const Pool* pool) { return wanted && pool->type().is_a(*wanted); };
  for (const Entity entity : world.entities_by_birth()) {
    if (listed.entities.size() == order.most) break;
    if (!order.component.empty() && std::ranges::none_of(world.components_of(entity), is_wanted))
      continue;
    live::EntityEntry& entry = listed.entities.emplace_back(
        entity, world.hierarchy.parent_of(entity), std::string(world.name_of(entity)));
    entry.position = world.world_transform(entity).position;
    for (const Pool* pool : world.components_of(entity))
      entry.components.push_back(pool->type().name);
  }
  return listed;
}

std::vector<live::ComponentValues> read_properties(GameWorld& world,
                                                   std::span<const Entity> entities) {
  std::vector<live::ComponentValues> components;
  for (const Entity entity : entities) {
    for (Pool* pool : world.components_of(entity))
      components.push_back(
          {entity, pool->type().name, show_variables(pool->type(), pool->get(entity))});
  }
  return components;
}

std::expected<Value, std::string> set_property(GameWorld& world, const live::SetProperty& order) {
  if (!world.exists(order.entity)) return std::unexpected("there is no such entity");
  const TypeInfo* type = world.catalogue.types.find_component(order.component).value_or(nullptr);
  Pool* pool = type != nullptr && type->has_instances()
                   ? world.pool_of(*type).holder_of(order.entity)
                   : nullptr;
  if (pool == nullptr)
    return std::unexpected(
        fmt::format("{} has no {}", world.describe(order.entity), order.component));
  const FieldInfo* field = pool->type().find_field(order.name);
  if (field == nullptr)
    return std::unexpected(fmt::format("{} has no '{}'", order.component, order.name));

  Value trial(pool->type(), pool->get(order.entity));
  Value former = field->value_in(trial.data());
  const std::expected<Value, std::string> value =
      read_value(world, field->name, order.value, former);
  if (!value) return std::unexpected(value.error());
  field->write(trial.data(), value->data());
  if (std::string fault = fault_in(trial); !fault.empty()) return std::unexpected(std::move(fault));
  field->write(pool->change(order.entity), value->data());
  return former;
}

}  // namespace magnetar::host
