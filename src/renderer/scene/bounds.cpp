#include "renderer/scene/bounds.hpp"

#include <algorithm>

namespace magnetar::renderer {
namespace {

struct Box {
  Lanes low = all(INFINITY);
  Lanes high = all(-INFINITY);

  void add(Lanes point, float margin = 0) {
    if (!is_finite(point)) return;
    low = least(point - margin, low);
    high = most(point + margin, high);
  }

  [[nodiscard]] Ball ball() const {
    if (!(low.x <= high.x)) return {.radius = -1};
    return {with_w(low + high, 0) / 2, length(with_w(high - low, 0)) / 2};
  }
};

// No less than the most by which a joint lengthens anything, by Gershgorin's theorem.
float stretch_of(const JointRecord& joint) {
  const Lanes x = with_w(joint[0], 0);
  const Lanes y = with_w(joint[1], 0);
  const Lanes z = with_w(joint[2], 0);
  Lanes sums{};
  for (int at = 0; at < 3; ++at) sums += magnitudes(x * x[at] + y * y[at] + z * z[at]);
  return std::sqrt(largest(sums));
}

}  // namespace

Ball ball_around(const frame::Mesh& mesh) {
  Box box;
  for (const frame::Vertex& vertex : mesh.vertices) box.add(lanes(vertex.position));
  Ball ball{box.ball().centre};
  if (length(ball.centre) < box.ball().radius / 4) ball.centre = all(0);
  for (const frame::Vertex& vertex : mesh.vertices) {
    const Lanes point = lanes(vertex.position);
    if (is_finite(point)) ball.radius = std::max(ball.radius, length(point - ball.centre));
  }
  return ball;
}

std::vector<Ball> balls_of_joints(const frame::Mesh& mesh) {
  std::vector<Box> boxes;
  for (std::size_t vertex = 0; vertex < mesh.influences.size(); ++vertex) {
    const auto& [joints, weights] = mesh.influences[vertex];
    for (std::size_t at = 0; at < joints.size(); ++at) {
      if (!(weights[at] > 0)) continue;
      if (joints[at] >= boxes.size()) boxes.resize(joints[at] + 1U);
      boxes[joints[at]].add(lanes(mesh.vertices[vertex].position));
    }
  }
  std::vector<Ball> balls(boxes.size());
  std::ranges::transform(boxes, balls.begin(), &Box::ball);
  return balls;
}

Ball ball_around(std::span<const Ball> balls, const JointRecord* joints) {
  Box box;
  for (std::size_t at = 0; at < balls.size(); ++at) {
    if (balls[at].radius < 0) continue;
    const JointRecord& joint = joints[at];
    const Lanes centre = with_w(balls[at].centre, 1);
    box.add(Lanes{dot(joint[0], centre), dot(joint[1], centre), dot(joint[2], centre), 0},
            balls[at].radius * stretch_of(joint));
  }
  return box.ball();
}

}  // namespace magnetar::renderer
