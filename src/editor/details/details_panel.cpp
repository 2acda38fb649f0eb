#include "editor/details/details_panel.hpp"

#include <QLineEdit>
#include <QPushButton>

#include "authoring/graphs/graph_edit.hpp"
#include "authoring/graphs/node_pins.hpp"
#include "authoring/language/wording.hpp"
#include "editor/basics/text.hpp"
#include "editor/canvas/node_shape.hpp"
#include "editor/details/member_forms.hpp"
#include "editor/details/value_editor.hpp"
#include "editor/inspector/inspector.hpp"
#include "editor/level/levels.hpp"
#include "json/write.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

void add_handler(Form& form, const Scope& scope, const Path& path) {
  std::vector<std::string> handlers{""};
  for (const NodeEntry& own : scope.own_nodes()) {
    const NodeTypeName type(own.name);
    if (type.verb == "call" && own.outputs.empty()) handlers.emplace_back(type.member);
  }
  form.choice_row("Handler", path, "handler", handlers);
}

void add_batch_rows(Form& form, const DrawnNode& node, const Path& path) {
  form.text_row("Expression", path, "text");
  for (const std::string key : {"with", "without"}) {
    QStringList names;
    for (const std::string& name : names_at(*node.source, key)) names << qt(name);
    QLineEdit* field = make_text_field(
        name_for(path / key), names.join(", ").toStdString(),
        [&form, path, key](const std::string& text) {
          Json list = Json::array();
          for (const QString& name : qt(text).split(',', Qt::SkipEmptyParts))
            list.push(Json::string(name.trimmed().toStdString()));
          form.set(path, key, list.items.empty() ? std::nullopt : std::optional(list));
        });
    field->setPlaceholderText("Components, apart by commas");
    form.row(qt(as_words(key)), field);
  }
  form.text_row("Filter", path, "filter");
  if (node.type == "reduce_batch")
    form.choice_row("Reduce", path, "reduce", {"", "sum", "mean", "min", "max", "count"});
}

void add_letters(Form& form, const DrawnNode& node, const Path& path) {
  std::set<std::string> letters;
  for (const auto* side : {&node.inputs, &node.outputs}) {
    for (const DrawnPin& pin : *side) {
      for (const TypeName& part :
           pin.pattern.is_container() ? pin.pattern.arguments : std::vector{pin.pattern}) {
        if (part.is_variable() && !has_independent_pins(node)) letters.insert(part.head);
      }
    }
  }
  for (const std::string& letter : letters) {
    const std::string given = form.at(path / "types" / letter).text;
    const auto set = [&form, path, letter](const std::string& type) {
      form.edit("Change type", [&](Json& root) {
        Json* source = find(root, path);
        if (source == nullptr) return;
        type.empty() ? erase_within(*source, "types", letter)
                     : put(object_at(*source, "types"), letter, Json::string(type));
      });
    };
    QWidget* editor = make_type_editor(form, name_for(path / "types" / letter),
                                       given.empty() ? "Automatic" : given, false, set);
    form.row(letters.size() == 1 ? "Type" : "Type " + qt(letter),
             with_reset(editor, !given.empty(), [set] { set(""); }),
             "What the node's generic pins are, where its wires do not say.");
  }
}

void add_inputs(Form& form, const Subject& subject, const DrawnNode& node) {
  bool has_heading = false;
  for (const DrawnPin& pin : node.inputs) {
    if (pin.is_execution || pin.is_wired || pin.is_spare || pin.type.is_entity() ||
        (pin.entry && pin.entry->is_place))
      continue;
    if (!std::exchange(has_heading, true)) form.heading("Inputs");
    const PinName name{node.id, pin.name};
    const auto set = [&form, subject, name](const std::optional<Json>& value) {
      const auto scope = form.desk.scope_of(subject.file, subject.graph);
      if (scope == nullptr) return;
      const Diagram now(scope);
      if (now.pin(name) != nullptr)
        form.edit("Set " + name.pin,
                  [&](Json& root) { GraphEdit(root, now).set_value(name, value); });
    };
    const Path written = subject.path() / "values" / pin.name;
    const auto get = [&form, written, otherwise = value_of(pin, form.vocabulary())] {
      const Json value = form.at(written);
      return value.key.empty() ? otherwise : value;
    };
    // A plain value on a generic pin says its own type, so it can be changed to another.
    const bool is_loose =
        pin.pattern.is_variable() && (pin.type.is_number() || pin.type.head == "string");
    QWidget* editor = with_reset(
        make_value_editor(form, is_loose ? TypeName() : pin.type, {name_for(written), get, set}),
        pin.value != nullptr, [set] { set(std::nullopt); });
    if (pin.type.head == "Curve") {
      form.wide_row(editor);
    } else {
      form.row(qt(as_words(pin.name)), editor, pin.type.text());
    }
  }
}

