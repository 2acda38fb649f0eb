#include "frame/primitives.hpp"

#include <array>
#include <cmath>
#include <mutex>
#include <numbers>
#include <span>
#include <utility>

#include "magnetar/detail/arithmetic.hpp"
#include "maths/rotation.hpp"

// Seen from outside, u goes right and v goes down. Then the bitangent, which is the normal crossed
// with the tangent, goes up the picture as glTF has it, and its sign is always 1.
namespace magnetar::frame {
namespace {

using maths::pi;
using maths::Vec4d;
using maths::widen;
using maths::x_axis;
using maths::y_axis;
using maths::z_axis;

constexpr std::uint32_t segments = 32;  // round the Y axis

std::uint32_t add_vertex(Mesh& mesh, Vec4d position, Vec4d normal, Vec4d tangent, double u,
                         double v) {
  tangent.w = 1;
  mesh.vertices.push_back({position.vec3(), normal.vec3(), tangent.vec4(), Vec4d{u, v}.vec2()});
  return static_cast<std::uint32_t>(mesh.vertices.size() - 1);
}

// Convex, and counter-clockwise. The picture is a metre across, with its middle over the origin.
void add_face(Mesh& mesh, std::span<const Vec4d> corners) {
  const Vec4d normal = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
  const Vec4d right = std::abs(normal.y) > 0.999 ? x_axis : normalized(cross(y_axis, normal));
  const Vec4d up = cross(normal, right);
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const Vec4d corner : corners) {
    const std::uint32_t index =
        add_vertex(mesh, corner, normal, right, 0.5 + dot(corner, right), 0.5 - dot(corner, up));
    if (index >= first + 2) mesh.indices.insert(mesh.indices.end(), {first, index - 1, index});
  }
}

void add_square(Mesh& mesh, Vec4d normal, double distance) {
  const Vec4d a = Vec4d{normal.y, normal.z, normal.x} / 2;
  const Vec4d b = cross(normal, a);
  const Vec4d middle = normal * distance;
  add_face(mesh, std::array{middle - a - b, middle + a - b, middle + a + b, middle - a + b});
}

// It starts at the back, so that the middle of a picture faces +Z.
Vec4d outwards(double turns) {
  return {-maths::sin(turns * maths::tau), 0, -maths::cos(turns * maths::tau)};
}

void add_disc(Mesh& mesh, double y) {
  std::array<Vec4d, segments> corners;
  for (std::uint32_t i = 0; i < segments; ++i) {
    corners[i] = outwards(std::copysign(i, y) / segments) / 2 + y_axis * y;
  }
  add_face(mesh, corners);
}

// A point of the outline that is swept round Y. The normal's `tilt` is its angle from straight up.
struct Ring {
  double radius;
  double y;
  double tilt;
  double v;
};

// The rings go down the outside.
void add_sweep(Mesh& mesh, std::span<const Ring> rings) {
  const auto is_point = [&](std::size_t ring) { return rings[ring].radius < 1e-9; };
  for (std::size_t ring = 0; ring < rings.size(); ++ring) {
    const auto& [radius, y, tilt, v] = rings[ring];
    for (std::uint32_t step = 0; step <= segments; ++step) {
      // At a tip, each triangle has a corner of its own, which faces the way that it does.
      const double u = (is_point(ring) ? std::max(step - 0.5, 0.0) : step) / segments;
      const Vec4d out = outwards(u);
      const std::uint32_t here =
          add_vertex(mesh, out * radius + y_axis * y,
                     out * maths::sin(tilt) + y_axis * maths::cos(tilt), cross(y_axis, out), u, v);
      if (ring == 0 || step == 0) continue;
      const std::uint32_t above = here - (segments + 1);
      if (!is_point(ring)) mesh.indices.insert(mesh.indices.end(), {above, here - 1, here});
      if (!is_point(ring - 1)) {
        mesh.indices.insert(mesh.indices.end(),
                            {above, above - 1, is_point(ring) ? here : here - 1});
      }
    }
  }
}

// Part of a circle about `centre`, from its tilt and v to these.
void add_arc(std::vector<Ring>& rings, Ring centre, double radius, double tilt, double v,
             int steps) {
  for (int step = 0; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    const double angle = centre.tilt + (tilt - centre.tilt) * share;
    rings.push_back({centre.radius + radius * maths::sin(angle),
                     centre.y + radius * maths::cos(angle), angle,
                     centre.v + (v - centre.v) * share});
  }
}

// A solid whose faces are the triangles among the corners that have the shortest sides.
void add_facets(Mesh& mesh, std::span<const Vec4d> corners, double side) {
  const auto is_side = [&](Vec4d a, Vec4d b) { return length(a - b) < side * 1.01; };
  for (std::size_t i = 0; i < corners.size(); ++i) {
    for (const Vec4d b : corners.subspan(i + 1)) {
      for (const Vec4d c : corners.subspan(i + 1)) {
        const Vec4d a = corners[i];
        if (is_side(a, b) && is_side(b, c) && is_side(c, a) && dot(cross(b - a, c - a), a) > 1e-9)
          add_face(mesh, std::array{a, b, c});
      }
    }
  }
}

// Standing on a corner.
void add_icosahedron(Mesh& mesh) {
  const double y = 0.5 / std::sqrt(5.0);
  std::vector corners{y_axis / 2, -y_axis / 2};
  for (int i = 0; i < 10; ++i)
    corners.push_back(outwards(i / 10.0) * (2 * y) + y_axis * (i % 2 == 0 ? y : -y));
  add_facets(mesh, corners, length(corners[0] - corners[2]));
}

Mesh make(Primitive shape) {
  const std::array axes{x_axis, -x_axis, y_axis, -y_axis, z_axis, -z_axis};
  Mesh mesh;
  std::vector<Ring> rings;
  switch (shape) {
    case Primitive::cube:
      for (const Vec4d axis : axes) add_square(mesh, axis, 0.5);
      break;
    case Primitive::sphere: add_arc(rings, {0, 0, 0, 0}, 0.5, pi, 1, 16); break;
    case Primitive::cylinder:
      rings = {{0.5, 0.5, pi / 2, 0}, {0.5, -0.5, pi / 2, 1}};
      add_disc(mesh, 0.5);
      add_disc(mesh, -0.5);
      break;
    case Primitive::cone:
      // With rings of its own near the tip, the creases that meet there stay small.
      for (const double v : {0.0, 0.06, 0.2, 0.5, 1.0})
        rings.push_back({v / 2, 0.5 - v, maths::atan(2), v});
      add_disc(mesh, -0.5);
      break;
    case Primitive::capsule: {
      const double cap = pi / 4 / (pi / 2 + 1);  // its share of the outline
      add_arc(rings, {0, 0.5, 0, 0}, 0.5, pi / 2, cap, 8);
      add_arc(rings, {0, -0.5, pi / 2, 1 - cap}, 0.5, pi, 1, 8);
      break;
    }
    case Primitive::plane: add_square(mesh, y_axis, 0); break;
    case Primitive::quad: add_square(mesh, z_axis, 0); break;
    case Primitive::torus: add_arc(rings, {0.375, 0, -pi / 2, 0}, 0.125, 3 * pi / 2, 1, 16); break;
    case Primitive::diamond: {
      std::array corners = axes;
      for (Vec4d& corner : corners) corner = corner / 2;
      add_facets(mesh, corners, 1 / std::numbers::sqrt2);
      break;
    }
    case Primitive::gem: add_icosahedron(mesh); break;
  }
  add_sweep(mesh, rings);
  for (const Vertex& vertex : mesh.vertices) {
    mesh.bounds.radius =
        std::max(mesh.bounds.radius, static_cast<float>(length(widen(vertex.position))));
  }
  return mesh;
}

}  // namespace

const std::shared_ptr<const Mesh>& primitive(Primitive shape) {
  struct Made {
    std::once_flag once;
    std::shared_ptr<const Mesh> mesh;
  };
  static std::array<Made, primitive_count> all;
  Made& made = all.at(std::to_underlying(shape));
  std::call_once(made.once, [&] { made.mesh = std::make_shared<const Mesh>(make(shape)); });
  return made.mesh;
}

}  // namespace magnetar::frame
