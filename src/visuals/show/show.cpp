#include "visuals/show/show.hpp"

#include "visuals/publish.hpp"
#include "visuals/show/lighting.hpp"
#include "visuals/state/viewpoint.hpp"

namespace magnetar::visuals {

void Show::tick() {
  scenes.note_tick();
  lines.drop_before(pools.world.ticks);
  have_particles_moved_ = !pools.world.is_tick_paused;
  if (have_particles_moved_) particles.tick();
}

void Show::publish(frame::Frame& frame) {
  scenes.note_frame();
  if (scenes.has_changed()) start_afresh();
  const bool follows_on =
      std::exchange(published_tick_, pools.world.ticks) == pools.world.ticks - 1;
  if (!follows_on) {
    places.clear();
    meshes.clear();
  }
  places.next_frame();
  looks.begin(frame);
  meshes.publish(places, looks, frame);
  publish_lighting(pools, places, frame);
  publish_camera(frame);
  particles.publish(looks, follows_on && have_particles_moved_, frame);
  lines.publish(frame);
}

void Show::publish_camera(frame::Frame& frame) {
  frame.camera = current_camera(pools.world);
  const Entity last = std::exchange(viewpoint_, find_viewpoint(pools.world));
  if (viewpoint_ == Entity::none) return;
  const Place& place = places.of(viewpoint_);
  if (!place.is_finite) return;
  frame.camera.place = places.motion(viewpoint_, place);
  if (viewpoint_ != last) frame.camera.place.before = place.transform;
}

void Show::start_afresh() {
  scenes.clear();
  particles.clear();
  lines.clear();
  published_tick_.reset();
}

}  // namespace magnetar::visuals
