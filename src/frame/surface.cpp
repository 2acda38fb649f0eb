#include "frame/surface.hpp"

#include <algorithm>
#include <cmath>

namespace magnetar::frame {
namespace {

// In doubles, so that no product of finite floats overflows or vanishes.
struct Direction {
  double x = 0, y = 0, z = 0;

  Direction operator+(Direction b) const { return {x + b.x, y + b.y, z + b.z}; }
  Direction operator-(Direction b) const { return {x - b.x, y - b.y, z - b.z}; }
  Direction operator*(double by) const { return {x * by, y * by, z * by}; }
  [[nodiscard]] double dot(Direction b) const { return x * b.x + y * b.y + z * b.z; }
  [[nodiscard]] Direction cross(Direction b) const {
    return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
  }
  [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
  [[nodiscard]] Direction unit_or(Direction fallback) const {
    const double size = length();
    return size > 0 ? *this * (1 / size) : fallback;
  }
  [[nodiscard]] Vec3 narrow() const {
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
  }
};

Direction wide(Vec3 v) { return {v.x, v.y, v.z}; }

}  // namespace

void derive_normals(Mesh& mesh) {
  std::vector<Direction> sums(mesh.vertices.size());
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) {
      return wide(mesh.vertices[mesh.indices[k]].position);
    };
    const Direction face = (corner(i + 1) - corner(i)).cross(corner(i + 2) - corner(i));
    for (std::size_t k = i; k < i + 3; ++k) sums[mesh.indices[k]] = sums[mesh.indices[k]] + face;
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    Vec3& normal = mesh.vertices[i].normal;
    normal = wide(normal).unit_or(sums[i].unit_or({0, 1, 0})).narrow();
  }
}

void derive_tangents(Mesh& mesh) {
  struct Axes {
    Direction right, up;  // in the texture
  };
  std::vector<Axes> sums(mesh.vertices.size());
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    const Vertex& a = mesh.vertices[mesh.indices[i]];
    const Vertex& b = mesh.vertices[mesh.indices[i + 1]];
    const Vertex& c = mesh.vertices[mesh.indices[i + 2]];
    const Direction ab = wide(b.position) - wide(a.position);
    const Direction ac = wide(c.position) - wide(a.position);
    const Direction u{a.uv.x, b.uv.x, c.uv.x};
    const Direction v{a.uv.y, b.uv.y, c.uv.y};
    const double turn = (u.y - u.x) * (v.z - v.x) - (u.z - u.x) * (v.y - v.x);
    if (turn == 0) continue;
    const double weight = std::copysign(ab.cross(ac).length(), turn);
    const Direction right = (ab * (v.z - v.x) - ac * (v.y - v.x)).unit_or({}) * weight;
    const Direction up = (ab * (u.z - u.x) - ac * (u.y - u.x)).unit_or({}) * weight;
    for (std::size_t k = i; k < i + 3; ++k) {
      Axes& sum = sums[mesh.indices[k]];
      sum = {sum.right + right, sum.up + up};
    }
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const Direction normal = wide(mesh.vertices[i].normal);
    const auto across = [&](Direction any) { return normal.cross(any).cross(normal); };
    const Direction spare = std::abs(normal.x) < 0.9 ? Direction{1, 0, 0} : Direction{0, 0, 1};
    const Direction tangent = across(sums[i].right).unit_or(across(spare).unit_or(spare));
    const auto [x, y, z] = tangent.narrow();
    mesh.vertices[i].tangent = {x, y, z, normal.cross(tangent).dot(sums[i].up) < 0 ? -1.F : 1.F};
  }
}

void derive_bounds(Mesh& mesh) {
  mesh.bounds = {};
  if (mesh.vertices.empty()) return;
  Vec3 low = mesh.vertices[0].position;
  Vec3 high = low;
  for (const Vertex& vertex : mesh.vertices) {
    const Vec3 at = vertex.position;
    low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
  }
  mesh.bounds.centre = ((wide(low) + wide(high)) * 0.5).narrow();
  double furthest = 0;
  for (const Vertex& vertex : mesh.vertices) {
    const Direction out = wide(vertex.position) - wide(mesh.bounds.centre);
    furthest = std::max(furthest, out.dot(out));
  }
  mesh.bounds.radius = static_cast<float>(std::sqrt(furthest));
}

}  // namespace magnetar::frame
