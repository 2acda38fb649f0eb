#pragma once

#include <optional>
#include <vector>

#include "authoring/graphs/graph_edit.hpp"
#include "editor/canvas/node_shape.hpp"
#include "editor/canvas/routing.hpp"

namespace magnetar::editor {

using authoring::Diagram;
using authoring::DrawnNode;
using authoring::DrawnPin;
using authoring::DrawnWire;
using authoring::NodeIds;
using authoring::PinName;
using authoring::Places;

inline QPointF qt(authoring::Point point) { return {point.x, point.y}; }
inline authoring::Point plain(QPointF point) { return {point.x(), point.y()}; }

// What lies at a point.
struct Hit {
  enum class Part : std::uint8_t { nothing, wire, body, header, pin, field, add_pin, grip };

  [[nodiscard]] bool is_on_node() const { return part >= Part::body; }
  bool operator==(const Hit&) const = default;

  Part part = Part::nothing;
  std::uint32_t index = 0;  // of the node or wire
  bool is_output = false;
  std::uint32_t pin = 0;
  std::uint32_t field = 0;
};

// A diagram with its sizes and places. Nodes that the file does not place are laid out.
class Sheet {
 public:
  explicit Sheet(Diagram diagram);

  [[nodiscard]] const Diagram& diagram() const { return diagram_; }
  // In the order of the diagram's nodes.
  [[nodiscard]] const std::vector<NodeShape>& shapes() const { return shapes_; }
  // Null if there is no such node.
  [[nodiscard]] const NodeShape* shape(std::string_view id) const;
  [[nodiscard]] QPointF centre_of(const PinName& name) const;
  [[nodiscard]] WireCurve curve_of(std::size_t index) const;
  [[nodiscard]] PinName pin_at(const Hit& hit) const;

  [[nodiscard]] Hit hit(QPointF point, double zoom) const;
  // Those that it touches, and the comments that it holds.
  [[nodiscard]] NodeIds nodes_in(const QRectF& box) const;
  [[nodiscard]] NodeIds nodes_within_comment(std::uint32_t comment) const;
  [[nodiscard]] NodeIds all() const;
  [[nodiscard]] QRectF bounds_of(const NodeIds& ids) const;

  [[nodiscard]] Places places_of(const NodeIds& ids) const;
  // Where the layout has put those that the file does not place.
  [[nodiscard]] Places implied_places() const;
  // Where the layout would put them, with comments kept round what they hold.
  [[nodiscard]] Places arranged(const NodeIds& ids) const;
  void move(const Places& places);

 private:
  void route_wires();
  [[nodiscard]] std::vector<authoring::Point> lay_out(
      const std::vector<std::uint32_t>& chosen) const;
  [[nodiscard]] std::optional<Hit> hit_node(std::uint32_t index, QPointF point) const;

  Diagram diagram_;
  std::vector<NodeShape> shapes_;
  std::vector<RoutedWire> routes_;  // as the nodes were before any `move`
};

// The box of a comment that holds these bounds.
QRectF comment_round(const QRectF& bounds);

}  // namespace magnetar::editor
