#pragma once

#include <QIcon>
#include <QWidget>
#include <optional>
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
  // A page with a history of its own gives what Undo or Redo would be of, and does that.
  [[nodiscard]] virtual std::optional<std::string> history_label(bool /*is_redo*/) const {
    return {};
  }
  virtual void travel(bool /*is_redo*/) {}
  // Gives whether it has a way to find something within it.
  virtual bool begin_finding() { return false; }
  // The graph that is in view, if any.
  [[nodiscard]] virtual Canvas* canvas() const { return nullptr; }
};

}  // namespace magnetar::editor
