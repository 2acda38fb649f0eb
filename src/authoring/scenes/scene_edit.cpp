// What an entity's components hold. The tree itself is changed in scene_tree_edit.cpp.

#include "authoring/scenes/scene_edit.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace magnetar::authoring {
namespace {

bool is_bare(const Json& value) { return value.items.empty() && value.comments == nullptr; }

void erase_if_bare(Json& owner, std::string_view key) {
  if (const Json* value = owner.find(key); value != nullptr && is_bare(*value)) erase(owner, key);
}

Json* component_in(Json& source, const ComponentTypes& types, const ComponentType& type) {
  for (Json& component : members_at(source, "components")) {
    if (&types.named(component.key) == &type) return &component;
  }
  return nullptr;
}

void keep_comments(Json& value, const Json& old) {
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    Json& item = value.items[i];
    const bool has_same_rows = value.items.size() == old.items.size();
    const Json* before = value.kind == json::Kind::object ? old.find(item.key)
                         : has_same_rows                  ? &old.items[i]
                                                          : nullptr;
    if (before == nullptr) continue;
    if (item.comments == nullptr) item.comments = before->comments;
    keep_comments(item, *before);
  }
}

bool holds_text(const Json& value, const std::function<bool(const std::string&)>& fits) {
  return (value.kind == json::Kind::string && fits(value.text)) ||
         std::ranges::any_of(value.items, [&](const Json& item) { return holds_text(item, fits); });
}

// The Transform goes first, and the components before the children.
Json& add_component(Json& source, const ComponentType& type, bool is_first) {
  if (source.find("components") == nullptr) {
    const auto children = std::ranges::find(source.items, "children", &Json::key);
    source.items.insert(children, Json::object())->key = "components";
  }
  std::vector<Json>& components = object_at(source, "components").items;
  Json& added =
      *components.insert(is_first ? components.begin() : components.end(), Json::object());
  added.key = type.name;
  return added;
}

}  // namespace

const char* SceneEdit::section_of(const SceneEntity& parent) const {
  return parent.parent == nullptr && !scene_.is_prefab() ? "entities" : "children";
}

Json* SceneEdit::find_source(const SceneEntity& entity) const {
  if (entity.parent == nullptr) return &root_;
  Json* above = find_source(*entity.parent);
  Json* section = above != nullptr ? above->find(section_of(*entity.parent)) : nullptr;
  if (section == nullptr) return nullptr;
  const std::size_t row = entity.source_row;
  const bool has_stayed = row < section->items.size() && section->items[row].key == entity.name;
  return has_stayed ? &section->items[row] : section->find(entity.name);
}

Json& SceneEdit::source_of(const SceneEntity& entity) {
  if (Json* known = find_source(entity)) return *known;
  Json& section = object_at(source_of(*entity.parent), section_of(*entity.parent));
  section.add(entity.name, Json::object());
  return section.items.back();
}

// Of what a prefab gives, only overrides are kept.
void SceneEdit::prune(const SceneEntity& entity) {
  Json* source = find_source(entity);
  if (source == nullptr) return;
  for (const char* section : {"components", "children"}) erase_if_bare(*source, section);
  if (!entity.is_inherited || !is_bare(*source)) return;
  erase(*find_source(*entity.parent)->find("children"), entity.name);
  prune(*entity.parent);
}

void SceneEdit::assign(Json& source, const SceneEntity& entity,
                       const Assignment& assignment) const {
  const ComponentTypes& types = scene_.types();
  const ComponentType& type = types.named(assignment.component);
  const bool is_transform = &type == &types.transform();
  const bool is_given = is_transform ||
                        (entity.base != nullptr && scene_.has(*entity.base, type)) ||
                        (!entity.graph.empty() && &types.named(entity.graph) == &type);
  Json* component = component_in(source, types, type);
  if (component == nullptr && !assignment.value) return;
  if (component == nullptr) component = &add_component(source, type, is_transform);
  if (!assignment.field.empty()) {
    const auto index = type.index_of(assignment.field);
    std::optional<Json> value = assignment.value;
    if (index && value)
      value = types.difference(*value, scene_.inherited_values_of(entity, type).items[*index],
                               type.field_types[*index]);
    const auto written = std::ranges::find_if(component->items, [&](const Json& member) {
      return index && type.index_of(member.key) == index;
    });
    const std::string key = written != component->items.end() ? written->key : assignment.field;
    if (value && written != component->items.end()) keep_comments(*value, *written);
    value ? put(*component, key, std::move(*value)) : erase(*component, key);
  }
  if ((assignment.field.empty() && !assignment.value) || (is_given && is_bare(*component)))
    erase(*source.find("components"), component->key);
}

