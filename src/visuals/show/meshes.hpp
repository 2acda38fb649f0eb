#pragma once

#include <vector>

#include "frame/pose.hpp"
#include "visuals/show/looks.hpp"
#include "visuals/show/places.hpp"

namespace magnetar::visuals {

// Publishes an instance for each part of each Mesh, and the joints of those that have any.
class Meshes {
 public:
  explicit Meshes(const Pools& pools) : pools_(pools) {}

  void clear() { poses_.clear(); }
  void publish(Places& places, Looks& looks, frame::Frame& frame);

 private:
  struct Pose {
    const frame::Model* model;
    std::uint32_t first_joint;
    std::uint32_t joint_count;
  };

  Pose pose(Entity entity, const frame::Model& model, frame::Frame& frame);

  const Pools& pools_;
  frame::Poser poser_;
  History<Pose> poses_;
  std::vector<Pose> rest_poses_;  // of this frame, which all who are at rest share
  std::vector<frame::Affine> last_joints_;
};

}  // namespace magnetar::visuals
