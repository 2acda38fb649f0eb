#include "editor/level/overlay.hpp"

#include <numbers>

#include "authoring/staging/outlines.hpp"

namespace magnetar::editor {
namespace {

using authoring::Gizmo;
using maths::Vec4d;
using maths::widen;

constexpr Color white{1, 1, 1, 1};
constexpr Color hot_color{1, 0.9F, 0.25F, 1};

Color faded(Color color, float share) { return {color.r, color.g, color.b, color.a * share}; }
Vec2 moved(Vec2 point, float x, float y) { return {point.x + x, point.y + y}; }
Vec2 polar(Vec2 centre, float radius, double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  return moved(centre, radius * static_cast<float>(std::cos(angle)),
               radius * static_cast<float>(std::sin(angle)));
}

std::vector<Vec2> circle(Vec2 centre, float radius) {
  constexpr int steps = 14;
  std::vector<Vec2> points(steps + 1);
  for (int i = 0; i <= steps; ++i)
    points[i] = polar(centre, radius, static_cast<double>(i) / steps);
  return points;
}

}  // namespace

Color overlay_color(const QColor& color) {
  return {color.redF(), color.greenF(), color.blueF(), color.alphaF()};
}

Color as_displayed(Color linear) {
  const auto lifted = [](float lane) { return std::pow(lane, 1 / 2.2F); };
  return {lifted(linear.r), lifted(linear.g), lifted(linear.b), linear.a};
}

bool has_marker(const authoring::Appearance& look) {
  return look.lamp || look.camera || (look.emits && !look.body);
}

void Overlay::stroke(std::span<const Vec2> line, float width, Color color) {
  const float edges[] = {-width / 2 - 0.5F, -width / 2 + 0.5F, width / 2 - 0.5F, width / 2 + 0.5F};
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    const Vec4d way = normalized(widen(line[i + 1]) - widen(line[i]));
    const auto at = [&](std::size_t end, int edge) {
      return frame::OverlayPoint{moved(line[i + end], static_cast<float>(-way.y) * edges[edge],
                                       static_cast<float>(way.x) * edges[edge]),
                                 faded(color, edge == 0 || edge == 3 ? 0 : 1)};
    };
    for (int edge = 0; edge < 3; ++edge)
      points.insert(points.end(), {at(0, edge), at(1, edge), at(1, edge + 1), at(0, edge),
                                   at(1, edge + 1), at(0, edge + 1)});
  }
}

void Overlay::fill(std::span<const Vec2> corners, Color color) {
  for (std::size_t i = 1; i + 1 < corners.size(); ++i)
    points.insert(points.end(),
                  {{corners[0], color}, {corners[i], color}, {corners[i + 1], color}});
}

void Overlay::lines(authoring::Lines lines, float width) {
  authoring::clip_to_view(lines, camera_, screen_);
  for (const frame::Line& line : lines) {
    const std::optional<Vec2> one = view_.to_screen(line.from);
    const std::optional<Vec2> other = view_.to_screen(line.to);
    if (one && other) stroke(std::array{*one, *other}, width, line.color);
  }
}

void Overlay::box(Vec2 one, Vec2 other, Color color) {
  const Vec2 corners[] = {one, {other.x, one.y}, other, {one.x, other.y}, one};
  fill(corners, faded(color, 0.15F));
  stroke(corners, 1.2F, color);
}

void Overlay::gizmo(const Gizmo& gizmo, std::optional<Gizmo::Handle> hot) {
  using Kind = Gizmo::Handle::Kind;
  for (const Gizmo::Shape& shape : gizmo.shapes()) {
    const Color color = shape.handle == hot ? hot_color
                        : shape.handle.kind == Kind::centre
                            ? white
                            : as_displayed(authoring::axis_colors[shape.handle.axis]);
    std::vector<Vec2> outline = shape.points;
    if (shape.is_filled) outline.push_back(outline[0]);
    stroke(outline, shape.is_filled ? 3 : 5, {0, 0, 0, 0.25F});
    if (shape.is_filled)
      fill(shape.points, faded(color, shape.handle.kind == Kind::plane ? 0.45F : 1));
    stroke(outline, shape.is_filled ? 1.2F : 3, color);
  }
}

void Overlay::marker(Vec2 centre, const authoring::Appearance& look, bool is_selected) {
  const std::vector<Vec2> rim = circle(centre, marker_radius);
  fill(rim, {0.08F, 0.09F, 0.11F, 0.75F});
  stroke(rim, is_selected ? 2 : 1, is_selected ? selection_color : faded(white, 0.35F));
  const auto at = [&](float x, float y) { return moved(centre, x, y); };
  if (look.camera) {
    fill(std::array{at(-6, -4), at(2, -4), at(2, 4), at(-6, 4)}, white);
    fill(std::array{at(1, 0), at(7, -4), at(7, 4)}, white);
  } else if (look.lamp) {
    const Color color = faded(hot_color, look.lamp->is_on ? 1 : 0.35F);
    fill(circle(centre, 3), color);
    for (int ray = 0; ray < 8; ++ray)
      stroke(std::array{polar(centre, 5, ray / 8.), polar(centre, 8, ray / 8.)}, 1.2F, color);
  } else {
    fill(circle(centre, 2), white);
    stroke(circle(centre, 5.5F), 1.2F, white);
  }
}

void Overlay::compass() {
  const maths::Rotation back = maths::Rotation(camera_.place.now.rotation).inverse();
  const Vec2 centre{42, screen_.y - 42};
  const std::vector<Vec2> letters[] = {{{-3, -4}, {3, 4}, {0, 0}, {3, -4}, {-3, 4}},
                                       {{-3, -4}, {0, 0}, {0, 4}, {0, 0}, {3, -4}},
                                       {{-3, -4}, {3, -4}, {-3, 4}, {3, 4}}};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    Vec4d unit;
    unit[axis] = 1;
    const Vec3 seen = (back * unit).vec3();
    const Color color = as_displayed(authoring::axis_colors[axis]);
    stroke(std::array{centre, moved(centre, seen.x * 22, seen.y * -22)}, 2, color);
    std::vector<Vec2> letter = letters[axis];
    for (Vec2& point : letter) point = moved(point, centre.x + seen.x * 31, centre.y - seen.y * 31);
    if (std::abs(seen.z) < 0.97F) stroke(letter, 1.4F, color);
  }
}

}  // namespace magnetar::editor
