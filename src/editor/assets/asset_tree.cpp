#include "editor/assets/asset_tree.hpp"

#include <QDrag>
#include <QDropEvent>
#include <QMimeData>
#include <QPainter>
#include <QTimer>

#include "authoring/files/relocation.hpp"
#include "editor/basics/text.hpp"
#include "editor/look/theme.hpp"

namespace magnetar::editor {
namespace {

constexpr int folder_item = QTreeWidgetItem::UserType;
constexpr int opening_delay = 700;  // in ms, of a folder that a drag rests on

// Folders first, and then by name in any case.
class Item final : public QTreeWidgetItem {
 public:
  using QTreeWidgetItem::QTreeWidgetItem;

  bool operator<(const QTreeWidgetItem& other) const override {
    if (type() != other.type()) return type() == folder_item;
    return text(0).compare(other.text(0), Qt::CaseInsensitive) < 0;
  }
};

QStringList local_files_in(const QMimeData& data) {
  QStringList files;
  for (const QUrl& url : data.urls()) {
    if (url.isLocalFile()) files << url.adjusted(QUrl::StripTrailingSlash).toLocalFile();
  }
  return files;
}

}  // namespace

AssetTree::AssetTree() {
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setIndentation(14);
  setEditTriggers(NoEditTriggers);
  setContextMenuPolicy(Qt::CustomContextMenu);
  setSelectionMode(ExtendedSelection);
  setDragDropMode(DragDrop);
  setDropIndicatorShown(false);
  setAutoExpandDelay(opening_delay);
}

QTreeWidgetItem* AssetTree::add_item(QTreeWidgetItem* parent, const QString& path,
                                     const QString& name, const QIcon& picture, bool is_folder) {
  auto* item = new Item(parent, is_folder ? folder_item : QTreeWidgetItem::Type);
  item->setText(0, name);
  item->setIcon(0, picture);
  item->setData(0, Qt::UserRole, path);
  item->setToolTip(0, as_tooltip(path.toStdString()));
  return item;
}

QString AssetTree::path_of(const QTreeWidgetItem* item) {
  return item != nullptr ? item->data(0, Qt::UserRole).toString() : "";
}

bool AssetTree::is_folder(const QTreeWidgetItem* item) {
  return item == nullptr || item->type() == folder_item;
}

std::string AssetTree::folder_at(const QTreeWidgetItem* item) {
  return path_of(is_folder(item) ? item : item->parent()).toStdString();
}

std::vector<std::string> AssetTree::selected_paths() const {
  std::vector<std::string> paths;
  for (const QTreeWidgetItem* item : selectedItems()) {
    const QTreeWidgetItem* above = item->parent();
    while (above != nullptr && !above->isSelected()) above = above->parent();
    if (above == nullptr) paths.push_back(path_of(item).toStdString());
  }
  return paths;
}

bool AssetTree::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
    return QTreeWidget::event(event);
  const QKeySequence keys(static_cast<QKeyEvent*>(event)->keyCombination());
  for (QAction* action : actions()) {
    if (!action->shortcuts().contains(keys)) continue;
    event->accept();
    if (event->type() == QEvent::KeyPress) action->trigger();
    return true;
  }
  return QTreeWidget::event(event);
}

void AssetTree::startDrag(Qt::DropActions /*actions*/) {
  const std::vector<std::string> paths = selected_paths();
  if (paths.empty()) return;
  auto* data = new QMimeData;
  data->setData(files_mime_type, QByteArray::fromStdString(paths | std::views::join_with('\n') |
                                                           std::ranges::to<std::string>()));
  auto* drag = new QDrag(this);
  drag->setMimeData(data);
  drag->setPixmap(selectedItems()[0]->icon(0).pixmap(20));
  drag->setHotSpot({-12, 0});
  drag->exec(Qt::CopyAction | Qt::MoveAction, Qt::CopyAction);
}

void AssetTree::aim_at(std::optional<std::string> folder) {
  if (std::exchange(aim_, std::move(folder)) != aim_) viewport()->update();
}

void AssetTree::dragEnterEvent(QDragEnterEvent* event) {
  event->setAccepted(event->source() == this || !local_files_in(*event->mimeData()).isEmpty());
  if (event->isAccepted()) setState(DraggingState);
}

void AssetTree::dragMoveEvent(QDragMoveEvent* event) {
  // It scrolls at the edges, and opens folders.
  QTreeWidget::dragMoveEvent(event);
  const std::string folder = folder_at(itemAt(event->position().toPoint()));
  const bool is_own = event->source() == this;
  const auto can_go = [&](const std::string& path) {
    return !authoring::is_within(folder, path) && authoring::folder_of(path) != folder;
  };
  event->setDropAction(is_own ? Qt::MoveAction : Qt::CopyAction);
  event->setAccepted(!is_own || std::ranges::any_of(selected_paths(), can_go));
  aim_at(event->isAccepted() ? std::optional(folder) : std::nullopt);
}

void AssetTree::dragLeaveEvent(QDragLeaveEvent* event) {
  QTreeWidget::dragLeaveEvent(event);
  aim_at({});
}

// The drag is to be over before anything is asked.
void AssetTree::dropEvent(QDropEvent* event) {
  stopAutoScroll();
  setState(NoState);
  aim_at({});
  const bool is_own = event->source() == this;
  event->setDropAction(is_own ? Qt::MoveAction : Qt::CopyAction);
  event->accept();
  QTimer::singleShot(0, this,
                     [this, is_own, folder = folder_at(itemAt(event->position().toPoint())),
                      paths = selected_paths(), files = local_files_in(*event->mimeData())] {
                       is_own ? dropped_within(paths, folder) : dropped_from_desktop(files, folder);
                     });
}

void AssetTree::paintEvent(QPaintEvent* event) {
  QTreeWidget::paintEvent(event);
  if (!aim_) return;
  QRect box = viewport()->rect();
  for (QTreeWidgetItemIterator item(this); *item != nullptr; ++item) {
    if (path_of(*item) == qt(*aim_))
      box.setRect(0, visualItemRect(*item).y(), box.width(), visualItemRect(*item).height());
  }
  QPainter painter(viewport());
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(theme().accent);
  painter.setBrush(faded(theme().accent, 0.1));
  painter.drawRoundedRect(QRectF(box).adjusted(1.5, 0.5, -1.5, -0.5), 4, 4);
}

}  // namespace magnetar::editor
