#pragma once

#include <QTimer>
#include <QTreeWidget>

#include "editor/desk.hpp"

namespace magnetar::editor {

// What the class that is being edited has. Its members are added, renamed and removed here, and
// dragged onto a graph.
class ClassPanel : public QTreeWidget {
 public:
  explicit ClassPanel(Desk& desk);

  [[nodiscard]] QMimeData* mimeData(const QList<QTreeWidgetItem*>& items) const override;

 protected:
  [[nodiscard]] QStringList mimeTypes() const override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  // What one line of the tree says, and stands for.
  struct Line {
    enum class Kind : std::uint8_t { settings, section, graph, member, node, inherited, component };

    Kind kind = Kind::section;
    std::string text;
    Member member;  // a section has the list alone
    std::string type;
    std::string doc;
    std::vector<std::string> node_types;  // that dragging it offers
    std::string prefab;                   // the file that has a component

    bool operator==(const Line&) const = default;
  };

  [[nodiscard]] std::vector<Line> list_lines() const;
  void list_components(const std::string& file, std::vector<Line>& lines) const;
  [[nodiscard]] const Line& line_of(const QTreeWidgetItem* item) const;
  void refresh();
  void rebuild();
  void choose(const Line& line);
  void open_menu(QPoint point);
  void ask_to_add(const authoring::Path& list, QPoint global);
  void ask_to_rename(const QTreeWidgetItem* item);
  void remove(const std::string& file, const Member& member);

  Desk& desk_;
  std::string file_;
  std::vector<Line> lines_;
  QTimer timer_;
};

}  // namespace magnetar::editor