void fill_for_node(Form& form, const Subject& subject, const Diagram& diagram) {
  const DrawnNode& node = *diagram.node(subject.node);
  const Path path = subject.path();
  const NodeTypeName type(node.type);
  const bool is_in_events = subject.graph.kind == GraphName::Kind::events;
  if (type.verb == "event" && is_in_events) return fill_for_member(form, {{"nodes"}, node.id});
  if (node.type == "entry" && !is_in_events)
    return fill_for_member(form, {{subject.graph.path()[0]}, subject.graph.name});
  form.title(qt(title_of(node.type)),
             qt(node.entry != nullptr ? node.entry->doc
                                      : "This type of node is unknown. It is kept as it is."));
  if (node.type == "formula" || node.type == "format" || node.is_comment())
    form.text_row("Text", path, "text");
  if (!node.is_comment()) form.text_row("Comment", path, "comment");
  if (node.entry != nullptr && node.entry->kind == NodeKind::event && is_in_events) {
    std::vector<std::string> ways{"parallel", "ignore", "restart", "queue"};
    if (node.type == "on_tick") std::swap(ways[0], ways[1]);
    form.choice_row("If still waiting", path, "overlap", ways);
  }
  if (type.verb == "bind" || type.verb == "unbind") add_handler(form, diagram.scope(), path);
  if (node.type.ends_with("_batch")) add_batch_rows(form, node, path);
  if (node.type != "reroute") add_letters(form, node, path);
  add_inputs(form, subject, node);
  if (node.type.starts_with("send_event")) add_member_list(form, "Parameters", path / "params");
  if (node.type == "return" && !is_in_events)
    add_member_list(form, "Outputs", subject.graph.path() / "returns");
}

}  // namespace

DetailsPanel::DetailsPanel(Desk& desk) : FormView(desk) {
  for (Signal<>* signal :
       {&desk.subject_changed, &desk.levels->changed, &desk.levels->selection_changed})
    signal->listen(this, [this] { refresh_soon(); });
}

bool DetailsPanel::is_about_entities() const {
  const std::string& file = desk().subject().file;
  return inspection_.level() != nullptr && (file.empty() || is_level(file));
}

Subject DetailsPanel::present_subject() const {
  Subject subject = desk().subject();
  const Document* document = desk().workspace.find(subject.file);
  if (document == nullptr || document->json() == nullptr ||
      (!document->is(AssetKind::blueprint) && !document->is(AssetKind::library)))
    return {};
  const auto is_gone = [&] {
    return authoring::find(*document->json(), subject.path()) == nullptr;
  };
  if (is_gone()) subject = {subject.file, subject.graph};
  return is_gone() ? Subject{subject.file} : subject;
}

// The graphs that a definition holds are no part of its form.
FormView::Topic DetailsPanel::topic() const {
  if (is_about_entities()) return {"", "entities of " + inspection_.level()->file(), " "};
  const Subject subject = present_subject();
  Topic topic{subject.file, name_for(subject.path()).toStdString(), " "};
  if (subject.file.empty()) return topic;
  const Json& root = *desk().workspace.find(subject.file)->json();
  for (const Path& path : {subject.path(), subject.graph.path()}) {
    const Json& definition =
        *authoring::find(root, authoring::find(root, path) != nullptr ? path : Path());
    topic.content += definition.text;
    for (const Json& part : definition.items) {
      if (part.key != "nodes" && part.key != "layout" && part.key != "functions" &&
          part.key != "macros")
        topic.content += part.key + json::write_line(part);
    }
  }
  for (const live::NodeFacts& facts : desk().workspace.facts_of(subject.file)) {
    if (facts.node != subject.node) continue;
    for (const live::PinType& pin : facts.types) topic.content += pin.type;
  }
  return topic;
}

void DetailsPanel::fill(Form& form) {
  if (is_about_entities()) return fill_for_entities(form, inspection_);
  const Subject subject = present_subject();
  if (subject.file.empty())
    return form.note("Select a node, or something in the class panel, to edit it here.");
  if (subject.member) return fill_for_member(form, *subject.member);
  if (!subject.node.empty())
    return fill_for_node(form, subject,
                         Diagram(desk().scope_of(subject.file, subject.graph),
                                 desk().workspace.facts_of(subject.file)));
  if (subject.graph.kind == GraphName::Kind::events) return fill_for_class(form);
  fill_for_member(form, {{subject.graph.path()[0]}, subject.graph.name});
}

}  // namespace magnetar::editor
