#include "editor/canvas/canvas.hpp"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <cmath>

#include "authoring/graphs/wiring.hpp"
#include "authoring/language/wording.hpp"
#include "editor/basics/text.hpp"
#include "editor/canvas/adding.hpp"
#include "editor/canvas/context_menu.hpp"
#include "editor/canvas/graph_commands.hpp"
#include "editor/canvas/in_place.hpp"
#include "editor/canvas/tooltips.hpp"
#include "editor/widgets/hover_card.hpp"

namespace magnetar::editor {

using Part = Hit::Part;

Canvas::Canvas(Desk& desk, const std::string& file, const GraphName& name)
    : SheetView(desk, file, name), card_(new HoverCard(this, [this](const QString& node) {
        go_to_definition(graph, QByteArray::fromHex(node.toLatin1()).toStdString());
      })) {
  setFocusPolicy(Qt::StrongFocus);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setMouseTracking(true);
  setAcceptDrops(true);
  hover_timer_.setSingleShot(true);
  hover_timer_.setInterval(550);
  connect(&hover_timer_, &QTimer::timeout, this, &Canvas::show_card);
  edge_timer_.setInterval(16);
  connect(&edge_timer_, &QTimer::timeout, this, &Canvas::scroll_at_edge);
  // Its indices are those of a sheet that has gone.
  desk.workspace.document_changed.listen(this, [this](const std::string&) { hovered_ = {}; });
  desk.workspace.analysed.listen(this, [this] { hovered_ = {}; });
}

QPointF Canvas::insertion_point() const {
  return to_sheet(mouse_.value_or(QRectF(rect()).center()));
}

void Canvas::point_at(const std::string& node, const std::string& pin) {
  pointed_ = PinName{node, pin};
  update();
}

void Canvas::dangle(const PinName& from, QPointF to, QObject* popup) {
  dangling_ = {from, to};
  connect(popup, &QObject::destroyed, &graph, [this] {
    dangling_.reset();
    update();
  });
}

void Canvas::mousePressEvent(QMouseEvent* event) {
  hover_timer_.stop();
  card_->hide();
  pointed_.reset();
  if (gesture_ != Gesture::none) return cancel();
  if (!graph.is_ready()) return;
  mouse_ = pressed_at_ = event->position();
  origin_ = to_sheet(pressed_at_);
  button_ = event->button();
  has_moved_ = false;
  if (button_ == Qt::LeftButton) return press_left(hit_at(pressed_at_), event->modifiers());
  gesture_ = Gesture::pan;
}

void Canvas::press_left(const Hit& hit, Qt::KeyboardModifiers modifiers) {
  switch (hit.part) {
    case Part::pin: return begin_wire(hit, modifiers);
    case Part::field: return edit_field(*this, hit);
    case Part::add_pin: return add_pin(*this, graph.diagram().nodes()[hit.index].id);
    case Part::grip:
      start_ = graph.sheet().places_of({graph.diagram().nodes()[hit.index].id});
      gesture_ = Gesture::resize;
      return;
    case Part::body:
    case Part::header: return begin_move(hit, modifiers);
    case Part::wire:
      if (modifiers.testFlag(Qt::AltModifier))
        return void(graph.edit(
            "Cut wire", [&](GraphEdit& edit) { edit.cut(edit.diagram().wires()[hit.index]); }));
      break;
    case Part::nothing: break;
  }
  kept_ = modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier) ? graph.selection()
                                                                          : NodeIds();
  graph.select(kept_);
  gesture_ = Gesture::box;
}

void Canvas::begin_move(const Hit& hit, Qt::KeyboardModifiers modifiers) {
  const std::string id = graph.diagram().nodes()[hit.index].id;
  NodeIds ids = graph.selection();
  const bool adds = modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
  if (modifiers.testFlag(Qt::ControlModifier) && ids.erase(id) != 0) return graph.select(ids);
  if (!adds && !ids.contains(id)) ids.clear();
  ids.insert(id);
  graph.select(ids);
  pressed_node_ = adds ? "" : id;
  start_ = graph.sheet().places_of(with_contents(graph.sheet(), ids));
  gesture_ = Gesture::move;
}

void Canvas::begin_wire(const Hit& hit, Qt::KeyboardModifiers modifiers) {
  wire_from_ = graph.sheet().pin_at(hit);
  lifted_.reset();
  const std::vector<const DrawnWire*> wires = graph.diagram().wires_of(wire_from_);
  if (modifiers.testFlag(Qt::AltModifier)) {
    if (!wires.empty())
      graph.edit("Cut wires", [&](GraphEdit& edit) { edit.disconnect(wire_from_); });
    return;
  }
  if (modifiers.testFlag(Qt::ControlModifier) && !wires.empty()) {
    lifted_ = wire_from_;
    wire_from_ = hit.is_output ? graph.diagram().end_of(*wires.back())
                               : graph.diagram().start_of(*wires.back());
  }
  gesture_ = Gesture::wire;
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
  const QPointF last = std::exchange(mouse_, event->position()).value_or(event->position());
  if (gesture_ == Gesture::none) return hover();
  const bool was_moving = has_moved_;
  has_moved_ = has_moved_ || (*mouse_ - pressed_at_).manhattanLength() > 4;
  if (!has_moved_) return;
  if (gesture_ == Gesture::pan) {
    setCursor(Qt::ClosedHandCursor);
    return pan_by(*mouse_ - (was_moving ? last : pressed_at_));
  }
  if (!was_moving) edge_timer_.start();
  drag();
}

