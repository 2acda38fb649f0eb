#include "physics/simulation/simulation.hpp"

#include <fmt/format.h>

#include "magnetar/profile.hpp"

namespace magnetar::physics {
namespace {

// A step reserves room for every contact that there could be. Pages that it never uses cost
// nothing.
JPH::uint step_memory(const PhysicsSettings& settings) {
  return static_cast<JPH::uint>((4 << 20) + settings.max_contacts * 1024 +
                                settings.max_bodies * 128);
}

// Jolt's own way takes an arc cosine, which makes a spin out of rounding.
JPH::Vec3 turn_between(JPH::QuatArg from, JPH::QuatArg to) {
  const JPH::Quat turn = (to * from.Conjugated()).EnsureWPositive();
  const float sine = turn.GetXYZ().Length();
  if (sine < 1e-6F) return JPH::Vec3::sZero();
  return turn.GetXYZ() * (2 * JPH::ATan2(sine, turn.GetW()) / sine);
}

}  // namespace

Simulation::Simulation(World& world, const PhysicsSettings& settings, const Layers& layers,
                       JPH::JobSystem& jobs)
    : bodies(system, world, static_cast<std::size_t>(settings.max_bodies)),
      contacts(bodies, world, static_cast<std::size_t>(settings.max_contacts)),
      characters(system, bodies, contacts, layers),
      joints(system, bodies, world),
      world_(world),
      settings_(settings),
      layers_(layers),
      jobs_(jobs),
      rules_(layers),
      memory_(step_memory(settings)) {
  // Jolt sizes its broad phase by the first, and that needs room for bodies that come and go.
  system.Init(static_cast<JPH::uint>(2 * settings.max_bodies + 2048), 0,
              static_cast<JPH::uint>(settings.max_body_pairs),
              static_cast<JPH::uint>(settings.max_contacts), rules_, rules_, rules_);
  system.SetGravity(to_jolt(settings.gravity));
  system.SetContactListener(&contacts);
}

bool Simulation::is_busy() const {
  return !bodies.awake().empty() || contacts.owes_events() || characters.is_busy();
}

void Simulation::tick() {
  const auto seconds = static_cast<float>(world_.delta_time());
  for (const JPH::BodyID& id : bodies.awake()) drive(bodies[id.GetIndex()], seconds);
  moved_.clear();
  characters.step(world_, seconds, memory_, moved_);
  if (!bodies.awake().empty()) step();
  contacts.send_events();
}

void Simulation::drive(Body& body, float seconds) {
  JPH::Body& jolt = *body.jolt;
  if (body.plan.is_dynamic()) {
    if (body.rigid->force != Vec3()) jolt.AddForce(to_jolt(body.rigid->force));
    if (body.rigid->torque != Vec3()) jolt.AddTorque(to_jolt(body.rigid->torque));
    return;
  }
  JPH::Vec3 velocity = JPH::Vec3::sZero();
  JPH::Vec3 spin = JPH::Vec3::sZero();
  if (body.rigid && body.rigid->motion == BodyMotion::kinematic) {
    velocity = to_jolt(body.rigid->velocity);
    spin = to_jolt(body.rigid->angular_velocity);
  }
  if (body.is_heading) {
    const JPH::Quat rotation = to_jolt(body.placed.rotation);
    const JPH::Vec3 centre = to_jolt(body.placed.position) + rotation * to_jolt(body.plan.centre);
    velocity += (centre - jolt.GetCenterOfMassPosition()) / seconds;
    spin += turn_between(jolt.GetRotation(), rotation) / seconds;
  }
  jolt.SetLinearVelocityClamped(velocity);
  jolt.SetAngularVelocityClamped(spin);
}

void Simulation::step() {
  were_awake_.clear();
  for (const JPH::BodyID& id : bodies.awake()) were_awake_.push_back(id.GetIndex());
  contacts.begin_step();
  JPH::EPhysicsUpdateError errors{};
  {
    const ProfileScope scope("step", "physics");
    errors = system.Update(static_cast<float>(world_.delta_time()), 1, &memory_, &jobs_);
    bodies.note_step();
  }
  if (!contacts.end_step(were_awake_)) errors |= JPH::EPhysicsUpdateError::ContactConstraintsFull;
  report(errors);

  const ProfileScope scope("write back", "physics");
  stepped_.clear();
  for (const JPH::BodyID& id : bodies.awake()) stepped_.push_back(id.GetIndex());
  for (const Slot slot : were_awake_) {
    if (!bodies[slot].jolt->IsActive()) stepped_.push_back(slot);
  }
  for (const Slot slot : stepped_) settle(bodies[slot]);
  write_back();
}

void Simulation::settle(Body& body) {
  const Vec3 velocity = from_jolt(body.jolt->GetLinearVelocity());
  const Vec3 spin = from_jolt(body.jolt->GetAngularVelocity());
  if (body.plan.is_dynamic()) {
    RigidBody& rigid = *world_.change<RigidBody>(body.entity);
    const bool was_still = rigid.velocity == Vec3();
    rigid.velocity = body.rigid->velocity = velocity;
    rigid.angular_velocity = body.rigid->angular_velocity = spin;
    rigid.force = rigid.torque = body.rigid->force = body.rigid->torque = {};
    moved_.push_back(body.slot);
    if (!body.plan.is_trigger || !body.plan.can_sleep || !was_still) return;
  } else if (body.rigid && body.rigid->motion == BodyMotion::kinematic &&
             (body.rigid->velocity != Vec3() || body.rigid->angular_velocity != Vec3())) {
    moved_.push_back(body.slot);
  } else if (body.is_heading) {
    // A turn too fast for its velocity is made all the same.
    bodies.teleport(body);
  }
  body.is_heading = false;
  // Jolt never lets a sensor sleep, and would stop a slow kinematic body.
  if (velocity == Vec3() && spin == Vec3()) bodies.put_to_sleep(body);
}

// Pairs and contacts share Jolt's cache, so when that is full, either setting makes room.
void Simulation::report(JPH::EPhysicsUpdateError errors) {
  if (errors == JPH::EPhysicsUpdateError::None) return;
  const bool is_for_contacts =
      (errors & JPH::EPhysicsUpdateError::ContactConstraintsFull) != JPH::EPhysicsUpdateError::None;
  world_.report_error(
      Entity::none,
      is_for_contacts
          ? fmt::format("physics has no room for more than {} contacts, so some were missed",
                        settings_.max_contacts)
          : "physics has no room for all the bodies that are close, so some contacts were missed",
      fmt::format("raise {} under [physics] in magnetar.toml",
                  is_for_contacts ? "max_contacts" : "max_body_pairs and max_contacts"));
}

}  // namespace magnetar::physics
