#include "visuals/visuals.hpp"

#include "magnetar/engine_context.hpp"
#include "visuals/publish.hpp"
#include "visuals/show/show.hpp"
#include "visuals/state/clips.hpp"

namespace magnetar::visuals {

Visuals::Visuals() = default;
Visuals::~Visuals() = default;

void Visuals::init(EngineContext& context, World& world) {
  screen_ = {static_cast<float>(context.project().screen_width),
             static_cast<float>(context.project().screen_height)};
  pools_ = std::make_unique<Pools>(world);
  if (context.option<Watched>() != nullptr) require_show();
}

void Visuals::tick(World& world) {
  if (!pools_->world.is_tick_paused) {
    finished_.clear();
    advance_animators(*pools_, finished_);
    for (const auto& [entity, clip] : finished_) world.send(entity, on_animation_finished, clip);
  }
  if (Show* watched = show()) watched->tick();
}

bool Visuals::is_busy() const {
  const GameWorld& world = pools_->world;
  if (world.is_pausing || pools_->animators.is_empty() || !world.is_heard(on_animation_finished))
    return false;
  return will_any_clip_end(*pools_);
}

void Visuals::load(World&, const SubsystemState&) {
  if (show_ != nullptr) show_->start_afresh();
}

Show* Visuals::show() {
  if (show_ != nullptr && show_->scenes.has_changed()) show_->start_afresh();
  return show_.get();
}

Show& Visuals::require_show() {
  if (show_ == nullptr) show_ = std::make_unique<Show>(*pools_);
  return *show();
}

}  // namespace magnetar::visuals
