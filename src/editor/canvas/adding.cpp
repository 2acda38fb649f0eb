#include "editor/canvas/adding.hpp"

#include <QMenu>

#include "authoring/graphs/node_pins.hpp"
#include "authoring/language/wording.hpp"
#include "authoring/search/node_choices.hpp"
#include "editor/basics/text.hpp"
#include "editor/canvas/graph_commands.hpp"
#include "editor/canvas/in_place.hpp"
#include "editor/look/theme.hpp"
#include "editor/widgets/picker.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

QPoint global_point(const Canvas& canvas, QPointF point) {
  const QPoint seen = canvas.to_view(point).toPoint();
  return canvas.mapToGlobal(
      QPoint(std::clamp(seen.x(), 0, canvas.width()), std::clamp(seen.y(), 0, canvas.height())));
}

// Gives a generic node the types that a wire to that input or output will. Its size depends on
// them.
void foresee_types(DrawnNode& node, const std::string& wired, const Need& need) {
  TypeName::Bindings bindings;
  for (const DrawnPin& pin : node.pins(!need.is_from_output)) {
    if (!pin.is_execution && pin.name == wired) pin.pattern.match(need.type, bindings);
  }
  for (DrawnPin& pin : node.inputs) pin.type = pin.type.with(bindings);
}

// So that the pin which takes the wire is at the point, or level with the other if that is near.
QPointF corner_for(const OpenGraph& graph, const std::string& type, QPointF point,
                   const std::optional<PinName>& from) {
  const Scope& scope = graph.diagram().scope();
  const Json source = object_of({{"type", Json::string(type)}});
  DrawnNode node = draw_node(scope, source);
  const bool is_joined = from && node.entry != nullptr && graph.diagram().pin(*from) != nullptr;
  std::optional<Fit> fit;
  if (is_joined) {
    const Need need = need_of(graph.diagram(), *from);
    fit = fit_of(scope.vocabulary(), *node.entry, need);
    if (fit && !need.is_execution) foresee_types(node, fit->pin, need);
  }
  const NodeShape shape = shape_of(node, scope.vocabulary());
  QPointF corner = snapped(graph.desk, point);
  if (is_joined) {
    QPointF pin(from->is_output ? 0 : shape.box.width(), header_height + 2 + row_height / 2);
    for (const auto& [drawn, own] :
         std::views::zip(node.pins(!from->is_output), shape.pins(!from->is_output))) {
      if (fit && drawn.name == fit->pin && drawn.is_execution == from->is_execution)
        pin = own.centre;
    }
    corner = snapped(graph.desk, point - pin);
    const double level = graph.sheet().centre_of(*from).y();
    if (std::abs(level - point.y()) < 32) corner.setY(level - pin.y());
  }
  const auto is_taken = [&] {
    return std::ranges::any_of(graph.sheet().shapes(), [&](const NodeShape& other) {
      return other.style != NodeShape::Style::comment &&
             other.box.intersects({corner, shape.box.size()});
    });
  };
  for (int tries = 0; tries < 40 && is_taken(); ++tries) corner.ry() += 32;
  return corner;
}

void add_event(Canvas& canvas, QPointF point, const std::optional<PinName>& from) {
  ask_for_text(&canvas, global_point(canvas, point), "Name of the new event", "",
               [&canvas, point, from](const std::string& name) {
                 std::string id;
                 return canvas.graph
                     .try_edit(
                         "Add event",
                         [&](GraphEdit& edit) {
                           return check_member_name(edit.root(), {"nodes"}, name).transform([&] {
                             id = edit.add("event:" + name,
                                           plain(snapped(canvas.graph.desk,
                                                         point - QPointF(from ? 128 : 0, 0))));
                             if (from && edit.diagram().pin(*from) != nullptr)
                               edit.join({id, "then", true, true}, *from);
                           });
                         })
                     .transform([&] { canvas.graph.select({id}); });
               });
}

