#include "editor/widgets/banner.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStyle>

#include "editor/basics/text.hpp"

namespace magnetar::editor {

Banner::Banner() : row_(new QHBoxLayout(this)), label_(plain_label()) {
  setObjectName("banner");
  row_->setContentsMargins(12, 6, 8, 6);
  label_->setWordWrap(true);
  label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label_->setMinimumWidth(1);
  row_->addWidget(label_, 1);
  hide();
}

void Banner::tell(Tone tone, const QString& text, const std::vector<Offer>& offers) {
  if (!isHidden() && text == label_->text()) return;
  setProperty("alarms", tone == Tone::alarm);
  style()->unpolish(this);
  style()->polish(this);
  label_->setText(text);
  for (QWidget* old : std::exchange(buttons_, {})) {
    old->hide();
    old->deleteLater();
  }
  for (const Offer& offer : offers) {
    auto* button = new QPushButton(offer.caption);
    connect(button, &QPushButton::clicked, this, [this, act = offer.act] {
      hide();
      if (act) act();
    });
    row_->addWidget(buttons_.emplace_back(button));
  }
  show();
}

QString Banner::text() const { return label_->text(); }

}  // namespace magnetar::editor
