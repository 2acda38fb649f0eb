#include "physics/simulation/body_plan.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <fmt/format.h>

#include <algorithm>

#include "physics/jolt/filters.hpp"
#include "physics/simulation/limits.hpp"

namespace magnetar::physics {
namespace {

template <class Component>
const Component* sound(const World& world, Entity entity) {
  const auto* component = world.get<Component>(entity);
  return component != nullptr && component->fault().empty() ? component : nullptr;
}

Vec3 capsule_half_size(double radius, double height, JPH::Vec3Arg scale) {
  const float across = static_cast<float>(radius) * std::max(scale.GetX(), scale.GetZ());
  return {across, std::max(across, static_cast<float>(height / 2) * scale.GetY()), across};
}

Vec3 half_size_of(const Collider& collider, JPH::Vec3Arg scale) {
  switch (collider.shape) {
    case ColliderShape::box: return from_jolt(to_jolt(collider.size) * scale / 2);
    case ColliderShape::capsule: return capsule_half_size(collider.radius, collider.height, scale);
    case ColliderShape::sphere: break;
  }
  return from_jolt(JPH::Vec3::sReplicate(static_cast<float>(collider.radius) * scale.ReduceMax()));
}

JPH::EAllowedDOFs freedoms_of(const RigidBody& rigid) {
  using enum JPH::EAllowedDOFs;
  const auto unless = [](bool is_locked, JPH::EAllowedDOFs axis) {
    return is_locked ? None : axis;
  };
  return unless(rigid.lock_x, TranslationX) | unless(rigid.lock_y, TranslationY) |
         unless(rigid.lock_z, TranslationZ) | unless(rigid.lock_rotation_x, RotationX) |
         unless(rigid.lock_rotation_y, RotationY) | unless(rigid.lock_rotation_z, RotationZ);
}

// Calls `use` with the type of Jolt's shape, and then the arguments that make it.
template <class Use>
auto with_shape(const BodyPlan& plan, float inset, Use use) {
  const Vec3 half = plan.half_size;
  if (plan.shape == ColliderShape::box) {
    // Jolt rounds a box's edges, by default too much for a small one.
    const float rounding = std::min(JPH::cDefaultConvexRadius, to_jolt(half).ReduceMin() / 4);
    return use(std::type_identity<JPH::BoxShape>(), to_jolt(half), rounding);
  }
  if (half.y <= half.x) return use(std::type_identity<JPH::SphereShape>(), half.x - inset);
  return use(std::type_identity<JPH::CapsuleShape>(), half.y - half.x, half.x - inset);
}

}  // namespace

BodyParts BodyParts::of(const World& world, Entity entity) {
  return {sound<Collider>(world, entity), sound<RigidBody>(world, entity),
          sound<CharacterController>(world, entity), world.world_transform(entity)};
}

std::expected<BodyPlan, std::string> BodyPlan::from(const BodyParts& parts, const Layers& layers) {
  const auto& [collider, rigid, character, placed] = parts;
  if (character != nullptr && (collider != nullptr || rigid != nullptr))
    return std::unexpected("a CharacterController cannot also have a Collider or a RigidBody");
  if (!is_within(placed.position, farthest))
    return std::unexpected("a body must be within 1e9 metres of the origin");

  BodyPlan plan{.scale = placed.scale};
  if (rigid != nullptr) plan.motion = rigid->motion;
  if (plan.is_dynamic()) {
    plan.mass = static_cast<float>(rigid->mass);
    plan.freedoms = freedoms_of(*rigid);
    plan.is_continuous = rigid->is_continuous;
    plan.can_sleep = rigid->can_sleep;
  }
  if (collider == nullptr && character == nullptr) return plan;

  const JPH::Vec3 stretch = to_jolt(placed.scale).Abs();
  plan.has_shape = true;
  if (collider != nullptr) {
    plan.shape = collider->shape;
    plan.half_size = half_size_of(*collider, stretch);
    plan.centre = from_jolt(to_jolt(collider->offset) * to_jolt(placed.scale));
    plan.is_trigger = collider->is_trigger;
  } else {
    plan.motion = BodyMotion::kinematic;
    plan.shape = ColliderShape::capsule;
    plan.half_size = capsule_half_size(character->radius, character->height, stretch);
    plan.centre = {0, plan.half_size.y, 0};
    plan.is_character = true;
  }
  const JPH::Vec3 half = to_jolt(plan.half_size);
  if (stretch.ReduceMin() == 0 || half.ReduceMin() < smallest_size / 2 ||
      half.ReduceMax() > largest_size || !is_within(plan.centre, largest_size)) {
    return std::unexpected(fmt::format(
        "at a scale of [{}, {}, {}], its shape is not from 0.001 to 100000 metres across",
        placed.scale.x, placed.scale.y, placed.scale.z));
  }
  return layers.number_of((collider != nullptr ? collider->layer : character->layer).view())
      .transform([&](std::uint8_t number) {
        plan.layer = number;
        return plan;
      });
}

JPH::Ref<JPH::Shape> BodyPlan::make_shape(float inset) const {
  JPH::Ref<JPH::Shape> centred =
      with_shape(*this, inset, []<class Shape>(std::type_identity<Shape>, auto... arguments) {
        return JPH::Ref<JPH::Shape>(new Shape(arguments...));
      });
  if (centre == Vec3()) return centred;
  return new JPH::RotatedTranslatedShape(to_jolt(centre), JPH::Quat::sIdentity(), centred);
}

JPH::MassProperties BodyPlan::mass_properties() const {
  JPH::MassProperties properties =
      with_shape(*this, 0, []<class Shape>(std::type_identity<Shape>, auto... arguments) {
        return Shape(arguments...).GetMassProperties();
      });
  properties.ScaleToMass(mass);
  return properties;
}

JPH::BodyCreationSettings BodyPlan::settings(const Transform& placed) const {
  // Only a sensor that can be awake finds the sleeping bodies over which it is put.
  const JPH::EMotionType type = is_dynamic() ? JPH::EMotionType::Dynamic
                                : motion == BodyMotion::kinematic || is_trigger
                                    ? JPH::EMotionType::Kinematic
                                    : JPH::EMotionType::Static;
  const auto object_layer = static_cast<JPH::ObjectLayer>(
      layer | (type == JPH::EMotionType::Static ? 0 : movable_flag) |
      (is_trigger ? trigger_flag : 0) | (has_shape ? 0 : shapeless_flag));
  JPH::BodyCreationSettings made(make_shape(), to_jolt(placed.position),
                                 is_character ? JPH::Quat::sIdentity() : to_jolt(placed.rotation),
                                 type, object_layer);
  made.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
  made.mMassPropertiesOverride = mass_properties();
  made.mAllowedDOFs = freedoms;
  made.mIsSensor = is_trigger;
  made.mCollideKinematicVsNonDynamic = is_character;
  made.mAllowSleeping = can_sleep;
  made.mMotionQuality =
      is_continuous && has_shape ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
  made.mMaxLinearVelocity = top_speed;
  made.mMaxAngularVelocity = top_spin;
  return made;
}

}  // namespace magnetar::physics
