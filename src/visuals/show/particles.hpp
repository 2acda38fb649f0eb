#pragma once

#include <cstdint>
#include <vector>

#include "visuals/particle_emitter.hpp"
#include "visuals/show/history.hpp"
#include "visuals/show/looks.hpp"
#include "visuals/state/pools.hpp"

namespace magnetar::visuals {

// All of a game's particles. Each has its own copy of what it needs, and so outlives its emitter.
// They move in ticks and not in frames, since a screenshot follows many ticks with no frame.
class Particles {
 public:
  static constexpr std::size_t most = 50'000;

  explicit Particles(const Pools& pools) : pools_(pools) {}

  void clear();
  // Has the emitter leave none on its way to where it is next.
  void break_trail(Entity entity);
  // The emitter must have no fault.
  void burst(const ParticleEmitter& emitter, const Transform& place, std::int64_t count);
  void tick();
  // With `have_moved`, from where they were a tick ago.
  void publish(Looks& looks, bool have_moved, frame::Frame& frame) const;

 private:
  struct Particle {
    frame::Moving<Vec3> position;
    Vec3 velocity;
    Vec3 pull;      // what a tick adds to the velocity
    float damping;  // and the share of that which it leaves
    float age;      // from 0 to 1
    float aging;    // in a tick
    float start_size;
    float end_size;
    Color start_color;
    Color end_color;
    Asset<"texture"> texture;
    bool is_additive;
  };
  struct Stream {
    Vec3 position;
    double owed = 0;  // the part of a particle that is left over
    bool is_broken = false;
  };

  void advance();
  void stream(Entity entity, const ParticleEmitter& emitter);
  // Evenly over the last `span` of a tick, in which the emitter came `from` there.
  void emit(const ParticleEmitter& emitter, const Transform& place, Vec3 from, double span,
            std::size_t count);

  const Pools& pools_;
  std::vector<Particle> particles_;
  History<Stream> streams_;
  std::uint64_t random_state_ = 0;
};

}  // namespace magnetar::visuals
