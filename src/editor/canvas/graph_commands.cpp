#include "editor/canvas/graph_commands.hpp"

#include <QClipboard>
#include <QGuiApplication>

#include "authoring/collapse/collapse.hpp"
#include "authoring/graphs/clipboard.hpp"
#include "authoring/graphs/node_pins.hpp"
#include "authoring/language/cpp_source.hpp"
#include "editor/basics/text.hpp"
#include "editor/canvas/adding.hpp"
#include "editor/canvas/alignment.hpp"
#include "editor/canvas/in_place.hpp"
#include "editor/widgets/popup.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

constexpr double grid_step = 16;

std::string selection_text(const OpenGraph& graph) {
  const NodeIds ids = graph.selection();
  return copy_nodes(graph.diagram(), ids, graph.sheet().places_of(ids));
}

void paste(Canvas& canvas, const std::string& label, const std::string& text, QPointF point) {
  OpenGraph& graph = canvas.graph;
  NodeIds pasted;
  const bool is_pasted = graph.attempt(label, [&](GraphEdit& edit) {
    return paste_nodes(edit, text, plain(snapped(graph.desk, point))).transform([&](NodeIds ids) {
      pasted = std::move(ids);
    });
  });
  if (!is_pasted) return;
  canvas.bring_into_view(graph.sheet().bounds_of(pasted));
  graph.select(std::move(pasted));
}

void copy(Canvas& canvas) {
  QGuiApplication::clipboard()->setText(qt(selection_text(canvas.graph)));
}

void erase_selection(Canvas& canvas) {
  OpenGraph& graph = canvas.graph;
  NodeIds ids = graph.selection();
  const auto& nodes = graph.diagram().nodes();
  const auto entry = std::ranges::find(nodes, "entry", &DrawnNode::type);
  const bool keeps_entry = graph.name.kind != GraphName::Kind::events && entry != nodes.end() &&
                           ids.erase(entry->id) != 0;
  if (!ids.empty() && graph.edit("Delete", [&](GraphEdit& edit) { edit.remove(ids); }))
    graph.select({});
  if (keeps_entry) graph.desk.say("The entry stays, since the graph starts there.");
}

void cut(Canvas& canvas) {
  copy(canvas);
  erase_selection(canvas);
}

void paste_clipboard(Canvas& canvas) {
  paste(canvas, "Paste",
        QGuiApplication::clipboard()->text().remove(QChar::ByteOrderMark).toStdString(),
        canvas.insertion_point());
}

void duplicate(Canvas& canvas) {
  const QRectF bounds = canvas.graph.sheet().bounds_of(canvas.graph.selection());
  paste(canvas, "Duplicate", selection_text(canvas.graph), bounds.bottomLeft() + QPointF(0, 32));
}

QPoint near_selection(const Canvas& canvas) {
  const QRectF seen =
      canvas.to_view(canvas.graph.sheet().bounds_of(canvas.graph.selection())) & canvas.rect();
  return canvas.mapToGlobal(seen.isEmpty() ? canvas.rect().center() : seen.center().toPoint());
}

template <auto Collapse>
void collapse(Canvas& canvas) {
  const std::string kind = Collapse == &collapse_to_macro ? "macro" : "function";
  ask_for_text(&canvas, near_selection(canvas), qt("Name of the new " + kind), "",
               [&graph = canvas.graph, kind](const std::string& name) {
                 std::string use;
                 return graph
                     .try_edit("Collapse to " + kind,
                               [&](GraphEdit& edit) {
                                 return Collapse(edit, graph.selection(),
                                                 graph.sheet().places_of(graph.sheet().all()), name)
                                     .transform([&](std::string id) { use = std::move(id); });
                               })
                     .transform([&] { graph.select({use}); });
               });
}

void place(OpenGraph& graph, const std::string& label, const Places& places) {
  graph.edit(label, [&](GraphEdit& edit) { edit.place(places); });
}

