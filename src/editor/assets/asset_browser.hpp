#pragma once

#include <QWidget>

#include "editor/desk.hpp"

class QLineEdit;
class QMenu;
class QTreeWidget;

namespace magnetar::editor {

// The project's files, as they are on disk.
class AssetBrowser : public QWidget {
 public:
  explicit AssetBrowser(Desk& desk);

  // Asks for a name, makes the file in the folder that is selected, and opens it.
  void ask_to_create(AssetKind kind);

 private:
  [[nodiscard]] std::string selected_path() const;
  void fill_with_kinds(QMenu& menu);
  void open_menu(QPoint point);
  void refresh();
  void mark_problems();

  Desk& desk_;
  QLineEdit* filter_;
  QTreeWidget* tree_;
  QSet<QString> open_folders_;
  bool is_refreshing_ = false;
};

struct NewAsset {
  AssetKind kind;
  const char* noun;
};
inline constexpr NewAsset new_assets[] = {
    {AssetKind::blueprint, "Blueprint"}, {AssetKind::library, "Library"},
    {AssetKind::interface, "Interface"}, {AssetKind::structure, "Struct"},
    {AssetKind::enumeration, "Enum"},    {AssetKind::alias, "Alias"}};

// Gives the start scene an entity with that class, and opens the scene, which is then unsaved.
void add_to_start_scene(Desk& desk, const std::string& file);

}  // namespace magnetar::editor
