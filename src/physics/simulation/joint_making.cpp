#include "physics/simulation/joint_making.hpp"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>

#include <algorithm>

#include "physics/simulation/limits.hpp"

namespace magnetar::physics {
namespace {

// Jolt's first body is the other one, so that angles are those of the entity's own.
struct Ends {
  const Body& own;
  const Body* other;
  JPH::Vec3 position;
  JPH::Quat rotation;

  static JPH::Vec3 scaled(const Body& body, Vec3 anchor) {
    const JPH::Vec3 most = JPH::Vec3::sReplicate(farthest);
    return JPH::Vec3::sClamp(to_jolt(anchor) * to_jolt(body.placed.scale), -most, most);
  }
  // Jolt measures from the centres of mass.
  [[nodiscard]] JPH::Vec3 on_own(JPH::Vec3Arg point) const {
    return point - to_jolt(own.plan.centre);
  }
  [[nodiscard]] JPH::Vec3 on_other(JPH::Vec3Arg point) const {
    return other == nullptr ? point : point - to_jolt(other->plan.centre);
  }
  JPH::TwoBodyConstraint* create(const JPH::TwoBodyConstraintSettings& settings) const {
    return settings.Create(other == nullptr ? JPH::Body::sFixedToWorld : *other->jolt, *own.jolt);
  }
};

JPH::TwoBodyConstraint* make(const FixedConstraint&, const Ends& ends) {
  // A weld is stiffest at the centre of the body that it holds up.
  const JPH::Vec3 point =
      ends.other == nullptr || ends.own.plan.is_dynamic()
          ? to_jolt(ends.own.plan.centre)
          : ends.rotation.Conjugated() * (to_jolt(ends.other->plan.centre) - ends.position);
  JPH::FixedConstraintSettings settings;
  settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
  settings.mPoint1 = ends.on_other(ends.position + ends.rotation * point);
  settings.mAxisX1 = ends.rotation.RotateAxisX();
  settings.mAxisY1 = ends.rotation.RotateAxisY();
  settings.mPoint2 = ends.on_own(point);
  return ends.create(settings);
}

JPH::TwoBodyConstraint* make(const HingeConstraint& hinge, const Ends& ends) {
  const JPH::Vec3 point = Ends::scaled(ends.own, hinge.anchor);
  JPH::HingeConstraintSettings settings;
  settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
  settings.mPoint2 = ends.on_own(point);
  settings.mHingeAxis2 = to_jolt(hinge.axis).Normalized();
  settings.mNormalAxis2 = settings.mHingeAxis2.GetNormalizedPerpendicular();
  settings.mPoint1 = ends.on_other(ends.position + ends.rotation * point);
  settings.mHingeAxis1 = ends.rotation * settings.mHingeAxis2;
  settings.mNormalAxis1 = ends.rotation * settings.mNormalAxis2;
  return ends.create(settings);
}

JPH::TwoBodyConstraint* make(const DistanceConstraint& rope, const Ends& ends) {
  JPH::DistanceConstraintSettings settings;
  settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
  settings.mPoint1 =
      ends.on_other(ends.other == nullptr ? to_jolt(rope.other_anchor)
                                          : Ends::scaled(*ends.other, rope.other_anchor));
  settings.mPoint2 = ends.on_own(Ends::scaled(ends.own, rope.anchor));
  return ends.create(settings);
}

JPH::Quat rotation_of(const Body& body) {
  return body.plan.is_character ? JPH::Quat::sIdentity() : to_jolt(body.placed.rotation);
}

}  // namespace

JoinedPose pose_between(const Body& own, const Body* other) {
  JPH::Vec3 position = to_jolt(own.placed.position);
  JPH::Quat rotation = rotation_of(own);
  if (other != nullptr) {
    const JPH::Quat back = rotation_of(*other).Conjugated();
    position = back * (position - to_jolt(other->placed.position));
    rotation = back * rotation;
  }
  return {.entity = own.entity, .position = from_jolt(position), .rotation = from_jolt(rotation)};
}

JPH::Ref<JPH::TwoBodyConstraint> make_joint(const AnyConstraint& wish, const JoinedPose& pose,
                                            const Body& own, const Body* other) {
  const Ends ends{own, other, to_jolt(pose.position), to_jolt(pose.rotation)};
  return std::visit([&](const auto& constraint) { return make(constraint, ends); }, wish);
}

bool differ_only_in_tuning(const AnyConstraint& before, const AnyConstraint& after) {
  return std::visit(
      [&]<class Constraint>(const Constraint& old) {
        const auto& now = std::get<Constraint>(after);
        bool is_same = old.other == now.other && old.collides == now.collides;
        if constexpr (std::is_same_v<Constraint, HingeConstraint>) {
          is_same = is_same && old.anchor == now.anchor && old.axis == now.axis;
        } else if constexpr (std::is_same_v<Constraint, DistanceConstraint>) {
          is_same = is_same && old.anchor == now.anchor && old.other_anchor == now.other_anchor;
        }
        return is_same;
      },
      before);
}

void tune_joint(JPH::TwoBodyConstraint& joint, const AnyConstraint& wish) {
  if (const auto* rope = std::get_if<DistanceConstraint>(&wish)) {
    static_cast<JPH::DistanceConstraint&>(joint).SetDistance(
        static_cast<float>(rope->min_distance), static_cast<float>(rope->max_distance));
  } else if (const auto* hinge = std::get_if<HingeConstraint>(&wish)) {
    auto& jolt = static_cast<JPH::HingeConstraint&>(joint);
    const auto limit = [&](double angle, float unlimited) {
      return hinge->has_limits ? std::clamp(static_cast<float>(angle), -JPH::JPH_PI, JPH::JPH_PI)
                               : unlimited;
    };
    jolt.SetLimits(limit(hinge->min_angle, -JPH::JPH_PI), limit(hinge->max_angle, JPH::JPH_PI));
    jolt.GetMotorSettings().SetTorqueLimit(static_cast<float>(hinge->motor_torque));
    jolt.SetTargetAngularVelocity(static_cast<float>(hinge->motor_speed));
    jolt.SetMotorState(hinge->has_motor ? JPH::EMotorState::Velocity : JPH::EMotorState::Off);
  }
}

}  // namespace magnetar::physics
