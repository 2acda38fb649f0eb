#include "authoring/scenes/assignment.hpp"

#include <fmt/format.h>

#include <cmath>

#include "authoring/language/literals.hpp"

namespace magnetar::authoring {
namespace {

// With no more digits than a drag is worth.
Json as_json(Vec3 vector, bool is_scale) {
  Json list = Json::array();
  for (const float lane : {vector.x, vector.y, vector.z}) {
    const int zeros = is_scale && lane != 0 ? -static_cast<int>(std::log10(std::abs(lane))) : 0;
    list.push(rounded(lane, is_scale ? 6 + zeros : 4));
  }
  return list;
}

Json as_json(Quat turn, bool /*is_scale*/) {
  return list_of({rounded(turn.x, 6), rounded(turn.y, 6), rounded(turn.z, 6), rounded(turn.w, 6)});
}

// Each override, as what takes it back.
void list_overrides(const Scene& scene, const SceneEntity& entity, const ComponentType* only,
                    std::vector<Assignment>& found) {
  for (const Json& component : entity.own.items) {
    const ComponentType& type = scene.types().named(component.key);
    if (only != nullptr && only != &type) continue;
    const bool is_place = &type == &scene.types().transform() && !entity.is_inherited;
    for (const Json& field : component.items) {
      if (!is_place || field.key == "scale") found.push_back({entity.path, type.name, field.key});
    }
    if (!is_place) found.push_back({entity.path, type.name});
  }
  for (const auto& child : entity.children) {
    if (only == nullptr && child->is_inherited) list_overrides(scene, *child, only, found);
  }
}

}  // namespace

std::vector<Assignment> placing(const Scene& scene, const SceneEntity& entity,
                                const Transform& local) {
  std::vector<Assignment> changes;
  const auto note = [&](const char* field, auto part) {
    if (local.*part == entity.local.*part) return;
    const bool is_scale = field == std::string_view("scale");
    if (Json value = as_json(local.*part, is_scale);
        !is_same_text(value, as_json(entity.local.*part, is_scale)))
      changes.push_back({entity.path, scene.types().transform().name, field, std::move(value)});
  };
  note("position", &Transform::position);
  note("rotation", &Transform::rotation);
  note("scale", &Transform::scale);
  return changes;
}

std::vector<Assignment> reverting(const Scene& scene, const SceneEntity& entity) {
  std::vector<Assignment> found;
  if (entity.base != nullptr) list_overrides(scene, entity, nullptr, found);
  return found;
}

Outcome<Application> applying(const Scene& scene, const SceneEntity& entity,
                              const ComponentType* component, std::string_view field) {
  if (entity.base == nullptr) return problem(fmt::format("'{}' has no prefab", entity.name), "");
  if (entity.prefab->file().empty())
    return problem("its prefab is defined in C++", "change it there");
  Application application{entity.prefab};
  if (field.empty()) {
    list_overrides(scene, entity, component, application.to_scene);
  } else {
    application.to_scene = {{entity.path, component->name, std::string(field)}};
  }
  if (application.to_scene.empty())
    return problem("there is nothing to apply",
                   "an instance's position and rotation are applied only by their own arrows");
  const std::string& top = entity.instance().path;
  for (const Assignment& one : application.to_scene) {
    const SceneEntity& owner = *scene.find(one.entity);
    const ComponentType& type = scene.types().named(one.component);
    Assignment& moved = application.to_prefab.emplace_back(owner.base->path, one.component,
                                                           one.field, Json::object());
    if (one.field.empty()) continue;
    const auto index = type.index_of(one.field);
    if (!index) {
      moved.value = *scene.overrides_of(owner, type)->find(one.field);
      continue;
    }
    moved.value = scene.values_of(owner, type).items[*index];
    std::string outsider;
    scene.types().map_entities(*moved.value, type.field_types[*index], [&](std::string& path) {
      const std::optional<std::string> inner = path_within(literal_path(path), top);
      if (!inner || entity.prefab->find(*inner) == nullptr) outsider = path;
      path = as_literal(inner.value_or(""));
    });
    if (!outsider.empty()) {
      return problem(fmt::format("{}.{} refers to '{}', which is no part of the prefab", type.name,
                                 one.field, outsider),
                     "apply the other fields one by one");
    }
  }
  return application;
}

}  // namespace magnetar::authoring
