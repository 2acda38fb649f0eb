#include "editor/assets/asset_browser.hpp"

#include <QLineEdit>
#include <QMenu>
#include <QScrollBar>
#include <QVBoxLayout>

#include "authoring/graphs/graph_edit.hpp"
#include "editor/basics/text.hpp"
#include "editor/look/icons.hpp"
#include "editor/widgets/lists.hpp"
#include "editor/widgets/popup.hpp"
#include "project/watching/role.hpp"

namespace magnetar::editor {
namespace {

QString path_of(const QTreeWidgetItem* item) {
  return item != nullptr ? item->data(0, Qt::UserRole).toString() : "";
}
bool is_folder(const QTreeWidgetItem* item) { return item->childCount() > 0; }

// Folders first, and then by name in any case.
class Item final : public QTreeWidgetItem {
 public:
  Item(QTreeWidgetItem* parent, const QString& path, const QString& name, const QIcon& picture)
      : QTreeWidgetItem(parent) {
    setText(0, name);
    setIcon(0, picture);
    setData(0, Qt::UserRole, path);
    setToolTip(0, as_tooltip(path.toStdString()));
  }
  bool operator<(const QTreeWidgetItem& other) const override {
    if (is_folder(this) != is_folder(&other)) return is_folder(this);
    return text(0).compare(other.text(0), Qt::CaseInsensitive) < 0;
  }
};

}  // namespace

AssetBrowser::AssetBrowser(Desk& desk) : desk_(desk), filter_(new QLineEdit), tree_(make_tree()) {
  setObjectName("panel");
  setAttribute(Qt::WA_StyledBackground);
  filter_->setPlaceholderText("Filter");
  filter_->setClearButtonEnabled(true);
  filter_->addAction(icon(Icon::search), QLineEdit::LeadingPosition);
  QToolButton* add = make_button(icon(Icon::plus, &Theme::text), "New asset", [] {});
  connect(add, &QToolButton::clicked, this, [this, add] {
    QMenu* menu = passing_menu(this);
    fill_with_kinds(*menu);
    menu->popup(below(add));
  });
  auto* row = new QHBoxLayout;
  row->setContentsMargins(6, 6, 6, 0);
  row->addWidget(filter_);
  row->addWidget(add);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addLayout(row);
  column->addWidget(tree_);

  connect(filter_, &QLineEdit::textChanged, this, &AssetBrowser::refresh);
  connect(tree_, &QWidget::customContextMenuRequested, this, &AssetBrowser::open_menu);
  connect(tree_, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
    if (!is_folder(item)) desk_.show({path_of(item).toStdString()});
  });
  for (const auto signal : {&QTreeWidget::itemExpanded, &QTreeWidget::itemCollapsed}) {
    connect(tree_, signal, this, [this](const QTreeWidgetItem* item) {
      if (is_refreshing_ || !filter_->text().isEmpty()) return;
      item->isExpanded() ? void(open_folders_.insert(path_of(item)))
                         : void(open_folders_.remove(path_of(item)));
    });
  }
  desk.workspace.files_changed.listen(this, [this] { refresh(); });
  desk.workspace.analysed.listen(this, [this] { mark_problems(); });
  theme_changed().listen(this, [this] { mark_problems(); });
}

std::string AssetBrowser::selected_path() const {
  return path_of(tree_->currentItem()).toStdString();
}

void AssetBrowser::refresh() {
  const QString current = path_of(tree_->currentItem());
  const int scrolled = tree_->verticalScrollBar()->value();
  is_refreshing_ = true;
  tree_->clear();
  QHash<QString, QTreeWidgetItem*> folders{{"", tree_->invisibleRootItem()}};
  const QIcon folder_icon = icon(Icon::folder);
  const QIcon file_icon = icon(Icon::file);
  for (const std::string& file : desk_.workspace.files()) {
    const QString path = qt(file);
    if (!path.contains(filter_->text().trimmed(), Qt::CaseInsensitive)) continue;
    QTreeWidgetItem* parent = folders[""];
    for (qsizetype slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      const QString above = path.left(slash);
      QTreeWidgetItem*& folder = folders[above];
      if (folder == nullptr) folder = new Item(parent, above, above.section('/', -1), folder_icon);
      parent = folder;
    }
    const std::optional<AssetKind> kind = asset_kind_of(file);
    const bool is_code = watching::role_of(file, desk_.workspace.target()) == watching::Role::code;
    auto* item = new Item(
        parent, path,
        path.section('/', -1).chopped(kind ? static_cast<qsizetype>(suffix_of(*kind).size()) : 0),
        kind      ? icon_of(*kind)
        : is_code ? icon(Icon::code)
                  : file_icon);
    if (path == current) tree_->setCurrentItem(item);
  }
  tree_->sortItems(0, Qt::AscendingOrder);
  for (const auto& [path, folder] : folders.asKeyValueRange())
    folder->setExpanded(!filter_->text().isEmpty() || open_folders_.contains(path));
  if (!current.isEmpty() && folders.contains(current)) tree_->setCurrentItem(folders[current]);
  tree_->verticalScrollBar()->setValue(scrolled);
  is_refreshing_ = false;
  mark_problems();
}

