#include "editor/outliner/outliner.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QTreeView>

#include "editor/basics/text.hpp"
#include "editor/level/entity_commands.hpp"
#include "editor/level/level_view.hpp"
#include "editor/level/levels.hpp"
#include "editor/look/icons.hpp"
#include "editor/outliner/entity_tree.hpp"

namespace magnetar::editor {

Outliner::Outliner(Desk& desk)
    : desk_(desk),
      search_(new QLineEdit),
      tree_(new QTreeView),
      note_(plain_label()),
      model_(new EntityTree(this)) {
  setObjectName("panel");
  setAttribute(Qt::WA_StyledBackground);
  search_->setObjectName("outliner/search");
  search_->setPlaceholderText("Name, prefab or component");
  search_->setClearButtonEnabled(true);
  search_->addAction(icon(Icon::search), QLineEdit::LeadingPosition);
  note_->setProperty("role", "faint");
  note_->setWordWrap(true);
  tree_->setObjectName("outliner");
  tree_->setModel(model_);
  tree_->setHeaderHidden(true);
  tree_->setUniformRowHeights(true);
  tree_->setIndentation(14);
  tree_->setExpandsOnDoubleClick(false);
  tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  tree_->setDragDropMode(QAbstractItemView::DragDrop);
  tree_->setContextMenuPolicy(Qt::CustomContextMenu);
  tree_->addActions(desk.levels->actions);
  setFocusProxy(tree_);
  auto* top = new QVBoxLayout;
  top->setContentsMargins(6, 6, 6, 0);
  top->addWidget(search_);
  top->addWidget(note_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addLayout(top);
  column->addWidget(tree_);

  desk.levels->outliner = this;
  timer_.setSingleShot(true);
  connect(&timer_, &QTimer::timeout, this, &Outliner::refresh);
  connect(search_, &QLineEdit::textChanged, this, [this] { timer_.start(0); });
  for (Signal<>* signal :
       {&desk.levels->changed, &desk.levels->selection_changed, &desk.subject_changed})
    signal->listen(this, [this] { timer_.start(0); });
  connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          &Outliner::take_selection);
  connect(tree_, &QWidget::customContextMenuRequested, this, &Outliner::open_menu);
  connect(tree_, &QTreeView::doubleClicked, this, [this] {
    if (desk_.levels->view != nullptr) desk_.levels->view->show_selection();
  });
  for (const auto signal : {&QTreeView::expanded, &QTreeView::collapsed}) {
    connect(tree_, signal, this, [this](const QModelIndex& index) {
      if (model_->level() == nullptr) return;
      std::set<std::string>& open = expanded_[model_->level()->file()];
      tree_->isExpanded(index) ? void(open.insert(model_->path_of(index)))
                               : void(open.erase(model_->path_of(index)));
    });
  }
}

void Outliner::refresh() {
  if (!isVisible()) return;
  OpenLevel* level = desk_.levels->current();
  const bool is_same_level = level == model_->level();
  const int scrolled = tree_->verticalScrollBar()->value();
  is_refreshing_ = true;
  const bool has_new_rows = model_->follow(level, search_->text());
  note_->setText(level == nullptr ? "Open a scene or a prefab, or play, to see its entities here."
                 : level->is_running() ? "The running game. Changes here end with it."
                 : model_->rowCount({}) == 0 && !search_->text().isEmpty() ? "Nothing matches."
                                                                           : "");
  note_->setVisible(!note_->text().isEmpty());
  if (level != nullptr) {
    if (has_new_rows) {
      tree_->expand(model_->index_of(""));
      for (const std::string& path : std::set(expanded_[level->file()]))
        tree_->expand(model_->index_of(path));
      tree_->doItemsLayout();
      tree_->verticalScrollBar()->setValue(is_same_level ? scrolled : 0);
    }
    const bool is_new_selection =
        std::exchange(selection_revision_, level->selection_revision()) != selection_revision_;
    if (has_new_rows || is_new_selection) show_selection(is_new_selection);
  }
  is_refreshing_ = false;
  tree_->viewport()->update();
}

// Neighbours are selected as one range, of which Qt can take thousands.
void Outliner::show_selection(bool reveals) {
  const EntityPaths& paths = model_->level()->selection();
  std::vector<std::pair<QModelIndex, int>> rows;
  for (const std::string& path : paths) {
    if (const QModelIndex index = model_->index_of(path); index.isValid())
      rows.emplace_back(index.parent(), index.row());
  }
  std::ranges::sort(rows);
  QItemSelection ranges;
  for (std::size_t first = 0, last = 0; first < rows.size(); first = ++last) {
    const QModelIndex& parent = rows[first].first;
    while (last + 1 < rows.size() && rows[last + 1] == std::pair(parent, rows[last].second + 1))
      ++last;
    ranges.select(model_->index(rows[first].second, 0, parent),
                  model_->index(rows[last].second, 0, parent));
  }
  tree_->selectionModel()->select(ranges, QItemSelectionModel::ClearAndSelect);
  const QModelIndex last = paths.empty() ? QModelIndex() : model_->index_of(paths.back());
  tree_->setAutoScroll(false);
  tree_->selectionModel()->setCurrentIndex(last, QItemSelectionModel::NoUpdate);
  tree_->setAutoScroll(true);
  if (reveals && last.isValid()) tree_->scrollTo(last);
}

void Outliner::take_selection() {
  OpenLevel* level = model_->level();
  if (is_refreshing_ || level == nullptr) return;
  EntityPaths paths;
  for (const QModelIndex& index : tree_->selectionModel()->selectedIndexes())
    paths.push_back(model_->path_of(index));
  // The game's entities take the place of a graph's nodes in the details.
  if (level->is_running() && !is_level(desk_.subject().file)) desk_.set_subject({});
  level->select(std::move(paths));
  selection_revision_ = level->selection_revision();
}

void Outliner::open_menu(QPoint point) {
  if (OpenLevel* level = model_->level(); level != nullptr && !level->is_running())
    open_entity_menu(this, tree_->viewport()->mapToGlobal(point), *level,
                     model_->path_of(tree_->indexAt(point)), std::nullopt);
}

}  // namespace magnetar::editor
