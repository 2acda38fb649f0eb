#include "editor/plugins/berth.hpp"

#include <QLabel>
#include <QVBoxLayout>

#include "editor/basics/text.hpp"

namespace magnetar::editor {

Berth::Berth(Signal<>& changed, std::function<QWidget*()> make) : make_(std::move(make)) {
  setObjectName("panel");
  setAttribute(Qt::WA_StyledBackground);
  (new QVBoxLayout(this))->setContentsMargins({});
  changed.listen(this, [this] { fill(); });
  fill();
}

void Berth::fill() {
  if (content_ != nullptr) {
    // It may be waiting in a dialog of its own.
    content_->hide();
    content_->deleteLater();
  }
  content_ = make_();
  if (content_ == nullptr) {
    QLabel* note = plain_label("The plugin that shows this is not loaded.");
    note->setProperty("role", "faint");
    note->setAlignment(Qt::AlignCenter);
    note->setWordWrap(true);
    content_ = note;
  }
  layout()->addWidget(content_);
  setFocusProxy(content_);
}

}  // namespace magnetar::editor