void Canvas::scroll_at_edge() {
  if (!mouse_) return;
  const auto push = [](double at, double size) {
    return std::clamp(std::max(8 - at, 0.0) - std::max(at - size + 8, 0.0), -40.0, 40.0) / 2;
  };
  const QPointF distance(push(mouse_->x(), width()), push(mouse_->y(), height()));
  if (distance.isNull()) return;
  pan_by(distance);
  drag();
}

Places Canvas::dragged_places() const {
  Places places = start_;
  if (places.empty()) return places;
  const QPointF moved = to_sheet(*mouse_) - origin_;
  if (gesture_ == Gesture::resize) {
    std::optional<authoring::Point>& size = places.begin()->second.size;
    const QPointF wanted = snapped(graph.desk, qt(*size) + moved);
    size = {std::max(wanted.x(), 96.0), std::max(wanted.y(), 48.0)};
    return places;
  }
  // The node in hand snaps, and the rest keep their distances to it.
  const auto held = places.contains(pressed_node_) ? places.find(pressed_node_) : places.begin();
  const QPointF corner = qt(held->second.corner);
  const QPointF step = snapped(graph.desk, corner + moved) - corner;
  for (auto& [id, place] : places) place.corner = plain(qt(place.corner) + step);
  return places;
}

std::optional<PinName> Canvas::wire_target() const {
  const Hit hit = hit_at(*mouse_);
  if (!hit.is_on_node() || graph.diagram().nodes()[hit.index].is_comment()) return std::nullopt;
  const DrawnNode& node = graph.diagram().nodes()[hit.index];
  const bool is_on_pin =
      (hit.part == Part::pin || hit.part == Part::field) && node.type != "reroute";
  if (is_on_pin) return graph.sheet().pin_at(hit);
  // On the node itself it takes the best pin: one that fits, needs no conversion, and is free.
  std::optional<std::pair<int, PinName>> best;
  for (const DrawnPin& pin : node.pins(!wire_from_.is_output)) {
    const PinName name{node.id, pin.name, !wire_from_.is_output, pin.is_execution};
    const authoring::Verdict verdict = judge(graph.diagram(), wire_from_, name);
    const int cost = (pin.is_execution != wire_from_.is_execution ? 8 : 0) +
                     (verdict.refusal ? 4 : 0) + (verdict.converter != nullptr ? 2 : 0) +
                     (pin.is_wired ? 1 : 0);
    if (!best || cost < best->first) best = {cost, name};
  }
  return best && node.id != wire_from_.node ? best->second : wire_from_;
}

void Canvas::drag() {
  if (gesture_ == Gesture::move || gesture_ == Gesture::resize) graph.preview(dragged_places());
  if (gesture_ == Gesture::box) {
    NodeIds ids = graph.sheet().nodes_in(QRectF(origin_, to_sheet(*mouse_)).normalized());
    ids.insert_range(kept_);
    graph.select(std::move(ids));
  }
  if (gesture_ == Gesture::wire) {
    const std::optional<PinName> target = wire_target();
    const authoring::Verdict verdict = target && target != wire_from_
                                           ? judge(graph.diagram(), wire_from_, *target)
                                           : authoring::Verdict();
    is_refused_ = verdict.refusal.has_value();
    advice_ = verdict.refusal ? qt(*verdict.refusal)
              : verdict.converter
                  ? "Convert with " + qt(authoring::title_of(verdict.converter->name))
              : target  ? ""
              : lifted_ ? "Remove the wire"
                        : "Add a node";
  }
  update();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != button_ || gesture_ == Gesture::none) return;
  mouse_ = event->position();
  const bool wants_menu = button_ == Qt::RightButton && !has_moved_;
  finish();
  cancel();
  if (wants_menu) open_context_menu(*this, hit_at(pressed_at_), origin_);
}

void Canvas::finish() {
  if (gesture_ == Gesture::wire && has_moved_) return finish_wire();
  if (gesture_ != Gesture::move && gesture_ != Gesture::resize) return;
  if (!has_moved_) {
    if (gesture_ == Gesture::move && !pressed_node_.empty()) graph.select({pressed_node_});
    return;
  }
  const Places places = dragged_places();
  graph.preview({});
  if (places != start_)
    graph.edit(gesture_ == Gesture::move ? "Move" : "Resize",
               [&](GraphEdit& edit) { edit.place(places); });
}

