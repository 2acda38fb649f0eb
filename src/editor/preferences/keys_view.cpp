#include "editor/preferences/keys_view.hpp"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QVBoxLayout>

#include "editor/basics/text.hpp"
#include "editor/look/icons.hpp"
#include "editor/preferences/key_bindings.hpp"
#include "editor/project/press_popup.hpp"
#include "editor/widgets/banner.hpp"
#include "editor/widgets/lists.hpp"

namespace magnetar::editor {
namespace {

using Keys = KeyBindings::Keys;

enum Column : std::uint8_t { name_column, menu_column, keys_column, note_column };

QString names_of(const std::vector<MenuCommand>& commands) {
  QStringList names;
  for (const MenuCommand& command : commands) names << command.action->objectName();
  return names.join(", ");
}

bool is_modifier(int key) {
  return key == Qt::Key_unknown || key == Qt::Key_AltGr || key == Qt::Key_Super_L ||
         key == Qt::Key_Super_R || (key >= Qt::Key_Shift && key <= Qt::Key_ScrollLock);
}

class KeysView final : public QWidget {
 public:
  explicit KeysView(KeyBindings& bindings) : bindings_(bindings) {
    setObjectName("panel");
    setAttribute(Qt::WA_StyledBackground);
    search_->setObjectName("keys/search");
    search_->setPlaceholderText("Search commands, keys, or \"conflict\"");
    search_->setClearButtonEnabled(true);
    search_->addAction(icon(Icon::search), QLineEdit::LeadingPosition);
    list_->setObjectName("keys/list");
    for (const auto& [column, width] :
         {std::pair(name_column, 230), {menu_column, 80}, {keys_column, 170}})
      list_->header()->resizeSection(column, width);

    auto* row = new QHBoxLayout;
    row->addWidget(search_, 1);
    const auto add = [&](const char* caption, const std::function<void()>& act) {
      auto* button = new QPushButton(caption);
      connect(button, &QPushButton::clicked, this, act);
      row->addWidget(button);
      return button;
    };
    of_one_ = {add("Change…", [this] { ask(false); }), add("Add…", [this] { ask(true); }),
               add("Clear", [this] { bind({}); }),
               add("Reset", [this] { bind(KeyBindings::defaults_of(*current().action)); })};
    add("Reset All", [this] { ask_to_reset(); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 0);
    column->addLayout(row);
    column->addWidget(banner_);
    column->addWidget(list_, 1);
    setFocusProxy(search_);

    connect(search_, &QLineEdit::textChanged, this, &KeysView::filter);
    connect(search_, &QLineEdit::returnPressed, this, [this] { ask(false); });
    connect(list_, &QTreeWidget::itemActivated, this, [this] { ask(false); });
    connect(list_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
      for (QPushButton* button : of_one_) button->setEnabled(item != nullptr);
    });
    bindings.changed.listen(this, [this] { refresh(); });
    theme_changed().listen(this, [this] { refresh(); });
    refresh();
  }

 protected:
  // Which commands are possible has changed with the page.
  void showEvent(QShowEvent* /*event*/) override {
    QTimer::singleShot(0, this, &KeysView::refresh);
  }

 private:
  [[nodiscard]] MenuCommand current() const {
    return commands_[list_->indexOfTopLevelItem(list_->currentItem())];
  }

  void refresh() {
    commands_ = bindings_.commands();
    while (std::cmp_greater(list_->topLevelItemCount(), commands_.size()))
      delete list_->topLevelItem(list_->topLevelItemCount() - 1);
    for (int row = 0; const auto& [menu, action] : commands_) {
      QTreeWidgetItem* item = list_->topLevelItem(row++);
      if (item == nullptr) item = new QTreeWidgetItem(list_);
      const QString rivals = names_of(KeyBindings::rivals_of(*action, commands_));
      const bool is_changed = action->shortcuts() != KeyBindings::defaults_of(*action);
      item->setText(name_column, action->objectName());
      item->setText(menu_column, menu);
      item->setText(keys_column,
                    QKeySequence::listToString(action->shortcuts()).replace("; ", "  or  "));
      item->setText(note_column, !rivals.isEmpty() ? "Conflict with " + rivals
                                 : is_changed      ? "Changed"
                                                   : "");
      item->setIcon(note_column, rivals.isEmpty() ? QIcon() : icon(Icon::warning, &Theme::error));
      item->setForeground(menu_column, theme().faint);
      item->setForeground(note_column, rivals.isEmpty() ? theme().accent : theme().error);
    }
    filter();
  }

