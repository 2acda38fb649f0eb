#include "editor/details/curve_plot.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "authoring/language/literals.hpp"
#include "editor/look/theme.hpp"
#include "maths/curve.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

constexpr double reach = 9;  // of the mouse, in pixels
constexpr double handle_length = 36;

// 1, 2 or 5 times a power of ten, so that about four steps span it.
double step_for(double span) {
  const double power = std::pow(10, std::floor(std::log10(span / 4)));
  const double share = span / 4 / power;
  return power * (share < 1.5 ? 1 : share < 3.5 ? 2 : share < 7.5 ? 5 : 10);
}

Json dragged(double number, double span) {
  return rounded(number, 2 - static_cast<int>(std::floor(std::log10(span))));
}

}  // namespace

CurvePlot::CurvePlot(Json curve, int selected_key, std::function<void(Json)> set)
    : written_(std::move(curve)), selected_(selected_key), set_(std::move(set)) {
  setFocusPolicy(Qt::ClickFocus);
  setMinimumSize(160, 170);
  read();
  if (selected_ >= std::ssize(curve_.keys)) selected_ = -1;
  QPointF least;
  QPointF most(1, 1);
  for (const Key& key : curve_.keys) {
    least = {std::min(least.x(), key.time), std::min(least.y(), key.value)};
    most = {std::max(most.x(), key.time), std::max(most.y(), key.value)};
  }
  const QPointF room = (most - least) / 10;
  range_ = QRectF(least - QPointF(room.x() / 2, room.y()), most + room);
}

Json& CurvePlot::written_keys() {
  const Json* keys = written_.find("keys");
  if (keys == nullptr || keys->kind != json::Kind::array) put(written_, "keys", Json::array());
  return *written_.find("keys");
}

void CurvePlot::read() {
  curve_.keys.clear();
  for (const Json& key : written_keys().items) {
    const auto number = [&](const char* field) {
      const Json* value = key.find(field);
      return std::clamp(value != nullptr ? value->to_real().value_or(0) : 0, -1e12, 1e12);
    };
    const std::string_view way = text_at(key, "interpolation");
    using enum Interpolation;
    curve_.keys.push_back({number("time"), number("value"),
                           way == "Constant" ? constant
                           : way == "Smooth" ? smooth
                           : way == "Auto"   ? automatic
                                             : linear,
                           number("in_tangent"), number("out_tangent")});
  }
}

QTransform CurvePlot::transform() const {
  const QRectF plot = QRectF(rect()).adjusted(30, 4, -4, -16);
  return QTransform()
      .translate(plot.left(), plot.bottom())
      .scale(plot.width() / range_.width(), -plot.height() / range_.height())
      .translate(-range_.left(), -range_.top());
}

std::optional<QPointF> CurvePlot::handle(Grip side) const {
  if (selected_ < 0) return std::nullopt;
  const Key& key = curve_.keys[selected_];
  const Key* from = side == Grip::leaving
                        ? &key
                        : maths::latest_until(curve_, std::nextafter(key.time, -maths::forever));
  if (from == nullptr || from->interpolation != Interpolation::smooth) return std::nullopt;
  const QPointF at(key.time, key.value);
  const QPointF along =
      side == Grip::leaving ? QPointF(1, key.out_tangent) : -QPointF(1, key.in_tangent);
  QLineF line(to_view(at), to_view(at + along));
  line.setLength(handle_length);
  return line.p2();
}

void CurvePlot::paint_axes(QPainter& painter) const {
  painter.setFont(text_font(10));
  for (const bool is_time : {true, false}) {
    const double from = is_time ? range_.left() : range_.top();
    const double span = is_time ? range_.width() : range_.height();
    const double step = step_for(span);
    for (auto i = static_cast<long>(std::ceil(from / step));
         static_cast<double>(i) * step <= from + span; ++i) {
      const double mark = static_cast<double>(i) * step;
      const QLineF line =
          transform().map(is_time ? QLineF(mark, range_.top(), mark, range_.bottom())
                                  : QLineF(range_.left(), mark, range_.right(), mark));
      painter.setPen(i == 0 ? theme().line : theme().grid);
      painter.drawLine(line);
      painter.setPen(theme().faint);
      painter.drawText(is_time ? QRectF(line.x1() - 20, line.y1() + 1, 40, 13)
                               : QRectF(0, line.y1() - 7, 27, 13),
                       is_time ? Qt::AlignHCenter : Qt::AlignRight, QString::number(mark));
    }
  }
}

