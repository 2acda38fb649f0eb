#pragma once

#include <optional>
#include <string>
#include <vector>

#include "authoring/scenes/scene.hpp"
#include "reflect/problem.hpp"

namespace magnetar::authoring {

// A change to one field of one entity, in a file or in the running game.
struct Assignment {
  std::string entity;
  std::string component;
  std::string field;          // with none, it is about all that the file says of the component
  std::optional<Json> value;  // with none, that is taken back; for a component, {} adds it
};

// What gives the entity that local place. Parts that it has already are left out.
std::vector<Assignment> placing(const Scene& scene, const SceneEntity& entity,
                                const Transform& local);

// Overrides on their way into the prefab that they override.
struct Application {
  std::shared_ptr<const Scene> prefab;
  std::vector<Assignment> to_prefab;
  std::vector<Assignment> to_scene;  // which take them back
};

// Of one field; with no field, of the component; with no component, of the entity and all the
// prefab's parts below it. But for a field that is named, an instance keeps its own place.
Outcome<Application> applying(const Scene& scene, const SceneEntity& entity,
                              const ComponentType* component = nullptr,
                              std::string_view field = {});
// What takes the same overrides back.
std::vector<Assignment> reverting(const Scene& scene, const SceneEntity& entity);

}  // namespace magnetar::authoring
