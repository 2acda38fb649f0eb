#pragma once

#include <QListWidget>
#include <QTextCursor>
#include <QTimer>
#include <vector>

namespace magnetar::editor {

class Clangd;
class CodeView;

// The list of what could be typed at a view's cursor. The view keeps the keys.
class Completer : public QListWidget {
 public:
  Completer(CodeView& view, Clangd& clangd, QString path);

  void offer() { ask(false); }
  // Before the view has the key. Gives whether that was the list's.
  bool take_key(const QKeyEvent& key);
  // After the view has had it.
  void follow_key(const QKeyEvent& key);
  void dismiss();

 private:
  struct Offer {
    QString label;
    QString detail;
    QString name;  // what typing is matched with
    QString text;
    QString order;
    int kind = 0;
  };
  class Row;

  void ask(bool is_unasked);
  void take(const QJsonValue& answer);
  // What has been typed of it, unless the cursor has left it.
  [[nodiscard]] std::optional<QString> typed() const;
  void narrow();
  [[nodiscard]] const Offer& offer_at(int row) const;
  void accept();

  CodeView& view_;
  Clangd& clangd_;
  QString path_;
  std::vector<Offer> offers_;
  int start_ = 0;  // of what they replace
  int asked_ = 0;
  QTimer after_key_;
};

}  // namespace magnetar::editor
