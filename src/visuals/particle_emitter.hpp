#pragma once

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"
#include "visuals/checked_when_written.hpp"

namespace magnetar::visuals {

struct ParticleEmitter : CheckedWhenWritten {
  bool emitting = true;
  double rate = 20;
  std::int64_t start_burst = 0;
  double lifetime = 1;
  double speed = 2;
  double variation = 0.3;
  Vec3 direction{0, 1, 0};
  double spread = 0.4;
  double radius = 0;
  Vec3 gravity;
  double drag = 0;
  double start_size = 0.25;
  double end_size = 0.1;
  Color start_color{1, 1, 1, 1};
  Color end_color{1, 1, 1, 0};
  Asset<"texture"> texture;
  bool additive = true;

  void begin(const Context& context);
  void burst(const Context& context, std::int64_t count) const;
  void burst_at(const Context& context, Vec3 position, std::int64_t count) const;
  [[nodiscard]] std::string_view fault() const;
};

MAGNETAR_DECLARE(
    component<ParticleEmitter>("ParticleEmitter",
                               "Gives off sparks, smoke and the like, which are only for show.")
        .field<&ParticleEmitter::emitting>("emitting", "Whether it gives them off steadily.")
        .field<&ParticleEmitter::rate>("rate", "How many a second it then does.")
        .field<&ParticleEmitter::start_burst>("start_burst", "How many at once, when it begins.")
        .field<&ParticleEmitter::lifetime>("lifetime", "The seconds that each lasts.")
        .field<&ParticleEmitter::speed>("speed", "At which each sets off, in metres a second.")
        .field<&ParticleEmitter::variation>(
            "variation", "From 0 to 1: by what share each one's lifetime and speed may be less.")
        .range(0, 1)
        .field<&ParticleEmitter::direction>("direction",
                                            "Where they go, before its entity is turned.")
        .field<&ParticleEmitter::spread>("spread",
                                         "The angle by which they may stray. Pi is any way.")
        .range(0, 3.14)
        .angle()
        .field<&ParticleEmitter::radius>("radius", "Of the ball in which they appear.")
        .field<&ParticleEmitter::gravity>("gravity", "How they accelerate, in the world.")
        .field<&ParticleEmitter::drag>("drag",
                                       "How fast they slow. At 2, to a seventh in a second.")
        .field<&ParticleEmitter::start_size>("start_size", "In metres, from side to side.")
        .category("Look")
        .field<&ParticleEmitter::end_size>("end_size")
        .category("Look")
        .field<&ParticleEmitter::start_color>("start_color")
        .category("Look")
        .field<&ParticleEmitter::end_color>("end_color")
        .category("Look")
        .field<&ParticleEmitter::texture>("texture", "With none, each is a soft disc.")
        .category("Look")
        .field<&ParticleEmitter::additive>("additive",
                                           "Whether they glow like fire, or cover like smoke.")
        .category("Look")
        .method(execution_node<&ParticleEmitter::burst>("burst",
                                                        "Gives off many particles at once.")
                    .inputs("count = 30")
                    .category("Particles")
                    .effects(Effects::reads_self | Effects::reads_world | Effects::outside |
                             Effects::may_fail))
        .method(execution_node<&ParticleEmitter::burst_at>(
                    "burst_at", "Gives off many particles at once, at any place in the world.")
                    .inputs("position", "count = 30")
                    .category("Particles")
                    .effects(Effects::reads_self | Effects::reads_world | Effects::outside |
                             Effects::may_fail))
        .on<&ParticleEmitter::begin>(events::begin_play)
        .checked<&ParticleEmitter::fault>()
        .synced<&ParticleEmitter::ignore, &ParticleEmitter::ignore>());

void burst_particles(const Context& context, Vec3 position, std::int64_t count, Color color,
                     double size, double speed, double lifetime, Vec3 gravity, bool additive);
MAGNETAR_DECLARE(execution_node<burst_particles>(
                     "burst_particles",
                     "Throws particles every way from a place, with no emitter. They slow, shrink "
                     "and fade.")
                     .inputs("position", "count = 30", "color = [1, 0.6, 0.2, 1]", "size = 0.25",
                             "speed = 5", "lifetime = 0.6", "gravity", "additive = true")
                     .category("Particles")
                     .effects(Effects::outside | Effects::may_fail));

}  // namespace magnetar::visuals
