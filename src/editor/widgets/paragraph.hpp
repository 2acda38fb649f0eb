#pragma once

#include <QTextEdit>
#include <functional>
#include <string>

namespace magnetar::editor {

// A field for plain text that is as tall as that needs. It hands it over at Enter, or when it loses
// the focus. Shift and Enter start a line.
class Paragraph : public QTextEdit {
 public:
  Paragraph(const std::string& text, std::function<void(const std::string&)> take);

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  void hand_over();

  std::function<void(const std::string&)> take_;
};

// Has a field that is being typed in hand over its text, as before a save.
void finish_typing();

}  // namespace magnetar::editor