  void filter() {
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    QTreeWidgetItem* first = nullptr;
    for (QTreeWidgetItemIterator item(list_); *item != nullptr; ++item) {
      QString all;
      for (int column = 0; column <= note_column; ++column) all += (*item)->text(column) + ' ';
      const bool fits = std::ranges::all_of(
          words, [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); });
      (*item)->setHidden(!fits);
      if (fits && first == nullptr) first = *item;
    }
    if (list_->currentItem() == nullptr || list_->currentItem()->isHidden())
      list_->setCurrentItem(first);
  }

  void ask(bool adds) {
    if (list_->currentItem() == nullptr) return;
    const QRect cell = list_->visualRect(list_->currentIndex().siblingAtColumn(keys_column));
    ask_for_press(this, list_->viewport()->mapToGlobal(cell.bottomLeft()),
                  "Press the keys for " + current().action->objectName() + ", or Escape",
                  [this, adds](const QEvent& press) {
                    if (press.type() != QEvent::KeyPress) return false;
                    const auto& key = static_cast<const QKeyEvent&>(press);
                    if (is_modifier(key.key())) return false;
                    const QKeySequence pressed(QKeyCombination(
                        key.modifiers() & ~(Qt::KeypadModifier | Qt::GroupSwitchModifier),
                        Qt::Key(key.key())));
                    if (pressed == Qt::Key_Escape || list_->currentItem() == nullptr) return true;
                    Keys keys = adds ? current().action->shortcuts() : Keys();
                    if (!keys.contains(pressed)) keys << pressed;
                    bind(keys);
                    return true;
                  });
  }

  void bind(const Keys& keys) {
    const MenuCommand command = current();
    bindings_.bind(command, keys);
    const std::vector<MenuCommand> rivals = KeyBindings::rivals_of(*command.action, commands_);
    banner_->hide();
    if (rivals.empty()) return;
    const auto take_over = [this, keys, action = QPointer(command.action)] {
      if (action.isNull()) return;
      for (const MenuCommand& rival : KeyBindings::rivals_of(*action, bindings_.commands())) {
        Keys left = rival.action->shortcuts();
        left.removeIf([&](const QKeySequence& one) { return keys.contains(one); });
        bindings_.bind(rival, left);
      }
    };
    banner_->tell(Banner::Tone::notice,
                  "Those keys are also for " + names_of(rivals) +
                      ". Where both commands are possible, they do neither.",
                  {{"Take Them Over", take_over}, {"Keep Both"}});
  }

  void ask_to_reset() {
    const auto reset = [this] {
      for (const MenuCommand& command : bindings_.commands()) {
        const Keys usual = KeyBindings::defaults_of(*command.action);
        if (usual != command.action->shortcuts()) bindings_.bind(command, usual);
      }
    };
    banner_->tell(Banner::Tone::notice, "Give every command its usual keys back?",
                  {{"Reset Them", reset}, {"Cancel"}});
  }

  KeyBindings& bindings_;
  std::vector<MenuCommand> commands_;  // one for each row
  QLineEdit* search_ = new QLineEdit;
  Banner* banner_ = new Banner;
  QTreeWidget* list_ = make_tree({"Command", "Menu", "Keys", ""});
  std::vector<QPushButton*> of_one_;
};

}  // namespace

QWidget* make_keys_view(KeyBindings& bindings) { return new KeysView(bindings); }

}  // namespace magnetar::editor
