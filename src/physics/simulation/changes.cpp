// Brings Jolt's bodies up to date with what the game has done to their components.

#include <fmt/format.h>

#include <algorithm>

#include "magnetar/profile.hpp"
#include "maths/transform.hpp"
#include "physics/simulation/limits.hpp"
#include "physics/simulation/simulation.hpp"

namespace magnetar::physics {

// Those that are gone have the serial 0, so they give up their slots first.
void Simulation::apply_changes() {
  if (!noted_.empty()) {
    const ProfileScope scope("changes", "physics");
    for (auto& [serial, entity] : noted_) serial = world_.serial_of(entity);
    std::ranges::sort(noted_);
    noted_.erase(std::ranges::unique(noted_).begin(), noted_.end());
    for (const auto& [serial, entity] : noted_) refresh(entity);
    noted_.clear();
  }
  joints.apply_changes(bodies.finish_changes());
}

void Simulation::refresh(Entity entity) {
  const auto parts = BodyParts::of(world_, entity);
  Body* body = bodies.find(entity);
  // The sync pass reports a transform that is not finite.
  if (parts.is_empty() || !maths::is_finite(parts.placed)) {
    if (body != nullptr) remove(*body);
    return;
  }
  const auto plan = BodyPlan::from(parts, layers_, &models_);
  if (!plan) {
    world_.report_error(entity, plan.error(), "it has no body until that is put right");
    if (body != nullptr) remove(*body);
    return;
  }
  if (body == nullptr) body = bodies.claim(entity);
  if (body == nullptr) {
    return world_.report_error(
        entity, fmt::format("there is no room for more than {} bodies", settings_.max_bodies),
        "raise max_bodies under [physics] in magnetar.toml");
  }
  const bool is_new = body->jolt == nullptr || body->plan != *plan;
  if (is_new) {
    body->placed = parts.placed;
    rebuild(*body, *plan);
  } else if (body->placed != parts.placed) {
    move(*body, parts.placed);
  }
  tune(*body, parts, is_new);
}

// It keeps its touches, and the next step shows which of them still hold.
void Simulation::rebuild(Body& body, const BodyPlan& plan) {
  if (body.plan.is_trigger != plan.is_trigger) {
    wake_neighbours(body);
    contacts.part(body);
  }
  if (body.plan.is_character) characters.remove(body);
  body.plan = plan;
  bodies.build(body);
  if (plan.is_character) characters.build(body);
  wake_neighbours(body);
  if (!body.jolt->IsStatic()) return;
  contacts.part(body, true);
  bodies.wake_around(body);
}

void Simulation::remove(Body& body) {
  wake_neighbours(body);
  contacts.part(body);
  if (body.plan.is_character) characters.remove(body);
  bodies.remove(body);
}

void Simulation::move(Body& body, const Transform& placed) {
  const Transform before = std::exchange(body.placed, placed);
  if (before.position == placed.position &&
      (body.plan.is_character || before.rotation == placed.rotation)) {
    return;
  }
  const float reach = top_speed * static_cast<float>(world_.delta_time());
  if (body.plan.motion == BodyMotion::kinematic && !body.plan.is_character &&
      to_jolt(placed.position).IsClose(body.jolt->GetPosition(), reach * reach)) {
    body.is_heading = true;
    return bodies.wake(body);
  }
  bodies.teleport(body);
  if (body.plan.is_character) characters.teleport(body);
  wake_neighbours(body);
  if (body.jolt->IsStatic()) bodies.wake_around(body);
}

void Simulation::tune(Body& body, const BodyParts& parts, bool is_new) {
  JPH::Body& jolt = *body.jolt;
  const Collider plain;
  const Collider& surface = parts.collider != nullptr ? *parts.collider : plain;
  const auto friction = static_cast<float>(surface.friction);
  if (!is_new && jolt.GetFriction() != friction) {
    bodies.wake(body);
    wake_neighbours(body);
  }
  jolt.SetFriction(friction);
  jolt.SetRestitution(static_cast<float>(surface.bounciness));
  if (parts.character != nullptr) characters.tune(body, *parts.character);

  if (parts.rigid == nullptr) return body.rigid.reset();
  if (!is_new && body.rigid == *parts.rigid) return;
  const RigidBody& rigid = body.rigid.emplace(*parts.rigid);
  if (rigid.motion == BodyMotion::static_) return;
  bodies.wake(body);
  if (!body.plan.is_dynamic()) return;
  JPH::MotionProperties& motion = *jolt.GetMotionProperties();
  motion.SetLinearDamping(static_cast<float>(rigid.damping));
  motion.SetAngularDamping(static_cast<float>(rigid.angular_damping));
  motion.SetGravityFactor(static_cast<float>(rigid.gravity_scale));
  motion.SetLinearVelocityClamped(to_jolt(rigid.velocity));
  motion.SetAngularVelocityClamped(to_jolt(rigid.angular_velocity));
}

// A trigger holds nothing up. It is awake after any change, and so finds out for itself.
void Simulation::wake_neighbours(const Body& body) {
  const auto wake = [&](const Body& other) { bodies.wake(other); };
  contacts.each_collision_of(body, wake);
  if (!body.plan.is_trigger) contacts.each_overlap_of(body, wake);
  for (const Body::Partner& partner : body.partners) {
    if (const Body* other = bodies.find(partner.entity)) wake(*other);
  }
}

}  // namespace magnetar::physics
