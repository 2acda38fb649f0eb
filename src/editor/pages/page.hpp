#pragma once

#include <QIcon>
#include <QWidget>
#include <string>

#include "core/diagnostics.hpp"

namespace magnetar::editor {

class Canvas;

// What a tab holds.
class Page : public QWidget {
 public:
  // Tells it from every other. For a document, that is its file.
  [[nodiscard]] virtual std::string key() const = 0;
  [[nodiscard]] virtual QString title() const = 0;
  [[nodiscard]] virtual QIcon picture() const = 0;
  // Has the desk's panels follow it, once it is in front.
  virtual void come_forward() = 0;
  virtual void show_place(const Location& place) = 0;
  // The graph that is in view, if any.
  [[nodiscard]] virtual Canvas* canvas() const { return nullptr; }
};

}  // namespace magnetar::editor
