#pragma once

#include <stdexcept>
#include <string>

#include "magnetar/prefab.hpp"
#include "magnetar/world.hpp"

namespace sample {

inline constexpr magnetar::Event<std::int64_t> on_alarm{"on_alarm"};
MAGNETAR_DECLARE(event_node(on_alarm, "").outputs("level"));

struct Gun {
  std::int64_t shots = 0;
  magnetar::Entity muzzle = magnetar::Entity::none;

  void begin(const magnetar::Context& context) const {
    context.world.print("loaded:" + std::string(context.world.name_of(muzzle)));
  }
  void end(const magnetar::Context& context) const {
    context.world.print("spent:" + std::to_string(shots));
  }
  void fire(const magnetar::Context& context, int level) {
    if (level < 0) throw std::invalid_argument("it jammed");
    shots += level;
    context.world.print("bang");
  }
};
MAGNETAR_DECLARE(component<Gun>("Gun", "")
                     .field<&Gun::shots>("shots")
                     .field<&Gun::muzzle>("muzzle")
                     .method(execution_node<&Gun::fire>("fire", "").inputs("level"))
                     .on<&Gun::begin>(magnetar::events::begin_play)
                     .on<&Gun::end>(magnetar::events::end_play)
                     .on<&Gun::fire>(on_alarm)
                     .overridable());

inline void define_turret(magnetar::Prefab& turret) {
  magnetar::Prefab muzzle = turret.child("barrel").child("muzzle");
  muzzle.add<magnetar::Transform>().position = {0, 0, -2};
  turret.add<Gun>() = {.shots = 10, .muzzle = muzzle.entity()};
}
MAGNETAR_DECLARE(prefab<define_turret>("Turret", ""));

}  // namespace sample
