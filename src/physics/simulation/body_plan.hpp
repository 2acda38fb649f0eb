#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include <expected>
#include <string>

#include "magnetar/world.hpp"
#include "physics/character_controller.hpp"
#include "physics/collider.hpp"
#include "physics/rigid_body.hpp"
#include "physics/simulation/layers.hpp"
#include "physics/simulation/model_shapes.hpp"

namespace magnetar::physics {

// The components that make up an entity's body. One with a fault counts as missing, as does a
// collider that lacks its model.
struct BodyParts {
  static BodyParts of(const World& world, Entity entity);

  [[nodiscard]] bool is_empty() const {
    return collider == nullptr && rigid == nullptr && character == nullptr;
  }

  const Collider* collider = nullptr;
  const RigidBody* rigid = nullptr;
  const CharacterController* character = nullptr;
  Transform placed;
};

// All that cannot change in a body of Jolt's without making it again. Sizes are in the world.
struct BodyPlan {
  // `models` may be null, unless the collider's shape is a model's.
  static std::expected<BodyPlan, std::string> from(const BodyParts& parts, const Layers& layers,
                                                   ModelShapes* models);

  bool operator==(const BodyPlan&) const = default;
  [[nodiscard]] bool is_dynamic() const { return motion == BodyMotion::dynamic; }
  // Whether it decides for itself where it goes, whatever its parents do.
  [[nodiscard]] bool is_free() const { return is_dynamic() || is_character; }

  // `inset` is taken off a capsule all round.
  [[nodiscard]] JPH::RefConst<JPH::Shape> make_shape(float inset = 0) const;
  [[nodiscard]] JPH::MassProperties mass_properties() const;
  [[nodiscard]] JPH::BodyCreationSettings settings(const Transform& placed) const;

  BodyMotion motion = BodyMotion::static_;
  ColliderShape shape = ColliderShape::sphere;
  Vec3 half_size{0.5, 0.5, 0.5};
  ModelShape model;
  Vec3 offset;
  Vec3 centre;  // of mass
  Vec3 scale;   // which the anchors of constraints follow too
  float mass = 1;
  JPH::EAllowedDOFs freedoms = JPH::EAllowedDOFs::All;
  std::uint8_t layer = 0;
  bool has_shape = false;
  bool is_trigger = false;
  bool is_character = false;
  bool is_continuous = false;
  bool can_sleep = false;
};

}  // namespace magnetar::physics
