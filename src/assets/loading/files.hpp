#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <unordered_map>

#include "assets/assets.hpp"
#include "assets/loading/loader.hpp"

namespace magnetar::assets {

// The files that a game has asked for, each loaded once by whatever name. For the game's thread.
class Files {
 public:
  Files(const EngineContext& context, World& world) : context_(context), world_(world) {}

  // Empty while it is being loaded. It lasts as long as this.
  const Content& find(Kind kind, AssetId asset);
  const Content& await(Kind kind, AssetId asset);
  void await_all();
  Progress progress();
  [[nodiscard]] const std::shared_ptr<Guarded<Progress>>& shared_progress() const {
    return shared_;
  }
  // Ends any import at once. Nothing may be asked for after this.
  void stop() { loader_.reset(); }

 private:
  struct File {
    std::string name;
    Content content;
    bool is_done = false;
  };

  std::size_t ticket_of(Kind kind, AssetId asset);
  std::size_t open(Kind kind, AssetId asset);
  void take_any_news();
  void take_news();

  const EngineContext& context_;
  World& world_;
  std::deque<File> files_;  // by their tickets
  std::array<std::unordered_map<AssetId, std::size_t>, 3> by_name_;
  std::map<std::pair<Kind, std::filesystem::path>, std::size_t> by_path_;
  Progress progress_;
  std::shared_ptr<Guarded<Progress>> shared_ = std::make_shared<Guarded<Progress>>();
  std::optional<Loader> loader_;  // once there is anything to load
};

}  // namespace magnetar::assets
