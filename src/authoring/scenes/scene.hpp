#pragma once

// A scene or prefab as it is edited: its entities, each laid over what its prefab gives it.
// Whatever is wrong in the file is passed over, for the analyser to report.

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "authoring/scenes/component_types.hpp"
#include "magnetar/vectors.hpp"

namespace magnetar::authoring {

struct Appearance;
class PrefabShelf;
class Scene;

// Entities, each by its path. A prefab's root has the empty one.
using EntityPaths = std::vector<std::string>;

// It stays where it is for as long as its file has an entity at its path.
struct SceneEntity {
  std::string name;
  std::string path;
  SceneEntity* parent = nullptr;
  std::size_t row = 0;  // among its parent's children
  std::vector<std::unique_ptr<SceneEntity>> children;

  std::shared_ptr<const Scene> prefab;          // that it is the root or a part of
  const SceneEntity* base = nullptr;            // which it is there
  bool is_inherited = false;                    // its parent's prefab has it, so it cannot go
  std::string prefab_name;                      // that this file gives it
  std::string graph;                            // of a prefab's root
  Json own;                                     // its "components" in this file
  std::vector<const ComponentType*> own_types;  // of each of those
  std::size_t source_row = 0;                   // in this file, if it is there

  Transform local;
  std::optional<Transform> dragged;  // which stands in for that
  Transform world;
  mutable std::shared_ptr<const Appearance> appearance;  // made when it is first drawn

  // The entity that names the prefab which this one is part of.
  [[nodiscard]] const SceneEntity& instance() const;
  [[nodiscard]] bool is_within(const SceneEntity& other) const;
};

struct ComponentUse {
  const ComponentType* type = nullptr;
  bool is_inherited = false;
  bool is_graph = false;
};

class Scene {
 public:
  // An empty `file` is no file's: a prefab from C++, or the running game.
  Scene(std::string file, bool is_prefab) : file_(std::move(file)), is_prefab_(is_prefab) {}
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  // Follows the document. Only entities that have changed cost more than a comparison.
  void update(const Json& document, PrefabShelf& prefabs);
  // Shows entities elsewhere than the file has them, until the next call. Those are local places.
  void drag(std::span<const std::pair<std::string, Transform>> places);

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] bool is_prefab() const { return is_prefab_; }
  [[nodiscard]] const ComponentTypes& types() const { return *types_; }
  // A scene's is no entity, and only has children.
  [[nodiscard]] const SceneEntity& root() const { return root_; }
  // Parents before their children.
  [[nodiscard]] std::span<const SceneEntity* const> entities() const { return entities_; }
  // Null if there is none.
  [[nodiscard]] const SceneEntity* find(std::string_view path) const;
  // Those that are there, and below no other of them, in the scene's order.
  [[nodiscard]] std::vector<const SceneEntity*> outermost(const EntityPaths& paths) const;
  // These rise with each change: of any kind, and to which entities there are.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] std::uint64_t shape_revision() const { return shape_revision_; }

  // The Transform first.
  [[nodiscard]] std::vector<ComponentUse> components_of(const SceneEntity& entity) const;
  [[nodiscard]] bool has(const SceneEntity& entity, const ComponentType& type) const;
  // What this file says of the component, or null.
  [[nodiscard]] const Json* overrides_of(const SceneEntity& entity,
                                         const ComponentType& type) const;
  // All its fields, in order, with entities by their paths in this file.
  [[nodiscard]] Json values_of(const SceneEntity& entity, const ComponentType& type) const;
  // Likewise, were it not for this file.
  [[nodiscard]] Json inherited_values_of(const SceneEntity& entity,
                                         const ComponentType& type) const;

 private:
  struct Pass;

  void follow(SceneEntity& entity, const Json* source, Pass& pass);
  void follow_children(SceneEntity& entity, std::span<const Json> sources, Pass& pass);
  void place_all();

  std::string file_;
  bool is_prefab_;
  std::shared_ptr<const ComponentTypes> types_;
  SceneEntity root_;
  std::vector<const SceneEntity*> entities_;
  std::unordered_map<std::string_view, SceneEntity*> by_path_;
  std::uint64_t revision_ = 0;
  std::uint64_t shape_revision_ = 0;
};

std::string path_below(std::string_view path, std::string_view name);
// What is left of `path` below `top`, if it is within that.
std::optional<std::string> path_within(std::string_view path, std::string_view top);
// A literal calls a prefab's root ".".
inline std::string as_literal(const std::string& path) { return path.empty() ? "." : path; }
inline std::string literal_path(const std::string& literal) {
  return literal == "." ? "" : literal;
}

// The innermost entity that has begun by that line of the document, as it was read.
std::optional<std::string> entity_at_line(const Json& document, std::uint32_t line);

}  // namespace magnetar::authoring