void add_node(Canvas& canvas, const std::string& type, QPointF point,
              const std::optional<PinName>& from) {
  OpenGraph& graph = canvas.graph;
  if (type == new_event_key) return add_event(canvas, point, from);
  // A class handles each event once, so asking for it again means that one.
  for (const DrawnNode& node : graph.diagram().nodes()) {
    if (node.type != type || node.entry == nullptr || node.entry->kind != NodeKind::event) continue;
    const std::string id = node.id;
    graph.desk.say("The graph has that event already.");
    return canvas.reveal(id);
  }
  const Point corner = plain(corner_for(graph, type, point, from));
  std::string id;
  const bool is_added =
      graph.attempt("Add " + title_of(type), [&](GraphEdit& edit) -> Outcome<void> {
        if (from)
          return edit.add_joined(type, corner, *from).transform([&](const std::string& made) {
            id = made;
          });
        id = edit.add(type, corner);
        return {};
      });
  if (!is_added) return;
  canvas.reveal(id);
  if (type == "formula" || type == "format" || type == "comment") edit_title(canvas, id);
}

}  // namespace

void open_palette(Canvas& canvas, QPointF point, const std::optional<PinName>& from) {
  OpenGraph& graph = canvas.graph;
  if (!graph.is_ready()) return;
  const std::shared_ptr<const Scope> scope = graph.diagram().shared_scope();
  const std::optional<Need> need =
      from.transform([&](const PinName& pin) { return need_of(graph.diagram(), pin); });
  QString prompt = "Search all nodes";
  if (need) {
    prompt = need->is_execution
                 ? (need->is_from_output ? "What runs next?" : "What runs before?")
                 : (need->is_from_output ? "Nodes that take " : "Nodes that give ") +
                       (need->type.is_variable() ? "a value" : qt(need->type.text()));
  }
  Picker* picker =
      Picker::open(&canvas, global_point(canvas, point),
                   {.prompt = prompt,
                    .choices =
                        [scope, need, picks = graph.desk.preferences.picks()] {
                          return node_choices(*scope, need, picks);
                        },
                    .picked =
                        [&canvas, point, from](const std::string& type) {
                          canvas.graph.desk.preferences.note_pick(type);
                          add_node(canvas, type, point, from);
                        },
                    .color =
                        [scope](const std::string& type) {
                          const QColor color =
                              theme().color_of(scope->find(type == new_event_key ? "main" : type));
                          return theme().is_dark ? color.lighter(150) : color.darker(140);
                        },
                    .shows_docs = true});
  if (from) canvas.dangle(*from, point, picker);
}

void open_palette(Canvas& canvas) {
  const NodeIds ids = canvas.graph.selection();
  if (ids.size() != 1) return open_palette(canvas, canvas.insertion_point());
  const DrawnNode& node = *canvas.graph.diagram().node(*ids.begin());
  const auto free = std::ranges::find_if(
      node.outputs, [](const DrawnPin& pin) { return !pin.is_wired && !pin.is_orphan; });
  if (free == node.outputs.end()) return open_palette(canvas, canvas.insertion_point());
  const PinName pin{node.id, free->name, true, free->is_execution};
  open_palette(canvas, canvas.graph.sheet().centre_of(pin) + QPointF(80, 0), pin);
}

