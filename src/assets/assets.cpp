#include "assets/assets.hpp"

#include "assets/loading/files.hpp"
#include "assets/made/made_assets.hpp"

namespace magnetar::assets {

struct Assets::Parts {
  // Null for a file.
  const Content* find_unless_file(AssetId asset) {
    return asset == AssetId::none ? &nothing : made.find(asset);
  }
  const Content& find(Kind kind, AssetId asset) {
    const Content* found = find_unless_file(asset);
    return found != nullptr ? *found : files->find(kind, asset);
  }

  const Content nothing;
  MeshWatchers watchers;
  MadeAssets made{watchers};
  std::optional<Files> files;
};

Assets::Assets() : parts_(std::make_unique<Parts>()) {}
Assets::~Assets() = default;

void Assets::init(EngineContext& context, World& world) { parts_->files.emplace(context, world); }
void Assets::shutdown() { parts_->files->stop(); }
void Assets::save(SubsystemState& state) const { parts_->made.save(state); }
void Assets::load(World& world, const SubsystemState& state) { parts_->made.load(world, state); }

const std::shared_ptr<const frame::Model>& Assets::model(Asset<"model"> asset) {
  return parts_->find(Kind::model, asset.id).model;
}

const std::shared_ptr<const frame::Texture>& Assets::texture(Asset<"texture"> asset) {
  return parts_->find(Kind::texture, asset.id).texture;
}

const std::shared_ptr<const frame::Font>& Assets::font(Asset<"font"> asset) {
  return parts_->find(Kind::font, asset.id).font;
}

const std::shared_ptr<const frame::Model>& Assets::await_model(Asset<"model"> asset) {
  const Content* found = parts_->find_unless_file(asset.id);
  return (found != nullptr ? *found : parts_->files->await(Kind::model, asset.id)).model;
}

void Assets::await_all() { parts_->files->await_all(); }
Progress Assets::progress() { return parts_->files->progress(); }
std::shared_ptr<const Guarded<Progress>> Assets::shared_progress() const {
  return parts_->files->shared_progress();
}
MadeAssets& Assets::made() { return parts_->made; }

void Assets::reload(std::span<const std::string> files) { parts_->files->reload(files); }

void Assets::take_reloads() {
  for (const AssetId model : parts_->files->take_reloads()) parts_->watchers.tell(model);
}

void Assets::watch_meshes(const std::shared_ptr<std::function<void(AssetId)>>& watcher) {
  parts_->watchers.add(watcher);
}

}  // namespace magnetar::assets
