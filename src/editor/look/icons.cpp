#include "editor/look/icons.hpp"

#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>
#include <functional>
#include <sstream>

namespace magnetar::editor {
namespace {

// On a grid of 16: M moves, L draws a line, Q a curve, O a circle, and Z closes. A leading F fills.
constexpr const char* drawings[] = {
    "F M 4.5 3 L 13 8 L 4.5 13 Z",
    "F M 4.5 3.5 L 6 3.5 L 6 12.5 L 4.5 12.5 Z M 10 3.5 L 11.5 3.5 L 11.5 12.5 L 10 12.5 Z",
    "F M 3.5 4 L 9.5 8 L 3.5 12 Z M 12.5 3.5 L 12.5 12.5",
    "F M 4 4 L 12 4 L 12 12 L 4 12 Z",
    "M 2 9 Q 7.5 0 13.5 8 M 13.8 4 L 13.6 8.2 L 9.6 8 O 8 12 1.2",
    "M 8 1.5 L 8 9 M 5 6.2 L 8 9.2 L 11 6.2 O 8 13 1.2",
    "M 8 9.5 L 8 2 M 5 4.8 L 8 1.8 L 11 4.8 O 8 13 1.2",
    "M 2.5 2.5 L 11 2.5 L 13.5 5 L 13.5 13 L 2.5 13 Z M 5 13 L 5 9 L 11 9 L 11 13 M 5.5 5 L 9 5",
    "M 5.5 3 L 2.5 6 L 5.5 9 M 2.5 6 L 9.5 6 Q 13.5 6 13.5 9.5 Q 13.5 13 9.5 13 L 7 13",
    "M 10.5 3 L 13.5 6 L 10.5 9 M 13.5 6 L 6.5 6 Q 2.5 6 2.5 9.5 Q 2.5 13 6.5 13 L 9 13",
    "O 7 7 4.3 M 10.3 10.3 L 13.8 13.8",
    "M 8 3.5 L 8 12.5 M 3.5 8 L 12.5 8",
    "M 4.5 4.5 L 11.5 11.5 M 11.5 4.5 L 4.5 11.5",
    "M 4.5 10 L 8 6 L 11.5 10",
    "M 4.5 6 L 8 10 L 11.5 6",
    "M 6 4.5 L 10 8 L 6 11.5",
    "M 3.5 4.5 L 12.5 4.5 L 12.5 11.5 L 3.5 11.5 Z",
    "O 8 8 6 M 8 4.5 L 8 8 L 10.5 9.7",
    "O 8 8 6 M 5.8 5.8 L 10.2 10.2 M 10.2 5.8 L 5.8 10.2",
    "M 8 2 L 14.5 13.5 L 1.5 13.5 Z M 8 6.5 L 8 9.3 M 8 11.4 L 8 11.5",
    "M 8 1.5 Q 13 6 12.5 10 Q 12 14 8 14 Q 4 14 3.5 10 Q 3.4 7.5 5.5 5.5 L 6.8 7.5 Q 8.5 5 8 1.5",
    "M 9.5 1.5 L 3.5 9 L 7.5 9 L 6.5 14.5 L 12.5 7 L 8.5 7 Z",
    "M 5.5 4.5 L 2 8 L 5.5 11.5 M 10.5 4.5 L 14 8 L 10.5 11.5",
    "M 2 3.5 L 6.5 3.5 L 8 5.5 L 14 5.5 L 14 12.5 L 2 12.5 Z",
    "M 3.5 2 L 9.5 2 L 12.5 5 L 12.5 14 L 3.5 14 Z",
    ("M 1.5 2.5 L 6.5 2.5 L 6.5 6.5 L 1.5 6.5 Z M 9.5 9.5 L 14.5 9.5 L 14.5 13.5 L 9.5 13.5 Z M "
     "6.5 "
     "4.5 Q 12 4.5 12 9.5"),
    "M 11.5 2.5 Q 8.5 2 8.2 5 L 7.6 11 Q 7.3 14 4.5 13.5 M 5.3 6.5 L 10.8 6.5",
    "M 3 12.5 L 3 3.5 L 8 9.5 L 13 3.5 L 13 12.5",
    "M 8 2 L 14 8 L 8 14 L 2 8 Z M 7 6 L 9.2 8 L 7 10",
    "O 8 8 1.2 M 5 4.8 Q 2.4 8 5 11.2 M 11 4.8 Q 13.6 8 11 11.2",
    "O 11 8 3 M 1.5 8 L 8 8",
    ("M 6 2.5 L 4.5 2.5 L 4.5 6.5 L 3 8 L 4.5 9.5 L 4.5 13.5 L 6 13.5 M 10 2.5 L 11.5 2.5 L 11.5 "
     "6.5 L 13 8 L 11.5 9.5 L 11.5 13.5 L 10 13.5"),
    "M 3 4 L 3.3 4 M 6 4 L 13 4 M 3 8 L 3.3 8 M 6 8 L 13 8 M 3 12 L 3.3 12 M 6 12 L 13 12",
    "M 3.5 6 L 12.5 6 M 3.5 10 L 12.5 10",
    "M 2.5 3 L 13.5 3 L 13.5 13 L 2.5 13 Z M 2.5 6.5 L 13.5 6.5 M 6.5 3 L 6.5 13",
    ("M 8 1.8 L 13.5 4.8 L 13.5 11.2 L 8 14.2 L 2.5 11.2 L 2.5 4.8 Z M 2.5 4.8 L 8 8 L 13.5 4.8 M "
     "8 "
     "8 L 8 14.2"),
    "M 1.5 13 L 6 5.5 L 9 10 L 11 7.8 L 14.5 13 Z O 12 3.8 1.1",
    ("M 2.5 5 L 8.5 5 O 10.5 5 1.7 M 12.5 5 L 13.5 5 M 2.5 11 L 3.5 11 O 5.5 11 1.7 M 7.5 11 L "
     "13.5 "
     "11"),
    ("M 1.5 6 L 5.5 6 L 5.5 10 L 1.5 10 Z M 10.5 2 L 14.5 2 L 14.5 6 L 10.5 6 Z M 10.5 10 L 14.5 "
     "10 "
     "L 14.5 14 L 10.5 14 Z M 5.5 8 L 8 8 M 10.5 4 L 8 4 L 8 12 L 10.5 12"),
    "M 2 3 L 14 3 L 14 13 L 2 13 Z M 4.5 6 L 7 8 L 4.5 10 M 8.5 10.5 L 11.5 10.5",
    "M 2 3 L 14 3 L 14 6 L 2 6 Z M 3 6 L 3 13.5 L 13 13.5 L 13 6 M 6.5 8.7 L 9.5 8.7",
    "M 2 3.5 L 14 3.5 M 2 8 L 7 8 M 9.5 8 L 13 8 M 2 12.5 L 4.5 12.5 M 9.5 12.5 L 11 12.5",
    "M 6 2 L 6 5 M 10 2 L 10 5 M 4 5 L 12 5 Q 12 11 8 11 Q 4 11 4 5 M 8 11 L 8 14",
    "M 2.5 4.5 L 13.5 4.5 M 6 4.5 L 6 2.5 L 10 2.5 L 10 4.5 M 4 4.5 L 5 14 L 11 14 L 12 4.5",
    "M 1.5 4 L 14.5 4 L 14.5 12 L 1.5 12 Z M 5 9.5 L 11 9.5 M 5 6.7 L 6 6.7 M 10 6.7 L 11 6.7",
    "M 4 12 L 4 2 M 2 4 L 4 2 L 6 4 M 4 12 L 14 12 M 12 10 L 14 12 L 12 14",
    "M 13 9 Q 12 13.5 8 13.5 Q 3 13 3 8 Q 3.5 3 8 3 Q 11 3 13 5.5 M 13 2 L 13 5.5 L 9.5 5.5",
    "M 2.5 9 L 7 9 L 7 13.5 L 2.5 13.5 Z M 7 9 L 13.5 2.5 M 9 2.5 L 13.5 2.5 L 13.5 7",
    "O 8 8 6 M 2 8 L 14 8 M 8 2 Q 3 8 8 14 Q 13 8 8 2",
    "M 3 3 L 3 8 Q 3 14 8 14 Q 13 14 13 8 L 13 3 L 10 3 L 10 8 Q 8 13 6 8 L 6 3 Z",
    "M 1.5 8 Q 8 0 14.5 8 Q 8 16 1.5 8 O 8 8 1.8",
    "M 1.5 4.5 L 10.5 4.5 L 10.5 11.5 L 1.5 11.5 Z M 10.5 7 L 14.5 5 L 14.5 11 L 10.5 9",
    "M 6 11.5 Q 6 10 4.5 8 Q 3 2 8 2 Q 13 2 11.5 8 Q 10 10 10 11.5 Z M 6.5 14 L 9.5 14",
    "O 8 8 3.5",
    "M 2 3 L 14 3 L 14 13 L 2 13 Z M 8 3 L 8 13",
    "F O 3.5 8 0.6 O 8 8 0.6 O 12.5 8 0.6",
};
static_assert(std::size(drawings) == std::to_underlying(Icon::more) + 1);

QPainterPath path_of(const char* drawing) {
  QPainterPath path;
  std::istringstream words(drawing);
  words.imbue(std::locale::classic());
  const auto number = [&] {
    double value = 0;
    words >> value;
    return value;
  };
  const auto point = [&] { return QPointF{number(), number()}; };
  for (char verb = 0; words >> verb;) {
    if (verb == 'Z') path.closeSubpath();
    if (verb == 'Z' || verb == 'F') continue;
    const QPointF first = point();
    if (verb == 'M') path.moveTo(first);
    if (verb == 'L') path.lineTo(first);
    if (verb == 'Q') path.quadTo(first, point());
    if (verb != 'O') continue;
    const double radius = number();
    path.addEllipse(first, radius, radius);
  }
  return path;
}

class Engine final : public QIconEngine {
 public:
  using Draw = std::function<void(QPainter&, const QRectF&)>;