void drop_types(Canvas& canvas, const std::vector<std::string>& types, QPointF point,
                Qt::KeyboardModifiers modifiers) {
  const Diagram& diagram = canvas.graph.diagram();
  const Hit hit = canvas.graph.sheet().hit(point, canvas.zoom());
  if (hit.part == Hit::Part::pin || hit.part == Hit::Part::field) {
    const PinName pin = canvas.graph.sheet().pin_at(hit);
    for (const std::string& type : types) {
      const NodeEntry* entry = diagram.scope().find(type);
      if (entry == nullptr || !fit_of(diagram.scope().vocabulary(), *entry, need_of(diagram, pin)))
        continue;
      return add_node(canvas, type,
                      canvas.graph.sheet().centre_of(pin) + QPointF(pin.is_output ? 72 : -56, 0),
                      pin);
    }
  }
  if (types.size() == 1 || modifiers.testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
    return add_node(canvas, types[types.size() > 1 && modifiers.testFlag(Qt::AltModifier) ? 1 : 0],
                    point, {});
  QMenu* menu = passing_menu(&canvas);
  for (const std::string& type : types)
    menu->addAction(as_caption(title_of(type)),
                    [&canvas, type, point] { add_node(canvas, type, point, {}); });
  menu->popup(global_point(canvas, point));
}

void drop_component(Canvas& canvas, const std::string& component, const std::string& child,
                    QPointF point) {
  std::vector<Choice> choices;
  std::map<std::string, std::string> targets;
  for (const NodeEntry& entry : canvas.graph.desk.workspace.vocabulary()->nodes()) {
    const auto target = std::ranges::find_if(entry.inputs, &PinEntry::defaults_to_self);
    const std::string_view owner = NodeTypeName(entry.name).owner;
    const bool is_general = !entry.name.contains(':');
    if (!entry.is_offered || target == entry.inputs.end() || (owner != component && !is_general))
      continue;
    targets[entry.name] = target->name;
    choices.push_back({entry.name, title_of(entry.name), is_general ? entry.category : component,
                       "", entry.doc, is_general ? 0. : 50.});
  }
  const auto picked = [&canvas, child, point, targets](const std::string& type) {
    std::string id;
    const Point corner = plain(corner_for(canvas.graph, type, point, {}));
    canvas.graph.edit("Add " + title_of(type), [&](GraphEdit& edit) {
      id = edit.add(type, corner);
      if (!child.empty())
        put(object_at(edit.node(id), "values"), targets.at(type), Json::string(child));
    });
    canvas.reveal(id);
  };
  Picker::open(&canvas, global_point(canvas, point),
               {.prompt = qt("Use " + component + (child.empty() ? "" : " of " + child)),
                .choices = [choices] { return choices; },
                .picked = picked,
                .shows_docs = true});
}

void add_reroute(OpenGraph& graph, std::uint32_t wire, QPointF point) {
  graph.edit("Add reroute", [&](GraphEdit& edit) {
    edit.add_reroute(edit.diagram().wires()[wire], plain(point - QPointF(20, row_height / 2)));
  });
}

void add_comment(Canvas& canvas) {
  OpenGraph& graph = canvas.graph;
  const QRectF held = graph.sheet().bounds_of(graph.selection());
  const QRectF box = held.isNull()
                         ? QRectF(snapped(graph.desk, canvas.insertion_point()), QSizeF(320, 160))
                         : comment_round(held);
  std::string id;
  const bool is_added = graph.edit("Add comment", [&](GraphEdit& edit) {
    id = edit.add("comment", {});
    edit.place({{id, {plain(box.topLeft()), Point{box.width(), box.height()}}}});
  });
  if (!is_added) return;
  graph.select({id});
  edit_title(canvas, id);
}

void promote_to_variable(Canvas& canvas, const PinName& pin) {
  const QPointF at = canvas.graph.sheet().centre_of(pin);
  const auto promote = [&canvas, pin, at](const std::string& name) {
    return canvas.graph.try_edit("Promote to variable", [&](GraphEdit& edit) -> Outcome<void> {
      const DrawnPin* drawn = edit.diagram().pin(pin);
      if (drawn == nullptr) return problem("the pin is gone", "");
      if (edit.diagram().scope().find("get:" + name) != nullptr)
        return problem("that name is taken", "");
      return add_member(edit.root(), {"variables"}, name, drawn->type.text()).transform([&] {
        if (pin.is_output)
          return edit.join(pin, {edit.add("set:" + name, plain(at + QPointF(64, 32))), "value"});
        if (drawn->value != nullptr || (drawn->entry != nullptr && !drawn->entry->initial.empty()))
          set_detail(edit.root(), {"variables", name}, "default",
                     value_of(*drawn, canvas.graph.vocabulary()));
        edit.set_value(pin, std::nullopt);
        edit.join({edit.add("get:" + name, plain(at + QPointF(-160, 8))), "result", true}, pin);
      });
    });
  };
  ask_for_text(&canvas, global_point(canvas, at), "Name of the new variable", pin.pin, promote);
}

}  // namespace magnetar::editor
