#pragma once

#include "magnetar/node.hpp"

// These change only the RigidBody, so they work at once on an entity that was just spawned.
namespace magnetar::physics {

void add_force(const Context& context, Entity target, Vec3 force);
MAGNETAR_DECLARE(execution_node<add_force>(
                     "add_force", "Pushes a body's centre during the next step, in newtons.")
                     .inputs("target = self", "force")
                     .category("Physics")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::writes_self |
                              Effects::writes_world | Effects::may_fail));

void add_force_at(const Context& context, Entity target, Vec3 force, Vec3 point);
MAGNETAR_DECLARE(execution_node<add_force_at>(
                     "add_force_at", "Pushes a body at a point in the world during the next step.")
                     .inputs("target = self", "force", "point")
                     .category("Physics")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::writes_self |
                              Effects::writes_world | Effects::may_fail));

void add_torque(const Context& context, Entity target, Vec3 torque);
MAGNETAR_DECLARE(execution_node<add_torque>("add_torque",
                                            "Twists a body during the next step, in newton metres.")
                     .inputs("target = self", "torque")
                     .category("Physics")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::writes_self |
                              Effects::writes_world | Effects::may_fail));

void add_impulse(const Context& context, Entity target, Vec3 impulse);
MAGNETAR_DECLARE(
    execution_node<add_impulse>("add_impulse",
                                "Kicks a body's centre: its velocity at once gains impulse / mass.")
        .inputs("target = self", "impulse")
        .category("Physics")
        .effects(Effects::reads_self | Effects::reads_world | Effects::writes_self |
                 Effects::writes_world | Effects::may_fail));

void add_impulse_at(const Context& context, Entity target, Vec3 impulse, Vec3 point);
MAGNETAR_DECLARE(
    execution_node<add_impulse_at>("add_impulse_at",
                                   "Kicks a body at a point in the world, which may also spin it.")
        .inputs("target = self", "impulse", "point")
        .category("Physics")
        .effects(Effects::reads_self | Effects::reads_world | Effects::writes_self |
                 Effects::writes_world | Effects::may_fail));

void add_angular_impulse(const Context& context, Entity target, Vec3 impulse);
MAGNETAR_DECLARE(execution_node<add_angular_impulse>(
                     "add_angular_impulse", "Gives a body a sudden twist round the world's axes.")
                     .inputs("target = self", "impulse")
                     .category("Physics")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::writes_self |
                              Effects::writes_world | Effects::may_fail));

}  // namespace magnetar::physics