template <Alignment How>
void align(Canvas& canvas) {
  place(canvas.graph, "Align", aligned(canvas.graph.sheet(), canvas.graph.selection(), How));
}

void arrange(Canvas& canvas) {
  const NodeIds ids = canvas.graph.selection();
  const Sheet& sheet = canvas.graph.sheet();
  place(canvas.graph, "Auto-layout", sheet.arranged(ids.size() > 1 ? ids : sheet.all()));
}

void frame_selection(Canvas& canvas) {
  const NodeIds ids = canvas.graph.selection();
  canvas.frame(canvas.graph.sheet().bounds_of(ids.empty() ? canvas.graph.sheet().all() : ids));
}

template <int Percent>
void zoom(Canvas& canvas) {
  canvas.zoom_at(QRectF(canvas.rect()).center(), Percent == 0 ? 1 : canvas.zoom() * Percent / 100);
}

void edit_node(Canvas& canvas) {
  const std::string id = *canvas.graph.selection().begin();
  if (!edit_title(canvas, id) && !edit_first_field(canvas, id)) canvas.graph.desk.show_details();
}

void toggle_breakpoints(Canvas& canvas) {
  const OpenGraph& graph = canvas.graph;
  graph.desk.play.wish([&](DebugWishes& wishes) {
    for (const std::string& id : graph.selection()) {
      if (wishes.breakpoints.erase(graph.name_of(id)) == 0 &&
          !graph.diagram().node(id)->is_comment())
        wishes.breakpoints[graph.name_of(id)];
    }
  });
}

void ask_for_condition(Canvas& canvas) {
  PlaySession& play = canvas.graph.desk.play;
  const NodeName at = canvas.graph.name_of(*canvas.graph.selection().begin());
  const auto known = play.wishes().breakpoints.find(at);
  ask_for_text(&canvas, near_selection(canvas),
               "Stop only if this formula is true, such as health < 10",
               known != play.wishes().breakpoints.end() ? known->second : "",
               [&play, at](const std::string& condition) -> Outcome<void> {
                 if (const auto terms = expression::parse(condition); !terms && !condition.empty())
                   return problem(terms.error().message, terms.error().hint);
                 play.wish([&](DebugWishes& wishes) { wishes.breakpoints[at] = condition; });
                 return {};
               });
}

using Group = GraphCommand::Group;
using enum Alignment;

constexpr GraphCommand commands[] = {
    {Group::clipboard, "Cut", "Ctrl+X", 1, cut},
    {Group::clipboard, "Copy", "Ctrl+C", 1, copy},
    {Group::clipboard, "Paste", "Ctrl+V", 0, paste_clipboard},
    {Group::clipboard, "Duplicate", "Ctrl+D", 1, duplicate},
    {Group::clipboard, "Delete", "Del; Backspace", 1, erase_selection},
    {Group::clipboard, "Select All", "Ctrl+A", 0,
     [](Canvas& canvas) { canvas.graph.select(canvas.graph.sheet().all()); }},
    {Group::add, "Add Node…", "Tab; Space", 0, open_palette},
    {Group::add, "Add Comment", "C", 0, add_comment},
    {Group::add, "Edit Node", "F2; Return", 1, edit_node},
    {Group::add, "Go to Definition", "F12", 1,
     [](Canvas& canvas) { go_to_definition(canvas.graph, *canvas.graph.selection().begin()); }},
    {Group::collapse, "Collapse to Function…", "Ctrl+G", 1, collapse<&collapse_to_function>},
    {Group::collapse, "Collapse to Macro…", "Ctrl+Shift+G", 1, collapse<&collapse_to_macro>},
    {Group::arrange, "Auto-Layout", "L", 0, arrange},
    {Group::arrange, "Straighten Wires", "Q", 2, align<straight>},
    {Group::align, "Align Left", "Shift+A", 2, align<left>},
    {Group::align, "Align Right", "Shift+D", 2, align<right>},
    {Group::align, "Align Top", "Shift+W", 2, align<top>},
    {Group::align, "Align Bottom", "Shift+S", 2, align<bottom>},
    {Group::align, "Distribute Across", "", 3, align<spread_across>},
    {Group::align, "Distribute Down", "", 3, align<spread_down>},
    {Group::view, "Zoom to Fit", "Home; F", 0, frame_selection},
    {Group::view, "Zoom In", "+; =", 0, zoom<125>},
    {Group::view, "Zoom Out", "-", 0, zoom<80>},
    {Group::view, "Actual Size", "0", 0, zoom<0>},
    {Group::debug, "Toggle Breakpoint", "F9", 1, toggle_breakpoints},
    {Group::debug, "Breakpoint Condition…", "Shift+F9", 1, ask_for_condition},
};

}  // namespace

