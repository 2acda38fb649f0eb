#include "editor/project/sectioned_page.hpp"

#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

#include "editor/basics/text.hpp"
#include "editor/widgets/banner.hpp"
#include "editor/widgets/paragraph.hpp"

namespace magnetar::editor {

class SectionedPage::View final : public FormView {
 public:
  explicit View(SectionedPage& page) : FormView(page.desk_), page_(page) {
    setAlignment(Qt::AlignHCenter);
    viewport()->setObjectName("panel");
  }

  using FormView::refresh_soon;

 protected:
  [[nodiscard]] Topic topic() const override {
    return {page_.key(), page_.section().toStdString(), page_.content()};
  }
  void fill(Form& form) override {
    form.setMaximumWidth(720);
    page_.fill(form);
  }

 private:
  SectionedPage& page_;
};

SectionedPage::SectionedPage(Desk& desk)
    : desk_(desk),
      banner_(new Banner),
      bar_(new QTabBar),
      stack_(new QStackedWidget),
      view_(new View(*this)) {
  bar_->setObjectName("graphs");
  bar_->setAccessibleName("Sections");
  bar_->setExpanding(false);
  bar_->setFocusPolicy(Qt::TabFocus);
  stack_->addWidget(view_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(bar_);
  column->addWidget(banner_);
  column->addWidget(stack_, 1);
  connect(bar_, &QTabBar::tabBarClicked, this, finish_typing);
  connect(bar_, &QTabBar::currentChanged, this, &SectionedPage::refresh);
}

QString SectionedPage::section() const { return names_.value(bar_->currentIndex()); }

void SectionedPage::show_section(const QString& name) {
  bar_->setCurrentIndex(static_cast<int>(names_.indexOf(name)));
}

void SectionedPage::set_sections(const QStringList& names) {
  if (names == names_) return;
  const QString shown = section();
  names_ = names;
  {
    const QSignalBlocker quiet(bar_);
    while (bar_->count() > 0) bar_->removeTab(0);
    for (const QString& name : names) bar_->addTab(as_caption(name.toStdString()));
    show_section(shown);
  }
  refresh();
}

void SectionedPage::refresh() {
  QWidget* shown = own_view();
  if (shown == nullptr) shown = view_;
  if (stack_->indexOf(shown) < 0) stack_->addWidget(shown);
  stack_->setCurrentWidget(shown);
  if (focusProxy() != shown) setFocusProxy(shown);
  view_->refresh_soon();
}

}  // namespace magnetar::editor
