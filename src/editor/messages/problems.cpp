#include "editor/messages/problems.hpp"

#include <QHeaderView>
#include <QVBoxLayout>

#include "editor/basics/text.hpp"
#include "editor/look/icons.hpp"
#include "editor/widgets/lists.hpp"

namespace magnetar::editor {
namespace {

constexpr std::size_t most_rows = 500;

QString place_text(const Location& at) {
  QStringList parts{qt(at.file).section('/', -1)};
  for (const std::uint32_t number : {at.position.line, at.position.column}) {
    if (at.node.empty() && number != 0) parts[0] += ':' + QString::number(number);
  }
  for (const std::string& part :
       {at.graph == event_graph ? std::string() : at.graph, at.node, at.pin}) {
    if (!part.empty()) parts << as_short_line(part, 40);
  }
  return parts.join("  ›  ");
}

// What is said of the C++ as a whole leads to the log of its build.
Location place_of(const Diagnostic& diagnostic, const Target& target) {
  if (diagnostic.location.file != sources_folder) return diagnostic.location;
  return {target.cache_folder() / sources_folder / "build.log"};
}

}  // namespace

Problems::Problems(Desk& desk) : desk_(desk), list_(make_tree({"Problem", "Where"})) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(list_);
  list_->header()->setStretchLastSection(false);
  list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  list_->header()->resizeSection(1, 280);
  for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
    connect(list_, signal, this, [this](QTreeWidgetItem* item) {
      desk_.show(place_of(shown_[list_->indexOfTopLevelItem(item)], desk_.workspace.target()));
    });
  }
  desk.workspace.analysed.listen(this, [this] { refresh(); });
  desk.play.faults_changed.listen(this, [this] { refresh(); });
  theme_changed().listen(this, [this] { refresh(); });
}

int Problems::count(Severity severity) const {
  return static_cast<int>(std::ranges::count(shown_, severity, &Diagnostic::severity));
}

void Problems::go_to_next() {
  if (shown_.empty()) return;
  const int next =
      (list_->indexOfTopLevelItem(list_->currentItem()) + 1) % list_->topLevelItemCount();
  list_->setCurrentItem(list_->topLevelItem(next));
  desk_.show(place_of(shown_[next], desk_.workspace.target()));
}

void Problems::refresh() {
  shown_ = desk_.workspace.analysis().diagnostics;
  for (const Diagnostic& fault : desk_.play.debug().faults) {
    const auto is_same = [&](const Diagnostic& known) { return to_text(known) == to_text(fault); };
    if (std::ranges::none_of(shown_ | std::views::take(most_rows), is_same))
      shown_.push_back(fault);
  }
  std::ranges::stable_sort(shown_, std::greater(), &Diagnostic::severity);
  const int current = list_->indexOfTopLevelItem(list_->currentItem());
  list_->clear();
  for (const Diagnostic& diagnostic : shown_ | std::views::take(most_rows)) {
    const QString text = as_sentence({diagnostic.message, diagnostic.hint});
    auto* item = new QTreeWidgetItem(
        list_, {as_short_line(text.toStdString(), 400), place_text(diagnostic.location)});
    item->setIcon(0, icon_of(diagnostic.severity));
    item->setForeground(1, theme().faint);
    item->setToolTip(0, as_tooltip(text.left(3000).toStdString()));
    item->setToolTip(1, as_tooltip(diagnostic.location.file));
  }
  list_->setCurrentItem(list_->topLevelItem(current));
  changed();
}

}  // namespace magnetar::editor