std::span<const GraphCommand> graph_commands() { return commands; }

QPointF snapped(const Desk& desk, QPointF point) {
  const double step = desk.preferences.get("snaps", true).toBool() ? grid_step : 1;
  return QPointF((point / step).toPoint()) * step;
}

NodeIds with_contents(const Sheet& sheet, NodeIds ids) {
  for (const std::string& id : NodeIds(ids)) {
    if (sheet.diagram().node(id)->is_comment())
      ids.merge(sheet.nodes_within_comment(*sheet.diagram().index_of(id)));
  }
  return ids;
}

void nudge(OpenGraph& graph, QPointF way) {
  Places places = graph.sheet().places_of(with_contents(graph.sheet(), graph.selection()));
  for (auto& [id, one] : places) one.corner = plain(qt(one.corner) + way * grid_step);
  place(graph, "Move", places);
}

void select_neighbour(Canvas& canvas, QPointF way) {
  const Sheet& sheet = canvas.graph.sheet();
  const QPointF from = sheet.bounds_of(canvas.graph.selection()).center();
  std::optional<std::pair<double, std::string>> nearest;
  for (const auto& [node, shape] : std::views::zip(sheet.diagram().nodes(), sheet.shapes())) {
    const QPointF offset = shape.box.center() - from;
    const double ahead = QPointF::dotProduct(offset, way);
    const double cost = 3 * offset.manhattanLength() - 2 * ahead;
    if (ahead > 1 && (!nearest || cost < nearest->first)) nearest = {cost, node.id};
  }
  if (nearest) canvas.reveal(nearest->second);
}

void go_to_definition(OpenGraph& graph, const std::string& id) {
  const DrawnNode* node = graph.diagram().node(id);
  if (node == nullptr || node->entry == nullptr) return;
  Desk& desk = graph.desk;
  if (const auto cpp = cpp_source_of(*node->entry)) return desk.show({cpp->file, {cpp->line}});
  const std::string file = node->entry->source;
  if (file.empty())
    return desk.say("That node is part of the language, and has no source to show.");
  const NodeTypeName type(node->type);
  const std::string verb(type.verb);
  const std::string member(type.member);
  const bool is_local = type.owner.empty() && graph.diagram().scope().local(member) != nullptr;
  if (file != graph.file) desk.show({file});
  const Document* document = desk.workspace.find(file);
  if (document == nullptr || document->json() == nullptr || verb.empty()) return;
  const std::shared_ptr<const Json> root = document->json();
  if (verb == "get" || verb == "set") {
    if (!is_local && find(*root, {"variables", member}))
      desk.set_subject({file, desk.subject().graph, "", Member{{"variables"}, member}});
    return desk.show_details();
  }
  if (find(*root, {verb == "macro" ? "macros" : "functions", member}) != nullptr)
    return desk.show({.file = file, .graph = member});
  for (const Json& other : members_at(*root, "nodes")) {
    if (text_at(other, "type") == "event:" + member || text_at(other, "type") == member)
      return desk.show({.file = file, .graph = event_graph, .node = other.key});
  }
}

}  // namespace magnetar::editor
