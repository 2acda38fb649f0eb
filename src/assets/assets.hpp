#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "frame/model.hpp"
#include "magnetar/engine_context.hpp"
#include "magnetar/subsystem.hpp"

namespace magnetar::assets {

class MadeAssets;

// Of the files that have been asked for.
struct Progress {
  std::size_t done = 0;
  std::size_t total = 0;
  std::string file;  // that is being imported now
};

// A game's models, textures and fonts, each loaded once, and those that it makes as it runs. A file
// that is missing or damaged is reported once, and has a placeholder. See docs/assets.md.
class Assets final : public Subsystem {
 public:
  Assets();
  ~Assets() override;

  void init(EngineContext& context, World& world) override;
  void shutdown() override;
  void save(SubsystemState& state) const override;
  void load(World& world, const SubsystemState& state) override;

  // These never wait. They give null for no asset, and while it is loaded in the background, so
  // only pictures may depend on them. A reference is good until the subsystem is next used.
  const std::shared_ptr<const frame::Model>& model(Asset<"model"> asset);
  const std::shared_ptr<const frame::Texture>& texture(Asset<"texture"> asset);
  // A font's placeholder is null too.
  const std::shared_ptr<const frame::Font>& font(Asset<"font"> asset);

  // For what decides how a game goes. Null only for no asset, or a made one that has been freed.
  const std::shared_ptr<const frame::Model>& await_model(Asset<"model"> asset);
  // Until all that have been asked for are there.
  void await_all();
  [[nodiscard]] Progress progress();
  // The same for any thread. It moves on while the game's thread waits for a file, too.
  [[nodiscard]] std::shared_ptr<const Guarded<Progress>> shared_progress() const;

  // These files, named from the project's root, have changed, come or gone, and the index of media
  // knows it. Whatever rests on them is loaded again in the background.
  void reload(std::span<const std::string> files);
  // Puts those that are ready in the place of the old ones. Call both only between ticks.
  void take_reloads();

  // Has it called whenever a model is reloaded, replaced or freed, for as long as it lasts.
  void watch_meshes(const std::shared_ptr<std::function<void(AssetId)>>& watcher);
  // What is behind magnetar/meshes.hpp.
  MadeAssets& made();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

MAGNETAR_DECLARE(subsystem<Assets>("assets", "Models, textures and fonts."));
MAGNETAR_DECLARE(asset_kind("model", ".glb", ".gltf", ".obj").with_placeholder());
MAGNETAR_DECLARE(asset_kind("texture", ".png", ".jpg", ".jpeg").with_placeholder());
MAGNETAR_DECLARE(asset_kind("font", ".ttf", ".otf").with_placeholder());

}  // namespace magnetar::assets
