#pragma once

#include <QTreeWidget>
#include <string>
#include <vector>

#include "editor/basics/signal.hpp"

namespace magnetar::editor {

// What a drag from the asset browser carries: paths from the project's root, in UTF-8, one a line.
inline constexpr const char* files_mime_type = "application/x-magnetar-files";

// Files and folders, which can be dragged. Its actions' keys come before those of the window.
class AssetTree : public QTreeWidget {
 public:
  AssetTree();

  static QTreeWidgetItem* add_item(QTreeWidgetItem* parent, const QString& path,
                                   const QString& name, const QIcon& picture, bool is_folder);
  // Null is the root.
  static QString path_of(const QTreeWidgetItem* item);
  static bool is_folder(const QTreeWidgetItem* item);
  // The item itself, or the folder that it is in.
  static std::string folder_at(const QTreeWidgetItem* item);

  // Less those that are in a folder among them.
  [[nodiscard]] std::vector<std::string> selected_paths() const;

  // Each gives the folder last.
  Signal<const std::vector<std::string>&, const std::string&> dropped_within;
  Signal<const QStringList&, const std::string&> dropped_from_desktop;

 protected:
  bool event(QEvent* event) override;
  void startDrag(Qt::DropActions actions) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dragMoveEvent(QDragMoveEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void aim_at(std::optional<std::string> folder);

  std::optional<std::string> aim_;  // where a drop would go
};

}  // namespace magnetar::editor
