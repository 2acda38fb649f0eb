#include "editor/preferences/key_bindings.hpp"

#include <QEvent>
#include <QMenuBar>

#include "editor/basics/text.hpp"
#include "editor/workspace/preferences.hpp"

namespace magnetar::editor {
namespace {

constexpr const char* default_keys = "default_keys";

QString key_for(const MenuCommand& command) {
  return "keys/" + QString(command.menu + '.' + command.action->objectName()).replace('/', '|');
}

void gather(const QMenu& menu, const QString& title, std::vector<MenuCommand>& all) {
  for (QAction* action : menu.actions()) {
    if (action->menu() != nullptr) {
      gather(*action->menu(), title, all);
    } else if (!action->isSeparator() && !action->objectName().isEmpty()) {
      all.push_back({title, action});
    }
  }
}

KeyBindings::Keys usable(KeyBindings::Keys keys) {
  keys.removeIf(
      [](const QKeySequence& one) { return one.isEmpty() || one[0].key() == Qt::Key_unknown; });
  return keys;
}

// Such as Delete, which the canvas and the asset browser each have for themselves.
bool is_confined(const QAction& action) {
  return action.shortcutContext() == Qt::WidgetShortcut ||
         action.shortcutContext() == Qt::WidgetWithChildrenShortcut || !action.isEnabled();
}

}  // namespace

std::vector<MenuCommand> commands_in(const QMenuBar& bar) {
  std::vector<MenuCommand> all;
  for (const QAction* title : bar.actions()) {
    if (title->menu() != nullptr) gather(*title->menu(), title->menu()->objectName(), all);
  }
  return all;
}

KeyBindings::KeyBindings(QMenuBar& bar, Preferences& preferences)
    : QObject(&bar), bar_(bar), preferences_(preferences) {
  // An action gets its name and keys only once it is in its menu.
  timer_.setSingleShot(true);
  connect(&timer_, &QTimer::timeout, this, &KeyBindings::apply);
  bar.installEventFilter(this);
  timer_.start(0);
}

bool KeyBindings::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::ActionAdded || event->type() == QEvent::ActionRemoved)
    timer_.start(0);
  return false;
}

KeyBindings::Keys KeyBindings::defaults_of(const QAction& action) {
  const QVariant noted = action.property(default_keys);
  return noted.isValid() ? noted.value<Keys>() : usable(action.shortcuts());
}

std::vector<MenuCommand> KeyBindings::rivals_of(const QAction& action,
                                                const std::vector<MenuCommand>& all) {
  std::vector<MenuCommand> rivals;
  for (const MenuCommand& other : all) {
    const auto is_contested = [&](const QKeySequence& keys) {
      if (!other.action->shortcuts().contains(keys)) return false;
      const bool is_meant =
          defaults_of(action).contains(keys) && defaults_of(*other.action).contains(keys);
      return !is_meant || !(is_confined(action) || is_confined(*other.action));
    };
    if (other.action != &action && std::ranges::any_of(action.shortcuts(), is_contested))
      rivals.push_back(other);
  }
  return rivals;
}

void KeyBindings::bind(const MenuCommand& command, const Keys& keys) {
  const bool is_default = keys == defaults_of(*command.action);
  preferences_.set(key_for(command), is_default       ? QVariant()
                                     : keys.isEmpty() ? "none"
                                                      : QKeySequence::listToString(keys));
  apply();
}

void KeyBindings::apply() {
  for (QMenu* menu : bar_.findChildren<QMenu*>()) menu->installEventFilter(this);
  for (const MenuCommand& command : commands()) {
    QAction& action = *command.action;
    action.setProperty(default_keys, QVariant::fromValue(defaults_of(action)));
    const QVariant chosen = preferences_.get(key_for(command));
    const Keys keys = chosen.isValid() ? usable(QKeySequence::listFromString(chosen.toString()))
                                       : defaults_of(action);
    if (keys == action.shortcuts()) continue;
    action.setShortcuts(keys);
    const QString hint = keys.isEmpty() ? "" : "  (" + keys[0].toString() + ")";
    action.setToolTip(as_tooltip((action.objectName() + hint).toStdString()));
  }
  changed();
}

}  // namespace magnetar::editor
