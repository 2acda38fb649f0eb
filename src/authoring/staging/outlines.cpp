#include "authoring/staging/outlines.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "maths/transform.hpp"

namespace magnetar::authoring {
namespace {

using maths::Rotation;
using maths::Vec4d;
using maths::widen;
using maths::x_axis;
using maths::y_axis;
using maths::z_axis;

constexpr double half_turn = std::numbers::pi;
constexpr Color solid_color{0.15F, 0.9F, 0.25F, 0.9F};
constexpr Color trigger_color{0.1F, 0.7F, 1, 0.9F};
constexpr Color light_color{1, 0.75F, 0.15F, 0.9F};
constexpr Color camera_color{0.85F, 0.85F, 0.9F, 0.9F};
// So that a collider's outline is not lost in a mesh of the same size.
constexpr double clearance = 0.004;
constexpr std::size_t most_triangles = 3000;

// It draws round a place, whose scale it ignores.
struct Pen {
  void line(Vec4d from, Vec4d to) const {
    lines.push_back({(origin + turn * from).vec3(), (origin + turn * to).vec3(), color});
  }

  // From the end of one radius towards that of the other.
  void arc(Vec4d centre, Vec4d one, Vec4d other, double angle = 2 * half_turn) const {
    const int steps = static_cast<int>(angle / half_turn * 16);
    const auto at = [&](int step) {
      return centre + one * std::cos(angle * step / steps) + other * std::sin(angle * step / steps);
    };
    for (int step = 0; step < steps; ++step) line(at(step), at(step + 1));
  }

  // `reach` is from the middle to that of each cap. With none, it is a sphere.
  void capsule(Vec4d centre, double radius, double reach) const {
    const Vec4d up = y_axis * reach;
    for (const double side : {1., -1.}) {
      if (side > 0 || reach > 0) arc(centre + up * side, x_axis * radius, z_axis * radius);
      for (const Vec4d across : {x_axis * radius, z_axis * radius}) {
        arc(centre + up * side, across, y_axis * (radius * side), half_turn);
        if (reach > 0) line(centre + across * side - up, centre + across * side + up);
      }
    }
  }

  Vec4d origin;
  Rotation turn;
  Color color;
  Lines& lines;
};

Pen pen_at(const Transform& place, Color color, Lines& lines) {
  return {widen(place.position), Rotation(place.rotation), color, lines};
}

void add_collider(const Appearance::Collider& collider, const Transform& place, Art& art,
                  bool in_full, Lines& lines) {
  using enum Appearance::Collider::Shape;
  Pen pen = pen_at(place, collider.is_trigger ? trigger_color : solid_color, lines);
  if (collider.is_character) pen.turn = {};
  const Vec4d scale = widen(place.scale);
  const Vec4d size{std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)};
  const Vec4d middle = widen(collider.offset) * scale;
  if (collider.shape == sphere) {
    pen.capsule(middle, collider.radius * std::max({size.x, size.y, size.z}) + clearance, 0);
  } else if (collider.shape == capsule) {
    const double radius = collider.radius * std::max(size.x, size.z);
    pen.capsule(middle, radius + clearance, std::max(collider.height * size.y / 2 - radius, 0.));
  } else if (collider.shape == box) {
    const Vec4d half = widen(collider.size) * size / 2 + Vec4d{clearance, clearance, clearance};
    add_box({(middle - half).vec3(), (middle + half).vec3()}, {place.position, place.rotation},
            pen.color, lines);
  } else if (const auto figure = collider.model.empty() ? nullptr : art.model(collider.model)) {
    if (!in_full || figure->indices.size() > 3 * most_triangles)
      return add_box(figure->bounds, maths::compose(place, {collider.offset}), pen.color, lines);
    const auto at = [&](std::size_t i) {
      return middle + widen(figure->points[figure->indices[i]]) * scale;
    };
    for (std::size_t i = 0; i < figure->indices.size(); ++i)
      pen.line(at(i), at(i % 3 == 2 ? i - 2 : i + 1));
  }
}

void add_light(const frame::Light& light, const Transform& place, bool in_full, Lines& lines) {
  using enum frame::Light::Kind;
  Pen pen = pen_at(place, light_color, lines);
  pen.turn = pen.turn * Rotation(light.place.now.rotation);
  if (light.kind == point) return pen.capsule({}, in_full ? light.range : 0.25, 0);
  const double reach = light.kind == spot && in_full ? light.range : 1.2;
  const double near = light.kind == spot ? 0 : 0.25;
  const double far = light.kind == spot ? reach * std::sin(light.outer_angle) : near;
  const Vec4d end = z_axis * -(light.kind == spot ? reach * std::cos(light.outer_angle) : reach);
  pen.arc(light.kind == spot ? end : Vec4d(), x_axis * far, y_axis * far);
  for (const Vec4d side : {x_axis, y_axis, -x_axis, -y_axis})
    pen.line(side * near, end + side * far);
}

void add_camera(const frame::Camera& camera, const Transform& place, bool in_full, float aspect,
                Lines& lines) {
  const Pen pen = pen_at(place, camera_color, lines);
  const auto corner = [&](int number, double depth) {
    const double half =
        camera.height > 0 ? camera.height / 2 : depth * std::tan(camera.field_of_view / 2);
    return Vec4d{(number % 4 < 2 ? half : -half) * aspect, (number + 1) % 4 < 2 ? half : -half,
                 -depth};
  };
  const double near = in_full ? camera.near : 0;
  const double far = in_full ? camera.far : 0.8;
  for (int i = 0; i < 4; ++i) {
    pen.line(corner(i, near), corner(i, far));
    for (const double depth : {near, far}) pen.line(corner(i, depth), corner(i + 1, depth));
  }
}

}  // namespace

