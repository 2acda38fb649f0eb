#pragma once

#include <QFrame>
#include <functional>
#include <vector>

class QHBoxLayout;
class QLabel;

namespace magnetar::editor {

// A strip that says something important and offers what to do, without stopping the user.
class Banner : public QFrame {
 public:
  struct Offer {
    QString caption;
    std::function<void()> act;  // may be empty; the banner hides first
  };
  enum class Tone : bool { notice, alarm };

  Banner();

  // The text is plain.
  void tell(Tone tone, const QString& text, const std::vector<Offer>& offers = {});
  [[nodiscard]] QString text() const;

 private:
  QHBoxLayout* row_;
  QLabel* label_;
  std::vector<QWidget*> buttons_;
};

}  // namespace magnetar::editor
