#include "authoring/scenes/running_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <unordered_set>

#include "json/write.hpp"

namespace magnetar::authoring {
namespace {

constexpr std::size_t deepest = 100;

// As a saved game spells it.
std::string spelling_of(Entity entity) {
  const std::uint64_t handle = std::to_underlying(entity);
  const std::string number = fmt::format("entity {}", static_cast<std::uint32_t>(handle));
  return handle >> 32 == 0 ? number : fmt::format("{}.{}", number, handle >> 32);
}

Entity entity_spelt(std::string_view text) {
  std::uint32_t number = 0;
  std::uint32_t generation = 0;
  const char* end = text.data() + text.size();
  const char* dot = std::from_chars(text.data() + (text.find(' ') + 1), end, number).ptr;
  if (dot != end) std::from_chars(dot + 1, end, generation);
  return Entity{std::uint64_t{generation} << 32 | number};
}

}  // namespace

Entity RunningScene::entity_at(const std::string& path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? Entity::none : found->second;
}

std::string RunningScene::path_of(Entity entity) const {
  const auto found = known_.find(entity);
  return found == known_.end() ? "" : found->second.path;
}

bool RunningScene::take(const std::vector<live::EntityEntry>& entities) {
  const auto is_same = [](const live::EntityEntry& a, const live::EntityEntry& b) {
    return std::tie(a.entity, a.parent, a.name, a.components) ==
           std::tie(b.entity, b.parent, b.name, b.components);
  };
  if (std::ranges::equal(entities, listed_, is_same)) return false;
  listed_ = entities;
  const auto before = std::exchange(known_, {});
  by_path_.clear();
  std::unordered_map<Entity, std::vector<const live::EntityEntry*>> children;
  for (const live::EntityEntry& entry : listed_) children[entry.parent].push_back(&entry);

  const std::function<Json(Entity, const Known&)> section_of = [&](Entity parent,
                                                                   const Known& above) {
    Json section = Json::object();
    for (const live::EntityEntry* entry : children[parent]) {
      const auto old = before.find(entry->entity);
      const bool was_numbered = old != before.end() && old->second.name != entry->name &&
                                old->second.name.starts_with(entry->name + " #");
      Known own{entry->name, "", above.rows};
      std::ranges::replace(own.name, '/', '|');
      if (own.name.empty() || own.name == "." || was_numbered ||
          by_path_.contains(path_below(above.path, own.name)))
        own.name += " #" + spelling_of(entry->entity).substr(std::string_view("entity ").size());
      own.path = path_below(above.path, own.name);
      own.rows.push_back(section.items.size());
      if (!by_path_.emplace(own.path, entry->entity).second ||
          !known_.emplace(entry->entity, own).second)
        continue;
      Json source = object_of({{"components", Json::object()}});
      for (const std::string& component : entry->components)
        source.items[0].add(component, Json::object());
      if (children.contains(entry->entity) && own.rows.size() < deepest)
        source.add("children", section_of(entry->entity, own));
      section.add(own.name, std::move(source));
    }
    return section;
  };
  document_ = Json::object();
  document_.add("entities", section_of(Entity::none, {}));
  return true;
}

void RunningScene::take(const live::Properties& properties, const ComponentTypes& types) {
  for (const live::ComponentValues& component : properties.components) {
    const auto known = known_.find(component.entity);
    if (known == known_.end()) continue;
    Json* source = &document_;
    for (const std::size_t row : known->second.rows) source = &source->items.back().items[row];
    Json values = Json::object();
    for (const live::NamedValue& field : component.values)
      values.add(field.name, parse_json(field.value).value_or(Json::string("too large to show")));
    types.map_entities(values, types.named(component.component), [&](std::string& text) {
      if (std::string path = path_of(entity_spelt(text)); !path.empty()) text = std::move(path);
    });
    put(source->items[0], component.component, std::move(values));
  }
}

std::optional<live::SetProperty> RunningScene::order_for(const Assignment& assignment,
                                                         const ComponentTypes& types) const {
  const ComponentType& type = types.named(assignment.component);
  const auto index = type.index_of(assignment.field);
  const Entity entity = entity_at(assignment.entity);
  if (!index || entity == Entity::none) return std::nullopt;
  Json value = assignment.value.value_or(type.defaults.items[*index]);
  types.map_entities(value, type.field_types[*index], [&](std::string& path) {
    if (entity_at(path) != Entity::none) path = spelling_of(entity_at(path));
  });
  return live::SetProperty{entity, type.name, assignment.field, json::write_line(value)};
}

}  // namespace magnetar::authoring
