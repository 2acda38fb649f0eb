#pragma once

#include "magnetar/node.hpp"

// Turning an entity's -Z towards something, with its Y as near to up as it can be.
namespace magnetar::nodes {

bool turn_towards(const Context& context, Vec3 point, double turn_speed, bool upright,
                  Entity target);
MAGNETAR_DECLARE(
    execution_node<turn_towards>("turn_towards",
                                 "Has it look at a point in the world: at once, or by one tick's "
                                 "worth of a turn_speed above 0. Upright, it turns only round Y.")
        .inputs("point", "turn_speed", "upright", "target = self")
        .outputs("facing")
        .category("Movement")
        .effects(Effects::writes_world | Effects::may_fail));

struct LookAt {
  Entity goal = Entity::none;
  double turn_speed = 0;
  bool upright = false;

  [[nodiscard]] const char* fault() const;
  void tick(const Context& context, double delta_time) const;
};
MAGNETAR_DECLARE(component<LookAt>("LookAt",
                                   "Keeps looking at another entity, for as long as that is valid.")
                     .field<&LookAt::goal>("goal", "What it looks at.")
                     .field<&LookAt::turn_speed>("turn_speed",
                                                 "In radians a second. With 0, it turns at once.")
                     .field<&LookAt::upright>("upright", "Whether it turns only round Y.")
                     .checked<&LookAt::fault>()
                     .on<&LookAt::tick>(events::on_tick)
                     .tick_order(200));

struct FollowCamera {
  Entity goal = Entity::none;
  Vec3 offset{0, 5, 10};
  double half_life = 0.1;
  bool turns_with_goal = false;
  bool looks_at_goal = true;
  Vec3 look_offset;

  [[nodiscard]] const char* fault() const;
  void begin(const Context& context) const;
  void tick(const Context& context, double delta_time) const;
};
MAGNETAR_DECLARE(
    component<FollowCamera>("FollowCamera",
                            "Trails another entity. It starts in place, and then moves smoothly.")
        .field<&FollowCamera::goal>("goal", "What it follows.")
        .field<&FollowCamera::offset>("offset", "Where it stays, from there.")
        .field<&FollowCamera::half_life>("half_life",
                                         "The seconds in which it closes half the gap.")
        .field<&FollowCamera::turns_with_goal>("turns_with_goal",
                                               "Whether both offsets turn as the goal does.")
        .field<&FollowCamera::looks_at_goal>("looks_at_goal", "If not, it keeps its rotation.")
        .field<&FollowCamera::look_offset>("look_offset", "Where it looks, from the goal.")
        .checked<&FollowCamera::fault>()
        .on<&FollowCamera::begin>(events::begin_play)
        .on<&FollowCamera::tick>(events::on_tick)
        .tick_order(300));

}  // namespace magnetar::nodes
