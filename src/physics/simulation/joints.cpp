#include "physics/simulation/joints.hpp"

#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "maths/transform.hpp"
#include "physics/jolt/byte_stream.hpp"
#include "physics/simulation/joint_making.hpp"
#include "physics/simulation/limits.hpp"

namespace magnetar::physics {
namespace {

// In the order of `AnyConstraint`.
constexpr std::string_view kinds[] = {"FixedConstraint", "HingeConstraint", "DistanceConstraint"};

template <class Constraint>
constexpr std::size_t kind_of = AnyConstraint(Constraint()).index();

Body::Partner partner_in(const AnyConstraint& wish) {
  return std::visit([](const auto& any) { return Body::Partner{any.other, any.collides}; }, wish);
}

JPH::BodyID id_of(const Body* body) {
  return body == nullptr ? JPH::BodyID() : body->jolt->GetID();
}

}  // namespace

Joints::Joints(JPH::PhysicsSystem& system, Bodies& bodies, World& world)
    : system_(system), bodies_(bodies), world_(world) {}

// The serial is taken now, since the entity may be gone when this is looked at.
void Joints::note(Entity entity) { noted_.emplace_back(world_.serial_of(entity), entity); }

template <class Constraint>
void Joints::read(std::uint64_t serial, Entity entity) {
  const auto* wish = world_.get<Constraint>(entity);
  if constexpr (requires { wish->fault(); }) {
    if (wish != nullptr && !wish->fault().empty()) wish = nullptr;
  }
  const Key key(serial, kind_of<Constraint>);
  const auto found = all_.find(key);
  if (found == all_.end()) {
    if (wish == nullptr) return;
    all_.emplace(key, Joint{entity, *wish});
    return unjoined_.push_back(key);
  }
  Joint& joint = found->second;
  if (wish == nullptr) {
    unjoin(joint);
    all_.erase(found);
    return;
  }
  const Constraint& known = std::get<Constraint>(joint.wish);
  if (known == *wish) return;
  if (known.other != wish->other) joint.pose.reset();
  if (!differ_only_in_tuning(joint.wish, *wish)) unjoin(joint);
  joint.wish = *wish;
  joint.is_reported = false;
  if (joint.jolt == nullptr) return unjoined_.push_back(key);
  tune_joint(*joint.jolt, joint.wish);
  wake(joint);
}

void Joints::read_noted() {
  for (const auto& [serial, entity] : noted_) {
    read<FixedConstraint>(serial, entity);
    read<HingeConstraint>(serial, entity);
    read<DistanceConstraint>(serial, entity);
  }
  noted_.clear();
}

void Joints::apply_changes(bool have_bodies_changed) {
  read_noted();
  if (have_bodies_changed) {
    for (auto& [key, joint] : all_) {
      if (is_outdated(joint)) unjoin(joint);
      if (joint.jolt == nullptr) join(key, joint);
    }
  } else {
    for (const Key& key : unjoined_) join(key, all_.at(key));
  }
  unjoined_.clear();
}

bool Joints::is_outdated(const Joint& joint) const {
  return joint.own_id != id_of(bodies_.find(joint.entity)) ||
         joint.other_id != id_of(bodies_.find(partner_in(joint.wish).entity));
}

void Joints::join(Key key, Joint& joint) {
  const Body::Partner partner = partner_in(joint.wish);
  Body* own = bodies_.find(joint.entity);
  Body* other = bodies_.find(partner.entity);
  const bool lacks_other = partner.entity != Entity::none && other == nullptr;
  if (own == nullptr || own == other || lacks_other) {
    joint.pose.reset();
    // Destroying the other entity is the usual way to let go.
    if (lacks_other && !world_.is_valid(partner.entity)) return;
    if (std::exchange(joint.is_reported, true)) return;
    const std::string_view fault = partner.entity == joint.entity ? "'other' is the entity itself"
                                   : own == nullptr               ? "the entity has no body"
                                                                  : "'other' has no body";
    return world_.report_error(joint.entity, fmt::format("{}: {}", kinds[key.second], fault),
                               "join two entities that each have a RigidBody or a Collider, or "
                               "leave 'other' null to join one to the world");
  }
  if (!joint.pose) joint.pose = pose_between(*own, other);
  joint.jolt = make_joint(joint.wish, *joint.pose, *own, other);
  tune_joint(*joint.jolt, joint.wish);
  // Jolt would otherwise solve them in an order that depends on what came and went before.
  joint.jolt->SetConstraintPriority(
      static_cast<std::uint32_t>(key.first * std::size(kinds) + key.second));
  system_.AddConstraint(joint.jolt);
  joint.own_id = id_of(own);
  joint.other_id = id_of(other);
  joint.is_reported = false;
  if (other != nullptr) {
    bodies_.tie(*own, partner);
    bodies_.tie(*other, {joint.entity, partner.collides});
  }
  wake(joint);
}

// Jolt's bodies may be gone already, and removing a constraint does not look at them.
void Joints::unjoin(Joint& joint) {
  if (joint.jolt == nullptr) return;
  system_.RemoveConstraint(joint.jolt);
  joint.jolt = nullptr;
  const Body::Partner partner = partner_in(joint.wish);
  if (Body* own = bodies_.find(joint.entity)) bodies_.untie(*own, partner);
  if (Body* other = bodies_.find(partner.entity))
    bodies_.untie(*other, {joint.entity, partner.collides});
  wake(joint);
}

void Joints::wake(const Joint& joint) {
  for (const Entity entity : {joint.entity, partner_in(joint.wish).entity}) {
    if (const Body* body = bodies_.find(entity)) bodies_.wake(*body);
  }
}

double Joints::hinge_angle(Entity entity) const {
  const auto found = all_.find({world_.serial_of(entity), kind_of<HingeConstraint>});
  if (found == all_.end() || found->second.jolt == nullptr) return 0;
  return static_cast<const JPH::HingeConstraint&>(*found->second.jolt).GetCurrentAngle();
}

Array<JoinedPose> Joints::poses() const {
  Array<JoinedPose> poses;
  for (const auto& [key, joint] : all_) {
    if (!joint.pose || key.second == kind_of<DistanceConstraint>) continue;
    poses.push({joint.entity, kinds[key.second], joint.pose->position, joint.pose->rotation});
  }
  return poses;
}

void Joints::load(const Array<JoinedPose>& poses) {
  for (const Entity entity : world_.entities_with<FixedConstraint>()) note(entity);
  for (const Entity entity : world_.entities_with<HingeConstraint>()) note(entity);
  for (const Entity entity : world_.entities_with<DistanceConstraint>()) note(entity);
  read_noted();
  for (const JoinedPose& pose : poses) {
    const auto kind = std::ranges::find(kinds, pose.constraint.view()) - std::begin(kinds);
    const auto found = all_.find({world_.serial_of(pose.entity), static_cast<std::size_t>(kind)});
    if (found != all_.end() && is_within(pose.position, 4 * farthest) &&
        maths::is_finite({.rotation = pose.rotation})) {
      found->second.pose = pose;
    }
  }
}

void Joints::describe(ByteStream& stream) const {
  for (const auto& [key, joint] : all_) {
    if (joint.jolt == nullptr) continue;
    stream.Write(key.first);
    stream.Write(key.second);
    stream.Write(joint.other_id);
  }
}

void Joints::save(ByteStream& stream) const {
  for (const Joint& joint : all_ | std::views::values) {
    if (joint.jolt != nullptr) joint.jolt->SaveState(stream);
  }
}

// Jolt's state holds the motor too, about which the component has the last word.
void Joints::load(ByteStream& stream) {
  for (const Joint& joint : all_ | std::views::values) {
    if (joint.jolt == nullptr) continue;
    joint.jolt->RestoreState(stream);
    tune_joint(*joint.jolt, joint.wish);
  }
}

}  // namespace magnetar::physics
