#include "editor/plugins/plugin_page.hpp"

#include <QVBoxLayout>

#include "editor/basics/text.hpp"
#include "editor/look/icons.hpp"
#include "editor/pages/standing.hpp"
#include "editor/plugins/berth.hpp"
#include "editor/widgets/banner.hpp"

namespace magnetar::editor {

PluginPage::PluginPage(Desk& desk, std::string file, Signal<>& changed,
                       std::function<QWidget*()> make)
    : desk_(desk), file_(std::move(file)), banner_(new Banner) {
  desk.workspace.open(file_);
  berth_ = new Berth(changed, std::move(make));
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(banner_);
  column->addWidget(berth_, 1);
  setFocusProxy(berth_);
  desk.workspace.document_changed.listen(this, [this](const std::string& one) {
    if (one == file_) show_standing();
  });
  show_standing();
}

QString PluginPage::title() const { return qt(file_).section('/', -1); }

QIcon PluginPage::picture() const { return icon(Icon::plug); }

void PluginPage::show_standing() {
  const Document* document = desk_.workspace.find(file_);
  if (document == nullptr || !tell_standing(*banner_, desk_.workspace, file_)) banner_->hide();
  berth_->setEnabled(document != nullptr && document->is_readable());
}

}  // namespace magnetar::editor
