#pragma once

#include <span>
#include <vector>

#include "frame/model.hpp"
#include "renderer/scene/lanes.hpp"

namespace magnetar::renderer {

// The rows of a joint's matrix.
using JointRecord = std::array<Lanes, 3>;

// Around a mesh's vertices, but for those that are nowhere. It is centred on the origin if that
// costs little room, since such a ball need not be turned.
Ball ball_around(const frame::Mesh& mesh);

// For each joint up to the last that is used, a ball around the vertices that it moves. That of a
// joint that moves none has a negative radius.
std::vector<Ball> balls_of_joints(const frame::Mesh& mesh);

// Around a posed mesh: a skinned vertex lies between the places that its joints would give it.
Ball ball_around(std::span<const Ball> balls, const JointRecord* joints);

}  // namespace magnetar::renderer
