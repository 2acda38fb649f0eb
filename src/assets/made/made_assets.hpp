#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <unordered_map>

#include "assets/made/mesh_watchers.hpp"
#include "cooking/loader.hpp"
#include "magnetar/subsystem.hpp"

namespace magnetar::assets {

using cooking::Content;
using cooking::Kind;

// The meshes and textures that a game has made. Each is named by a number that is never used
// again, after a slash, with which no file's name begins.
class MadeAssets {
 public:
  using Done = std::expected<void, std::string>;

  explicit MadeAssets(const MeshWatchers& watchers) : watchers_(watchers) {}

  // Null if it is not a made one. One that has been freed is empty.
  const Content* find(AssetId asset);
  AssetId add(Content content);
  Done replace(Kind kind, AssetId asset, Content content);
  Done free(Kind kind, AssetId asset);

  void save(SubsystemState& state) const;
  // One that is damaged is reported, and has a placeholder.
  void load(World& world, const SubsystemState& state);

 private:
  struct Item {
    Content content;
    std::int64_t number = 0;
    mutable std::optional<std::uint64_t> digest;  // once the world has been hashed
  };

  std::expected<Item*, std::string> require(Kind kind, AssetId asset);

  const MeshWatchers& watchers_;
  std::unordered_map<AssetId, Item> items_;
  // Names are behind a lock, so each is looked at once.
  std::unordered_map<AssetId, bool> is_made_;
  std::int64_t count_ = 0;
};

}  // namespace magnetar::assets
