#include "physics/simulation/body_plan.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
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
    default: break;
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

// A model's shape may be flat, and may lie far from its origin.
bool has_proper_size(const BodyPlan& plan) {
  const JPH::Vec3 half = to_jolt(plan.half_size);
  const float least_stretch = to_jolt(plan.scale).Abs().ReduceMin();
  const bool is_large_enough = plan.model.jolt == nullptr
                                   ? least_stretch > 0 && half.ReduceMin() >= smallest_size / 2
                                   : least_stretch > 1e-6F && half.ReduceMax() >= smallest_size / 2;
  return is_large_enough && half.ReduceMax() <= largest_size &&
         is_within(plan.centre, largest_size);
}

std::expected<void, std::string> take_shape(BodyPlan& plan, const Collider& collider,
                                            ModelShapes* models) {
  const JPH::Vec3 scale = to_jolt(plan.scale);
  plan.shape = collider.shape;
  plan.centre = plan.offset = from_jolt(to_jolt(collider.offset) * scale);
  plan.is_trigger = collider.is_trigger;
  if (!collider.has_model_shape()) {
    plan.half_size = half_size_of(collider, scale.Abs());
    return {};
  }
  if (collider.shape == ColliderShape::mesh && plan.is_dynamic())
    return std::unexpected("a Dynamic body cannot have a Mesh collider, but can have a ConvexHull");
  return models->find(collider).transform([&](const ModelShape& model) {
    plan.model = model;
    plan.half_size = from_jolt(model.jolt->GetLocalBounds().GetExtent() * scale.Abs());
    plan.centre = from_jolt(to_jolt(plan.offset) + model.jolt->GetCenterOfMass() * scale);
  });
}

JPH::RefConst<JPH::Shape> unmoved_shape(const BodyPlan& plan, float inset) {
  if (plan.model.jolt != nullptr) {
    if (plan.scale == Vec3{1, 1, 1}) return plan.model.jolt;
    return new JPH::ScaledShape(plan.model.jolt, to_jolt(plan.scale));
  }
  return with_shape(plan, inset, []<class Shape>(std::type_identity<Shape>, auto... arguments) {
    return JPH::RefConst<JPH::Shape>(new Shape(arguments...));
  });
}

// Triangles and flat hulls have no inside, so they are weighed as the box round them.
JPH::MassProperties weigh_model(const BodyPlan& plan) {
  const JPH::Vec3 size = to_jolt(plan.half_size) * 2;
  const float thinnest = size.ReduceMax() / 1000;
  JPH::MassProperties properties;
  if (plan.shape == ColliderShape::convex_hull) {
    properties = plan.model.jolt->GetMassProperties();
    properties.Scale(to_jolt(plan.scale));
  }
  const float least_volume = size.ReduceMax() * thinnest * thinnest;
  if (!(properties.mMass > least_volume)) {
    properties.SetMassAndInertiaOfSolidBox(JPH::Vec3::sMax(size, JPH::Vec3::sReplicate(thinnest)),
                                           1);
  }
  return properties;
}

}  // namespace

BodyParts BodyParts::of(const World& world, Entity entity) {
  const auto* collider = sound<Collider>(world, entity);
  if (collider != nullptr && lacks_model(world, *collider)) collider = nullptr;
  return {collider, sound<RigidBody>(world, entity), sound<CharacterController>(world, entity),
          world.world_transform(entity)};
}

std::expected<BodyPlan, std::string> BodyPlan::from(const BodyParts& parts, const Layers& layers,
                                                    ModelShapes* models) {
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

  plan.has_shape = true;
  if (collider != nullptr) {
    if (auto taken = take_shape(plan, *collider, models); !taken)
      return std::unexpected(taken.error());
  } else {
    plan.motion = BodyMotion::kinematic;
    plan.shape = ColliderShape::capsule;
    plan.half_size =
        capsule_half_size(character->radius, character->height, to_jolt(placed.scale).Abs());
    plan.centre = plan.offset = {0, plan.half_size.y, 0};
    plan.is_character = true;
  }
  if (!has_proper_size(plan)) {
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

JPH::RefConst<JPH::Shape> BodyPlan::make_shape(float inset) const {
  JPH::RefConst<JPH::Shape> unmoved = unmoved_shape(*this, inset);
  if (offset == Vec3()) return unmoved;
  return new JPH::RotatedTranslatedShape(to_jolt(offset), JPH::Quat::sIdentity(), unmoved);
}

JPH::MassProperties BodyPlan::mass_properties() const {
  const auto weigh = []<class Shape>(std::type_identity<Shape>, auto... arguments) {
    return Shape(arguments...).GetMassProperties();
  };
  JPH::MassProperties properties =
      model.jolt != nullptr ? weigh_model(*this) : with_shape(*this, 0, weigh);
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
