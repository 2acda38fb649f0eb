#include "editor/canvas/routing.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace magnetar::editor {
namespace {

constexpr double clearance = 9;     // between a lane and a node
constexpr double spacing = 7;       // between lanes
constexpr double least_bend = 36;   // from a pin to its lane
constexpr double usual_bend = 110;  // where there is room
constexpr double widest_swerve = 240;
constexpr double longest_wire = 4000;

// Finds the rectangles that meet another.
class Grid {
 public:
  void add(const QRectF& box, std::uint32_t owner) {
    for_cells(box, [&](std::int64_t cell) { cells_[cell].emplace_back(box, owner); });
  }

  void for_each_in(const QRectF& area, const auto& act) const {
    for_cells(area, [&](std::int64_t cell) {
      const auto found = cells_.find(cell);
      if (found == cells_.end()) return;
      for (const auto& [box, owner] : found->second) {
        if (box.intersects(area)) act(box, owner);
      }
    });
  }

 private:
  static void for_cells(const QRectF& box, const auto& act) {
    const auto cell = [](double at) { return static_cast<std::int64_t>(std::floor(at / 256)); };
    for (std::int64_t y = cell(box.top()); y <= cell(box.bottom()); ++y) {
      for (std::int64_t x = cell(box.left()); x <= cell(box.right()); ++x) act(y * (1 << 24) + x);
    }
  }

  std::unordered_map<std::int64_t, std::vector<std::pair<QRectF, std::uint32_t>>> cells_;
};

QRectF round_line(QPointF a, QPointF b, double margin) {
  return QRectF(a, b).normalized().adjusted(-margin, -margin, margin, margin);
}

class Router {
 public:
  Router(std::span<RoutedWire> wires, std::span<const QRectF> obstacles) : wires_(wires) {
    for (std::uint32_t i = 0; i < obstacles.size(); ++i) {
      if (!obstacles[i].isEmpty()) nodes_.add(obstacles[i], i);
    }
  }

  void run() {
    std::vector<std::pair<std::uint32_t, QRectF>> blocked;
    for (std::uint32_t i = 0; i < wires_.size(); ++i) {
      const WireCurve& curve = wires_[i].curve;
      const QPointF span = curve.end - curve.start;
      if (span.x() < 2 * least_bend || span.manhattanLength() > longest_wire) continue;
      if (const QRectF met = met_by(wires_[i], curve); !met.isNull()) {
        blocked.emplace_back(i, met);
      } else if (std::abs(span.y()) < spacing) {
        take_lane({curve.start, curve.end}, i);
      }
    }
    // The short ones get the inner lanes.
    std::ranges::stable_sort(blocked, {}, [](const auto& one) { return one.second.width(); });
    for (const auto& [index, met] : blocked) lead_round(index, met);
  }

 private:
  void take_lane(const QLineF& lane, std::uint32_t wire) {
    lanes_.add(round_line(lane.p1(), lane.p2(), 1), wire);
  }

  // The bounds of the nodes that it passes behind.
  QRectF met_by(const RoutedWire& wire, const WireCurve& curve) {
    curve.flatten(0.5, points_);
    QRectF met;
    for (qsizetype i = 1; i < points_.size(); ++i) {
      nodes_.for_each_in(round_line(points_[i - 1], points_[i], 1),
                         [&](const QRectF& box, std::uint32_t node) {
                           if (node != wire.from && node != wire.to) met |= box;
                         });
    }
    return met;
  }

  [[nodiscard]] static double swerve_of(const WireCurve& curve, double y) {
    return std::abs(y - curve.start.y()) + std::abs(y - curve.end.y()) -
           std::abs(curve.end.y() - curve.start.y());
  }

  // The next height to try, if that lane is not free.
  [[nodiscard]] std::optional<double> beyond(const QLineF& lane, const RoutedWire& wire,
                                             bool goes_up) const {
    QRectF taken;
    nodes_.for_each_in(round_line(lane.p1(), lane.p2(), 0.5).adjusted(0, -3, 0, 3),
                       [&](const QRectF& box, std::uint32_t /*node*/) {
                         taken |= box.adjusted(0, -clearance, 0, clearance);
                       });
    lanes_.for_each_in(round_line(lane.p1(), lane.p2(), spacing - 2),
                       [&](const QRectF& box, std::uint32_t other) {
                         if (wires_[other].curve.start != wire.curve.start)
                           taken |= box.adjusted(0, 1 - spacing, 0, spacing - 1);
                       });
    return taken.isNull() ? std::nullopt : std::optional(goes_up ? taken.top() : taken.bottom());
  }

  std::optional<QLineF> lane_for(const RoutedWire& wire, QRectF met, bool goes_up) {
    WireCurve curve = wire.curve;
    double y = goes_up ? met.top() - clearance : met.bottom() + clearance;
    for (int tries = 0; tries < 16 && swerve_of(curve, y) < 2 * widest_swerve; ++tries) {
      const double left =
          std::clamp(met.left(), curve.start.x() + least_bend, curve.start.x() + usual_bend);
      const double right =
          std::clamp(met.right(), curve.end.x() - usual_bend, curve.end.x() - least_bend);
      curve.lane = {left, y, std::max(left, right), y};
      if (const std::optional<double> next = beyond(*curve.lane, wire, goes_up)) {
        y = *next;
        continue;
      }
      const QRectF more = met_by(wire, curve);
      if (more.isNull()) return curve.lane;
      if (met.contains(more)) break;
      met |= more;
    }
    return std::nullopt;
  }

  void lead_round(std::uint32_t index, const QRectF& met) {
    RoutedWire& wire = wires_[index];
    std::optional<QLineF> best;
    for (const bool goes_up : {false, true}) {
      const std::optional<QLineF> lane = lane_for(wire, met, goes_up);
      if (lane && (!best || swerve_of(wire.curve, lane->y1()) < swerve_of(wire.curve, best->y1())))
        best = lane;
    }
    wire.curve.lane = best;
    if (best) take_lane(*best, index);
  }

  std::span<RoutedWire> wires_;
  Grid nodes_;
  Grid lanes_;
  QPolygonF points_;
};

}  // namespace

void route(std::span<RoutedWire> wires, std::span<const QRectF> obstacles) {
  Router(wires, obstacles).run();
}

}  // namespace magnetar::editor
