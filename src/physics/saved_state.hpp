#pragma once

#include "magnetar/node.hpp"

// What a saved game holds beside the components, and beside Jolt's cache.
namespace magnetar::physics {

struct TouchingPair {
  Entity first = Entity::none;
  Entity second = Entity::none;
  bool is_trigger = false;
};
MAGNETAR_DECLARE(structure<TouchingPair>("TouchingPair",
                                         "Two entities that are owed an exit event.")
                     .field<&TouchingPair::first>("first")
                     .field<&TouchingPair::second>("second")
                     .field<&TouchingPair::is_trigger>("is_trigger")
                     .hidden());

struct JoinedPose {
  Entity entity = Entity::none;
  String constraint;
  Vec3 position;
  Quat rotation;
};
MAGNETAR_DECLARE(structure<JoinedPose>("JoinedPose",
                                       "Where a body was, seen from another, as they were joined.")
                     .field<&JoinedPose::entity>("entity")
                     .field<&JoinedPose::constraint>("constraint")
                     .field<&JoinedPose::position>("position")
                     .field<&JoinedPose::rotation>("rotation")
                     .hidden());

}  // namespace magnetar::physics
