#include "visuals/show/particles.hpp"

#include "magnetar/detail/arithmetic.hpp"
#include "maths/random_stream.hpp"
#include "maths/transform.hpp"
#include "visuals/publish.hpp"
#include "visuals/state/ranges.hpp"

namespace magnetar::visuals {
namespace {

using maths::Rotation;
using maths::Vec4d;
using maths::widen;

// Evenly, among the directions whose Z is at least that.
Vec4d random_direction(maths::RandomStream& random, double least_z) {
  const double z = 1 - random.fraction() * (1 - least_z);
  const double aside = std::sqrt(std::max(1 - z * z, 0.0));
  const double angle = random.fraction() * maths::tau;
  return {aside * maths::cos(angle), aside * maths::sin(angle), z};
}

float between(float from, float to, float share) { return from + (to - from) * share; }

}  // namespace

void Particles::clear() {
  particles_.clear();
  streams_.clear();
  random_state_ = 0;
}

void Particles::break_trail(Entity entity) {
  if (Stream* stream = streams_.now(entity)) stream->is_broken = true;
}

void Particles::burst(const ParticleEmitter& emitter, const Transform& place, std::int64_t count) {
  if (maths::is_finite(place))
    emit(emitter, place, place.position, 0, static_cast<std::size_t>(count));
}

void Particles::tick() {
  advance();
  streams_.next_turn();
  pools_.emitters.for_each([&](Entity entity, const ParticleEmitter& emitter) {
    if (emitter.emitting && emitter.rate > 0 && emitter.fault().empty()) stream(entity, emitter);
  });
}

void Particles::advance() {
  const auto half_tick = static_cast<float>(pools_.world.delta_time() / 2);
  for (Particle& particle : particles_) {
    particle.position.before = particle.position.now;
    for (float Vec3::* const axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      const float before = particle.velocity.*axis;
      particle.velocity.*axis = before * particle.damping + particle.pull.*axis;
      particle.position.now.*axis += (before + particle.velocity.*axis) * half_tick;
    }
    particle.age += particle.aging;
  }
  std::erase_if(particles_, [](const Particle& particle) { return particle.age >= 1; });
}

void Particles::stream(Entity entity, const ParticleEmitter& emitter) {
  const Transform place = pools_.world.world_transform(entity);
  if (!maths::is_finite(place) || !is_shown(pools_.world, entity)) return;
  const Stream* last = streams_.before(entity);
  const double due = (last != nullptr ? last->owed : 0) + emitter.rate * pools_.world.delta_time();
  // Sums of sixtieths fall just short of whole numbers.
  const double count = std::floor(due + 1e-9);
  emit(emitter, place, last != nullptr && !last->is_broken ? last->position : place.position, 1.0,
       static_cast<std::size_t>(std::min(count, double{most})));
  streams_.add(entity) = {place.position, due - count};
}

void Particles::emit(const ParticleEmitter& emitter, const Transform& place, Vec3 from, double span,
                     std::size_t count) {
  count = std::min(count, most - particles_.size());
  if (count == 0) return;
  const double tick = pools_.world.delta_time();
  const Rotation aim =
      Rotation(place.rotation) * Rotation::between(maths::z_axis, widen(emitter.direction));
  const double least_z = emitter.direction == Vec3() ? -1 : maths::cos(emitter.spread);
  const auto damping = static_cast<float>(maths::exp(-emitter.drag * tick));
  maths::RandomStream random(random_state_);
  const auto varied = [&](double value) {
    return value * (1 - emitter.variation * random.fraction());
  };
  for (std::size_t i = 0; i < count; ++i) {
    const double ticks_old = span * static_cast<double>(count - 1 - i) / static_cast<double>(count);
    const double ticks = varied(emitter.lifetime) / tick;
    if (ticks <= ticks_old) continue;
    const Vec4d heading = aim * random_direction(random, least_z);
    const Vec4d velocity = heading * varied(emitter.speed);
    Vec4d origin = widen(place.position) + (widen(from) - widen(place.position)) * ticks_old;
    if (emitter.radius > 0) {
      const double distance = emitter.radius * maths::cbrt(random.fraction());
      origin = origin + random_direction(random, -1) * distance;
    }
    particles_.push_back(
        {.position = {origin.vec3(), (origin + velocity * (ticks_old * tick)).vec3()},
         .velocity = velocity.vec3(),
         .pull = (widen(emitter.gravity) * tick).vec3(),
         .damping = damping,
         .age = static_cast<float>(ticks_old / ticks),
         .aging = static_cast<float>(1 / std::max(ticks, 1.0)),
         .start_size = static_cast<float>(emitter.start_size),
         .end_size = static_cast<float>(emitter.end_size),
         .start_color = clamped(emitter.start_color),
         .end_color = clamped(emitter.end_color),
         .texture = emitter.texture,
         .is_additive = emitter.additive});
  }
}

void Particles::publish(Looks& looks, bool have_moved, frame::Frame& frame) const {
  AssetId last_texture = AssetId::none;
  std::uint32_t number = frame::none;
  for (const Particle& particle : particles_) {
    if (std::exchange(last_texture, particle.texture.id) != particle.texture.id)
      number = looks.number_of(particle.texture);
    const auto aged = [&](float Color::* channel) {
      return between(particle.start_color.*channel, particle.end_color.*channel, particle.age);
    };
    const auto& [before, now] = particle.position;
    frame.particles.push_back(
        {.position = {have_moved ? before : now, now},
         .color = {aged(&Color::r), aged(&Color::g), aged(&Color::b), aged(&Color::a)},
         .size = between(particle.start_size, particle.end_size, particle.age),
         .texture = number,
         .is_additive = particle.is_additive});
  }
}

}  // namespace magnetar::visuals
