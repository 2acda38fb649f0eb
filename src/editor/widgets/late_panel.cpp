#include "editor/widgets/late_panel.hpp"

#include <QBoxLayout>
#include <QEvent>
#include <QTimer>
#include <QWidget>

namespace magnetar::editor {
namespace {

// It goes by painting, since a panel behind another tab is "shown" too, out of sight.
class LatePanel final : public QWidget {
 public:
  explicit LatePanel(std::function<QWidget*()> make) : make_(std::move(make)) {
    (new QVBoxLayout(this))->setContentsMargins({});
  }

 protected:
  bool event(QEvent* event) override {
    if (make_ && (event->type() == QEvent::Paint || event->type() == QEvent::FocusIn))
      QTimer::singleShot(0, this, &LatePanel::fill);
    return QWidget::event(event);
  }

 private:
  void fill() {
    if (!make_) return;
    const bool had_focus = hasFocus();
    QWidget* content = std::exchange(make_, {})();
    if (content == nullptr) return;
    layout()->addWidget(content);
    content->show();
    if (had_focus) content->setFocus();
    setFocusProxy(content);
  }

  std::function<QWidget*()> make_;
};

}  // namespace

QWidget* make_when_seen(std::function<QWidget*()> make) { return new LatePanel(std::move(make)); }

}  // namespace magnetar::editor
