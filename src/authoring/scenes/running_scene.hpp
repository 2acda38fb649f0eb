#pragma once

#include <unordered_map>
#include <vector>

#include "authoring/scenes/assignment.hpp"
#include "live/messages.hpp"

namespace magnetar::authoring {

// What a running game says of its world, as a scene's document, so that whatever shows and edits a
// scene does so for the game too. Only entities that are watched have their values.
class RunningScene {
 public:
  [[nodiscard]] const Json& document() const { return document_; }
  // None, or nothing, for what is not there.
  [[nodiscard]] Entity entity_at(const std::string& path) const;
  [[nodiscard]] std::string path_of(Entity entity) const;

  // Gives whether anything differs. An entity keeps its name for as long as it lives.
  bool take(const std::vector<live::EntityEntry>& entities);
  void take(const live::Properties& properties, const ComponentTypes& types);
  // Nothing, unless it sets a field of an entity that is there.
  [[nodiscard]] std::optional<live::SetProperty> order_for(const Assignment& assignment,
                                                           const ComponentTypes& types) const;

 private:
  struct Known {
    std::string name;
    std::string path;
    std::vector<std::size_t> rows;  // that lead to it
  };

  Json document_ = Json::object();
  std::vector<live::EntityEntry> listed_;
  std::unordered_map<Entity, Known> known_;
  NameMap<Entity> by_path_;
};

}  // namespace magnetar::authoring
