#pragma once

#include <QIcon>
#include <QTableView>
#include <QToolButton>
#include <QTreeWidget>
#include <functional>

namespace magnetar::editor {

// One column, whose cost does not grow with its length.
QTableView* make_long_list(QAbstractItemModel* model, int row_height);
// With no headings, it has one column and no header.
QTreeWidget* make_tree(const QStringList& headings = {});

// The tooltip is plain text, and also names the button for tests and screen readers.
QToolButton* make_button(const QIcon& picture, const QString& tooltip, std::function<void()> act);

// Where a popup that belongs to the widget goes.
inline QPoint below(const QWidget* widget) {
  return widget->mapToGlobal(QPoint(0, widget->height()));
}

}  // namespace magnetar::editor
