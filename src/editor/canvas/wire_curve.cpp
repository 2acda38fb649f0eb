#include "editor/canvas/wire_curve.hpp"

#include <algorithm>
#include <cmath>

namespace magnetar::editor {
namespace {

constexpr double turn = 44;

// How far it goes on before it bends.
double pull_for(QPointF span) {
  return std::min(std::abs(span.x()) / 2 + std::min(std::abs(span.y()) / 5, 30.0), 220.0);
}

}  // namespace

WireCurve::WireCurve(QPointF from, QPointF to) : start(from), end(to) {
  if (!leads_back()) return;
  const double y =
      std::abs(to.y() - from.y()) > 180 ? (from.y() + to.y()) / 2 : std::min(from.y(), to.y()) - 76;
  lane = {from.x(), y, to.x(), y};
}

QRectF WireCurve::bounds() const {
  const double pull = leads_back() ? turn : pull_for(end - start);
  const auto [left, right] = std::minmax({start.x(), start.x() + pull, end.x() - pull, end.x()});
  const auto [top, bottom] = std::minmax({start.y(), end.y(), lane ? lane->y1() : end.y()});
  return QRectF(QPointF(left, top), QPointF(right, bottom)).adjusted(-8, -8, 8, 8);
}

void WireCurve::flatten(double zoom, QPolygonF& points) const {
  points.clear();
  const auto bend = [&](QPointF from, double leaving, double arriving, QPointF to) {
    const int pieces =
        std::clamp(static_cast<int>(2.2 * std::sqrt(std::abs(to.y() - from.y()) * zoom)), 1, 64);
    for (int i = 0; i <= pieces; ++i) {
      const double t = static_cast<double>(i) / pieces;
      const double u = 1 - t;
      points << from * (u * u * u) + (from + QPointF(leaving, 0)) * (3 * u * u * t) +
                    (to + QPointF(arriving, 0)) * (3 * u * t * t) + to * (t * t * t);
    }
  };
  if (!lane) return bend(start, pull_for(end - start), -pull_for(end - start), end);
  if (leads_back()) {
    bend(start, turn, turn, lane->p1());
    return bend(lane->p2(), -turn, -turn, end);
  }
  for (const auto& [from, to] : {std::pair(start, lane->p1()), {lane->p2(), end}}) {
    const double pull = 0.6 * (to.x() - from.x());
    bend(from, pull, -pull, to);
  }
}

}  // namespace magnetar::editor
