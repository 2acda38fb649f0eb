#include "editor/widgets/hover_card.hpp"

#include "editor/widgets/popup.hpp"

namespace magnetar::editor {

HoverCard::HoverCard(QWidget* parent, std::function<void(const QString& link)> follow)
    : QLabel(parent, Qt::ToolTip) {
  setObjectName("popup");
  setTextFormat(Qt::RichText);
  setMargin(9);
  timer_.setSingleShot(true);
  timer_.setInterval(300);
  connect(&timer_, &QTimer::timeout, this, &QWidget::hide);
  connect(this, &QLabel::linkActivated, this,
          [this, follow = std::move(follow)](const QString& link) {
            hide();
            follow(link);
          });
}

void HoverCard::show_at(QPoint global, const QString& html) {
  constexpr int widest = 440;
  timer_.stop();
  setWordWrap(false);
  setText(html);
  const int width = std::min(sizeHint().width() + 4, widest);
  setWordWrap(true);
  resize(width, heightForWidth(width));
  move_onto_screen(*this, global);
  show();
}

void HoverCard::hide_soon() {
  if (isVisible() && !timer_.isActive()) timer_.start();
}

}  // namespace magnetar::editor
