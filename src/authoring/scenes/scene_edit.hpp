#pragma once

#include <span>
#include <string>
#include <vector>

#include "authoring/scenes/assignment.hpp"

namespace magnetar::authoring {

// Makes one change to a scene's or a prefab's document. The scene shows that as it was before.
// References within the file follow an entity that is renamed or moved, and are cleared if it goes.
class SceneEdit {
 public:
  SceneEdit(Json& root, const Scene& scene) : root_(root), scene_(scene) {}

  [[nodiscard]] Json& root() const { return root_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }

  // Only what differs from the prefab or the class is written.
  Outcome<void> assign(std::span<const Assignment> assignments);

  // These give the entities that result. A name that is taken gets a number.
  Outcome<EntityPaths> add(const std::string& parent, std::vector<Json> named_sources);
  Outcome<EntityPaths> remove(const EntityPaths& paths);
  Outcome<EntityPaths> rename(const std::string& path, const std::string& name);
  // They stay where they are in the world, and go before the child `before`, or else last.
  Outcome<EntityPaths> move(const EntityPaths& paths, const std::string& parent,
                            const std::string& before = {});
  Outcome<EntityPaths> duplicate(const EntityPaths& paths);
  // Of what `copy` gave, or of any scene's text.
  Outcome<EntityPaths> paste(std::string_view text, const std::string& parent);
  // Gives the document of a prefab that is like the entity, which becomes an instance of `name`.
  Outcome<Json> extract_prefab(const std::string& path, const std::string& name);

  // As a scene, in which a reference that starts with a slash is to something left behind.
  [[nodiscard]] std::string copy(const EntityPaths& paths) const;

 private:
  using Moves = NameMap<std::string>;  // paths, old to new; to nothing, if the entity has gone

  [[nodiscard]] const char* section_of(const SceneEntity& parent) const;
  [[nodiscard]] const SceneEntity* parent_at(const std::string& path) const;
  // Null if the file says nothing of it.
  [[nodiscard]] Json* find_source(const SceneEntity& entity) const;
  Json& source_of(const SceneEntity& entity);
  [[nodiscard]] Json standing_alone(const SceneEntity& entity) const;
  void assign(Json& source, const SceneEntity& entity, const Assignment& assignment) const;
  void prune(const SceneEntity& entity);
  std::vector<Json> take_out(std::span<const SceneEntity* const> entities);
  EntityPaths put_in(const SceneEntity& parent, std::vector<Json> sources,
                     const std::string& before = {});
  void map_entities(Json& source, const EntityMap& map) const;
  void follow(Json& source, const Moves& moves) const;
  // Throughout the file. It gives `result`, unless an unknown component might have to follow too.
  [[nodiscard]] Outcome<EntityPaths> follow_all(const Moves& moves, EntityPaths result) const;
  [[nodiscard]] Outcome<void> check_unknown(
      const SceneEntity& within, const std::function<bool(const std::string&)>& is_affected) const;

  Json& root_;
  const Scene& scene_;
};

}  // namespace magnetar::authoring