void add_box(const Bounds& box, const Transform& place, Color color, Lines& lines) {
  if (box.is_empty()) return;
  Vec3 corners[8];
  for (int i = 0; i < 8; ++i) corners[i] = maths::transform_point(place, box.corner(i));
  for (int i = 0; i < 8; ++i) {
    for (const int along : {1, 2, 4}) {
      if ((i & along) == 0) lines.push_back({corners[i], corners[i | along], color});
    }
  }
}

void add_outlines(const Scene& scene, const SceneEntity& entity, Art& art, bool in_full,
                  float aspect, Lines& lines) {
  const Appearance& look = appearance_of(scene, entity);
  if (look.collider) add_collider(*look.collider, entity.world, art, in_full, lines);
  if (look.lamp) add_light(look.lamp->light, entity.world, in_full, lines);
  if (look.camera) add_camera(*look.camera, entity.world, in_full, aspect, lines);
}

void clip_to_view(Lines& lines, const frame::Camera& camera, Vec2 screen) {
  const Transform& eye = camera.place.now;
  const Rotation back = Rotation(eye.rotation).inverse();
  const bool is_flat = camera.height > 0;
  const double up = is_flat ? camera.height / 2 : std::tan(camera.field_of_view / 2);
  const double aside = up * screen.x / screen.y;
  // How far a point is within each plane.
  const auto margins = [&](Vec3 point) {
    const Vec4d seen = back * (widen(point) - widen(eye.position));
    const double reach = is_flat ? 1 : -seen.z;
    return std::array{-seen.z - camera.near, up * reach - seen.y, up * reach + seen.y,
                      aside * reach - seen.x, aside * reach + seen.x};
  };
  Lines kept;
  for (const frame::Line& line : lines) {
    const auto from = margins(line.from);
    const auto to = margins(line.to);
    double start = 0;
    double end = 1;
    for (std::size_t plane = 0; plane < from.size(); ++plane) {
      const double crossing = from[plane] / (from[plane] - to[plane]);
      if (from[plane] < 0) start = to[plane] < 0 ? 1 : std::max(start, crossing);
      if (to[plane] < 0) end = std::min(end, crossing);
    }
    const auto at = [&](double share) {
      return (widen(line.from) + (widen(line.to) - widen(line.from)) * share).vec3();
    };
    if (start < end) kept.push_back({at(start), at(end), line.color});
  }
  lines = std::move(kept);
}

void add_grid(Vec3 focus, double distance, std::size_t normal, Lines& lines) {
  constexpr int reach = 30;  // in cells
  constexpr int piece = 3;   // each of which has one colour
  const double cell = std::pow(10, std::floor(std::log10(std::max(distance, 0.1) / 4.5)));
  for (const double step : {cell, cell * 10}) {
    for (const std::size_t along : {(normal + 1) % 3, (normal + 2) % 3}) {
      const std::size_t across = 3 - normal - along;
      const std::int64_t middle = std::llround(widen(focus)[across] / step);
      for (int row = -reach; row <= reach; ++row) {
        if (step == cell && (middle + row) % 10 == 0) continue;
        for (int start = -reach; start < reach; start += piece) {
          const double left = 1 - std::hypot(row, start + piece / 2.) /
                                      std::min<double>(reach, 6 * distance / step);
          if (left <= 0) continue;
          Color color = middle + row == 0
                            ? axis_colors[along]
                            : Color{0.07F, 0.075F, 0.09F, step == cell ? 0.4F : 0.75F};
          color.a *= static_cast<float>(std::min(left * 1.5, 1.));
          Vec4d from;
          from[normal] = distance * 5e-4;  // clear of a floor at 0
          from[across] = static_cast<double>(middle + row) * step;
          from[along] = widen(focus)[along] + start * step;
          Vec4d to = from;
          to[along] += piece * step;
          lines.push_back({from.vec3(), to.vec3(), color});
        }
      }
    }
  }
}

}  // namespace magnetar::authoring
