#include "authoring/staging/art.hpp"

#include <algorithm>
#include <array>

#include "frame/pose.hpp"
#include "frame/primitives.hpp"
#include "maths/transform.hpp"

namespace magnetar::authoring {
namespace {

using maths::Vec4d;
using maths::widen;

Vec3 posed(Vec3 point, const frame::Influence& influence, std::span<const frame::Affine> joints) {
  const Vec4d whole{point.x, point.y, point.z, 1};
  Vec4d sum;
  for (std::size_t i = 0; i < influence.joints.size(); ++i) {
    if (influence.joints[i] >= joints.size()) continue;
    for (std::size_t row = 0; row < 3; ++row)
      sum[row] += influence.weights[i] * dot(widen(joints[influence.joints[i]].rows[row]), whole);
  }
  return sum.vec3();
}

bool meets(const Bounds& box, Vec4d origin, Vec4d direction) {
  constexpr double margin = 1e-4;
  double enters = 0;
  double leaves = INFINITY;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double one = (widen(box.least)[axis] - margin - origin[axis]) / direction[axis];
    const double other = (widen(box.most)[axis] + margin - origin[axis]) / direction[axis];
    enters = std::max(enters, std::min(one, other));
    leaves = std::min(leaves, std::max(one, other));
  }
  return enters <= leaves;
}

}  // namespace

Vec3 Bounds::centre() const { return ((widen(least) + widen(most)) / 2).vec3(); }

Vec3 Bounds::corner(int number) const {
  return {(number & 1) != 0 ? most.x : least.x, (number & 2) != 0 ? most.y : least.y,
          (number & 4) != 0 ? most.z : least.z};
}

void Bounds::add(Vec3 point) {
  least = {std::min(least.x, point.x), std::min(least.y, point.y), std::min(least.z, point.z)};
  most = {std::max(most.x, point.x), std::max(most.y, point.y), std::max(most.z, point.z)};
}

void Bounds::add(const Bounds& other, const Transform& place) {
  for (int i = 0; i < 8 && !other.is_empty(); ++i)
    add(maths::transform_point(place, other.corner(i)));
}

Figure::Figure(std::shared_ptr<const frame::Model> of) : model(std::move(of)) {
  frame::Poser poser;
  joints.assign_range(poser.joints(*model, {}));
  for (const frame::Model::Part& part : model->parts) {
    const frame::Mesh& mesh = *part.mesh;
    for (const std::uint32_t index : mesh.indices)
      indices.push_back(static_cast<std::uint32_t>(points.size()) + index);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
      const Vec3 point = mesh.vertices[i].position;
      points.push_back(mesh.influences.empty() || joints.empty()
                           ? point
                           : posed(point, mesh.influences[i], joints));
      bounds.add(points.back());
    }
  }
}

std::optional<double> Figure::hit(Vec3 origin, Vec3 direction) const {
  const Vec4d from = widen(origin);
  const Vec4d way = widen(direction);
  if (bounds.is_empty() || !meets(bounds, from, way)) return std::nullopt;
  std::optional<double> nearest;
  for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
    const Vec4d corner = widen(points[indices[i]]);
    const Vec4d one = widen(points[indices[i + 1]]) - corner;
    const Vec4d other = widen(points[indices[i + 2]]) - corner;
    // Cramer's rule, for the point's share of each edge and its distance.
    const Vec4d normal = cross(one, other);
    const Vec4d twist = cross(from - corner, way);
    const double facing = -dot(way, normal);
    const double u = dot(other, twist) / facing;
    const double v = -dot(one, twist) / facing;
    const double distance = dot(from - corner, normal) / facing;
    constexpr double slack = 1e-9;  // so that no ray slips between two triangles
    if (u >= -slack && v >= -slack && u + v <= 1 + slack && distance > 0 &&
        distance < nearest.value_or(INFINITY))
      nearest = distance;
  }
  return nearest;
}

const std::shared_ptr<const Figure>& primitive_figure(std::size_t shape) {
  static std::array<std::shared_ptr<const Figure>, frame::primitive_count> figures;
  std::shared_ptr<const Figure>& figure = figures.at(shape);
  if (figure == nullptr) {
    figure = std::make_shared<const Figure>(std::make_shared<const frame::Model>(
        frame::Model{.parts = {{frame::primitive(static_cast<frame::Primitive>(shape))}}}));
  }
  return figure;
}

}  // namespace magnetar::authoring
