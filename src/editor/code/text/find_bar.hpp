#pragma once

#include <QFrame>
#include <QRegularExpressionMatch>
#include <QTimer>
#include <vector>

#include "editor/basics/signal.hpp"

class QLabel;
class QLineEdit;
class QToolButton;

namespace magnetar::editor {

class CodeView;

// Finds and replaces in a view, at whose foot it lies.
class FindBar : public QFrame {
 public:
  struct Match {
    int start = 0;
    int end = 0;
  };

  explicit FindBar(CodeView& view);

  // With what is selected in the view, if that is within a line.
  void begin(bool replaces);
  void go_to_next(bool is_backwards);
  // In order. None while it is hidden.
  [[nodiscard]] const std::vector<Match>& matches() const { return matches_; }

  Signal<> changed;  // in its matches or its size

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  QToolButton* add_switch(const QString& caption, const QString& tooltip);
  [[nodiscard]] QRegularExpression pattern() const;
  [[nodiscard]] QString replacement_for(const QRegularExpressionMatch& match) const;
  void search();
  void select_from(int position, bool is_backwards);
  void show_count();
  void replace(bool is_all);

  CodeView& view_;
  QLineEdit* sought_;
  QLineEdit* replacement_;
  QWidget* replacing_;
  QToolButton* minds_case_;
  QToolButton* wants_words_;
  QToolButton* is_pattern_;
  QLabel* count_;
  QTimer after_edit_;
  std::vector<Match> matches_;
};

}  // namespace magnetar::editor
