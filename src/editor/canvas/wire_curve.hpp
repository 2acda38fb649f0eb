#pragma once

#include <QLineF>
#include <QPolygonF>
#include <optional>

namespace magnetar::editor {

// A wire leaves to the right, and arrives from the left. One that leads back turns round at each
// end, and runs straight between the two, clear of the row that they are in.
struct WireCurve {
  WireCurve(QPointF from, QPointF to);

  [[nodiscard]] bool leads_back() const { return end.x() - start.x() <= -40; }
  [[nodiscard]] QRectF bounds() const;
  // As straight pieces that are fine enough for that zoom.
  void flatten(double zoom, QPolygonF& points) const;

  QPointF start;
  QPointF end;
  std::optional<QLineF> lane;  // a level stretch that it goes by
};

}  // namespace magnetar::editor