void AssetBrowser::mark_problems() {
  QSet<QString> faulty;
  for (const Diagnostic& diagnostic : desk_.workspace.analysis().diagnostics) {
    if (diagnostic.severity != Severity::error) continue;
    for (QString path = qt(diagnostic.location.file); !path.isEmpty();
         path = path.left(std::max(path.lastIndexOf('/'), qsizetype{0})))
      faulty << path;
  }
  for (QTreeWidgetItemIterator item(tree_); *item != nullptr; ++item)
    (*item)->setData(0, Qt::ForegroundRole,
                     faulty.contains(path_of(*item)) ? QVariant(theme().error) : QVariant());
}

void AssetBrowser::fill_with_kinds(QMenu& menu) {
  for (const auto& [kind, noun] : new_assets)
    menu.addAction(icon_of(kind), QString("New %1…").arg(noun),
                   [this, kind] { ask_to_create(kind); });
}

void AssetBrowser::open_menu(QPoint point) {
  tree_->setCurrentItem(tree_->itemAt(point));
  const std::string file = selected_path();
  const std::optional<AssetKind> kind = asset_kind_of(file);
  QMenu* menu = passing_menu(this);
  if (kind) menu->addAction("Open", [this, file] { desk_.show({file}); });
  if (kind == AssetKind::blueprint || kind == AssetKind::scene || kind == AssetKind::prefab)
    menu->addAction("Play This", [this, file] { desk_.play.play(file); });
  if (kind == AssetKind::blueprint)
    menu->addAction("Add to Start Scene", [this, file] { add_to_start_scene(desk_, file); });
  menu->addSeparator();
  fill_with_kinds(*menu);
  menu->popup(tree_->viewport()->mapToGlobal(point));
}

void AssetBrowser::ask_to_create(AssetKind kind) {
  const QTreeWidgetItem* item = tree_->currentItem();
  const QString folder = path_of(item == nullptr || is_folder(item) ? item : item->parent());
  const QPoint at = isVisible() ? below(filter_) : window()->geometry().center();
  ask_for_text(this, at,
               qt("Name of the new " + std::string(name_of(kind))) +
                   (folder.isEmpty() ? "" : ", in " + folder),
               "", [this, folder, kind](const std::string& name) {
                 return desk_.workspace.create(folder.toStdString(), name, kind)
                     .transform([&](const std::string& file) {
                       open_folders_ << folder;
                       desk_.show({file});
                     });
               });
}

void add_to_start_scene(Desk& desk, const std::string& file) {
  using namespace authoring;
  const std::string scene = desk.workspace.analysis().start_scene;
  const TypeEntry* type = desk.workspace.vocabulary()->type_in(file);
  if (scene.empty())
    return desk.workspace.refused(
        {"the project has no start scene", "set start_scene in magnetar.toml"});
  if (type == nullptr) return desk.workspace.refused({"the class has not been read yet", ""});
  const std::string name = type->name;
  desk.show({scene});
  const bool is_added = desk.workspace.edit(scene, "Add " + name, [&](Json& root) {
    Json& entities = object_at(root, "entities");
    entities.add(
        unused_name(name.substr(name.rfind('/') + 1),
                    [&](const std::string& tried) { return entities.find(tried) != nullptr; }),
        object_of({{"components", object_of({{name, Json::object()}})}}));
    return Outcome<void>();
  });
  desk.show({file});
  if (is_added) desk.say(qt(scene + " now has an entity with " + name + "."));
}

}  // namespace magnetar::editor
