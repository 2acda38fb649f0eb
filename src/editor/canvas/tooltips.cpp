#include "editor/canvas/tooltips.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "authoring/language/cpp_source.hpp"
#include "authoring/language/wording.hpp"
#include "editor/basics/text.hpp"
#include "editor/canvas/change_marks.hpp"
#include "editor/look/theme.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

QString colored(std::string_view text, const QColor& color) {
  return "<span style='color:" + color.name() + "'>" + as_html(text) + "</span>";
}

QString code(std::string_view text) {
  return "<span style='font-family:\"Ubuntu Mono\",monospace;font-size:14px'>" + as_html(text) +
         "</span>";
}

QString joined(const QStringList& paragraphs) {
  QString html;
  for (const QString& paragraph : paragraphs) {
    if (paragraph.isEmpty()) continue;
    html +=
        QString("<div style='margin-top:%1px'>").arg(html.isEmpty() ? 0 : 6) + paragraph + "</div>";
  }
  return html;
}

QString problem_text(const Diagnostic& diagnostic) {
  return colored(as_sentence({diagnostic.message, diagnostic.hint}).toStdString(),
                 theme().color_of(diagnostic.severity));
}

// An input has what its wire brings, and a node that reads a variable has that.
const live::NamedValue* live_value(const OpenGraph& graph, PinName pin) {
  const DebugState& debug = graph.desk.play.debug();
  for (int hops = 0; hops < 2 && !pin.is_execution; ++hops) {
    const NodeTypeName type(graph.diagram().node(pin.node)->type);
    if (type.verb == "get" && type.owner.empty())
      return debug.value_of_variable(graph.file, graph.name.name, std::string(type.member));
    if (const auto* value = debug.value_of_pin(graph.name_of(pin.node), pin.pin)) return value;
    const std::vector<const DrawnWire*> wires = graph.diagram().wires_of(pin);
    if (pin.is_output || wires.empty()) break;
    pin = graph.diagram().start_of(*wires[0]);
  }
  return nullptr;
}

QString value_text(const live::NamedValue* value) {
  if (value == nullptr) return {};
  const std::string shown =
      value->value.empty() ? "(too large to show)" : as_short_line(value->value, 400).toStdString();
  return colored("Now: ", theme().live) + code(shown);
}

QString pin_tooltip(const OpenGraph& graph, const PinName& name) {
  const DrawnPin& pin = *graph.diagram().pin(name);
  const std::string type = pin.is_execution         ? "execution"
                           : pin.type.is_variable() ? "any type"
                                                    : pin.type.text();
  QStringList parts{"<b>" + as_html(pin.name.empty() ? "Run" : as_words(pin.name)) + "</b>&nbsp; " +
                    colored(type, theme().color_of(pin.type, graph.vocabulary()))};
  parts << value_text(live_value(graph, name));
  if (pin.entry != nullptr) parts << as_html(pin.entry->doc);
  if (pin.entry != nullptr && pin.entry->is_place)
    parts << "The node changes the variable that is wired in here.";
  if (pin.entry != nullptr && pin.entry->defaults_to_self)
    parts << "With no wire, it is this entity.";
  if (pin.is_orphan)
    parts << "The node has no such pin now. Its wires are kept until you remove it.";
  for (const Diagnostic& found :
       graph.marks().nodes[*graph.diagram().index_of(name.node)].diagnostics) {
    if (!pin.name.empty() && found.location.pin == pin.name) parts << problem_text(found);
  }
  return joined(parts);
}

QString source_text(const DrawnNode& node) {
  const auto link = [&](const std::string& caption) {
    return "<a href='" + QByteArray::fromStdString(node.id).toHex() + "'>" + as_html(caption) +
           "</a>";
  };
  const std::string& source = node.entry->source;
  const auto cpp = cpp_source_of(*node.entry);
  if (!cpp)
    return source.empty()
               ? colored("Part of the language: the compiler makes its code.", theme().faint)
               : link(source);
  return (cpp->signature.empty() ? "" : code(cpp->signature) + "<br>") +
         link(
             fmt::format("{}:{}", std::filesystem::path(cpp->file).filename().string(), cpp->line));
}

QString node_tooltip(const OpenGraph& graph, std::uint32_t index) {
  const DrawnNode& node = graph.diagram().nodes()[index];
  const NodeMarks& marks = graph.marks().nodes[index];
  QStringList parts{"<b>" + as_html(title_of(node.type)) + "</b>&nbsp; " +
                    colored(node.type + "  ·  " + node.id, theme().faint)};
  for (const Diagnostic& found : marks.diagnostics) parts << problem_text(found);
  if (const ChangeMarks* changes = graph.change_marks()) {
    for (const std::string& line : changes->lines_on(node.id))
      parts << colored(as_short_line(line).toStdString(), theme().warning);
  }
  if (node.entry == nullptr)
    return joined(parts << "This type of node is unknown. It is kept as it is, with its wires.");
  if (node.outputs.size() == 1)
    parts << value_text(
        live_value(graph, {node.id, node.outputs[0].name, true, node.outputs[0].is_execution}));
  if (const std::string_view text = text_at(*node.source, "text"); !text.empty())
    parts << code(text.substr(0, 1000));
  parts << as_html(node.entry->doc) << as_html(text_at(*node.source, "comment"));
  if (const std::string_view differs = difference_from_unreal(node.type, node.may_wait);
      !differs.empty())
    parts << colored("Unlike in Unreal: ", theme().warning) + as_html(differs);
  if (const std::string_view names = unreal_names_of(node.type); names.size() > 2)
    parts << colored(fmt::format("In Unreal: {}", names.substr(0, names.find('|'))), theme().faint);
  if (marks.seconds > 0)
    parts << colored(duration_text(marks.seconds) + " a tick, for all instances", theme().live);
  const PlaySession& play = graph.desk.play;
  const auto breakpoint = play.wishes().breakpoints.find(graph.name_of(node.id));
  if (breakpoint != play.wishes().breakpoints.end() && !breakpoint->second.empty())
    parts << "Stops if " + code(breakpoint->second);
  if (const auto why = play.debug().breakpoint_problems.find(graph.name_of(node.id));
      why != play.debug().breakpoint_problems.end())
    parts << colored("The breakpoint cannot be hit: " + why->second, theme().warning);
  return joined(parts << source_text(node));
}

}  // namespace

QString tooltip_for(const OpenGraph& graph, const Hit& hit) {
  if (hit.part == Hit::Part::pin || hit.part == Hit::Part::field)
    return pin_tooltip(graph, graph.sheet().pin_at(hit));
  if (hit.part == Hit::Part::wire)
    return value_text(
        live_value(graph, graph.diagram().end_of(graph.diagram().wires()[hit.index])));
  if (!hit.is_on_node() || graph.diagram().nodes()[hit.index].is_comment()) return {};
  return node_tooltip(graph, hit.index);
}

}  // namespace magnetar::editor
