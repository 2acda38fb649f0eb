#pragma once

#include <QColor>
#include <QPointF>
#include <span>
#include <vector>

#include "authoring/staging/appearance.hpp"
#include "authoring/staging/gizmo.hpp"
#include "frame/overlay.hpp"

namespace magnetar::editor {

// What is drawn over a level's picture, as triangles with soft edges.
class Overlay {
 public:
  Overlay(const frame::Camera& camera, Vec2 screen)
      : camera_(camera), screen_(screen), view_(camera, screen) {}

  void stroke(std::span<const Vec2> line, float width, Color color);
  // It must be convex.
  void fill(std::span<const Vec2> corners, Color color);
  // In the world, but hidden by nothing.
  void lines(std::vector<frame::Line> lines, float width);
  void box(Vec2 one, Vec2 other, Color color);

  void gizmo(const authoring::Gizmo& gizmo, std::optional<authoring::Gizmo::Handle> hot);
  // For something that has no shape to be seen or clicked.
  void marker(Vec2 centre, const authoring::Appearance& look, bool is_selected);
  // The world's axes, in a corner.
  void compass();

  std::vector<frame::OverlayPoint> points;

 private:
  frame::Camera camera_;
  Vec2 screen_;
  frame::View view_;
};

inline constexpr float marker_radius = 11;
inline constexpr Color selection_color{1, 0.62F, 0.12F, 1};

inline Vec2 as_vec2(QPointF point) {
  return {static_cast<float>(point.x()), static_cast<float>(point.y())};
}
Color overlay_color(const QColor& color);
// A linear one, as the overlay has it.
Color as_displayed(Color linear);
bool has_marker(const authoring::Appearance& look);

}  // namespace magnetar::editor
