#include "frame/pose.hpp"

#include <algorithm>
#include <cmath>

#include "maths/rotation.hpp"

namespace magnetar::frame {
namespace {

using maths::Rotation;
using maths::Vec4d;
using maths::widen;

Vec3 between(Vec4d from, Vec4d to, double share) { return (from + (to - from) * share).vec3(); }

// Neighbouring keys are mostly so close that a straight line is as good as the dearer arc.
Quat turned_between(Vec4d from, Vec4d to, double share) {
  constexpr double close = 0.995;
  const double cosine = dot(from, to);
  if (std::abs(cosine) < close) return Rotation(from).towards(Rotation(to), share).quat();
  return (from + ((cosine < 0 ? -to : to) - from) * share).quat();
}

void sample(const Model& model, Playhead playhead, std::vector<Transform>& locals) {
  locals.clear();
  for (const Model::Node& node : model.nodes) locals.push_back(node.rest);
  if (playhead.clip == nullptr) return;
  for (const Model::Channel& channel : playhead.clip->channels) {
    apply(channel, playhead.time, locals[channel.node]);
  }
}

// The rotation may have any length.
Affine matrix_of(const Transform& transform) {
  const auto& [p, q, s] = transform;
  const float length = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
  const float k = length > 1e-12F ? 2 / length : 0;
  return {{{{(1 - k * (q.y * q.y + q.z * q.z)) * s.x, k * (q.x * q.y - q.z * q.w) * s.y,
             k * (q.x * q.z + q.y * q.w) * s.z, p.x},
            {k * (q.x * q.y + q.z * q.w) * s.x, (1 - k * (q.x * q.x + q.z * q.z)) * s.y,
             k * (q.y * q.z - q.x * q.w) * s.z, p.y},
            {k * (q.x * q.z - q.y * q.w) * s.x, k * (q.y * q.z + q.x * q.w) * s.y,
             (1 - k * (q.x * q.x + q.y * q.y)) * s.z, p.z}}}};
}

Affine product(const Affine& left, const Affine& right) {
  const auto& [x, y, z] = right.rows;
  Affine result;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec4& row = left.rows[i];
    result.rows[i] = {
        row.x * x.x + row.y * y.x + row.z * z.x, row.x * x.y + row.y * y.y + row.z * z.y,
        row.x * x.z + row.y * y.z + row.z * z.z, row.x * x.w + row.y * y.w + row.z * z.w + row.w};
  }
  return result;
}

}  // namespace

void apply(const Model::Channel& channel, float time, Transform& local) {
  const auto& times = channel.times;
  const auto passed =
      static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
  const std::size_t key = passed == 0 ? 0 : passed - 1;
  const std::size_t next = channel.is_stepped ? key : std::min(passed, times.size() - 1);
  const double share = next == key ? 0 : (time - times[key]) / (times[next] - times[key]);
  const Vec4d from = widen(channel.values[key]);
  const Vec4d to = widen(channel.values[next]);
  if (channel.target == Model::Channel::Target::rotation) {
    local.rotation = turned_between(from, to, share);
  } else {
    (channel.target == Model::Channel::Target::position ? local.position : local.scale) =
        between(from, to, share);
  }
}

std::span<const Affine> Poser::joints(const Model& model, const Mix& mix) {
  sample(model, mix.playhead, locals_);
  if (mix.other_weight > 0) {
    sample(model, mix.other, others_);
    for (std::size_t i = 0; i < locals_.size(); ++i) {
      const auto& [position, rotation, scale] = others_[i];
      Transform& local = locals_[i];
      local = {between(widen(local.position), widen(position), mix.other_weight),
               turned_between(widen(local.rotation), widen(rotation), mix.other_weight),
               between(widen(local.scale), widen(scale), mix.other_weight)};
    }
  }
  // Matrices, unlike transforms, keep the shear of a turned child under an uneven scale.
  nodes_.clear();
  for (std::size_t i = 0; i < locals_.size(); ++i) {
    const std::int32_t parent = model.nodes[i].parent;
    const Affine local = matrix_of(locals_[i]);
    nodes_.push_back(parent < 0 ? local : product(nodes_[static_cast<std::size_t>(parent)], local));
  }
  joints_.clear();
  for (const Model::Joint& joint : model.joints) {
    joints_.push_back(product(nodes_[joint.node], joint.inverse_bind));
  }
  return joints_;
}

void Poser::place_joint(const Model& model, std::size_t joint, const Transform& place) {
  joints_[joint] = product(matrix_of(place), model.joints[joint].inverse_bind);
}

}  // namespace magnetar::frame
