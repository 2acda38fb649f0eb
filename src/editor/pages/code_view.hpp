#pragma once

#include <QPlainTextEdit>
#include <functional>
#include <vector>

#include "core/diagnostics.hpp"
#include "editor/code/text/language.hpp"

namespace magnetar::editor {

class FindBar;

// Source text, coloured and with numbered lines. Undoing is left to its document.
class CodeView : public QPlainTextEdit {
 public:
  // Something wrong with a part of the text, which it follows through edits.
  struct Mark {
    QTextCursor part;
    Severity severity = Severity::error;
    QString message;
  };

  explicit CodeView(Language language = Language::json);

  // As it is, unlike `toPlainText`, which would make a no-break space an ordinary one.
  [[nodiscard]] std::string exact_text() const;
  // The same, indexed as cursors are.
  [[nodiscard]] QString characters() const;
  // It changes only what differs, so the cursor and the view stay. It gives where that ends.
  int show_text(const std::string& text);
  void go_to(TextPosition position);
  [[nodiscard]] QTextCursor cursor_at(TextPosition position) const;
  [[nodiscard]] TextPosition position() const;
  // Makes it the view's cursor, in the middle if it was out of sight.
  void reveal(const QTextCursor& cursor);

  // Makes one change of all that `act` does, unless the view is read-only.
  void edit(const char* label, const std::function<void(QTextCursor&)>& act);
  // Of the change that is being announced. Null for typing.
  [[nodiscard]] const char* edit_label() const { return edit_label_; }

  void set_marks(std::vector<Mark> marks);
  [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
  [[nodiscard]] FindBar& find_bar();
  [[nodiscard]] Language language() const { return language_; }

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void insertFromMimeData(const QMimeData* source) override;
  bool focusNextPrevChild(bool is_next) override;

 private:
  class Gutter;

  bool take_key(const QKeyEvent& key);
  void lay_out();
  void decorate();
  // With the gravest mark that starts in it, or null.
  void for_each_line_in_view(
      const std::function<void(const QTextBlock&, const QRectF&, const Mark*)>& visit) const;

  Language language_;
  Gutter* gutter_;
  FindBar* find_bar_ = nullptr;
  std::vector<Mark> marks_;
  const char* edit_label_ = nullptr;
};

}  // namespace magnetar::editor
