#pragma once

// From a constraint component to Jolt's constraint.

#include "physics/simulation/joints.hpp"

namespace magnetar::physics {

// In both, `other` is null for the world.
JoinedPose pose_between(const Body& own, const Body* other);
JPH::Ref<JPH::TwoBodyConstraint> make_joint(const AnyConstraint& wish, const JoinedPose& pose,
                                            const Body& own, const Body* other);

// Whether `tune_joint` alone can take a joint from the one to the other, which is of its kind.
bool differ_only_in_tuning(const AnyConstraint& before, const AnyConstraint& after);
void tune_joint(JPH::TwoBodyConstraint& joint, const AnyConstraint& wish);

}  // namespace magnetar::physics
