#include "editor/play/debugger_panel.hpp"

#include <QHeaderView>
#include <QMenu>

#include "authoring/language/literals.hpp"
#include "authoring/language/wording.hpp"
#include "editor/basics/text.hpp"
#include "editor/look/theme.hpp"
#include "editor/widgets/lists.hpp"
#include "editor/widgets/popup.hpp"
#include "json/write.hpp"

namespace magnetar::editor {
namespace {

constexpr int refresh_interval = 100;  // in ms

QString place_text(const NodeName& at) {
  const QString file = qt(at.file).section('/', -1).section('.', 0, 0);
  return file + (at.graph == event_graph ? "" : "  ›  " + qt(at.graph)) + "  ›  " + qt(at.node);
}

bool is_gone(const Workspace& workspace, const NodeName& at) {
  const Document* document = workspace.find(at.file);
  if (document == nullptr || document->json() == nullptr) return false;
  return std::ranges::none_of(authoring::graphs_of(*document->json()), [&](const GraphName& graph) {
    return graph.name == at.graph &&
           authoring::find(*document->json(), graph.path() / "nodes" / at.node) != nullptr;
  });
}

QStringList texts_of(const std::string& name, const live::NamedValue* value) {
  if (value == nullptr) return {qt(name), "not known here", ""};
  return {qt(name), value->value.empty() ? "(too large)" : as_short_line(value->value, 400),
          qt(value->type)};
}

}  // namespace

DebuggerPanel::DebuggerPanel(Desk& desk)
    : desk_(desk),
      places_{make_tree({"Call", "At"})},
      values_{make_tree({"Name", "Value", "Type"})} {
  places_.tree->setObjectName("stack");
  values_.tree->setObjectName("values");
  set_up(places_);
  set_up(values_);
  places_.tree->header()->resizeSection(0, 150);
  values_.tree->header()->resizeSection(0, 140);
  values_.tree->header()->setStretchLastSection(false);
  values_.tree->header()->setSectionResizeMode(1, QHeaderView::Stretch);
  timer_.setSingleShot(true);
  connect(&timer_, &QTimer::timeout, this, &DebuggerPanel::refresh);
  const auto later = [this] {
    const bool is_playing = desk_.play.phase() == PlaySession::Phase::playing;
    if (!timer_.isActive() || !is_playing) timer_.start(is_playing ? refresh_interval : 0);
  };
  desk.play.values_changed.listen(this, later);
  desk.workspace.document_changed.listen(this, [later](const std::string&) { later(); });
  theme_changed().listen(this, later);
  later();
}

void DebuggerPanel::set_up(List& list) {
  addWidget(list.tree);
  const auto row_of = [&list](const QTreeWidgetItem* item) {
    return list.rows[list.tree->indexOfTopLevelItem(const_cast<QTreeWidgetItem*>(item))];
  };
  connect(list.tree, &QTreeWidget::itemClicked, this, [row_of](const QTreeWidgetItem* item) {
    if (const Row row = row_of(item); row.chosen) row.chosen();
  });
  connect(list.tree, &QTreeWidget::itemActivated, this,
          [this, &list](const QTreeWidgetItem* item) { ask_for_value(list, item); });
  connect(list.tree, &QWidget::customContextMenuRequested, this, [&list, row_of](QPoint point) {
    const QTreeWidgetItem* item = list.tree->itemAt(point);
    if (item == nullptr || !row_of(item).remove) return;
    QMenu* menu = passing_menu(list.tree);
    menu->addAction("Remove", row_of(item).remove);
    menu->popup(list.tree->viewport()->mapToGlobal(point));
  });
}

void DebuggerPanel::ask_for_value(const List& list, const QTreeWidgetItem* item) {
  const Row& row = list.rows[list.tree->indexOfTopLevelItem(const_cast<QTreeWidgetItem*>(item))];
  if (!row.set) return;
  const authoring::TypeName type(row.texts[2].toStdString());
  const std::optional<Json> now = authoring::parse_json(row.texts[1].toStdString());
  ask_for_text(
      list.tree, list.tree->viewport()->mapToGlobal(list.tree->visualItemRect(item).bottomLeft()),
      "New value of " + row.texts[0] + ", in the running game",
      now ? authoring::literal_text(*now) : "", [set = row.set, type](const std::string& text) {
        return authoring::read_literal(text, type).transform([&](const Json& value) {
          set(json::write_line(value));
        });
      });
}

std::vector<DebuggerPanel::Row> DebuggerPanel::place_rows() const {
  PlaySession& play = desk_.play;
  std::vector<Row> rows;
  if (const auto& stop = play.debug().stop) {
    rows.push_back({{"Call stack", QString("tick %1").arg(stop->tick)}, true});
    for (std::size_t i = 0; i < stop->stack.size(); ++i) {
      const live::StackFrame& frame = stop->stack[i];
      rows.push_back({.texts = {qt(authoring::as_words(frame.name)), place_text(frame.at)},
                      .is_current = i == play.debug().frame_index,
                      .chosen = [&play, i] { play.pick_frame(i); }});
    }
  }
  rows.push_back(
      {{"Breakpoints", play.wishes().breakpoints.empty() ? "F9 sets one on a node" : ""}, true});
  for (const auto& [at, condition] : play.wishes().breakpoints) {
    // One on a deleted node is kept, for an undo to bring back.
    if (is_gone(desk_.workspace, at)) continue;
    rows.push_back(
        {.texts = {condition.empty() ? "Always" : "If " + qt(condition), place_text(at)},
         .chosen = [this,
                    at] { desk_.show({.file = at.file, .graph = at.graph, .node = at.node}); },
         .remove =
             [&play, at] {
               play.wish([&](DebugWishes& wishes) { wishes.breakpoints.erase(at); });
             }});
  }
  return rows;
}

std::vector<DebuggerPanel::Row> DebuggerPanel::value_rows() const {
  PlaySession& play = desk_.play;
  const DebugState& debug = play.debug();
  std::vector<Row> rows{
      {{"Watches", play.wishes().watches.empty() ? "Right-click a pin to watch it" : ""}, true}};
  for (const Watched& watched : play.wishes().watches) {
    const NodeName& at = watched.at;
    rows.push_back(
        {.texts =
             at.node.empty()
                 ? texts_of(watched.name, debug.value_of_variable(at.file, at.graph, watched.name))
                 : texts_of(at.node + "." + watched.name, debug.value_of_pin(at, watched.name)),
         .chosen = [this,
                    at] { desk_.show({.file = at.file, .graph = at.graph, .node = at.node}); },
         .remove =
             [&play, watched] {
               play.wish([&](DebugWishes& wishes) { std::erase(wishes.watches, watched); });
             }});
  }
  const auto add = [&](const QString& heading, const std::vector<live::NamedValue>& values,
                       const auto& order_for) {
    if (!values.empty()) rows.push_back({{heading}, true});
    for (const live::NamedValue& value : values) {
      rows.push_back({.texts = texts_of(value.name, &value),
                      .set = [&play, order_for, name = value.name](const std::string& json) {
                        play.send(order_for(name, json));
                      }});
    }
  };
  const auto setter_of = [](Entity entity, const std::string& component) {
    return [=](const std::string& name, const std::string& json) {
      return live::SetProperty{entity, component, name, json};
    };
  };
  if (const live::StackFrame* frame = debug.frame()) {
    add("Locals", frame->locals,
        [index = static_cast<std::uint32_t>(debug.frame_index)](const std::string& name,
                                                                const std::string& json) {
          return live::SetLocal{index, name, json};
        });
    add(qt(frame->component), frame->variables, setter_of(frame->entity, frame->component));
    if (!frame->pins.empty()) rows.push_back({{"Pins"}, true});
    for (const live::NamedValue& pin : frame->pins) rows.push_back({texts_of(pin.name, &pin)});
    return rows;
  }
  for (const bool is_own : {true, false}) {
    for (const live::ComponentValues& held : debug.properties) {
      const authoring::TypeEntry* type = desk_.workspace.vocabulary()->component(held.component);
      const bool is_heir =
          type != nullptr && std::ranges::contains(type->ancestors, debug.component);
      if ((is_heir || held.component == debug.component) == is_own)
        add(qt(held.component), held.values, setter_of(held.entity, held.component));
    }
  }
  return rows;
}

// The items stay, so that a value can be clicked while it changes.
void DebuggerPanel::show_rows(List& list, std::vector<Row> rows) {
  list.rows = std::move(rows);
  while (list.tree->topLevelItemCount() > std::ssize(list.rows))
    delete list.tree->topLevelItem(list.tree->topLevelItemCount() - 1);
  for (int i = 0; const Row& row : list.rows) {
    QTreeWidgetItem* item = i < list.tree->topLevelItemCount() ? list.tree->topLevelItem(i)
                                                               : new QTreeWidgetItem(list.tree);
    ++i;
    for (int column = 0; column < list.tree->columnCount(); ++column) {
      item->setText(column,
                    (column == 0 && !row.is_heading ? "   " : "") + row.texts.value(column));
      item->setForeground(column, row.is_current                  ? theme().warning
                                  : row.is_heading || column == 2 ? theme().faint
                                                                  : theme().text);
    }
    item->setFont(0, text_font(row.is_heading ? 12 : 13, row.is_heading));
  }
}

void DebuggerPanel::refresh() {
  show_rows(places_, place_rows());
  show_rows(values_, value_rows());
}

}  // namespace magnetar::editor