  explicit Engine(Draw draw) : draw_(std::move(draw)) {}

  void paint(QPainter* painter, const QRect& box, QIcon::Mode mode,
             QIcon::State /*state*/) override {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (mode == QIcon::Disabled) painter->setOpacity(0.3);
    const double side = std::min(box.width(), box.height());
    draw_(*painter, {QRectF(box).center() - QPointF(side, side) / 2, QSizeF(side, side)});
    painter->restore();
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap picture(size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paint(&painter, picture.rect(), mode, state);
    return picture;
  }

  [[nodiscard]] QIconEngine* clone() const override { return new Engine(draw_); }

 private:
  Draw draw_;
};

}  // namespace

void draw_icon(QPainter& painter, Icon which, const QRectF& box, const QColor& color) {
  static const std::vector<QPainterPath> paths(std::from_range,
                                               drawings | std::views::transform(path_of));
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.translate(box.topLeft());
  painter.scale(box.width() / 16, box.height() / 16);
  painter.setPen(QPen(color, 1.35, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.setBrush(drawings[std::to_underlying(which)][0] == 'F' ? QBrush(color) : QBrush());
  painter.drawPath(paths[std::to_underlying(which)]);
  painter.restore();
}

void draw_check_box(QPainter& painter, const QRectF& box, bool is_checked) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(is_checked ? theme().accent : mixed(theme().line, theme().faint, 0.5));
  painter.setBrush(is_checked ? theme().accent : theme().field);
  painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
  const auto at = [&](double x, double y) {
    return box.topLeft() + QPointF(x * box.width(), y * box.height());
  };
  painter.setPen(QPen(theme().field, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  if (is_checked) painter.drawPolyline(QPolygonF{at(0.26, 0.52), at(0.44, 0.7), at(0.74, 0.32)});
  painter.restore();
}

QIcon icon(Icon which, QColor Theme::* color) {
  return QIcon(new Engine([=](QPainter& painter, const QRectF& box) {
    draw_icon(painter, which, box, theme().*color);
  }));
}

QIcon icon_of(AssetKind kind) {
  switch (kind) {
    case AssetKind::blueprint: return icon(Icon::graph, &Theme::accent);
    case AssetKind::prefab: return icon(Icon::cube, &Theme::good);
    case AssetKind::scene: return icon(Icon::scene, &Theme::live);
    case AssetKind::library: return icon(Icon::function, &Theme::accent);
    case AssetKind::interface: return icon(Icon::interface, &Theme::accent);
    case AssetKind::structure: return icon(Icon::structure, &Theme::warning);
    case AssetKind::enumeration: return icon(Icon::enumeration, &Theme::warning);
    case AssetKind::alias: return icon(Icon::alias, &Theme::warning);
    case AssetKind::table: return icon(Icon::table, &Theme::warning);
  }
  return icon(Icon::file);
}

QIcon icon_of(Severity severity) {
  return severity == Severity::error ? icon(Icon::error, &Theme::error)
                                     : icon(Icon::warning, &Theme::warning);
}

QIcon dot_icon(const QColor& color) {
  return QIcon(new Engine([=](QPainter& painter, const QRectF& box) {
    const double side = box.width();
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(box.adjusted(side / 8, side * 0.3, -side / 8, -side * 0.3), side / 5,
                            side / 5);
  }));
}

}  // namespace magnetar::editor
