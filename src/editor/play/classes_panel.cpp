#include "editor/play/classes_panel.hpp"

#include <QHeaderView>

#include "editor/basics/text.hpp"
#include "editor/widgets/lists.hpp"

namespace magnetar::editor {
namespace {

struct Cost {
  double seconds = 0;
  double most = 0;
  NodeName hottest;
};

Cost cost_of(const DebugState& debug, const std::string& file) {
  Cost cost{.hottest = {file}};
  for (auto at = debug.seconds.lower_bound({file});
       at != debug.seconds.end() && at->first.file == file; ++at) {
    cost.seconds += at->second;
    if (at->second > cost.most) cost = {cost.seconds, at->second, at->first};
  }
  return cost;
}

std::string file_of(const Desk& desk, const std::string& component) {
  const authoring::TypeEntry* type = desk.workspace.vocabulary()->component(component);
  return type != nullptr ? type->file : "";
}

void refresh(const Desk& desk, QTreeWidget& list) {
  const DebugState& debug = desk.play.debug();
  while (list.topLevelItemCount() > std::ssize(debug.tiers)) delete list.topLevelItem(0);
  while (list.topLevelItemCount() < std::ssize(debug.tiers)) new QTreeWidgetItem(&list);
  for (int i = 0; const live::ClassTier& tier : debug.tiers) {
    const Cost cost = cost_of(debug, file_of(desk, tier.component));
    const std::string texts[] = {tier.component, to_text(tier),
                                 cost.seconds > 0 ? duration_text(cost.seconds) : "",
                                 cost.hottest.node};
    for (int column = 0; const std::string& text : texts)
      list.topLevelItem(i)->setText(column++, qt(text));
    ++i;
  }
}

}  // namespace

QWidget* make_classes_panel(Desk& desk) {
  QTreeWidget* list =
      make_tree({"Class", "Runs as", "Time in a tick, with Heat on", "Hottest node"});
  list->setObjectName("classes");
  list->header()->setDefaultSectionSize(190);
  desk.play.values_changed.listen(list, [&desk, list] { refresh(desk, *list); });
  QObject::connect(list, &QTreeWidget::itemActivated, list, [&desk](const QTreeWidgetItem* item) {
    const NodeName at =
        cost_of(desk.play.debug(), file_of(desk, item->text(0).toStdString())).hottest;
    desk.show({.file = at.file, .graph = at.graph, .node = at.node});
  });
  return list;
}

}  // namespace magnetar::editor