void CurvePlot::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme().field);
  paint_axes(painter);
  painter.setRenderHint(QPainter::Antialiasing);
  QPolygonF points;
  for (int x = 0; x <= width(); ++x) {
    const double time = range_.left() + range_.width() * x / width();
    const QPointF at = to_view({time, maths::curve_value(curve_, time)});
    points << QPointF(at.x(), std::clamp(at.y(), -10.0, height() + 10.0));
  }
  painter.setPen(QPen(theme().accent, 2));
  painter.drawPolyline(points);
  for (int i = 0; i < std::ssize(curve_.keys); ++i) {
    const QPointF at = to_view({curve_.keys[i].time, curve_.keys[i].value});
    painter.setPen(i == selected_ ? theme().live : theme().text);
    painter.setBrush(painter.pen().color());
    painter.drawEllipse(at, 4, 4);
    for (const Grip side : {Grip::arriving, Grip::leaving}) {
      const std::optional<QPointF> end = i == selected_ ? handle(side) : std::nullopt;
      if (!end) continue;
      painter.drawLine(at, *end);
      painter.drawEllipse(*end, 2.5, 2.5);
    }
  }
}

void CurvePlot::select(int index) {
  if (std::exchange(selected_, index) != index) selected(index);
  update();
}

void CurvePlot::mousePressEvent(QMouseEvent* event) {
  pressed_at_ = event->position();
  has_moved_ = false;
  const auto is_near = [&](QPointF point) { return QLineF(point, pressed_at_).length() < reach; };
  for (const Grip side : {Grip::arriving, Grip::leaving}) {
    if (!handle(side) || !is_near(*handle(side))) continue;
    grip_ = side;
    return;
  }
  const auto key = std::ranges::find_if(
      curve_.keys, [&](const Key& one) { return is_near(to_view({one.time, one.value})); });
  grip_ = key != curve_.keys.end() ? Grip::key : Grip::none;
  select(grip_ == Grip::key ? static_cast<int>(key - curve_.keys.begin()) : -1);
}

void CurvePlot::mouseMoveEvent(QMouseEvent* event) {
  has_moved_ = has_moved_ || (event->position() - pressed_at_).manhattanLength() > 3;
  if (grip_ == Grip::none || !has_moved_) return;
  const QPointF at = transform().inverted().map(event->position());
  Json& key = written_keys().items[selected_];
  if (grip_ == Grip::key) {
    put(key, "time", dragged(at.x(), range_.width()));
    put(key, "value", dragged(at.y(), range_.height()));
  } else {
    const double least = range_.width() / 1000;
    const double run = at.x() - curve_.keys[selected_].time;
    const bool leaves = grip_ == Grip::leaving;
    put(key, leaves ? "out_tangent" : "in_tangent",
        rounded((at.y() - curve_.keys[selected_].value) /
                    (leaves ? std::max(run, least) : std::min(run, -least)),
                3));
  }
  read();
  update();
}

void CurvePlot::mouseReleaseEvent(QMouseEvent* /*event*/) {
  if (std::exchange(grip_, Grip::none) != Grip::none && has_moved_) set_(written_);
}

void CurvePlot::mouseDoubleClickEvent(QMouseEvent* event) {
  if (selected_ >= 0) return;
  const QPointF at = transform().inverted().map(event->position());
  const auto later =
      std::ranges::find_if(curve_.keys, [&](const Key& key) { return key.time > at.x(); });
  const auto index = later - curve_.keys.begin();
  std::vector<Json>& keys = written_keys().items;
  keys.insert(keys.begin() + index, object_of({{"time", dragged(at.x(), range_.width())},
                                               {"value", dragged(at.y(), range_.height())},
                                               {"interpolation", Json::string("Auto")}}));
  read();
  set_(written_);
  select(static_cast<int>(index));
}

void CurvePlot::keyPressEvent(QKeyEvent* event) {
  if (selected_ < 0 || (event->key() != Qt::Key_Delete && event->key() != Qt::Key_Backspace))
    return event->ignore();
  std::vector<Json>& keys = written_keys().items;
  keys.erase(keys.begin() + selected_);
  grip_ = Grip::none;
  select(-1);
  read();
  set_(written_);
}

}  // namespace magnetar::editor
