#include "editor/canvas/in_place.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <cmath>

#include "authoring/graphs/node_pins.hpp"
#include "authoring/language/literals.hpp"
#include "editor/basics/text.hpp"
#include "editor/look/theme.hpp"
#include "editor/refactor/renamer.hpp"
#include "editor/widgets/color_choice.hpp"
#include "editor/widgets/picker.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

// It keeps what was typed when it loses the focus, and nothing at Escape.
class FloatingField final : public QLineEdit {
 public:
  using Take = std::function<void(const std::string& text)>;

  FloatingField(Canvas& canvas, const QRectF& box, const std::string& text, Take take,
                std::function<void(int way)> move_on = {})
      : QLineEdit(qt(text), &canvas), take_(std::move(take)), move_on_(std::move(move_on)) {
    setObjectName("on_pin");
    const QRect seen = canvas.to_view(box).toRect();
    const auto fit = [this, seen] {
      const int wanted =
          std::max({seen.width(), 64, fontMetrics().horizontalAdvance(this->text()) + 24});
      const int across = std::min(wanted, parentWidget()->width() - 8);
      setGeometry(std::clamp(seen.left(), 4, std::max(parentWidget()->width() - across - 4, 4)),
                  std::max(seen.center().y() - 10, 0), across, 22);
    };
    connect(this, &QLineEdit::textChanged, this, fit);
    setMaxLength(1 << 24);
    setText(qt(text));
    fit();
    selectAll();
    show();
    setFocus();
  }

 protected:
  void keyPressEvent(QKeyEvent* event) override {
    const int key = event->key();
    if (key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter)
      return end(key != Qt::Key_Escape);
    QLineEdit::keyPressEvent(event);
    event->accept();
  }
  void focusOutEvent(QFocusEvent* event) override {
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
      end(true);
  }
  bool focusNextPrevChild(bool next) override {
    end(true);
    if (move_on_) move_on_(next ? 1 : -1);
    return true;
  }

 private:
  void end(bool keeps) {
    if (std::exchange(has_ended_, true)) return;
    if (hasFocus() || QApplication::focusWidget() == nullptr) parentWidget()->setFocus();
    hide();
    deleteLater();
    if (keeps && isModified()) take_(text().toStdString());
  }

  Take take_;
  std::function<void(int)> move_on_;
  bool has_ended_ = false;
};

std::vector<Hit> fields_on(const Sheet& sheet, const std::string& node, bool typed_only) {
  std::vector<Hit> hits;
  const auto index = sheet.diagram().index_of(node);
  for (std::uint32_t pin = 0; index && pin < sheet.shapes()[*index].inputs.size(); ++pin) {
    const std::vector<Field>& fields = sheet.shapes()[*index].inputs[pin].fields;
    for (std::uint32_t i = 0; i < fields.size(); ++i) {
      if (!typed_only || fields[i].kind <= Field::Kind::lane)
        hits.push_back({Hit::Part::field, *index, false, pin, i});
    }
  }
  return hits;
}

QPoint below(const Canvas& canvas, const QRectF& box) {
  return canvas.mapToGlobal(canvas.to_view(box.bottomLeft()).toPoint());
}

void type_into(Canvas& canvas, const Hit& hit, const QRectF& box, Field::Kind kind) {
  OpenGraph& graph = canvas.graph;
  const PinName name = graph.sheet().pin_at(hit);
  const DrawnPin& pin = *graph.diagram().pin(name);
  const Json value = value_of(pin, graph.vocabulary());
  const auto take = [&graph, name, value, kind, type = pin.type,
                     lane = hit.field](const std::string& text) {
    if (text.empty() && kind != Field::Kind::lane && type.head != "string")
      return graph.set_value(name, std::nullopt);
    const Outcome<Json> read =
        kind == Field::Kind::lane
            ? with_lane(value, type, lane, text)
            : read_literal(text, kind == Field::Kind::loose ? TypeName() : type);
    read ? graph.set_value(name, *read) : graph.desk.workspace.refused(read.error());
  };
  const auto move_on = [&canvas, hit, node = name.node](int way) {
    const std::vector<Hit> all = fields_on(canvas.graph.sheet(), node, true);
    const auto next = std::ranges::find(all, hit) - all.begin() + way;
    if (next >= 0 && next < std::ssize(all)) edit_field(canvas, all[next]);
  };
  const bool is_blank =
      graph.sheet().shapes()[hit.index].inputs[hit.pin].fields[hit.field].text.isEmpty();
  new FloatingField(canvas, box,
                    is_blank                     ? ""
                    : kind == Field::Kind::lane  ? lane_text(value, pin.type, hit.field)
                    : kind == Field::Kind::loose ? loose_text(value)
                                                 : literal_text(value),
                    take, move_on);
}

