#include "editor/pages/graphs_view.hpp"

#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

#include "editor/basics/text.hpp"
#include "editor/look/icons.hpp"
#include "editor/widgets/lists.hpp"
#include "editor/widgets/picker.hpp"

namespace magnetar::editor {

GraphsView::GraphsView(Desk& desk, std::string file, QList<QAction*> canvas_actions)
    : desk_(desk),
      file_(std::move(file)),
      actions_(std::move(canvas_actions)),
      tabs_(new QTabBar),
      stack_(new QStackedWidget),
      tier_(plain_label()),
      instance_(new QPushButton) {
  tabs_->setObjectName("graphs");
  tabs_->setExpanding(false);
  tabs_->setFocusPolicy(Qt::NoFocus);
  tabs_->setIconSize({14, 14});
  tier_->setObjectName("tier");
  tier_->setProperty("role", "faint");
  tier_->setToolTip(
      "How this class runs. While its wires are lit or it has a breakpoint, that is on the VM.");
  instance_->setObjectName("instance");
  instance_->setProperty("chooses", true);
  instance_->setFocusPolicy(Qt::NoFocus);
  instance_->setToolTip(
      "The instance for which breakpoints stop, wires light up and values are shown");
  auto* strip = new QFrame;
  strip->setObjectName("strip");
  auto* row = new QHBoxLayout(strip);
  row->setContentsMargins(0, 0, 8, 0);
  row->addWidget(tabs_, 1);
  row->addWidget(tier_);
  row->addWidget(instance_);
  QLabel* nothing = plain_label("Add a function or a macro in the class panel.");
  nothing->setProperty("role", "faint");
  nothing->setAlignment(Qt::AlignCenter);
  stack_->addWidget(nothing);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(strip);
  column->addWidget(stack_, 1);

  connect(tabs_, &QTabBar::currentChanged, this, &GraphsView::show_current);
  connect(instance_, &QPushButton::clicked, this, &GraphsView::pick_instance);
  desk.workspace.document_changed.listen(this, [this](const std::string& changed) {
    if (changed == file_) list_graphs();
  });
  desk.play.values_changed.listen(this, [this] { show_running(); });
  desk.play.phase_changed.listen(this, [this] { show_running(); });
  list_graphs();
  show_running();
}

Canvas* GraphsView::canvas() const { return dynamic_cast<Canvas*>(stack_->currentWidget()); }

void GraphsView::list_graphs() {
  const Document* document = desk_.workspace.find(file_);
  if (document == nullptr || document->json() == nullptr) return;
  const std::vector<GraphName> old =
      std::exchange(graphs_, authoring::graphs_of(*document->json()));
  if (old == graphs_) return;
  // One that has been renamed is still in its place.
  const auto same =
      canvas() != nullptr ? std::ranges::find(graphs_, canvas()->graph.name) : graphs_.end();
  const int current = same != graphs_.end()          ? static_cast<int>(same - graphs_.begin())
                      : old.size() == graphs_.size() ? tabs_->currentIndex()
                                                     : 0;
  {
    const QSignalBlocker quiet(tabs_);
    while (tabs_->count() > 0) tabs_->removeTab(0);
    for (const GraphName& graph : graphs_) {
      const bool is_events = graph.kind == GraphName::Kind::events;
      tabs_->addTab(icon(is_events                              ? Icon::graph
                         : graph.kind == GraphName::Kind::macro ? Icon::macro
                                                                : Icon::function),
                    is_events ? "Event Graph" : as_caption(graph.name));
    }
    tabs_->setCurrentIndex(current);
  }
  show_current();
}

void GraphsView::show_current() {
  if (graphs_.empty()) return stack_->setCurrentIndex(0);
  const GraphName& graph = graphs_[tabs_->currentIndex()];
  Canvas*& shown = canvases_[graph];
  if (shown == nullptr) {
    shown = new Canvas(desk_, file_, graph);
    shown->addActions(actions_);
    stack_->addWidget(shown);
  }
  if (shown == canvas()) return;
  stack_->setCurrentWidget(shown);
  setFocusProxy(shown);
  if (isVisible()) come_forward();
}

void GraphsView::come_forward() {
  canvas() != nullptr ? canvas()->graph.offer_subject() : desk_.set_subject({file_});
}

void GraphsView::show_place(const Location& place) {
  const auto graph = std::ranges::find(graphs_, place.graph, &GraphName::name);
  if (graph == graphs_.end()) return;
  tabs_->setCurrentIndex(static_cast<int>(graph - graphs_.begin()));
  if (place.node.empty()) return canvas()->graph.select({});
  const std::size_t dot = place.node.find('.');
  const std::string id = place.node.substr(0, dot);
  // What lies within one of the file's own macros is shown there.
  const Json* use =
      authoring::find(*desk_.workspace.find(file_)->json(), graph->path() / "nodes" / id);
  const authoring::NodeTypeName type(use != nullptr ? authoring::text_at(*use, "type") : "");
  const GraphName macro{GraphName::Kind::macro, std::string(type.member)};
  if (dot != std::string::npos && type.verb == "macro" && type.owner.empty() &&
      std::ranges::contains(graphs_, macro))
    return show_place({.graph = macro.name, .node = place.node.substr(dot + 1), .pin = place.pin});
  canvas()->reveal(id);
  canvas()->point_at(id, place.pin);
}

void GraphsView::show_running() {
  const DebugState& debug = desk_.play.debug();
  const bool is_live = desk_.play.is_running() && debug.file == file_;
  const auto tier = std::ranges::find(debug.tiers, debug.component, &live::ClassTier::component);
  tier_->setText(is_live && tier != debug.tiers.end() ? qt(to_text(*tier)) : "");
  instance_->setVisible(is_live && asset_kind_of(file_) == AssetKind::blueprint);
  const auto picked =
      std::ranges::find(debug.instances, debug.instance, &live::EntityEntry::entity);
  instance_->setText(picked != debug.instances.end() ? as_caption(name_of(*picked))
                     : debug.instances.empty()       ? "No instances"
                                                     : "All instances");
}

void GraphsView::pick_instance() {
  std::vector<Choice> choices{{std::to_string(std::to_underlying(Entity::none)), "All instances"}};
  for (const live::EntityEntry& entry : desk_.play.debug().instances)
    choices.push_back({std::to_string(std::to_underlying(entry.entity)), name_of(entry)});
  Picker::open(
      this, below(instance_),
      {"Search the instances", [choices] { return choices; },
       [this](const std::string& key) { desk_.play.pick_instance(Entity{std::stoull(key)}); }});
}

}  // namespace magnetar::editor
