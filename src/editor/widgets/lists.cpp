#include "editor/widgets/lists.hpp"

#include <QHeaderView>

#include "editor/basics/text.hpp"

namespace magnetar::editor {

QTableView* make_long_list(QAbstractItemModel* model, int row_height) {
  auto* list = new QTableView;
  list->setModel(model);
  list->setShowGrid(false);
  list->setWordWrap(false);
  list->setTabKeyNavigation(false);
  list->setSelectionBehavior(QAbstractItemView::SelectRows);
  list->horizontalHeader()->hide();
  list->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  list->verticalHeader()->hide();
  list->verticalHeader()->setMinimumSectionSize(row_height);
  list->verticalHeader()->setDefaultSectionSize(row_height);
  return list;
}

QTreeWidget* make_tree(const QStringList& headings) {
  auto* tree = new QTreeWidget;
  tree->setHeaderHidden(headings.isEmpty());
  if (!headings.isEmpty()) tree->setHeaderLabels(headings);
  tree->setRootIsDecorated(headings.isEmpty());
  tree->setUniformRowHeights(true);
  tree->setIndentation(14);
  tree->setEditTriggers(QAbstractItemView::NoEditTriggers);
  tree->setContextMenuPolicy(Qt::CustomContextMenu);
  return tree;
}

QToolButton* make_button(const QIcon& picture, const QString& tooltip, std::function<void()> act) {
  auto* button = new QToolButton;
  button->setIcon(picture);
  button->setIconSize({14, 14});
  button->setToolTip(as_tooltip(tooltip.toStdString()));
  button->setObjectName(tooltip);
  button->setAccessibleName(tooltip);
  button->setFocusPolicy(Qt::TabFocus);
  QObject::connect(button, &QToolButton::clicked, button, std::move(act));
  return button;
}

}  // namespace magnetar::editor
