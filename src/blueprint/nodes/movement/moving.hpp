#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

// Moving an entity by its Transform, with no regard for what is in the way.
namespace magnetar::nodes {

struct Velocity {
  Vec3 linear;
  Vec3 angular;

  void tick(const Context& context, double delta_time) const;
};
MAGNETAR_DECLARE(component<Velocity>(
                     "Velocity", "Moves and spins an entity on each tick, in its parent's space.")
                     .field<&Velocity::linear>("linear", "In metres a second.")
                     .field<&Velocity::angular>("angular", "Along the axis, in radians a second.")
                     .on<&Velocity::tick>(events::on_tick)
                     .tick_order(100));

bool step_towards(const Context& context, Vec3 destination, double speed, Entity target);
MAGNETAR_DECLARE(execution_node<step_towards>(
                     "step_towards",
                     "Moves one tick's way towards a point in the world, and never past it.")
                     .inputs("destination", "speed = 1", "target = self")
                     .outputs("arrived")
                     .category("Movement")
                     .effects(Effects::writes_world | Effects::may_fail));

enum class MoveExit : std::uint8_t { then, lost };
MoveExit move_to(const Context& context, Wait wait, Vec3 destination, double speed, Entity target);
MAGNETAR_DECLARE(flow_node<move_to>("move_to",
                                    "Moves to a point in the world, and waits until it is there. "
                                    "It is lost if the target is destroyed.")
                     .inputs("destination", "speed = 1", "target = self")
                     .exits("then", "lost")
                     .category("Movement")
                     .effects(Effects::writes_world | Effects::may_fail));

struct MoveTowards {
  Entity goal = Entity::none;
  double speed = 1;
  double stop_distance = 0;

  [[nodiscard]] const char* fault() const;
  void tick(const Context& context, double delta_time) const;
};
MAGNETAR_DECLARE(component<MoveTowards>("MoveTowards",
                                        "Chases another entity, for as long as that is valid.")
                     .field<&MoveTowards::goal>("goal", "What it chases.")
                     .field<&MoveTowards::speed>("speed", "In metres a second.")
                     .field<&MoveTowards::stop_distance>("stop_distance",
                                                         "It comes no nearer than this.")
                     .checked<&MoveTowards::fault>()
                     .on<&MoveTowards::tick>(events::on_tick)
                     .tick_order(100));

}  // namespace magnetar::nodes
