#include "physics/forces.hpp"

#include "physics/simulation/body_plan.hpp"

#include <Jolt/Physics/Body/MotionProperties.h>
#include <fmt/format.h>

#include <optional>
#include <stdexcept>

#include "physics/physics.hpp"
#include "physics/simulation/limits.hpp"
#include "physics/simulation/simulation.hpp"

namespace magnetar::physics {
namespace {

JPH::Vec3 checked(JPH::Vec3Arg value, std::string_view name) {
  if (!is_within(from_jolt(value), largest_force))
    throw std::invalid_argument(fmt::format("each part of the {} must be within 1e12 of 0", name));
  return value;
}

// A dynamic body, as its components have it now.
class Pushed {
 public:
  // Nothing for any other kind of body, so that a blast may push all that it reaches.
  static std::optional<Pushed> find(World& world, Entity target) {
    if (world.serial_of(target) == 0) throw std::invalid_argument("the target is not valid");
    const auto* rigid = world.get<RigidBody>(target);
    if (rigid == nullptr && world.get<Collider>(target) == nullptr &&
        world.get<CharacterController>(target) == nullptr) {
      throw std::invalid_argument("the target has no RigidBody");
    }
    if (rigid == nullptr || rigid->motion != BodyMotion::dynamic) return std::nullopt;
    if (const std::string_view fault = rigid->fault(); !fault.empty())
      throw std::invalid_argument(fmt::format("RigidBody: {}", fault));
    const auto parts = BodyParts::of(world, target);
    auto& physics = world.require<Physics>();
    const auto plan = BodyPlan::from(parts, physics.layers(), &physics.simulate().models());
    if (!plan) throw std::invalid_argument(plan.error());
    return Pushed(*world.change<RigidBody>(target), *plan, parts.placed);
  }

  [[nodiscard]] JPH::Vec3 moment_of(JPH::Vec3Arg push, Vec3 point) const {
    if (!is_within(point, farthest))
      throw std::invalid_argument("the point must be within 1e9 metres of the origin");
    const JPH::Vec3 centre =
        to_jolt(placed_.position) + to_jolt(placed_.rotation) * to_jolt(plan_.centre);
    return (to_jolt(point) - centre).Cross(push);
  }

  void push(JPH::Vec3Arg force, JPH::Vec3Arg torque) const {
    const JPH::Vec3 total_torque = checked(to_jolt(rigid_.torque) + torque, "total torque");
    rigid_.force = from_jolt(checked(to_jolt(rigid_.force) + force, "total force"));
    rigid_.torque = from_jolt(total_torque);
  }

  void kick(JPH::Vec3Arg impulse, JPH::Vec3Arg twist) const {
    JPH::MotionProperties motion;
    motion.SetMassProperties(plan_.freedoms, plan_.mass_properties());
    motion.SetMaxLinearVelocity(top_speed);
    motion.SetMaxAngularVelocity(top_spin);
    motion.SetLinearVelocityClamped(to_jolt(rigid_.velocity) + impulse / plan_.mass);
    motion.SetAngularVelocityClamped(
        to_jolt(rigid_.angular_velocity) +
        motion.MultiplyWorldSpaceInverseInertiaByVector(to_jolt(placed_.rotation),
                                                        checked(twist, "angular impulse")));
    rigid_.velocity = from_jolt(motion.GetLinearVelocity());
    rigid_.angular_velocity = from_jolt(motion.GetAngularVelocity());
  }

 private:
  Pushed(RigidBody& rigid, const BodyPlan& plan, const Transform& placed)
      : rigid_(rigid), plan_(plan), placed_(placed) {}

  RigidBody& rigid_;
  BodyPlan plan_;
  Transform placed_;
};

}  // namespace

void add_force(const Context& context, Entity target, Vec3 force) {
  const JPH::Vec3 push = checked(to_jolt(force), "force");
  if (const auto body = Pushed::find(context.world, target)) body->push(push, JPH::Vec3::sZero());
}

void add_force_at(const Context& context, Entity target, Vec3 force, Vec3 point) {
  const JPH::Vec3 push = checked(to_jolt(force), "force");
  if (const auto body = Pushed::find(context.world, target))
    body->push(push, body->moment_of(push, point));
}

void add_torque(const Context& context, Entity target, Vec3 torque) {
  const JPH::Vec3 twist = checked(to_jolt(torque), "torque");
  if (const auto body = Pushed::find(context.world, target)) body->push(JPH::Vec3::sZero(), twist);
}

void add_impulse(const Context& context, Entity target, Vec3 impulse) {
  const JPH::Vec3 push = checked(to_jolt(impulse), "impulse");
  if (const auto body = Pushed::find(context.world, target)) body->kick(push, JPH::Vec3::sZero());
}

void add_impulse_at(const Context& context, Entity target, Vec3 impulse, Vec3 point) {
  const JPH::Vec3 push = checked(to_jolt(impulse), "impulse");
  if (const auto body = Pushed::find(context.world, target))
    body->kick(push, body->moment_of(push, point));
}

void add_angular_impulse(const Context& context, Entity target, Vec3 impulse) {
  const JPH::Vec3 twist = checked(to_jolt(impulse), "impulse");
  if (const auto body = Pushed::find(context.world, target)) body->kick(JPH::Vec3::sZero(), twist);
}

}  // namespace magnetar::physics
