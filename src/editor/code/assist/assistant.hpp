#pragma once

#include <QPointer>
#include <QTextCursor>
#include <QTimer>

#include "core/diagnostics.hpp"
#include "editor/basics/signal.hpp"

class QKeyEvent;

namespace magnetar::editor {

class Clangd;
class CodeView;
class Completer;
class Desk;
class HoverCard;

// Brings what clangd knows of a file to its view, which must outlive it.
class Assistant : public QObject {
 public:
  Assistant(Desk& desk, Clangd& clangd, CodeView& view, QString path);
  ~Assistant() override;

  void note_edit();
  void complete();
  // These are about what is at the cursor.
  void go_to_definition();
  void explain();
  // Whether the view's marks are clangd's.
  [[nodiscard]] bool has_diagnosed() const { return has_diagnosed_; }

  Signal<> standing_changed;
  Signal<const Location&> leads_to;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  bool take_key(QKeyEvent& key);
  bool take_mouse(QEvent& event);
  // The answer is dropped if the text changes, or another question is asked, before it comes.
  void ask(const char* method, const QTextCursor& at, std::function<void(const QJsonValue&)> take);
  [[nodiscard]] bool excuses_itself() const;
  void take_diagnostics(const QJsonArray& diagnostics);
  void explain_at(const QTextCursor& at);
  void show_signature();
  void hide_cards();

  Desk& desk_;
  QPointer<Clangd> clangd_;
  CodeView& view_;
  QString path_;
  Completer* completer_;
  HoverCard* card_;
  HoverCard* signature_;
  QTimer mouse_rest_;
  QPoint mouse_;
  int asked_ = 0;
  bool is_in_call_ = false;  // as far as is known
  bool is_passing_key_ = false;
  bool has_diagnosed_ = false;
};

}  // namespace magnetar::editor
