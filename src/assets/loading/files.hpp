#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <unordered_map>

#include "assets/assets.hpp"
#include "cooking/loader.hpp"
#include "engine/media_index.hpp"

namespace magnetar::assets {

using cooking::Content;
using cooking::Kind;
using cooking::Loaded;
using cooking::Loader;

// The files that a game has asked for, each loaded once by whatever name. For the game's thread.
//
// A reload loads a second `File` beside the first, and a name moves over to it only in
// `take_reloads`. So nothing changes within a tick or a frame, and a file goes with its last name.
class Files {
 public:
  Files(const EngineContext& context, World& world) : context_(context), world_(world) {}

  // Empty while it is being loaded. It lasts until the next `reload` or `take_reloads`.
  const Content& find(Kind kind, AssetId asset);
  const Content& await(Kind kind, AssetId asset);
  void await_all();
  Progress progress();
  [[nodiscard]] const std::shared_ptr<Guarded<Progress>>& shared_progress() const {
    return shared_;
  }

  void reload(std::span<const std::string> changed);
  // Gives the models that are now others.
  std::vector<AssetId> take_reloads();
  // Ends any import at once. Nothing may be asked for after this.
  void stop() { loader_.reset(); }

 private:
  struct File {
    std::string name;
    std::filesystem::path path;  // empty if the project has no such file
    Loaded loaded;
    bool is_done = false;
    bool is_announced = false;  // as reloaded, or not
  };
  struct Name {
    std::shared_ptr<File> shown;
    std::shared_ptr<File> newest;  // another while it is being loaded, or if it was damaged
  };
  using Key = std::pair<Kind, AssetId>;

  const std::shared_ptr<File>& file_of(Kind kind, AssetId asset);
  // `before` is what the name has stood for so far, if anything.
  std::shared_ptr<File> open(Kind kind, AssetId asset, const std::shared_ptr<File>& before);
  std::shared_ptr<File> load(Kind kind, const MediaIndex::File& source);
  // Gives whether its content has changed.
  bool move_to_newest(Name& name);
  void take_any_news();
  void take_news();

  const EngineContext& context_;
  World& world_;
  std::array<std::unordered_map<AssetId, Name>, 3> by_name_;
  std::map<std::pair<Kind, std::filesystem::path>, std::weak_ptr<File>> by_path_;
  std::map<std::size_t, std::weak_ptr<File>> loading_;  // by their tickets
  std::set<Key> reloading_;
  Progress progress_;
  std::shared_ptr<Guarded<Progress>> shared_ = std::make_shared<Guarded<Progress>>();
  std::optional<Loader> loader_;  // once there is anything to load
};

}  // namespace magnetar::assets
