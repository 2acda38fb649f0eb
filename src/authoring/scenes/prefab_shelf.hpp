#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "authoring/scenes/scene.hpp"
#include "project/asset_index.hpp"

namespace magnetar::authoring {

// A project's prefabs at one moment, each read when it is first asked for.
class PrefabShelf {
 public:
  // Gives null for a file that is damaged.
  using Reader = std::function<std::shared_ptr<const Json>(const std::string& file)>;

  // Of `files`, it keeps the prefabs.
  PrefabShelf(std::shared_ptr<const ComponentTypes> types, const std::vector<std::string>& files,
              Reader read);

  [[nodiscard]] const std::shared_ptr<const ComponentTypes>& types() const { return types_; }
  // By any name that a scene may use. Null if it is missing or damaged, or would contain itself.
  std::shared_ptr<const Scene> find(std::string_view name);
  // The shortest by which the file is found, or nothing if it is no prefab.
  [[nodiscard]] std::string name_of(const std::string& file) const;
  // The first whose event graph is that blueprint's file, or null.
  std::shared_ptr<const Scene> with_graph(const std::string& blueprint);
  // Refuses an entity, or a scene of them, that would bring the file into itself.
  Outcome<void> check_placing(const Json& source, const std::string& file);

 private:
  bool contains(std::string_view name, const std::string& file);
  const Json* document_of(const std::string& file);
  std::shared_ptr<const Scene> look_up(std::string_view name);
  std::shared_ptr<const Scene> open(const std::string& key, const std::string& file,
                                    const Json* document);

  std::shared_ptr<const ComponentTypes> types_;
  AssetIndex index_;
  Reader read_;
  std::map<std::string, std::shared_ptr<const Json>> documents_;
  std::map<std::string, std::shared_ptr<const Scene>> opened_;  // null while it is being read
  NameMap<std::shared_ptr<const Scene>> by_name_;
  int depth_ = 0;
};

}  // namespace magnetar::authoring
