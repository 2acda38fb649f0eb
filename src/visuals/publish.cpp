#include "visuals/publish.hpp"

#include "magnetar/profile.hpp"
#include "visuals/show/show.hpp"
#include "visuals/visuals.hpp"

namespace magnetar::visuals {

void publish(World& world, frame::Frame& frame) {
  auto* visuals = world.subsystem<Visuals>();
  if (visuals == nullptr) return;
  const ProfileScope scope("publish");
  frame.screen = visuals->screen();
  visuals->require_show().publish(frame);
}

frame::Moving<Transform> published_place(World& world, Entity entity) {
  auto* visuals = world.subsystem<Visuals>();
  if (visuals == nullptr || !whole(&world).exists(entity)) return {};
  Places& places = visuals->require_show().places;
  const Place place = places.of(entity);
  return place.is_finite ? places.motion(entity, place) : frame::Moving<Transform>();
}

}  // namespace magnetar::visuals