// Where a node goes that, with its new text, would grow past a pin that it feeds.
std::optional<Point> retreat_for(const OpenGraph& graph, const std::string& id,
                                 const std::string& text) {
  const DrawnNode* node = graph.diagram().node(id);
  if (node == nullptr || !node->place || node->is_comment()) return std::nullopt;
  Json source = *node->source;
  put(source, "text", Json::string(text));
  const double width =
      shape_of(draw_node(graph.diagram().scope(), source), graph.vocabulary()).box.width();
  const QRectF box = graph.sheet().shape(id)->box;
  for (const DrawnWire* wire : graph.diagram().wires_of({id, "result", true})) {
    const double fed = graph.sheet().centre_of(graph.diagram().end_of(*wire)).x();
    if (box.right() <= fed && box.left() + width > fed - row_height)
      return Point{std::round(box.right() - width), box.top()};
  }
  return std::nullopt;
}

}  // namespace

void edit_field(Canvas& canvas, const Hit& hit) {
  OpenGraph& graph = canvas.graph;
  const NodeShape& shape = graph.sheet().shapes()[hit.index];
  const Field& field = shape.inputs[hit.pin].fields[hit.field];
  const QRectF box = field.box.translated(shape.box.topLeft());
  const PinName name = graph.sheet().pin_at(hit);
  const DrawnPin& pin = *graph.diagram().pin(name);
  const auto set = [self = QPointer(&graph), name](const Json& value) {
    if (!self.isNull()) self->set_value(name, value);
  };
  switch (field.kind) {
    case Field::Kind::check: return set(Json::boolean(field.text.isEmpty()));
    case Field::Kind::color: return choose_color(&canvas, value_of(pin, graph.vocabulary()), set);
    case Field::Kind::choice:
      Picker::open(&canvas, below(canvas, box), graph.vocabulary().choices_for(pin.type),
                   [set](const std::string& chosen) {
                     set(chosen.empty() ? Json() : Json::string(chosen));
                   });
      return;
    case Field::Kind::compound: graph.select({name.node}); return graph.desk.show_details();
    default: return type_into(canvas, hit, box, field.kind);
  }
}

bool edit_first_field(Canvas& canvas, const std::string& node) {
  const std::vector<Hit> all = fields_on(canvas.graph.sheet(), node, false);
  if (!all.empty()) edit_field(canvas, all[0]);
  return !all.empty();
}

bool edit_title(Canvas& canvas, const std::string& id) {
  OpenGraph& graph = canvas.graph;
  const DrawnNode* node = graph.diagram().node(id);
  if (node == nullptr) return false;
  const NodeTypeName type(node->type);
  const NodeShape& shape = *graph.sheet().shape(id);
  const bool is_event = type.verb == "event" && graph.name.kind == GraphName::Kind::events;
  if (!is_event && shape.style != NodeShape::Style::formula && !node->is_comment()) return false;
  const auto take = [&graph, id, is_event](const std::string& text) {
    if (is_event) {
      const Outcome<void> begun = graph.desk.renamer->rename(graph.file, {"nodes", id}, text);
      if (!begun) graph.desk.workspace.refused(begun.error());
      return;
    }
    const auto write = [&](Json& root) {
      set_detail(root, graph.name.path() / "nodes" / id, "text", Json::string(text));
      return Outcome<void>();
    };
    const std::optional<Point> corner = retreat_for(graph, id, text);
    if (!corner) return void(graph.desk.workspace.edit(graph.file, "Edit text", write));
    graph.attempt("Edit text", [&](GraphEdit& edit) {
      edit.place({{id, {*corner}}});
      return write(edit.root());
    });
  };
  new FloatingField(canvas, shape.header().translated(shape.box.topLeft()).adjusted(3, 0, -3, 0),
                    std::string(is_event ? type.member : text_at(*node->source, "text")), take);
  return true;
}

void add_pin(Canvas& canvas, const std::string& id) {
  OpenGraph& graph = canvas.graph;
  const DrawnNode& node = *graph.diagram().node(id);
  const auto add = [&graph, id](const std::string& name) {
    return graph.try_edit("Add pin", [&](GraphEdit& edit) {
      return edit.diagram().node(id) != nullptr ? edit.add_pin(id, name)
                                                : problem("the node is gone", "");
    });
  };
  if (node.growth == DrawnNode::Growth::numbered_exits) return void(add(""));
  const QPoint at = below(canvas, graph.sheet().shape(id)->box);
  const DrawnPin* value = graph.diagram().pin({id, "value"});
  std::vector<std::string> cases =
      value ? graph.vocabulary().choices_for(value->type) : std::vector<std::string>();
  std::erase_if(
      cases, [&](const std::string& name) { return graph.diagram().pin({id, name, true, true}); });
  if (!cases.empty()) return void(Picker::open(&canvas, at, cases, add));
  ask_for_text(&canvas, at,
               node.type == "switch"         ? "The value for which the new output is taken"
               : node.type == "switch_range" ? "The new output's range, such as ..0, 0..10 or 10.."
                                             : "Name of the new input",
               "", add);
}

}  // namespace magnetar::editor
