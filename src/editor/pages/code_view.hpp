#pragma once

#include <QPlainTextEdit>

#include "core/diagnostics.hpp"

namespace magnetar::editor {

// JSON or C++, coloured and with the line of the cursor marked. Undoing is left to its document.
class CodeView : public QPlainTextEdit {
 public:
  CodeView();

  // As it is, unlike `toPlainText`, which would make a no-break space an ordinary one.
  [[nodiscard]] std::string exact_text() const;
  // It changes only what differs, so the cursor and the view stay.
  void show_text(const std::string& text);
  void go_to(TextPosition position);

 protected:
  bool event(QEvent* event) override;

 private:
  void mark_line();
};

}  // namespace magnetar::editor