Outcome<void> SceneEdit::assign(std::span<const Assignment> assignments) {
  for (const Assignment& assignment : assignments) {
    const SceneEntity* entity = scene_.find(assignment.entity);
    if (entity == nullptr)
      return problem(fmt::format("there is no entity '{}' any more", assignment.entity), "");
    assign(source_of(*entity), *entity, assignment);
    prune(*entity);
  }
  return {};
}

void SceneEdit::map_entities(Json& source, const EntityMap& map) const {
  for (Json& component : members_at(source, "components"))
    scene_.types().map_entities(component, scene_.types().named(component.key), map);
  for (const char* section : {"entities", "children"}) {
    for (Json& child : members_at(source, section)) map_entities(child, map);
  }
}

Outcome<void> SceneEdit::check_unknown(
    const SceneEntity& within, const std::function<bool(const std::string&)>& is_affected) const {
  for (std::size_t i = 0; i < within.own_types.size(); ++i) {
    if (within.own_types[i]->entry != nullptr || !holds_text(within.own.items[i], is_affected))
      continue;
    return problem(fmt::format("the component {} of '{}' may refer to that, but is unknown",
                               within.own_types[i]->name, within.name),
                   "trust the project or let its C++ build, or else edit the file as text");
  }
  for (const auto& child : within.children) {
    if (Outcome<void> safe = check_unknown(*child, is_affected); !safe) return safe;
  }
  return {};
}

Json SceneEdit::standing_alone(const SceneEntity& entity) const {
  if (!entity.is_inherited && entity.parent != nullptr) return *find_source(entity);
  Json source = Json::object();
  source.key = entity.name;
  for (const ComponentUse& use : scene_.components_of(entity)) {
    Json& written = add_component(source, *use.type, false);
    for (const Json& field : scene_.values_of(entity, *use.type).items) {
      const auto index = use.type->index_of(field.key);
      if (auto value = index ? scene_.types().difference(field, use.type->defaults.items[*index],
                                                         use.type->field_types[*index])
                             : field)
        written.add(field.key, std::move(*value));
    }
  }
  for (const auto& child : entity.children)
    object_at(source, "children").items.push_back(standing_alone(*child));
  return source;
}

Outcome<Json> SceneEdit::extract_prefab(const std::string& path, const std::string& name) {
  const SceneEntity* entity = scene_.find(path);
  if (entity == nullptr || entity->is_inherited || entity->parent == nullptr)
    return problem("only an entity that this file adds can become a prefab", "");
  const auto names_any = [&](const std::string& text) {
    return scene_.find(literal_path(text)) != nullptr;
  };
  if (const Outcome<void> safe = check_unknown(*entity, names_any); !safe)
    return std::unexpected(safe.error());
  Json& source = source_of(*entity);
  Json prefab = object_of({{"format", Json::string("prefab/1")}});
  prefab.items.append_range(std::exchange(source.items, {}));
  source.add("prefab", Json::string(name));

  // The instance keeps its place, and whatever refers to the world outside it.
  const std::function<void(Json&, const SceneEntity&)> split = [&](Json& from,
                                                                   const SceneEntity& part) {
    for (Json& component : members_at(from, "components")) {
      const ComponentType& type = scene_.types().named(component.key);
      const bool is_place = &part == entity && &type == &scene_.types().transform();
      std::erase_if(component.items, [&](const Json& field) {
        bool stays = is_place && field.key != "scale";
        Json trial = object_of({{field.key, field}});
        scene_.types().map_entities(trial, type, [&](std::string& to) {
          stays = stays || !path_within(literal_path(to), path);
        });
        if (stays)
          object_at(source_of(part), Path{"components", component.key}).items.push_back(field);
        return stays;
      });
    }
    for (Json& child : members_at(from, "children")) {
      if (const SceneEntity* below = scene_.find(path_below(part.path, child.key)))
        split(child, *below);
    }
  };
  split(prefab, *entity);
  if (Json* components = prefab.find("components"))
    erase_if_bare(*components, scene_.types().transform().name);
  map_entities(prefab,
               [&](std::string& to) { to = as_literal(path_within(to, path).value_or("")); });
  return prefab;
}

}  // namespace magnetar::authoring
