#include "editor/pages/page_tabs.hpp"

#include <QMessageBox>
#include <QTabBar>

#include "editor/basics/text.hpp"
#include "editor/pages/document_page.hpp"
#include "editor/pages/source_pages.hpp"
#include "editor/widgets/paragraph.hpp"

namespace magnetar::editor {

PageTabs::PageTabs(Desk& desk, QWidget* welcome) : desk_(desk), tabs_(new QTabWidget) {
  addWidget(welcome);
  addWidget(tabs_);
  tabs_->setTabsClosable(true);
  tabs_->setMovable(true);
  tabs_->tabBar()->setFocusPolicy(Qt::NoFocus);
  connect(tabs_, &QTabWidget::tabCloseRequested, this, &PageTabs::ask_to_close);
  connect(tabs_, &QTabWidget::currentChanged, this, &PageTabs::follow_current);
  desk.show.listen(this, [this](const Location& place) { show_place(Location(place), true); });
  desk.show_unasked.listen(this,
                           [this](const Location& place) { show_place(Location(place), false); });
  desk.show_behind.listen(this, [this](const std::string& file) {
    if (find_page(file) != nullptr) return;
    Page* page = make_page(file, true);
    tabs_->addTab(page, page->picture(), "");
    label_tabs();
  });
  connect(tabs_, &QTabWidget::tabBarClicked, this,
          [this] { QTimer::singleShot(0, this, &PageTabs::focus_current); });
  desk.workspace.document_changed.listen(this, [this](const std::string&) {
    label_tabs();
    changed();
  });
}

Page* PageTabs::current() const { return page_at(tabs_->currentIndex()); }

const Document* PageTabs::document() const {
  return current() != nullptr ? desk_.workspace.find(current()->key()) : nullptr;
}

Page* PageTabs::find_page(const std::string& key) const {
  for (int i = 0; i < tabs_->count(); ++i) {
    if (page_at(i)->key() == key) return page_at(i);
  }
  return nullptr;
}

Page* PageTabs::bring_up(const std::string& key, const std::function<Page*()>& make) {
  Page* page = find_page(key);
  if (page == nullptr) {
    page = make();
    tabs_->addTab(page, page->picture(), "");
    label_tabs();
  }
  tabs_->setCurrentWidget(page);
  return page;
}

Page* PageTabs::make_page(const std::string& file, bool is_in_project) {
  if (is_in_project && asset_kind_of(file)) return new DocumentPage(desk_, file, actions_);
  for (const auto& make : kinds_ | std::views::reverse) {
    if (Page* page = make(file)) return page;
  }
  return make_source_page(desk_, file);
}

void PageTabs::focus_current() const {
  if (current() != nullptr) current()->setFocus();
}

void PageTabs::show_place(const Location& place, bool takes_keys) {
  const std::filesystem::path& root = desk_.workspace.target().root;
  const std::filesystem::path path = (root / place.file).lexically_normal();
  const std::string within = path.lexically_relative(root);
  const bool is_in_project = !within.empty() && !within.starts_with("../");
  const std::string file = is_in_project ? within : path.string();
  std::error_code ignored;
  if (place.file.empty() ||
      (desk_.workspace.find(file) == nullptr && !is_regular_file(path, ignored)))
    return;
  const bool was_current = current() != nullptr && current()->key() == file;
  Page* page = bring_up(file, [&] { return make_page(file, is_in_project); });
  page->show_place(place);
  if (takes_keys && (!was_current || !place.node.empty())) page->setFocus();
}

void PageTabs::show_cpp_of(const std::string& file) {
  bring_up(cpp_page_key(file), [&] { return make_cpp_page(desk_, file); })->setFocus();
}

void PageTabs::turn(int by) {
  if (tabs_->count() > 0)
    tabs_->setCurrentIndex((tabs_->currentIndex() + by + tabs_->count()) % tabs_->count());
}

void PageTabs::follow_current() {
  setCurrentIndex(tabs_->count() == 0 ? 0 : 1);
  current() != nullptr ? current()->come_forward() : desk_.set_subject({});
  const Document* shown = document();
  const bool has_graphs =
      shown != nullptr && (shown->is(AssetKind::blueprint) || shown->is(AssetKind::library));
  desk_.play.look_at(has_graphs ? shown->file() : "");
  changed();
}

void PageTabs::label_tabs() {
  for (int i = 0; i < tabs_->count(); ++i) {
    const Document* shown = desk_.workspace.find(page_at(i)->key());
    tabs_->setTabText(i, as_caption(page_at(i)->title().toStdString()) +
                             (shown != nullptr && shown->is_modified() ? " •" : ""));
    if (!page_at(i)->key().starts_with(':')) tabs_->setTabToolTip(i, as_tooltip(page_at(i)->key()));
  }
}

void PageTabs::ask_to_close(int index) {
  Page* page = page_at(index);
  if (page == nullptr) return;
  finish_typing();
  const Document* shown = desk_.workspace.find(page->key());
  if (shown == nullptr || !shown->is_modified()) return close_page(page);
  ask_to_save(this, desk_.workspace, {page->key()}, [this, page] { close_page(page); });
}

void PageTabs::close_page(Page* page) {
  const std::string key = page->key();
  tabs_->removeTab(tabs_->indexOf(page));
  delete page;
  desk_.workspace.close(key);
  focus_current();
  changed();
}

QStringList PageTabs::open_files() const {
  QStringList files;
  for (int i = 0; i < tabs_->count(); ++i) {
    if (desk_.workspace.find(page_at(i)->key()) != nullptr) files << qt(page_at(i)->key());
  }
  if (document() != nullptr) files << qt(document()->file());
  return files;
}

void ask_to_save(QWidget* parent, Workspace& workspace, const std::vector<std::string>& files,
                 std::function<void()> go_on) {
  QStringList names;
  for (const std::string& file : files) names << qt(file);
  auto* box =
      new QMessageBox(QMessageBox::NoIcon, "Unsaved Edits", {},
                      QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parent);
  box->setTextFormat(Qt::PlainText);
  box->setText("Save your edits?\n\n" + names.join('\n'));
  box->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(
      box, &QDialog::finished, parent, [box, &workspace, files, go_on = std::move(go_on)] {
        const QMessageBox::StandardButton answer = box->standardButton(box->clickedButton());
        const auto save = [&](const std::string& file) { return workspace.save(file); };
        if (answer == QMessageBox::Discard ||
            (answer == QMessageBox::Save && std::ranges::all_of(files, save)))
          go_on();
      });
  box->open();
}

}  // namespace magnetar::editor
