#pragma once

#include <cstdint>
#include <optional>

#include "visuals/show/lines.hpp"
#include "visuals/show/meshes.hpp"
#include "visuals/show/particles.hpp"
#include "visuals/show/scene_changes.hpp"

namespace magnetar::visuals {

// All that is kept only to be looked at. Nothing in it may affect the world.
struct Show {
  explicit Show(const Pools& of) : pools(of) {}

  void tick();
  void publish(frame::Frame& frame);
  // For a world that has nothing to do with the last.
  void start_afresh();

  const Pools& pools;
  SceneChanges scenes{pools.world};
  Places places{pools};
  Looks looks{pools.assets};
  Meshes meshes{pools};
  Particles particles{pools};
  Lines lines;

 private:
  void publish_camera(frame::Frame& frame);

  std::optional<std::int64_t> published_tick_;
  Entity viewpoint_ = Entity::none;
  bool have_particles_moved_ = false;
};

}  // namespace magnetar::visuals
