#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include <map>
#include <optional>
#include <variant>
#include <vector>

#include "physics/constraints.hpp"
#include "physics/saved_state.hpp"
#include "physics/simulation/bodies.hpp"

namespace magnetar::physics {

using AnyConstraint = std::variant<FixedConstraint, HingeConstraint, DistanceConstraint>;

// Keeps one of Jolt's constraints for each constraint component whose bodies are there.
class Joints {
 public:
  Joints(JPH::PhysicsSystem& system, Bodies& bodies, World& world);

  void note(Entity entity);
  // After the bodies have been brought up to date.
  void apply_changes(bool have_bodies_changed);
  [[nodiscard]] double hinge_angle(Entity entity) const;

  [[nodiscard]] Array<JoinedPose> poses() const;
  // Takes in all of the world's constraints. Those with a pose keep it.
  void load(const Array<JoinedPose>& poses);
  // Which are joined, and then the state of each.
  void describe(ByteStream& stream) const;
  void save(ByteStream& stream) const;
  void load(ByteStream& stream);

 private:
  // The entity's serial, and the kind of constraint.
  using Key = std::pair<std::uint64_t, std::size_t>;
  struct Joint {
    Entity entity = Entity::none;
    AnyConstraint wish;
    // Outlasts Jolt's constraint, which is made again whenever one of its bodies is.
    std::optional<JoinedPose> pose;
    JPH::Ref<JPH::TwoBodyConstraint> jolt;
    JPH::BodyID own_id, other_id;
    bool is_reported = false;
  };

  template <class Constraint>
  void read(std::uint64_t serial, Entity entity);
  void read_noted();
  [[nodiscard]] bool is_outdated(const Joint& joint) const;
  void join(Key key, Joint& joint);
  void unjoin(Joint& joint);
  void wake(const Joint& joint);

  JPH::PhysicsSystem& system_;
  Bodies& bodies_;
  World& world_;
  std::map<Key, Joint> all_;
  std::vector<std::pair<std::uint64_t, Entity>> noted_;
  std::vector<Key> unjoined_;
};

}  // namespace magnetar::physics
