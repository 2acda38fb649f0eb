#pragma once

#include <QString>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "magnetar/editor_plugin.hpp"

namespace magnetar::editor {

// What the plugins that are loaded have added. None of the functions throws.
struct Additions {
  struct Panel {
    Editor::Side side;
    std::function<QWidget*()> make;
  };
  struct FileType {
    QString name;
    QString suffix;
    QString new_text;
    std::function<QWidget*(const QString& file)> make;
  };

  // The one with the longest suffix that fits, or null.
  [[nodiscard]] const FileType* type_of(const QString& file) const {
    const FileType* best = nullptr;
    for (const FileType& type : file_types) {
      if (file.endsWith(type.suffix) &&
          (best == nullptr || type.suffix.size() >= best->suffix.size()))
        best = &type;
    }
    return best;
  }

  std::map<QString, Panel> panels;
  std::map<QString, std::function<void()>> commands;
  std::vector<FileType> file_types;
  std::map<std::string, std::function<QWidget*(EditorProperty&)>> property_editors;
};

}  // namespace magnetar::editor