void Canvas::finish_wire() {
  const std::optional<PinName> target = wire_target();
  if (target == wire_from_ || (target && target == lifted_) ||
      graph.diagram().pin(wire_from_) == nullptr)
    return;
  if (!target && !lifted_) return open_palette(*this, to_sheet(*mouse_), wire_from_);
  const QPointF halfway = (graph.sheet().centre_of(wire_from_) + to_sheet(*mouse_)) / 2;
  graph.attempt(target ? "Connect" : "Cut wire", [&](GraphEdit& edit) -> Outcome<void> {
    const Diagram& diagram = edit.diagram();
    for (const DrawnWire* wire : diagram.wires_of(wire_from_)) {
      if (diagram.start_of(*wire) == lifted_ || diagram.end_of(*wire) == lifted_) edit.cut(*wire);
    }
    if (!target) return {};
    return edit.connect(wire_from_, *target, plain(snapped(graph.desk, halfway - QPointF(56, 24))));
  });
}

void Canvas::cancel() {
  if ((gesture_ == Gesture::move || gesture_ == Gesture::resize) && has_moved_) graph.preview({});
  gesture_ = Gesture::none;
  edge_timer_.stop();
  advice_.clear();
  unsetCursor();
  update();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
  const Hit hit = hit_at(event->position());
  if (event->button() != Qt::LeftButton) return mousePressEvent(event);
  if (hit.part == Part::wire) return add_reroute(graph, hit.index, to_sheet(event->position()));
  if (hit.part != Part::body && hit.part != Part::header) return mousePressEvent(event);
  const std::string id = graph.diagram().nodes()[hit.index].id;
  if (!edit_title(*this, id)) go_to_definition(graph, id);
}

void Canvas::wheelEvent(QWheelEvent* event) {
  card_->hide();
  // Two fingers on a touchpad pan, as they scroll elsewhere.
  const bool is_swipe = event->deviceType() == QInputDevice::DeviceType::TouchPad &&
                        !event->pixelDelta().isNull() &&
                        !event->modifiers().testFlag(Qt::ControlModifier);
  setFocus();
  if (is_swipe) return pan_by(event->pixelDelta());
  zoom_at(event->position(), zoom() * std::pow(1.15, event->angleDelta().y() / 120.0));
}

void Canvas::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (key == Qt::Key_Escape) return gesture_ != Gesture::none ? cancel() : graph.select({});
  if (key == Qt::Key_Menu) {
    const NodeIds ids = graph.selection();
    const Hit hit = ids.empty() ? Hit() : Hit{Part::body, *graph.diagram().index_of(*ids.begin())};
    return open_context_menu(
        *this, hit, ids.empty() ? insertion_point() : graph.sheet().bounds_of(ids).center());
  }
  const QPointF way((key == Qt::Key_Right) - (key == Qt::Key_Left),
                    (key == Qt::Key_Down) - (key == Qt::Key_Up));
  if (way.isNull()) return event->ignore();
  if (graph.selection().empty()) return pan_by(-64 * way);
  event->modifiers().testFlag(Qt::ControlModifier) ? select_neighbour(*this, way)
                                                   : nudge(graph, way);
}

void Canvas::hover() {
  const Hit hit = hit_at(*mouse_);
  const bool is_typed =
      hit.part == Part::field &&
      graph.sheet().shapes()[hit.index].inputs[hit.pin].fields[hit.field].kind <= Field::Kind::lane;
  setCursor(is_typed                 ? Qt::IBeamCursor
            : hit.part == Part::pin  ? Qt::CrossCursor
            : hit.part == Part::grip ? Qt::SizeFDiagCursor
                                     : Qt::ArrowCursor);
  if (!card_->isVisible() || hit != hovered_) hover_timer_.start();
  if (std::exchange(hovered_, hit) == hit) return;
  card_->hide_soon();
  update();
}

void Canvas::show_card() {
  if (!mouse_ || gesture_ != Gesture::none || card_->underMouse() ||
      QApplication::activePopupWidget())
    return;
  const QString html = tooltip_for(graph, hit_at(*mouse_));
  if (!html.isEmpty()) card_->show_at(mapToGlobal(mouse_->toPoint()) + QPoint(12, 16), html);
}

void Canvas::leaveEvent(QEvent* /*event*/) {
  if (gesture_ == Gesture::none) mouse_.reset();
  hovered_ = {};
  if (!card_->underMouse()) card_->hide_soon();
  update();
}

void Canvas::hideEvent(QHideEvent* /*event*/) {
  card_->hide();
  mouse_.reset();
  cancel();
}

void Canvas::dragEnterEvent(QDragEnterEvent* event) {
  if (graph.is_ready() && (event->mimeData()->hasFormat(node_types_mime) ||
                           event->mimeData()->hasFormat(component_mime)))
    event->acceptProposedAction();
}

void Canvas::dropEvent(QDropEvent* event) {
  std::vector<std::string> types;
  for (const QByteArray& type : event->mimeData()->data(node_types_mime).split('\n'))
    types.push_back(QByteArray::fromPercentEncoding(type).toStdString());
  event->acceptProposedAction();
  setFocus();
  if (const std::string part = event->mimeData()->data(component_mime).toStdString(); !part.empty())
    return drop_component(*this, part.substr(0, part.find(':')), part.substr(part.find(':') + 1),
                          to_sheet(event->position()));
  drop_types(*this, types, to_sheet(event->position()), event->modifiers());
}

}  // namespace magnetar::editor
