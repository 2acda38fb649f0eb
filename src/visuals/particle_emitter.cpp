// These nodes refuse bad values before they ask whether anyone watches, since an error changes how
// a game goes.

#include "visuals/particle_emitter.hpp"

#include "maths/transcendental.hpp"
#include "visuals/show/show.hpp"
#include "visuals/state/ranges.hpp"
#include "visuals/visuals.hpp"

namespace magnetar::visuals {
namespace {

void require_count(std::int64_t count) {
  if (count < 0) throw std::invalid_argument("'count' must not be negative");
}

void fire(World& world, const ParticleEmitter& emitter, const Vec3* position, std::int64_t count) {
  require_count(count);
  Show* show = world.require<Visuals>().show();
  // The sync pass reports a fault.
  if (show == nullptr || !emitter.fault().empty()) return;
  Transform place = world.world_transform(show->pools.emitters.owner_of(emitter));
  if (position != nullptr) place.position = *position;
  show->particles.burst(emitter, place, count);
}

}  // namespace

void ParticleEmitter::begin(const Context& context) {
  if (start_burst > 0) burst(context, start_burst);
}

void ParticleEmitter::burst(const Context& context, std::int64_t count) const {
  fire(context.world, *this, nullptr, count);
}

void ParticleEmitter::burst_at(const Context& context, Vec3 position, std::int64_t count) const {
  require_tame(position, "position");
  fire(context.world, *this, &position, count);
}

void burst_particles(const Context& context, Vec3 position, std::int64_t count, Color color,
                     double size, double speed, double lifetime, Vec3 gravity, bool additive) {
  require_tame(position, "position");
  require_count(count);
  require_tame(color, "color");
  require_within(size, "size");
  require_within(speed, "speed");
  require_within(lifetime, "lifetime");
  require_tame(gravity, "gravity");
  Show* show = context.world.require<Visuals>().show();
  if (show == nullptr) return;
  show->particles.burst({.lifetime = lifetime,
                         .speed = speed,
                         .variation = 0.6,
                         .spread = maths::pi,
                         .gravity = gravity,
                         .drag = 2,
                         .start_size = size,
                         .end_size = size / 4,
                         .start_color = color,
                         .end_color = {color.r, color.g, color.b, 0},
                         .additive = additive},
                        {position}, count);
}

}  // namespace magnetar::visuals
