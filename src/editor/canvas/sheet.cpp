#include "editor/canvas/sheet.hpp"

#include <QLineF>
#include <algorithm>
#include <cmath>
#include <ranges>

#include "authoring/graphs/auto_layout.hpp"

namespace magnetar::editor {
namespace {

using Style = NodeShape::Style;
using Part = Hit::Part;

double distance_to(QPointF point, QPointF a, QPointF b) {
  const QPointF along = b - a;
  const double share =
      QPointF::dotProduct(point - a, along) / std::max(QPointF::dotProduct(along, along), 1e-9);
  return QLineF(point, a + along * std::clamp(share, 0.0, 1.0)).length();
}

authoring::Place place_of(const NodeShape& shape) {
  authoring::Place place{plain(shape.box.topLeft())};
  if (shape.style == Style::comment) place.size = {shape.box.width(), shape.box.height()};
  return place;
}

}  // namespace

QRectF comment_round(const QRectF& bounds) { return bounds.adjusted(-24, -56, 24, 24); }

Sheet::Sheet(Diagram diagram) : diagram_(std::move(diagram)) {
  shapes_.reserve(diagram_.nodes().size());
  std::vector<std::uint32_t> unplaced;
  QRectF placed;
  for (const DrawnNode& node : diagram_.nodes()) {
    if (!node.place) unplaced.push_back(static_cast<std::uint32_t>(shapes_.size()));
    NodeShape& shape = shapes_.emplace_back(shape_of(node, diagram_.scope().vocabulary()));
    if (!node.place) continue;
    shape.box.moveTopLeft(qt(node.place->corner));
    placed |= shape.box;
  }
  if (!unplaced.empty()) {
    const QPointF origin = placed.isNull() ? QPointF() : placed.bottomLeft() + QPointF(0, 64);
    for (const auto [index, corner] : std::views::zip(unplaced, lay_out(unplaced)))
      shapes_[index].box.moveTopLeft(origin + qt(corner));
  }
  route_wires();
}

void Sheet::route_wires() {
  std::vector<QRectF> obstacles;
  obstacles.reserve(shapes_.size());
  for (const NodeShape& shape : shapes_) {
    const bool is_solid = shape.style != Style::comment && shape.style != Style::knot;
    obstacles.push_back(is_solid ? shape.box.adjusted(0, shape.caption.isEmpty() ? 0 : -8, 0, 0)
                                 : QRectF());
  }
  std::vector<RoutedWire> wires;
  wires.reserve(diagram_.wires().size());
  for (const DrawnWire& wire : diagram_.wires())
    wires.push_back({curve_of(wires.size()), wire.from, wire.to});
  route(wires, obstacles);
  routes_ = std::move(wires);
}

std::vector<authoring::Point> Sheet::lay_out(const std::vector<std::uint32_t>& chosen) const {
  std::vector<authoring::Outline> outlines;
  outlines.reserve(shapes_.size());
  const auto depth_of = [](const PinShape& pin) { return pin.centre.y(); };
  for (const NodeShape& shape : shapes_) {
    outlines.push_back({{shape.box.width(), shape.box.height()},
                        {std::from_range, shape.inputs | std::views::transform(depth_of)},
                        {std::from_range, shape.outputs | std::views::transform(depth_of)}});
  }
  return authoring::lay_out(diagram_, outlines, chosen);
}

const NodeShape* Sheet::shape(std::string_view id) const {
  const auto index = diagram_.index_of(id);
  return index ? &shapes_[*index] : nullptr;
}

QPointF Sheet::centre_of(const PinName& name) const {
  const DrawnPin* pin = diagram_.pin(name);
  if (pin == nullptr) return {};
  const NodeShape& owner = *shape(name.node);
  const auto index = pin - diagram_.node(name.node)->pins(name.is_output).data();
  return owner.box.topLeft() + owner.pins(name.is_output)[index].centre;
}

WireCurve Sheet::curve_of(std::size_t index) const {
  const DrawnWire& wire = diagram_.wires()[index];
  const NodeShape& from = shapes_[wire.from];
  const NodeShape& to = shapes_[wire.to];
  const WireCurve direct(from.box.topLeft() + from.outputs[wire.output].centre,
                         to.box.topLeft() + to.inputs[wire.input].centre);
  if (routes_.empty()) return direct;
  const WireCurve& routed = routes_[index].curve;
  return routed.start == direct.start && routed.end == direct.end ? routed : direct;
}

PinName Sheet::pin_at(const Hit& hit) const {
  const DrawnNode& node = diagram_.nodes()[hit.index];
  const DrawnPin& pin = node.pins(hit.is_output)[hit.pin];
  return {node.id, pin.name, hit.is_output, pin.is_execution};
}

std::optional<Hit> Sheet::hit_node(std::uint32_t index, QPointF point) const {
  const NodeShape& shape = shapes_[index];
  if (!shape.box.adjusted(-4, 0, 4, 0).contains(point)) return std::nullopt;
  point -= shape.box.topLeft();
  if (shape.style == Style::knot) {
    const double aside = point.x() - shape.box.width() / 2;
    return std::abs(aside) < 8 ? Hit{Part::body, index} : Hit{Part::pin, index, aside > 0};
  }
  for (const bool is_output : {false, true}) {
    for (std::uint32_t i = 0; i < shape.pins(is_output).size(); ++i) {
      const PinShape& pin = shape.pins(is_output)[i];
      for (std::uint32_t field = 0; field < pin.fields.size(); ++field) {
        if (pin.fields[field].box.contains(point)) return Hit{Part::field, index, false, i, field};
      }
      const QRectF round(pin.centre - QPointF(is_output ? 12 : 16, row_height / 2),
                         QSizeF(28, row_height));
      if (round.contains(point) || pin.label_box.contains(point))
        return Hit{Part::pin, index, is_output, i};
    }
  }
  if (shape.add_box.contains(point)) return Hit{Part::add_pin, index};
  return Hit{shape.header().contains(point) ? Part::header : Part::body, index};
}

Hit Sheet::hit(QPointF point, double zoom) const {
  const auto top_first =
      std::views::iota(0U, static_cast<std::uint32_t>(shapes_.size())) | std::views::reverse;
  for (const std::uint32_t index : top_first) {
    if (shapes_[index].style == Style::comment) continue;
    // From far away, pins are too small to be meant.
    if (const auto found = hit_node(index, point))
      return zoom < 0.3 ? Hit{Part::body, index} : *found;
  }
  QPolygonF points;
  for (std::uint32_t index = 0; index < diagram_.wires().size(); ++index) {
    const WireCurve curve = curve_of(index);
    if (!curve.bounds().contains(point)) continue;
    curve.flatten(1, points);
    for (qsizetype i = 1; i < points.size(); ++i) {
      if (distance_to(point, points[i - 1], points[i]) < 5) return {Part::wire, index};
    }
  }
  for (const std::uint32_t index : top_first) {
    const QRectF& box = shapes_[index].box;
    if (shapes_[index].style != Style::comment || !box.contains(point)) continue;
    if (point.y() < box.top() + shapes_[index].title_height) return {Part::header, index};
    if ((box.bottomRight() - point).manhattanLength() < 28) return {Part::grip, index};
  }
  return {};
}

NodeIds Sheet::nodes_in(const QRectF& box) const {
  NodeIds ids;
  for (const auto& [node, shape] : std::views::zip(diagram_.nodes(), shapes_)) {
    if (node.is_comment() ? box.contains(shape.box) : box.intersects(shape.box))
      ids.insert(node.id);
  }
  return ids;
}

NodeIds Sheet::nodes_within_comment(std::uint32_t comment) const {
  NodeIds ids;
  for (const auto& [node, shape] : std::views::zip(diagram_.nodes(), shapes_)) {
    if (&shape != &shapes_[comment] && shapes_[comment].box.contains(shape.box))
      ids.insert(node.id);
  }
  return ids;
}

NodeIds Sheet::all() const {
  return {std::from_range, diagram_.nodes() | std::views::transform(&DrawnNode::id)};
}

QRectF Sheet::bounds_of(const NodeIds& ids) const {
  QRectF bounds;
  for (const std::string& id : ids) {
    if (const NodeShape* known = shape(id)) bounds |= known->box;
  }
  return bounds;
}

Places Sheet::places_of(const NodeIds& ids) const {
  Places places;
  for (const std::string& id : ids) {
    if (const NodeShape* known = shape(id)) places[id] = place_of(*known);
  }
  return places;
}

Places Sheet::implied_places() const {
  Places places;
  for (const auto& [node, shape] : std::views::zip(diagram_.nodes(), shapes_)) {
    if (!node.place) places[node.id] = place_of(shape);
  }
  return places;
}

Places Sheet::arranged(const NodeIds& ids) const {
  std::vector<std::uint32_t> chosen;
  std::vector<std::pair<std::uint32_t, NodeIds>> comments;
  NodeIds loose;
  for (std::uint32_t i = 0; i < shapes_.size(); ++i) {
    if (!ids.contains(diagram_.nodes()[i].id)) continue;
    NodeIds held = diagram_.nodes()[i].is_comment() ? nodes_within_comment(i) : NodeIds();
    if (!held.empty()) {
      comments.emplace_back(i, std::move(held));
      continue;
    }
    chosen.push_back(i);
    loose.insert(diagram_.nodes()[i].id);
  }
  Places places = places_of(ids);
  const QPointF origin = bounds_of(loose).topLeft();
  for (const auto [index, corner] : std::views::zip(chosen, lay_out(chosen)))
    places[diagram_.nodes()[index].id].corner = plain(origin + qt(corner));
  // The inner ones first.
  std::ranges::sort(comments, {}, [](const auto& comment) { return comment.second.size(); });
  for (const auto& [index, held] : comments) {
    QRectF bounds;
    for (const std::string& id : held) {
      const authoring::Place place = places.contains(id) ? places[id] : place_of(*shape(id));
      bounds |= QRectF(qt(place.corner),
                       place.size ? QSizeF(place.size->x, place.size->y) : shape(id)->box.size());
    }
    const QRectF box = comment_round(bounds);
    places[diagram_.nodes()[index].id] = {plain(box.topLeft()), {{box.width(), box.height()}}};
  }
  return places;
}

void Sheet::move(const Places& places) {
  for (const auto& [id, place] : places) {
    const auto index = diagram_.index_of(id);
    if (!index) continue;
    shapes_[*index].box.moveTopLeft(qt(place.corner));
    if (place.size) shapes_[*index].box.setSize({place.size->x, place.size->y});
  }
}

}  // namespace magnetar::editor
